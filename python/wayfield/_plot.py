"""Drawing with Matplotlib. A cell's centre is at its column and row, as `imshow` has it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _checks, _picture
from ._places import Rect, View
from ._types import Cells, ClassCosts, Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ._grid import Grid

_MOST_PIXELS = 4096


def draw_grid(grid: Grid, class_costs: ClassCosts, ax: Axes | None) -> Axes:
    ax, area = _axes(ax), Rect(0, 0, grid.width, grid.height)
    greys = _picture.shades(grid, class_costs, area, _MOST_PIXELS)
    ax.imshow(greys, cmap="gray", vmin=0, vmax=255, extent=_extent(area))
    return ax


def draw_route(path: Cells, view: View, ax: Axes | None) -> Axes:
    ax = _axes(ax)
    if view.grid is not None and not ax.images:
        draw_grid(view.grid, view.class_costs, ax)
    ax.plot(*path.T, color=_picture.ROUTE_COLOUR)
    ax.plot(*path[:1].T, "o", color=_picture.START_COLOUR, markeredgecolor="white")
    ax.plot(*path[-1:].T, "o", color=_picture.ROUTE_COLOUR, markeredgecolor="white")
    if not ax.images:
        ax.yaxis.set_inverted(True)
    return ax


def draw_field(costs: Floats, area: Rect, unit: str, ax: Axes | None) -> Axes:
    ax = _axes(ax)
    image = ax.imshow(costs, extent=_extent(area))
    ax.figure.colorbar(image, ax=ax, label=f"cost ({unit})" if unit else "cost")
    return ax


def _axes(ax: Axes | None) -> Axes:
    return _checks.optional("matplotlib.pyplot", "plot").gca() if ax is None else ax


def _extent(area: Rect) -> tuple[float, float, float, float]:
    left, top = area.x - 0.5, area.y - 0.5
    return left, left + area.width, top + area.height, top
