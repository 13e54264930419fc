from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NoReturn

from . import _checks, _core, _slices
from ._pathfinder import Pathfinder
from ._route import Route
from ._types import Placed, QueryKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class SearchEvent:
    """One thing that a watched search did.

    Attributes:
        kind: The cell was "reached", and joined the frontier, or "expanded", and left it.
        cell: In the query's `order`.
        cost: So far, from where this leg's search began.
        estimate: Of what is still to come.
    """

    kind: Literal["reached", "expanded"]
    cell: tuple[int, int]
    cost: float
    estimate: float


class Search:
    """One query run in slices, to fit a frame's budget.

    It has memory of its own, so the pathfinder stays free. The grid may be edited between slices,
    and the answer is for the grid as it is when the search ends. But an edit ends a watched search
    as "stale". After an exception in its `step_rule` it ends as "invalid_query". While one thread
    advances it, another that uses it gets a RuntimeError.

    Args:
        pathfinder: Gives the grid and the rules.
        start: As `Pathfinder.route` takes it.
        goal: The same.
        watcher: Hears each `SearchEvent`, before `advance` returns. A watched search takes no
            shortcut, so that there is a search to see.
        **keywords: Those of `Pathfinder.route`, but for `threads` and `progress`.
    """

    def __init__(
        self,
        pathfinder: Pathfinder,
        start: Placed | None = None,
        goal: Placed | None = None,
        *,
        watcher: Callable[[SearchEvent], object] | None = None,
        **keywords: Unpack[QueryKeywords],
    ) -> None:
        self._pathfinder = _slices.checked_pathfinder(pathfinder)
        if watcher is not None and not callable(watcher):
            raise TypeError(_checks.must_be("watcher", watcher, "a function of a SearchEvent"))
        self._watcher = watcher
        self._view = pathfinder._under(keywords, QueryKeywords)
        self._asked = pathfinder._asked(pathfinder._route_query(self._view, start, goal, keywords))
        self._search = _core.make_search(pathfinder._engine, self._asked.query, watcher is not None)

    def advance(self, expansions: int) -> bool:
        """Adds at most so many to `expanded`, and tells whether the search has ended.

        One that edits have forced to start again more than three times makes up the lost work at
        once, so that it always ends.
        """
        return _slices.advance(self._work, expansions)

    def cancel(self) -> None:
        """Ends it as "cancelled", unless it has ended."""
        self._search.cancel()

    def restart(
        self,
        start: Placed | None = None,
        goal: Placed | None = None,
        **keywords: Unpack[QueryKeywords],
    ) -> None:
        """Begins another query, with the memory of this one."""
        view = self._pathfinder._under(keywords, QueryKeywords)
        query = self._pathfinder._route_query(view, start, goal, keywords)
        self._search.restart(query)
        self._view, self._asked = view, self._pathfinder._asked(query)

    @property
    def done(self) -> bool:
        """Whether it has ended."""
        return self._search.done()

    @property
    def expanded(self) -> int:
        """The cells that it has taken from its frontier so far."""
        return self._search.route().expanded

    @property
    def route(self) -> Route | None:
        """The answer; None until it is `done`."""
        return Route(self._search.route(), self._view, self._asked) if self.done else None

    def _work(self, expansions: int, _seconds: float) -> bool:
        if not self.done:
            self._asked = self._pathfinder._asked(self._asked.query)
            if (unit := self._pathfinder._latest().cost_unit) != self._view.cost_unit:
                self._view = replace(self._view, cost_unit=unit)
        self._search.advance(expansions, self._asked.query)
        if self._watcher is not None:
            for kind, x, y, cost, estimate in self._search.take_events():
                cell = (x, y) if self._view.order == "xy" else (y, x)
                self._watcher(SearchEvent(kind, cell, cost, estimate))
        return self.done

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Search cannot be pickled or copied; its pathfinder and its route can")
