"""How a pathfinder turns the arguments of a call into a query."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core, _start_costs, _zones
from ._grid import Grid
from ._index import Index
from ._maps import Map, grid_of
from ._places import Spots, View
from ._queries import blocked_cells, engine_query
from ._route import Asked
from ._rules import RULES, Rules
from ._stored import Stored
from ._types import Coords, Placed
from ._zones import Ends, Places


class Asker(Stored):
    """The part of `Pathfinder` that its searches, planners and live fields use too."""

    _source: Grid | Map | Index
    _rules: Rules
    _engine: _core.Pathfinder
    _scene: _core.Scene
    _view: View
    #: As they were given, unlike those of the view.
    _coords: Coords | None
    #: It refuses cells that could be degrees too, or the tiles of a staggered map.
    _degrees: _core.Locator | None
    #: Only a distance can lose its unit, which it does when an edit adds costs.
    _unit_revision: int | None

    @property
    def grid(self) -> Grid:
        """The grid, which may be edited."""
        return grid_of(self._source)[0]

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

    def _located(
        self, view: View, keywords: Mapping[str, Any], **given: Placed | None
    ) -> list[Places]:
        """The places of each argument. None stands for those that the map marks."""
        located, numbers = [], []
        for name, one in given.items():
            if isinstance(one, Places):
                located.append(one if self._rules.moves == "any" else replace(one, offsets=None))
            elif one is None:
                located.append(self._marked(name))
            elif _zones.is_layer(view, one):
                located.append(self._read(view, name, one, keywords).places)
            else:
                cells, offsets = self._spots(view, name, one, keywords)
                located.append(Places(cells, None, offsets))
                numbers.append(cells)
        self._refuse_degrees(keywords, *numbers)
        return located

    def _some(
        self, view: View, keywords: Mapping[str, Any], **given: Placed | None
    ) -> list[Places]:
        """The same, where each argument must hold a place."""
        located = self._located(view, keywords, **given)
        for name, places in zip(given, located, strict=True):
            if len(places) == 0:
                raise ValueError(f"`{name}` holds no place")
        return located

    def _marked(self, name: str) -> Places:
        marked = getattr(self._source, name + "s", ())
        if len(marked) == 0:
            raise TypeError(f"`{name}` is missing, and the map marks none")
        return Places(np.ascontiguousarray(marked, dtype=np.int32))

    def _read(self, view: View, name: str, layer: Any, keywords: Mapping[str, Any]) -> _zones.Read:
        read = _zones.read(view, name, layer, keywords.get("coords", self._coords), keywords)
        if self._rules.moves == "any":
            return read
        return read._replace(places=replace(read.places, offsets=None))

    def _spots(self, view: View, name: str, places: Any, keywords: Mapping[str, Any]) -> Spots:
        # On a map with a frame, a fraction is more likely a coordinate than a part of a cell.
        doubts_fractions = view.frame and self._coords is None and "coords" not in keywords
        if self._rules.moves != "any" or doubts_fractions:
            return view.cells(name, places), None
        return view.spots(name, places)

    def _refuse_degrees(self, keywords: Mapping[str, Any], *cells: NDArray[np.int32]) -> None:
        if self._degrees is not None and "coords" not in keywords and cells:
            self._degrees.cells(np.ascontiguousarray(np.concatenate(cells), np.float64))

    def _snapped(self, view: View, places: Places, keywords: Any, keyword: str = "snap") -> Places:
        if keywords.get(keyword) is None:
            return places
        if not (snap := _checks.number(keyword, keywords[keyword])) >= 0:
            raise ValueError(_checks.must_be(keyword, snap, "0 or more"))
        return _zones.snapped(self._engine, places, snap, blocked_cells(view, keywords))

    def _between(
        self, view: View, first: Places, last: Places, keywords: Mapping[str, Any]
    ) -> dict[str, Any]:
        """A route's query. Its `snap` is for the engine, which moves each cell on its own."""
        ends = {"start": first.cells, "goal": last.cells}
        query = engine_query(view, keywords, **ends) | {"snap": keywords.get("snap")}
        if isinstance(via := keywords.get("via"), Places) or _zones.is_layer(view, via):
            (passed,) = self._located(view, keywords, via=via)
            query |= {"via": passed.cells, "via_zones": passed.zones}
        elif via is not None:
            query["via"] = view.cells("via", via)
        return query | {"start_offsets": first.offsets, "goal_offsets": last.offsets}

    def _route_query(
        self, view: View, start: Placed | None, goal: Placed | None, keywords: Mapping[str, Any]
    ) -> dict[str, Any]:
        first, last = self._some(view, keywords, start=start, goal=goal)
        query = self._between(view, first, last, keywords)
        if query.get("via_zones") is not None:
            raise ValueError("only `route` and `routes` take a `via` of several cells")
        return query

    def _ends(self, found: _core.Route, first: Places, last: Places) -> Ends:
        def number(places: Places, end: int) -> int | None:
            if len(places) == 1:
                return 0
            if not (found.found and (places.names or places.moved)):
                return None
            x, y = found.path(False)[end].tolist()
            return self._engine.place_near(x, y, places.cells, places.zones)

        return _zones.ends_of(first, number(first, 0), last, number(last, -1))

    def _field_query(
        self, view: View, name: str, given: Placed | None, keywords: Mapping[str, Any]
    ) -> tuple[dict[str, Any], Places]:
        own = keywords.get("start_costs")
        costs = None if own is None or isinstance(own, str) else _start_costs.checked(view, own)
        if _zones.is_layer(view, given):
            places, values, left_out = self._read(view, name, given, keywords)
            if isinstance(own, str):
                costs = values
            elif costs is not None and costs.shape == (len(places) + len(left_out),):
                costs = np.delete(costs, left_out)
        elif isinstance(own, str):
            raise TypeError(f"`start_costs` names a column, but `{name}` is no file or table")
        elif given is None and costs is not None and costs.ndim == 2:
            places = Places(view.cells(name, _start_costs.places_of(costs)))
        else:
            (places,) = self._some(view, keywords, **{name: given})
        places = self._snapped(view, places, keywords)
        query = engine_query(view, keywords, places=places.cells)
        query |= {"offsets": places.offsets, "zones": places.zones}
        if costs is not None:
            query["start_costs"] = _start_costs.for_each(places.cells, costs, places.zones)
        return query, places
