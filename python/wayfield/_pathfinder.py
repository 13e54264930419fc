from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _batch, _checks, _core, _poses, _zones
from ._field import Field
from ._fleet_queries import FleetFinder
from ._grid import Grid
from ._index import Index
from ._maps import Map, grid_of
from ._places import View, locator
from ._queries import blocked_cells, engine_query, path_cells
from ._route import Route
from ._routes import Routes
from ._rule_types import RuleKeywords
from ._rules import Rules, chosen_rules
from ._types import (
    Coords,
    FieldKeywords,
    Floats,
    MatrixKeywords,
    Order,
    Placed,
    PlaceKeywords,
    ReadKeywords,
    RouteKeywords,
    SightKeywords,
)
from ._zones import Places

if TYPE_CHECKING:
    from typing_extensions import Unpack

_PLAIN_VALUES = {"algorithm", "max_cost", "within", "closest", "snap", "smooth", "shortcuts"}


def _are_plain(keywords: Mapping[str, Any]) -> bool:
    return _PLAIN_VALUES.issuperset(keywords) and not isinstance(keywords.get("max_cost"), str)


class Pathfinder(FleetFinder):
    """Answers queries on one grid under one set of rules, and follows the grid's edits.

    It reuses its memory. Any threads may share it, and their searches run at the same time.

    Args:
        source: A grid, a map, or an index, which brings its own rules.
        rules: Changes to the usual rules of the grid's file or raster.
        order: "xy" is (column, row), and "yx" is (row, column), in places and in paths. In a
            volume, "xyz" is (x, y, z), and "zyx" is the order of the array's axes.
        coords: What the numbers of a place mean: "cell", "map" for the map's own coordinates, or
            "lonlat". By default they are cells, but places that would all lie on the map as degrees
            too are refused as ambiguous.
        **keywords: Changes to the rules, as `Rules` names them.
    """

    #: False leaves out what only pays off over many queries.
    _PREPARED = True

    def __init__(
        self,
        source: Grid | Map | Index,
        rules: Rules | None = None,
        *,
        order: Order = "xy",
        coords: Coords | None = None,
        **keywords: Unpack[RuleKeywords],
    ) -> None:
        self._index = source if isinstance(source, Index) else None
        self._source = source._source if isinstance(source, Index) else source
        grid, usual = grid_of(self._source)
        if self._index is None:
            self._rules = grid._rules(usual, rules, keywords)
        else:
            self._rules = chosen_rules(self._index.rules, rules, keywords, has_heights=False)
        map_format = self._source.format if isinstance(self._source, Map) else ""
        self._scene = grid._scene(self._rules, map_format)
        unit = self._scene.cost_unit()
        self._degrees = None
        if coords is None and grid.frame and (grid.frame.crs or grid.frame.unit == "tiles"):
            self._degrees = locator(grid.width, grid.height, grid.frame, None)
        self._view = View(
            grid.width,
            grid.height,
            grid.frame,
            order,
            "cell" if coords is None else coords,
            unit,
            grid.hex,
            grid.wrap,
            self._scene,
            names_coords=coords is not None,
            depth=grid._cells.depth,
        )
        self._refuse_ambiguous_sides(self._view)
        self._unit_revision = grid.revision if unit not in ("", "s") else None
        self._takes_cells = self._view.coords == "cell" and not (self._degrees and grid.is_volume)
        self._rows_first = self._view.order == "yx"
        if self._index is None:
            self._engine = _core.on_grid(grid._cells, vars(self._rules), self._PREPARED)
        elif self._rules == self._index.rules:
            self._engine = _core.on_index(self._index._index)
        else:
            raise ValueError("an index keeps the `rules` that it was built for; build another")

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    def route(
        self,
        start: Placed | None = None,
        goal: Placed | None = None,
        **keywords: Unpack[RouteKeywords],
    ) -> Route:
        """Finds a cheapest route. If there is none, the result is false, and its status says why.

        Args:
            start: A cell as (x, y), or (x, y, z) in a volume. To start from any of several cells,
                give a list, a boolean mask or anything that `places` takes. The default is the
                start that the map marks. With `moves="any"`, coordinates may have fractions. A yaw
                after the coordinates sets `start_heading`, in radians as in `Route.poses`.
            goal: The goal, in the same forms as `start`.
            **keywords: Distances are in the map's units, between the centres of cells.

                - `algorithm`: "auto", "bfs", "dijkstra", "astar" or "jps".
                - `max_cost`: ignore routes that cost more than this. If costs are times or lengths,
                  it may be a text such as "1h" or "2km".
                - `within`: count a goal, or a place to `visit`, as reached once any cell of the
                  agent is within this distance of it.
                - `in_sight`: with `within`, also require a line of sight to the goal.
                - `closest`: if no goal can be reached, end as near to one as possible.
                - `snap`: move a blocked start to the nearest open cell within this distance.
                - `snap_goal`: move a blocked goal in the same way.
                - `name_column`, `skip_off_map`: as `places` takes them.
                - `via`: pass these places, in order.
                - `visit`: pass all these places, in the best order, which `Route.order` gives.
                  With no `goal`, the route ends at the last of them, and not at the map's own.
                - `round_trip`: with `visit` and no `goal`, end at the start.
                - `start_heading`: the way that the agent faces at the start, in degrees
                  anticlockwise from east as the map is drawn, or as a name such as "north" or
                  "NE". A first step in another direction is a turn.
                - `goal_heading`: the direction of the last step, in the same form.
                - `blocked`: places, a mask, a `Rect` or a `Cuboid`: walls for this query alone.
                - `busy`: cells that are blocked at some ticks, as a `Reservations` or as its
                  `add_busy` takes them. The route may then wait, and has a cell for each tick.
                - `period`: the rows of `busy` repeat after this many ticks.
                - `start_time`: with `busy`, the tick at the start. It is 0 unless given.
                - `wait_cost`: with `busy`, what a wait of one tick costs. It is 1 unless given.
                - `at_goal`: with `busy`, "stay" ends only where the agent can stay for ever, and
                  "leave" ends on arrival. By default, the route ends on arrival, provided that no
                  reserved path comes there later.
                - `smooth`: also find `waypoints`, joined by straight legs.
                - `shortcuts`: False searches even when the answer is known without a search.
                - `step_rule`: a function that is given each `Step`, and returns its cost, or
                  infinity to bar it. It must give the same answer each time. It runs on the
                  caller's thread, and an exception in it comes out of the call.
                - `least_cost`: your promise that `step_rule` prices no step below its length times
                  this. The default is 0, and a higher value makes the search faster.
                - `order`, `coords`: in place of the pathfinder's.
                - `threads`: the most threads to use; 0 is every core.
                - `progress`: called now and then with the share that is done. An exception in
                  it ends the search, as Ctrl-C does.

        Raises:
            ValueError: A place is outside the grid, or the query cannot be answered exactly.
        """
        if self._takes_cells and (not keywords or _are_plain(keywords)):
            found = self._engine.between(start, goal, self._rows_first, keywords)
            if found is not None:
                if self._degrees:
                    self._degrees.check_pair(start, goal, self._rows_first)
                if not found.found:
                    return self._answer(self._request(start, goal, keywords), found)
                return Route(found, self._view if self._unit_revision is None else self._latest())
        view = self._under(keywords, RouteKeywords)
        located = self._with_visits(view, keywords)
        first, last = self._route_ends(view, start, goal, located)
        asked, first, last, cut = self._asked_now(view, first, last, located)
        cut = cut.of_nearest(first, last)
        found = self._engine.route(asked.query | {"snap": 0}, cut, *_checks.work(keywords))
        kept = asked if asked.is_needed_by(found) else None
        ends = self._ends(found, first, last)._replace(visit=_zones.visits(located.get("visit")))
        return Route(found, view, kept, ends)

    def routes(self, starts: Placed, goals: Placed, **keywords: Unpack[RouteKeywords]) -> Routes:
        """Finds a route from each start to the goal with the same index.

        A single start or goal is used for every route. The keywords are those of `route`, and apply
        to every query. Rows of (x, y, yaw) give each route its own headings.
        """
        view = self._under(keywords, RouteKeywords)
        first, last = self._located(view, keywords, starts=starts, goals=goals)
        located = self._with_visits(view, keywords)
        asked, first, last, cut = self._asked_now(view, first, last, located, each=True)
        pairs = _batch.paired(first, last)
        query, work = asked.query | {"snap": 0}, _checks.work(keywords)
        found, costs = _batch.routes(self._engine, query, pairs.spans, cut, *work)
        return Routes(found, costs, view, asked, pairs)

    def field_from(self, start: Placed | None = None, **keywords: Unpack[FieldKeywords]) -> Field:
        """The cost from the nearest start to each cell. Directions lead back to it.

        It takes `max_cost`, `blocked`, `step_rule`, `least_cost`, `order`, `coords`, `threads` and
        `progress` as `route` does, and `snap`, `name_column` and `skip_off_map` as `places` does.
        `directions=False` computes only costs, which is faster where cells cost 0. `in_sight=True`
        leaves out the cells that have no line of sight to any place. `start_heading` and
        `goal_heading` apply to the route of each cell, and leave the field without directions.

        `start_costs` gives each place a starting cost, which may be negative. It is one number, a
        number for each place, a column of the places' table, or an array of the grid's shape. With
        such an array you may leave out the places, which are then its finite cells, row by row. So
        `field_to(start_costs=chase.costs * -1.2)` is a flee map.
        """
        return self._field("start", start, keywords)

    def field_to(self, goal: Placed | None = None, **keywords: Unpack[FieldKeywords]) -> Field:
        """The cost from each cell to the nearest goal, with the keywords of `field_from`."""
        return self._field("goal", goal, keywords)

    def matrix(
        self, starts: Placed, goals: Placed | None = None, **keywords: Unpack[MatrixKeywords]
    ) -> Floats:
        """The cost from each start (a row) to each goal (a column); infinite with no route.

        Without `goals`, the starts are the goals too. It takes the keywords of `field_from`, apart
        from `directions`, `in_sight` and `start_costs`.
        """
        return self._matrix(starts, goals, keywords)[0]

    def table(
        self, starts: Placed, goals: Placed | None = None, **keywords: Unpack[MatrixKeywords]
    ) -> Any:
        """The `matrix` as a pandas DataFrame, labelled by the names of the places.

        With `snap`, its `attrs` say how far each place moved, as "start_moved" and "goal_moved".
        """
        pandas = _checks.optional("pandas", "geo")
        costs, first, last = self._matrix(starts, goals, keywords)
        view = self._view.under(keywords)
        table = pandas.DataFrame(costs, _zones.labels(view, first), _zones.labels(view, last))
        if first.moved or last.moved:
            for key, side in (("start_moved", first), ("goal_moved", last)):
                table.attrs[key] = side.moved or (0.0,) * len(side)
        return table

    def places(self, places: Placed, **keywords: Unpack[ReadKeywords]) -> Places:
        """Converts places to cells as every query does, so that you can inspect or reuse them.

        Args:
            places: Cells or a mask; shapely geometries, a GeoSeries or a GeoDataFrame; the path of
                a file, as the command takes it; or a raster of zones, in which each whole number
                above 0 is a place.
            **keywords: Besides `blocked`, `order` and `coords`:

                - `snap`: a blocked place moves to the nearest open cell this near.
                - `name_column`: the column that names the places, or several to try.
                - `skip_off_map`: leave out the places that are off the map, with a warning.
        """
        view = self._under(keywords, ReadKeywords)
        (located,) = self._located(view, keywords, places=places)
        return _zones.given_out(view, self._snapped(view, located, keywords))

    def can_stand(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> bool:
        """Whether the agent can stand here. A vehicle must fit at the given yaw, or else at any."""
        view = self._under(keywords, PlaceKeywords)
        place, headings = _poses.split(view, "cell", cell, self._rules)
        x, y = view.cell("cell", place, inside=False)
        if headings is None:
            return self._engine.can_stand(x, y)
        return self._engine.can_face(x, y, headings[0])

    def first_blocked(
        self, path: Route | ArrayLike, **keywords: Unpack[SightKeywords]
    ) -> int | None:
        """The index of the first cell of a path that can no longer be entered, or None.

        The path is in cells, like `Route.path`, unless you pass `coords` to this call. `blocked` is
        as in `route`. With `smooth` or `moves="any"`, pass the `Route` itself to test its legs;
        plain cells stand for legs between their centres.
        """
        view = self._under(keywords, SightKeywords)
        return self._engine.first_blocked(
            engine_path(view, path, keywords), blocked_cells(view, keywords)
        )

    def line_of_sight(
        self, start: ArrayLike, goal: ArrayLike, **keywords: Unpack[SightKeywords]
    ) -> bool:
        """Whether the agent can go in a straight line from one cell's centre to another's.

        It takes `blocked` as `route` does.
        """
        view = self._under(keywords, SightKeywords)
        ends = *view.cell("start", start), *view.cell("goal", goal)
        return self._engine.line_of_sight(*ends, blocked_cells(view, keywords))

    def _field(self, name: str, given: Placed | None, keywords: Mapping[str, Any]) -> Field:
        view = self._under(keywords, FieldKeywords)
        query, places = self._field_query(view, name, given, keywords)
        found = self._engine.field(query, name == "goal", *_checks.work(keywords))
        if found.status == "found":
            self._warn_of_blocked(view, name, given, places)
        asked = {name: places.cells, "max_cost": query.get("max_cost")}
        field = Field(found, view, asked, places)
        field.cut_short_above = self._engine.cut_short_above(query, found, _zones.any_cut(places))
        return field

    def _matrix(
        self, starts: Placed, goals: Placed | None, keywords: Mapping[str, Any]
    ) -> tuple[Floats, Places, Places]:
        view = self._under(keywords, MatrixKeywords)
        given = {"starts": starts} if goals is None else {"starts": starts, "goals": goals}
        ends = dict(zip(("start", "goal"), self._located(view, keywords, **given), strict=False))
        sides = [self._snapped(view, one, keywords, end=end) for end, one in ends.items()]
        for name, places in zip(given, sides, strict=True):
            self._warn_of_blocked(view, name, given[name], places)
        first, last = sides[0], sides[-1]
        query = engine_query(view, keywords, starts=first.cells, goals=last.cells)
        query |= {"start_offsets": first.offsets, "goal_offsets": last.offsets}
        query |= {"start_zones": first.zones, "goal_zones": last.zones}
        if keywords.get("goal_heading") is None:
            ends.setdefault("goal", last)  # Poses that are the goals too keep their yaw.
        query |= _poses.headings(keywords, **ends)
        cut = _zones.Cut(first.cut, last.cut)
        return self._engine.matrix(query, cut, *_checks.work(keywords)), first, last

    def _state(self) -> dict[str, Any]:
        source = self._source if self._index is None or self._index.outdated else self._index
        view = self._view
        coords = None if view.frame and not view.names_coords else view.coords
        return {"source": source, "rules": self._rules, "order": view.order, "coords": coords}

    def __repr__(self) -> str:
        return f"<Pathfinder on {self.grid!r}>"


def engine_path(
    view: View, path: Route | ArrayLike, keywords: Mapping[str, Any]
) -> _core.Route | NDArray[np.int32]:
    if isinstance(path, Route):
        return path._found
    return path_cells(view, "path", path, keywords, inside=False)
