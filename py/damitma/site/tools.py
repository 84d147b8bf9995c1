"""The programs that a build runs. Downloads go through npm and pip, which respect the user's mirror."""

import errno
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..messages import InputError
from ..paths import STATIC
from .cache import CACHE, cached, files_under


class Wheel(NamedTuple):
    requirement: str
    sha256: str


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(program: str, *arguments: str | Path, cwd: Path | None = None, stdin: str = "") -> str:
    found = shutil.which(program)
    if not found:
        raise InputError("build.no_program", program=program)
    done = subprocess.run(
        [found, *arguments], cwd=cwd, input=stdin, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        if re.search("ENOSPC|No space left on device", done.stderr):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(CACHE))
        say(done.stderr.strip())
        raise InputError("build.failed", program=" ".join(map(str, [Path(program).name, *arguments[:3]])))
    return done.stdout


@cache
def node_modules() -> Path:
    """The locked npm packages, installed in the cache because the package's own folder may be read-only."""
    files = [STATIC / "package.json", STATIC / "package-lock.json"]

    def install(folder: Path) -> None:
        say("Installing the npm packages…")
        for file in files:
            shutil.copyfile(file, folder / file.name)
        run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    return cached("npm", [file.read_bytes() for file in files], install) / "node_modules"


def node(script: str, **task: object) -> str:
    """Runs one of static/build's scripts, which reads its task from standard input."""
    task["modules"] = node_modules()
    return run("node", STATIC / "build" / script, stdin=json.dumps(task, default=str))


def bundled_scripts() -> dict[str, Any]:
    """The site's scripts and style sheets as `files`, and the npm `packages` that went into them."""
    sources = [files_under(STATIC / folder, f"{folder}/") for folder in ("build", "src", "styles")]
    inputs = [part for files in sources for name, path in files.items() for part in (name, path.read_bytes())]

    def fill(folder: Path) -> None:
        (folder / "bundled.json").write_text(node("bundle.js", root=STATIC), encoding="utf-8")

    return json.loads(
        (cached("scripts", [node_modules().parent.name, *inputs], fill) / "bundled.json").read_bytes()
    )


def download(wheel: Wheel, *pip_options: str) -> Path:
    """A wheel that runs on Pyodide, checked against its pinned hash."""

    def fetch(folder: Path) -> None:
        say(f"Downloading {wheel.requirement}…")
        target = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
        options = ["--no-deps", "--only-binary=:all:", *target, *pip_options, "--dest", str(folder)]
        run(sys.executable, "-m", "pip", "download", wheel.requirement, *options)
        if hashlib.sha256(next(folder.iterdir()).read_bytes()).hexdigest() != wheel.sha256:
            raise InputError("build.wrong_hash", name=wheel.requirement)

    return next(cached("wheel", wheel, fetch).glob("*.whl"))
