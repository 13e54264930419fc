"""How a large raster is cut up, and the costs that are kept on the cuts.

A *tile* is what one Dask task searches. It is cut into *blocks*, so that a later visit can redo
only a part. Each block reaches a few lines into the next, as far as the longest step, so that every
step lies inside some block. Those shared lines are the *borders*.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._types import Cells, Floats

#: A tile of this side takes about 500 MB while it is searched.
LARGEST_TILE = 4096
_LARGEST_BLOCK = 256


class Span(NamedTuple):
    """Some blocks along one axis. Positions count along `cells`."""

    cells: Cells  #: The columns or rows to read. They start again at 0 after a wrapped edge.
    edges: Cells  #: Where each block begins, and where the last one ends.
    stop: int  #: Where the last block's border ends.

    def runs(self) -> list[slice]:
        """The cells, as slices of the raster."""
        parts = np.split(self.cells, np.flatnonzero(np.diff(self.cells) != 1) + 1)
        return [slice(int(part[0]), int(part[-1]) + 1) for part in parts]


class Axis:
    """The cuts across the columns, or across the rows."""

    def __init__(self, size: int, chunk: int, wraps: bool, reach: int, margin: int) -> None:
        self.size, self.wraps, self.reach, self.margin = size, wraps, reach, margin
        # A task has a price of its own, so a large raster's small chunks are joined.
        side = min(chunk * math.ceil(min(size / 16, LARGEST_TILE / 2) / chunk), LARGEST_TILE)
        wanted = max(min(side // 4, _LARGEST_BLOCK), 8, 2 * margin)
        self.block: int = 2 ** (wanted.bit_length() - 1)
        # The last block takes in a remainder that is narrower than a step.
        self.edges = np.append(np.arange(0, max(size - reach + 1, 1), self.block), size)
        self.blocks = len(self.edges) - 1
        each = math.ceil(side / self.block)
        self.tiles = [range(i, min(i + each, self.blocks)) for i in range(0, self.blocks, each)]
        cells = np.arange(size)
        on_border = cells - self.edges[self.block_of(cells)] < reach
        self.lines = int(on_border.sum())
        #: For each cell, the number of its line among the borders, or -1.
        self.line_of = np.where(on_border, np.cumsum(on_border) - 1, -1)

    def block_of(self, cells: NDArray[Any]) -> Cells:
        return np.asarray(np.minimum(cells // self.block, self.blocks - 1), np.intp)

    def cells_in(self, blocks: range) -> int:
        return int(self.edges[blocks.stop] - self.edges[blocks.start])

    def span(self, blocks: range) -> Span:
        edges = self.edges[blocks.start : blocks.stop + 1]
        first, stop = edges[0] - self.margin, edges[-1] + self.reach
        end = stop + self.margin
        if not self.wraps:
            first, stop, end = max(first, 0), min(stop, self.size), min(end, self.size)
        return Span(np.arange(first, end) % self.size, edges - first, int(stop - first))

    def around(self, blocks: range) -> tuple[Cells, NDArray[np.bool_]]:
        """The blocks with one more at each end, and which of those there are."""
        numbers = np.arange(blocks.start - 1, blocks.stop + 1)
        return numbers % self.blocks, self.wraps | (numbers >= 0) & (numbers < self.blocks)


class Seeds(NamedTuple):
    """Cells from which a search starts."""

    y: NDArray[np.int32]
    x: NDArray[np.int32]
    costs: Floats
    nearest: NDArray[np.int32]  #: The place that each cost comes from.

    def where(self, chosen: Any) -> "Seeds":
        return Seeds(*(column[chosen] for column in self))

    def joined(self, other: "Seeds") -> "Seeds":
        pairs: Any = zip(self, other, strict=True)
        return Seeds(*(np.concatenate(pair) for pair in pairs))


class Borders:
    """The cheapest known cost of each border cell, and the field's own places."""

    def __init__(self, rows: Axis, columns: Axis, places: Seeds) -> None:
        self._rows, self._columns = rows, columns
        self._places = places.where(np.argsort(places.y, kind="stable"))
        count = rows.lines * columns.size + rows.size * columns.lines
        self.costs = np.full(count, np.inf)
        self._nearest = np.zeros(count, np.int32)

    def places_in(self, rows: Span, columns: Span) -> Seeds:
        top, left = rows.cells[rows.edges[0]], columns.cells[columns.edges[0]]
        first, end = np.searchsorted(self._places.y, [top, top + np.ptp(rows.edges)])
        found = self._places.where(slice(first, end))
        found = found.where((found.x >= left) & (found.x < left + np.ptp(columns.edges)))
        down, across = int(rows.edges[0] - top), int(columns.edges[0] - left)
        return found._replace(y=found.y + down, x=found.x + across)

    def within(self, rows: Span, columns: Span, *, inner: bool) -> Seeds:
        """The border cells around some blocks, and with `inner` those between them too."""

        def split(axis: Axis, span: Span) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
            at = np.arange(span.edges[0], span.stop, dtype=np.int32)
            outer = (at < span.edges[0] + axis.reach) | (at >= span.edges[-1])
            return at, axis.line_of[span.cells[at]] >= 0 if inner else outer

        (ys, along), (xs, down) = split(self._rows, rows), split(self._columns, columns)
        lines = np.meshgrid(xs, ys[along]), np.meshgrid(xs[down], ys[~along])
        x, y = (
            np.concatenate([one.ravel(), other.ravel()]) for one, other in zip(*lines, strict=True)
        )
        ids = self._ids(rows.cells[y], columns.cells[x])
        return Seeds(y, x, self.costs[ids], self._nearest[ids])

    def lower(self, rows: Span, columns: Span, found: Seeds) -> None:
        ids = self._ids(rows.cells[found.y], columns.cells[found.x])
        # A tile that goes all the way round holds some cells twice.
        np.minimum.at(self.costs, ids, found.costs)
        cheapest = self.costs[ids] == found.costs
        self._nearest[ids[cheapest]] = found.nearest[cheapest]

    def _ids(self, y: Cells, x: Cells) -> Cells:
        rows, columns = self._rows, self._columns
        in_column = rows.lines * columns.size + y * columns.lines + columns.line_of[x]
        return np.where(rows.line_of[y] >= 0, rows.line_of[y] * columns.size + x, in_column)
