"""The names and types of what calls take, for editors and type checkers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from types import EllipsisType
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._rule_types import RuleKeywords

Cells: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]
File: TypeAlias = str | PathLike[str]
Progress: TypeAlias = Callable[[float], object]
#: An array, a nested list, an xarray.DataArray or a rasterio dataset.
Layer: TypeAlias = object
#: "FILE" or "FILE:LAYER", shapely geometries, a GeoSeries or a GeoDataFrame; or a list of those.
Features: TypeAlias = object
#: "FILE=COST", (features, cost), (features, field) or (features, field, legend); or a list.
Burns: TypeAlias = str | Sequence[Any]
#: Flat grids or maps from the lowest up; or True, if the layers' first axis counts floors.
CellSize: TypeAlias = ArrayLike | Mapping[str, float]
Floors: TypeAlias = Sequence[Any] | bool | None
#: What `np.s_` gives, in the order of the array's axes.
Slices: TypeAlias = slice | tuple[slice | int | EllipsisType, ...]
#: A cell, several, or a mask; or geometries, their file, a raster of zones, or `Places`.
Placed: TypeAlias = object
#: Rows of (x, y, time, until), their array, DataFrame or file, or a `Reservations`.
Busy: TypeAlias = object

#: Degrees anticlockwise from east as the map is drawn, or a compass name such as "north" or "NE".
Heading: TypeAlias = float | str

#: A volume also takes "xyz" for "xy", and "zyx" for "yx".
Order: TypeAlias = Literal["xy", "yx", "xyz", "zyx"]
Coords: TypeAlias = Literal["cell", "map", "lonlat"]
Hex: TypeAlias = Literal["odd-r", "even-r", "odd-q", "even-q", "none"]
Wrap: TypeAlias = Literal["x", "y", "xy", "none"]
AtGoal: TypeAlias = Literal["stay", "leave"]
Direction: TypeAlias = Literal["east", "south", "west", "north"]
#: Fences or links: a list of them, an array of their rows, or a data frame.
Joins: TypeAlias = Iterable[Any]
Status: TypeAlias = Literal[
    "found",
    "closest",
    "unreachable",
    "beyond_max_cost",
    "start_blocked",
    "goal_blocked",
    "invalid_query",
    "stale",
    "cancelled",
    "timed_out",
]


class _StepTuple(NamedTuple):
    start: tuple[int, ...]
    end: tuple[int, ...]
    length: float
    cost: float
    link: int | None
    way: tuple[float, ...]


@final
class Step(_StepTuple):
    """A step that the rules allow. A `step_rule` is given one to price.

    Attributes:
        start: The cell that it leaves, in the query's `order`.
        end: The cell that it enters.
        length: In the map's units; 0 for a link.
        cost: The step's cost under the rules, without the cost of any turn.
        link: Its number in the grid, if the step is a link.
        way: The step as a vector, in cells as the map is drawn and in the query's `order`. x is
            east, y is south, and in a volume z is up. It is all 0 for a link.
        rise: The height that it gains in the map's units, by the heights or from floor to floor;
            0 for a link. It is not among the six items that a step unpacks to.
    """

    rise: float = 0.0


class FleetProgress(NamedTuple):
    """How far the planning of a fleet has come: the best plan's cost, and a lower bound."""

    cost: int
    lower_bound: int
    seconds: float


class GridKeywords(TypedDict, total=False):
    walls: Layer
    costs: Layer
    heights: Layer
    classes: Layer
    friction: Layer
    speeds: Layer
    floors: Floors
    cell_size: CellSize | None
    crs: object
    nodata: float | Sequence[float] | None
    hex: Hex | None
    wrap: Wrap | None
    fences: Joins | None
    links: Joins | None
    one_way: Mapping[Direction, ArrayLike] | None
    barriers: Features
    burn: Burns | None


class PlaceKeywords(TypedDict, total=False):
    order: Order
    coords: Coords


class WorkKeywords(PlaceKeywords, total=False):
    threads: int
    progress: Progress | None


class SightKeywords(PlaceKeywords, total=False):
    blocked: ArrayLike | Slices | None


