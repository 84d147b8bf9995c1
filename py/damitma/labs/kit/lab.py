"""What a lab is: some controls, and a computation that reports as it goes."""

from collections.abc import Callable, Generator, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple

from ...arrays import Array
from ...messages import InputError
from ...nn import Loss, Network, Optimiser, train
from ...settings import Setting, resolve
from .report import Report

Value = float | bool | str

# None is a pause, at which the caller may give up. Pause at least every 30 ms of a browser's time.
Reports = Iterator[Report | None]
type Job[Result] = Generator[Report | None, None, Result]  # a part of a lab: `result = yield from job`


class Choice(NamedTuple):
    options: tuple[str, ...]
    default: str
    labels: tuple[str, ...] = ()  # none, or for each option a text that is data, to be shown in a menu
    reset_by: tuple[str, ...] = ()  # in the page, a change of these controls puts it back to its default

    def check(self, name: str, value: Value) -> str:
        if str(value) not in self.options:
            raise InputError("labs.refused.choice", name=name, value=str(value), options=list(self.options))
        return str(value)


class Toggle(NamedTuple):
    default: bool

    def check(self, name: str, value: Value) -> bool:
        if value not in (False, True, "0", "1"):
            raise InputError("labs.refused.toggle", name=name, value=str(value))
        return value in (True, "1")


class Text(NamedTuple):
    default: str
    longest: int = 60

    def check(self, name: str, value: Value) -> str:
        if len(str(value)) > self.longest:
            raise InputError("labs.refused.text", name=name, longest=self.longest)
        return str(value)


class Cursor(NamedTuple):
    """A place in a `Tokens` figure, which sets it. 0 leaves the choice to the lab."""

    reset_by: tuple[str, ...]  # the controls that choose the text; a change of one puts the cursor back to 0
    default: int = 0
    low: int = 0
    high: int = 99
    step: int = 1

    def check(self, name: str, value: Value) -> float:
        return Setting(self.low, self.high, self.step, self.default).check(name, value)


def within_text(cursor: str, place: int, tokens: Sequence[object]) -> dict[str, int]:
    """For `Report.adjusted`: a cursor that lies beyond the end of its text moves to the last token."""
    return {cursor: len(tokens) - 1} if place >= len(tokens) else {}


Control = Setting | Choice | Toggle | Text | Cursor


class Lab(NamedTuple):
    order: int  # its place in the list of labs
    controls: Mapping[str, Control]
    run: Callable[..., Reports]  # takes every control by name; its last report is the result
    group: str = "other"  # the heading under which it is listed: an entry of [groups] in labs.toml
    comes_first: bool = False  # whether the list tells a newcomer to start with it
    intro: tuple[str, ...] = ()  # the controls that stand with `Report.intro`

    def start(self, given: Mapping[str, Value]) -> Reports:
        settings = resolve(self.controls, given)
        reports = self.run(**settings)
        return (report and replace(report, settings={**settings, **report.adjusted}) for report in reports)


def trained(
    start: Network, x: Array, losses: Sequence[Loss], optimiser: Optimiser, steps: int
) -> Job[Network]:
    """Trains with pauses and returns the result. To report on the way, loop over `train` instead.

    A lab has nothing to sort into stacks, as `experiment.students` has: its arrays are stacks over the seeds
    from the start, and its methods differ in size, loss or optimiser, which one stack cannot hold.
    """
    for snapshot in train(start, x, losses, optimiser, [steps]):
        network = snapshot.network
        yield None
    return network


_memories: list[dict[Hashable, Any]] = []


def remembered[Result](job: Callable[..., Job[Result]]) -> Callable[..., Job[Result]]:
    """Keeps a job's latest results, so that a control which is not among its arguments does not repeat it.

    A remembered result comes back at once, without the reports. The job that was cancelled last goes on from
    where it stopped, if it is asked for again.
    """
    results: dict[Hashable, Result] = {}
    cancelled: dict[Hashable, Job[Result]] = {}
    _memories.extend([results, cancelled])

    def resumed(*arguments: Hashable) -> Job[Result]:
        running = cancelled.pop(arguments, None) or job(*arguments)
        try:
            while True:
                yield next(running)  # `yield from` would close the job when its caller gives up
        except StopIteration as end:
            return end.value
        except GeneratorExit:
            cancelled.clear()
            cancelled[arguments] = running
            raise

    @wraps(job)
    def recall(*arguments: Hashable) -> Job[Result]:
        result = results.pop(arguments) if arguments in results else (yield from resumed(*arguments))
        results[arguments] = result  # at the end, so the first is the one unused for longest
        if len(results) > 16:
            del results[next(iter(results))]
        return result

    return recall


def forget() -> None:
    """Makes every remembered job run afresh."""
    while any(_memories):  # dropping a cancelled job cancels the one that it was waiting for
        for memory in _memories:
            memory.clear()
