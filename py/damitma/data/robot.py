"""The lesson's own data: a robot's vibration and wheel slip on concrete, grass and gravel."""

from collections.abc import Generator, Iterator
from copy import deepcopy
from functools import lru_cache

import numpy as np

from ..jobs import result
from ..nn import Descent, Network, SoftTargets, one_hot, train
from ..prebuilt import prebuilt
from ..settings import SETTINGS, Settings
from .dataset import TEACHER_UNITS, Dataset, Points, Samples, Scaling, Trial, nearest
from .edits import edited
from .plane import Plane
from .teacher import Trained

CENTRES = np.array([[-1.0, -0.5], [1.0, -0.5], [0.0, 1.0]])
OVERLAP, DRIVES = SETTINGS["overlap"].default, SETTINGS["drives"].default
TEACHER_STEPS = 2000


def drive(rng: np.random.Generator, count: int, overlap: float) -> Samples:
    y = rng.integers(0, 3, count).astype(np.intp)
    return Samples(CENTRES[y] + rng.normal(0, overlap, (count, 2)), y)


def fixed_samples(overlap: float) -> tuple[Samples, Samples, Samples]:
    """The teacher's drives, the pool that the students take their first n from, and the test drives."""
    rng = np.random.default_rng(0)
    many, first, test = (drive(rng, count, overlap) for count in (DRIVES, 24, 1000))
    more = drive(np.random.default_rng(2), 276, overlap)
    return many, Samples(np.vstack([first.x, more.x]), np.concatenate([first.y, more.y])), test


# These two are quick to draw, but with them built the page opens without importing numpy.random.
@prebuilt
def usual_samples() -> tuple[Samples, Samples, Samples]:
    return fixed_samples(OVERLAP)


@prebuilt
def initial_weights() -> dict[int, Network]:
    """By the number of hidden units."""
    sizes = (*range(1, int(SETTINGS["hidden"].high) + 1), TEACHER_UNITS)
    return {hidden: Network.random((2, hidden, 3), seed=1, spreads=(1.0, 0.5)) for hidden in sizes}


class Robot(Dataset):
    teacher: Trained

    def __init__(self, overlap: float = OVERLAP, drives: int = DRIVES) -> None:
        self.overlap, self.drives = overlap, drives
        self.inputs, self.classes = ("titreşim", "kayma"), ("beton", "çim", "çakıl")
        # A copy, because a program may change its own.
        many, self.pool, self.test = (
            deepcopy(usual_samples()) if overlap == OVERLAP else fixed_samples(overlap)
        )
        # The last ones: by luck, the first dozen would make a teacher as good as all 1500 do.
        self.train = many.take(slice(-drives, None))
        self.transfer = Points(*self.train, np.arange(drives))
        self.scaling = Scaling(fill=np.zeros(2), mean=np.zeros(2), spread=np.ones(2))
        self.plane = Plane(np.eye(2), low=np.array([-3.2, -3.0]), size=np.array([6.4, 6.4]))
        self.limits = SETTINGS
        self.ceiling = float(np.mean(nearest(self.test.x, CENTRES) == self.test.y))

    def variant_for(self, settings: Settings) -> Robot:
        wanted = dict(settings.affecting("teacher"))
        return self if all(getattr(self, name) == wanted[name] for name in wanted) else _variant(**wanted)

    def teach(self) -> Iterator[float]:
        if not hasattr(self, "teacher"):
            usual = (self.overlap, self.drives) == (OVERLAP, DRIVES)
            self.teacher = deepcopy(ready_teacher()) if usual else (yield from _teaching(self))
        yield 1.0

    def trials(self) -> list[Trial]:
        fresh = drive(np.random.default_rng(4), 1000, self.overlap)
        return [Trial(self.teacher, np.ones(len(self.train.y), bool), Points(*fresh, np.arange(1000)))]

    def untrained(self, hidden: int) -> Network:
        return deepcopy(initial_weights()[hidden])

    def draw(self, settings: Settings) -> Points:
        if settings.draw:
            samples = drive(np.random.default_rng(99 + settings.draw), settings.n, self.overlap)
        else:
            samples = self.pool.take(slice(settings.n))
        points = Points(*samples, np.arange(settings.n))
        return edited(points, settings.points) if settings.points else points

    def draw_extra(self, settings: Settings) -> Points:
        # The whole range is drawn, so that one more point leaves the others where they are.
        rng = np.random.default_rng([3, settings.draw])
        samples = drive(rng, int(SETTINGS["extra"].high), self.overlap).take(slice(settings.extra))
        return Points(*samples, np.arange(settings.extra))


_variant = lru_cache(maxsize=8)(Robot)


def _teaching(robot: Robot) -> Generator[float, None, Trained]:
    x, y = robot.train
    labels = SoftTargets(one_hot(y, 3))
    for snapshot in train(robot.untrained(TEACHER_UNITS), x, [labels], Descent(0.3), [TEACHER_STEPS]):
        yield snapshot.step / TEACHER_STEPS
    return Trained(snapshot.network.layers)


def train_teacher() -> Trained:
    return result(_teaching(Robot()))


ready_teacher = prebuilt(train_teacher)
