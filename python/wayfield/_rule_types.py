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

    #: How many directions a step can take. In a volume, 6, 18 and 26 fly between floors. Use any
    #: for straight lines at any angle, or 0 for leaps only (8; 4 on maps of mazes, letters or
    #: digits; 6 on hexagons; 26 in a volume)
    moves: int | Literal["any"] = _FROM_THE_TABLE
    #: Whether a diagonal step may pass the corners of blocked cells (never)
    cut_corners: Literal["never", "one", "always"] = _FROM_THE_TABLE
    #: A diagonal's length in cells, from 1 to 2 (its true length)
    diagonal_cost: float | None = _FROM_THE_TABLE
    #: A step pays the cost of the cell that it enters, or the mean of both its cells
    charge: Literal["entered", "mean"] = _FROM_THE_TABLE
    #: The cost of each class of cell
    class_costs: Sequence[float] | Mapping[int, float] = _FROM_THE_TABLE
    #: Price a step by its length or by its walking time in seconds
    walk: Literal["distance", "tobler", "naismith"] | WalkTable = _FROM_THE_TABLE
    #: The most height that a step may gain (none; 1 on maps of letters)
    max_climb: float | None = _FROM_THE_TABLE
    #: The most height that a step may lose
    max_drop: float | None = _FROM_THE_TABLE
    #: The steepest grade uphill, in percent
    max_uphill: float | None = _FROM_THE_TABLE
    #: The steepest grade downhill, in percent
    max_downhill: float | None = _FROM_THE_TABLE
    #: Multiplies all heights; 0.3048 turns feet into metres (1)
    z_scale: float = _FROM_THE_TABLE
    #: The side of a square agent, in cells. Its position is its top-left cell (1)
    agent_size: int = _FROM_THE_TABLE
    #: The radius of a round agent, which may touch a blocked cell but not overlap it (0)
    radius: float = _FROM_THE_TABLE
    #: Cells within a reach R of a blocked cell cost up to 1 + W times as much, for a weight W
    keep_away: tuple[float, float] | None = _FROM_THE_TABLE
    #: The extra cost of each change of direction (0)
    turn_cost: float = _FROM_THE_TABLE
    #: An extra move of DX,DY cells that jumps over obstacles, priced as a step of length L
    leaps: Sequence[tuple[int, int] | tuple[int, int, float]] = _FROM_THE_TABLE
    #: The extra cost of each 90 degrees turned (0)
    angle_cost: float = _FROM_THE_TABLE
    #: The sharpest turn, in degrees (180)
    max_turn: float = _FROM_THE_TABLE
    #: The fewest straight steps before a turn or the goal (1)
    min_run: int = _FROM_THE_TABLE
    #: The most straight steps in a row
    max_run: int | None = _FROM_THE_TABLE
    #: Makes the agent a vehicle with this smallest turning radius; 0 turns on the spot
    turn_radius: float | None = _FROM_THE_TABLE
    #: The vehicle's outline, with x forward and y to the left (a point)
    footprint: ArrayLike | str = _FROM_THE_TABLE
    #: Lets the vehicle reverse, and multiplies the cost of reversing (no reversing)
    reverse_cost: float | None = _FROM_THE_TABLE
    #: The extra cost of each unit of height gained (0)
    climb_cost: float = _FROM_THE_TABLE
    #: In a volume, the agent walks on top of blocked cells and is this many cells tall
    headroom: int | None = _FROM_THE_TABLE
