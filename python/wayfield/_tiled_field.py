from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _checks, _chunked, _drafts, _zones
from ._areas import Area, Rect, checked_rect
from ._borders import Axis
from ._field import Field
from ._places import PLACE
from ._rounds import Settled
from ._rules import Rules
from ._tiles import Blocks, Tile
from ._types import File, Floats, PlaceKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack
    from xarray import DataArray

#: What `Field` keeps of a search on one machine.
_OF_ONE_MACHINE = ("_found", "_view", "_places", "_costs", "_directions", "_find_nearest")


class TiledField(Field):
    """The `Field` of chunked layers, which Dask found tile by tile.

    It keeps only the costs on the tiles' borders, and searches a tile again when its cells are
    asked for. So its layers must stay readable and unchanged. `cost`, `costs_in`, `to_xarray`,
    `to_rasterio` and a .zarr or .tif of `save` work at any size. Directions, routes and pictures
    come from one more search, of the whole raster on this machine, and are refused where that does
    not fit.
    """

    def __init__(
        self,
        name: str,
        places: object,
        rules: Rules | None,
        keywords: Mapping[str, Any],
        output: File | None,
        on_one_machine: Callable[[], Field],
        /,
    ) -> None:
        plan = _chunked.plan(name, places, rules, keywords)
        self._tiling, self._plain_view, self._sources, failure = plan
        self._on_one_machine, self._progress = on_one_machine, _checks.work(keywords)[1]
        self._exact, self._inward = True, name == "goal"
        by_parts = output is not None and _is_by_parts(output, "costs")
        if output is not None and not by_parts:
            shape = self._plain_view.height, self._plain_view.width
            _chunked.require_memory(shape, "tiles write `output` only as .zarr or .tif")
        with contextlib.ExitStack() as stack:
            draft = stack.enter_context(self._drafting(output, "costs")) if by_parts else None
            self._settled = Settled(self._tiling, self._progress, draft)
            self._status = "found" if self.reached else failure  # type: ignore[assignment]
            if draft and self:
                draft.commit(self.min_cost, self.max_cost)
        self._bounds = self._whole() if self else Rect(0, 0, 0, 0)
        if self and self._tiling.question.max_cost < np.inf:
            boxes = self._settled.summaries[..., 3:].reshape(-1, 4)
            left, top, right, bottom = map(int, (*boxes[:, :2].min(0), *boxes[:, 2:].max(0)))
            self._bounds = Rect(left, top, right - left, bottom - top)
        if output is not None and self and not by_parts:
            self.save(output)
        if self and _zones.are_features(self._plain_view, places):
            blocked = sorted(self._settled.blocked_places)
            _zones.warn_of_blocked(self._plain_view, name, self._sources, blocked)
        self._finish()

    @property
    def passes(self) -> float:
        """How many times each cell was searched, on average, to settle the tiles' borders."""
        return self._settled.searched / (self._plain_view.width * self._plain_view.height)

    @property
    def bounds(self) -> Rect:
        """A rectangle that holds every cell that was reached. See `Field.bounds`."""
        return self._bounds

    @property
    def cost_unit(self) -> str:
        """The unit of its costs. See `Route.cost_unit`."""
        return self._plain_view.cost_unit

    @property
    def reached(self) -> int:
        """How many cells have a route."""
        return int(self._settled.summaries[..., 0].sum())

    @property
    def min_cost(self) -> float:
        """The lowest cost, which is 0 unless there are `start_costs`."""
        lowest = self._settled.summaries[..., 1].min() - self._tiling.question.lift
        return float(lowest) if self else 0.0

    @property
    def max_cost(self) -> float:
        """The highest finite cost."""
        highest = self._settled.summaries[..., 2].max() - self._tiling.question.lift
        return float(highest) if self else 0.0

    def costs_in(self, area: Area) -> Floats:
        """The costs of one area. Only the blocks under it are searched."""
        x, y, width, height = checked_rect(area, self._plain_view.shape)
        _chunked.require_memory((height or 1, width or 1), "these costs are asked for as one array")
        costs = np.full((height, width), np.inf)
        rows, columns = self._tiling.rows, self._tiling.columns
        down, across = _parts(rows, y, y + height), _parts(columns, x, x + width)
        if down and across:
            top, left = rows.edges[down[0].start], columns.edges[across[0].start]
            lazy = self._lazy("costs", down, across)[max(y - top, 0) :, max(x - left, 0) :]
            into = costs[max(-y, 0) :, max(-x, 0) :][: lazy.shape[0], : lazy.shape[1]]
            into[...] = lazy[: into.shape[0], : into.shape[1]]
            into[np.isnan(into)] = np.inf
        costs.flags.writeable = False
        return costs

    def cost(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> float:
        """One cell's cost; infinite where there is no route. For many, use `costs_in`."""
        _checks.only(keywords, PLACE)
        x, y = self._plain_view.under(keywords).cell("cell", cell)
        return float(self.costs_in(Rect(x, y, 1, 1))[0, 0])

    def to_xarray(self, raster: Literal["costs", "nearest"] = "costs") -> DataArray:
        """A lazy array with a chunk for each tile. No route is NaN, or -1 in "nearest"."""
        _checks.choice("raster", raster, ("costs", "nearest"))
        lazy = self._lazy(raster, self._tiling.rows.tiles, self._tiling.columns.tiles)
        return self._sheet(raster).placed(lazy)

    def to_rasterio(self, file: File | None = None) -> Any:
        """The costs as an open rasterio dataset. A `file` is written tile by tile."""
        if file is None:
            return super().to_rasterio()
        self._write(file, "costs", exact_geotiff=True)
        return _checks.optional("rasterio", "geo").open(os.fsdecode(file))

    def save(
        self, file: File, raster: Literal["costs", "directions", "nearest", "corners"] = "costs"
    ) -> None:
        """Like `Field.save`. Costs and nearest places go to .zarr and .tif tile by tile."""
        if not _is_by_parts(file, raster):
            return super().save(file, raster)
        if not self:
            raise ValueError(f"there is no field to write ({self.status})")
        self._write(file, raster)

    def _write(self, file: File, raster: str, exact_geotiff: bool = False) -> None:
        with self._drafting(file, raster, exact_geotiff) as draft:
            self._borders_for(raster).write(raster, draft, self._progress)
            draft.commit(self.min_cost, self.max_cost)
        self._finish()

    def _finish(self) -> None:
        if self._progress:
            self._progress(1.0)

    def _sheet(self, raster: str) -> _drafts.Sheet:
        view, block = self._plain_view, (self._tiling.rows.block, self._tiling.columns.block)
        shape = view.height, view.width
        return _drafts.Sheet(raster, shape, block, view.frame, view.cost_unit, self._categories)

    def _drafting(self, file: Any, raster: str, exact_geotiff: bool = False) -> Any:
        for name, layer in self._tiling.layers.items():
            source = getattr(layer, "encoding", {}).get("source")
            if source and os.path.realpath(source) == os.path.realpath(os.fsdecode(file)):
                raise ValueError(f"{source} is the file of `{name}`, which the field still reads")
        return _drafts.drafting(file, self._sheet(raster), exact_geotiff=exact_geotiff)

    def _borders_for(self, raster: str) -> Settled:
        return self._settled_with_nearest if raster == "nearest" else self._settled

    @cached_property
    def _settled_with_nearest(self) -> Settled:
        """Tracing the nearest places takes time, which a field of costs alone is spared."""
        return Settled(self._tiling, None, with_nearest=True)

    def _lazy(self, raster: str, down: list[range], across: list[range]) -> Any:
        arrays = _checks.optional("dask.array", "dask")
        settled, blank = self._borders_for(raster), self._sheet(raster).blank
        rows, columns = self._tiling.rows, self._tiling.columns

        def chunk(blocks: Blocks) -> Any:
            shape = rows.cells_in(blocks[0]), columns.cells_in(blocks[1])
            if not settled.reaches(blocks):
                return arrays.full(shape, blank, chunks=-1)
            task = settled.final_task(blocks, Tile.values, raster)
            return arrays.from_delayed(task, shape, blank.dtype)

        return arrays.block([[chunk((i, j)) for j in across] for i in down])

    def _whole(self) -> Rect:
        return Rect(0, 0, self._plain_view.width, self._plain_view.height)

    @cached_property
    def _in_memory(self) -> Field:
        _chunked.require_memory(
            (self._plain_view.height, self._plain_view.width),
            "tiles give only costs and nearest places, by `costs_in`, `to_xarray` and `save`",
        )
        return self._on_one_machine()

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name not in _OF_ONE_MACHINE:
                raise AttributeError(f"'TiledField' object has no attribute {name!r}")
            return getattr(self._in_memory, name)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle keeps its numbers, so it is that of a plain field."""
        return object.__new__, (Field,), self._in_memory.__getstate__()


def _is_by_parts(file: File, raster: str) -> bool:
    _checks.path(file)
    return raster in ("costs", "nearest") and (_drafts.is_zarr(file) or _drafts.is_geotiff(file))


def _parts(axis: Axis, first: int, end: int) -> list[range]:
    """For each tile, its blocks that hold some of these cells."""
    first, end = max(first, 0), min(end, axis.size)
    low, high = axis.block_of(np.array([first, end - 1]))
    parts = (range(max(tile.start, low), min(tile.stop, high + 1)) for tile in axis.tiles)
    return [part for part in parts if part and first < end]
