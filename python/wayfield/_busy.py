"""Busy cells, as users write them and as the engine takes them."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core, _tables
from ._places import View

#: A row for each span: the engine's cell, and its first and last ticks.
Spans = NDArray[np.int64]

KEYWORDS = frozenset(("busy", "period", "start_time", "wait_cost", "at_goal"))


class Timetable:
    """The part of `Reservations` that a query uses."""

    _view: View
    _table: _core.Reservations


def tick(name: str, value: object) -> int:
    return _checks.whole(name, value, 0, _core.MAX_TICK)


def checked_period(period: object) -> int | None:
    return None if period is None else _checks.whole("period", period, 1, _core.MAX_TICK)


def require_same_grid(name: str, own: View, view: View) -> None:
    if own.shape != view.shape:
        raise ValueError(
            f"`{name}` is for a grid of the shape {own.shape}, but this one's is {view.shape}"
        )


def for_the_engine(view: View, query: Mapping[str, Any]) -> dict[str, Any]:
    """The query with a table as its `busy`, and without the `period`, which that holds."""
    rest = dict(query)
    busy, period = rest.get("busy"), checked_period(rest.pop("period", None))
    if rest.get("start_time") is not None:
        rest["start_time"] = tick("start_time", rest["start_time"])
    if busy is None:
        for name in ("period", "at_goal"):
            if query.get(name) is not None:
                raise ValueError(
                    f"`{name}` is for a route among `busy` cells; give those too, or leave it out"
                )
    elif isinstance(busy, Timetable):
        if period is not None:
            raise ValueError("`period` goes on the table: Reservations(grid, period=...)")
        require_same_grid("busy", busy._view, view)
        rest["busy"] = busy._table
    else:
        rest["busy"] = _core.make_reservations(spans_of(view, busy, period), period)
    return rest


def spans_of(view: View, given: Any, period: int | None) -> Spans:
    if isinstance(given, str) and given != "-" and not os.path.exists(given):
        raise ValueError(
            _checks.must_be("busy", given, "rows of busy cells, or a file that exists")
        )
    if (source := _tables.source_of(given)) is not None:
        return _core.read_busy(view.any_scene(), source, _tables.coords_of(view), period)
    if isinstance(given, Timetable):
        raise TypeError("one table cannot hold another; for an equal one, use its `copy`")
    if not isinstance(given, Iterable) or isinstance(given, Mapping | bytes):
        raise TypeError(_checks.must_be("busy", given, f"a file, a table or rows of {_form(view)}"))
    width = view.axes + 2
    if isinstance(given, np.ndarray) and given.dtype.kind in "iuf" and given.ndim == 2:
        if given.shape[1] not in (width - 1, width):
            raise ValueError(f"`busy` has the shape {given.shape}, but a row is {_form(view)}")
        rows = np.full((len(given), width), np.nan)
        rows[:, : given.shape[1]] = np.ma.filled(given.astype(np.float64), np.nan)
    else:
        listed = list(given)
        if listed and all(isinstance(one, str | os.PathLike) for one in listed):
            return np.concatenate([spans_of(view, file, period) for file in listed])
        # A single row needs no list round it.
        listed = [listed] if len(listed) > 1 and not isinstance(listed[1], Iterable) else listed
        flat = [_flat(view, f"busy[{i}]", row) for i, row in enumerate(listed)]
        rows = np.array(flat, np.float64).reshape(-1, width)
    places, time, until = rows[:, :-2], rows[:, -2], rows[:, -1]
    until, endless = np.where(np.isnan(until), time, until), until == math.inf
    ticks = [_ticks("time", time), _ticks("until", np.where(endless, time, until))]
    ticks[1][endless] = _core.FOREVER
    if (faults := (until < time) & (time >= (period or 0))).any():
        at = int(faults.argmax())
        raise ValueError(
            f"`busy[{at}]` has the `until` {until[at]:.0f}, which is before its time. It is the"
            " last busy tick, and not a number of ticks"
        )
    # A message then shows a cell as it was written.
    is_whole = (abs(places) < 2**53).all() and (places == np.floor(places)).all()
    cells = view.cells("busy", places.astype(np.int64) if is_whole else places)
    return np.column_stack([cells, *ticks])


def _form(view: View) -> str:
    axes = "xyz"[: view.axes]
    return f"({', '.join(axes if view.order == 'xy' else axes[::-1])}, time, until)"


def _flat(view: View, name: str, row: Any) -> list[float]:
    """The numbers of a row, whose place may be an item of its own."""
    try:
        place, *rest = row
        numbers = [*place, *rest] if isinstance(place, Iterable) else [place, *rest]
        fits = not isinstance(place, Iterable) or len(numbers) - len(rest) == view.axes
    except (TypeError, ValueError):
        numbers, fits = [], False
    if not fits or len(numbers) - view.axes not in (1, 2):
        raise TypeError(_checks.must_be(name, row, f"{_form(view)}, where until may be left out"))
    until = numbers[-1] if len(numbers) == view.axes + 2 else None
    numbers = [*numbers[: view.axes + 1], math.nan if until is None else until]
    return [_checks.number(name, number) for number in numbers]


def _ticks(column: str, numbers: NDArray[np.float64]) -> NDArray[np.int64]:
    fits = (numbers >= 0) & (numbers <= _core.MAX_TICK) & (numbers == np.floor(numbers))
    if not fits.all():
        at = int(fits.argmin())
        raise ValueError(
            f"`busy[{at}]` has {numbers[at]:.17g} as its {column}, but a tick is a whole number"
            f" from 0 to {_core.MAX_TICK}" + ", or math.inf for no end" * (column == "until")
        )
    return numbers.astype(np.int64)
