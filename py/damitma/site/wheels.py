"""The packages that only the code runner needs: where their wheels come from, and their bytecode."""

import hashlib
import json
import os
import zipfile
from collections.abc import Callable, Iterable
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from ..messages import InputError, Message
from ..paths import STATIC
from .cache import cached
from .precompute import UNUSED_ENDINGS, WHEELS, Files, compile_in_place, library_folder, pyodide_lock
from .tools import Wheel, download, say

CDN = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
PATIENCE_SECONDS = 8
FROM_DISTRIBUTION = ("matplotlib", "pandas")
MICROPIP = Wheel("micropip==0.11.1", "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3")

Source = Callable[[str], bytes]  # from a wheel's file name to its bytes


class Unavailable(Exception):
    """No source has the wheel."""


def pyodide_version() -> str:
    return json.loads((STATIC / "package.json").read_bytes())["dependencies"]["pyodide"]


def cdn_address() -> str:
    return (os.environ.get("DAMITMA_CDN") or CDN.format(version=pyodide_version())).rstrip("/") + "/"


def with_dependencies(names: Iterable[str]) -> list[str]:
    """Packages of Pyodide's lock, without those that the lesson itself ships, such as NumPy."""
    found = set(names) - WHEELS.keys()
    needed = [with_dependencies(pyodide_lock()["packages"][name]["depends"]) for name in found]
    return sorted(found.union(*needed))


def locked_wheel(name: str, source: Source) -> Path:
    """A wheel of Pyodide's distribution: from the cache, or else from `source` if its hash is the lock's."""
    entry = pyodide_lock()["packages"][name]

    def fill(folder: Path) -> None:
        data = source(entry["file_name"])
        if hashlib.sha256(data).hexdigest() != entry["sha256"]:
            raise InputError("build.wrong_hash", name=entry["file_name"])
        (folder / entry["file_name"]).write_bytes(data)

    return cached("locked", [entry["sha256"]], fill) / entry["file_name"]


def find_wheels(wheelhouse: Path | None, cdn: str | None) -> dict[str, Path]:
    """micropip, and each of matplotlib and pandas if it can be had with all that it needs."""
    if wheelhouse and not wheelhouse.is_dir():
        raise InputError("code.build.no_wheelhouse", path=str(wheelhouse))
    cause = "--no-cdn"

    def fetch(file: str) -> bytes:
        nonlocal cdn, cause
        if wheelhouse and (wheelhouse / file).is_file():
            return (wheelhouse / file).read_bytes()
        if cdn:
            say(f"Downloading {file}…")
            try:
                with urlopen(cdn + file, timeout=PATIENCE_SECONDS) as response:
                    data = response.read()
                if data.startswith(b"PK"):
                    return data
                raise OSError("not a wheel")  # such as a network's login page
            except (OSError, HTTPException) as error:
                cdn, cause = None, f"{cdn}: {error}"  # one wait is enough
        raise Unavailable(file)

    wheels = {"micropip": download(MICROPIP)}
    for package in FROM_DISTRIBUTION:
        try:
            wheels |= {name: locked_wheel(name, fetch) for name in with_dependencies([package])}
        except Unavailable as missing:
            values = {"package": package, "file": str(missing), "cause": cause, "version": pyodide_version()}
            say(Message("code.build.left_out", values).text())
    return wheels


def compiled(wheels: dict[str, Path]) -> dict[str, Files]:
    """Each package's files, with bytecode in place of its sources."""
    members = {}
    for name, wheel in wheels.items():
        with zipfile.ZipFile(wheel) as archive:
            members[name] = [member for member in archive.namelist() if not member.endswith(UNUSED_ENDINGS)]

    def fill(folder: Path) -> None:
        say("Compiling the code runner's packages…")
        for name, wheel in wheels.items():
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder / "site-packages", members[name])
        compile_in_place(folder)

    folder = cached("packages", [library_folder().name, *sorted(map(str, wheels.values()))], fill)

    def shipped(files: list[str]) -> Files:
        paths = (f"site-packages/{file}" + "c" * file.endswith(".py") for file in files)
        return {path: folder / path for path in paths}

    return {name: shipped(files) for name, files in members.items()}
