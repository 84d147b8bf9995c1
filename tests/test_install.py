"""The package, installed away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import urllib.request
import zipfile

import pytest

from damitma.paths import ROOT
from damitma.site.cache import files_under


@pytest.fixture
def repository(tmp_path):
    """A git repository of the working tree as it is now."""
    folder = tmp_path / "repository"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv*", "node_modules", ".*_cache"))
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*who, "commit", "-m", "Test"]):
        subprocess.run(["git", *command], cwd=folder, check=True, capture_output=True)
    return folder


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, "--quiet", "--no-deps"], check=True)


def test_an_install_from_git_is_the_wheel_and_its_commands_work(repository, site, tmp_path):
    pip("wheel", ROOT, "--wheel-dir", tmp_path)
    target = tmp_path / "installed"
    pip("install", f"git+{repository.as_uri()}", "--target", target, "--no-compile")
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if "node_modules" in name]
        carried = {name: wheel.read(name) for name in wheel.namelist() if name.startswith("damitma/")}
    installed = files_under(target / "damitma", "damitma/")
    assert carried.keys() == installed.keys()
    assert [name for name, path in installed.items() if path.read_bytes() != carried[name]] == []

    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}, "text": True}
    where = subprocess.check_output(
        [sys.executable, "-c", "import damitma.paths as p; print(p.ROOT)"], **options
    )
    assert where.startswith(str(target.resolve()))
    damitma = shutil.which("damitma", path=os.pathsep.join(str(target / name) for name in ("bin", "Scripts")))

    assert (
        json.loads(subprocess.check_output([damitma, "train", "iris", "--json"], **options))["label"]
        == "species"
    )
    # The command is to find the tests' wheels in the cache, as this process does.
    (target / "sitecustomize.py").write_text("import support.wheels as w; w.lock_to_carried()")
    options["env"]["PYTHONPATH"] += f"{os.pathsep}{ROOT / 'tests'}"
    subprocess.run([damitma, "build", "--out", "out", "--no-cdn"], check=True, **options)
    expected = (site / "index.html").read_bytes()
    assert (tmp_path / "out" / "index.html").read_bytes() == expected
    with subprocess.Popen(
        [damitma, "serve", "--port", "0", "--no-cdn"], stdout=subprocess.PIPE, **options
    ) as server:
        try:
            assert urllib.request.urlopen(server.stdout.readline().strip()).read() == expected
        finally:
            server.terminate()
