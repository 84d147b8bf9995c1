"""The lesson's page and the page of data sets."""

import json
import tomllib
from typing import Any

from .. import labs
from ..data import BUILT_IN, FOREST_SAMPLE
from ..data.robot import Robot
from ..export.csv import training_csv
from ..paths import LESSON
from ..tables.limits import MAX_BYTES, MEGABYTE
from .bundles import OWN_TABLE_NEEDS, SHIPPED_AS
from .cache import digest
from .course import Course, OwnData
from .examples import examples
from .pages import Site
from .precompute import Baked, bake, contents, library_folder, package_sources

STRINGS = ("lesson.", "scene.", "chip.", "data.", "tables.", "code.page.", "code.examples.")
OWN_TABLE = "course/table"  # inside the package, as the browser has it


def _opening_source(course: Course) -> dict[str, Any]:
    if not course.data:
        return {"name": "robot"}
    return {"name": "course", "files": [[_own_file(course.data), OWN_TABLE]], "choices": course.data.choices}


def _bake_for(course: Course, call: str) -> Baked:
    arguments = {"source": _opening_source(course), "settings": course.settings}
    if course.data:
        return bake(f"lesson.opening.{call}", arguments, extra={OWN_TABLE: course.data.path})
    return bake(f"lesson.opening.{call}", arguments)


def bake_opening(course: Course) -> Baked:
    robot = bake("lesson.opening.opening", {"settings": {} if course.data else course.settings})
    return (
        robot._replace(answer=robot.answer | _bake_for(course, "first_run").answer) if course.data else robot
    )


def bake_slider_runs(course: Course) -> dict[str, Any]:
    return _bake_for(course, "slider_runs").answer


def _add_slider_runs(site: Site, runs: dict[str, Any]) -> dict[str, Any]:
    """One small file for each run, in a folder that is named after them all."""
    files = {f"{name}.json": json.dumps(run, separators=(",", ":")).encode() for name, run in runs.items()}
    folder = f"assets/runs-{digest(files.values())}"
    site.output.files |= {f"{folder}/{name}": data for name, data in files.items()}
    return {"folder": folder, "counts": sorted({int(name.split("-")[1]) for name in runs})}


def _own_file(data: OwnData) -> str:
    """The name of the course's table in the code runner's folder."""
    return "course.xlsx" if data.path.suffix.lower() == ".xlsx" else "course.csv"


def add_data_sets(site: Site) -> None:
    site.output.asset("robot.csv", training_csv(Robot(), "zemin").encode())
    site.output.asset(FOREST_SAMPLE.name, FOREST_SAMPLE.read_bytes())
    for name, path in BUILT_IN.items():
        site.output.asset(f"{name}.csv", path.read_bytes())
    if site.course.data:
        site.runtime.bundle("course", {SHIPPED_AS + OWN_TABLE: site.course.data.path})
        site.runtime.need("lesson", OWN_TABLE_NEEDS)
        site.output.asset(_own_file(site.course.data), site.course.data.path.read_bytes())
        for language in site.languages:
            name = site.course.words(language.code)["data"]
            language.strings["data.course.name"] = name.replace("{", "(").replace("}", ")")  # no placeholders


def shared_config(site: Site) -> dict[str, Any]:
    """Each data set's file and choices, and the release: a name for all that decides a run's bits."""
    tables = {name: {"file": f"{name}.csv", "choices": {}} for name in BUILT_IN}
    if site.course.data:
        tables = {
            "course": {"file": _own_file(site.course.data), "choices": site.course.data.choices}
        } | tables
    rooms = ("nn/", "data/", "tables/", "experiment/", "labs/", "sources/lesson/data/")
    deciding = {name: path for name, path in package_sources().items() if name.startswith(rooms)}
    own: list[str | bytes] = (
        [site.course.data.path.read_bytes(), repr(site.course.data.choices)] if site.course.data else []
    )
    return {"tables": tables, "release": digest([library_folder().name, *contents(deciding), *own])}


def add_pages(site: Site, opening: Baked, slider_runs: dict[str, Any]) -> None:
    config: dict[str, Any] = {"opening": opening.answer, "defaults": site.course.settings}
    config["dataSets"] = ["course", *BUILT_IN] if site.course.data else list(BUILT_IN)
    config |= shared_config(site)
    config["ownFile"] = site.course.data and _own_file(site.course.data)
    config["largestFile"] = {"bytes": MAX_BYTES, "megabytes": MAX_BYTES // MEGABYTE}
    config["examples"] = examples
    config["builtRuns"] = _add_slider_runs(site, slider_runs)
    quoted = {name: opening.answer[name] for name in ("facts", "dark")}
    site.page(
        "", "index.html", STRINGS, config, labs=labs.catalogue(), own_table=bool(site.course.data), **quoted
    )
    credits = tomllib.loads((LESSON / "data" / "credits.toml").read_text(encoding="utf-8"))
    site.page("data/", "data.html", credits=credits)
