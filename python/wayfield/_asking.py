"""How a pathfinder turns the arguments of a call into a query."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from . import _checks, _core, _messages, _poses, _start_costs, _zones
from ._grid import Grid
from ._index import Index
from ._maps import Map, grid_of
from ._places import View
from ._queries import Asked, blocked_cells, engine_query, revisions
from ._route import Route
from ._rules import RULES, Rules
from ._stored import Stored
from ._types import Placed, QueryKeywords
from ._zones import Cut, Ends, Places


class Request(NamedTuple):
    """A route's query that is answered later, on the grid as it is then."""

    view: View
    query: dict[str, Any]
    first: Places
    last: Places


class Asker(Stored):
    """The part of `Pathfinder` that its searches, planners and live fields use too."""

    _source: Grid | Map | Index
    _rules: Rules
    _engine: _core.Pathfinder
    _scene: _core.Scene
    _view: View
    #: It refuses cells that could be degrees too, or the tiles of a staggered map.
    _degrees: _core.Locator | None
    #: Only a distance can lose its unit, which it does when an edit adds costs.
    _unit_revision: int | None

    @property
    def grid(self) -> Grid:
        """The grid, which may be edited."""
        return grid_of(self._source)[0]

    def _native_grid(self) -> _core.Grid | None:
        return self.grid._cells

    def _under(self, keywords: Mapping[str, Any], known: type) -> View:
        for name in keywords:
            if name in RULES or name == "rules":
                raise TypeError(
                    f"`{name}` cannot change for one query. Rules go on the pathfinder:"
                    f" Pathfinder(grid, {name}=...)"
                )
        if known is QueryKeywords and "visit" in keywords:
            raise TypeError(
                "only `route` and `routes` take places to `visit`; find their order by one of"
                " those, and give them as `via`"
            )
        _checks.only(keywords, known.__annotations__)
        _poses.warn_of_radians(keywords)
        view = self._latest().under(keywords)
        self._refuse_ambiguous_sides(view)
        return view

    def _refuse_ambiguous_sides(self, view: View) -> None:
        """Whoever names places as the array does has often listed its spacing that way too."""
        if view.depth is not None and view.order == "yx" and self.grid._has_ambiguous_sides:
            sides = _checks.place_text(self.grid.cell_size)
            raise ValueError(
                f'with order="zyx", the `cell_size` {sides} could be (x, y, z) or (z, y, x). Name'
                f' its sides: for the order of the array, cell_size=dict(zip("zyx", {sides}))'
            )

    def _asked(self, query: dict[str, Any], first: Places, last: Places) -> Asked:
        return Asked(query, revisions(self._scene, query), (first.anchors, last.anchors))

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
                one = _zones.taken(view, name, one)
                located.append(one if self._rules.moves == "any" else replace(one, offsets=None))
            elif one is None:
                located.append(self._marked(view, name))
            elif _zones.is_layer(view, one):
                located.append(self._read(view, name, one, keywords).places)
            else:
                located.append(self._posed(view, name, one, keywords))
                numbers.append(located[-1].cells)
        if self._degrees is not None and not view.names_coords and numbers:
            level = view.unstacked(np.concatenate(numbers))[:, :2]
            self._degrees.cells(np.ascontiguousarray(level, np.float64))
        return located

    def _posed(self, view: View, name: str, given: Any, keywords: Mapping[str, Any]) -> Places:
        """Places that are numbers or a message, and may have yaws."""
        if name in _poses.POSED and (pose := _messages.pose_in(name, given)) is not None:
            view.require_flat(f"a ROS pose as `{name}`", "give (x, y, z, yaw), where z is a floor")
            given, view = pose, view.under({"coords": "map", "order": "xy"})
        is_vehicle = self._rules.turn_radius is not None
        positions, headings = _poses.split(view, name, given, self._rules)
        places = self._numbered(view, name, positions, keywords)
        if headings is None:
            view.warn_of_units(name, given)
            return places
        # As the caller wrote them: a yaw makes floats of whole numbers in one array.
        view.warn_of_units(name, np.array(given, object)[..., : view.axes].tolist())
        if not is_vehicle and (keywords.get("smooth") or self._rules.moves == "any"):
            legs = "`smooth`" if keywords.get("smooth") else 'moves="any"'
            raise ValueError(
                f"`{name}` has a yaw, but the straight legs of {legs} cannot keep to one; leave"
                " out one of the two, or give a `turn_radius`"
            )
        if is_vehicle and view.frame is None:
            places = replace(
                places, anchors=view.spots(name, np.asarray(given)[..., : view.axes])[1]
            )
        return replace(places, headings=headings)

    def _some(
        self, view: View, keywords: Mapping[str, Any], **given: Placed | None
    ) -> list[Places]:
        """The same, where each argument must hold a place."""
        located = self._located(view, keywords, **given)
        for name, places in zip(given, located, strict=True):
            if len(places) == 0:
                raise ValueError(f"`{name}` holds no place")
        return located

    def _marked(self, view: View, name: str) -> Places:
        marked = getattr(self._source, name + "s", ())
        if len(marked) == 0:
            raise TypeError(f"`{name}` is missing, and the map marks none")
        return _zones.taken(view, name, Places(np.ascontiguousarray(marked, dtype=np.int32)))

    def _read(self, view: View, name: str, layer: Any, keywords: Mapping[str, Any]) -> _zones.Read:
        read = _zones.read(view, name, layer, keywords, self._native_grid(), vars(self._rules))
        if self._rules.moves == "any":
            return read
        return read._replace(places=replace(read.places, offsets=None))

    def _numbered(self, view: View, name: str, places: Any, keywords: Mapping[str, Any]) -> Places:
        # On a map with a frame, a fraction is more likely a coordinate than a part of a cell.
        off_centre = self._rules.moves == "any" and (view.names_coords or not view.frame)
        # What `Pathfinder.places` gives may be snapped later.
        may_snap = "snap" in keywords or "snap_goal" in keywords or name == "places"
        may_snap = may_snap or self._has_burnt_walls() or self._rules.turn_radius is not None
        if not (off_centre or (may_snap and view.coords != "cell")):
            return Places(view.cells(name, places))
        cells, offsets = view.spots(name, places)
        return Places(cells, None, offsets if off_centre else None, anchors=offsets)

    def _snapped(
        self,
        view: View,
        places: Places,
        keywords: Any,
        keyword: str = "snap",
        start: bool = False,
        end: str = "",
        each: bool = False,
    ) -> Places:
        """`end` is "start" or "goal" for places to which that end's heading applies."""
        places = self._fitted(view, places, keywords, each)
        if keywords.get(keyword) is None:
            return self._on_own_banks(view, places)
        if not (snap := _checks.number(keyword, keywords[keyword])) >= 0:
            raise ValueError(_checks.must_be(keyword, snap, "0 or more"))
        blocked, heading = blocked_cells(view, keywords), keywords.get(f"{end}_heading")
        return _zones.snapped(self._engine, places, snap, start, blocked, heading)

    def _fitted(self, view: View, places: Places, keywords: Any, each: bool = False) -> Places:
        if places.headings is None or self._rules.turn_radius is None:
            return places
        return _poses.fitted(self._engine, places, each, blocked_cells(view, keywords))

    def _has_burnt_walls(self) -> bool:
        return (cells := self._native_grid()) is not None and cells.has_burnt_walls

    def _on_own_banks(self, view: View, places: Places) -> Places:
        """Even without `snap`, no place has a cell that a road reopened for the other bank."""
        if places.anchors is None or not self._has_burnt_walls():
            return places
        found = _zones.snapped(self._engine, places, 0, False, places.cells[:0])
        if not any(found.moved):
            return replace(found, moved=places.moved, cut=places.cut)
        numbers = [number for number, moved in enumerate(found.moved) if moved]
        listed = _zones.listed(view, places, numbers)
        warnings.warn(f"moved {listed} off a road's cell on the other bank", stacklevel=2)
        return found

    def _warn_of_blocked(self, view: View, name: str, given: object, places: Places) -> None:
        if _zones.are_features(view, given) or _zones.are_points(view, given):
            stands, cells = self._engine.can_stand, places.cells
            blocked = [
                number
                for number, (first, end) in enumerate(_zones.spans(places).tolist())
                if not any(stands(x, y) for x, y in cells[first:end])
            ]
            _zones.warn_of_blocked(view, name, places, blocked)

    def _with_visits(self, view: View, keywords: Mapping[str, Any]) -> Mapping[str, Any]:
        """The keywords with `visit` located."""
        if keywords.get("visit") is None:
            return keywords
        (places,) = self._some(view, keywords, visit=keywords["visit"])
        wide = np.flatnonzero(np.diff(_zones.spans(places))[:, 0] > 1).tolist()
        if wide:
            raise ValueError(
                f"a place to `visit` is one cell, but there are several in"
                f" {_zones.listed(view, places, wide)}; give a point in each"
            )
        places = self._on_own_banks(view, places)
        places = replace(places, cells=_zones.first_cells(places), zones=None, offsets=None)
        return {**keywords, "visit": places}

    def _route_ends(
        self, view: View, start: Placed | None, goal: Placed | None, keywords: Mapping[str, Any]
    ) -> list[Places]:
        """With places to `visit`, a route needs no goal."""
        if goal is not None or (keywords.get("visit") is None and not keywords.get("round_trip")):
            return self._some(view, keywords, start=start, goal=goal)
        if keywords.get("snap_goal") is not None:
            raise ValueError("`snap_goal` moves only a goal, and there is none")
        (first,) = self._some(view, keywords, start=start)
        return [first, Places(first.cells[:0])]

    def _between(
        self,
        view: View,
        first: Places,
        last: Places,
        keywords: Mapping[str, Any],
        each: bool = False,
    ) -> tuple[dict[str, Any], Cut]:
        cut = Cut(first.cut, last.cut)
        ends = {"start": first.cells, "goal": last.cells}
        query = engine_query(view, keywords, **ends) | {"snap": keywords.get("snap")}
        query |= (_poses.each_heading if each else _poses.headings)(
            keywords, start=first, goal=last
        )
        via = keywords.get("via")
        if _zones.are_features(view, via) or (via is not None and self._has_burnt_walls()):
            passed = self._on_own_banks(view, self._located(view, keywords, via=via)[0])
            query |= {"via": passed.cells, "via_zones": passed.zones}
            cut = cut._replace(via=_zones.any_cut(passed))
        elif via is not None:
            query["via"] = view.cells("via", via)
            view.warn_of_units("via", via)
        if (visit := keywords.get("visit")) is not None:
            query["visit"] = visit.cells
            cut = cut._replace(via=_zones.any_cut(visit))
        return query | {"start_offsets": first.offsets, "goal_offsets": last.offsets}, cut

    def _asked_now(
        self,
        view: View,
        first: Places,
        last: Places,
        keywords: Mapping[str, Any],
        each: bool = False,
    ) -> tuple[Asked, Places, Places, Cut]:
        """With its ends snapped already. The query keeps its `snap` only for `explain`.

        With `each`, every place has a route of its own, and so may have its own heading.
        """
        first = self._snapped(view, first, keywords, start=True, end="start", each=each)
        last = self._snapped(view, last, keywords, "snap_goal", end="goal", each=each)
        query, cut = self._between(view, first, last, keywords, each)
        return self._asked(query, first, last), first, last, cut

    def _request(
        self, start: Placed | None, goal: Placed | None, keywords: Mapping[str, Any]
    ) -> Request:
        """The `snap` of plain cells is left to the engine, for when the search begins."""
        view = self._under(keywords, QueryKeywords)
        first, last = self._some(view, keywords, start=start, goal=goal)
        first, last = (self._fitted(view, end, keywords) for end in (first, last))
        last = self._on_own_banks(view, last)
        if first.anchors is None and first.zones is None and not self._has_burnt_walls():
            query, _ = self._between(view, first, last, keywords)
        else:  # The engine knows only cells, and could cross a barrier.
            first = self._snapped(view, first, keywords, start=True, end="start")
            query = self._between(view, first, last, keywords)[0] | {"snap": None}
        if query.get("via_zones") is not None:
            raise ValueError("only `route` and `routes` take a `via` of several cells")
        return Request(view, query, first, last)

    def _answer(self, request: Request, found: _core.Route) -> Route:
        """To be called as soon as its search ends, before the grid can be edited."""
        view, query, first, last = request
        if (unit := self._latest().cost_unit) != view.cost_unit:
            view = replace(view, cost_unit=unit)
        if query["snap"]:
            blocked = query.get("blocked")
            walls = first.cells[:0] if blocked is None else blocked
            first = _zones.snapped(
                self._engine, first, query["snap"], True, walls, query.get("start_heading")
            )
        return Route(found, view, self._asked(query, first, last), self._ends(found, first, last))

    def _ends(self, found: _core.Route, first: Places, last: Places) -> Ends:
        def number(places: Places, end: int) -> int | None:
            if len(places) == 1:
                return 0
            if not (found.found and (places.names or places.moved or places.features)):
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
        elif given is None and costs is not None and costs.ndim >= 2:
            places = Places(view.cells(name, _start_costs.places_of(costs)))
        else:
            (places,) = self._some(view, keywords, **{name: given})
        places = self._snapped(view, places, keywords, end=name)
        query = engine_query(view, keywords, places=places.cells)
        query |= {"offsets": places.offsets, "zones": places.zones}
        query |= _poses.headings(keywords, **{name: places})
        if costs is not None:
            query["start_costs"] = _start_costs.for_each(places.cells, costs, places.zones)
        return query, places
