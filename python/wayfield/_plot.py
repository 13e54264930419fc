"""Drawing with Matplotlib. A square's centre is at its column and row, as `imshow` has it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _checks, _core
from ._frame import Frame
from ._places import Rect, View
from ._types import Floats, Hex

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PIXELS = 800, 4096
#: With more, a hexagon is about a pixel, and Matplotlib is slow to draw each.
_MOST_HEXAGONS = 50_000
_ROUTE, _REVERSE, _GOAL, _INK = (
    f"#{colour:06x}"
    for colour in (_core.ROUTE_COLOUR, _core.REVERSE_COLOUR, _core.GOAL_COLOUR, _core.INK_COLOUR)
)
_STYLES: dict[str, dict[str, Any]] = {
    "walk": {"linestyle": "-", "color": _ROUTE},
    "leap": {"linestyle": "--", "color": _ROUTE},
    "link": {"linestyle": ":", "color": _ROUTE},
    "reverse": {"linestyle": "--", "color": _REVERSE},
    "footprint": {"linewidth": 0.6, "color": _INK, "alpha": 0.5, "zorder": 1.9},
}


def draw_grid(
    scene: _core.Scene, frame: Frame | None, shape: tuple[int, int], ax: Axes | None
) -> Axes:
    ax = axes(ax)
    picture = scene.draw(None, None, {}, [], int(np.clip(max(shape), *_PIXELS)), True)
    ax.imshow(picture.pixels(), extent=picture.extent())
    _lay_out(ax, scene, frame, Rect(0, 0, shape[1], shape[0]))
    return ax


def draw_route(route: _core.Route, view: View, ax: Axes | None) -> Axes:
    ax = axes(ax)
    has_ground = bool(ax.images) or any(part.get_gid() == "field" for part in ax.collections)
    if view.scene is not None and not has_ground:
        draw_grid(view.scene, view.frame, (view.height, view.width), ax)
    elif not has_ground:
        ax.yaxis.set_inverted(True)
    for kind, points in view.any_scene().lines(route):
        ax.plot(*points.T, gid=kind, **_STYLES[kind])
    centres = _core.drawn_centres(view.hex, route.path(False).astype(np.int32))
    if len(corners := route.corners()):
        centres = corners
    ax.plot(*centres[:1].T, "o", color="white", markeredgecolor=_INK)
    ax.plot(*centres[-1:].T, "D", color=_GOAL, markeredgecolor=_INK)
    return ax


def draw_field(costs: Floats, area: Rect, view: View, ax: Axes | None) -> Axes:
    ax = axes(ax)
    if view.hex and costs.size <= _MOST_HEXAGONS:
        shown = _draw_hexagons(costs, area, view.hex, ax)
    else:
        corners = [(area.x, area.y), (area.x + area.width - 1, area.y + area.height - 1)]
        first, last = _core.drawn_centres(view.hex, np.array(corners, np.int32))
        shown = ax.imshow(
            costs, extent=(first[0] - 0.5, last[0] + 0.5, last[1] + 0.5, first[1] - 0.5)
        )
    if view.scene is not None:
        _shade(ax, view.scene, max(view.width, view.height))
        _lay_out(ax, view.scene, view.frame, area)
    label = f"cost ({view.cost_unit})" if view.cost_unit else "cost"
    ax.figure.colorbar(shown, ax=ax, label=label)
    return ax


def _shade(ax: Axes, scene: _core.Scene, longest_side: int) -> None:
    """Lays light hill shading over what is there, since deep shadows would pass for costs."""
    if (relief := scene.relief(int(np.clip(longest_side, *_PIXELS)))) is None:
        return
    grey = relief.pixels()[..., 0].astype(np.int16)
    veil = np.empty((*grey.shape, 4), np.uint8)
    veil[..., :3] = np.where(grey > 128, 255, 0)[..., np.newaxis]
    veil[..., 3] = np.abs(grey - 128) * 0.6
    limits = ax.get_xlim(), ax.get_ylim()
    ax.imshow(veil, extent=relief.extent(), zorder=1)
    ax.set(xlim=limits[0], ylim=limits[1])


def _lay_out(ax: Axes, scene: _core.Scene, frame: Frame | None, area: Rect) -> None:
    if frame is not None:
        from . import _plot_edges  # It needs Matplotlib, which is optional.

        _plot_edges.lay_out(ax, scene, frame, area)


def _draw_hexagons(costs: Floats, area: Rect, hex: Hex, ax: Axes) -> Any:
    reached = np.isfinite(costs)
    cells = np.ascontiguousarray(np.argwhere(reached)[:, ::-1] + area[:2], np.int32)
    angles = np.radians(np.arange(30 if hex.endswith("r") else 0, 360, 60))
    outline = np.stack([np.cos(angles), np.sin(angles)], axis=1) / np.sqrt(3)
    hexagons = _checks.optional("matplotlib.collections", "plot").PolyCollection(
        _core.drawn_centres(hex, cells)[:, np.newaxis] + outline,
        array=costs[reached],
        edgecolors="face",
        linewidths=0.3,
        gid="field",
    )
    ax.add_collection(hexagons)
    ax.autoscale_view()
    ax.set_aspect("equal")
    ax.yaxis.set_inverted(True)
    return hexagons


def axes(ax: Axes | None) -> Axes:
    return _checks.optional("matplotlib.pyplot", "plot").gca() if ax is None else ax
