"""Travel as speeds, which a grid keeps as costs: the seconds that a level metre takes."""

import math
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._rules import Rules


def is_one_speed(speeds: object) -> bool:
    return isinstance(speeds, Real)


def take_paces(layers: dict[str, NDArray[Any]], speeds: Any) -> NDArray[np.float64] | None:
    """`layers` holds them as "speeds", unless there is one speed for all, or none."""
    if not is_one_speed(speeds):
        if speeds is None:
            return None
        paces = np.ascontiguousarray(layers.pop("speeds"), np.float64)
        return paces.reshape(-1, paces.shape[-1])
    if not 0 < speeds < math.inf:
        raise ValueError(f"`speeds` is {speeds}, but must be above 0, in km/h")
    return np.full((1, 1), 3.6 / float(speeds))


def apply(cells: _core.Grid, paces: NDArray[np.float64] | None, usual: Rules) -> Rules:
    """For a grid that is being made. Returns its usual rules."""
    if paces is None:
        return usual
    _core.apply_paces(cells, paces)
    return replace(usual, walk="tobler") if cells.has_heights else usual
