from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _batch, _checks, _core, _start_costs
from ._field import Field
from ._grid import Grid
from ._index import Index
from ._maps import Map, grid_of
from ._places import Spots, View, locator
from ._queries import blocked_cells, engine_query
from ._route import Asked, Route, Routes
from ._rules import RULES, Rules, chosen_rules
from ._stored import Stored
from ._types import (
    Coords,
    FieldKeywords,
    Floats,
    MatrixKeywords,
    Order,
    PlaceKeywords,
    RouteKeywords,
    RuleKeywords,
    SightKeywords,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

_PLAIN_VALUES = {"algorithm", "max_cost", "within", "closest", "snap", "smooth", "shortcuts"}


class Pathfinder(Stored):
    """Answers queries on one grid under one set of rules, and follows the grid's edits.

    It reuses its memory. Any threads may share it, and their searches run at the same time.

    Args:
        source: A grid, a map, or an index, which brings its own rules.
        rules: Changes to the usual rules of the grid's file or raster.
        order: "xy" is (column, row), and "yx" is (row, column), in places and in paths.
        coords: Places are given as a "cell", in the frame of the "map", or as "lonlat". Left
            out, they are cells, unless they would all lie on the map as degrees too.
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
            self._rules = chosen_rules(usual, rules, keywords, grid._cells.has_heights)
        else:
            self._rules = chosen_rules(self._index.rules, rules, keywords, has_heights=False)
        map_format = self._source.format if isinstance(self._source, Map) else ""
        self._scene = grid._scene(self._rules, map_format)
        unit = self._scene.cost_unit()
        #: It refuses cells that could be degrees too, or the tiles of a staggered map.
        self._degrees = None
        if coords is None and grid.frame and (grid.frame.crs or grid.frame.unit == "tiles"):
            self._degrees = locator(grid.width, grid.height, grid.frame, None)
        #: On a map with a frame, a fraction is more likely a coordinate than a part of a cell.
        self._doubts_fractions = coords is None and grid.frame is not None
        coords = "cell" if coords is None else coords
        self._view = View(
            grid.width,
            grid.height,
            grid.frame,
            order,
            coords,
            unit,
            grid.hex,
            grid.wrap,
            self._scene,
        )
        # Only a distance can lose its unit, which it does when an edit adds costs.
        self._unit_revision = grid.revision if unit not in ("", "s") else None
        self._takes_cells = coords == "cell"
        self._rows_first = order == "yx"
        if self._index is None:
            self._engine = _core.on_grid(grid._cells, vars(self._rules), self._PREPARED)
        elif self._rules == self._index.rules:
            self._engine = _core.on_index(self._index._index)
        else:
            raise ValueError("an index keeps the `rules` that it was built for; build another")

    @property
    def grid(self) -> Grid:
        """The grid, which may be edited."""
        return grid_of(self._source)[0]

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    def route(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        **keywords: Unpack[RouteKeywords],
    ) -> Route:
        """A cheapest route. With none, the result is false, and its status says why.

        Args:
            start: A place; or several, or a boolean mask, for any of them. None is the map's own.
                With `moves="any"` the route begins just there, so a cell may have fractions.
            goal: The same.
            **keywords: Distances are in the map's units, between the centres of cells.

                - `algorithm`: "auto", "bfs", "dijkstra", "astar" or "jps".
                - `max_cost`: look no further than this.
                - `within`: it will do to bring a cell of the body this near to a goal.
                - `in_sight`: with `within`, only from where the goal is in a line of sight.
                - `closest`: if no goal can be reached, go as near to one as can be.
                - `snap`: a blocked start moves to the nearest open cell this near.
                - `via`: pass these places, in order.
                - `blocked`: places, a mask or a `Rect`: they are walls for this query alone.
                - `smooth`: also find `waypoints`, joined by straight legs.
                - `shortcuts`: False searches even where the answer is known without.
                - `step_rule`: a function that is given each `Step`, and returns its cost, or
                  infinity to bar it. It must give the same answer each time. It runs on the
                  caller's thread, and an exception in it comes out of the call.
                - `least_cost`: `step_rule` prices no step below its length times this. It is 0
                  unless given; the nearer to the truth, the quicker the search.
                - `order`, `coords`: in place of the pathfinder's.
                - `threads`: the most to use; 0 is every core.
                - `progress`: called now and then with the share that is done. An exception in
                  it ends the search, as Ctrl-C does.

        Raises:
            ValueError: A place is outside the grid, or the query cannot be answered exactly.
        """
        if self._takes_cells and (not keywords or _PLAIN_VALUES.issuperset(keywords)):
            found = self._engine.between(start, goal, self._rows_first, keywords)
            if found is not None:
                if self._degrees:
                    self._degrees.check_pair(start, goal, self._rows_first)
                view = self._view if self._unit_revision is None else self._latest()
                if found.found:
                    return Route(found, view)
                return Route(
                    found, view, self._asked(self._route_query(view, start, goal, keywords))
                )
        view = self._under(keywords, RouteKeywords)
        asked = self._asked(self._route_query(view, start, goal, keywords))
        found = self._engine.route(asked.query, *_checks.work(keywords))
        return Route(found, view, asked if not found.found or "step_rule" in asked.query else None)

    def routes(
        self, starts: ArrayLike, goals: ArrayLike, **keywords: Unpack[RouteKeywords]
    ) -> Routes:
        """A route from each start to the goal in the same row. A single place pairs with all.

        The keywords are those of `route`, and apply to every query.
        """
        view = self._under(keywords, RouteKeywords)
        first, from_first = self._spots(view, "starts", starts, keywords)
        last, from_last = self._spots(view, "goals", goals, keywords)
        self._refuse_degrees(keywords, first, last)
        if len(first) != len(last) and 1 not in (len(first), len(last)):
            raise ValueError(f"there are {len(first)} `starts`, but {len(last)} `goals`")
        shape = np.broadcast_shapes(first.shape, last.shape)
        given = {
            "start": first,
            "goal": last,
            "start_offsets": from_first,
            "goal_offsets": from_last,
        }
        ends = {
            name: np.array(np.broadcast_to(rows, shape), order="C")
            for name, rows in given.items()
            if rows is not None
        }
        asked = self._asked(engine_query(view, keywords, **ends))
        found, costs = _batch.routes(self._engine, asked.query, *_checks.work(keywords))
        return Routes(found, costs, view, asked)

    def field_from(
        self, start: ArrayLike | None = None, **keywords: Unpack[FieldKeywords]
    ) -> Field:
        """The cost from the nearest start to each cell. Directions lead back to it.

        It takes `max_cost`, `blocked`, `step_rule`, `least_cost`, `order`, `coords`, `threads` and
        `progress` as `route` does. `directions=False` leaves those out, which is quicker where
        cells are free. `in_sight=True` leaves out the cells that are in sight of no place.

        `start_costs` adds a cost of its own, which may be negative, to each place. It is one
        number, one for each place, or an array of the grid's shape. With such an array the places
        may be left out, and are then its finite cells, row by row. So
        `field_to(start_costs=chase.costs * -1.2)` is a flee map.
        """
        return self._field("start", start, keywords)

    def field_to(self, goal: ArrayLike | None = None, **keywords: Unpack[FieldKeywords]) -> Field:
        """The cost from each cell to the nearest goal, with the keywords of `field_from`."""
        return self._field("goal", goal, keywords)

    def matrix(
        self, starts: ArrayLike, goals: ArrayLike, **keywords: Unpack[MatrixKeywords]
    ) -> Floats:
        """The cost from each start (a row) to each goal (a column); infinite with no route.

        It takes the keywords of `field_from`, apart from `directions`, `in_sight` and
        `start_costs`.
        """
        view = self._under(keywords, MatrixKeywords)
        first, from_first = self._spots(view, "starts", starts, keywords)
        last, from_last = self._spots(view, "goals", goals, keywords)
        self._refuse_degrees(keywords, first, last)
        query = engine_query(view, keywords, starts=first, goals=last)
        query |= {"start_offsets": from_first, "goal_offsets": from_last}
        return self._engine.matrix(query, *_checks.work(keywords))

    def can_stand(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> bool:
        """Whether the agent can stand here."""
        view = self._under(keywords, PlaceKeywords)
        return self._engine.can_stand(*view.cell("cell", cell, inside=False))

    def first_blocked(
        self, path: Route | ArrayLike, **keywords: Unpack[SightKeywords]
    ) -> int | None:
        """The position of the first cell of a path that can no longer be entered, or None.

        A path is cells, as `Route.path` is, unless this call itself names `coords`. It takes
        `blocked` as `route` does. With `moves="any"`, pass the route itself to test its legs: bare
        cells mean legs between their centres.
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

    def _under(self, keywords: Mapping[str, Any], known: type) -> View:
        for name in keywords:
            if name in RULES or name == "rules":
                raise TypeError(
                    f"`{name}` cannot change for one query. Rules go on the pathfinder:"
                    f" Pathfinder(grid, {name}=...)"
                )
        _checks.only(keywords, known.__annotations__)
        return self._latest().under(keywords)

    def _asked(self, query: dict[str, Any]) -> Asked:
        return Asked(query, self._scene.revision)

    def _latest(self) -> View:
        if self._unit_revision is not None and self._unit_revision != (grid := self.grid).revision:
            self._unit_revision = grid.revision
            self._view = replace(self._view, cost_unit=self._scene.cost_unit())
        return self._view

    def _spots(
        self, view: View, name: str, places: ArrayLike, keywords: Mapping[str, Any]
    ) -> Spots:
        if self._rules.moves != "any" or (self._doubts_fractions and "coords" not in keywords):
            return view.cells(name, places), None
        return view.spots(name, places)

    def _places(
        self, view: View, name: str, places: ArrayLike | None, keywords: Mapping[str, Any]
    ) -> Spots:
        if places is None:
            marked = getattr(self._source, name + "s", ())
            if len(marked) == 0:
                raise TypeError(f"`{name}` is missing, and the map marks none")
            return np.ascontiguousarray(marked, dtype=np.int32), None
        cells, offsets = self._spots(view, name, places, keywords)
        if len(cells) == 0:
            raise ValueError(f"`{name}` holds no place")
        return cells, offsets

    def _refuse_degrees(self, keywords: Mapping[str, Any], *cells: NDArray[np.int32]) -> None:
        if self._degrees is not None and "coords" not in keywords and cells:
            self._degrees.cells(np.ascontiguousarray(np.concatenate(cells), np.float64))

    def _route_query(
        self,
        view: View,
        start: ArrayLike | None,
        goal: ArrayLike | None,
        keywords: Mapping[str, Any],
    ) -> dict[str, Any]:
        first, from_first = self._places(view, "start", start, keywords)
        last, from_last = self._places(view, "goal", goal, keywords)
        given = [cells for cells, place in ((first, start), (last, goal)) if place is not None]
        self._refuse_degrees(keywords, *given)
        offsets = {"start_offsets": from_first, "goal_offsets": from_last}
        return engine_query(view, keywords, start=first, goal=last) | offsets

    def _field(self, name: str, places: ArrayLike | None, keywords: Mapping[str, Any]) -> Field:
        view = self._under(keywords, FieldKeywords)
        query = self._field_query(view, name, places, keywords)
        found = self._engine.field(query, name == "goal", *_checks.work(keywords))
        return Field(found, view, {name: query["places"], "max_cost": query.get("max_cost")})

    def _field_query(
        self, view: View, name: str, places: ArrayLike | None, keywords: Mapping[str, Any]
    ) -> dict[str, Any]:
        given = keywords.get("start_costs")
        costs = None if given is None else _start_costs.checked(view, given)
        if places is None and costs is not None and costs.ndim == 2:
            cells, offsets = view.cells(name, _start_costs.places_of(costs)), None
        else:
            cells, offsets = self._places(view, name, places, keywords)
        if places is not None:
            self._refuse_degrees(keywords, cells)
        query = engine_query(view, keywords, places=cells) | {"offsets": offsets}
        if costs is not None:
            query["start_costs"] = _start_costs.for_each(cells, costs)
        return query

    def _state(self) -> dict[str, Any]:
        source = self._source if self._index is None or self._index.outdated else self._index
        view = self._view
        coords = None if self._doubts_fractions else view.coords
        return {"source": source, "rules": self._rules, "order": view.order, "coords": coords}

    def __repr__(self) -> str:
        return f"<Pathfinder on {self.grid!r}>"


def engine_path(
    view: View, path: Route | ArrayLike, keywords: Mapping[str, Any]
) -> _core.Route | NDArray[np.int32]:
    if isinstance(path, Route):
        return path._found
    if view.coords != "cell" and "coords" not in keywords:
        if (numbers := _checks.real_array("path", path)).size and numbers.dtype.kind == "f":
            raise ValueError('`path` is read as cells. For points, pass coords="map" with it')
        view = view.under({"coords": "cell"})
    return view.cells("path", path, inside=False)
