"""What a lab has found so far: pictures, the numbers behind them, and what follows from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from math import isfinite
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Array
from ...experiment.verdicts import Comparison
from ...messages import Message
from .figures import Figure


class Words(NamedTuple):
    """`Words("unseen")("hard")` is the entry `hard` of `lesson/<language>/labs/unseen.toml`."""

    lab: str

    def __call__(self, key: str, /, **values: Any) -> Message:
        return Message(f"labs.{self.lab}.{key}", values)


common = Words("common")  # what several labs say: the table [common] of `lesson/<language>/labs.toml`


def percentage(fraction: float | Array) -> float:
    """A fraction, or the mean of several, as a percentage to put into a sentence."""
    return round(100 * float(np.mean(fraction)), 1)


def percent(fraction: float | Array) -> Message:
    return common("percent", value=percentage(fraction))


def in_points(result: Comparison) -> dict[str, float]:
    """For a sentence. Where the gap and the margin would look equal, they get a digit more."""
    digits = 2 if percentage(result.gap) == percentage(result.margin) else 1
    return {"gap": round(100 * result.gap, digits), "margin": round(100 * result.margin, digits)}


def by_chance(result: Comparison) -> Message:
    """The sentence that says whether chance explains the gap."""
    are_identical = result.gap == result.margin == 0
    return common("gap.none") if are_identical else common(f"gap.{result.verdict}", **in_points(result))


def by_seed(**columns: str | float | Array) -> list[dict[str, str | float]]:
    """One method's rows for the CSV. A column is one value, or an array with a value for each seed."""
    table = zip(*(column.tolist() for column in np.broadcast_arrays(*columns.values())), strict=True)
    return [{"seed": seed, **dict(zip(columns, row, strict=True))} for seed, row in enumerate(table)]


@dataclass
class Report:
    """Give every report of a run the same figures in the same order, so that the page holds still."""

    progress: float  # from 0 to 1
    figures: Sequence[Figure]
    rows: Sequence[dict[str, str | float]] = ()  # for the CSV: English column names, one row a measurement
    conclusion: Sequence[Message] = ()  # chosen from the measured result; the first is the headline
    aside: Report | None = None  # a further experiment, which the page folds away
    intro: Report | None = None  # a small experiment that the page puts first, and shows without delay
    adjusted: Mapping[str, Any] = field(default_factory=dict)  # settings that the lab had to choose itself
    settings: Mapping[str, Any] = field(default_factory=dict)  # `Lab.start` fills them in

    def __post_init__(self) -> None:
        """A score that is not a number means that training diverged, and then nothing can be concluded."""
        scores = [value for row in self.rows for value in row.values() if isinstance(value, float)]
        if self.conclusion and not all(map(isfinite, scores)):
            self.conclusion = [common("diverged")]

    def text(self, language: str = "en") -> str:
        findings = [message for part in (self, self.aside, self.intro) if part for message in part.conclusion]
        return "\n".join(message.text(language) for message in findings)

    def csv(self, excel: bool = False) -> str:
        """The rows, each followed by the settings that gave it."""
        from ...export.csv import write_csv

        header = [*self.rows[0], *(f"setting_{name}" for name in self.settings)]
        settings = [int(value) if isinstance(value, bool) else value for value in self.settings.values()]
        return write_csv(header, [[*row.values(), *settings] for row in self.rows], excel=excel)

    def to_json(self) -> dict[str, Any]:
        shown = {"progress": self.progress, "figures": self.figures, "conclusion": self.conclusion}
        return _plain(shown) | {"aside": self.aside and self.aside.to_json()} | self.at_once()

    def at_once(self) -> dict[str, Any]:
        """The part of the JSON that does not wait for training."""
        return {"intro": self.intro and self.intro.to_json(), "adjusted": dict(self.adjusted)}


def _plain(value: Any) -> Any:
    """Only lists, dicts, strings and finite numbers, rounded to what a picture can show."""
    if isinstance(value, Figure):
        return {"kind": type(value).__name__.lower(), **_plain(vars(value))}
    if isinstance(value, Message):
        return _plain(value.to_json())
    if is_dataclass(value):
        return _plain(vars(value))
    if isinstance(value, np.ndarray | np.generic | float):
        numbers = np.asarray(value)
        return _rounded(numbers) if numbers.dtype.kind == "f" else _plain(numbers.tolist())
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    return value


def _rounded(numbers: Array) -> Any:
    """To five digits, as lists, with None for what is not finite. A film of images has thousands."""
    numbers = numbers.astype(float)
    with np.errstate(all="ignore"):
        scale = 10 ** np.minimum(4 - np.floor(np.log10(abs(numbers))), 300)
        return np.where(
            np.isfinite(numbers), np.array(np.round(numbers * scale) / scale, object), np.array(None)
        ).tolist()
