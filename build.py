"""Prepares .venv, then hands over. Needs only Python 3.15+ and Node 26+.

python3 build.py serve    open the lesson; any other `damitma` command works the same way
python3 build.py test     linters, type checkers and all tests; further arguments go to pytest
python3 build.py bench    the benchmark
python3 build.py soak     a thousand random actions in the page
python3 build.py models   check the recordings of real models and run the notebook; installs PyTorch apart
"""

import os
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# For each tool: its script in tests/, its environment, and the package's extras that it needs.
TOOLS = {
    "test": ("check.py", ".venv", "[dev]"),
    "bench": ("bench.py", ".venv", "[dev]"),
    "soak": ("soak.py", ".venv", "[dev]"),
    "models": ("models.py", ".venv-models", "[models]"),
}


def prepare(folder: Path, extras: str) -> Path:
    """Installs the package, unless this very pyproject.toml is installed from here. Returns the Python."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / f"installed{extras}.txt"
    wanted = f"{ROOT}\n{(ROOT / 'pyproject.toml').read_text(encoding='utf-8')}"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return python
    print(f"Preparing {folder.name}…", file=sys.stderr)
    venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    subprocess.run(
        [python, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT, check=True
    )
    stamp.write_text(wanted, encoding="utf-8")
    return python


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 15):
        sys.exit("damitma needs Python 3.15 or newer.")
    if not arguments:
        sys.exit(__doc__)
    script, folder, extras = TOOLS.get(arguments[0], (None, ".venv", ""))
    python = prepare(ROOT / folder, extras)
    command = [str(ROOT / "tests" / script), *arguments[1:]] if script else ["-m", "damitma", *arguments]
    if os.name != "nt":  # take this process's place, so that stopping it stops the command
        os.execv(python, [str(python), *command])
    with suppress(KeyboardInterrupt):
        return subprocess.call([python, *command])
    return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
