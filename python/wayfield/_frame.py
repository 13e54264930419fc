from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _checks, _core
from ._stored import Stored
from ._types import Cells, Floats, Hex

_Array = TypeVar("_Array", Cells, Floats)


@dataclass(frozen=True)
class Frame(Stored):
    """Converts between cells and a map's own coordinates, such as metres or degrees.

    Attributes:
        origin: The outer corner of cell (0, 0).
        column: The step from a cell to the one on its right.
        row: The step from a cell to the one below it.
        unit: The unit of lengths, such as "m".
        crs: The coordinate system as WKT; empty if it is not known.
        hex: Which rows or columns of hexagons are shifted by half a cell. It is None for squares.
    """

    origin: tuple[float, float] = (0.0, 0.0)
    column: tuple[float, float] = (1.0, 0.0)
    row: tuple[float, float] = (0.0, 1.0)
    unit: str = ""
    crs: str = field(default="", repr=False)
    hex: Hex | None = None

    def centre(self, cells: ArrayLike) -> Floats:
        """The centre of one (x, y) cell, or of each row of an array of them."""
        return self._each_pair(_core.centres, "cells", cells)

    def in_cells(self, points: ArrayLike) -> Floats:
        """Converts points to fractional columns and rows."""
        return self._each_pair(_core.in_cells, "points", points)

    def cell_at(self, points: ArrayLike) -> Cells:
        """The (x, y) cell that holds each point. It may be outside the grid, as it is for NaN.

        A point on a border, to a millionth of a cell, is in the later column or row.
        """
        return self._each_pair(_core.cells_at, "points", points)

    def _each_pair(
        self, convert: Callable[[object, Floats], _Array], name: str, given: ArrayLike
    ) -> _Array:
        pairs = np.array(given, dtype=np.float64, order="C")
        if pairs.shape[-1:] != (2,):
            raise ValueError(_checks.must_be(name, given, "(x, y), or rows of them"))
        return convert(self, pairs.reshape(-1, 2)).reshape(pairs.shape)
