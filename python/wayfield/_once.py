"""One question in one call."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _checks, _chunked, _core
from ._corridor import Corridor
from ._field import Field
from ._fleet_plan import FleetPlan
from ._grid import Grid
from ._index import Index
from ._maps import Map
from ._network import Network
from ._pathfinder import Pathfinder
from ._places import PLACE
from ._route import Route
from ._rules import RULES, Rules, named_rules
from ._tiled_field import TiledField
from ._tiles import NotByTiles
from ._types import (
    File,
    GridKeywords,
    OneFieldKeywords,
    OneFleetKeywords,
    OneNetworkKeywords,
    OneRouteKeywords,
    Placed,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _ForOneQuery(Pathfinder):
    _PREPARED = False


def route(
    source: Grid | Map | Index | None = None,
    start: Placed | None = None,
    goal: Placed | None = None,
    *,
    rules: Rules | None = None,
    **keywords: Unpack[OneRouteKeywords],
) -> Route:
    """Finds a cheapest route. If there is none, the result is false, and its status says why.

    >>> route(walls=[[0, 1], [0, 0]], start=(0, 0), goal=(1, 1)).path.tolist()
    [[0, 0], [0, 1], [1, 1]]

    Args:
        source: A grid, a map or an index; or leave it out, and name the layers.
        start: A cell as (x, y), or (x, y, z) in a volume. To start from any of several cells, give
            a list, a boolean mask or anything that `Pathfinder.places` takes. The default is the
            start that the map marks.
        goal: The goal, in the same forms as `start`.
        rules: Changes to the source's default rules.
        **keywords: The layers of `Grid` (`walls`, `costs`, `heights` and so on), the rules of
            `Rules`, and the keywords of `Pathfinder.route`, such as `order="yx"` for (row, column).
    """
    _checks.only(keywords, OneRouteKeywords.__annotations__ | dict.fromkeys(RULES))
    finder, query = _set_up(source, rules, keywords)
    return finder.route(start, goal, **query)


def field(
    source: Grid | Map | Index | None = None,
    *,
    start: Placed | None = None,
    goal: Placed | None = None,
    rules: Rules | None = None,
    output: File | None = None,
    **keywords: Unpack[OneFieldKeywords],
) -> Field:
    """For every cell, the cost from the nearest `start`, or to the nearest `goal`.

    >>> field(costs=[[1, 2, 3]], start=(0, 0)).costs.tolist()
    [[0.0, 2.0, 5.0]]

    On chunked layers it runs on Dask, and gives a `TiledField`, which need not fit in memory.

    Args:
        source: A grid, a map or an index; or leave it out, and name the layers.
        start: A place, several, a boolean mask, or what `Pathfinder.places` takes.
        goal: The places that routes lead to. Give it instead of `start`.
        rules: Changes to the source's default rules.
        output: A file to `save` the costs in, if there is a field. A `TiledField` writes a .zarr or
            a .tif while it searches, which saves a second search.
        **keywords: The layers of `Grid`, the rules of `Rules`, and the keywords of
            `Pathfinder.field_from`.
    """
    _checks.only(keywords, OneFieldKeywords.__annotations__ | dict.fromkeys(RULES))
    if (start is None) == (goal is None):
        raise TypeError("a field takes either `start` or `goal`")

    def on_one_machine() -> Field:
        finder, query = _set_up(source, rules, keywords)
        if start is None:
            return finder.field_to(goal, **query)
        return finder.field_from(start, **query)

    layers: list[Any] = [keywords.get(name) for name in _chunked.LAYERS]
    if source is None and (chunked := list(filter(_chunked.is_chunked, layers))):
        name, places = ("goal", goal) if start is None else ("start", start)
        try:
            return TiledField(name, places, rules, keywords, output, on_one_machine)
        except NotByTiles as reason:
            shape = chunked[0].shape
            is_volume = len(shape) == 3 and not hasattr(chunked[0], "dims")
            _chunked.require_memory(shape if is_volume else (1, 1, *shape)[-2:], reason)
    found = on_one_machine()
    if output is not None and found:
        found.save(output)
    return found


def corridor(
    source: Grid | Map | Index | None = None,
    start: Placed | None = None,
    goal: Placed | None = None,
    slack: float | str = 0,
    *,
    rules: Rules | None = None,
    **keywords: Unpack[OneRouteKeywords],
) -> Corridor:
    """Finds the cells of all routes that cost at most `slack` more than the cheapest.

    >>> corridor(costs=[[1, 1, 1, 1, 1]], start=(0, 0), goal=(2, 0), slack=2).costs.tolist()
    [[2.0, 2.0, 2.0, 4.0, inf]]

    `slack` is a cost, or a text such as "5%". The other arguments are those of `route`.
    """
    _checks.only(keywords, OneRouteKeywords.__annotations__ | dict.fromkeys(RULES))
    finder, query = _set_up(source, rules, keywords)
    return finder.corridor(start, goal, slack, **query)


def network(
    source: Grid | Map | Index | None = None,
    places: Placed | None = None,
    slack: float | str | None = None,
    *,
    rules: Rules | None = None,
    **keywords: Unpack[OneNetworkKeywords],
) -> Network:
    """The routes that join all the places most cheaply: a minimum spanning tree.

    >>> network(costs=[[1, 1, 1, 1]], places=[(0, 0), (3, 0), (1, 0)]).pairs.tolist()
    [[0, 2], [1, 2]]

    Args:
        source: A grid, a map or an index; or leave it out, and name the layers.
        places: Cells, or what `Pathfinder.places` takes, such as polygons.
        slack: As for `corridor`. If it is given, the network also has `corridors`.
        rules: Changes to the source's default rules.
        **keywords: The layers of `Grid`, the rules of `Rules`, and the keywords of
            `Pathfinder.network`.
    """
    _checks.only(keywords, OneNetworkKeywords.__annotations__ | dict.fromkeys(RULES))
    finder, query = _set_up(source, rules, keywords)
    return finder.network(places, slack, **query)


def fleet(
    source: Grid | Map | Index | None = None,
    starts: Placed | None = None,
    goals: Placed | None = None,
    *,
    rules: Rules | None = None,
    **keywords: Unpack[OneFleetKeywords],
) -> FleetPlan:
    """Plans paths for many agents that never collide. The result is false if there is no plan.

    >>> fleet(walls=[[0, 0, 0], [1, 0, 1]], starts=[(0, 0), (2, 0)], goals=[(2, 0), (0, 0)])
    <FleetPlan found: 2 agents in 4 ticks, cost 7, the cheapest>

    The agents have 4 `moves` unless you name others, and 6 on hexagons or in flight. An index
    keeps the rules that it was built for.

    Args:
        source: A grid, a map or an index; or leave it out, and name the layers.
        starts: A cell for each agent. Without `goals`, it is a Moving AI scenario, or a file or a
            DataFrame with from_x, from_y, to_x and to_y.
        goals: A place for each agent.
        rules: Changes to the source's default rules.
        **keywords: The layers of `Grid`, the rules of `Rules`, and the keywords of
            `Pathfinder.fleet`, such as `time_limit`.
    """
    _checks.only(keywords, OneFleetKeywords.__annotations__ | dict.fromkeys(RULES))
    finder, query = _set_up(source, rules, keywords)
    if not isinstance(source, Index):
        usual = _core.fleet_rules(finder._scene, list(named_rules(rules, keywords)))
        finder = _ForOneQuery(finder._source, Rules(**usual))
    return finder.fleet(starts, goals, **query)


def _set_up(
    source: Grid | Map | Index | None, rules: Rules | None, keywords: Mapping[str, Any]
) -> tuple[Pathfinder, dict[str, Any]]:
    """A pathfinder, and the keywords that are left for its query."""
    query = dict(keywords)
    layers = {name: query.pop(name) for name in GridKeywords.__annotations__ if name in query}
    changes = {name: query.pop(name) for name in RULES if name in query}
    if source is None:
        naming = {name: query[name] for name in PLACE if query.get(name) is not None}
        source = Grid(**layers, **naming)
    elif given := [name for name, layer in layers.items() if layer is not None]:
        raise TypeError(f"`{given[0]}` makes a grid, so `source` must be left out")
    return _ForOneQuery(source, rules, **changes), query
