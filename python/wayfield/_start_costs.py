"""The starting costs of a field's places."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks
from ._places import View
from ._types import Floats


def checked(view: View, given: ArrayLike) -> Floats:
    """One number, a row of them, or a layer in which infinity marks the cells that are no place."""
    costs = _checks.real_array("start_costs", given).astype(np.float64)
    if (masked := _checks.mask_of(given)) is not None:
        costs[masked] = np.inf
    if costs.ndim < 2:
        return costs
    view.require_shape("start_costs", costs.shape)
    costs[~np.isfinite(costs)] = np.inf
    return costs


def places_of(layer: Floats) -> NDArray[np.bool_]:
    if not (places := np.isfinite(layer)).any():
        raise ValueError("`start_costs` has no finite number, so there is no place")
    return places


def at_cells(layer: NDArray[Any], cells: NDArray[np.int32]) -> NDArray[Any]:
    """The values of an array of the grid's shape at the engine's cells."""
    values: NDArray[Any] = layer.reshape(-1, layer.shape[-1])[cells[:, 1], cells[:, 0]]
    return values


def for_each(cells: NDArray[np.int32], costs: Floats, zones: NDArray[Any] | None = None) -> Floats:
    """One for each cell. With `zones`, a row of costs has one for each zone."""
    count = len(cells) if zones is None else int(zones[-1]) + 1
    if costs.ndim >= 2:
        return at_cells(costs, cells)
    if costs.ndim == 1 and len(costs) != count:
        raise ValueError(
            f"the number of `start_costs` is {len(costs)}, but must be that of the places, which"
            f" is {count}"
        )
    each = np.full(count, costs)
    return each if zones is None else each[zones]
