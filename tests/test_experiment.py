"""The experiment's reference values, and its settings."""

import itertools

import numpy as np
import pytest

import damitma
from damitma.experiment import draws
from damitma.experiment.dark_knowledge import STUDENT_LOGITS, TEACHER_LOGITS, loss_parts
from damitma.experiment.run import FRAME_STEPS
from support import reference


def means(results):
    return {scores.method: np.mean(scores.accuracies) for scores in results if scores}


def test_the_data(robot):
    np.testing.assert_allclose(robot.pool.x[0], [-0.73036893, 0.57649109], atol=1e-8)
    assert robot.pool.y[:6].tolist() == [0, 1, 0, 0, 2, 0]
    assert robot.ceiling == reference.CEILING


def test_the_default_run(robot):
    run = damitma.run(robot)
    assert (run.teacher_acc, run.hard_acc, run.diverged) == (reference.TEACHER, reference.HARD, [])
    assert (run.teacher.numbers, run.soft.numbers) == (387, 27)
    reference.assert_matches(run.history_csv())
    assert len(FRAME_STEPS) == 51
    assert set(FRAME_STEPS) <= run.students.keys()


@pytest.mark.parametrize(("n", "expected"), reference.HARD_AT.items())
def test_the_hard_student_by_n(robot, n, expected):
    assert damitma.run(robot, n=n).hard_acc == expected


def test_temperature_matters_little(robot):
    assert [damitma.run(robot, T=T).soft_acc for T in range(1, 9)] == pytest.approx([0.84] * 8, abs=0.012)


@pytest.mark.parametrize(
    ("n", "hard", "soft"),
    [(n, hard, reference.MEAN_SOFT_AT[n]) for n, hard in reference.MEAN_HARD_AT.items()],
)
def test_twenty_draws(robot, n, hard, soft):
    found = means(draws.both_students(robot, robot.settings(n=n)))
    assert (found["hard"], found["soft"]) == pytest.approx((hard, soft), abs=0.004)


def test_the_rivals(robot):
    found = means(draws.rivals(robot, robot.settings()))
    assert found == pytest.approx(
        {name: reference.MEAN_RIVALS[name] for name in ("argmax", "means", "all_labels")}, abs=0.001
    )


def test_dark_knowledge():
    parts = loss_parts(TEACHER_LOGITS, STUDENT_LOGITS, T=4, mix=1)
    assert parts.teacher_at_1 == pytest.approx([0.875, 0.118, 0.006, 0.000], abs=5e-4)
    assert parts.teacher == pytest.approx([0.493, 0.299, 0.141, 0.067], abs=5e-4)
    assert parts.loss == pytest.approx(1.244, abs=5e-4)


def test_every_corner_is_finite_or_says_that_it_diverged(robot):
    corners = {"T": (1, 20), "hidden": (1, 32), "rate": (0.01, 10), "mix": (0, 1)}
    for values in itertools.product(*corners.values()):
        run = damitma.run(robot, n=6, **dict(zip(corners, values, strict=True)))
        assert run.diverged or np.isfinite(run.history).all()
        assert run.settings.rate == 10 or not run.diverged
    assert "soft" in damitma.run(robot, rate=10).diverged


@pytest.mark.parametrize("given", [{"T": 0}, {"T": 2.5}, {"n": 301}, {"rate": "nan"}, {"mix": "x"}, {"t": 4}])
def test_bad_settings_are_named(robot, given):
    with pytest.raises(damitma.InputError, match=next(iter(given))):
        damitma.run(robot, **given)
