"""What `Field.steer` and `LiveField.steer` share."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _areas, _checks
from ._places import View
from ._types import Floats


def steered(
    steer: Callable[[NDArray[np.int32], Floats], Floats] | None,
    view: View,
    cell: ArrayLike,
    offset: ArrayLike,
) -> Floats:
    """Takes the arguments of `Field.steer` to the engine's function, and brings its answer back."""
    cells = view.cells("cell", cell)
    offsets = _checks.real_array("offset", offset)
    if offsets.shape not in ((2,), cells.shape) or not np.isfinite(offsets).all():
        raise ValueError(_checks.must_be("offset", offset, "two numbers, or two for each cell"))
    if (np.abs(offsets) > 1).any():
        raise ValueError(_checks.must_be("offset", offset, "within a cell of the cell's centre"))
    xy = slice(None, None, 1 if view.order == "xy" else -1)
    offsets = np.ascontiguousarray(np.broadcast_to(offsets, cells.shape)[:, xy], np.float64)
    ways = steer(cells, offsets)[:, xy] if steer else np.zeros(cells.shape)
    single = not (isinstance(cell, set) or _areas.is_area(cell)) and np.shape(cell) == (view.axes,)
    return ways.reshape(2) if single else ways
