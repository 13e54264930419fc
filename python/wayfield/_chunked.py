"""Turns a call of `field` on chunked layers into a question for tiles."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core, _geo, _layers, _speeds, _zones
from ._asking import Asker
from ._borders import LARGEST_TILE, Axis, Seeds
from ._grid import Grid
from ._places import PLACE, View, locator
from ._rounds import Tiling
from ._rules import PLAIN_RULES, RULES, Rules, named_rules
from ._tiles import DEAREST_SEED, NotByTiles, Question
from ._types import Floats
from ._zones import Places

LAYERS = (*_layers.LAYERS, "speeds")
#: Whatever is not listed has no tiled method, so a new rule is refused until it is added here.
_TILED_RULES = {
    *("moves", "cut_corners", "diagonal_cost", "charge", "class_costs", "walk", "z_scale"),
    *("max_climb", "max_drop", "max_uphill", "max_downhill", "agent_size", "radius", "keep_away"),
}
_TILED_KEYWORDS = {
    *(*LAYERS, *RULES, *PLACE, *_checks.WORK, "name_column", "skip_off_map"),
    *("cell_size", "crs", "nodata", "wrap", "max_cost", "start_costs", "directions", "least_cost"),
}
_WAYS_ROUND = {
    "barriers": ", so write the features into a layer first, as gdal_rasterize does",
    "burn": ", so write the features into a layer first, as gdal_rasterize does",
    "snap": ", so move the places or open their cells first",
}
#: The most rows or columns that one step spans, by the number of moves.
_REACH = {4: 1, 8: 1, 16: 2, 32: 3}
_BYTES_FOR_A_CELL = 14


def is_chunked(layer: object) -> bool:
    """Imports nothing: whoever holds a Dask array has imported its module."""
    arrays = sys.modules.get("dask.array")
    return arrays is not None and isinstance(_data(layer), arrays.Array)


def _data(layer: Any) -> Any:
    """Asking an array that has no chunks for its data would load it."""
    return layer.data if hasattr(layer, "dims") and getattr(layer, "chunks", None) else layer


def require_memory(shape: tuple[int, ...], reason: object) -> None:
    """Refuses to hold a whole raster that cannot fit."""
    needed = _BYTES_FOR_A_CELL * math.prod(shape)
    try:
        _core.check_size(*(min(side, 2**31 - 1) for side in shape[::-1]))
    except ValueError as error:
        raise ValueError(f"{reason}. On one machine, {error}") from None
    if hasattr(os, "sysconf") and needed > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE"):
        raise ValueError(
            f"{reason}. On one machine, {_layers.size_text(shape)} cells need {needed / 1e9:.0f}"
            " GB, which is more than this one has"
        )


def plan(
    name: str, places: Any, rules: Rules | None, keywords: Mapping[str, Any]
) -> tuple[Tiling, View, Places, str]:
    """Also gives the field's status if it reaches no cell. `name` is "start" or "goal"."""
    given = {key: value for key, value in keywords.items() if value is not None}
    for key, value in given.items():
        if key not in _TILED_KEYWORDS and (key, value) != ("in_sight", False):
            raise NotByTiles(f"`{key}` has no exact method by tiles{_WAYS_ROUND.get(key, '')}")
    speeds = given.get("speeds")
    if _speeds.is_one_speed(speeds):
        del given["speeds"]
    elif speeds is not None:
        speeds = "by cell"
    layers = {key: _sliceable(key, given[key]) for key in LAYERS if key in given}
    rows, columns = _shape_of(layers)
    crs, nodata, wrap = given.get("crs"), given.get("nodata"), given.get("wrap")
    if wrap is not None:
        _checks.choice("wrap", wrap, ("x", "y", "xy", "none"))
    corners = {key: layer[..., :2, :2] for key, layer in layers.items()}
    try:
        ground = _geo.take_rasters(corners, crs, "cell_size" in given, nodata, wrap, layers)
    except ValueError as error:
        raise NotByTiles(error) from None
    frame = ground.frame if ground else None
    if ground and ground.repeated_columns:
        _geo.warn_of_overlap(ground.repeated_columns)
        columns -= ground.repeated_columns
    wrap = wrap or (ground.wrap if ground else "none")
    sizes = _layers.cell_sizes(given.get("cell_size", ground.cell_sizes if ground and frame else 1))
    if len(sizes) not in (1, rows) or not (np.isfinite(sizes) & (sizes > 0)).all():
        raise NotByTiles(
            f"`cell_size` must be above 0, and one size or one for each of {rows} rows"
        )

    changes = {key: keywords[key] for key in RULES if key in keywords}
    view = View(columns, rows, frame, wrap=None if wrap == "none" else wrap).under(given)
    small = _small_grid(layers, speeds, view, sizes, ground.rules if ground else PLAIN_RULES)
    chosen = small._rules(small._usual_rules, rules, changes)
    reach, margins = _reach_of(chosen), _margins_of(chosen, sizes)
    sources, costs = _PlaceReader(view, chosen).read(name, places, given)
    limit = _checks.number("max_cost", given.get("max_cost", math.inf))
    query: dict[str, Any] = {"places": np.zeros((2, 2), np.int32), "max_cost": limit}
    if "start_costs" in given:
        query["start_costs"] = np.array([costs.min(), costs.max(where=costs < np.inf, initial=0)])
    _core.on_grid(small._cells, vars(chosen), False).field(query, False, 1, None)

    wanted = np.flatnonzero(costs <= min(limit, DEAREST_SEED))
    lift = 0 - float(costs[wanted].min(initial=0))
    x, y = sources.cells[wanted].T
    numbers = wanted if sources.zones is None else sources.zones[wanted]
    starts = Seeds(y, x, costs[wanted] + lift, numbers.astype(np.int32))
    question = Question(
        chosen,
        named_rules(rules, changes),
        name == "goal",
        limit + lift,
        lift,
        speeds,
        crs,
        nodata,
        "cell_size" in given or frame is not None,
        reach,
        margins,
    )
    chunk = np.max([_data(it).chunksize[-2:] for it in layers.values() if is_chunked(it)], axis=0)
    down = Axis(rows, int(chunk[0]), "y" in wrap, reach, margins[0])
    across = Axis(columns, int(chunk[1]), "x" in wrap, reach, margins[1])
    threads = _checks.work(keywords)[0] if "threads" in keywords else 0
    failure = "unreachable" if limit == math.inf else "beyond_max_cost"
    return (
        Tiling(layers, down, across, sizes, question, starts, threads),
        replace(view, cost_unit=small._scene(chosen).cost_unit()),
        sources,
        f"{name}_blocked" if len(wanted) == len(costs) else failure,
    )


