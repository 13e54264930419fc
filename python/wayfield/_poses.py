"""Starts and goals that are given as (x, y, yaw), or as (x, y, z, yaw) in a volume."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _areas, _checks, _core, _slips
from ._places import View
from ._rules import Rules, minds_heading
from ._types import Floats
from ._zones import Places

#: The arguments that take poses.
POSED = ("start", "goal", "starts", "goals", "cell")


def _row_length(given: Any) -> int:
    """Found without making an array of what may be a long list of cells."""
    if not isinstance(given, list | tuple):
        return int((0, *getattr(given, "shape", ()))[-1])
    return (_row_length(given[0]) or len(given)) if given else 0


def split(view: View, name: str, given: Any, rules: Rules) -> tuple[Any, Floats | None]:
    """The places without their yaws, and the heading of each, if they are poses."""
    axes, is_vehicle = view.axes, rules.turn_radius is not None
    if name not in POSED or _row_length(given) - axes not in (1, 2) or _areas.is_area(given):
        return given, None
    _slips.refuse_misread(name, given, view.axes)
    numbers = _checks.real_array(name, given)
    if numbers.dtype == bool or numbers.ndim > 2:
        return given, None
    # A row of a vehicle's `poses` ends in its direction.
    if is_vehicle and numbers.shape[-1] == axes + 2 and (np.abs(numbers[..., -1]) == 1).all():
        numbers = numbers[..., :-1]
    if numbers.shape[-1] != axes + 1:
        return given, None
    may_be_z = axes == 2 and numbers.dtype.kind != "f" and not (view.frame or minds_heading(rules))
    flat = ". This grid is flat, so for a z it needs arrays of three dimensions" * may_be_z
    if view.order != "xy":
        form, order = ("x, y", "yx") if axes == 2 else ("x, y, z", "zyx")
        raise ValueError(
            f'`{name}` is a pose, which is ({form}, yaw), but `order` is "{order}". Pass'
            f' order="{order[::-1]}" with it, or give the place alone and its heading as a keyword'
            + flat
        )
    if not np.isfinite(numbers).all():
        raise ValueError(f"`{name}` has a number that is not finite")
    rows = numbers.reshape(-1, axes + 1)
    try:
        found = view.any_scene().split_poses(np.ascontiguousarray(rows[:, [0, 1, -1]], float))
    except ValueError as error:
        raise ValueError(f"`{name}`: {error}{flat}") from None
    if may_be_z:
        _checks.warn(
            f"the third number of `{name}` is read as a yaw in radians{flat}. For a yaw, write a"
            " float such as 0.0"
        )
    places = np.hstack([found[:, :2], rows[:, 2:axes]])
    return places.reshape(*numbers.shape[:-1], axes), found[:, 2].copy()


def fitted(
    engine: _core.Pathfinder, places: Places, each: bool, blocked: NDArray[np.int32]
) -> Places:
    """A vehicle's clear poses, rounded so that they stay clear. With `each` they may all turn."""
    if places.headings is None or len(places.cells) != len(places):
        return places
    cells, headings = places.cells.copy(), places.headings.copy()
    anchors = np.zeros(cells.shape) if places.anchors is None else places.anchors.copy()
    may_turn = each or len(places) == 1
    for i, ((x, y), (right, down)) in enumerate(zip(cells.tolist(), anchors.tolist(), strict=True)):
        if fit := engine.fitted(x, y, headings[i], right, down, may_turn, blocked):
            cells[i], headings[i], anchors[i] = fit[:2], fit[2], 0
    return replace(
        places, cells=cells, headings=headings, anchors=anchors if anchors.any() else None
    )


def warn_of_radians(keywords: Mapping[str, Any]) -> None:
    for keyword in ("start_heading", "goal_heading"):
        degrees = keywords.get(keyword)
        if isinstance(degrees, float | np.floating) and (
            text := _core.radians_warning(keyword, float(degrees))
        ):
            _checks.warn(text)


def _keyword(keywords: Mapping[str, Any], end: str) -> str:
    keyword = f"{end}_heading"
    if keywords.get(keyword) is not None:
        raise ValueError(
            f"the {end} has a yaw, and `{keyword}` gives a heading too; leave one of them out"
        )
    return keyword


def headings(keywords: Mapping[str, Any], **ends: Places) -> dict[str, float]:
    """The keywords that the yaws of a query's start and goal stand for."""
    found = {}
    for end, places in ends.items():
        if places.headings is None or len(places) == 0:
            continue
        if (places.headings != places.headings[0]).any():
            raise ValueError(
                f"the {end}s differ in their yaws, but share one heading. Give each the same yaw,"
                " or ask for their routes with `Pathfinder.routes`"
            )
        found[_keyword(keywords, end)] = float(places.headings[0])
    return found


def each_heading(keywords: Mapping[str, Any], **ends: Places) -> dict[str, Floats]:
    """The same for a batch, which has one for each cell of each place."""
    return {
        _keyword(keywords, end) + "s": places.headings[
            slice(None) if places.zones is None else places.zones
        ]
        for end, places in ends.items()
        if places.headings is not None
    }
