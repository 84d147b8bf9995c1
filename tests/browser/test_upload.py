"""The lesson on other data."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import damitma
from support import reference, runner
from support.pages import accessibility_faults, accuracies, download, overflows, slide, upload, wait_for
from support.samples import TURKISH
from support.stored import forget, stored, wait_until_stored

OWN = Path(__file__).parents[1] / "data" / "own"
# Two uploads as the store's version 2 first held them. The working folder has a copy of one.
RELEASED_UPLOAD = """(bytes) => new Promise((resolve) => {
  bytes = new Uint8Array(bytes);
  const notes = (name, at) => ({ name, choices: { features: [2] }, settings: { T: 4, n: 9 }, at });
  const records = {
    upload: { abc: notes("old.csv", 1), def: notes("meyve.csv", 2) },
    "upload/abc": [["old.csv", bytes]],
    "upload/def": [["meyve.csv", bytes]],
    "files/old.csv": { bytes, written: false },
  };
  indexedDB.open("damitma").onsuccess = ({ target: { result } }) => {
    const writing = result.transaction("kept", "readwrite");
    for (const [name, value] of Object.entries(records))
      writing.objectStore("kept").put({ name, value, at: 1 }, ["/", "", name]);
    writing.oncomplete = resolve;
    result.close();
  };
})"""


def trained_on(page, name, content):
    upload(page, name, content)
    expect(page.get_by_test_id("data-upload")).to_have_text(name)
    wait_for(page)


def test_a_turkish_excel_file_runs_the_whole_lesson(visit, tmp_path):
    page = visit("?T=6&n=200", locale="tr-TR")
    trained_on(page, "meyve.csv", TURKISH)
    summary = page.get_by_test_id("data-summary")
    for part in ("ağırlık, boy", "küçük: 20", "büyük: 20", "28 satır", "12 test"):
        expect(summary).to_contain_text(part)
    expect(summary.locator(".notes")).to_contain_text("ID")
    expect(page.get_by_test_id("n")).to_have_attribute("max", "28")
    expect(page.get_by_test_id("axes")).to_contain_text("ağırlık")

    slide(page, n=9)
    (tmp_path / "meyve.csv").write_bytes(TURKISH)
    run = damitma.run(tmp_path / "meyve.csv", T=6, n=9)
    assert accuracies(page) == [run.teacher_acc, run.hard_acc, run.soft_acc]
    assert len(download(page, "download-history")[1].splitlines()) == 52
    assert b"DAMITMA_HIDDEN 4" in download(page, "download-lesson-header")[1]
    best = damitma.best(tmp_path / "meyve.csv")
    assert f"DAMITMA_HIDDEN {best.hidden}".encode() in download(page, "download-header")[1]
    expect(page.get_by_test_id("best-verdict")).to_contain_text(f"{best.hidden} gizli nöronlu")
    for frame in (*range(1, 10), 61, 62, 63):
        page.get_by_test_id("scrub").fill(str(frame))
        assert not re.search(
            "(?i)çakıl|robot|zemin|sürüş|undefined", page.get_by_test_id("scene").inner_text()
        )
    page.locator("#luck").scroll_into_view_if_needed()
    expect(page.get_by_test_id("luck")).to_have_attribute("data-state", "done")

    page.get_by_test_id("data-set").select_option("robot")
    expect(page.get_by_test_id("acc-hard")).to_have_attribute("data-value", str(reference.HARD))
    page.get_by_test_id("data-upload").click()
    expect(page.get_by_test_id("n")).to_have_attribute("max", "28")
    page.goto(page.url.partition("?")[0] + "en/?T=6&data=upload&file=elsewhere")
    expect(page.get_by_test_id("notice")).to_contain_text("not kept on this device")
    expect(page.get_by_test_id("T")).to_have_value("6")


def test_refusals_keep_the_run_and_choices_can_be_changed(visit, host, tmp_path):
    page = visit("en/?n=12")
    expect(page.get_by_test_id("chip").locator("tbody tr")).to_contain_text(
        [re.compile(p) for p in (r"1548\s*320\s*84\.4", r"108\s*20", r"56\s*20")]
    )
    for name, content, cause in [
        ("picture.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture|image|not text|not a text"),
        ("one.csv", "x,class\n" + "".join(f"{i * 7 % 11}.5,a\n" for i in range(20)), "one class"),
        (
            "prices.csv",
            "area,price\n" + "".join(f"{i * 7 % 31}.5,{i * 37 % 101}.{i}\n" for i in range(90)),
            "continuous",
        ),
        ("large.csv", b"1,2\n" * 5_300_000, "20 MB"),
    ]:
        # From the disk, because Playwright takes many seconds to pass 21 MB to a page.
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        page.get_by_test_id("upload").set_input_files(tmp_path / name)
        expect(page.get_by_test_id("data-summary")).to_contain_text(name)
        expect(page.get_by_test_id("refusal")).to_contain_text(re.compile(cause))
        wait_for(page)
        assert accuracies(page)[:2] == [reference.TEACHER, reference.HARD_AT[12]]

    names = ["<img src=x>", "=A1", "*/"]
    rows = [
        f"{1 + i // 7 % 3}.{101 + i * 37 % 800};{i * 7 % 13};{'uv'[i % 2]};{names[i % 3]}" for i in range(60)
    ]
    upload(page, "odd.csv", "\n".join(["mass;count;site;class", *rows]))
    page.get_by_test_id("option").first.click()
    expect(page.locator(".key .legend li")).to_have_text(["*/", "=A1", "<img src=x>"])
    assert not [path for path in host.requests if path.endswith("/x") or "workbook" in path]

    page.get_by_test_id("label").select_option(label="site")
    expect(page.locator(".key .legend li")).to_have_text(["u", "v"])
    page.get_by_text("Change the features").click()
    page.get_by_role("checkbox", name="class").click()
    expect(page.get_by_test_id("axes")).to_contain_text("Across: mass. Up: count.")
    expect(page.get_by_role("checkbox", name="class")).to_be_focused()
    expect(page.get_by_role("checkbox", name="class")).to_be_in_viewport()

    drop(page, OWN / "second_sheet.xlsx")
    page.get_by_test_id("sheet").select_option("Değişkenler")
    expect(page.get_by_test_id("refusal")).to_contain_text("Sheet “Değişkenler”")
    page.get_by_role("checkbox", name="Fiyat").click()
    expect(page.get_by_test_id("data-summary")).to_contain_text("Features (4)")
    expect(page.get_by_test_id("refusal")).to_have_count(0)
    page.get_by_test_id("stage-label").select_option(label="Organik")
    expect(page.get_by_test_id("label-name")).to_have_text("Organik")


def test_a_boards_recordings_from_upload_to_the_runner(visit):
    page = visit("en/", viewport={"width": 390, "height": 800})
    lines = (OWN / "clock_unix.csv").read_text().splitlines()[1:]
    long = "c" * 77 + ".csv"
    files = [
        {
            "name": name,
            "mimeType": "text/csv",
            "buffer": "\n".join(["t,ax,ay", *(line.rpartition(",")[0] for line in part)]).encode(),
        }
        for name, part in ((long, lines[:200]), ("grass.csv", lines[600:650]))
    ]
    page.get_by_test_id("upload").set_input_files(files)
    expect(page.get_by_test_id("split")).to_contain_text("held-out stretch")
    expect(page.get_by_test_id("verdict")).to_contain_text("largest class")
    expect(page.get_by_test_id("recall").locator("tbody tr")).to_have_count(3)
    expect(page.get_by_test_id("stage-label")).to_have_value("4")
    assert not overflows(page)

    page.get_by_text("Change the features").click()
    page.get_by_role("checkbox", name="ay", exact=True).click()
    expect(page.get_by_test_id("axes")).not_to_contain_text("Up: ay.")
    slide(page, n=30)
    upload(page, "grass.csv", "nothing,here\n")
    expect(page.get_by_test_id("refusal")).to_be_visible()
    upload(page, "history.csv", reference.FILE.read_bytes())
    expect(page.get_by_test_id("data-summary")).to_contain_text("training history")
    expect(page.locator("#code")).to_contain_text("stays with the robot")
    page.get_by_test_id("example-table").click()
    output = runner.run(page)
    assert "features ('ax',)" in output
    assert f"n = 30\nteacher_acc  {accuracies(page)[0]:.3f}\nhard_acc     {accuracies(page)[1]:.3f}" in output
    assert accessibility_faults(page, "#data") == []


def drop(page, path):
    """As from a file manager, so that the browser makes real entries of it."""
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 20, "y": 200, "data": data})


def test_questions_groups_and_folders(visit):
    page = visit("en/")
    upload(page, "churn.csv", (OWN / "binary_copy.csv").read_bytes())
    expect(page.get_by_test_id("refusal")).to_contain_text("known at the moment")
    expect(page.get_by_test_id("evidence")).to_contain_text("“Drug”, the class is “1” in 53 of 53 rows")
    page.get_by_role("button", name="No, leave it out").click()
    expect(page.get_by_test_id("data-summary")).to_contain_text("Features (2)")
    wait_for(page)
    page.get_by_test_id("stage-label").focus()
    page.get_by_test_id("stage-label").select_option(label="Treatment")
    expect(page.get_by_test_id("stage-refusal")).to_contain_text("“label” gives the label away")
    expect(page.get_by_test_id("stage-refusal")).to_be_in_viewport()

    trained_on(page, "visits.csv", (OWN / "subject_takes.csv").read_bytes())
    expect(page.get_by_test_id("split")).to_contain_text("“subject ID” belong together")
    page.get_by_test_id("groups").select_option(label="VideoID")
    expect(page.get_by_test_id("split")).to_contain_text("They form 4 groups")
    page.get_by_test_id("stretches").click()
    expect(page.get_by_test_id("split")).to_contain_text("treated as a recording")
    wait_for(page)
    page.get_by_test_id("stretches").click()
    expect(page.get_by_test_id("split")).to_contain_text("as you asked")

    page.get_by_test_id("upload-folder").set_input_files(OWN / "same_name")
    expect(page.get_by_label("walking/Accelerometer.csv", exact=False).first).to_have_value("walking")
    drop(page, OWN / "takes_numbered")
    expect(page.get_by_test_id("split")).to_contain_text("Each of the 6 files is one take")
    page.get_by_test_id("file-classes").get_by_label("run_6.csv").fill("sprint")
    page.get_by_test_id("apply-classes").click()
    expect(page.locator(".facts .legend li")).to_have_text(["run: 60", "sprint: 30", "walk: 90"])
    assert accessibility_faults(page, "#data") == []

    trained_on(page, "forest.csv", (OWN / "teacher_partly.csv").read_bytes())
    expect(page.get_by_test_id("teacher-names")).to_contain_text("p_idle, p_run, p_walk")
    page.get_by_text("Choose a teacher's columns").click()
    page.get_by_role("checkbox", name="p_run").uncheck()
    page.get_by_role("checkbox", name="p_walk").uncheck()
    page.get_by_role("checkbox", name="p_idle").uncheck()
    page.get_by_test_id("apply-teacher").click()
    expect(page.get_by_test_id("data-summary")).to_contain_text("Features (7)")


def test_choices_and_corrections_stay_and_a_deleted_upload_is_gone(visit):
    page = visit("en/?data=iris&n=30")
    page.get_by_text("Change the features").click()
    page.get_by_role("checkbox", name="petal_width").click()
    expect(page).to_have_url(re.compile("features=1%2C2%2C3"))
    page.reload()
    expect(page.get_by_test_id("data-summary")).to_contain_text("Features (3)")
    expect(page.get_by_test_id("n")).to_have_value("30")

    trained_on(page, "meyve.csv", TURKISH)
    assert "features" not in page.url
    page.locator("#code").scroll_into_view_if_needed()
    upload(page, "meyve.csv", "corrected", "add-file")
    wait_until_stored(page, "files/meyve.csv")
    page.evaluate(RELEASED_UPLOAD, list(TURKISH))
    page.goto(page.url.partition("?")[0] + "?data=upload&file=abc")
    expect(page.get_by_test_id("data-summary")).to_contain_text("Features (1)")
    expect(page.get_by_test_id("n")).to_have_value("9")
    page.get_by_test_id("features").locator("summary").click()
    page.get_by_role("checkbox", name="boy").click()
    expect(page.get_by_test_id("data-summary")).to_contain_text("Features (2)")
    wait_for(page)
    expect(page.get_by_test_id("n")).to_have_value("9")
    assert download(page, "file-meyve.csv")[1] == b"corrected"
    assert download(page, "file-old.csv")[1] == TURKISH
    page.locator("#kept > summary").click()
    forget(page, "upload")
    expect(page.get_by_test_id("file-old.csv")).to_have_count(0)
    expect(page.get_by_test_id("file-meyve.csv")).to_be_visible()
    looks = ([name for name in stored(page) if name.startswith(("upload", "files"))] for _ in range(500))
    assert ["files/meyve.csv"] in looks  # The deletion is written a moment after the page shows it.


def test_the_page_of_data_sets(visit):
    page = visit("en/data/", python=False)
    expect(page.locator("main")).to_contain_text("Alpaydın")
    assert accessibility_faults(page) == []
    link = page.get_by_role("link", name="Open in the lesson").nth(2)
    expect(link).to_have_attribute("href", re.compile(r"\?data=wine$"))


def test_the_digits_can_be_cancelled_and_get_a_projection(visit):
    page = visit("en/", viewport={"width": 360, "height": 640})
    page.get_by_test_id("data-digits").click()
    page.get_by_test_id("cancel-data").click()
    wait_for(page)
    assert accuracies(page)[0] == reference.TEACHER

    page.get_by_test_id("data-digits").click()
    expect(page.get_by_test_id("axes")).to_contain_text("project 61 dimensions")
    wait_for(page)
    assert "data=digits" in page.url
    matrix = page.get_by_test_id("confusion-teacher")
    expect(matrix.locator(".cell")).to_have_count(100)
    right = sum(map(int, matrix.locator(".cell.right").all_inner_texts()))
    assert accuracies(page)[0] == pytest.approx(right / 539)
    assert right / 539 > 0.95
    assert not overflows(page)
