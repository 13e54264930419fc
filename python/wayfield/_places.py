"""What the numbers of a place mean, on the way in and on the way out."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _core
from ._frame import Frame
from ._types import Coords, Floats, Hex, Order, Wrap

PLACE = ("order", "coords")
#: Cells, and how far each place is from its cell's centre, unless all are at one.
Spots = tuple[NDArray[np.int32], Floats | None]

#: A locator remembers where its grid lies in degrees, which is slow to find for each pathfinder.
locator = functools.lru_cache(maxsize=64)(_core.make_locator)


class Rect(NamedTuple):
    """A rectangle of cells, named by its top-left cell and its size. `order` never applies."""

    x: int
    y: int
    width: int
    height: int


def checked_rect(area: Rect, name: str = "area") -> Rect:
    if not isinstance(area, Rect):
        raise TypeError(_checks.must_be(name, area, "a wayfield.Rect"))
    x, y = (_checks.whole(name, number, -(2**30), 2**30) for number in area[:2])
    return Rect(x, y, *(_checks.whole(name, side, 0, 2**30 - 1) for side in area[2:]))


def refuse_misread(name: str, places: object) -> None:
    if isinstance(places, str):
        raise TypeError(
            _checks.must_be(name, places, "made of real numbers, or a file that exists")
            + '. For a named place, pass the markers["name"] of its map; for a character, load the'
            ' map with markers=["a"] first'
        )
    if isinstance(places, tuple) and [getattr(part, "ndim", 0) for part in places] == [1, 1]:
        raise ValueError(
            f"`{name}` is a tuple of two arrays, which may be the rows and the columns that"
            ' np.where gives: pass the mask, or np.argwhere with order="yx". Two places go in a'
            " list"
        )


@dataclass(frozen=True)
class View:
    """A grid as one caller names its cells."""

    width: int
    height: int
    frame: Frame | None = None
    order: Order = "xy"
    coords: Coords = "cell"
    cost_unit: str = ""
    hex: Hex | None = None
    wrap: Wrap | None = None
    #: The grid and the rules behind an answer, which pickles leave out.
    scene: _core.Scene | None = None
    #: Whether the caller chose `coords`. If not, geometries are in the frame, and not in cells.
    names_coords: bool = False

    def __post_init__(self) -> None:
        _checks.choice("order", self.order, ("xy", "yx"))
        _checks.choice("coords", self.coords, ("cell", "map", "lonlat"))
        if self.coords != "cell" and self.frame is None:
            raise ValueError('this grid has no frame of its own, so `coords` must be "cell"')
        if self.coords == "lonlat" and self.frame and not self.frame.crs:
            raise ValueError('this grid has no coordinate system, so `coords` cannot be "lonlat"')

    def state(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "scene"}

    def whole_scene(self, purpose: str) -> _core.Scene:
        if self.scene is None:
            raise ValueError(f"a pickled result has left its grid behind, and {purpose} needs that")
        return self.scene

    def any_scene(self) -> _core.Scene:
        """Where the grid was left behind, an open one of the same shape stands in for it."""
        if self.scene is not None:
            return self.scene
        shapes = {"hex": self.hex, "wrap": self.wrap}
        cells = _core.make_grid(self.width, self.height, np.ones((1, 2)), shapes, *[None] * 4)
        return _core.make_scene(cells, {}, self.frame, "")

    def under(self, keywords: Mapping[str, Any]) -> View:
        changes = {name: keywords[name] for name in PLACE if name in keywords}
        named = self.names_coords or "coords" in changes
        return replace(self, **changes, names_coords=named) if changes else self

    def require_shape(self, name: str, shape: tuple[int, ...]) -> None:
        if shape != (self.height, self.width):
            raise ValueError(
                f"`{name}` has the shape {shape}, but the grid's is {(self.height, self.width)}"
            )

    def cell(self, name: str, place: ArrayLike, *, inside: bool = True) -> tuple[int, int]:
        """One place as (x, y). With `inside`, one that is off the grid is an error."""
        cells = self.cells(name, place, inside=inside)
        if len(cells) != 1:
            raise ValueError(_checks.must_be(name, place, "one place"))
        x, y = cells[0].tolist()
        return x, y

    def cells(self, name: str, places: ArrayLike, *, inside: bool = True) -> NDArray[np.int32]:
        """One place, several, a boolean mask or a `Rect`, as rows of (x, y)."""
        if isinstance(places, tuple) and len(places) == 2 and self.coords == "cell":
            x, y = places if self.order == "xy" else places[::-1]
            if type(x) is type(y) is int and 0 <= x < self.width and 0 <= y < self.height:
                return np.array([(x, y)], dtype=np.int32)
        if isinstance(places, Rect):
            return self._covered(checked_rect(places, name))
        refuse_misread(name, places)

        given = _checks.real_array(name, list(places) if isinstance(places, set) else places)
        if given.dtype == bool:
            if given.shape != (self.height, self.width):
                raise ValueError(
                    f"`{name}` is a mask of the shape {given.shape}, but the grid's is"
                    f" {(self.height, self.width)}"
                )
            marked = given if (masked := _checks.mask_of(places)) is None else given & ~masked
            return np.ascontiguousarray(np.argwhere(marked)[:, ::-1], dtype=np.int32)
        if given.shape != (0,) and (given.ndim not in (1, 2) or given.shape[-1] != 2):
            wanted = "a pair of numbers, a list of pairs, or a boolean mask"
            raise ValueError(_checks.must_be(name, places, wanted))

        pairs = given.reshape(-1, 2)
        cells = self._located(name, pairs if self.order == "xy" else pairs[:, ::-1])
        if inside and not (fits := self._fits(cells)).all():
            at = int(fits.argmin())
            raise self._outside(name if given.ndim == 1 else f"{name}[{at}]", pairs[at])
        return np.ascontiguousarray(cells.clip(-1, 2**30), dtype=np.int32)

    def spots(self, name: str, places: ArrayLike) -> Spots:
        """As `cells`, for places that need not be centres."""
        if isinstance(places, Rect):
            return self.cells(name, places), None
        refuse_misread(name, places)
        given = _checks.real_array(name, list(places) if isinstance(places, set) else places)
        if given.dtype == bool or (self.coords == "cell" and given.dtype.kind != "f"):
            return self.cells(name, places), None
        given = given.astype(np.float64)
        cells = self.cells(name, self._holding(given) if self.coords == "cell" else given)
        points = np.ascontiguousarray(given.reshape(-1, 2)[:, :: 1 if self.order == "xy" else -1])
        if self.coords == "cell":
            offsets = (points - cells).clip(-0.5, 0.5)
        else:
            offsets = self._locator().offsets(points)
        return cells, offsets if offsets.any() else None

    def spot(self, x: float, y: float) -> tuple[float, float]:
        """A position in cells, with fractions, as this caller would name it."""
        if self.coords != "cell":
            x, y = self._locator().points_at(np.array([(x, y)], np.float64))[0].tolist()
        return (x, y) if self.order == "xy" else (y, x)

    def place(self, x: int, y: int) -> tuple[Any, Any]:
        """A cell as this caller would name it."""
        pair: list[Any] = [x, y]
        if self.coords != "cell":
            pair = self._locator().points(np.array([pair], np.int32))[0].tolist()
        return (pair[0], pair[1]) if self.order == "xy" else (pair[1], pair[0])

    def _holding(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """The cells of points. Those on the map's far edges, where a route may run, are on it."""
        cells = np.floor(points + 0.5)
        if points.shape[-1:] == (2,):
            size = (self.width, self.height) if self.order == "xy" else (self.height, self.width)
            cells -= points + 0.5 == size
        return cells

    def _locator(self) -> _core.Locator:
        return locator(self.width, self.height, self.frame, self.coords)

    def _covered(self, area: Rect) -> NDArray[np.int32]:
        columns = np.arange(max(area.x, 0), min(area.x + area.width, self.width), dtype=np.int32)
        rows = np.arange(max(area.y, 0), min(area.y + area.height, self.height), dtype=np.int32)
        return np.stack(np.meshgrid(columns, rows), axis=-1).reshape(-1, 2)

    def _located(self, name: str, points: NDArray[Any]) -> NDArray[np.float64]:
        points = points.astype(np.float64, order="C")
        if not np.isfinite(points).all():
            raise ValueError(f"`{name}` has a number that is not finite")
        if self.coords == "cell":
            if (fractions := points[points != np.floor(points)]).size:
                raise ValueError(
                    f"`{name}` has {fractions[0]}, but a cell has whole numbers. A fraction needs"
                    ' `coords` and a map with a frame of its own; or `moves="any"`, and then only'
                    " as a start, a goal or a field's place"
                )
            return points
        return self._locator().cells(points).astype(np.float64)

    def _fits(self, cells: NDArray[np.float64]) -> NDArray[np.bool_]:
        return np.asarray(((cells >= 0) & (cells < (self.width, self.height))).all(axis=1))

    def _outside(self, name: str, pair: NDArray[Any]) -> ValueError:
        first, last = (
            "({:.10g}, {:.10g})".format(*self.place(x, y))
            for x, y in ((0, 0), (self.width - 1, self.height - 1))
        )
        message = (
            f"`{name}` is {tuple(pair.tolist())}, which is outside the grid, whose cells run from"
            f" {first} to {last}"
        )
        if self.coords != "cell":
            message += f' under coords="{self.coords}"'
        swapped = pair[::-1] if self.order == "xy" else pair
        if self._fits(self._located(name, swapped[np.newaxis]))[0]:
            other = self.order[::-1]
            message += f'. With its numbers swapped it would fit: did you mean order="{other}"?'
        return ValueError(message)
