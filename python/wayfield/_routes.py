from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._batch import Pairs
from ._places import View
from ._queries import Asked
from ._route import Route
from ._route_parts import Measures, from_parts
from ._route_shapes import RoutesShapes
from ._route_ticks import cost_unit
from ._stored import Stored
from ._types import Floats
from ._zones import Ends


class Routes(Stored, RoutesShapes, Sequence[Route]):
    """The answers of `Pathfinder.routes`: a sequence of `Route`, in the order of the queries."""

    def __init__(
        self,
        found: list[_core.Route],
        costs: Floats,
        view: View,
        asked: Asked | None,
        pairs: Pairs,
        /,
    ) -> None:
        self._found = found
        self._costs = costs
        self._view = view
        self._asked = asked
        self._pairs = pairs
        self._ends = pairs.ends
        #: Where each route was in the batch, which slices keep.
        self._positions = range(len(found))
        self._kept_measures: list[Measures | None] = [] if asked else [None] * len(found)

    @property
    def costs(self) -> Floats:
        """Each route's cost; infinite where there is none."""
        return self._costs

    @property
    def cost_unit(self) -> str:
        """The unit of the costs. See `Route.cost_unit`."""
        return cost_unit(self._view, self._found)

    @property
    def statuses(self) -> NDArray[np.str_]:
        """Each route's status."""
        return np.array([found.status for found in self._found], dtype=np.str_)

    def __len__(self) -> int:
        return len(self._found)

    @overload
    def __getitem__(self, at: int) -> Route: ...
    @overload
    def __getitem__(self, at: slice) -> Routes: ...
    def __getitem__(self, at: int | slice) -> Route | Routes:
        if isinstance(at, slice):
            part = Routes.__new__(Routes)
            vars(part).update(vars(self), _found=self._found[at], _costs=self._costs[at])
            part._positions = self._positions[at]
            return part
        position = self._positions[at]
        route = Route(self._found[at], self._view, None, self._ends(position))
        if self._asked is None:
            route._kept_measures = self._kept_measures[position]
        elif self._asked.is_needed_by(route._found):
            query = self._pairs.query(self._asked.query, position)
            route._asked = self._asked._replace(query=query, anchors=self._pairs.anchors(position))
        return route

    def _state(self) -> dict[str, Any]:
        found, ends = [route._parts() for route in self], map(self._ends, self._positions)
        return {"found": found, "view": self._view.state(), "ends": list(map(tuple, ends))}

    def _restore(self, state: dict[str, Any]) -> None:
        restored = [from_parts(parts) for parts in state["found"]]
        self._found = [found for found, _ in restored]
        self._kept_measures = [measures for _, measures in restored]
        self._costs = np.array([found.cost for found in self._found], dtype=np.float64)
        self._view, self._asked = View(**state["view"]), None
        self._positions = range(len(restored))
        ends = state.get("ends", [()] * len(restored))
        self._ends = [Ends(*one) for one, _ in zip(ends, restored, strict=True)].__getitem__

    def __repr__(self) -> str:
        return f"<Routes: {np.isfinite(self._costs).sum()} of {len(self)} have a path>"
