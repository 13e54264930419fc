"""The names and types of what calls take, for editors and type checkers."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cells: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]
File: TypeAlias = str | PathLike[str]
Progress: TypeAlias = Callable[[float], object]
#: An array, a nested list, an xarray.DataArray or a rasterio dataset.
Layer: TypeAlias = object

ClassCosts: TypeAlias = Sequence[float] | Mapping[int, float]
Leaps: TypeAlias = Sequence[tuple[int, int] | tuple[int, int, float]]

Order: TypeAlias = Literal["xy", "yx"]
Coords: TypeAlias = Literal["cell", "map", "lonlat"]
CutCorners: TypeAlias = Literal["never", "one", "always"]
Charge: TypeAlias = Literal["entered", "mean"]
Walk: TypeAlias = Literal["distance", "tobler", "naismith"]
Status: TypeAlias = Literal[
    "found",
    "closest",
    "unreachable",
    "beyond_max_cost",
    "start_blocked",
    "goal_blocked",
    "stale",
    "cancelled",
]


class GridKeywords(TypedDict, total=False):
    walls: Layer
    costs: Layer
    heights: Layer
    classes: Layer
    cell_size: ArrayLike | None
    crs: object
    nodata: float | Sequence[float] | None


class RuleKeywords(TypedDict, total=False):
    """Only for type checkers: the engine's table says which rules there are."""

    moves: int
    cut_corners: CutCorners
    diagonal_cost: float | None
    charge: Charge
    class_costs: ClassCosts
    walk: Walk
    max_climb: float | None
    max_drop: float | None
    max_uphill: float | None
    max_downhill: float | None
    z_scale: float
    agent_size: int
    radius: float
    keep_away: tuple[float, float] | None
    turn_cost: float
    leaps: Leaps


class PlaceKeywords(TypedDict, total=False):
    order: Order
    coords: Coords


class WorkKeywords(PlaceKeywords, total=False):
    threads: int
    progress: Progress | None


class SightKeywords(PlaceKeywords, total=False):
    blocked: ArrayLike | None


class LimitKeywords(SightKeywords, total=False):
    max_cost: float | None


class QueryKeywords(LimitKeywords, total=False):
    algorithm: Literal["auto", "bfs", "dijkstra", "ucs", "astar", "jps"]
    within: float | None
    closest: bool
    snap: float
    via: ArrayLike | None
    smooth: bool
    shortcuts: bool


class MatrixKeywords(LimitKeywords, WorkKeywords, total=False):
    pass


class FieldKeywords(MatrixKeywords, total=False):
    directions: bool


class RouteKeywords(QueryKeywords, WorkKeywords, total=False):
    pass


class OneRouteKeywords(GridKeywords, RuleKeywords, RouteKeywords, total=False):
    pass


class OneFieldKeywords(GridKeywords, RuleKeywords, FieldKeywords, total=False):
    pass


class LoadKeywords(TypedDict, total=False):
    as_: Literal["walls", "costs", "heights"]
    legend: str | Mapping[str | int | float, float | Literal["wall"]]
    costs: File
    cell_size: float | tuple[float, float]
    markers: Sequence[str | float]
    rgb_heights: Literal["terrain-rgb", "terrarium"]
    unknown: Literal["wall", "open"]
    keep_out: File | Sequence[File]
    wall_layer: str | Sequence[str]
    cost_property: str
    crs: str | int
    band: int
    nodata: float | Sequence[float]
