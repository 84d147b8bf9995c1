"""Points edited by hand, a class left out, and what the maps draw of a run."""

import base64
import json

import numpy as np
import pytest

import damitma
from damitma.cli import main
from damitma.experiment import draws
from damitma.experiment.dark_knowledge import STUDENT_LOGITS, TEACHER_LOGITS, loss_parts
from damitma.experiment.kept_runs import SCORES, read_runs, write_runs
from damitma.experiment.run import Run, train_runs
from damitma.jobs import last
from damitma.nn import softmax
from damitma.settings import SETTINGS, Settings
from damitma.tables import read_sheet
from damitma.worker.lesson import maps
from support import reference


def test_edits_move_relabel_remove_and_add(robot):
    x, y, _ = robot.points(robot.settings(points="3x-0.5y1.25_7c2_9r_301x0y0c1_301x1y-2_30c0_302c1"))
    expected_x, expected_y = robot.pool.x[:24].copy(), robot.pool.y[:24].copy()
    expected_x[2], expected_y[6] = (-0.5, 1.25), 2
    np.testing.assert_array_equal(x, [*np.delete(expected_x, 8, axis=0), (1, -2)])
    np.testing.assert_array_equal(y, [*np.delete(expected_y, 8), 1])
    assert robot.points(robot.settings(n=30, points="30c0_30c2")).y[-1] == 2


@pytest.mark.parametrize("points", ["3", "0r", "3c3", "3x1", "3x12y0", "3r_", "1r_" * 100 + "1r", "=1+1", 3])
def test_other_texts_are_refused(robot, points):
    with pytest.raises(damitma.InputError, match="not a list of up to 100 edits"):
        robot.settings(points=points)


def test_a_label_moves_only_the_hard_student(robot):
    plain, edited = damitma.run(robot), damitma.run(robot, points="2c0")
    assert [row.soft_kl for row in edited.history] == [row.soft_kl for row in plain.history]
    assert edited.hard_acc != plain.hard_acc


def test_without_gravel_only_the_distilled_student_finds_it(robot, capsys):
    run = damitma.run(robot, missing=2)
    found = run.recalls()
    assert (len(run.samples.y), run.hard_acc, found["hard"][2]) == (16, 0.586, 0)
    assert found["soft"][2] == pytest.approx(0.84, abs=0.02)
    assert 2 not in robot.taught(robot.settings(missing=2, extra=50)).y

    assert main(["train", "iris", "--missing", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["settings"]["missing"] == 1
    for refused in (["--missing", "3"], ["--points", "1r"]):
        assert main(["train", "iris", *refused]) == 1
    with pytest.raises(damitma.InputError, match="without a sample"):
        damitma.run(robot, n=6, missing=0, points="2r_5r")


def test_fresh_draws_leave_the_class_out_but_not_the_edits(robot):
    def means(**given):
        return next(draws.rivals(robot, robot.settings(**given))).accuracies

    assert means(points="1r_2c0") == means()
    assert max(means(missing=2)) < 0.65


def test_the_table_says_what_each_setting_affects(robot):
    assert tuple(SETTINGS) == Settings._fields
    plain = Run(robot, robot.settings())
    others = {"T": 2, "n": 9, "mix": 0.5, "hidden": 3, "rate": 0.1, "extra": 5, "draw": 1, "missing": 0}
    changed = [robot.settings(**{name: value}) for name, value in (others | {"points": "1r"}).items()]
    together = [Run(robot, settings) for settings in changed]
    last(train_runs([plain, *together], [3]))
    for run in together:
        alone = Run(robot, run.settings)
        last(train_runs([alone], [3]))
        np.testing.assert_allclose(run.students[3].layers[0], alone.students[3].layers[0], atol=1e-12)
        shares = run.settings.affecting("sample", "training") == plain.settings.affecting(
            "sample", "training"
        )
        assert np.array_equal(run.hard.layers[0], plain.hard.layers[0]) == shares


def test_the_drawn_targets_are_those_of_the_loss(robot):
    def drawn(**given):
        return np.array(maps.targets(Run(robot, robot.settings(**given))))[:, 2:]

    logits = robot.teacher.logits(robot.pool.x[:24])
    for T in (1, 8):
        np.testing.assert_allclose(drawn(T=T), 100 * softmax(logits, T), atol=0.51)
    assert len(drawn(extra=10)) == 34
    np.testing.assert_array_equal(drawn(mix=0, extra=10), 100 * np.eye(3)[robot.pool.y[:24]])


@pytest.mark.parametrize("T", [1, 4, 20])
def test_a_maps_shades_are_its_margins(robot, T):
    regions = maps.teacher_regions(robot, T)
    leads = np.frombuffer(base64.b64decode(regions["leads"]), np.int8).reshape(3, -1)
    across = np.linspace(0, 1, maps.GRID)
    grid = np.array([(x, y) for y in across[::-1] for x in across])
    shares = softmax(robot.teacher.logits(robot.plane.lift(grid)), T)
    np.testing.assert_array_equal((leads > 0).T, np.eye(3, dtype=bool)[shares.argmax(axis=1)])
    margins = np.diff(np.sort(shares)[:, -2:])[:, 0]
    shades = np.searchsorted(regions["levels"], leads.max(axis=0))
    assert np.mean(shades == np.searchsorted(maps.MARGINS, margins)) > 0.95


def test_the_pulls_are_minus_the_gradients():
    def parts(student, mix):
        return loss_parts(TEACHER_LOGITS, student, 4, mix)

    first = parts(STUDENT_LOGITS, 1)
    assert first.label_pull[1] < 0 < first.teacher_pull[1]
    for mix, pull in ((0, first.label_pull), (1, first.teacher_pull)):
        moved = [parts(STUDENT_LOGITS + 1e-6 * step, mix).loss for step in np.eye(4)]
        np.testing.assert_allclose(
            (parts(STUDENT_LOGITS, mix).loss - np.array(moved)) / 1e-6, pull, atol=1e-4
        )
    for _ in range(10):
        first = parts(first.stepped, 1)
    assert first.loss < 0.0005


def test_a_page_without_edits_is_the_reference(robot):
    assert robot.named(robot.settings(missing=None, points="")).keys().isdisjoint({"missing", "points"})
    assert damitma.run(robot, points="25r").hard_acc == reference.HARD


@pytest.mark.parametrize("excel", [False, True])
def test_edits_travel_in_the_file_of_kept_runs(robot, excel):
    settings = robot.named(robot.settings(missing=0, points="3x-0.5y1.25_7c2"))
    run = {"data": "robot", "settings": settings, "note": "", "release": "r"} | dict.fromkeys(SCORES, 0.5)
    assert read_runs(read_sheet(write_runs([run], excel).encode())) == [run]
