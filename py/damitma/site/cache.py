"""The build's cache: downloads and slow results, each in a folder named after what went into it."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

CACHE = Path(os.environ.get("DAMITMA_CACHE") or user_cache_path("damitma")).resolve()
SIZES = ".sizes-1.json"  # in each folder: its files, as they were when it was finished
READS = "reads.json"  # in a folder of `cached_by_reads`: the digest of each file that its step read


def digest(parts: Iterable[str | bytes]) -> str:
    hashes = (hashlib.sha256(part.encode() if isinstance(part, str) else part).digest() for part in parts)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:12]


def cached(name: str, inputs: Iterable[str | bytes], fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes for these inputs. It is made anew if a file is missing or cut short."""
    folder = CACHE / f"{name}-{digest([SIZES, *inputs])}"
    if not _is_whole(folder):
        CACHE.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not _is_whole(folder):
                _make(folder, fill)
    return folder


def cached_by_reads(
    name: str, inputs: Iterable[str | bytes], files: Mapping[str, Path], fill: Callable[[Path], Iterable[str]]
) -> Path:
    """For a step that reads only some of `files`, and returns their names. The others may change freely."""
    step = f"{name}-{digest(inputs)}"
    digests = {file: digest([path.read_bytes()]) for file, path in files.items()}

    def fill_and_note(folder: Path) -> None:
        reads = {file: digests[file] for file in fill(folder) if file in digests}
        (folder / READS).write_text(json.dumps(reads), encoding="utf-8")

    for folder in CACHE.glob(f"{step}-{'?' * len(digest([]))}"):
        if _is_whole(folder) and json.loads((folder / READS).read_bytes()).items() <= digests.items():
            return folder
    return cached(step, [json.dumps(digests)], fill_and_note)


def files_under(folder: Path, prefix: str = "") -> dict[str, Path]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {prefix + path.relative_to(folder).as_posix(): path for path in paths if path.name != SIZES}


def _is_whole(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / SIZES).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except OSError, ValueError:
        return False


def _make(folder: Path, fill: Callable[[Path], object]) -> None:
    unfinished = Path(f"{folder}.part")
    for leftover in (folder, unfinished):
        shutil.rmtree(leftover, ignore_errors=True)
    unfinished.mkdir()
    try:
        fill(unfinished)
        sizes = {name: path.stat().st_size for name, path in files_under(unfinished).items()}
        (unfinished / SIZES).write_text(json.dumps(sizes), encoding="utf-8")
        unfinished.rename(folder)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)  # a full disk gets its room back
