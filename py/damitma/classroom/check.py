"""Is a hand-in what it claims to be? Its runs are trained again, and held against the tasks."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..experiment.kept_runs import SCORES
from ..messages import InputError, Message
from ..settings import SETTINGS
from .hand_in import Work
from .inbox import RUNS_ONLY
from .judge import MOST_RUNS, UNTOUCHED, is_asked_for, lacking
from .rerun import Key, Outcome, Reruns, finding_of
from .tasks import Task, own_draws, tasks_of

STATUSES = ("altered", "borrowed", "incomplete", "uncheckable", "confirmed")  # the first that applies counts
SAME = 4e-4  # less than half a test row, so a spreadsheet's rounding alters nothing
# Another release may round otherwise. That moves a distilled student this much at the defaults, and at most.
USUAL_DRIFT, MOST_DRIFT = 0.015, 0.08
MOST_WORK = 3_000_000  # parameters × points in one file's runs that no task asks for: a few seconds
LAB_WORK = 300_000

Claim = Mapping[str, Any]


class Finding(NamedTuple):
    status: str
    reason: Message | None = None
    key: Key | None = None  # of a confirmed run


Plan = list[tuple[str, Claim, Key | Finding | None]]


def _found(status: str, why: str, **values: Any) -> Finding:
    return Finding(status, Message(f"class.reason.{why}", values))


class Checker:
    def __init__(self, reruns: Reruns, tasks: Sequence[Task], release: str) -> None:
        self.reruns, self.tasks, self.release = reruns, tasks, release

    def _claims(self, work: Work) -> Iterator[tuple[str, Claim, bool]]:
        """Each run with its task's id, and whether the homework's page could have made it."""
        if not work["student"]:
            yield from ((RUNS_ONLY, claim, False) for claim in work["tasks"][RUNS_ONLY]["runs"])
            return
        for task in tasks_of(work["tasks"], self.tasks):
            for at, claim in enumerate(work["tasks"].get(task["id"], UNTOUCHED)["runs"]):
                is_allowed = at < MOST_RUNS and is_asked_for(
                    claim, task, work["student"], self.reruns.data_set
                )
                yield task["id"], claim, is_allowed

    def plan(self, work: Work) -> Plan:
        """Each claim with its task's id, and what to train for it, or why not. A lab's has None."""
        planned: Plan = []
        spent, teachers = 0, set()
        for name, claim, is_allowed in self._claims(work):
            how = self._how(claim)
            if not (is_allowed or isinstance(how, Finding)):
                if how is None:
                    spent += LAB_WORK
                else:
                    data, settings = self.reruns.data_set(how[0]), how[1]
                    spent += 2 * data.untrained(settings.hidden).numbers * (settings.n + settings.extra)
                    if (teacher := settings.affecting("teacher")) not in teachers:
                        spent += 400 * settings.drives
                        teachers.add(teacher)
                if spent > MOST_WORK:
                    how = _found("uncheckable", "too_much")
            planned.append((name, claim, how))
        return planned

    def _how(self, claim: Claim) -> Key | Finding | None:
        if "lab" in claim:
            known = any(task.get("lab") == claim["lab"] for task in self.tasks)
            return None if known else _found("uncheckable", "own_data", data=claim["lab"][:60])
        if claim["data"] not in self.reruns.names:
            return _found("uncheckable", "own_data", data=claim["data"].split(":", 1)[-1][:60])
        try:
            data = self.reruns.data_set(claim["data"])
            settings = data.settings(**claim["settings"])
            if settings.missing is not None or settings.points:
                data.variant_for(settings).points(settings)  # there may be no point left
            return claim["data"], settings
        except InputError, OverflowError, TypeError:
            return self._impossible(claim)

    def _impossible(self, claim: Claim) -> Finding:
        return _found("altered" if claim["release"] == self.release else "uncheckable", "impossible")

    def judge(self, work: Work, plan: Plan) -> Generator[None, None, list[tuple[str, Finding]]]:
        """A finding for each run and each missing thing, with its task's id. Train the plan first."""
        student, findings = work["student"], [("", _found("altered", "edited"))] * work["edited"]
        for name, claim, how in plan:
            if how is None:
                found = yield from self._lab(claim)
            else:
                found = how if isinstance(how, Finding) else self._run(claim, how, student)
            findings.append((name, found))
        if any(claim["release"] != self.release for _, claim, _ in plan):
            findings.append(("", _found("confirmed", "other_release")))
        if not student:
            return findings or [("", _found("incomplete", "no_runs"))]
        borrowed = {name for name, each in findings if each.status == "borrowed"}  # reason enough
        for task in tasks_of(work["tasks"], self.tasks):
            if task["id"] not in borrowed:
                lacks = lacking(task, work["tasks"].get(task["id"], UNTOUCHED), student, self.reruns.data_set)
                findings += [(task["id"], Finding("incomplete", each)) for each in lacks]
        return findings

    def _run(self, claim: Claim, key: Key, student: str) -> Finding:
        outcome = self.reruns.outcomes[key]
        statuses = [self._score(claim, key, outcome, at) for at in range(len(SCORES))]
        for status in ("altered", "uncheckable"):
            if status in statuses:
                at = statuses.index(status)
                claimed, true = _percent(claim[SCORES[at]]), _percent(outcome.scores[at])
                who = Message(f"lesson.{SCORES[at].removesuffix('_acc')}", {})
                return _found(status, status, who=who, claimed=claimed, true=true)
        if student and key[1].draw not in own_draws(student):
            return _found("borrowed", "borrowed", draw=key[1].draw)
        return Finding("confirmed", None, key)

    def _score(self, claim: Claim, key: Key, outcome: Outcome, at: int) -> str:
        claimed, true = claim[SCORES[at]], outcome.scores[at]
        off = float(claimed is not true) if claimed is None or true is None else abs(claimed - true)
        if claim["release"] == self.release:
            return "confirmed" if off <= SAME else "altered"
        if off <= USUAL_DRIFT + SAME:
            return "confirmed"
        steady = SCORES[at] != "soft_acc" and key[0] == "robot" and key[1].rate <= SETTINGS["rate"].default
        return "uncheckable" if not steady and (off <= MOST_DRIFT or outcome.unstable) else "altered"

    def _lab(self, claim: Claim) -> Generator[None, None, Finding]:
        try:
            report = yield from self.reruns.report(claim["lab"], claim["settings"])
        except InputError, OverflowError, TypeError:
            return self._impossible(claim)
        if claim["finding"] != finding_of(report):
            return _found("altered" if claim["release"] == self.release else "uncheckable", "lab")
        return Finding("confirmed")


def status_of(findings: Sequence[Finding]) -> str:
    return min((each.status for each in findings), key=STATUSES.index, default="confirmed")


def _percent(share: float | None) -> float | str:
    return "–" if share is None else round(100 * min(max(share, -9), 9), 1)
