"""Travel as speeds, which a grid keeps as costs: the seconds that a level metre takes."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._rules import Rules

NO_CLASSES = "a grid of `speeds` has no classes to price. Give each cell its speed, or use `costs`"


def is_one_speed(speeds: object) -> bool:
    return isinstance(speeds, Real)


def into_costs(layers: dict[str, NDArray[Any]], speeds: Any, shape: tuple[int, int]) -> None:
    """`layers` holds the paces as "speeds", unless there is one speed for all."""
    if "classes" in layers:
        raise ValueError(NO_CLASSES)
    paces = np.full(shape, _core.pace_of(speeds)) if is_one_speed(speeds) else layers.pop("speeds")
    with np.errstate(invalid="ignore"):  # Infinity times 0 is NaN, which is a wall too.
        layers["costs"] = paces * layers["costs"] if "costs" in layers else paces


def finish(cells: _core.Grid, speeds: Any, usual: Rules) -> Rules:
    """Returns the grid's usual rules."""
    keywords = {"speeds": speeds} if is_one_speed(speeds) else {"as_": "speeds"}
    rules = _core.finish_speeds(cells, vars(usual), keywords)
    rules["z_scale"] = usual.z_scale  # It may be one that is still in doubt.
    return Rules(**rules)


def fitted(chosen: Rules, usual: Rules, given: Rules | None, keywords: Mapping[str, Any]) -> Rules:
    """The rules under which their walk keeps a grid's speeds on level ground."""
    costs = _core.timed_rules(vars(chosen))["class_costs"]
    earlier = _core.timed_rules(vars(given))["class_costs"] if given else costs
    if keywords.get("class_costs") or chosen.class_costs not in (usual.class_costs, earlier):
        raise ValueError(f"`class_costs`: {NO_CLASSES}")
    return Rules(**vars(chosen) | {"class_costs": costs})
