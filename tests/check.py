"""`python3 build.py test`: the set-up, and then pytest with the linters and type checkers beside it."""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from damitma.paths import ROOT, STATIC
from support import chromium, engines
from support.sites import build_site

PYTHON = [sys.executable, "-m"]
NPM = shutil.which("npm") or "npm"
LINTERS = {
    "ruff check": ([*PYTHON, "ruff", "check"], ROOT),
    "ruff format": ([*PYTHON, "ruff", "format", "--check"], ROOT),
    "import-linter": ([Path(sys.executable).with_name("lint-imports")], ROOT),
    "mypy": ([*PYTHON, "mypy"], ROOT),
    "biome": ([NPM, "exec", "--", "biome", "ci", "--error-on-warnings"], STATIC),
    "tsc": ([NPM, "exec", "--", "tsc"], STATIC),
}
WORKERS = min((os.cpu_count() or 1) + 1, 4)  # one more than the cores, as a test often waits for its page
PYTEST = [*PYTHON, "pytest", f"--numprocesses={WORKERS}", "--dist=worksteal"]


def install_npm_packages():
    installed, lock = STATIC / "node_modules" / ".package-lock.json", STATIC / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        subprocess.run([NPM, "ci", "--ignore-scripts"], cwd=STATIC, check=True)


def install_programs(with_browsers):
    if with_browsers:
        chromium.install()
        engines.install()
    needed = {"c++": ["g++"], "avr-gcc": ["gcc-avr", "avr-libc"], "soffice": ["libreoffice-calc-nogui"]}
    missing = [name for program, names in needed.items() if not shutil.which(program) for name in names]
    if missing and chromium.can_use_apt():
        chromium.apt_install(*missing)


def lint():
    """What each linter printed, and its status."""
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8", "errors": "replace"}
    return {name: subprocess.run(command, cwd=folder, **piped) for name, (command, folder) in LINTERS.items()}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="The rest goes to pytest.", allow_abbrev=False
    )
    parser.add_argument("--no-browser", action="store_true", help="leave out the tests that need a browser")
    options, for_pytest = parser.parse_known_args()
    if options.no_browser:
        for_pytest.append("--ignore=tests/browser")

    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # pytest's workers already use every core
    with ThreadPoolExecutor() as pool, TemporaryDirectory() as folder:
        building = pool.submit(build_site, Path(folder))
        install_npm_packages()
        linting = pool.submit(lint)
        install_programs(not options.no_browser)
        os.environ["DAMITMA_TEST_SITE"] = str(building.result())
        status = subprocess.call([*PYTEST, *for_pytest], cwd=ROOT)
    for name, done in linting.result().items():
        print(f"{name}: FAILED\n{done.stdout}" if done.returncode else f"{name}: passed")
        status = status or done.returncode
    return status


if __name__ == "__main__":
    sys.exit(main())
