"""The members of `Route` that say when it is where."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._places import View


class Wait(NamedTuple):
    """A route stays in this cell from the tick `time` to the tick `until`, and then steps on."""

    cell: tuple[int, ...]
    time: int
    until: int


class RouteTicks:
    __slots__ = ()
    _found: _core.Route
    _view: View

    @property
    def start_time(self) -> int | None:
        """With `busy` and a path: the tick of its first cell. Otherwise None."""
        return self._found.start_time

    @property
    def arrival(self) -> int | None:
        """With `busy` and a path: the tick of its last cell."""
        return None if self.start_time is None else self.start_time + self._found.steps

    @property
    def ticks(self) -> NDArray[np.int64] | None:
        """With `busy` and a path: the tick of each cell of the `path`."""
        if self.start_time is None:
            return None
        return np.arange(self._found.steps + 1, dtype=np.int64) + self.start_time

    @property
    def waits(self) -> tuple[Wait, ...]:
        """Where and when it stands still, with cells in the query's `order`."""
        numbers = self._view.numbers
        return tuple(Wait(numbers(x, y), *ticks) for x, y, *ticks in self._found.waits())

    @property
    def waited(self) -> int:
        """How many of its `steps` are waits."""
        return self._found.waited


def cost_unit(view: View, routes: list[_core.Route]) -> str:
    """A cost that pays for waits is no distance, though it may be a time."""
    unit = view.cost_unit
    return "" if unit not in ("", "s") and any(route.waited for route in routes) else unit
