from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _core, _picture, _plot
from ._frame import Frame
from ._places import View
from ._stored import Stored
from ._types import Cells, Floats, Status

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: A cell's centre is at its column and row.
_CELLS = Frame(origin=(-0.5, -0.5))


class Route(Stored):
    """One answer, from `route` or a `Pathfinder`. It is true when there is a path."""

    __slots__ = ("_found", "_path", "_view")

    def __init__(self, found: _core.Route, view: View, /) -> None:
        self._found = found
        self._view = view
        self._path: Cells | None = None

    def __bool__(self) -> bool:
        return self._found.found

    @property
    def status(self) -> Status:
        """With a path, "found" or "closest". Otherwise it says why there is none."""
        return self._found.status

    @property
    def cost(self) -> float:
        """Infinite with no path."""
        return self._found.cost

    @property
    def cost_unit(self) -> str:
        """Seconds ("s") for a walking time, the frame's unit for an unweighted length, or empty."""
        return self._view.cost_unit

    @property
    def steps(self) -> int:
        """One less than the cells of the path."""
        return self._found.steps

    @property
    def path(self) -> Cells:
        """Every cell, both ends included: a row for each, in the query's `order`. Read-only."""
        if self._path is None:
            self._path = self._found.path(self._view.order == "yx")
            self._path.flags.writeable = False
        return self._path

    @property
    def indices(self) -> tuple[Cells, Cells]:
        """The path as (rows, columns), ready for `array[route.indices]`."""
        cells = self._found.path(True)
        return cells[:, 0], cells[:, 1]

    @property
    def waypoints(self) -> Cells:
        """With `smooth=True`, the ends of straight legs, laid out as `path` is."""
        return self._found.waypoints(self._view.order == "yx")

    @property
    def points(self) -> Floats | None:
        """The centres of the path's cells in the grid's frame, if any, laid out as `path` is."""
        if self._view.frame is None:
            return None
        points = self._view.frame.centre(self._found.path(False))
        return points if self._view.order == "xy" else points[:, ::-1]

    @property
    def poses(self) -> Floats:
        """A row of x, y and yaw for each cell, or with `smooth` for each waypoint.

        Each faces the next. They are in the grid's frame, or else in cells. Yaw is in radians,
        from the x axis toward the y axis.
        """
        return _core.poses(self._found, (self._view.frame or _CELLS)._numbers())

    @property
    def algorithm(self) -> str:
        """The one that answered: "bfs", "dijkstra", "astar", "jps" or "index"."""
        return self._found.algorithm

    @property
    def expanded(self) -> int:
        """The cells that the search took from its frontier."""
        return self._found.expanded

    @property
    def seconds(self) -> float:
        """The time that the search took, with building its path."""
        return self._found.seconds

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A LineString for Shapely and GeoPandas: in the grid's frame, or else in cells."""
        points = (self._view.frame or _CELLS).centre(self._found.path(False))
        line = [(x, y) for x, y in points.tolist()]
        return {"type": "LineString", "coordinates": line * 2 if len(line) == 1 else line}

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws the route with Matplotlib (the `plot` extra): on its grid, or over `ax`'s image."""
        return _plot.draw_route(self._found.path(False), self._view, ax)

    def _repr_svg_(self) -> str | None:
        path = self._found.path(False)
        return _picture.route_svg(path, self._view, self._summary()) if self else None

    def _summary(self) -> str:
        if not self:
            return self.status
        cost = f"{self.cost:.7g} {self.cost_unit}".strip()
        return f"{self.status}: cost {cost} in {self.steps} step{'s' * (self.steps != 1)}"

    def _state(self) -> dict[str, Any]:
        return {"found": _parts(self._found), "view": self._view.state()}

    def _restore(self, state: dict[str, Any]) -> None:
        Route.__init__(self, _core.make_route(*state["found"]), View(**state["view"]))

    def __repr__(self) -> str:
        return f"<Route {self._summary()}>"


class Routes(Stored, Sequence[Route]):
    """The answers of `Pathfinder.routes`: a sequence of `Route`, in the order of the queries."""

    def __init__(self, found: list[_core.Route], costs: Floats, view: View, /) -> None:
        self._found = found
        self._costs = costs
        self._view = view

    @property
    def costs(self) -> Floats:
        """Each route's cost; infinite where there is none."""
        return self._costs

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
            return Routes(self._found[at], self._costs[at], self._view)
        return Route(self._found[at], self._view)

    def _state(self) -> dict[str, Any]:
        return {"found": [_parts(found) for found in self._found], "view": self._view.state()}

    def _restore(self, state: dict[str, Any]) -> None:
        self._found = [_core.make_route(*parts) for parts in state["found"]]
        self._costs = np.array([found.cost for found in self._found], dtype=np.float64)
        self._view = View(**state["view"])

    def __repr__(self) -> str:
        return f"<Routes: {np.isfinite(self._costs).sum()} of {len(self)} have a path>"


def _parts(found: _core.Route) -> tuple[Any, ...]:
    """The arguments of `_core.make_route`."""
    path, waypoints = found.path(False).astype(np.int32), found.waypoints(False).astype(np.int32)
    return found.status, found.cost, path, found.algorithm, found.expanded, found.seconds, waypoints
