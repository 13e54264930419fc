"""Takes ROS messages apart by the names of their members, so that no ROS package is needed."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core

_MOST = 2**32 - 1


class Whole(NamedTuple):
    """The C++ `Occupancy`."""

    data: NDArray[Any]
    width: int
    height: int
    resolution: float
    x: float
    y: float
    yaw: float


class Window(NamedTuple):
    """The C++ `OccupancyWindow`."""

    data: NDArray[Any]
    width: int
    height: int
    x: int
    y: int


def _has(message: object, member: str) -> bool:
    return member in message if isinstance(message, Mapping) else hasattr(message, member)


def _member(name: str, message: Any, path: str) -> Any:
    """Such as "info.origin", of an object or of a dict, as rosbridge gives one."""
    for member in path.split("."):
        if not _has(message, member):
            raise TypeError(f"`{name}` looks like a ROS message, but has no {path}")
        message = message[member] if isinstance(message, Mapping) else getattr(message, member)
    return message


def _bytes(name: str, values: NDArray[Any], costmap: bool) -> NDArray[Any]:
    """In one row: signed for occupancy, and unsigned for a cost map."""
    kind, least, most = (np.uint8, 0, 255) if costmap else (np.int8, -1, 100)
    holds = "a cost map holds 0 to 255" if costmap else "occupancy is from 0 to 100, or -1"
    if values.size > 0 and values.dtype.kind not in "iu":
        raise TypeError(f"`{name}` holds {values.dtype}, but must hold whole numbers: {holds}")
    if values.size > 0 and values.dtype != kind and (values.min() < least or values.max() > most):
        at = np.argwhere((values < least) | (values > most))[0]
        raise ValueError(
            f"`{name}` has {values[tuple(at)]} at {at.tolist()}, but {holds}. An array is read as"
            " a cost map with costmap=True, and as occupancy with costmap=False"
        )
    return np.ascontiguousarray(values, kind).ravel()


def _message_bytes(name: str, message: object, costmap: bool) -> NDArray[Any]:
    data = _member(name, message, "data")
    if isinstance(data, bytes | bytearray):
        return np.frombuffer(data, np.uint8 if costmap else np.int8)
    values = _checks.real_array(f"{name}.data", data)
    # An early CostmapUpdate declared its bytes as signed.
    if costmap and values.dtype == np.int8:
        values = values.view(np.uint8)
    return _bytes(f"{name}.data", values, costmap)


def _pose(name: str, message: object, path: str = "") -> tuple[float, float, float]:
    members = ["position.x", "position.y", *(f"orientation.{axis}" for axis in "xyzw")]
    x, y, *turn = (_checks.number(path + at, _member(name, message, path + at)) for at in members)
    return x, y, _core.yaw_of_quaternion(*turn)


def pose_in(name: str, given: Any) -> tuple[float, float, float] | None:
    """Of a Pose, a PoseStamped or any message whose `pose` holds one; None for anything else."""
    path = ""
    for _ in range(3):
        inner = _member(name, given, path[:-1]) if path else given
        if _has(inner, "position") and _has(inner, "orientation"):
            return _pose(name, given, path)
        if not _has(inner, "pose") or hasattr(inner, "shape"):
            break
        path += "pose."
    return None


def corners_in(footprint: Any) -> Any:
    """Those of a Polygon, a PolygonStamped or a list of Point32. Anything else stays as it is."""
    for member in ("polygon", "points"):
        if _has(footprint, member):
            footprint = _member("footprint", footprint, member)
    if not (isinstance(footprint, list | tuple) and footprint and _has(footprint[0], "x")):
        return footprint
    return [[_member("footprint", corner, axis) for axis in "xy"] for corner in footprint]


def _origin(origin: Any) -> tuple[float, float, float]:
    if _has(origin, "position"):
        return _pose("origin", origin)
    wanted = "(x, y), (x, y, yaw), (x, y, quaternion) or a geometry_msgs/Pose"
    if not isinstance(origin, tuple | list | np.ndarray) or len(origin) not in (2, 3):
        raise TypeError(_checks.must_be("origin", origin, wanted))
    x, y = origin[:2]
    turn: Any = origin[2] if len(origin) == 3 else 0
    if np.shape(turn) == (4,):
        turn = _core.yaw_of_quaternion(*(_checks.number("origin", part) for part in turn))
    return _checks.number("origin", x), _checks.number("origin", y), _checks.number("origin", turn)


def in_message(name: str, message: object) -> Whole | Window | None:
    """None for what is not one of the four kinds of message."""

    def whole(path: str, least: int = 0) -> int:
        return _checks.whole(path, _member(name, message, path), least, _MOST)

    if isinstance(message, np.ndarray):
        return None
    for head, costmap, sides in (
        ("info", False, ("width", "height")),
        ("metadata", True, ("size_x", "size_y")),
    ):
        if _has(message, head):
            resolution = _member(name, message, f"{head}.resolution")
            return Whole(
                _message_bytes(name, message, costmap),
                whole(f"{head}.{sides[0]}"),
                whole(f"{head}.{sides[1]}"),
                _checks.number(f"{head}.resolution", resolution),
                *_pose(name, message, f"{head}.origin."),
            )
        if _has(message, sides[0]):
            data = _message_bytes(name, message, costmap)
            return Window(
                data, whole(sides[0]), whole(sides[1]), whole("x", -_MOST), whole("y", -_MOST)
            )
    return None


def in_array(name: str, array: object, costmap: bool, corner: Any = (0, 0)) -> Window:
    """A masked cell is unknown."""
    if not isinstance(array, list | tuple) and not hasattr(array, "__array__"):
        raise TypeError(_checks.must_be(name, array, "a ROS message or an array"))
    values = _checks.real_array(name, array)
    if values.ndim != 2:
        raise ValueError(
            f"`{name}` has the shape {values.shape}, but must be (rows, columns): pass the whole"
            " message, or reshape its data to (height, width)"
        )
    if (masked := _checks.mask_of(array)) is not None:
        values = np.where(
            masked,
            np.int16(255 if costmap else -1),
            values.astype(np.result_type(values, np.int16)),
        )
    if np.shape(corner) != (2,) or np.asarray(corner).dtype.kind == "f":
        raise TypeError(
            _checks.must_be("corner", corner, "(x, y), in whole cells from the lower left")
            + ". To block a box in metres, pass a shapely.box to the grid's `set_blocked`"
        )
    x, y = (_checks.whole("corner", number, -_MOST, _MOST) for number in corner)
    return Window(_bytes(name, values, costmap), values.shape[1], values.shape[0], x, y)


def _refuse_ones(name: str, percents: NDArray[Any]) -> None:
    """Elsewhere a 1 is a wall, and a route would go straight through these."""
    if name != "speed_mask" and percents.max(initial=0) == 1:
        raise ValueError(
            f"`{name}` has nothing above 1, but occupancy is in percent, so a 1 is all but free."
            " Write 100 for an obstacle"
        )


def whole_of(
    name: str, source: object, resolution: object, origin: object, costmap: bool | None
) -> Whole:
    """Of a message, or of an array with its resolution and its origin."""
    parts = in_message(name, source)
    if isinstance(parts, Window):
        raise TypeError(f"`{name}` is an update, which Map.update_occupancy takes")
    if parts is not None:
        refuse_beside_message(resolution=resolution, origin=origin, costmap=costmap)
        return parts
    data, width, height, _, _ = in_array(name, source, bool(costmap))
    if not costmap:
        _refuse_ones(name, data)
    if resolution is None:
        raise TypeError("an array needs its `resolution`, in metres")
    place = _origin((0, 0) if origin is None else origin)
    return Whole(data, width, height, _checks.number("resolution", resolution), *place)


def refuse_beside_message(**keywords: object) -> None:
    for name, value in keywords.items():
        if value is not None:
            raise TypeError(f"`{name}` is for an array; a message says that itself")


def is_placed_array(mask: object) -> bool:
    """Whether it is (array, resolution, origin)."""
    return (
        isinstance(mask, tuple) and len(mask) == 3 and isinstance(mask[1], float | int | np.number)
    )


def mask_of(name: str, mask: Any, under: Whole) -> object:
    """A path, or a `Whole`. A bare array lies where the map does."""
    if isinstance(mask, str | bytes | os.PathLike):
        return mask
    if is_placed_array(mask):
        return whole_of(name, mask[0], mask[1], mask[2], None)
    if not isinstance(mask, np.ndarray):
        return whole_of(name, mask, None, None, None)
    data, width, height, _, _ = in_array(name, mask, False)
    if (width, height) != (under.width, under.height):
        raise ValueError(
            f"`{name}` is {width} x {height} cells, but the map is {under.width} x {under.height}."
            " Pass (array, resolution, origin), which says where the mask lies"
        )
    _refuse_ones(name, data)
    return under._replace(data=data)


def filter_text(settings: Any) -> str | None:
    """The text of the command's flag, from that, a tuple or a nav2_msgs/CostmapFilterInfo."""
    if settings is None or isinstance(settings, str):
        return settings
    if _has(settings, "multiplier"):
        settings = [_member("speed_filter", settings, at) for at in ("type", "base", "multiplier")]
    if not isinstance(settings, tuple | list) or len(settings) != 3:
        wanted = "(type, base, multiplier) or a CostmapFilterInfo"
        raise TypeError(_checks.must_be("speed_filter", settings, wanted))
    base, multiplier = (_checks.number("speed_filter", number) for number in settings[1:])
    return f"{settings[0]},{base},{multiplier}"


def update(
    cells: _core.Grid, frame: object, source: object, corner: object, costmap: bool | None
) -> int:
    parts = in_message("source", source)
    if parts is not None:
        refuse_beside_message(corner=corner, costmap=costmap)
    else:
        costmap = _core.from_costmap(cells) if costmap is None else _checks.flag("costmap", costmap)
        parts = in_array("source", source, costmap, (0, 0) if corner is None else corner)
        if not costmap:
            _refuse_ones("source", parts.data)
        if corner is None and (parts.width, parts.height) != (cells.width, cells.height):
            raise ValueError(
                f"`source` is {parts.width} x {parts.height} cells, but the map is {cells.width} x"
                f" {cells.height}. For a part of the map, give its `corner`"
            )
    apply = _core.update_all if isinstance(parts, Whole) else _core.update_window
    return apply(cells, frame, parts)
