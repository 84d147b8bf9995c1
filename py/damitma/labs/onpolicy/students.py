"""Six students that differ only in the direction of KL and in whose text they train on.

Training goes in rounds. In each, a student gets some commands, the teacher gives its probabilities at
each of their tokens, and the student takes a few steps towards those. No gradient passes through the
drawing of the text, as in GKD.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Array, Labels
from ...nn import Adam, Divergence, Network, ReverseKL, SoftTargets, softmax
from ..kit.corpus import SEEDS, scarce_text, teacher, teacher_network
from ..kit.lab import Job, remembered, trained
from ..kit.tokens import PIECES
from ..kit.writer import Writer, contexts, unpadded

DIRECTIONS: dict[str, type[Divergence]] = {"forward": SoftTargets, "reverse": ReverseKL}
SOURCES = ("fixed", "teacher", "own")
COMMANDS, STEPS = 32, 10  # in a round
# Adam's rate in each round. These made the fewest mistakes on five other seeds than those that are reported.
WARM_UP, RATES = (0.1, 0.1), (0.16, 0.14, 0.12, 0.1, 0.08, 0.06, 0.04, 0.02)


class Batch(NamedTuple):
    text: Labels  # (networks, commands, positions)
    x: Array  # what a model has seen at each position
    targets: Array  # and the teacher's probabilities there

    @staticmethod
    def of(text: Labels) -> Batch:
        x = contexts(text, len(PIECES.tokens))
        logits = teacher_network().logits(x.reshape(-1, x.shape[-1]))
        return Batch(text, x, softmax(logits).reshape(*x.shape[:2], -1))


def one_round(students: Network, batch: Batch, direction: str, rate: float) -> Job[Network]:
    loss = unpadded(batch.targets, batch.text, loss=DIRECTIONS[direction])
    return trained(students, batch.x, [loss], Adam(rate), STEPS)


@remembered
def given_texts() -> Job[tuple[Batch, list[Batch]]]:
    """The fixed text, and the teacher's for each round."""
    written = []
    for turn in range(len(RATES)):
        written.append(Batch.of(teacher().draw(COMMANDS, np.random.default_rng([4, turn]))))
        yield None
    return Batch.of(PIECES.encode(scarce_text(COMMANDS))), written


@remembered
def warmed_up(hidden: int) -> Job[Network]:
    """Where all six start. A student that knows nothing would write nothing worth correcting."""
    fixed, _ = yield from given_texts()
    students = Writer.untrained(PIECES, hidden, SEEDS).network
    for rate in WARM_UP:
        students = yield from one_round(students, fixed, "forward", rate)
    return students


def distilled(hidden: int, direction: str) -> Job[dict[str, Writer]]:
    """A student for each source of text. They train as one stack."""
    fixed, written = yield from given_texts()
    students = Network.stack([(yield from warmed_up(hidden))] * len(SOURCES))
    seeds = {source: slice(i * len(SEEDS), (i + 1) * len(SEEDS)) for i, source in enumerate(SOURCES)}
    for turn, rate in enumerate(RATES):
        own = Writer(students[seeds["own"]], PIECES).draw(COMMANDS, np.random.default_rng([4, turn]))
        yield None
        batch = Batch._make(map(np.concatenate, zip(fixed, written[turn], Batch.of(own), strict=True)))
        yield None
        students = yield from one_round(students, batch, direction, rate)
    return {source: Writer(students[part], PIECES) for source, part in seeds.items()}