def _sliceable(name: str, layer: Any) -> Any:
    if not (is_chunked(layer) or hasattr(layer, "dims") or isinstance(layer, np.ndarray)):
        raise NotByTiles(
            f"`{name}` is no array, so it cannot be cut into tiles. Open a file with"
            " rioxarray.open_rasterio(file, chunks=2048)"
        )
    if layer.ndim == 3 and not hasattr(layer, "dims"):
        raise NotByTiles(f"`{name}` is a volume, which has no method by tiles")
    if layer.ndim < 2 or layer.size == 0 or (layer.ndim > 2 and not hasattr(layer, "dims")):
        raise NotByTiles(f"`{name}` has the shape {layer.shape}, but must be (rows, columns)")
    return layer


def _shape_of(layers: dict[str, Any]) -> tuple[int, int]:
    (first, shape), *others = ((name, layer.shape[-2:]) for name, layer in layers.items())
    for name, other in others:
        if other != shape:
            raise NotByTiles(f"`{name}` has the shape {other}, but `{first}` has {shape}")
    return shape[0], shape[1]


def _reach_of(rules: Rules) -> int:
    for name in RULES:
        if name not in _TILED_RULES and vars(rules)[name] != vars(PLAIN_RULES)[name]:
            raise NotByTiles(f"`{name}` has no exact method by tiles")
    if rules.moves not in _REACH:
        raise NotByTiles(f"`moves={rules.moves!r}` has no exact method by tiles")
    return _REACH[int(rules.moves)]


