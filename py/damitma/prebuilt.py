"""Results that the site's build computes once, so that no visitor waits for them."""

import pickle
from collections.abc import Callable
from functools import cache, wraps

from .paths import PACKAGE

FOLDER = PACKAGE / "baked"  # exists only in the copy of the package that a site ships
computed: dict[str, object] = {}  # by file name, for the build to collect


def prebuilt[Result](compute: Callable[[], Result]) -> Callable[[], Result]:
    """Decorates a function without arguments. It runs at most once, and in the browser not at all."""
    name = f"{compute.__module__}.{compute.__name__}.pickle"

    @cache
    @wraps(compute)
    def load() -> Result:
        if (FOLDER / name).exists():
            return pickle.loads((FOLDER / name).read_bytes())
        computed[name] = result = compute()
        return result

    return load
