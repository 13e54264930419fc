import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from . import _checks, _core
from ._stored import Stored
from ._types import Charge, CutCorners, RuleKeywords, Walk

RULES = tuple(RuleKeywords.__annotations__)
GREATEST_CLASS = 65535
#: The rules that read heights.
_READERS = ("walk", "max_climb", "max_drop", "max_uphill", "max_downhill")


class _Unnamed:
    """Marks a default that the user left alone, even through `dataclasses.replace`."""


class _UnnamedInt(_Unnamed, int): ...


class _UnnamedFloat(_Unnamed, float): ...


class _UnnamedText(_Unnamed, str): ...


class _UnknownScale(_UnnamedFloat):
    """The `z_scale` of a raster whose unit of height is in doubt, until the user names one."""

    reason: str


def _unknown_scale(reason: str) -> float:
    scale = _UnknownScale(1)
    scale.reason = reason
    return scale


@dataclass(frozen=True, kw_only=True)
class Rules(Stored):
    """How an agent may move, and what a step costs. Each is also a keyword wherever rules go.

    On a map it changes only the rules that it names: the rest stay as the map has them.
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
        agent_size: The side of a square agent, whose place is its top-left cell. It pays for the
            dearest cell under it, and each of its cells obeys the height limits.
        radius: Of a disc, which may touch a blocked cell but not overlap it.
        keep_away: (reach, weight). A cell at a distance d < reach from a blocked cell has its
            cost multiplied by 1 + weight * (1 - d / reach).
        turn_cost: Added at each change of direction.
    """

    moves: int = _UnnamedInt(8)
    cut_corners: CutCorners = cast(CutCorners, _UnnamedText("never"))
    diagonal_cost: float | None = None
    charge: Charge = cast(Charge, _UnnamedText("entered"))
    class_costs: Sequence[float] | Mapping[int, float] = ()
    walk: Walk = cast(Walk, _UnnamedText("distance"))
    max_climb: float | None = _UnnamedFloat(math.inf)
    max_drop: float | None = _UnnamedFloat(math.inf)
    max_uphill: float | None = _UnnamedFloat(math.inf)
    max_downhill: float | None = _UnnamedFloat(math.inf)
    z_scale: float = _UnnamedFloat(1)
    agent_size: int = _UnnamedInt(1)
    radius: float = _UnnamedFloat(0)
    keep_away: tuple[float, float] | None = (0.0, 0.0)
    turn_cost: float = _UnnamedFloat(0)

    def __post_init__(self) -> None:
        values = vars(self)
        if isinstance(self.class_costs, Mapping):
            classes = [_checks.whole("class_costs", c, 0, GREATEST_CLASS) for c in self.class_costs]
            count = max(classes, default=-1) + 1
            values["class_costs"] = [self.class_costs.get(c, 1) for c in range(count)]
        unnamed = {name: value for name, value in values.items() if isinstance(value, _Unnamed)}
        values.update(_core.rules(values), **unnamed)

    def _state(self) -> dict[str, Any]:
        state = _named(vars(self))
        if isinstance(self.z_scale, _UnknownScale):
            state["z_scale_needed"] = self.z_scale.reason
        return state

    def _restore(self, state: dict[str, Any]) -> None:
        if reason := state.pop("z_scale_needed", ""):
            state["z_scale"] = _unknown_scale(reason)
        super()._restore(state)


#: Every rule at its default, and none left for a map to set.
PLAIN_RULES = Rules(**_core.rules({}))


def _named(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if not isinstance(value, _Unnamed)}


def _plain(values: Mapping[str, Any]) -> dict[str, Any]:
    """A keyword names its rule, even with a value that was read from another `Rules`."""
    plain = {_UnnamedInt: int, _UnnamedFloat: float, _UnnamedText: str}
    return {name: plain[type(v)](v) if type(v) in plain else v for name, v in values.items()}


def usual_rules(parts: dict[str, Any]) -> Rules:
    """Takes a map's rules out of what its reader returned."""
    rules, reason = parts.pop("rules"), parts.pop("z_scale_needed")
    return Rules(**rules | ({"z_scale": _unknown_scale(reason)} if reason else {}))


def _settles_heights(rules: Rules, changes: Mapping[str, Any]) -> bool:
    """Whether some rule reads the heights, or the user has said that none should."""
    return any(name in changes or vars(rules)[name] != vars(PLAIN_RULES)[name] for name in _READERS)


def chosen_rules(
    usual: Rules, rules: Rules | None, keywords: Mapping[str, Any], has_heights: bool
) -> Rules:
    """A map's usual rules, with the changes that `rules` and then the keywords name."""
    _checks.only(keywords, RULES)
    if not isinstance(rules, Rules | None):
        raise TypeError(_checks.must_be("rules", rules, "a wayfield.Rules"))
    changes = {**_named(vars(rules)), **keywords} if rules else keywords
    chosen = Rules(**{**vars(usual), **_plain(changes)}) if changes else usual
    if usual.class_costs and not chosen.class_costs:
        chosen = Rules(**{**vars(chosen), "class_costs": usual.class_costs})
    if isinstance(chosen.z_scale, _UnknownScale):
        raise ValueError(chosen.z_scale.reason)
    if has_heights and not _settles_heights(chosen, changes):
        raise ValueError(
            "no rule reads the `heights`, so a cost would be that of level ground. Give"
            ' walk="tobler" or a limit such as `max_climb`, or say so with walk="distance"'
        )
    return chosen
