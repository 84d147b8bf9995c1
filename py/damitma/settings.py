"""Every setting, declared once. Controls, links, the command line and validation derive from this."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Protocol

from .messages import InputError

# What a setting can change. Runs that agree in all the settings that affect a thing can share that thing.
Affected = Literal[
    "teacher",  # its data, so it is trained anew. Only the robot's data is made to order
    "sample",  # the labelled points of both students
    "target",  # what the distilled student is asked to match
    "training",  # the students' size and steps, in which the networks of one stack cannot differ
]


class Setting(NamedTuple):
    low: float
    high: float
    step: float
    default: Any  # None for a number that may be left out
    affects: tuple[Affected, ...] = ()
    pattern: str = ""  # makes it a text, which must match this

    def check(self, name: str, value: Any) -> Any:
        """The value if this setting allows it: a text, or a number (an int where the step is one)."""
        if self.pattern:
            if not (isinstance(value, str) and re.fullmatch(self.pattern, value)):
                raise InputError(f"settings.unreadable.{name}", value=str(value)[:40], most=self.high)
            return value
        if value is None and self.default is None:
            return None
        try:
            number = float(value)
        except TypeError, ValueError:
            number = float("nan")
        steps = (number - self.low) / self.step
        if not (self.low <= number <= self.high and abs(steps - round(steps)) < 1e-6):
            limits = {"low": self.low, "high": self.high, "step": self.step}
            raise InputError("settings.refused", name=name, value=str(value), **limits)
        return round(number) if isinstance(self.step, int) else number


# One edit is a sample's number, from 1, and then `r` to remove it, or its new place `x…y…`, its new class
# `c…`, or both. A number above the largest n adds a sample. `_` joins edits: 3x-0.5y1.25_7c2_9r_301x0y0c1.
_PLACE = r"(-?[0-9](?:\.[0-9]{1,3})?)"
EDIT = rf"([1-9][0-9]{{0,2}})(?:(r)|(?=[xc])(?:x{_PLACE}y{_PLACE})?(?:c([0-2]))?)"
MOST_EDITS = 100  # so many still fit in a QR code, and in what an LMS stores

SETTINGS = {
    "T": Setting(1, 20, 1, 4, ("target",)),
    "n": Setting(6, 300, 1, 24, ("sample",)),
    "mix": Setting(0, 1, 0.01, 1, ("target",)),
    "hidden": Setting(1, 32, 1, 4, ("training",)),
    "rate": Setting(0.01, 10, 0.01, 0.75, ("training",)),
    "extra": Setting(0, 1000, 1, 0, ("target",)),
    "draw": Setting(0, 999_999_999, 1, 0, ("sample",)),
    "overlap": Setting(0.3, 1.2, 0.05, 0.7, ("teacher", "sample")),
    "drives": Setting(6, 1500, 1, 1500, ("teacher",)),
    "missing": Setting(0, 2, 1, None, ("sample",)),
    "points": Setting(0, MOST_EDITS, 1, "", ("sample",), f"(?:{EDIT}(?:_{EDIT}){{0,{MOST_EDITS - 1}}})?"),
}
# A table's rows are given: no setting makes others for its teacher, and none can be moved on a map.
FOR_TABLES = {
    name: setting
    for name, setting in SETTINGS.items()
    if "teacher" not in setting.affects and not setting.pattern
}


class Settings(NamedTuple):
    T: int  # temperature
    n: int  # labelled samples
    mix: float  # the soft targets' share of the distilled student's loss; the labels have the rest
    hidden: int  # units in each student
    rate: float  # the students' learning rate
    extra: int  # unlabelled points, which only the distilled student can use
    draw: int  # 0 is the lesson's own sample; 1, 2, … are fresh ones
    overlap: float = SETTINGS["overlap"].default  # how far drives scatter around their surface's centre
    drives: int = SETTINGS["drives"].default  # how many of them the teacher sees
    missing: int | None = None  # the class that is left out of the students' points
    points: str = ""  # edits of the labelled samples

    def affecting(self, *things: Affected) -> tuple[tuple[str, Any], ...]:
        """The names and values of the settings that affect any of these."""
        named = self._asdict().items()
        return tuple(each for each in named if not set(things).isdisjoint(SETTINGS[each[0]].affects))


class Checked(Protocol):
    """A setting, or one of a lab's other controls."""

    @property
    def default(self) -> Any: ...

    def check(self, name: str, value: Any) -> Any: ...


def resolve(table: Mapping[str, Checked], given: Mapping[str, object]) -> dict[str, Any]:
    """Checked values for all of a table's settings, with defaults for those not given."""
    for name in given.keys() - table.keys():
        raise InputError("settings.unknown", name=name, known=list(table))
    return {name: setting.check(name, given.get(name, setting.default)) for name, setting in table.items()}
