"""One of a student's own commands, with what the teacher would change at each of its tokens."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Labels
from ...nn import softmax
from ..kit.corpus import teacher_network
from ..kit.figures import Axis, Bars, Figure, Label, Series, Tokens, Tone
from ..kit.grammar import commands
from ..kit.report import Words, common
from ..kit.tokens import PADDING, PIECES
from ..kit.writer import Writer

say = Words("onpolicy")
BARS = 5


def _percentage(share: float) -> float:
    """With more decimals for a small share, since that is what a mistake has."""
    return round(100 * float(share), 0 if share >= 0.1 else 1 if share >= 0.01 else 2)


@cache
def _right_so_far() -> set[tuple[int, ...]]:
    (rows,) = PIECES.encode([commands()]).tolist()
    return {tuple(row[: i + 1]) for row in rows for i in range(len(row))}


class Correction(NamedTuple):
    command: Labels  # its tokens
    p: Array  # (tokens, vocabulary): the teacher's probabilities in each place
    q: Array  # and the student's
    worst: int  # the place to look at first

    @staticmethod
    def of_the_worst(student: Writer, text: Labels) -> Correction:
        """The command with the student's surest first mistake, or else with its most overrated token."""
        models = Writer(teacher_network(), PIECES), student
        p, q = (softmax(model.logits(text[None])).reshape(*text.shape, -1) for model in models)
        teachers, students = (np.take_along_axis(each, text[..., None], axis=-1)[..., 0] for each in (p, q))
        rows = text.tolist()
        is_right = np.array(
            [[tuple(row[: i + 1]) in _right_so_far() for i in range(len(row))] for row in rows]
        )
        is_first_mistake = (~is_right).cumsum(axis=-1) == 1
        badness = np.where(text == PADDING, -np.inf, 2 * is_first_mistake + students - teachers)
        row, place = divmod(int(badness.argmax()), text.shape[1])
        real = text[row] != PADDING
        return Correction(text[row, real], p[row, real], q[row, real], place)

    @property
    def tokens(self) -> list[Label]:
        return [say("correction.start"), *(PIECES.tokens[number] for number in self.command)]

    def figures(self, name: Label, tone: Tone, cursor: int) -> list[Figure]:
        command, p, q, worst = self
        at, places = cursor - 1 if cursor else worst, np.arange(len(command))
        teachers, students = p[places, command], q[places, command]
        changes = [
            say("correction.change", student=_percentage(a), teacher=_percentage(b))
            for a, b in zip(students, teachers, strict=True)
        ]
        likeliest = np.argsort(-np.maximum(p[at], q[at]), kind="stable").tolist()
        shown = list(dict.fromkeys([command[at], *likeliest]))[:BARS]
        return [
            Tokens(
                say("correction.title", name=name),
                self.tokens,
                [0, *(teachers - students) / np.maximum(teachers, students)],
                ["", *changes],
                chosen=at + 1,
                cursor="token",
                note=say("correction.note"),
            ),
            Bars(
                say("next.title", token=PIECES.tokens[command[at]]),
                Axis(say("controls.token.label"), percent=True, low=0, high=1, significant=True),
                [PIECES.tokens[number] for number in shown],
                [
                    Series(say("next.student"), q[None, at, shown], tone),
                    Series(common("teacher"), p[None, at, shown], "teacher"),
                ],
                by_category=True,
                note=say("next.note"),
            ),
        ]
