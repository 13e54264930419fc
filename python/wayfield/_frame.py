from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ._stored import Stored
from ._types import Cells, Floats

# In cells: a point this near a border is on it. Decimal coordinates seldom hit one exactly.
ON_BORDER = 1e-6


@dataclass(frozen=True)
class Frame(Stored):
    """Where the cells lie in a map's own coordinates.

    Attributes:
        origin: The outer corner of cell (0, 0).
        column: The step from a cell to the one on its right.
        row: The step from a cell to the one below it.
        unit: Of a step's length, such as "m".
        crs: The coordinate system as WKT; empty if it is not known.
    """

    origin: tuple[float, float] = (0.0, 0.0)
    column: tuple[float, float] = (1.0, 0.0)
    row: tuple[float, float] = (0.0, 1.0)
    unit: str = ""
    crs: str = field(default="", repr=False)

    def centre(self, cells: ArrayLike) -> Floats:
        """The centre of one (x, y) cell, or of each row of an array of them."""
        steps = np.array([self.column, self.row], dtype=np.float64)
        centres: Floats = (np.asarray(cells, dtype=np.float64) + 0.5) @ steps + self.origin
        return centres

    def in_cells(self, points: ArrayLike) -> Floats:
        """Points as columns and rows with fractions."""
        offsets = np.asarray(points, dtype=np.float64) - self.origin
        x, y = offsets[..., 0], offsets[..., 1]
        (a, b), (c, d) = self.column, self.row
        cells: Floats = np.stack([x * d - y * c, y * a - x * b], axis=-1) / (a * d - b * c)
        return cells

    def cell_at(self, points: ArrayLike) -> Cells:
        """The (x, y) cell that holds each point. It may be outside the grid, as it is for NaN.

        A point on a border, to a millionth of a cell, is in the later column or row.
        """
        with np.errstate(invalid="ignore", over="ignore"):
            cells = np.nan_to_num(np.floor(self.in_cells(points) + ON_BORDER), nan=-1)
        return np.asarray(cells.clip(-(2**30), 2**30), dtype=np.intp)

    def _numbers(self) -> tuple[float, ...]:
        return (*self.origin, *self.column, *self.row)
