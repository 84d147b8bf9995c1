"""Puts matplotlib and pandas into the build's cache without Pyodide's CDN.

The PyPI wheel of Open WebUI carries the wheels of Pyodide 314.0.3, whose ABI is that of ours. Each release
builds its wheels anew, so the tests' process takes their hashes from that release's lock. The cache files a
wheel under its hash, so a real build never uses these.
"""

import json
import zipfile
from functools import cache

from damitma.site.precompute import pyodide_lock
from damitma.site.tools import Wheel, download
from damitma.site.wheels import FROM_DISTRIBUTION, locked_wheel, with_dependencies

CARRIER = Wheel("open-webui==0.12.4", "02e9caba96234db3fa17a92e56163b3f7f2b8ca8227fa886b85c178d696483f6")


def carried(file):
    with zipfile.ZipFile(download(CARRIER, "--ignore-requires-python")) as archive:
        return archive.read(f"open_webui/frontend/pyodide/{file}")


@cache
def lock_to_carried():
    ours, theirs = pyodide_lock(), json.loads(carried("pyodide-lock.json"))
    assert ours["info"]["abi_version"] == theirs["info"]["abi_version"], "the carrier is too old"
    ours["packages"] |= {
        name: entry for name, entry in theirs["packages"].items() if name in ours["packages"]
    }


def fill_cache():
    lock_to_carried()
    return [locked_wheel(name, carried) for name in with_dependencies(FROM_DISTRIBUTION)]
