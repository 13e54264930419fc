"""Runs a batch in chunks, since each query in the engine has its own copy of the common cells."""

import os
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core, _zones
from ._types import Floats, Progress
from ._zones import Cut, Ends, Places

_MOST_COPIED_CELLS = 1 << 23


class Pairs(NamedTuple):
    """The start and the goal of each route."""

    first: Places
    last: Places
    #: A row for each route: where the cells of its start begin and end, and those of its goal.
    spans: NDArray[np.int32]

    def query(self, common: dict[str, Any], route: int) -> dict[str, Any]:
        spans = self.spans[route]
        own = {"start": slice(*spans[:2]), "goal": slice(*spans[2:])}
        own |= {f"{name}_offsets": rows for name, rows in own.items()}
        query = common | {key: common[key][own[key]] for key in own if common[key] is not None}
        for end in ("start", "goal"):
            if (headings := query.pop(f"{end}_headings", None)) is not None:
                query[f"{end}_heading"] = float(headings[own[end].start])
        return query

    def anchors(self, route: int) -> tuple[Floats | None, Floats | None]:
        start, goal = (
            None if places.anchors is None else places.anchors[slice(*span)]
            for places, span in zip(self[:2], self.spans[route].reshape(2, 2), strict=True)
        )
        return start, goal

    def cells(self, routes: range) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """One of each route's start, and one of its goal."""
        return self.first.cells[self.spans[routes, 0]], self.last.cells[self.spans[routes, 2]]

    def ends(self, route: int) -> Ends:
        first, last, _ = self
        return _zones.ends_of(first, min(route, len(first) - 1), last, min(route, len(last) - 1))


def paired(first: Places, last: Places) -> Pairs:
    if len(first) != len(last) and 1 not in (len(first), len(last)):
        raise ValueError(f"there are {len(first)} `starts`, but {len(last)} `goals`")
    spans = np.broadcast_arrays(_zones.spans(first), _zones.spans(last))
    return Pairs(first, last, np.ascontiguousarray(np.hstack(spans)))


def routes(
    engine: _core.Pathfinder,
    query: dict[str, Any],
    spans: NDArray[np.int32],
    cut: Cut,
    threads: int,
    progress: Progress | None,
) -> tuple[list[_core.Route], Floats]:
    count = len(spans)
    copied = sum(len(query[name]) for name in ("via", "blocked") if query.get(name) is not None)
    copied += int((spans[:, 1::2] - spans[:, ::2] - 1).sum()) // max(count, 1)
    if count * copied <= _MOST_COPIED_CELLS:
        return engine.routes(query, spans, cut, threads, progress)

    cores = os.cpu_count() or 1
    size = max(_MOST_COPIED_CELLS // copied, min(threads or cores, cores))
    found: list[_core.Route] = []

    def report(share: float) -> None:
        if progress is not None:
            progress((len(found) + share * min(size, count - len(found))) / count)

    for at in range(0, count, size):
        part = spans[at : at + size], cut.part(at, size)
        found += engine.routes(query, *part, threads, progress and report)[0]
        report(0)
    return found, np.array([one.cost for one in found], dtype=np.float64)
