"""Finds a Chromium for Playwright to drive, or installs one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The same engine without the address bar, whose start costs a second in each test.
SHELL = "chromium-headless-shell"
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    os.path.expandvars(r"%ProgramFiles%\Google\Chrome\Application\chrome.exe"),
    os.path.expandvars(r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe"),
)


def find():
    """The installed browser, or None for Playwright's own. DAMITMA_CHROMIUM names another."""
    return next(
        filter(None, map(shutil.which, (os.environ.get("DAMITMA_CHROMIUM", ""), *NAMES, *PLACES))), None
    )


def can_use_apt():
    return Path("/etc/debian_version").exists() and os.geteuid() == 0


def can_use_debians_browsers():
    """Ubuntu's packages of the same names are only pointers to snaps."""
    return can_use_apt() and "ID=debian" in Path("/etc/os-release").read_text(encoding="utf-8").split()


def apt_install(*packages):
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(
        ["apt-get", "install", "-qq", "-y", "--no-install-recommends", *packages], check=True, env=quiet
    )


def install():
    if find():
        return
    with sync_playwright() as playwright:
        if Path(playwright.chromium.executable_path).exists():
            return
    if can_use_debians_browsers():
        apt_install(SHELL)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=True)


def launch(browser_type, **options):
    return browser_type.launch(executable_path=find() or browser_type.executable_path, **options)


def launch_for_tests(browser_type, *arguments, v8="", **options):
    """With less optimising by V8, which costs a short test more than it saves. Not for timing anything."""
    thrifty = (
        "--wasm-tiering-budget=100000000 --no-maglev --no-opt --single-threaded-gc --wasm-lazy-validation"
    )
    return launch(browser_type, args=[*arguments, f"--js-flags={v8} {thrifty}"], **options)
