from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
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
        kind: "reached" if the cell joined the frontier, or "expanded" if it left the frontier.
        cell: In the query's `order`.
        cost: The cost so far, from where the search of this leg began.
        estimate: The heuristic's estimate of the remaining cost.
    """

    kind: Literal["reached", "expanded"]
    cell: tuple[int, ...]
    cost: float
    estimate: float


class Search:
    """One query run in slices, to fit a frame's budget.

    A search has its own memory, so the pathfinder can answer other queries meanwhile. You may edit
    the grid and the `Reservations` between slices, and the answer is for their state when the
    search ends. However, an edit ends a watched search as "stale". An exception in its `step_rule`
    ends it as "invalid_query". While one thread advances a search, any other thread that uses it
    gets a RuntimeError.

    Args:
        pathfinder: Gives the grid and the rules.
        start: As `Pathfinder.route` takes it.
        goal: As `Pathfinder.route` takes it.
        watcher: A function that is called with each `SearchEvent`, before `advance` returns. A
            watched search takes no shortcuts, so that there is a search to see.
        **keywords: The keywords of `Pathfinder.route`, except `threads` and `progress`.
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
        self._request = pathfinder._request(start, goal, keywords)
        self._route: Route | None = None
        query = self._request.query
        self._search = _core.make_search(pathfinder._engine, query, watcher is not None)
        self._settle()

    def advance(self, expansions: int) -> bool:
        """Expands at most this many cells, and returns whether the search has ended.

        If edits have restarted a search more than three times, it redoes the lost work at once, so
        that it always ends.
        """
        return _slices.advance(self._work, expansions)

    def cancel(self) -> None:
        """Ends it as "cancelled", unless it has ended."""
        self._search.cancel()
        self._settle()

    def restart(
        self,
        start: Placed | None = None,
        goal: Placed | None = None,
        **keywords: Unpack[QueryKeywords],
    ) -> None:
        """Starts another query, and reuses the memory."""
        request = self._pathfinder._request(start, goal, keywords)
        self._search.restart(request.query)
        self._request, self._route = request, None
        self._settle()

    @property
    def done(self) -> bool:
        """Whether it has ended."""
        return self._search.done()

    @property
    def expanded(self) -> int:
        """How many cells the search has taken from its frontier so far."""
        return self._search.route().expanded

    @property
    def route(self) -> Route | None:
        """The answer; None until it is `done`."""
        self._settle()
        return self._route

    def _settle(self) -> None:
        if self.done and self._route is None:
            self._route = self._pathfinder._answer(self._request, self._search.route())

    def _work(self, expansions: int, _seconds: float) -> bool:
        self._search.advance(expansions, self._request.query)
        self._settle()
        if self._watcher is not None:
            numbers = self._request.view.numbers
            for kind, x, y, cost, estimate in self._search.take_events():
                self._watcher(SearchEvent(kind, numbers(x, y), cost, estimate))
        return self.done

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Search cannot be pickled or copied; its pathfinder and its route can")
