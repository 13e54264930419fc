"""Tiles trade their borders, round by round, until nothing changes.

This is the heap-cell method of Chacon and Vladimirsky, "Fast Two-Scale Methods for Eikonal
Equations" (2012), as in the engine's own tiles, with a Dask task for each visit.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _checks
from ._borders import Axis, Borders, Seeds
from ._tiles import DEAREST_SEED, UNREACHED, Blocks, News, NotByTiles, Question, Tile
from ._types import Floats, Progress

if TYPE_CHECKING:
    from ._drafts import Draft


class Tiling:
    """A question on chunked layers, and how they are cut up."""

    def __init__(
        self,
        layers: dict[str, Any],
        rows: Axis,
        columns: Axis,
        cell_sizes: Floats,
        question: Question,
        places: Seeds,
        threads: int,
    ) -> None:
        self.layers, self.rows, self.columns = layers, rows, columns
        self.question, self.places = question, places
        self._cell_sizes, self._threads = cell_sizes, threads

    def tiles(self) -> Iterator[Blocks]:
        return itertools.product(self.rows.tiles, self.columns.tiles)

    def task(self, blocks: Blocks, seeds: Seeds, method: Callable[..., Any], *given: Any) -> Any:
        """A method of `Tile`, which is given the tile's cells last, as a Dask task."""
        rows, columns = self.rows.span(blocks[0]), self.columns.span(blocks[1])
        sizes = self._cell_sizes[rows.cells] if len(self._cell_sizes) > 1 else self._cell_sizes
        pieces = [
            [
                {name: layer[..., y, x] for name, layer in self.layers.items()}
                for x in columns.runs()
            ]
            for y in rows.runs()
        ]
        call = functools.partial(method, Tile(self.question, rows, columns, sizes, seeds), *given)
        return _dask().delayed(call, name=f"wayfield-{method.__name__}", pure=False)(pieces)

    def at_a_time(self) -> int:
        """How many tasks make a round: enough that the workers seldom wait for the last."""
        if self._threads:
            return self._threads
        dask = _dask()
        client: Any = getattr(dask.base.get_scheduler(), "__self__", None)
        if hasattr(client, "nthreads"):
            return 4 * max(sum(client.nthreads().values()), 1)
        return 4 * int(dask.config.get("num_workers", None) or dask.system.CPU_COUNT)


