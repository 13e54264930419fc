"""Tells scikit-build-core what the package depends on, from the two lists in pyproject.toml.

Only a wheel on the stable ABI needs nanobind-backend, which has no source archive. Were it always
required, the package could not be built on a platform for which it has no wheel.
"""

import os
from collections.abc import Mapping


def dynamic_metadata(settings: Mapping[str, list[str]], project: object) -> dict[str, list[str]]:
    more = settings["stable-abi"] if os.environ.get("SKBUILD_WHEEL_PY_API") else []
    return {"dependencies": settings["always"] + more}


def dynamic_wheel(settings: object) -> dict[str, bool]:
    """Has the source archive say that a wheel's dependencies may differ from its own."""
    return {"dependencies": True}
