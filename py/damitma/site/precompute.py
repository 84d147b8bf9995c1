"""Runs Python under Node's Pyodide: to compile the libraries, and to compute what the pages open with."""

import json
import shutil
import zipfile
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..paths import LESSON, PACKAGE
from .bundles import NEVER_SHIPPED, SHIPPED_AS
from .cache import cached, cached_by_reads, files_under
from .tools import Wheel, download, node, node_modules, say

Files = dict[str, Path]  # from a path under the browser's /lib/python3.14 to the file that goes there

WHEELS = {
    "numpy": Wheel("numpy==2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    "chardet": Wheel("chardet==7.9.0", "63cb7605417504dbe3bd9cf324234fbe488b743203c7c56c210d7680ab80b2c5"),
    "openpyxl": Wheel("openpyxl==3.1.5", "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2"),
    "et_xmlfile": Wheel(
        "et_xmlfile==2.0.0", "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa"
    ),
}
UNUSED_FOLDERS = {"tests", "include", "_examples", "_pyinstaller", "licenses"}
UNUSED_ENDINGS = ("/", ".pyi", ".pxd", ".a", ".pc", ".yaml", "/RECORD")
IN_PYODIDE = PACKAGE / "site" / "in_pyodide.py"


class Baked(NamedTuple):
    answer: dict[str, Any]
    prebuilt: Files
    imported: set[str]  # the files of `library()` that the call needed


def contents(files: Mapping[str, Path]) -> Iterable[str | bytes]:
    for name, path in files.items():
        yield from (name, path.read_bytes())


def _copy(files: Mapping[str, Path], folder: Path) -> None:
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)


def _in_pyodide(function: str, mounts: Mapping[str, Path], **task: object) -> None:
    node("python.js", program=IN_PYODIDE, function=function, mounts=mounts, **task)


def compile_in_place(folder: Path) -> None:
    _in_pyodide("compile_folder", {"/out": folder}, library=library_folder())


@cache
def pyodide_lock() -> dict[str, Any]:
    return json.loads((node_modules() / "pyodide" / "pyodide-lock.json").read_bytes())


@cache
def library_folder() -> Path:
    """The standard library and the wheels as bytecode, which starts several times faster than source."""
    stdlib = node_modules() / "pyodide" / "python_stdlib.zip"

    def fill(folder: Path) -> None:
        archives = {stdlib: folder} | {download(wheel): folder / "site-packages" for wheel in WHEELS.values()}
        say("Compiling Python's library…")
        for path, target in archives.items():
            with zipfile.ZipFile(path) as archive:
                wanted = [
                    name for name in archive.namelist() if not UNUSED_FOLDERS & set(PurePosixPath(name).parts)
                ]
                archive.extractall(target, [name for name in wanted if not name.endswith(UNUSED_ENDINGS)])
        _in_pyodide("compile_folder", {"/out": folder})

    inputs = (
        stdlib.read_bytes(),
        IN_PYODIDE.read_bytes(),
        repr((WHEELS, sorted(UNUSED_FOLDERS), UNUSED_ENDINGS)),
    )
    return cached("library", inputs, fill)


@cache
def library() -> Files:
    return files_under(library_folder())


@cache
def package_sources() -> Files:
    """The package as the browser gets it, by path inside the package, with the files that it reads."""
    code = {name: path for name, path in files_under(PACKAGE).items() if not name.startswith(NEVER_SHIPPED)}
    data = files_under(LESSON / "data", "sources/lesson/data/")
    messages = {
        name: path
        for name, path in files_under(LESSON / "en", "sources/lesson/en/").items()
        if path.suffix == ".toml"
    }
    return code | data | messages


@cache
def package_bytecode() -> Files:
    code = {SHIPPED_AS + name: path for name, path in package_sources().items() if path.suffix == ".py"}

    def fill(folder: Path) -> None:
        _copy(code, folder)
        compile_in_place(folder)

    return files_under(cached("bytecode", [library_folder().name, *contents(code)], fill))


def bake(call: str, arguments: Mapping[str, Any], extra: Files | None = None) -> Baked:
    """Runs `damitma.worker.<call>`. The result is cached until a file that it read has changed."""
    sources = {f"damitma/{name}": path for name, path in (package_sources() | (extra or {})).items()}

    def fill(folder: Path) -> list[str]:
        say(f"Training for the page: {arguments.get('name', 'lesson')}…")
        with TemporaryDirectory() as package:
            _copy(sources, Path(package))
            mounts = {"/package": Path(package), "/out": folder}
            _in_pyodide("bake", mounts, library=library_folder(), arguments=[call, arguments])
        return json.loads((folder / "opened.json").read_bytes())

    folder = cached_by_reads("baked", [library_folder().name, call, json.dumps(arguments)], sources, fill)
    return Baked(
        json.loads((folder / "answer.json").read_bytes()),
        {f"{SHIPPED_AS}baked/{path.name}": path for path in sorted(folder.glob("*.pickle"))},
        set(json.loads((folder / "imported.json").read_bytes())) & library().keys(),
    )
