"""Runs a batch in chunks, since each query in the engine has its own copy of the common cells."""

import os
from typing import Any

import numpy as np

from . import _core
from ._types import Floats, Progress

_MOST_COPIED_CELLS = 1 << 23


def routes(
    engine: _core.Pathfinder, query: dict[str, Any], threads: int, progress: Progress | None
) -> tuple[list[_core.Route], Floats]:
    count = len(query["start"])
    common = sum(len(query[name]) for name in ("via", "blocked") if query.get(name) is not None)
    if count * common <= _MOST_COPIED_CELLS:
        return engine.routes(query, threads, progress)

    cores = os.cpu_count() or 1
    size = max(_MOST_COPIED_CELLS // common, min(threads or cores, cores))
    found: list[_core.Route] = []

    def report(share: float) -> None:
        if progress is not None:
            progress((len(found) + share * min(size, count - len(found))) / count)

    for at in range(0, count, size):
        chunk = {name: query[name][at : at + size] for name in ("start", "goal")}
        found += engine.routes(query | chunk, threads, report if progress else None)[0]
        report(0)
    return found, np.array([one.cost for one in found], dtype=np.float64)
