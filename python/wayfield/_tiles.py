"""What a Dask task does with one tile. It depends only on its arguments, so it can run again."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core, _geo, _layers, _speeds
from ._areas import Rect
from ._borders import Seeds, Span
from ._grid import Grid
from ._rules import Rules, chosen_rules
from ._types import Floats

if TYPE_CHECKING:
    from ._drafts import Draft

#: The engine takes no higher starting cost.
DEAREST_SEED = 1e50
#: Some of a tile's blocks: their rows, and their columns.
Blocks = tuple[range, range]
#: Rows of the parts of each layer. There are several where a tile crosses a wrapped edge.
Pieces = list[list[dict[str, Any]]]


class NotByTiles(ValueError):
    """Tiles cannot give this field, though one machine may."""


@dataclass(frozen=True)
class Question:
    """What is the same for all tiles."""

    rules: Rules
    named_rules: dict[str, Any]  #: Those that the caller gave.
    backward: bool
    max_cost: float
    lift: float  #: Added to every cost, so that none is negative.
    speeds: object  #: None; or the one speed of all cells; or a text, where a layer has them.
    crs: object
    nodata: Any
    has_cell_size: bool
    reach: int
    margins: tuple[int, int]  #: The rows and columns from which a wall can be felt.


class News(NamedTuple):
    """What came of a visit."""

    borders: Seeds  #: Those that got cheaper.
    #: For each block and the ring around them, its cheapest change that is still to be followed.
    changes: Floats
    #: For each block that was searched: cells reached, lowest and highest cost, and their box.
    summaries: dict[tuple[int, int], tuple[float, ...]]
    searched: int
    open_places: set[int]  #: The numbers of those that a search could start from.


class Tile:
    def __init__(
        self, question: Question, rows: Span, columns: Span, sizes: Floats, seeds: Seeds
    ) -> None:
        self._question, self._rows, self._columns = question, rows, columns
        self._sizes, self._seeds = sizes, seeds
        self._all = range(len(rows.edges) - 1), range(len(columns.edges) - 1)

    def values(self, raster: str, pieces: Pieces) -> NDArray[Any]:
        """Its final costs or nearest places, once the borders have settled."""
        found = self._search(self._read(pieces), self._all, self._seeds, raster == "nearest")
        area = self._area(found, self._all)
        return found.nearest[area] if raster == "nearest" else self._shown(found.costs[area])

    def write(self, raster: str, draft: Draft, pieces: Pieces) -> None:
        draft.write(*self._corner(self._all), self.values(raster, pieces))

    def visit(
        self,
        changes: Floats,
        border_cells: int,
        at_once: bool,
        with_nearest: bool,
        draft: Draft | None,
        pieces: Pieces,
    ) -> News:
        """Searches all its blocks at once, or else those with changes, one by one.

        The first `border_cells` of its seeds are those of the borders, and the rest are places.
        """
        layers = self._read(pieces)
        seeds = copy.deepcopy(self._seeds)
        changes = np.pad(changes, 1, constant_values=np.inf)
        latest: dict[Blocks, _Found] = {}
        searched, open_places = 0, set[int]()
        for blocks in [self._all] if at_once else _cheapest_first(changes[1:-1, 1:-1]):
            found = latest[blocks] = self._search(layers, blocks, seeds, with_nearest)
            searched += found.costs.size
            own = seeds.where(found.seeds[found.seeds >= border_cells])
            is_open = found.costs[own.y - found.top, own.x - found.left] < np.inf
            open_places.update(own.nearest[is_open].tolist())
            at = found.seeds[found.seeds < border_cells]
            y, x = seeds.y[at] - found.top, seeds.x[at] - found.left
            gains = found.costs[y, x] < seeds.costs[at]
            at, y, x = at[gains], y[gains], x[gains]
            seeds.costs[at] = found.costs[y, x]
            if with_nearest:
                seeds.nearest[at] = found.nearest[y, x]
            self._wake(seeds.where(at), changes)
            changes[1:, 1:][_slices(blocks)] = np.inf
        summaries: dict[tuple[int, int], tuple[float, ...]] = {}
        for blocks, found in latest.items():
            summaries |= {(i, j): self._summary(found, i, j) for i in blocks[0] for j in blocks[1]}
            if draft is not None:
                costs = found.costs[self._area(found, blocks)]
                draft.write(*self._corner(blocks), self._shown(costs))
        cheaper = seeds.where(seeds.costs < self._seeds.costs)
        return News(cheaper, changes, summaries, searched, open_places)

    def _read(self, pieces: Pieces) -> dict[str, NDArray[Any]]:
        question = self._question

        def plain(piece: dict[str, Any]) -> dict[str, NDArray[Any]]:
            given = dict(piece)
            ground = _geo.take_rasters(
                given, question.crs, question.has_cell_size, question.nodata, "none"
            )
            if ground:  # Its cells may show that the unit of its heights is in doubt.
                chosen_rules(ground.rules, None, question.named_rules, has_heights=False)
            return _layers.plain_layers(given)

        try:
            parts = [[plain(piece) for piece in row] for row in pieces]
        except ValueError as error:
            raise self._refusal(error) from None
        if len(parts) == len(parts[0]) == 1:
            return parts[0][0]

        def layer(part: dict[str, NDArray[Any]], name: str) -> NDArray[Any]:
            """Only the parts that have masked cells may have walls."""
            return part.get(name, np.zeros(next(iter(part.values())).shape, np.uint8))

        names = {name for row in parts for part in row for name in part}
        return {name: np.block([[layer(p, name) for p in row] for row in parts]) for name in names}

    def _refusal(self, error: ValueError, top: int = 0, left: int = 0) -> NotByTiles:
        corner = f"{self._columns.cells[left]},{self._rows.cells[top]}"
        return NotByTiles(f"in the tile whose cells count from {corner}: {error}")

    def _search(
        self, layers: dict[str, NDArray[Any]], blocks: Blocks, seeds: Seeds, with_nearest: bool
    ) -> _Found:
        question = self._question
        cuts, ends = [], []
        inside = np.ones(len(seeds.y), bool)
        for span, part, margin, at in zip(
            (self._rows, self._columns), blocks, question.margins, seeds[:2], strict=True
        ):
            first = int(span.edges[part.start])
            stop = min(int(span.edges[part.stop]) + question.reach, span.stop)
            inside &= (at >= first) & (at < stop)
            cuts.append(slice(max(first - margin, 0), stop + margin))
            ends.append([0] * (0 < margin <= first) + [-1] * (0 < margin <= len(span.cells) - stop))
        window: dict[str, Any] = {name: layer[tuple(cuts)] for name, layer in layers.items()}
        height, width = next(iter(window.values())).shape
        if any(ends):
            # A wall stands for all that lies beyond, so that no step seems cheaper than it is.
            walls = window["walls"] = np.array(window.get("walls", np.zeros((height, width), bool)))
            walls[ends[0], :] = walls[:, ends[1]] = 1
        top, left = cuts[0].start, cuts[1].start
        held = np.flatnonzero(inside)
        starts = seeds.where(held[seeds.costs[held] <= DEAREST_SEED])
        query = {
            "places": np.stack([starts.x - left, starts.y - top], axis=1, dtype=np.int32),
            # A cost may pass the limit by its rounding, but a starting cost may not.
            "start_costs": np.minimum(starts.costs, question.max_cost),
            "max_cost": question.max_cost,
            "directions": with_nearest,
        }
        paces = _speeds.take_paces(window, question.speeds)
        window = window or {"width": width, "height": height}
        try:
            grid = Grid(**window, cell_size=self._sizes[cuts[0] if len(self._sizes) > 1 else 0])
            _speeds.apply(grid._cells, paces, question.rules)
        except ValueError as error:
            raise self._refusal(error, top, left) from None
        costs = np.broadcast_to(np.inf, (height, width))
        nearest = np.broadcast_to(np.int32(-1), (height, width))
        if len(starts.y):
            engine = _core.on_grid(grid._cells, vars(question.rules), False)
            field = engine.field(query, question.backward, 1, None)
            costs = _laid_over(costs, field.costs(), Rect(*field.bounds()))
            if with_nearest and (seed := field.nearest()) is not None:
                places = np.append(starts.nearest, np.int32(-1))[seed]
                nearest = _laid_over(nearest, places, Rect(*field.bounds()))
        return _Found(top, left, costs, nearest, held)

    def _wake(self, cheaper: Seeds, changes: Floats) -> None:
        """Marks every block that holds one of these cells."""
        holders = []
        for span, at in zip((self._rows, self._columns), cheaper[:2], strict=True):
            own = np.searchsorted(span.edges, at, "right")
            holders.append((own, own - (at - span.edges[own - 1] < self._question.reach)))
        for i in holders[0]:
            for j in holders[1]:
                np.minimum.at(changes, (i, j), cheaper.costs)

    def _area(self, found: _Found, blocks: Blocks) -> tuple[slice, slice]:
        """The blocks' own cells, in what a search found."""
        (rows, columns), down, across = blocks, self._rows.edges, self._columns.edges
        return (
            slice(down[rows.start] - found.top, down[rows.stop] - found.top),
            slice(across[columns.start] - found.left, across[columns.stop] - found.left),
        )

    def _corner(self, blocks: Blocks) -> tuple[int, int]:
        """The row and the column of the raster at which the blocks begin."""
        top, left = self._rows.edges[blocks[0].start], self._columns.edges[blocks[1].start]
        return int(self._rows.cells[top]), int(self._columns.cells[left])

    def _shown(self, costs: Floats) -> Floats:
        shown = costs - self._question.lift
        shown[shown == np.inf] = np.nan
        return shown

    def _summary(self, found: _Found, i: int, j: int) -> tuple[float, ...]:
        block = range(i, i + 1), range(j, j + 1)
        costs = found.costs[self._area(found, block)]
        reached, highest, box = costs.size, costs.max(), Rect(0, 0, *costs.shape[::-1])
        if highest == np.inf:
            finite = costs < np.inf
            if not (reached := int(np.count_nonzero(finite))):
                return UNREACHED
            highest = costs.max(where=finite, initial=0)
            x, y = (np.flatnonzero(finite.any(axis=axis)) for axis in (0, 1))
            box = Rect(x[0], y[0], x[-1] + 1 - x[0], y[-1] + 1 - y[0])
        top, left = np.add(self._corner(block), (box.y, box.x))
        return reached, costs.min(), highest, left, top, left + box.width, top + box.height


UNREACHED = (0, np.inf, 0, np.inf, np.inf, 0, 0)


class _Found(NamedTuple):
    """One search, whose first cell is at `top` and `left` in the tile."""

    top: int
    left: int
    costs: Floats
    nearest: NDArray[np.int32]
    seeds: NDArray[np.intp]  #: Which of the tile's seeds lie in its blocks.


def _laid_over(blank: NDArray[Any], values: NDArray[Any] | None, area: Rect) -> NDArray[Any]:
    if values is None or values.shape == blank.shape:
        return blank if values is None else values
    whole = blank.copy()
    whole[area.y : area.y + area.height, area.x : area.x + area.width] = values
    return whole


def _slices(blocks: Blocks) -> tuple[slice, ...]:
    return tuple(slice(part.start, part.stop) for part in blocks)


def _cheapest_first(changes: Floats) -> Iterator[Blocks]:
    """The caller updates `changes` after each."""
    while changes.min() < np.inf:
        i, j = map(int, np.unravel_index(changes.argmin(), changes.shape))
        yield range(i, i + 1), range(j, j + 1)
