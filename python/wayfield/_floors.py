"""A building from flat grids in memory. `load` stacks files, and can also align them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core, _layers
from ._geo import Ground
from ._rules import Rules
from ._shapes import Shaped

#: What a cell has on a floor that lacks the layer.
_USUAL = {"walls": 0, "costs": 1, "heights": 0, "classes": 0, "friction": 0}


class Stack:
    """Flat grids that are alike, from the lowest up."""

    def __init__(self, floors: object, others: Mapping[str, object]) -> None:
        """`others` are the keywords that would describe the cells a second time."""
        if not isinstance(floors, list | tuple) or not floors:
            raise TypeError(_checks.must_be("floors", floors, "a list of flat grids, or True"))
        if given := [name for name, value in others.items() if value is not None]:
            raise TypeError(f"`floors` lists grids, so `{given[0]}` goes on each of those")
        self._grids: list[Any] = [getattr(floor, "grid", floor) for floor in floors]
        for z, grid in enumerate(self._grids):
            if not isinstance(grid, Shaped) or grid._cells.depth is not None:
                raise TypeError(
                    _checks.must_be(f"floors[{z}]", grid, "a flat Grid or Map")
                    + ". Arrays need a name for their numbers: Grid(walls=[lower, upper],"
                    " floors=True). For files, use wayfield.load(lower, floors=[upper])"
                )
            for (name, own), first in zip(_shared(grid), _shared(self._grids[0]), strict=True):
                if own != first[1]:
                    raise ValueError(
                        f"`floors[{z}]` differs from `floors[0]` in {name}, which all floors share"
                    )

    @property
    def hex(self) -> Any:
        return self._grids[0].hex

    def layers_and_ground(self) -> tuple[dict[str, Any], Ground]:
        """The lowest floor's usual rules hold throughout."""
        first, layers = self._grids[0], {}
        for name in _layers.LAYERS:
            parts = [grid._cells.layer(name) for grid in self._grids]
            if types := [part.dtype for part in parts if part is not None]:
                missing = np.full(first.shape, _USUAL[name], np.result_type(*types))
                layers[name] = np.stack([missing if part is None else part for part in parts])
        rules: Rules = first._usual_rules
        for name in ("moves", "charge"):
            usual = vars(rules)[name]
            if unlike := [
                z for z, grid in enumerate(self._grids) if vars(grid._usual_rules)[name] != usual
            ]:
                _checks.warn(
                    f"`floors[{unlike[0]}]`: as a floor above `floors[0]`, it has `{name}` {usual}"
                    " too unless that is given"
                )
        tables = [tuple(grid._usual_rules.class_costs) for grid in self._grids]
        if len(set(tables)) > 1 and "classes" in layers:
            layers["classes"], costs = _renumbered(layers["classes"], tables)
            rules = replace(rules, class_costs=costs)
        return layers, Ground(first.frame, first._cells.cell_sizes(), rules, first.wrap, 0)

    def add_the_rest(self, building: Shaped) -> None:
        """The floors' own links are numbered after the building's."""
        cells, view = building._cells, building._view({})
        for z, grid in enumerate(self._grids):
            for start, end, one_way in grid.fences:
                building.add_fence((*start, z), (*end, z), one_way)
            for start, end, cost, one_way in grid.links:
                building.add_link((*start, z), (*end, z), cost, one_way)
            for direction, mask in grid.one_way.items():
                y, x = np.nonzero(mask)
                building.set_one_way(np.stack([x, y, np.full_like(x, z)], axis=1), direction)
        cells.cut_edges = self._grids[0]._cells.cut_edges
        if self._grids[0]._cells.timed:
            driven = np.stack([grid._cells.layer("driven") for grid in self._grids])
            _core.restore_timed(cells, driven.reshape(-1, view.width))


def _shared(grid: Any) -> list[tuple[str, object]]:
    cells = grid._cells
    return [
        ("its size", grid.shape),
        ("`cell_size`", grid.cell_size.tolist()),
        ("`hex`", grid.hex),
        ("`wrap`", grid.wrap),
        ("its frame", grid.frame),
        ("whether it has `heights`", cells.has_heights),
        ("`z_scale`", grid._usual_rules.z_scale),
        ("whether it has `speeds`", cells.timed),
        ("the edges that a `window` has cut", cells.cut_edges),
    ]


def _renumbered(
    classes: NDArray[np.uint16], tables: Sequence[tuple[float, ...]]
) -> tuple[NDArray[np.int64], list[float]]:
    """Floors whose legends differ get classes of their own."""
    numbers, costs = classes.astype(np.int64), list[float]()
    for table in dict.fromkeys(tables):
        own = [table == other for other in tables]
        count = max(int(classes[own].max()) + 1, len(table))
        numbers[own] += len(costs)
        costs += [*table, *[1.0] * (count - len(table))]
    return numbers, costs
