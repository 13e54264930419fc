import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from . import _checks, _core
from ._stored import Stored
from ._types import Charge, CutCorners, RuleKeywords, Walk

RULES = tuple(RuleKeywords.__annotations__)
GREATEST_CLASS = 65535


@dataclass(frozen=True, kw_only=True)
class Rules(Stored):
    """How an agent may move, and what a step costs. Each is also a keyword wherever rules go.

    Limits are inclusive. Distances are in the map's units, between the centres of cells.

    Attributes:
        moves: 4, 8, or 16, which adds knight's moves.
        cut_corners: A diagonal step may pass no ("never"), "one" or two ("always") side cells
            where the agent cannot stand.
        diagonal_cost: A diagonal's length in cells, from 1 to 2; None is its true length.
        charge: A step pays the cost of the cell "entered", or the "mean" of both its ends.
        class_costs: Multiplies the cost of each class of cell: a list, or a dict by class.
            Infinity is a wall, and a class that is left out costs 1. Empty keeps a map's own.
        walk: A step costs its "distance", or the seconds of the "tobler" or "naismith" rule.
        max_climb: The most height that one step may gain.
        max_drop: The most height that one step may lose.
        max_uphill: The steepest grade up, in per cent.
        max_downhill: The steepest grade down.
        z_scale: Multiplies heights: 0.3048 for feet.
        agent_size: The side of a square agent, whose place is its top-left cell.
        radius: Cells this near to a blocked cell count as blocked.
        keep_away: (reach, weight). A cell at a distance d < reach from a blocked cell has its
            cost multiplied by 1 + weight * (1 - d / reach).
        turn_cost: Added at each change of direction.
    """

    moves: int = 8
    cut_corners: CutCorners = "never"
    diagonal_cost: float | None = None
    charge: Charge = "entered"
    class_costs: Sequence[float] | Mapping[int, float] = ()
    walk: Walk = "distance"
    max_climb: float | None = math.inf
    max_drop: float | None = math.inf
    max_uphill: float | None = math.inf
    max_downhill: float | None = math.inf
    z_scale: float = 1.0
    agent_size: int = 1
    radius: float = 0.0
    keep_away: tuple[float, float] | None = (0.0, 0.0)
    turn_cost: float = 0.0

    def __post_init__(self) -> None:
        values = vars(self)
        if isinstance(self.class_costs, Mapping):
            classes = [_checks.whole("class_costs", c, 0, GREATEST_CLASS) for c in self.class_costs]
            count = max(classes, default=-1) + 1
            values["class_costs"] = [self.class_costs.get(c, 1) for c in range(count)]
        values.update(_core.rules(values))


def chosen_rules(usual: Rules, rules: Rules | None, keywords: Mapping[str, Any]) -> Rules:
    """`rules`, or else a map's usual ones, with the changes that keywords ask for."""
    _checks.only(keywords, RULES)
    if rules is None:
        rules = usual
    elif not isinstance(rules, Rules):
        raise TypeError(_checks.must_be("rules", rules, "a wayfield.Rules"))
    if keywords:
        rules = Rules(**{**vars(rules), **keywords})
    if usual.class_costs and not rules.class_costs:
        # A legend's costs are part of its map.
        rules = replace(rules, class_costs=usual.class_costs)
    return rules
