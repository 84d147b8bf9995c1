"""Is a task finished? The student's page and the class's page both ask here."""

from collections.abc import Mapping
from typing import Any

from ..messages import InputError, Message
from .tasks import DataByName, Task, settings_for

LONGEST_TEXT = 4000  # characters
MOST_RUNS = 16  # in one task

Answer = Mapping[str, Any]  # "prediction", "answer" and "runs"
UNTOUCHED: Answer = {"prediction": "", "answer": "", "runs": []}


def is_asked_for(run: Mapping[str, Any], task: Task, student: str, data_by_name: DataByName) -> bool:
    """Whether the homework's page would make this run for this student today."""
    if (run.get("lab"), run.get("data")) != (task.get("lab"), task.get("data")):
        return False
    try:
        wanted = settings_for(task, run["value"], student, data_by_name)
        if "lab" in task:
            return run["settings"] == wanted
        data = data_by_name(task["data"])
        return data.settings(**run["settings"]) == data.settings(**wanted)
    except InputError, OverflowError, TypeError:
        return False


def lacking(task: Task, answer: Answer, student: str, data_by_name: DataByName) -> list[Message]:
    """All that keeps the task from being finished."""
    if not any(answer.values()):
        return [Message("homework.lacks.everything", {})]
    found: list[tuple[str, dict[str, Any]]] = []
    runs = answer["runs"]
    counts = [is_asked_for(run, task, student, data_by_name) for run in runs]
    tried = {run["value"] for run, is_own in zip(runs, counts, strict=True) if is_own}
    if not answer["prediction"].strip():
        found.append(("prediction", {}))
    if outdated := [run["value"] for run, is_own in zip(runs, counts, strict=True) if not is_own]:
        found.append(("outdated", {"values": outdated}))
    if missing := [value for value in task["values"] if value not in tried]:
        found.append(("runs", {"values": missing}))
    if (more := task.get("tries", 0) - len(tried | set(task["values"]))) > 0:
        found.append(("tries", {"count": more}))
    if len(runs) > MOST_RUNS:
        found.append(("too_many", {"limit": MOST_RUNS}))
    if not answer["answer"].strip():
        found.append(("answer", {}))
    if max(len(answer["prediction"]), len(answer["answer"])) > LONGEST_TEXT:
        found.append(("too_long", {"limit": LONGEST_TEXT}))
    return [Message(f"homework.lacks.{why}", values) for why, values in found]
