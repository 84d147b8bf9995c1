"""Python for the browser: the interpreter, and the libraries in bundles that load when they are needed.

Large files are compressed here with Zstandard and unpacked by the worker, so a host needs no compression
or MIME types.
"""

import io
import tarfile
from collections.abc import Callable, Iterable
from compression import zstd
from pathlib import Path
from typing import Any

from .bundles import BASE, BUNDLES, LIBRARY, NEEDS, START, bundle_of
from .cache import cached
from .output import Output
from .precompute import Baked, Files, contents, library, package_bytecode, pyodide_lock
from .tools import node_modules

QUICK, SMALLEST = 9, 19  # levels of compression. The second takes seconds, and saves a tenth of a first visit


class Runtime:
    """Collects the manifest that static/src/python/boot.js reads."""

    def __init__(self, output: Output) -> None:
        self.output = output
        pyodide = node_modules() / "pyodide"
        wasm = (pyodide / "pyodide.asm.wasm").read_bytes()
        self.manifest: dict[str, Any] = {
            "glue": output.asset("pyodide.js", (pyodide / "pyodide.asm.mjs").read_bytes()),
            "wasm": self._packed("python", [wasm], lambda: wasm, SMALLEST),
            "info": pyodide_lock()["info"],
            "bundles": {},
            "provides": {},
            "needs": dict(NEEDS),
        }

    def bundle(self, name: str, files: Files, provides: Iterable[str] = ()) -> None:
        """Adds a bundle. A worker loads it unasked when one of the modules in `provides` is missing."""
        level = SMALLEST if name in (START, *BASE) else QUICK
        self.manifest["bundles"][name] = self._packed(name, contents(files), lambda: _tar(files), level)
        self.manifest["provides"] |= dict.fromkeys(provides, name)

    def need(self, purpose: str, bundles: Iterable[str]) -> None:
        """Adds to what a script gets when it asks for `purpose`."""
        self.manifest["needs"][purpose] = (*self.manifest["needs"].get(purpose, ()), *bundles)

    def _packed(
        self, name: str, inputs: Iterable[str | bytes], make: Callable[[], bytes], level: int
    ) -> dict[str, Any]:
        def fill(folder: Path) -> None:
            (folder / "zst").write_bytes(zstd.compress(make(), level))

        data = (cached("packed", [str(level), *inputs], fill) / "zst").read_bytes()
        # Not ".zst": some hosts send that with a Content-Encoding, and the browser unpacks it first.
        return {"url": self.output.asset(f"{name}.bin", data), "size": len(data)}


def _tar(files: Files) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for name, path in files.items():
            data = path.read_bytes()
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def add_python(runtime: Runtime, opening: Baked) -> None:
    """Sorts the library and the package into their bundles. labs.py and code.py add their own."""
    sorted_into: dict[str, Files] = {"package": dict(opening.prebuilt)}
    for file, path in (library() | package_bytecode()).items():
        sorted_into.setdefault(bundle_of(file, opening.imported), {})[file] = path
    for name, files in sorted_into.items():
        if name not in ("labs", "runner"):
            runtime.bundle(name, files, BUNDLES[name].provides if name in BUNDLES else ())
    runtime.manifest["standard"] = runtime.manifest["bundles"].pop(START)
    runtime.manifest["otherwise"] = LIBRARY
