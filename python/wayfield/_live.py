"""Fields and paths that follow the edits of their grid."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from . import _areas, _checks, _core, _slices
from ._areas import Area
from ._pathfinder import Pathfinder, engine_path
from ._places import PLACE, View
from ._route import Route
from ._steering import steered
from ._types import Floats, LiveFieldKeywords, Placed, PlaceKeywords, Status

if TYPE_CHECKING:
    from typing_extensions import Unpack


class LiveField:
    """A field that is built in slices of work, and repairs itself after the grid is edited.

    Once it is `done`, it has the same costs as a new `Field`, up to rounding. Its directions follow
    cheapest routes, but not always the shortest of several that cost the same. You may read it
    earlier too. A cell may then have no route yet, a route that costs too much, or a route that an
    edit has cut. Use it from one thread at a time.

    Args:
        pathfinder: Gives the grid and the rules, which must have no rule about turns or runs.
        start: The places that routes lead from, as in `Pathfinder.field_from`.
        goal: Or the places that they lead to. With neither, the places come from a raster of
            `start_costs`.
        **keywords: The keywords of `field_from`, except the headings, `in_sight`, `threads` and
            `progress`.
    """

    def __init__(
        self,
        pathfinder: Pathfinder,
        *,
        start: Placed | None = None,
        goal: Placed | None = None,
        **keywords: Unpack[LiveFieldKeywords],
    ) -> None:
        if start is not None and goal is not None:
            raise TypeError("a field has either a `start` or a `goal`, not both")
        self._pathfinder = _slices.checked_pathfinder(pathfinder)
        self._name = "goal" if start is None else "start"
        view = pathfinder._under(keywords, LiveFieldKeywords)
        query, _ = pathfinder._field_query(
            view, self._name, goal if start is None else start, keywords
        )
        self._field = _core.make_live_field(pathfinder._engine, query, start is None)
        #: The engine only borrows the query's step rule.
        self._view, self._query, self._keywords = view, query, keywords

    def restart(self, places: Placed | None = None, **keywords: Unpack[LiveFieldKeywords]) -> None:
        """Starts again with new places, which replace its `start` or its `goal`.

        It reuses its memory. Keywords that you leave out keep their values, except `start_costs`.
        """
        keywords = {**self._keywords, "start_costs": None, **keywords}
        view = self._pathfinder._under(keywords, LiveFieldKeywords)
        query, _ = self._pathfinder._field_query(view, self._name, places, keywords)
        self._field.restart(query)
        self._view, self._query, self._keywords = view, query, keywords

    def advance(self, expansions: int) -> bool:
        """Works for a number of expansions, and returns whether the field is `done`."""
        return _slices.advance(self._work, expansions)

    def run(self, seconds: float) -> bool:
        """Works for about this much time, and returns whether the field is `done`."""
        return _slices.run(self._work, seconds)

    def finish(self) -> None:
        """Works until the field is complete."""
        self.run(math.inf)

    @property
    def done(self) -> bool:
        """Whether it is complete for the grid as it is now."""
        return self._field.done()

    @property
    def status(self) -> Status:
        """The status after the last slice. See `Field.status`."""
        return self._field.status()

    @property
    def expanded(self) -> int:
        """The number of expansions since the field was made or restarted."""
        return self._field.expanded()

    @property
    def costs(self) -> Floats:
        """A copy of each cell's cost as it is now, in the grid's shape."""
        return self.costs_in(_areas.whole(self._view.shape))

    def costs_in(self, area: Area) -> Floats:
        """A copy of the costs in one area."""
        shape, read = self._view.shape, self._field.costs_in
        return _areas.values_in(area, shape, lambda part: read(*part), np.float64(np.inf))

    def cost(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> float:
        """One cell's cost; infinite where there is no route."""
        return self._field.cost(*self._under(keywords).cell("cell", cell))

    def next(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> tuple[Any, ...] | None:
        """The next cell toward the nearest place, as in `Field.next`."""
        view = self._under(keywords)
        onward = self._field.next(*view.cell("cell", cell))
        return None if onward is None else view.place(*onward)

    def corner(
        self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]
    ) -> tuple[float, ...] | None:
        """The end of the first straight leg, as in `Field.corner`."""
        view = self._under(keywords)
        corner = self._field.corner(*view.cell("cell", cell))
        return None if corner is None else view.spot(*corner)

    def link(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> int | None:
        """The link that leads to the next cell, as in `Field.link`."""
        return self._field.link(*self._under(keywords).cell("cell", cell))

    def route(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> Route:
        """A cell's route, as in `Field.route`. It is `exact` only if the field is `done`."""
        view = self._under(keywords)
        return Route(self._field.route(*view.cell("cell", cell)), view)

    def steer(
        self, cell: ArrayLike, offset: ArrayLike = (0, 0), **keywords: Unpack[PlaceKeywords]
    ) -> Floats:
        """The direction to head in, as in `Field.steer`."""
        return steered(self._field.steer, self._under(keywords), cell, offset)

    def _under(self, keywords: PlaceKeywords) -> View:
        _checks.only(keywords, PLACE)
        return self._pathfinder._latest().under(
            {"order": self._view.order, "coords": self._view.coords, **keywords}
        )

    def _work(self, expansions: int, seconds: float) -> bool:
        _query = self._query  # It must outlive the call, whatever its step rule does.
        return self._field.work(expansions, seconds)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a LiveField cannot be pickled or copied; its pathfinder and its costs can")


class LivePath:
    """A path that is cheap to check for new obstacles in every frame.

    The first check tests its steps. Later checks test them again only if an edit has come near.

    Args:
        pathfinder: Gives the grid and the rules.
        path: A route or its cells, as `Pathfinder.first_blocked` takes them.
        **keywords: `order` and `coords`.
    """

    def __init__(
        self, pathfinder: Pathfinder, path: Route | ArrayLike, **keywords: Unpack[PlaceKeywords]
    ) -> None:
        view = _slices.checked_pathfinder(pathfinder)._under(keywords, PlaceKeywords)
        if isinstance(path, Route) and not path:
            raise ValueError(f"the route has no path to watch: its status is {path.status!r}")
        self._path = _core.make_live_path(pathfinder._engine, engine_path(view, path, keywords))

    def first_blocked(self, position: int = 0) -> int | None:
        """Like `Pathfinder.first_blocked`, but checks the path only from index `position` on.

        The result is an index into the whole path.
        """
        return self._path.first_blocked(_checks.whole("position", position, 0, 2**31))

    def __reduce__(self) -> NoReturn:
        raise TypeError("a LivePath cannot be pickled or copied; its pathfinder and its route can")
