"""A call's keywords, as the engine takes them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _step_rules
from ._places import PLACE, View
from ._types import SightKeywords

_NOT_FOR_THE_QUERY = (*PLACE, *_checks.WORK, "snap", "snap_goal", "name_column", "skip_off_map")


def engine_query(view: View, keywords: Mapping[str, Any], **cells: NDArray[Any]) -> dict[str, Any]:
    query = {name: value for name, value in keywords.items() if name not in _NOT_FOR_THE_QUERY}
    if query.get("blocked") is not None:
        query["blocked"] = view.cells("blocked", query["blocked"])
    if price := _step_rules.for_the_engine(keywords, view):
        query["step_rule"] = price
    return query | cells


def blocked_cells(view: View, keywords: SightKeywords) -> NDArray[np.int32]:
    places = keywords.get("blocked")
    return np.empty((0, 2), np.int32) if places is None else view.cells("blocked", places)
