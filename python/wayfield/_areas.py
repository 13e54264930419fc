"""Rectangles, blocks and slices of a grid. The engine takes each floor's part as a rectangle."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from types import EllipsisType
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _checks
from ._types import Slices


class Rect(NamedTuple):
    """A rectangle of cells, given by its top-left cell and its size, whatever the `order`."""

    x: int
    y: int
    width: int
    height: int


class Cuboid(NamedTuple):
    """A box in a volume, given by its lowest x, y and z and its size, whatever the `order`."""

    x: int
    y: int
    z: int
    width: int
    height: int
    depth: int


Area: TypeAlias = Rect | Cuboid | Slices
_NAMED = Rect, Cuboid
#: Of a grid's arrays.
Shape: TypeAlias = tuple[int, ...]


def is_area(given: object) -> bool:
    if type(given) is tuple:
        return slice in map(type, given[:3]) or EllipsisType in map(type, given[:3])
    return type(given) is slice or isinstance(given, _NAMED)


def whole(shape: Shape) -> Rect | Cuboid:
    return Rect(0, 0, *shape[::-1]) if len(shape) == 2 else Cuboid(0, 0, 0, *shape[::-1])


def checked(area: Any, shape: Shape, name: str = "area") -> Rect | Cuboid:
    """A `Rect` on a flat grid, and a `Cuboid` in a volume. It may reach outside."""
    kind, axes = Rect if len(shape) == 2 else Cuboid, len(shape)
    if is_area(area) and not isinstance(area, Rect | Cuboid):
        return kind(*_sliced(name, area if isinstance(area, tuple) else (area,), shape))
    if not isinstance(area, kind):
        grid = "a flat grid" if axes == 2 else "a volume"
        wanted = f"a wayfield.{kind.__name__} on {grid}, or slices from np.s_"
        raise TypeError(_checks.must_be(name, area, wanted))
    corner = (_checks.whole(name, number, -(2**30), 2**30) for number in area[:axes])
    return kind(*corner, *(_checks.whole(name, side, 0, 2**30 - 1) for side in area[axes:]))


def checked_rect(area: Area, shape: Shape = (0, 0)) -> Rect:
    """The same where the grid is known to be flat."""
    return Rect(*checked(area, shape))


def _sliced(name: str, parts: tuple[Any, ...], shape: Shape) -> list[int]:
    """The corner and the size, each from x on."""
    rest = next((i for i, part in enumerate(parts) if part is ...), len(parts))
    before, after = parts[:rest], parts[rest + 1 :]
    if (missing := len(shape) - len(before) - len(after)) < 0:
        raise ValueError(_checks.must_be(name, parts, f"slices of an array of the shape {shape}"))
    spans = []
    for part, size in zip((*before, *[slice(None)] * missing, *after), shape, strict=True):
        if not isinstance(part, slice):
            first = _checks.whole(name, part, -size, size - 1) % size
            part = slice(first, first + 1)
        spans.append(range(size)[part])
    if any(span.step != 1 for span in spans):
        raise ValueError(_checks.must_be(name, parts, "slices with no step; or else a mask"))
    return [span.start for span in spans[::-1]] + [len(span) for span in spans[::-1]]


def floor_by_floor(area: Rect | Cuboid, shape: Shape) -> Iterator[Rect]:
    """The engine's rectangles, in which the rows run on through the floors."""
    if isinstance(area, Rect):
        yield area
        return
    depth, height, _ = shape
    rows = range(max(area.y, 0), min(area.y + area.height, height))
    for z in range(max(area.z, 0), min(area.z + area.depth, depth)) if rows else ():
        yield Rect(area.x, rows.start + z * height, area.width, len(rows))


def cells_in(area: Rect | Cuboid, shape: Shape) -> NDArray[np.int32]:
    """The engine's cells of the part that is inside the grid."""
    height = int(np.prod(shape[:-1]))
    parts = floor_by_floor(area, shape)
    rows = [
        np.arange(max(y, 0), min(y + count, height), dtype=np.int32) for _, y, _, count in parts
    ]
    columns = np.arange(max(area.x, 0), min(area.x + area.width, shape[-1]), dtype=np.int32)
    both = np.meshgrid(columns, np.concatenate(rows) if rows else columns[:0])
    return np.stack(both, axis=-1).reshape(-1, 2)


def values_in(
    given: Area, shape: Shape, read: Callable[[Rect], NDArray[Any]], outside: np.generic
) -> NDArray[Any]:
    """The array of an area, where `read` gives that of one of the engine's rectangles."""
    area = checked(given, shape)
    if isinstance(area, Rect):
        return read(area)
    x, y, z, width, height, depth = area
    if (y, height) == (0, shape[1]) and 0 <= z <= shape[0] - depth:
        return read(Rect(x, z * height, width, depth * height)).reshape(depth, height, width)
    values = np.full((depth, height, width), outside)
    for part in floor_by_floor(area, shape):
        floor, top = divmod(part.y, shape[1])
        values[floor - z, top - y : top - y + part.height] = read(part)
    return values


def cropped(
    values: NDArray[Any] | None, bounds: Rect, area: Rect, outside: np.generic
) -> NDArray[Any]:
    """The array of an area, from that of `bounds`. It is no copy where the two are the same."""
    if values is not None and area == bounds:
        return values
    part = np.full((area.height, area.width), outside)
    if values is not None:
        part[_overlap(area, bounds)] = values[_overlap(bounds, area)]
    return part


def _overlap(area: Rect, other: Rect) -> tuple[slice, slice]:
    """The rows and columns of `area` that `other` covers."""
    x, y = other.x - area.x, other.y - area.y
    return slice(max(y, 0), max(y + other.height, 0)), slice(max(x, 0), max(x + other.width, 0))