def _margins_of(rules: Rules, sizes: Floats) -> tuple[int, int]:
    felt = max(rules.radius, (rules.keep_away or (0, 0))[0])
    if felt == 0 and rules.agent_size == 1:
        return 0, 0
    across, down = np.ceil(felt / sizes.min(axis=0)) + rules.agent_size + 1
    if max(across, down) > LARGEST_TILE // 8:
        raise NotByTiles(
            f"`radius`, `keep_away` or `agent_size` reaches over {max(across, down):.0f} cells, but"
            f" tiles allow {LARGEST_TILE // 8}"
        )
    return int(down), int(across)


def _small_grid(
    layers: dict[str, Any], speeds: object, view: View, sizes: Floats, usual: Rules
) -> Grid:
    """It stands in for the raster, so that the engine checks the rules and the query at once."""
    shape = min(view.height, 32), min(view.width, 32)
    ones: dict[str, Any] = {name: np.full(shape, float(name != "walls")) for name in layers}
    paces = _speeds.take_paces(ones, speeds)
    ones = ones or {"walls": np.zeros(shape)}
    some_sizes = np.resize(np.unique(sizes, axis=0), (shape[0], 2))
    grid = Grid(**ones, cell_size=some_sizes, wrap=view.wrap)
    return grid._hold(grid._cells, view.frame, _speeds.apply(grid._cells, paces, usual))


class _PlaceReader(Asker):
    """Reads places as a pathfinder does, with no grid."""

    def __init__(self, view: View, rules: Rules) -> None:
        self._view, self._rules, self._degrees = view, rules, None
        if not view.names_coords and view.frame and view.frame.crs:
            self._degrees = locator(view.width, view.height, view.frame, None)

    def _native_grid(self) -> None:
        return None

    def read(self, name: str, given: Any, keywords: dict[str, Any]) -> tuple[Places, Floats]:
        """Also gives the starting cost of each cell."""
        view, layer = self._view, keywords.get("start_costs")
        if is_chunked(given) and given.dtype == bool:
            given = Places(_marked(view, name, given))
        elif is_chunked(given) and _zones.is_layer(view, given):
            raise NotByTiles(f"`{name}` is a raster of zones, which is read whole. Give a mask")
        if by_cell := layer is not None and is_chunked(layer) and layer.ndim == 2:
            view.require_shape("start_costs", layer.shape)
            keywords = keywords | {"start_costs": None}
        query, places = self._field_query(view, name, given, keywords)
        if places.headings is not None:
            raise NotByTiles(f"`{name}` has a yaw, but tiles pass on no heading. Give (x, y)")
        x, y = View(view.width, view.height).cells(name, places.cells).T
        if by_cell:
            costs = np.array(_data(layer).vindex[y, x], np.float64)
            return places, np.where(np.isfinite(costs), costs, np.inf)
        return places, query.get("start_costs", np.zeros(len(x)))


def _marked(view: View, name: str, mask: Any) -> NDArray[np.int32]:
    """The cells of a chunked mask, row by row."""
    view.require_shape(name, mask.shape)
    dask, array = _checks.optional("dask", "dask"), _data(mask)
    found = dask.compute(*map(dask.delayed(np.argwhere), array.to_delayed().ravel()))
    tops, lefts = (np.cumsum([0, *sizes[:-1]]) for sizes in array.chunks)
    corners = ((top, left) for top in tops for left in lefts)
    y, x = np.concatenate([at + corner for at, corner in zip(found, corners, strict=True)]).T
    return np.stack([x, y], axis=1).astype(np.int32)[np.lexsort((x, y))]
