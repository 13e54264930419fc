"""The type of each rule. python/generate/rule_types.py writes this file, so do not edit it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

#: A table of grades and costs, as its file, its rows or a dict.
WalkTable: TypeAlias = str | PathLike[str] | ArrayLike | Mapping[float, float]
_FROM_THE_TABLE: Any = None


class RuleKeywords(TypedDict, total=False):
    moves: int | Literal["any"]
    cut_corners: Literal["never", "one", "always"]
    diagonal_cost: float | None
    charge: Literal["entered", "mean"]
    class_costs: Sequence[float] | Mapping[int, float]
    walk: Literal["distance", "tobler", "naismith"] | WalkTable
    max_climb: float | None
    max_drop: float | None
    max_uphill: float | None
    max_downhill: float | None
    z_scale: float
    agent_size: int
    radius: float
    keep_away: tuple[float, float] | None
    turn_cost: float
    leaps: Sequence[tuple[int, int] | tuple[int, int, float]]
    angle_cost: float
    max_turn: float
    min_run: int
    max_run: int | None
    turn_radius: float | None
    footprint: ArrayLike | str
    reverse_cost: float | None
    climb_cost: float
    headroom: int | None


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class RuleFields:
    """The fields of `Rules`, which gives them their defaults."""

    #: 16 adds knight's moves, and 32 longer ones; any goes by straight legs; 6, 18 and 26 change
    #: floor; 0 leaves only leaps (8; 6 on hexagons; 26 in a volume; 4 on mazes, letters and digits)
    moves: int | Literal["any"] = _FROM_THE_TABLE
    #: Blocked cells that a diagonal may pass (never)
    cut_corners: Literal["never", "one", "always"] = _FROM_THE_TABLE
    #: A diagonal's length in cells, from 1 to 2 (its true length)
    diagonal_cost: float | None = _FROM_THE_TABLE
    #: Pay for the cell entered, or the mean of both ends
    charge: Literal["entered", "mean"] = _FROM_THE_TABLE
    #: What the cells of each class cost
    class_costs: Sequence[float] | Mapping[int, float] = _FROM_THE_TABLE
    #: What a step costs: its length, or seconds on foot
    walk: Literal["distance", "tobler", "naismith"] | WalkTable = _FROM_THE_TABLE
    #: The most height that a step may gain (none; 1 on letters)
    max_climb: float | None = _FROM_THE_TABLE
    #: The most height that a step may lose
    max_drop: float | None = _FROM_THE_TABLE
    #: The steepest grade up
    max_uphill: float | None = _FROM_THE_TABLE
    #: The steepest grade down
    max_downhill: float | None = _FROM_THE_TABLE
    #: Multiplies heights: 0.3048 for feet (1)
    z_scale: float = _FROM_THE_TABLE
    #: A square of N x N cells, placed by its top-left one (1)
    agent_size: int = _FROM_THE_TABLE
    #: A disc, which may touch a blocked cell but not overlap it (0)
    radius: float = _FROM_THE_TABLE
    #: Cells within R of a blocked cell cost up to 1 + W times as much
    keep_away: tuple[float, float] | None = _FROM_THE_TABLE
    #: Added at each change of direction (0)
    turn_cost: float = _FROM_THE_TABLE
    #: One more move, over whatever lies between, priced as a step of length L
    leaps: Sequence[tuple[int, int] | tuple[int, int, float]] = _FROM_THE_TABLE
    #: Added for each 90 degrees turned (0)
    angle_cost: float = _FROM_THE_TABLE
    #: The sharpest turn, in degrees (180)
    max_turn: float = _FROM_THE_TABLE
    #: The fewest steps in a line, before a turn and at the goal (1)
    min_run: int = _FROM_THE_TABLE
    #: The most steps in a line
    max_run: int | None = _FROM_THE_TABLE
    #: Drive a smooth path, nowhere tighter than R; 0 turns on the spot
    turn_radius: float | None = _FROM_THE_TABLE
    #: The vehicle's outline, with x forward and y to the left (a point)
    footprint: ArrayLike | str = _FROM_THE_TABLE
    #: Let it reverse, at K times the cost (it does not)
    reverse_cost: float | None = _FROM_THE_TABLE
    #: Added for each unit of height that a step gains (0)
    climb_cost: float = _FROM_THE_TABLE
    #: In a volume: walk on blocked cells, with a body N cells tall
    headroom: int | None = _FROM_THE_TABLE