class Settled:
    """The borders of a whole field, from which any tile's costs follow by one search."""

    def __init__(
        self,
        tiling: Tiling,
        progress: Progress | None,
        draft: Draft | None = None,
        *,
        with_nearest: bool = False,
    ) -> None:
        self._tiling = tiling
        rows, columns, places = tiling.rows, tiling.columns, tiling.places
        self._borders = Borders(rows, columns, places)
        shape = rows.blocks, columns.blocks
        #: For each block, its cheapest change that has not been followed yet.
        self._changes = np.full(shape, np.inf)
        homes = rows.block_of(places.y), columns.block_of(places.x)
        np.minimum.at(self._changes, homes, places.costs)
        self._visited = np.zeros(shape, bool)
        self.summaries = np.tile(UNREACHED, (*shape, 1))
        self.searched = 0
        self.blocked_places: set[int] = set(places.nearest.tolist())
        while chosen := self._next_round():
            tasks = [self._visit(blocks, with_nearest, draft) for blocks in chosen]
            for blocks, news in zip(chosen, _compute(tasks), strict=True):
                self._hear(blocks, news)
            if progress:
                progress(0.99 * float(self._visited.mean()))
        costs = self._borders.costs
        if costs.max(where=costs < np.inf, initial=0) > DEAREST_SEED:
            raise NotByTiles(
                f"some costs are above {DEAREST_SEED:g}, which tiles cannot hand on. Bar such"
                " cliffs with `max_uphill` and `max_downhill`, or give a `max_cost`"
            )

    def reaches(self, blocks: Blocks) -> bool:
        return bool(self.summaries[np.ix_(*blocks)][..., 0].any())

    def final_task(self, blocks: Blocks, method: Callable[..., Any], *given: Any) -> Any:
        spans = self._tiling.rows.span(blocks[0]), self._tiling.columns.span(blocks[1])
        seeds = self._borders.within(*spans, inner=False).joined(self._borders.places_in(*spans))
        return self._tiling.task(blocks, seeds.where(seeds.costs < np.inf), method, *given)

    def write(self, raster: str, draft: Draft, progress: Progress | None) -> None:
        tiles = [blocks for blocks in self._tiling.tiles() if self.reaches(blocks)]
        step = self._tiling.at_a_time()
        for first in range(0, len(tiles), step):
            batch = tiles[first : first + step]
            _compute([self.final_task(blocks, Tile.write, raster, draft) for blocks in batch])
            if progress:
                progress(0.99 * (first + len(batch)) / len(tiles))

    def _next_round(self) -> list[Blocks]:
        """The tiles with the cheapest changes. Each waits for a neighbour that comes before it."""
        rows, columns = self._tiling.rows, self._tiling.columns

        def by_tile(fold: np.ufunc, values: Any) -> Any:
            for number, axis in enumerate((rows, columns)):
                values = fold.reduceat(values, [tile.start for tile in axis.tiles], number)
            return values

        cheapest = by_tile(np.minimum, self._changes)
        counts = by_tile(np.add, (self._changes < np.inf).astype(int))
        # Tiles that meet at a corner tie, and the one that only touches it must come last.
        order = np.lexsort((-counts.ravel(), cheapest.ravel()))[: np.count_nonzero(counts)]
        most, chosen, waiting = self._tiling.at_a_time(), list[Blocks](), set()
        taken = np.zeros(self._changes.shape, bool)
        for i, j in zip(*np.unravel_index(order, counts.shape), strict=True):
            if (i, j) not in waiting and len(chosen) < most:
                blocks = self._with_skirt(self._due((rows.tiles[i], columns.tiles[j])))
                if not taken[np.ix_(*blocks)].any():  # A block has one writer at a time.
                    taken[np.ix_(*blocks)] = True
                    chosen.append(blocks)
            waiting |= {(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)}
        return chosen

    def _due(self, tile: Blocks) -> Blocks:
        """A tile that has been searched is read again only where it has changes."""
        if not self._visited[np.ix_(*tile)].all():
            return tile
        changed = np.nonzero(self._changes[np.ix_(*tile)] < np.inf)
        rows, columns = (slice(at.min(), at.max() + 1) for at in changed)
        return tile[0][rows], tile[1][columns]

    def _with_skirt(self, blocks: Blocks) -> Blocks:
        """One more block on each side that has been searched, or along which routes will run.

        Routes weave across a border. Without this, each tile would send changes back to the last.
        """
        area = np.ix_(*blocks)
        changes = self._changes[area]
        entry = np.unravel_index(changes.argmin(), changes.shape)
        is_new = not self._visited[area].all()

        def grown(part: range, visited: NDArray[np.bool_], entered: np.intp) -> range:
            before = is_new and entered == 0 or visited[part.start - 1].all()
            after = is_new and entered == len(part) - 1 or visited[part.stop % len(visited)].all()
            return range(
                max(part.start - int(before), 0), min(part.stop + int(after), len(visited))
            )

        rows, columns = blocks
        down, across = self._visited[:, columns], self._visited[rows].T
        return grown(rows, down, entry[0]), grown(columns, across, entry[1])

    def _visit(self, blocks: Blocks, with_nearest: bool, draft: Draft | None) -> Any:
        spans = self._tiling.rows.span(blocks[0]), self._tiling.columns.span(blocks[1])
        borders, area = self._borders.within(*spans, inner=True), np.ix_(*blocks)
        changes, at_once = self._changes[area], not self._visited[area].all()
        self._changes[area], self._visited[area] = np.inf, True
        seeds = borders.joined(self._borders.places_in(*spans))
        given = changes, len(borders.y), at_once, with_nearest, draft
        return self._tiling.task(blocks, seeds, Tile.visit, *given)

    def _hear(self, blocks: Blocks, news: News) -> None:
        rows, columns = self._tiling.rows, self._tiling.columns
        self._borders.lower(rows.span(blocks[0]), columns.span(blocks[1]), news.borders)
        (i, has_i), (j, has_j) = rows.around(blocks[0]), columns.around(blocks[1])
        np.minimum.at(self._changes, np.ix_(i[has_i], j[has_j]), news.changes[np.ix_(has_i, has_j)])
        for (row, column), summary in news.summaries.items():
            self.summaries[blocks[0][row], blocks[1][column]] = summary
        self.searched += news.searched
        self.blocked_places -= news.open_places


def _compute(tasks: list[Any]) -> Any:
    # Borders travel in the graph, since data that was scattered would be lost with its worker.
    with _dask().config.set({"distributed.admin.large-graph-warning-threshold": "4GB"}):
        return _dask().compute(*tasks)


def _dask() -> Any:
    return _checks.optional("dask", "dask")
