"""The methods of a `Pathfinder` that find corridors and networks."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from . import _batch, _checks, _core, _zones
from ._asking import Asker
from ._corridor import Corridor
from ._field import Field
from ._network import Network
from ._queries import engine_query
from ._route import Route
from ._routes import Routes
from ._types import NetworkKeywords, Placed, RouteKeywords
from ._zones import Places

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Connector(Asker):
    def corridor(
        self,
        start: Placed | None = None,
        goal: Placed | None = None,
        slack: float | str = 0,
        **keywords: Unpack[RouteKeywords],
    ) -> Corridor:
        """Finds the cells of all routes that cost at most `slack` more than the cheapest.

        Such a route may double back.

        Args:
            start: As for `route`.
            goal: As for `route`.
            slack: A cost, a percentage such as "5%", or a time such as "10min" if costs are times.
                A bare number is a cost, so 0.05 does not mean 5%.
            **keywords: The keywords of `route`.
        """
        view = self._under(keywords, RouteKeywords)
        first, last = self._some(view, keywords, start=start, goal=goal)
        located = self._with_visits(view, keywords)
        asked, first, last, cut = self._asked_now(view, first, last, located)
        query, work = asked.query | {"snap": 0}, _checks.work(keywords)
        cut = cut.of_nearest(first, last)
        found = _core.corridor(self._engine, self._scene, query, _slack_text(slack), cut, *work)
        cheapest = found.route()
        kept = asked if asked.is_needed_by(cheapest) else None
        route = Route(cheapest, view, kept, self._ends(cheapest, first, last))
        field = Field(found.costs(), view, {"start": first.cells}, first)
        return Corridor(route, field, found.limit, found.exact, (found, first, last))

    def network(
        self,
        places: Placed,
        slack: float | str | None = None,
        **keywords: Unpack[NetworkKeywords],
    ) -> Network:
        """Finds the cheapest set of routes that joins all the places.

        It warns of the places that are blocked, or cut off from the others.

        Args:
            places: Anything that the method `places` takes, such as cells, polygons or a raster of
                zones.
            slack: As for `corridor`. If it is given, the network also has `corridors`.
            **keywords: The keywords of `matrix`, except the headings. A pair that costs more than
                `max_cost` is not joined.
        """
        view = self._under(keywords, NetworkKeywords)
        if places is None:
            raise TypeError("`places` is missing")
        sites = self._snapped(view, self._some(view, keywords, places=places)[0], keywords)
        query = engine_query(view, keywords, places=sites.cells)
        query |= {"zones": sites.zones, "offsets": sites.offsets}
        cells, names = _zones.first_cells(sites), _zones.labels(view, sites)
        keys = _zones.keys(names, sites)
        allowed, work = None if slack is None else _slack_text(slack), _checks.work(keywords)
        found = _core.network(self._engine, self._scene, query, allowed, keys, sites.cut, *work)

        joined = found.pairs()
        pairs = np.array([pair[:2] for pair in joined], np.intp).reshape(-1, 2)
        first, last = (
            Places(
                cells[side],
                names=tuple(sites.names[at] for at in side if sites.names),
                moved=tuple(sites.moved[at] for at in side if sites.moved),
                features=tuple(sites.features[at] for at in side if sites.features),
            )
            for side in pairs.T
        )
        ways = [pair[2] for pair in joined]
        costs = np.array([way.cost for way in ways], np.float64)
        routes = Routes(ways, costs, view, None, _batch.paired(first, last))
        corridors = None if slack is None else Field(found.corridors(), view, {}, sites)
        back_costs = [pair[3] for pair in joined]
        of_places = names, sites.moved, found.trees
        return Network(
            routes, pairs, back_costs, *of_places, corridors, found.exact, (found, sites)
        )


def _slack_text(slack: float | str) -> str:
    return slack if isinstance(slack, str) else repr(_checks.number("slack", slack))
