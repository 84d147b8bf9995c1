"""The trainer against autograd and against the plain program."""

import runpy
import sys

import autograd
import autograd.numpy as anp
import numpy as np
import pytest
from autograd.misc.optimizers import adam

import damitma
from damitma.experiment.run import Run, train_runs
from damitma.experiment.students import soft_task, train_students
from damitma.jobs import last
from damitma.nn import Adam, Descent, Network, SoftTargets, one_hot, softmax, train
from damitma.paths import LESSON
from support import reference


def log_softmax(z):
    return z - anp.log(anp.sum(anp.exp(z), axis=1, keepdims=True))


def logits(layers, x):
    for layer in layers[:-1]:
        x = anp.tanh(anp.dot(x, layer[:, :-1].T) + layer[:, -1])
    return anp.dot(x, layers[-1][:, :-1].T) + layers[-1][:, -1]


def distillation_loss(layers, x, y, targets, T, mix):
    """The first len(y) points have labels."""
    z = logits(layers, x)
    kl = anp.mean(anp.sum(targets * (anp.log(targets) - log_softmax(z / T)), axis=1))
    return mix * T**2 * kl - (1 - mix) * anp.mean(log_softmax(z)[np.arange(len(y)), y])


@pytest.mark.parametrize("sizes", [(2, 4, 3), (1, 1, 2), (7, 5, 4, 6)])
@pytest.mark.parametrize(("T", "mix"), [(1, 0), (4, 1), (7, 0.3)])
def test_a_step_follows_the_gradient(sizes, T, mix):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(11, sizes[0])), rng.integers(0, sizes[-1], 11)
    targets = softmax(rng.normal(size=(11, sizes[-1])))
    start = Network(tuple(rng.normal(size=layer.shape) for layer in Network.random(sizes).layers))
    losses = [SoftTargets(targets, T, mix), SoftTargets(one_hot(y, sizes[-1]), 1, 1 - mix)]
    after = last(train(start, x, losses, Descent(1), [1])).network
    value, gradient = autograd.value_and_grad(distillation_loss)(start.layers, x, y, targets, T, mix)
    assert sum(loss.value(start.logits(x)) for loss in losses) == pytest.approx(value)
    for before, now, expected in zip(start.layers, after.layers, gradient, strict=True):
        np.testing.assert_allclose(before - now, expected, atol=1e-12)


def test_unlabelled_points_join_the_soft_loss_only(robot):
    settings = robot.settings(n=9, extra=14, mix=0.4, T=3, rate=1)
    task, start = soft_task(robot, settings), robot.untrained(4)
    after = last(train_students(robot, settings, [task], [1])).network[0]
    targets = softmax(robot.teacher.logits(task.x), 3)
    gradient = autograd.grad(distillation_loss)(start.layers, task.x, robot.pool.y[:9], targets, 3, 0.4)
    assert len(task.x) == 23
    np.testing.assert_allclose(start.layers[0] - after.layers[0], gradient[0], atol=1e-12)


def test_adam_is_autograds_adam(robot):
    (x, y), start = robot.pool, robot.untrained(4)
    gradient = autograd.grad(lambda layers, _: distillation_loss(layers, x, y, np.ones((300, 3)), 1, 0))
    expected = adam(gradient, start.layers, num_iters=30, step_size=0.05)
    ours = last(train(start, x, [SoftTargets(one_hot(y, 3))], Adam(0.05), [30])).network
    np.testing.assert_allclose(ours.layers[0], expected[0], atol=1e-9)


def test_the_plain_program_runs_without_matplotlib_and_agrees(robot, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for module in ("matplotlib", "matplotlib.pyplot"):
        monkeypatch.setitem(sys.modules, module, None)
    plain = runpy.run_path(str(LESSON / "damitma.py"), run_name="__main__")
    printed = capsys.readouterr().out
    for part in (str(reference.TEACHER), f"2000,{reference.HARD},", "matplotlib is missing"):
        assert part in printed
    reference.assert_matches((tmp_path / "egitim_gecmisi.csv").read_text(encoding="utf-8"))

    for T, n in ((4, 24), (2, 61)):
        x, y = plain["x_pool"][:n], plain["y_pool"][:n]
        expected = plain["train_students"](plain["teacher"], x, y, T, rate=0.5)
        np.testing.assert_allclose(damitma.run(robot, T=T, n=n, rate=0.5).history, expected, atol=1e-9)


def test_a_run_is_the_same_alone_in_a_stack_and_measured_piecemeal(robot):
    changes = [{"T": 9}, {}, {"mix": 0.5}, {"extra": 30}, {"draw": 3}]
    together = [Run(robot, robot.settings(**each)) for each in changes]
    for _ in train_runs(together):
        if together[0].students:
            assert together[1].history[-1].step <= together[1].step
    for run, each in zip(together, changes, strict=True):
        assert run.history_csv() == damitma.run(robot, **each).history_csv()


def test_mix_zero_makes_the_students_twins(robot):
    run = damitma.run(robot, mix=0)
    np.testing.assert_array_equal(run.hard.layers[0], run.soft.layers[0])


def test_tanh_survives_huge_inputs():
    network = Network((np.array([[1.0, 0.0]]), np.array([[1.0, 0.0], [0.0, 0.0]])))
    assert network.logits(np.array([[1e6], [-1e6], [0.0]]))[:, 0].tolist() == [1, -1, 0]


def test_a_network_of_nans_has_no_accuracy(robot):
    broken = Network(tuple(layer * np.nan for layer in robot.teacher.layers))
    assert np.isnan(broken.accuracy(*robot.test))
