"""A route's picture for a notebook, which needs no other package than NumPy."""

from __future__ import annotations

import base64
import html
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._layers import LAYERS
from ._places import Rect, View
from ._rules import GREATEST_CLASS
from ._types import Cells, ClassCosts, Floats

if TYPE_CHECKING:
    from ._grid import Grid

ROUTE_COLOUR = "#d55e00"
START_COLOUR = "#009e73"
_LONGEST_SIDE = 480


def shades(grid: Grid, class_costs: ClassCosts, area: Rect, most_pixels: int) -> NDArray[np.uint8]:
    """Greys for an area: blocked cells are dark, and higher or dearer ones darker than the rest.

    A pixel of several cells is blocked if any of them is, so that a thin wall shows.
    """
    stride = -(-max(area.width, area.height) // most_pixels)
    prices = np.ones(GREATEST_CLASS + 1)
    prices[: len(class_costs)] = list(class_costs)
    walls, levels = [], []
    for y in range(0, area.height, stride):
        band = Rect(area.x, area.y + y, area.width, min(stride, area.height - y))
        closed, level = _read(grid, prices, band)
        walls.append(np.logical_or.reduceat(closed.any(axis=0), range(0, area.width, stride)))
        levels.append(level[0, ::stride].astype(np.float64))
    blocked = np.array(walls)
    share = np.zeros(blocked.shape)
    if not blocked.all():
        values = np.array(levels)[~blocked] / 2
        share[~blocked] = (values - values.min()) / (np.ptp(values) or 1)
    return np.where(blocked, 40, 250 - 120 * share).astype(np.uint8)


def _read(grid: Grid, prices: Floats, area: Rect) -> tuple[NDArray[np.bool_], NDArray[Any]]:
    """Which cells are blocked, and their heights or else their costs."""
    walls, costs, heights, classes = (grid._layer(name, area) for name in LAYERS)
    assert walls is not None
    if classes is not None:
        with np.errstate(invalid="ignore", over="ignore"):
            costs = prices[classes] * (1 if costs is None else costs)
    blocked = walls != 0
    for layer in (costs, heights):
        if layer is not None:
            blocked |= ~np.isfinite(layer)
    return blocked, next(layer for layer in (heights, costs, walls) if layer is not None)


def route_svg(path: Cells, view: View, caption: str) -> str:
    area = _surroundings(path, view)
    zoom = min(32, _LONGEST_SIDE / max(area.width, area.height))
    width, height = area.width * zoom, area.height * zoom
    ground = ""
    if view.grid is not None and _core.CAN_ENCODE_PNG:
        greys = shades(view.grid, view.class_costs, area, _LONGEST_SIDE)
        png = base64.b64encode(_core.encode_png(greys)).decode()
        ground = (
            f'<image width="{width:.1f}" height="{height:.1f}" preserveAspectRatio="none"'
            f' style="image-rendering:pixelated" href="data:image/png;base64,{png}"/>'
        )
    points = (path - area[:2] + 0.5) * zoom
    turns = np.ones(len(path), dtype=bool)
    turns[1:-1] = np.diff(path, n=2, axis=0).any(axis=1)
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points[turns])
    ends = "".join(
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5" fill="{colour}" stroke="white"/>'
        for (x, y), colour in ((points[0], START_COLOUR), (points[-1], ROUTE_COLOUR))
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{max(width, 320):.0f}"'
        f' height="{height + 22:.0f}" role="img"><title>{html.escape(caption)}</title>{ground}'
        f'<polyline points="{line}" fill="none" stroke="{ROUTE_COLOUR}" stroke-width="2.5"'
        f' stroke-linejoin="round"/>{ends}<text y="{height + 16:.0f}" font-family="sans-serif"'
        f' font-size="13" fill="#808080">{html.escape(caption)}</text></svg>'
    )


def _surroundings(path: Cells, view: View) -> Rect:
    """The path with a margin, so that a short route on a vast map can still be seen."""
    margin = max(32, int(np.ptp(path, axis=0).max()) // 2)
    left, top = np.maximum(path.min(axis=0) - margin, 0).tolist()
    right, bottom = np.minimum(path.max(axis=0) + margin + 1, (view.width, view.height)).tolist()
    return Rect(left, top, right - left, bottom - top)
