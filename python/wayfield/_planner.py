from __future__ import annotations

import math
from typing import TYPE_CHECKING, NoReturn

from . import _checks, _core, _slices
from ._asking import Request
from ._pathfinder import Pathfinder
from ._route import Route
from ._types import Placed, QueryKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Planner:
    """A queue of queries that are answered a little in each frame, while the grid may be edited.

    A planner uses the memory of at most two searches, however many requests wait. Use it from one
    thread at a time. An exception in a `step_rule` is raised by `run` or `advance`, and ends only
    that request, as "invalid_query".

    Args:
        pathfinder: Gives the grid and the rules, and stays free for other queries.
    """

    def __init__(self, pathfinder: Pathfinder) -> None:
        self._pathfinder = _slices.checked_pathfinder(pathfinder)
        self._planner = _core.make_planner(pathfinder._engine)
        #: The engine only borrows the step rules of these.
        self._requests: dict[int, Request] = {}
        self._ready: dict[int, Route] = {}

    def request(
        self,
        start: Placed | None = None,
        goal: Placed | None = None,
        *,
        priority: float = 0,
        **keywords: Unpack[QueryKeywords],
    ) -> int:
        """Adds a query, as `Search` takes it, and returns its ticket.

        The highest `priority` goes first, and the oldest request wins a tie.
        """
        request = self._pathfinder._request(start, goal, keywords)
        ticket = self._planner.request(request.query, _priority(priority))
        self._requests[ticket] = request
        return ticket

    def set_priority(self, ticket: int, priority: float) -> bool:
        """Changes the priority of a request. Returns False if the request is not pending."""
        return self._planner.set_priority(_ticket(ticket), _priority(priority))

    def cancel(self, ticket: int) -> bool:
        """Drops a request, or its route if that is not collected yet. False if there is neither."""
        pending = self._planner.cancel(_ticket(ticket))
        self._requests.pop(ticket, None)
        return self._ready.pop(ticket, None) is not None or pending

    def run(self, seconds: float) -> bool:
        """Works for about this much time. Returns True if no request is left pending."""
        return _slices.run(self._work, seconds)

    def advance(self, expansions: int) -> bool:
        """Like `run`, for a number of expansions. It does the same work on every machine."""
        return _slices.advance(self._work, expansions)

    def collect(self) -> dict[int, Route]:
        """Removes and returns the finished routes, by ticket, in the order in which they ended."""
        ready, self._ready = self._ready, {}
        return ready

    @property
    def pending(self) -> int:
        """How many requests wait or are under way."""
        return self._planner.pending()

    def _work(self, expansions: int, seconds: float) -> bool:
        finder, planner, requests = self._pathfinder, self._planner, self._requests
        try:
            return planner.work(expansions, seconds)
        finally:
            for ticket, found in planner.collect():
                self._ready[ticket] = finder._answer(requests.pop(ticket), found)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Planner cannot be pickled or copied; its pathfinder and its routes can")


def _ticket(ticket: int) -> int:
    return _checks.whole("ticket", ticket, 0, 2**64 - 1)


def _priority(priority: float) -> float:
    if math.isnan(number := _checks.number("priority", priority)):
        raise ValueError(_checks.must_be("priority", priority, "a number"))
    return number
