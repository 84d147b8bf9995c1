"""Refusals that the user can answer with a choice, and how they quote the file."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..messages import InputError, Message
from .column import Column
from .rows import Line

QUOTED, LISTED = 60, 8  # Characters of a text and items of a list that leave a message readable.


class Ambiguous(InputError):
    """The user must settle the field `choice` of `Choices`, with one of `options` if there are any."""

    def __init__(
        self,
        key: str,
        choice: str,
        options: Iterable[tuple[Any, Message]] = (),
        /,
        evidence: Sequence[Message] = (),
        **values: Any,
    ) -> None:
        super().__init__(key, **values)
        self.choice, self.options, self.evidence = choice, list(options), evidence

    def __str__(self) -> str:
        return " ".join([*(each.text() for each in self.evidence), super().__str__()])

    def to_json(self) -> dict[str, Any]:
        options = [(value, message.to_json()) for value, message in self.options]
        evidence = [each.to_json() for each in self.evidence]
        return super().to_json() | {"choice": self.choice, "options": options, "evidence": evidence}


class LabelError(InputError):
    """The label will not do. Another of `columns` may."""

    def __init__(self, key: str, columns: Iterable[Column], /, **values: Any) -> None:
        super().__init__(key, **values)
        self.columns = tuple(column.info() for column in columns)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"choice": "label", "columns": [each._asdict() for each in self.columns]}


def excerpt(text: str) -> str:
    """Enough of a cell or a line to find it in the file."""
    return text if len(text) <= QUOTED else text[: QUOTED - 1] + "…"


def first_few(items: Sequence[Any]) -> list[str]:
    """The start of a list of lines or names, for a message."""
    return [excerpt(str(item)) for item in items[:LISTED]] + ["…"] * (len(items) > LISTED)


def place_of(column: Column, row: int) -> dict[str, Any]:
    return {"column": column.name, "line": column.lines[row], "value": excerpt(column.cell(row))}


def lines_note(key: str, lines: Sequence[Line]) -> list[Message]:
    """A note about these lines of the file, if there are any."""
    return [Message(key, {"count": len(lines), "lines": first_few(lines)})] if len(lines) else []


def within(error: InputError, key: str, /, **values: Any) -> InputError:
    """The same refusal, told as part of a sentence that names its sheet or its file."""
    error.message = Message(key, {"cause": error.message, **values})
    return error
