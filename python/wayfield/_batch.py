"""Runs a batch in chunks, since each query in the engine has its own copy of the common cells."""

import os
from typing import Any

import numpy as np

from . import _core
from ._types import Floats, Progress

_MOST_COPIED_CELLS = 1 << 23
_FOR_EACH_ROUTE = ("start", "goal", "start_offsets", "goal_offsets")


def part(query: dict[str, Any], rows: slice) -> dict[str, Any]:
    """The query for some of a batch's routes."""
    own = {name: query[name][rows] for name in _FOR_EACH_ROUTE if query.get(name) is not None}
    return query | own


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
        chunk = part(query, slice(at, at + size))
        found += engine.routes(chunk, threads, report if progress else None)[0]
        report(0)
    return found, np.array([one.cost for one in found], dtype=np.float64)
