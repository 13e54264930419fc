from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from . import _busy, _checks, _core
from ._grid import Grid
from ._maps import Map, grid_of
from ._pathfinder import Pathfinder
from ._places import PLACE, View
from ._queries import path_cells
from ._route import Route
from ._route_parts import from_parts, parts_of
from ._stored import Stored
from ._types import AtGoal, Busy, PlaceKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Entry(NamedTuple):
    """Something that was added: its kind, what the engine was given, and the engine's tickets."""

    kind: str
    arguments: tuple[Any, ...]
    tickets: list[int]


class Reservations(Stored, _busy.Timetable):
    """Which cells are taken at which ticks, by obstacles and by the routes of other agents.

    Give it to a query as `busy`. To plan units one at a time, add each route before asking for the
    next. Threads may share it: a change waits for the searches that are reading it. A `Search` or a
    `Planner` follows the changes between its slices.

    Args:
        source: A grid or a map; or a pathfinder, whose `order` and `coords` it then takes too.
        busy: Cells that are blocked at certain ticks, as `add_busy` takes them. They cannot be
            removed later.
        period: Busy cells repeat after this many ticks. Reserved routes and paths happen once.
        **keywords: `order` and `coords`, for all its places.
    """

    def __init__(
        self,
        source: Grid | Map | Pathfinder,
        busy: Busy = None,
        *,
        period: int | None = None,
        **keywords: Unpack[PlaceKeywords],
    ) -> None:
        _checks.only(keywords, PLACE)
        own = source._view if isinstance(source, Pathfinder) else grid_of(source)[0]._view({})
        view, period = own.under(keywords), _busy.checked_period(period)
        self._begin(view, _busy.spans_of(view, () if busy is None else busy, period), period, 0)

    @property
    def period(self) -> int | None:
        """The number of ticks after which busy cells repeat, or None."""
        return self._period

    def add(self, route: Route, at_goal: AtGoal = "stay") -> int:
        """Reserves a route from its `start_time`, or else from tick 0, and returns a ticket.

        Later routes avoid its cell at each tick. They also never swap cells with it, or cross its
        diagonal steps.

        Args:
            route: A route that was found, and that moves by steps.
            at_goal: "stay" keeps the agent on its last cell for ever, and "leave" takes it off the
                map when it arrives.
        """
        if not isinstance(route, Route):
            wanted = "a Route. For cells use `add_path`, and for spans `add_busy`"
            raise TypeError(_checks.must_be("route", route, wanted))
        if not route:
            raise ValueError(f"the route has no path to reserve: its status is {route.status!r}")
        _busy.require_same_grid("route", route._view, self._view)
        _checks.choice("at_goal", at_goal, get_args(AtGoal))
        return self._add("route", route._found, at_goal)

    def add_path(
        self,
        path: ArrayLike,
        start_time: int = 0,
        at_goal: AtGoal = "stay",
        **keywords: Unpack[PlaceKeywords],
    ) -> int:
        """Like `add`, for a path with one position per tick: a cell, unless you pass `coords`."""
        cells = path_cells(self._under(keywords), "path", path, keywords)
        if len(cells) == 0:
            raise ValueError("`path` holds no cell")
        _checks.choice("at_goal", at_goal, get_args(AtGoal))
        return self._add("path", cells, _busy.tick("start_time", start_time), at_goal)

    def add_busy(self, busy: Busy, **keywords: Unpack[PlaceKeywords]) -> int:
        """Blocks cells from one tick to another, inclusive, and returns one ticket for them all.

        `busy` is a row (x, y, time, until) or (place, time, until), several rows, an array of them,
        a DataFrame with those headings, or a table's file. Without an `until` the cell is busy for
        one tick, and with `math.inf` for good.
        """
        return self._add("spans", _busy.spans_of(self._under(keywords), busy, self._period))

    def remove(self, ticket: int) -> bool:
        """Removes the entry with this ticket. Returns False if the table does not hold it."""
        if (entry := self._entries.get(_checks.whole("ticket", ticket, 0, 2**64))) is None:
            return False
        self._table.remove(entry.tickets)
        return self._entries.pop(ticket, None) is not None

    def is_free(self, cell: ArrayLike, tick: int, **keywords: Unpack[PlaceKeywords]) -> bool:
        """Whether nothing in the table takes the cell at that tick. It ignores walls."""
        x, y = self._under(keywords).cell("cell", cell)
        return self._table.is_free(x, y, _busy.tick("tick", tick))

    def copy(self) -> Reservations:
        """An independent table, in which the same tickets hold."""
        copy = Reservations.__new__(Reservations)
        copy._restore(self._state())
        return copy

    def _begin(self, view: View, spans: _busy.Spans, period: int | None, last_ticket: int) -> None:
        self._view, self._spans, self._period = view, spans, period
        self._table = _core.make_reservations(spans, period)
        self._entries: dict[int, _Entry] = {}
        # Unlike a sum, this gives two threads two numbers.
        self._tickets = itertools.count(last_ticket + 1)
        self._last_ticket = last_ticket

    def _entered(self, kind: str, *arguments: Any) -> _Entry:
        return _Entry(kind, arguments, getattr(self._table, "add_" + kind)(*arguments))

    def _add(self, kind: str, *arguments: Any) -> int:
        entry = self._entered(kind, *arguments)
        self._last_ticket = ticket = next(self._tickets)
        self._entries[ticket] = entry
        return ticket

    def _under(self, keywords: PlaceKeywords) -> View:
        _checks.only(keywords, PLACE)
        return self._view.under(keywords)

    def _state(self) -> dict[str, Any]:
        entries = {
            ticket: (kind, parts_of(first, None) if kind == "route" else first, *rest)
            for ticket, (kind, (first, *rest), _) in self._entries.copy().items()
        }
        fixed = {"view": self._view.state(), "spans": self._spans, "period": self._period}
        return fixed | {"entries": entries, "last_ticket": max([self._last_ticket, *entries])}

    def _restore(self, state: dict[str, Any]) -> None:
        spans = np.asarray(state["spans"], np.int64)
        self._begin(View(**state["view"]), spans, state["period"], state["last_ticket"])
        for ticket, (kind, first, *rest) in state["entries"].items():
            first = from_parts(first)[0] if kind == "route" else first
            self._entries[ticket] = self._entered(kind, first, *rest)

    def __repr__(self) -> str:
        entries = list(self._entries.values())
        spans = [len(entry.tickets) for entry in entries if entry.kind == "spans"]
        paths = _checks.counted(len(entries) - len(spans), "path")
        repeats = "" if self._period is None else f" with the period {self._period}"
        held = _checks.counted(len(self._spans) + sum(spans), "busy span")
        return f"<Reservations: {paths}, and {held}{repeats}>"
