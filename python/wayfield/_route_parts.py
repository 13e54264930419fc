"""A route as the plain values that its pickle holds."""

from typing import Any

import numpy as np

from . import _core

#: The length, the ascent, the descent, and the length in reverse, which older pickles lack.
Measures = tuple[float, ...]

_HEADINGS = ("start_heading", "goal_heading")


def parts_of(found: _core.Route, measures: Measures | None) -> tuple[Any, ...]:
    path, waypoints = (cells(False).astype(np.int32) for cells in (found.path, found.waypoints))
    first = found.status, found.cost, path, found.algorithm, found.expanded, found.seconds
    legs = (corners, found.breaks) if len(corners := found.corners()) else ()
    last = (True,) if found.cut_short else ()
    more: dict[str, Any] = {"poses": poses} if len(poses := found.cell_poses()) else {}
    more |= {key: way for key in _HEADINGS if (way := getattr(found, key)) is not None}
    if found.order or found.unreached:
        more["visit"] = found.order, found.unreached, found.lower_bound
    if found.start_time is not None:
        more["timed"] = found.start_time, found.covers()
    parts = *first, waypoints, found.links(), found.exact, *legs, measures, *last
    return (*parts, more) if more else parts


def from_parts(parts: tuple[Any, ...]) -> tuple[_core.Route, Measures | None]:
    """Format 1 ends with the waypoints. Only a route at any angle has corners and breaks.

    A dict at the end has, by name, the parts that only some routes have.
    """
    more: dict[str, Any] = {}
    if isinstance(parts[-1], dict):
        parts, more = parts[:-1], parts[-1]
    if cut_short := parts[-1] is True:
        parts = parts[:-1]
    *arguments, measures = parts if len(parts) > 7 else (*parts, [], True, None)
    if len(arguments) == 9:
        arguments += [np.empty((0, 2)), []]
    route = _core.make_route(*arguments)
    route.cut_short = cut_short
    for key in more.keys() & _HEADINGS:
        setattr(route, key, more[key])
    if "poses" in more:
        route.set_cell_poses(more["poses"])
    if "visit" in more:
        route.order, route.unreached, route.lower_bound = more["visit"]
    if "timed" in more:
        route.start_time, covers = more["timed"]
        route.set_covers(covers)
    return route, measures
