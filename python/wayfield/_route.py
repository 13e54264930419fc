from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _checks, _core, _pictures, _plot
from ._places import View
from ._profile import Profile
from ._queries import Asked, revisions
from ._route_parts import Measures, from_parts, parts_of
from ._route_shapes import RouteShapes
from ._route_ticks import RouteTicks, cost_unit
from ._stored import Stored
from ._types import Cells, File, Floats, Status
from ._zones import Ends

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NO_ENDS = Ends()


class LinkTaken(NamedTuple):
    """The step from `path[step]` to `path[step + 1]` took the grid's link with this number."""

    step: int
    link: int


class FloorChange(NamedTuple):
    """A `LinkTaken` that leads to another floor, with its two cells in the query's `order`."""

    step: int
    link: int
    start: tuple[int, ...]
    end: tuple[int, ...]


class Route(Stored, _pictures.Pictured, RouteShapes, RouteTicks):
    """One answer, from `route` or a `Pathfinder`. It is true when there is a path."""

    __slots__ = ("_asked", "_ends", "_found", "_kept_measures", "_path", "_view")

    def __init__(
        self, found: _core.Route, view: View, asked: Asked | None = None, ends: Ends = _NO_ENDS, /
    ) -> None:
        self._ends = ends
        self._found = found
        self._view = view
        self._asked = asked
        self._path: Cells | None = None
        self._kept_measures: Measures | None = None

    def __bool__(self) -> bool:
        return self._found.found

    @property
    def status(self) -> Status:
        """With a path, "found" or "closest". Otherwise it says why there is none."""
        return self._found.status

    @property
    def cost(self) -> float:
        """The total cost, or infinity if there is no path."""
        return self._found.cost

    @property
    def cost_unit(self) -> str:
        """The unit of `cost`: "s" for a time, the frame's unit for a plain length, or empty."""
        return cost_unit(self._view, [self._found])

    @property
    def exact(self) -> bool:
        """Whether it is proven that no answer is cheaper."""
        return self._found.exact

    @property
    def lower_bound(self) -> float | None:
        """With `visit`: no route costs less than this. It equals `cost` if the route is `exact`."""
        return self._found.lower_bound

    @property
    def order(self) -> tuple[int, ...]:
        """Indexes into `visit`, in the order in which the route visits those places."""
        return tuple(self._found.order)

    @property
    def unreached(self) -> tuple[int, ...]:
        """If there is no path, the indexes into `visit` of the places that cannot be reached."""
        return tuple(self._found.unreached)

    @property
    def names(self) -> tuple[str, str]:
        """The names of its start and its goal. A place with no name gives an empty text."""
        return self._ends[:2]

    @property
    def moved(self) -> tuple[float, float]:
        """How far `snap` moved its start, and `snap_goal` its goal, in the map's units."""
        return self._ends.start_moved or 0.0, self._ends.goal_moved or 0.0

    @property
    def cut_short(self) -> bool:
        """Whether a better route may lie partly outside the `window` that the map was read in."""
        return self._found.cut_short

    @property
    def length(self) -> float:
        """The length in the map's units, along the route's legs or curve if it has any.

        It is measured horizontally, except for an agent that flies. A link adds no length.
        """
        return self._measures()[0]

    @property
    def reversed(self) -> float:
        """The part of its `length` that a vehicle drives in reverse."""
        return sum(self._measures()[3:], 0.0)

    @property
    def ascent(self) -> float:
        """The height that it gains, from the grid's current heights times `z_scale`."""
        return self._measures()[1]

    @property
    def descent(self) -> float:
        """The height that it loses, measured like `ascent`."""
        return self._measures()[2]

    @property
    def profile(self) -> Profile:
        """The distance, height, grade, cost and position along it, on the grid as it is now."""
        query = {} if self._asked is None else self._asked.query
        return Profile(self._view, self._found, query)

    @property
    def links(self) -> tuple[LinkTaken, ...]:
        """The steps that took a link, in order."""
        return tuple(LinkTaken(*taken) for taken in self._found.links())

    @property
    def floor_changes(self) -> tuple[FloorChange, ...]:
        """Those of its `links` that lead to another floor, such as stairs and lifts."""
        path = self.path.tolist() if self._view.depth is not None else []
        z = 2 if self._view.order == "xy" else 0
        return tuple(
            FloorChange(step, link, tuple(path[step]), tuple(path[step + 1]))
            for step, link in self.links
            if path and path[step][z] != path[step + 1][z]
        )

    @property
    def steps(self) -> int:
        """The number of steps in the path. A wait counts as a step."""
        return self._found.steps

    @property
    def path(self) -> Cells:
        """Every cell, both ends included: a row for each, in the query's `order`. Read-only.

        After a leap, a link or a wrapped edge, the next cell is not adjacent. With `busy` there is
        a cell for each tick, so a wait repeats its cell.
        """
        if self._path is None:
            self._path = self._view.listed(self._found.path)
            self._path.flags.writeable = False
        return self._path

    @property
    def indices(self) -> tuple[Cells, ...]:
        """The path as (rows, columns), or in a volume (z, y, x), for `array[route.indices]`."""
        if self._view.depth is not None:
            return tuple(self._view.unstacked(self._found.path(False)).T[::-1])
        cells = self._found.path(True)
        return cells[:, 0], cells[:, 1]

    @property
    def waypoints(self) -> Cells:
        """With `smooth=True`, the ends of straight legs, laid out as `path` is."""
        return self._view.listed(self._found.waypoints)

    @property
    def corners(self) -> Floats:
        """With `moves="any"`, the ends of the straight legs, laid out as `path` is.

        They are in cells: a centre has whole numbers, and a cell's corner has halves. The `path`
        is then the cells that the legs pass, and `poses` has the corners in the grid's frame.
        """
        corners = self._on_floors(self._found.corners())
        return corners if self._view.order == "xy" else corners[:, ::-1]

    @property
    def breaks(self) -> tuple[int, ...]:
        """Each i where a link or a wrapped edge, not a leg, joins `corners[i]` to the next."""
        return tuple(self._found.breaks)

    @property
    def points(self) -> Floats | None:
        """The centres of the path's cells in the grid's frame, if any, laid out as `path` is."""
        if self._view.frame is None:
            return None
        cells = self._view.unstacked(self._found.path(False))
        points = np.hstack([self._view.frame.centre(cells[:, :2]), cells[:, 2:]])
        return points if self._view.order == "xy" else points[:, ::-1]

    @property
    def poses(self) -> Floats:
        """A row of x, y and yaw for each of its `corners` or `waypoints`, or else each cell.

        Each pose faces the next. Poses are in the grid's frame, or else in cells. Yaw is in
        radians, from the x axis toward the y axis. In a volume, the floor z comes before the yaw.

        A vehicle's poses lie along its curve, and their yaw is the way that the vehicle faces. An
        extra column gives its direction to the next pose: 1 forward, or -1 in reverse.
        """
        return self._view.any_scene().poses(self._found)

    @property
    def cell_poses(self) -> Floats:
        """A vehicle's `poses` in cells and degrees: rows of x, y, the heading and the direction.

        The centres of cells have whole coordinates, and x comes first whatever the `order`. In a
        volume, z follows y. Headings are like `start_heading`. Only a vehicle has these poses.
        """
        rows = self._found.cell_poses()
        return np.hstack([self._on_floors(rows[:, :2]), rows[:, 2:]])

    @property
    def algorithm(self) -> str:
        """The algorithm that answered: "bfs", "dijkstra", "astar", "jps" or "index"."""
        return self._found.algorithm

    @property
    def expanded(self) -> int:
        """How many cells the search took from its frontier."""
        return self._found.expanded

    @property
    def seconds(self) -> float:
        """The time that the search took, with building its path."""
        return self._found.seconds

    def explain(self) -> str:
        """Why there is no path, and which keyword would help; empty if there is one.

        To find the cause it may search again, so ask before the grid is edited.
        """
        if self:
            return ""
        scene = self._view.whole_scene("an explanation")
        if self._asked is None:
            return (
                f"the field gives this cell no route ({self.status}); Pathfinder.route between the"
                " two cells can explain why"
            )
        then, now = self._asked.revisions, revisions(scene, self._asked.query)
        if then != now and self.status not in ("stale", "cancelled"):
            what = "the grid" if then[0] != now[0] else "the table of `busy` cells"
            raise ValueError(f"{what} has been edited since this answer: ask for the route again")
        snapped = self._ends.goal_moved is not None
        names = None if self._view.coords == "cell" else self._view.names()
        at = (np.empty((0, 2)) if rows is None else rows for rows in self._asked.anchors)
        why = scene.explain(self._found, self._asked.query, snapped, self._ends.visit, names, *at)
        why = self._view.reordered(why)
        end = self._asked.query.get(self.status.removesuffix("_blocked"))
        return why if end is None else why + self._view.swap_hint(end)

    def save(self, file: File) -> None:
        """Writes .csv, .json, .npy, .geojson, .gpx, .gpkg, .tif or .png, as the command does.

        The file is written completely or not at all. Its cells are (x, y) or (x, y, z), whatever
        the `order`. A .npy cannot label its columns, so it is refused with `order="zyx"`.
        """
        is_zyx = self._view.depth is not None and self._view.order == "yx"
        if is_zyx and _checks.extension(file) == ".npy":
            raise ValueError(
                'a route\'s .npy file holds x, y, z, but its `order` is "zyx". Use np.save(file,'
                " route.path) to keep that order, or save a .csv, which has headings"
            )
        if _pictures.is_png(_checks.path(file)):
            self._picture(_pictures.SIZE).save(file)
        else:
            with _checks.saving(".png"):
                self._view.whole_scene("a file").save_route(self._found, self._ends, file)

    def plot(self, ax: Axes | None = None, *, floor: int | None = None) -> Axes:
        """Draws the route with Matplotlib (the `plot` extra): on its grid, or over `ax`'s image.

        A volume is seen along its z axis, unless `floor` names the one to draw.
        """
        return _plot.draw_route(self._found, self._view, ax, floor)

    def _repr_png_(self) -> bytes | None:
        can_draw = self and _core.CAN_WRITE_PNG and self._view.scene is not None
        return self.to_png(_pictures.NOTEBOOK_SIZE) if can_draw else None

    def _picture(self, size: int) -> _core.Picture:
        query = None if self or self._asked is None else self._asked.query
        path = self._found.path(False).astype(np.int32)
        ends = zip(self.names, (path[:1], path[-1:]), strict=True)
        named = [(name, cell) for name, cell in ends if name and self]
        if visit := self._ends.visit:
            cells = np.array([cell for _, *cell in visit], np.int32)
            query = (query or {}) | {"visit": cells}
            named += [(name, cells[i : i + 1]) for i, (name, _, _) in enumerate(visit) if name]
        scene = self._view.whole_scene("a picture")
        return _pictures.draw(scene, size, self._found, None, query, named)

    def _on_floors(self, positions: Floats) -> Floats:
        """Its corners or its poses. Only the whole route can tell the floor of one on an edge."""
        if self._view.depth is None or len(positions) == 0:
            return self._view.unstacked(positions)
        return self._view.any_scene().points_on_floors(self._found)

    def _measures(self) -> Measures:
        return self._kept_measures or self._view.whole_scene("a measure").measure(self._found)

    def _summary(self) -> str:
        if not self:
            return self.status
        cost = f"{self.cost:.7g} {self.cost_unit}".strip()
        if self.start_time is not None:
            return f"{self.status}: cost {cost} from tick {self.start_time} to {self.arrival}"
        legs = len(self._found.corners()) - len(self.breaks) - 1
        count, noun = (self.steps, "step") if legs < 0 else (legs, "leg")
        if len(directions := self._found.cell_poses()[:, 3]):
            count, noun = 1 + int(np.count_nonzero(np.diff(directions))), "drive"
        return f"{self.status}: cost {cost} in {_checks.counted(count, noun)}"

    def _state(self) -> dict[str, Any]:
        return {"found": self._parts(), "view": self._view.state(), "ends": tuple(self._ends)}

    def _parts(self) -> tuple[Any, ...]:
        return parts_of(self._found, self._measures() if self._view.scene else self._kept_measures)

    def _restore(self, state: dict[str, Any]) -> None:
        found, measures = from_parts(state["found"])
        Route.__init__(self, found, View(**state["view"]), None, Ends(*state.get("ends", ())))
        self._kept_measures = measures

    def __repr__(self) -> str:
        return f"<Route {self._summary()}>"
