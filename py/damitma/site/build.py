"""Builds the static site."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import MappingProxyType
from typing import Any

from ..paths import STATIC
from . import code, homework, instructors, labs, lesson, notebook, notices, offline
from .course import read_course
from .languages import read_languages
from .output import Output
from .pages import Site
from .precompute import WHEELS
from .runtime import Runtime, add_python
from .tools import bundled_scripts, download


def assemble(
    wheelhouse: Path | None = None,
    cdn: bool = True,
    course_file: Path | None = None,
    data: Path | None = None,
    choices: Mapping[str, Any] = MappingProxyType({}),
) -> Output:
    languages, output = read_languages(), Output()
    course = read_course([language.code for language in languages], course_file, data, **choices)
    site = Site(course, languages, output, Runtime(output))
    opening = lesson.bake_opening(course)
    baked_labs = labs.bake_labs()

    # Assets come first, because every page lists them.
    with ThreadPoolExecutor() as pool:
        slider_runs = pool.submit(lesson.bake_slider_runs, course)  # on another core meanwhile
        bundled = bundled_scripts()
        for name, text in bundled["files"].items():
            output.asset(name, text.encode())
        output.asset("icon.svg", (STATIC / "icon.svg").read_bytes())
        add_python(site.runtime, opening)
        labs.add_bundles(site.runtime, baked_labs, opening)
        lesson.add_data_sets(site)
        hosted = code.add_runner(site, wheelhouse, cdn)
        instructors.add_assets(site)
        offline.add_assets(site)

    lesson.add_pages(site, opening, slider_runs.result())
    labs.add_pages(site, baked_labs)
    homework.add_pages(site, lesson.shared_config(site))
    notebook.add_notebooks(site)
    notices.add_page(site, bundled["packages"], [*map(download, WHEELS.values()), *hosted])
    instructors.add_page(site, opening)
    offline.list_files(site)
    return output
