"""What the homework asks for, and each student's own sample. docs/homework.md describes a task."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any

from ..data.dataset import Dataset
from ..messages import InputError
from ..paths import LESSON
from ..settings import Setting

Task = Mapping[str, Any]  # a [[task]] of the file of tasks, without its texts
DataByName = Callable[[str], Dataset]

SAMPLE = Setting(0, 9, 1, 0)  # a task may vary "sample": which of a student's ten samples is used
FIRST_DRAW = 10_000
KEY = ("rubric", "answer")  # the texts that no build carries


def student_number(typed: str) -> str:
    """Without spaces and in capitals, so that it is the same however it was typed."""
    number = "".join(unicodedata.normalize("NFKC", typed).split()).upper()
    if not re.fullmatch(r"\w[\w.-]{0,29}", number):
        raise InputError("homework.bad_number")
    return number


def own_draws(student: str) -> range:
    """Two of sixty students share them with a chance of one in fifty thousand."""
    hashed = int.from_bytes(blake2b(student_number(student).encode(), digest_size=8).digest())
    first = FIRST_DRAW + 10 * (hashed % 99_000_000)
    return range(first, first + 10)


def tasks_of(answers: Mapping[str, Any], tasks: Sequence[Task]) -> list[Task]:
    """A student's tasks. Whoever has begun a task keeps it, also after the course has replaced it."""
    begun = {name for name, answer in answers.items() if any(answer.values())}
    earlier = {task["replaced_by"]: task for task in tasks if "replaced_by" in task and task["id"] in begun}
    return [earlier.get(task["id"], task) for task in tasks if "replaced_by" not in task]


def settings_for(task: Task, value: float, student: str, data_by_name: DataByName) -> dict[str, Any]:
    """The settings of a student's run of a task at one value, where they differ from the defaults."""
    if value not in task.get("among", [value]):
        raise InputError("homework.not_offered", value=value)
    if "lab" in task:
        return task["settings"] | {task["vary"]: value}
    if task["vary"] == "sample":
        return task["settings"] | {"draw": own_draws(student)[SAMPLE.check("sample", value)]}
    own = task["settings"] | {"draw": own_draws(student)[0]}
    if task["vary"] != "relabel":
        return own | {task["vary"]: value}
    data = data_by_name(task["data"])
    labels = data.points(data.settings(**own)).y
    point = Setting(0, len(labels), 1, 0).check("relabel", value)  # from 1; 0 changes nothing
    return own | ({"points": f"{point}c{(labels[point - 1] + 1) % len(data.classes)}"} if point else {})


def read_key(text: str, language: str) -> dict[str, dict[str, str]]:
    """Each task's rubric and model answer, from a file of tasks. Other languages fill this one's gaps."""
    try:
        key = {}
        for task in tomllib.loads(text)["task"]:
            worded = [each for each in task.values() if isinstance(each, dict)] + [task.get(language, {})]
            key[str(task["id"])] = {part: str(each[part]) for each in worded for part in KEY if part in each}
    except ValueError, KeyError, TypeError, AttributeError, RecursionError:
        raise InputError("class.refused.not_tasks") from None
    return key


def copy_tasks(out: Path) -> None:
    """Writes the lesson's own file of tasks, with its rubrics and model answers."""
    if out.exists():
        raise InputError("class.exists", path=str(out))
    out.write_bytes((LESSON / "homework.toml").read_bytes())
