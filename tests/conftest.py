import os
from pathlib import Path

import pytest

import damitma
from support.sites import build_site
from support.wheels import lock_to_carried


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The test command builds it once, for all of pytest's workers."""
    if built := os.environ.get("DAMITMA_TEST_SITE"):
        lock_to_carried()
        return Path(built)
    return build_site(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def robot():
    return damitma.load()
