"""A call's keywords, as the engine takes them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _busy, _checks, _core, _covers, _step_rules
from ._places import PLACE, View
from ._types import Floats, SightKeywords

_NOT_FOR_THE_QUERY = (*PLACE, *_checks.WORK, "snap", "snap_goal", "name_column", "skip_off_map")


class Asked(NamedTuple):
    """A query as the engine took it, and what `revisions` gave then."""

    query: dict[str, Any]
    revisions: tuple[int, int]
    #: Those of the starts and of the goals, from which `explain` measures as snapping would.
    anchors: tuple[Floats | None, Floats | None] = (None, None)

    def is_needed_by(self, found: _core.Route) -> bool:
        """To explain a failure, or to price the steps of a profile."""
        return not found.found or "step_rule" in self.query or "wait_cost" in self.query


def revisions(scene: _core.Scene, query: Mapping[str, Any]) -> tuple[int, int]:
    """That of the grid, and that of the query's `busy` table."""
    return scene.revision, getattr(query.get("busy"), "revision", 0)


def engine_query(view: View, keywords: Mapping[str, Any], **cells: NDArray[Any]) -> dict[str, Any]:
    query = {name: value for name, value in keywords.items() if name not in _NOT_FOR_THE_QUERY}
    if query.get("blocked") is not None:
        query["blocked"] = _covers.cells(view, "blocked", query["blocked"])
    if isinstance(query.get("max_cost"), str):
        query["max_cost"] = _cost_in(view, query["max_cost"])
    if price := _step_rules.for_the_engine(keywords, view):
        query["step_rule"] = price
    if not _busy.KEYWORDS.isdisjoint(query):
        query = _busy.for_the_engine(view, query)
    return query | cells


def _cost_in(view: View, text: str) -> float:
    """A `max_cost` with a unit is read as one level of a contour."""
    try:
        (cost,) = _core.parse_levels(view.whole_scene("a unit"), text, np.inf)
    except ValueError:
        with_unit = {"s": ', or a time such as "90min"', "m": ', or a length such as "2km"'}
        otherwise = ", since the cost here is neither a time nor a length in metres"
        wanted = "a number" + with_unit.get(view.cost_unit, otherwise)
        raise ValueError(_checks.must_be("max_cost", text, wanted)) from None
    return cost


def path_cells(
    view: View, name: str, path: ArrayLike, keywords: Mapping[str, Any], inside: bool = True
) -> NDArray[np.int32]:
    """A path is cells, as `Route.path` is, unless the call itself names `coords`."""
    if view.coords != "cell" and "coords" not in keywords:
        if (numbers := _checks.real_array(name, path)).size and numbers.dtype.kind == "f":
            raise ValueError(f'`{name}` is read as cells. For points, pass coords="map" with it')
        view = view.under({"coords": "cell"})
    return view.cells(name, path, inside=inside)


def blocked_cells(view: View, keywords: SightKeywords) -> NDArray[np.int32]:
    places = keywords.get("blocked")
    return np.empty((0, 2), np.int32) if places is None else _covers.cells(view, "blocked", places)