class LimitKeywords(SightKeywords, total=False):
    max_cost: float | str | None
    step_rule: Callable[[Step], float] | None
    least_cost: float


class HeadingKeywords(TypedDict, total=False):
    start_heading: Heading | None
    goal_heading: Heading | None


class TimeKeywords(TypedDict, total=False):
    busy: Busy
    period: int | None
    start_time: int


class BusyKeywords(PlaceKeywords, total=False):
    period: int | None
    at_goal: AtGoal | None


class QueryKeywords(LimitKeywords, HeadingKeywords, TimeKeywords, total=False):
    algorithm: Literal["auto", "bfs", "dijkstra", "ucs", "astar", "jps"]
    within: float | None
    closest: bool
    snap: float
    via: Placed | None
    smooth: bool
    shortcuts: bool
    in_sight: bool
    wait_cost: float
    at_goal: AtGoal | None


class LayerKeywords(PlaceKeywords, total=False):
    name_column: str | Sequence[str] | None
    skip_off_map: bool


class ReadKeywords(SightKeywords, LayerKeywords, total=False):
    snap: float


class NetworkKeywords(LimitKeywords, WorkKeywords, ReadKeywords, total=False):
    pass


class MatrixKeywords(NetworkKeywords, HeadingKeywords, total=False):
    pass


class LiveFieldKeywords(LimitKeywords, total=False):
    directions: bool
    start_costs: ArrayLike | str | None


class FieldKeywords(LiveFieldKeywords, HeadingKeywords, WorkKeywords, ReadKeywords, total=False):
    in_sight: bool


class RouteKeywords(QueryKeywords, WorkKeywords, ReadKeywords, total=False):
    snap_goal: float
    visit: Placed | None
    round_trip: bool


class FleetKeywords(SightKeywords, WorkKeywords, TimeKeywords, total=False):
    agents: int | None
    goal_agents: ArrayLike | None
    any_goal: bool
    time_limit: float | None
    work_limit: int | None
    seed: int
    names: Iterable[object] | None
    #: A `FleetPlan`, its .csv file, or a list of paths.
    previous: object
    improved: Callable[[FleetProgress], object] | None


class OneFleetKeywords(GridKeywords, RuleKeywords, FleetKeywords, total=False):
    pass


class OneRouteKeywords(GridKeywords, RuleKeywords, RouteKeywords, total=False):
    pass


class OneNetworkKeywords(GridKeywords, RuleKeywords, NetworkKeywords, total=False):
    pass


class OneFieldKeywords(GridKeywords, RuleKeywords, FieldKeywords, total=False):
    pass


Legend: TypeAlias = str | Mapping[str | int | float, float | Literal["wall"] | Direction]
LayerFile: TypeAlias = File | tuple[File, Legend | None]


class FilterInfo(Protocol):
    """A nav2_msgs/CostmapFilterInfo."""

    type: int
    base: float
    multiplier: float


SpeedFilter: TypeAlias = str | tuple[Literal["percent", "m/s", 1, 2], float, float] | FilterInfo


class LoadKeywords(TypedDict, total=False):
    as_: Literal["walls", "costs", "heights", "speeds"]
    legend: Legend
    friction: LayerFile
    costs: LayerFile | Sequence[LayerFile]
    speeds: float | LayerFile
    window: Sequence[float]
    resolution: float
    cell_size: float | tuple[float, float] | tuple[float, float, float] | Mapping[str, float]
    floors: File | Sequence[File]
    markers: Sequence[str | float]
    rgb_heights: Literal["terrain-rgb", "terrarium"]
    unknown: Literal["wall", "open"]
    keep_out: File | Sequence[File]
    lethal: int
    top_speed: float
    speed_mask: File
    speed_filter: SpeedFilter
    wall_layer: str | Sequence[str]
    cost_property: str
    crs: str | int
    band: int
    nodata: float | Sequence[float]
    hex: Hex
    wrap: Wrap
    barriers: Features
    burn: Burns
    fences: File | Joins
    links: File | Joins
    coords: Coords
    one_way: Mapping[Direction, ArrayLike]
