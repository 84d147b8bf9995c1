"""The hand-in: one HTML file that reads without script, with its data inside.

It is only ever read as text, so nothing in it runs or loads. docs/homework.md has its format.
"""

import json
import re
from collections.abc import Mapping
from hashlib import blake2b
from html import escape
from typing import Any

from ..experiment.kept_runs import SCORES
from ..messages import InputError
from .tasks import student_number
from .unsealed import is_as_written, typed_number

FORMAT, VERSION = "damitma-hand-in", 2
MOST_TASKS = 60
UNSEALED = '"seal":""'

Work = dict[str, Any]

_DECODER = json.JSONDecoder(parse_int=lambda digits: int(digits) if len(digits) < 16 else float(digits))
_NUMBER = int | float
_WORK = {"student": str, "name": str, "saved": str, "tasks": dict}
_TASK = {"prediction": str, "answer": str, "runs": list}
_ANY_RUN = {"value": _NUMBER, "settings": dict, "release": str}
_RUN = _ANY_RUN | {"data": str, "history": list} | dict.fromkeys(SCORES, _NUMBER | None)
_LAB_RUN = _ANY_RUN | {"lab": str, "finding": dict}


def digest(content: str | bytes) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return blake2b(data, digest_size=12).hexdigest()


def _seal(text: str) -> str:
    """Of the whole file, but for what a browser or a mail program changes when it saves one again."""
    start, _, rest = text.replace("\r", "").partition("<title>")
    middle, _, end = rest.rpartition("</script>")
    outside = re.sub(
        r"(?i)[\s\ufeff]|<!doctype html>|<!-- saved from [^<>]*-->|<meta [^<>]*>", "", start + end
    )
    return digest(outside + middle)


def write_hand_in(work: Work, language: str, title: str, style: str, body: str) -> str:
    """`body` is the page's drawing of the work."""
    whole = {"format": FORMAT, "version": VERSION, "seal": ""} | work
    data = json.dumps(whole, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
    text = f"""<!doctype html>
<html lang="{escape(language)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title, quote=False)}</title>
<style>{style}</style>
</head>
<body>
{body}
<script type="application/json" id="{FORMAT}">{data}</script>
</body>
</html>
""".encode(errors="replace").decode()  # half of a pasted emoji cannot be saved
    before, _, after = text.rpartition(UNSEALED)
    return f'{before}"seal":"{_seal(text)}"{after}'


def read_hand_in(text: str) -> Work:
    """The format's fields, the student number as it was `typed`, and whether the file was `edited`."""
    start = text.rfind(f'id="{FORMAT}">')
    if start < 0:
        raise InputError("class.refused.not_hand_in")
    try:
        whole, _ = _DECODER.raw_decode(text[start:].partition(">")[2].lstrip())
        if whole["version"] > VERSION:
            raise InputError("class.refused.newer")
        work = _fields(whole, _WORK)
        _require(len(work["tasks"]) <= MOST_TASKS)
        work["tasks"] = {name: _task(task) for name, task in work["tasks"].items()}
        json.dumps(work, allow_nan=False, ensure_ascii=False).encode()  # 1e999, or half a character
    except InputError:
        raise
    except ValueError, TypeError, KeyError, RecursionError:
        raise InputError("class.refused.damaged") from None
    typed, work["student"] = work["student"], student_number(work["student"])
    if whole["version"] == 1:
        typed, edited = typed_number(text[:start], work), not is_as_written(text[:start], work)
    else:
        seal = whole.get("seal")
        edited = seal != _seal(text.replace(f'"seal":"{seal}"', UNSEALED))
    return work | {"typed": "".join(typed.split()), "edited": edited}


def _task(given: Any) -> Work:
    task = _fields(given, _TASK)
    task["runs"] = [_fields(run, _LAB_RUN if "lab" in run else _RUN) for run in task["runs"]]
    for run in task["runs"]:
        _require(all(isinstance(value, _NUMBER | str) for value in run["settings"].values()))
        _require(all(isinstance(value, _NUMBER | None) for row in run.get("history", ()) for value in [*row]))
        if "lab" in run:
            run["finding"] = _fields(run["finding"], {"key": str, "values": dict})
    return task


def _fields(given: Any, types: Mapping[str, Any]) -> Work:
    fields = {name: given[name] for name in types}
    _require(all(isinstance(value, types[name]) for name, value in fields.items()))
    return fields


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError
