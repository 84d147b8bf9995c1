import json

import pytest

from damitma.cli import choices_in, main, parser
from damitma.site.course import read_course
from support import reference
from support.reference import HARD, HARD_AT, TEACHER
from support.samples import TURKISH


@pytest.fixture
def table(tmp_path):
    (tmp_path / "t.csv").write_bytes(TURKISH)
    return str(tmp_path / "t.csv")


def test_train_prints_and_writes(capsys, tmp_path):
    assert (
        main(["train", "--json", "--history", str(tmp_path / "h.csv"), "--export-c", str(tmp_path / "s.h")])
        == 0
    )
    report = json.loads(capsys.readouterr().out)
    assert (report["teacher_acc"], report["hard_acc"]) == (TEACHER, HARD)
    assert (report["verdict"], 0.3 < report["majority_acc"] < 0.4) == ("soft", True)
    reference.assert_matches((tmp_path / "h.csv").read_text(encoding="utf-8"))
    assert "damitma_predict_int8" in (tmp_path / "s.h").read_text(encoding="utf-8")


def test_train_takes_settings(capsys):
    assert main(["train", "-T", "2", "-n", "120"]) == 0
    assert f"hard_acc     {HARD_AT[120]}" in capsys.readouterr().out


@pytest.mark.parametrize("label", [[], ["--label", "4"], ["--label", "sınıf"]])
def test_train_reads_a_file(capsys, table, label):
    assert main(["train", table, "--json", *label]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["label"], report["features"]) == ("SINIF", ["ağırlık", "boy"])
    assert report["classes"] == {"büyük": 20, "küçük": 20}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-T", "0"], "T cannot be 0"),
        (["nowhere.csv"], "“nowhere.csv”. The built-in data sets are robot, iris"),
        (["--rate", "10"], "diverged"),
        (["--label", "x"], "need a FILE"),
        (["TABLE", "-n", "200"], "to 28"),
        (["TABLE", "--label", "renk"], "renk"),
        (["TABLE", "--history", "TABLE"], "being read"),
        (["--history", "TABLE", "--export-c", "TABLE"], "being read or written"),
        (["--rate", "4"], "unstable"),
        (["--c-name", "2 yüzey"], "cannot be a name in C"),
        (["--max-bytes", "10"], "No student fits"),
        (["TABLE", "--teacher", "2,3"], "--teacher none"),
    ],
)
def test_bad_input_gets_one_line(capsys, table, arguments, cause):
    assert main(["train", *(table if each == "TABLE" else each for each in arguments)]) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


def test_the_ways_to_name_the_files_classes_are_ready_to_paste(capsys, tmp_path):
    for name in ("run_ali_1", "walk_ali_1", "walk_ayse_1"):
        (tmp_path / f"{name}.csv").write_text(
            "x,y\n" + "".join(f"{i}.5,{len(name)}.{i}\n" for i in range(20))
        )
    assert main(["train", str(tmp_path)]) == 1
    assert "(--classes run,walk,walk or --classes ali,ali,ayse or" in capsys.readouterr().err


def test_a_build_takes_the_option_that_it_advises(capsys, tmp_path):
    options = [
        "build",
        "--out",
        str(tmp_path),
        "--data",
        str(reference.FILE.parent / "own" / "label_first.csv"),
    ]
    assert main(options) == 1
    assert "(--label)" in capsys.readouterr().err
    parsed = parser().parse_args([*options, "--label", "ripeness", "--known"])
    assert read_course(["tr", "en"], None, parsed.data, **choices_in(parsed)).data.read().classes == (
        "raw",
        "ripe",
    )
