"""Drawing with Matplotlib. A square's centre is at its column and row, as `imshow` has it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core
from ._areas import Area, Cuboid, Rect
from ._frame import Frame
from ._places import View
from ._types import Floats, Hex

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PIXELS = 800, 4096
#: With more, a hexagon is about a pixel, and Matplotlib is slow to draw each.
_MOST_HEXAGONS = 50_000
#: A longer cell is drawn shorter than it is, as in pictures.
_MOST_OBLONG = 4
_ROUTE, _REVERSE, _GOAL, _INK = (
    f"#{colour:06x}"
    for colour in (_core.ROUTE_COLOUR, _core.REVERSE_COLOUR, _core.GOAL_COLOUR, _core.INK_COLOUR)
)
_AGENTS = np.array([f"#{colour:06x}" for colour in _core.AGENT_COLOURS])
_STYLES: dict[str, dict[str, Any]] = {
    "walk": {"linestyle": "-", "color": _ROUTE},
    "leap": {"linestyle": "--", "color": _ROUTE},
    "link": {"linestyle": ":", "color": _ROUTE},
    "reverse": {"linestyle": "--", "color": _REVERSE},
    "footprint": {"linewidth": 0.6, "color": _INK, "alpha": 0.5, "zorder": 1.9},
}


def draw_grid(view: View, ax: Axes | None, floor: int | None) -> Axes:
    floors, scene, ax = _floors(view, floor), view.whole_scene("a plot"), axes(ax)
    whole = Rect(0, 0, view.width, view.height)
    if view.depth is None:
        picture = scene.draw(None, None, {}, [], int(np.clip(max(view.shape), *_PIXELS)), True)
        ax.imshow(picture.pixels(), extent=picture.extent())
    else:
        shades = _shades(scene.grid, view, floors)
        ax.imshow(shades, "gray_r", vmin=0, vmax=shades.max() or 1, extent=_extent(view, whole))
    _lay_out(ax, scene, view.frame, whole)
    return ax


def draw_route(route: _core.Route, view: View, ax: Axes | None, floor: int | None) -> Axes:
    floors, ax = _floors(view, floor), _on_ground(view, ax, floor)
    lines = view.any_scene().lines(route) if view.depth is None else _lines(route, view, floors)
    for kind, points in lines:
        ax.plot(*points.T, gid=kind, **_STYLES[kind])
    if view.depth is not None:
        _mark_floor_changes(route, view, floors, ax)
    for x, y, time, until in route.waits():
        (point,) = _drawn(view, view.unstacked(np.array([(x, y)])), floors)
        ax.plot(*point, "o", color=_ROUTE, markersize=9, gid="wait")
        text = f"waits {until - time}"
        ax.annotate(text, point, (6, 6), textcoords="offset points", color=_ROUTE)
    centres = _drawn(view, _places(route, view), floors)
    ax.plot(*centres[:1].T, "o", color="white", markeredgecolor=_INK)
    ax.plot(*centres[-1:].T, "D", color=_GOAL, markeredgecolor=_INK)
    return ax


def draw_fleet(
    routes: list[_core.Route],
    agents: NDArray[Any],
    goals: NDArray[Any],
    view: View,
    ax: Axes | None,
    floor: int | None,
) -> Axes:
    """The agents and their goals are rows of (x, y) or (x, y, z)."""
    floors, ax, scene = _floors(view, floor), _on_ground(view, ax, floor), view.any_scene()
    colours = np.resize(_AGENTS, max(len(agents), len(goals)))
    lines = [
        (points, colour, _STYLES[kind]["linestyle"])
        for route, colour in zip(routes, colours, strict=False)
        for kind, points in (_lines(route, view, floors) if view.depth else scene.lines(route))
    ]
    if lines:
        segments, inks, styles = map(list, zip(*lines, strict=True))
        collection = _checks.optional("matplotlib.collections", "plot").LineCollection
        ax.add_collection(collection(segments, colors=inks, linestyles=styles, gid="paths"))
    for places, marker, gid in ((goals, "D", "goals"), (agents, "o", "agents")):
        x, y = _drawn(view, places, floors).T
        inks = colours[: len(places)].tolist()
        faces = inks if gid == "agents" else "white"
        ax.scatter(x, y, marker=marker, facecolors=faces, edgecolors=inks, gid=gid, zorder=3)
    return ax


def draw_field(
    read: Callable[[Area], Floats],
    area: Rect | Cuboid,
    view: View,
    ax: Axes | None,
    floor: int | None,
) -> Axes:
    floors, ax = _floors(view, floor), axes(ax)
    if isinstance(area, Rect):
        costs = read(area)
    else:
        block = area if floor is None else area._replace(z=floors.start, depth=1)
        costs, area = read(block).min(axis=0), Rect(area.x, area.y, area.width, area.height)
    if view.hex and costs.size <= _MOST_HEXAGONS:
        shown = _draw_hexagons(costs, area, view.hex, ax)
    else:
        shown = ax.imshow(costs, extent=_extent(view, area))
    if view.scene is not None:
        if view.depth is None:
            _shade(ax, view.scene, max(view.shape))
        _lay_out(ax, view.scene, view.frame, area)
    label = f"cost ({view.cost_unit})" if view.cost_unit else "cost"
    ax.figure.colorbar(shown, ax=ax, label=label)
    return ax


def _on_ground(view: View, ax: Axes | None, floor: int | None) -> Axes:
    """The axes, with the grid on them unless they already show something."""
    ax = axes(ax)
    has_ground = bool(ax.images) or any(part.get_gid() == "field" for part in ax.collections)
    if view.scene is not None and not has_ground:
        draw_grid(view, ax, floor)
    elif not has_ground:
        ax.yaxis.set_inverted(True)
    return ax


def _floors(view: View, floor: int | None) -> slice:
    """Those to draw."""
    if floor is None:
        return slice(0, view.depth or 1)
    if view.depth is None:
        raise ValueError("`floor` is for a volume, but this grid is flat")
    floor = _checks.whole("floor", floor, 0, view.depth - 1)
    return slice(floor, floor + 1)


def _extent(view: View, area: Rect) -> tuple[float, float, float, float]:
    corners = [(area.x, area.y), (area.x + area.width - 1, area.y + area.height - 1)]
    first, last = _core.drawn_centres(view.hex, np.array(corners, np.int32))
    return first[0] - 0.5, last[0] + 0.5, last[1] + 0.5, first[1] - 0.5


def _shades(grid: _core.Grid, view: View, floors: slice) -> Floats:
    """The mean darkness along z, which is 1 for a blocked cell and up to a half for a dear one."""
    walls, costs = (grid.layer(name) for name in ("walls", "costs"))
    assert walls is not None
    dark = walls.reshape(view.shape)[floors]
    if costs is not None:
        costs = costs.reshape(view.shape)[floors]
        is_open = np.isfinite(costs) & (dark == 0)
        dark = np.where(is_open, costs / (costs.max(where=is_open, initial=0) or 1) / 2, 1)
    shades: Floats = dark.mean(axis=0)
    return shades


def _places(route: _core.Route, view: View) -> NDArray[Any]:
    """What its line joins, as rows of (x, y) or (x, y, z)."""
    if view.depth is None:
        return corners if len(corners := route.corners()) else route.path(False)
    if len(route.corners()) or len(route.cell_poses()):
        return view.any_scene().points_on_floors(route)
    is_smooth = len(route.waypoints(False)) and not view.wrap
    return view.unstacked(route.waypoints(False) if is_smooth else route.path(False))


def _drawn(view: View, places: NDArray[Any], floors: slice) -> Floats:
    """Where cells or positions are drawn; NaN for those of other floors."""
    points: Floats = places[:, :2].copy()
    if points.dtype.kind != "f":
        points = _core.drawn_centres(view.hex, points.astype(np.int32))
    points[((places[:, 2:] < floors.start) | (places[:, 2:] >= floors.stop)).any(axis=1)] = np.nan
    return points


def _links(route: _core.Route, view: View) -> NDArray[Any]:
    """The two cells of each link that it takes."""
    path = view.unstacked(route.path(False))
    return path[np.add.outer([at for at, _ in route.links()], (0, 1)).astype(np.intp)]


def _lines(route: _core.Route, view: View, floors: slice) -> list[tuple[str, Floats]]:
    """A route in a volume, as it is seen along z. The pen is lifted at a link or a wrapped edge."""
    places, links = _places(route, view), _links(route, view)
    points = _drawn(view, places, floors)
    far = np.abs(np.diff(points, axis=0)) > np.array([view.width, view.height]) / 2
    wraps = [axis in (view.wrap or "") and not len(route.corners()) for axis in "xy"]
    lifted = (far & wraps).any(axis=1)
    lifted[route.breaks] = True
    for start, end in links:
        lifted |= (places[:-1] == start).all(axis=1) & (places[1:] == end).all(axis=1)
    walks = [("walk", part) for part in np.split(points, np.flatnonzero(lifted) + 1)]
    return walks + [("link", _drawn(view, ends, floors)) for ends in links]


def _mark_floor_changes(route: _core.Route, view: View, floors: slice, ax: Axes) -> None:
    """A triangle points up or down where a link leaves a floor, or enters the one that is drawn."""
    for ends in _links(route, view):
        (first, last), points = ends[:, 2].tolist(), _drawn(view, ends, floors)
        shown = points[np.isfinite(points[:, 0])]
        if first != last and len(shown):
            ax.plot(*shown[0], "^" if last > first else "v", color=_INK, gid="floor change")
            text = f"floor {first} to {last}"
            ax.annotate(text, shown[0], (5, 5), textcoords="offset points", color=_ROUTE)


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
    elif scene.grid.hex is None:
        sizes = scene.grid.cell_sizes()
        width, height = sizes[len(sizes) // 2]
        ax.set_aspect(float(np.clip(height / width, 1 / _MOST_OBLONG, _MOST_OBLONG)))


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
