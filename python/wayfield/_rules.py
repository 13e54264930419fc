from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from . import _checks, _core, _messages
from ._rule_types import RuleFields
from ._stored import Stored

#: Each rule of the engine's table, with its default.
_DEFAULTS = _core.rules({})
RULES = tuple(_DEFAULTS)
GREATEST_CLASS = 65535
#: The rules that read heights.
_READERS = [name for name in RULES if _core.RULE_GROUPS[name] == "Heights" and name != "z_scale"]
#: The rules that read the way that the agent faces.
_TURNS = ["turn_radius", *(name for name in RULES if _core.RULE_GROUPS[name] == "Turns and runs")]


class _Unnamed:
    """Marks a default that the user left alone, even through `dataclasses.replace`."""


class _UnnamedInt(_Unnamed, int): ...


class _UnnamedFloat(_Unnamed, float): ...


class _UnnamedText(_Unnamed, str): ...


class _UnnamedTuple(_Unnamed, tuple[Any, ...]): ...


_UNNAMED = {int: _UnnamedInt, float: _UnnamedFloat, str: _UnnamedText, tuple: _UnnamedTuple}
_PLAIN = {unnamed: plain for plain, unnamed in _UNNAMED.items()}


class _UnknownScale(_UnnamedFloat):
    """The `z_scale` of a raster whose unit of height is in doubt, until the user names one."""

    reason: str


def _unknown_scale(reason: str) -> float:
    scale = _UnknownScale(1)
    scale.reason = reason
    return scale


_Class = TypeVar("_Class", bound=type)


def _with_every_rule(cls: _Class) -> _Class:
    """Gives a field to each rule of the engine's table. `RuleFields` only says their types."""
    cls.__annotations__ = {name: RuleFields.__annotations__.get(name, Any) for name in RULES}
    for name, default in _DEFAULTS.items():
        unnamed = _UNNAMED.get(type(default))
        setattr(cls, name, unnamed(default) if unnamed else default)
    return cls


@dataclass(frozen=True, kw_only=True)
@_with_every_rule
class Rules(RuleFields, Stored):
    """How an agent may move, and what a step costs.

    A call that takes `rules` also takes each rule as a keyword.

    On a map, only the rules that you set change, and the others keep the map's defaults. Limits are
    inclusive. Distances are in the map's units, between the centres of cells.

    Attributes:
        moves: The steps that the agent can take. 4 goes along rows and columns, 8 adds diagonals,
            16 adds knight's moves, and 32 adds moves of 3 by 1 and 3 by 2 cells. "any" goes in
            straight lines at any angle, and 0 leaves only the `leaps`. On hexagons use 6; 8 means
            the same there. In a volume, all of those stay on one floor, while 6, 18 and 26 fly to
            the cells that share a face, an edge or a corner.
        cut_corners: A diagonal step passes between two side cells. This says whether none
            ("never"), "one" or both ("always") may be cells where the agent cannot stand.
        diagonal_cost: A diagonal's length in cells, from 1 to 2; None is its true length.
        charge: A step pays the cost of the cell "entered", or the "mean" of both its ends.
        class_costs: Multiplies the cost of each class of cell: a list, or a dict by class.
            Infinity is a wall, and a class that is left out costs 1. Empty keeps a map's own.
        walk: A step costs its "distance", or the seconds of the "tobler" or "naismith" rule.
            Or give a table: rows of (grade, cost), a dict of them, or a file headed grade,cost.
            Each is the cost of a unit of length at a grade in per cent. It is linear between the
            rows, and a grade outside them is barred.
        max_climb: The most height that one step may gain.
        max_drop: The most height that one step may lose.
        max_uphill: The steepest grade up, in per cent.
        max_downhill: The steepest grade down.
        z_scale: Multiplies all heights. For example, 0.3048 turns feet into metres.
        agent_size: The side of a square agent, in cells. Its position is its top-left cell. It pays
            the highest cost of the cells under it, and each of its cells obeys the height limits.
        radius: Makes the agent a disc, or a ball if it flies. It may touch a blocked cell but not
            overlap it.
        keep_away: (reach, weight). A cell at a distance d < reach from a blocked cell has its
            cost multiplied by 1 + weight * (1 - d / reach).
        turn_cost: Added at each change of direction.
        leaps: Extra moves that jump over obstacles. Each is (dx, dy), whatever the `order`, or (dx,
            dy, length) to price it as a step of that length. The move in the opposite direction
            needs its own leap.
        angle_cost: Added for each 90 degrees turned, in proportion.
        max_turn: The sharpest turn, in degrees. Going back is a turn of 180.
        min_run: The fewest steps in a straight line, before a turn and at the goal.
        max_run: The most steps in a straight line.
        turn_radius: Makes the agent a vehicle that follows a smooth path, with no curve of a
            smaller radius than this. With 0, the vehicle turns on the spot.
        footprint: A vehicle's outline, as (x, y) corners with x forward and y to the left: a list,
            an array, or Nav2's text "[[x, y], ...]".
        reverse_cost: Lets a vehicle reverse, and multiplies the cost of doing so.
        climb_cost: Added for each unit of height that a step gains.
        headroom: Makes the agent in a volume a walker that is this many cells tall and stands on
            top of blocked cells. Its `moves` then default to 8.
    """

    def __post_init__(self) -> None:
        values = vars(self)
        if isinstance(self.class_costs, Mapping):
            classes = [_checks.whole("class_costs", c, 0, GREATEST_CLASS) for c in self.class_costs]
            count = max(classes, default=-1) + 1
            values["class_costs"] = [self.class_costs.get(c, 1) for c in range(count)]
        if not isinstance(self.footprint, _Unnamed):
            values["footprint"] = _messages.corners_in(self.footprint)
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
PLAIN_RULES = Rules(**_DEFAULTS)
VOLUME_RULES = replace(PLAIN_RULES, moves=26)


def _named(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if not isinstance(value, _Unnamed)}


def _plain(values: Mapping[str, Any]) -> dict[str, Any]:
    """A keyword names its rule, even with a value that was read from another `Rules`."""
    return {name: _PLAIN[type(v)](v) if type(v) in _PLAIN else v for name, v in values.items()}


def usual_rules(parts: dict[str, Any]) -> Rules:
    """Takes a map's rules out of what its reader returned."""
    rules, reason = parts.pop("rules"), parts.pop("z_scale_needed")
    return Rules(**rules | ({"z_scale": _unknown_scale(reason)} if reason else {}))


def _settles_heights(rules: Rules, changes: Mapping[str, Any]) -> bool:
    """Whether some rule reads the heights, or the user has said that none should."""
    return any(name in changes or vars(rules)[name] != vars(PLAIN_RULES)[name] for name in _READERS)


def minds_heading(rules: Rules) -> bool:
    """Whether some rule reads the way that the agent faces."""
    return any(vars(rules)[name] != _DEFAULTS[name] for name in _TURNS)


def named_rules(rules: Rules | None, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The changes that `rules` and then the keywords name."""
    return {**_named(vars(rules)), **keywords} if rules else dict(keywords)


def chosen_rules(
    usual: Rules, rules: Rules | None, keywords: Mapping[str, Any], has_heights: bool
) -> Rules:
    """A map's usual rules, with the changes that `rules` and then the keywords name."""
    _checks.only(keywords, RULES)
    if not isinstance(rules, Rules | None):
        raise TypeError(_checks.must_be("rules", rules, "a wayfield.Rules"))
    changes = named_rules(rules, keywords)
    if usual.moves == VOLUME_RULES.moves and changes.get("headroom") is not None:
        changes = {"moves": PLAIN_RULES.moves} | changes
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
