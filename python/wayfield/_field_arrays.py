from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _areas, _core
from ._areas import Area, Cuboid, Rect
from ._places import View
from ._types import Floats


class FieldArrays:
    """The members of a `Field` that give its arrays."""

    _view: View
    #: The engine's rectangle of the cells that these arrays hold.
    _bounds: Rect
    _costs: Floats | None
    _directions: NDArray[np.uint8] | None
    _find_nearest: Callable[[], NDArray[np.int32] | None]

    @property
    def bounds(self) -> Rect | Cuboid:
        """A rectangle or box that holds every cell that was reached.

        If the query had a `max_cost`, it is the smallest that does.
        """
        return self._bounds if self._view.depth is None else self._block

    @cached_property
    def costs(self) -> Floats:
        """Each cell's cost; infinite where there is no route."""
        return self.costs_in(self._whole())

    @cached_property
    def directions(self) -> NDArray[np.uint8] | None:
        """A code for each cell's step toward its nearest place.

        It is None if the rules depend on the heading, or if the query had `directions=False`.

        The code is 0 at a place where routes end. 1 to 8 run clockwise from east, so 2 is x+1, y+1.
        9 to 16 are knight's moves, clockwise from x+2, y+1. Leaps start at 17, `LONG_MOVES` at 217
        and `VERTICAL_MOVES` at 233. 254 is a link, and 255 means that there is no route. Hexagons
        use six of the first eight codes. A step may cross a wrapped edge.
        """
        return self.directions_in(self._whole())

    @cached_property
    def nearest(self) -> NDArray[np.int32] | None:
        """For each cell, the index of its nearest place, or -1. It is None without `directions`."""
        if self and self._directions is None:
            return None
        return self._crop(self._find_nearest(), self._whole(), np.int32(-1))

    @property
    def reached(self) -> int:
        """How many cells have a route."""
        return int(np.count_nonzero(np.isfinite(self._held_costs())))

    @property
    def max_cost(self) -> float:
        """The highest finite cost."""
        costs = self._held_costs()
        return float(costs.max(where=np.isfinite(costs), initial=self.min_cost))

    @property
    def min_cost(self) -> float:
        """The lowest cost, which is 0 unless there are `start_costs`."""
        return 0.0 if self._costs is None else float(self._costs.min())

    def costs_in(self, area: Area) -> Floats:
        """The costs of one area, such as `bounds`."""
        return self._crop(self._costs, area, np.float64(np.inf))

    def directions_in(self, area: Area) -> NDArray[np.uint8] | None:
        """The directions of one area, such as `bounds`."""
        if self and self._directions is None:
            return None
        return self._crop(self._directions, area, np.uint8(_core.NO_DIRECTION))

    @cached_property
    def _block(self) -> Cuboid:
        rows = np.flatnonzero(np.isfinite(self._held_costs()).any(axis=1)) + self._bounds.y
        if len(rows) == 0:
            return Cuboid(0, 0, 0, 0, 0, 0)
        cells = self._view.unstacked(np.outer(rows, (0, 1)))
        (_, y, z), (_, height, depth) = cells.min(0).tolist(), (np.ptp(cells, 0) + 1).tolist()
        return Cuboid(self._bounds.x, y, z, self._bounds.width, height, depth)

    def _held_costs(self) -> Floats:
        return np.empty((0, 0)) if self._costs is None else self._costs

    def _whole(self) -> Rect | Cuboid:
        return _areas.whole(self._view.shape)

    def _at(self, values: NDArray[Any] | None, cell: tuple[int, int], outside: float) -> Any:
        x, y = cell[0] - self._bounds.x, cell[1] - self._bounds.y
        inside = 0 <= x < self._bounds.width and 0 <= y < self._bounds.height
        return values[y, x] if inside and values is not None else outside

    def _crop(self, values: NDArray[Any] | None, area: Area, outside: np.generic) -> NDArray[Any]:
        def read(part: Rect) -> NDArray[Any]:
            return _areas.cropped(values, self._bounds, part, outside)

        found = _areas.values_in(area, self._view.shape, read, outside)
        found.flags.writeable = False
        return found
