"""What the numbers of a place mean, on the way in and on the way out.

The engine has two numbers for every cell, since the rows of a volume run on through its floors.
`View._stacked` and `View.unstacked` convert, and no caller sees such a row.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _areas, _checks, _core, _slips, _vectors
from ._frame import Frame
from ._types import Cells, Coords, Floats, Hex, Order, Wrap

PLACE = ("order", "coords")
#: Cells, and how far each place is from its cell's centre, unless all are at one.
Spots = tuple[NDArray[np.int32], Floats | None]
#: What a volume also calls the two orders.
_ORDERS = {"xyz": "xy", "zyx": "yx"}
#: A place of a volume in the library's messages.
_XYZ = re.compile(r"(?<= )(-?\d[\d.e+-]*),(-?\d[\d.e+-]*),(\d+)")

#: A locator remembers where its grid lies in degrees, which is slow to find for each pathfinder.
locator = functools.lru_cache(maxsize=64)(_core.make_locator)


@dataclass(frozen=True)
class View:
    """A grid as one caller names its cells."""

    width: int
    height: int
    frame: Frame | None = None
    #: Once it is made, "xy" or "yx".
    order: Order = "xy"
    coords: Coords = "cell"
    cost_unit: str = ""
    hex: Hex | None = None
    wrap: Wrap | None = None
    #: The grid and the rules behind an answer, which pickles leave out.
    scene: _core.Scene | None = None
    #: Whether the caller chose `coords`. If not, geometries are in the frame, and not in cells.
    names_coords: bool = False
    #: None on a flat grid.
    depth: int | None = None

    def __post_init__(self) -> None:
        if self.depth is None:
            _checks.choice("order", self.order, ("xy", "yx"))
        else:
            _checks.choice("order", self.order, (*_ORDERS, "xy", "yx"))
            vars(self)["order"] = _ORDERS.get(self.order, self.order)
        _checks.choice("coords", self.coords, ("cell", "map", "lonlat"))
        if self.coords != "cell" and self.frame is None:
            raise ValueError('this grid has no frame of its own, so `coords` must be "cell"')
        if self.coords == "lonlat" and self.frame and not self.frame.crs:
            raise ValueError('this grid has no coordinate system, so `coords` cannot be "lonlat"')

    @property
    def shape(self) -> tuple[int, ...]:
        """Of the grid's arrays."""
        flat = self.height, self.width
        return flat if self.depth is None else (self.depth, *flat)

    @property
    def axes(self) -> int:
        """How many numbers a place has."""
        return 2 if self.depth is None else 3

    @property
    def plain(self) -> View:
        """For the cells that maps and `Places` list, which no keyword affects."""
        return View(self.width, self.height, depth=self.depth)

    @property
    def coords_of_shapes(self) -> Coords:
        """Geometries are in the frame, if there is one, unless the caller says otherwise."""
        return (
            "map" if self.frame and self.coords == "cell" and not self.names_coords else self.coords
        )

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
        shapes = {"hex": self.hex, "wrap": self.wrap, "depth": self.depth}
        cells = _core.make_grid(self.width, self.height, np.ones((1, 2)), shapes, *[None] * 4)
        return _core.make_scene(cells, {}, self.frame, "")

    def under(self, keywords: Mapping[str, Any]) -> View:
        changes = {name: keywords[name] for name in PLACE if name in keywords}
        named = self.names_coords or "coords" in changes
        return replace(self, **changes, names_coords=named) if changes else self

    def require_flat(self, what: str, way_out: str) -> None:
        if self.depth is not None:
            raise ValueError(f"{what} is for flat grids, but this is a volume; {way_out}")

    def require_shape(self, name: str, shape: tuple[int, ...], kind: str = "has") -> None:
        if shape != self.shape:
            turned = self.depth is not None and shape == self.shape[::-1]
            hint = ". Its axes must be z, y, x, so did you mean its transpose?" if turned else ""
            raise ValueError(
                f"`{name}` {kind} the shape {shape}, but the grid's is {self.shape}{hint}"
            )

    def plain_cell(self, place: object) -> tuple[int, int] | None:
        """A tuple of two ints on a flat grid. Games pass one in every frame, so it is quick."""
        is_flat = self.depth is None
        if is_flat and isinstance(place, tuple) and len(place) == 2 and self.coords == "cell":
            x, y = place if self.order == "xy" else place[::-1]
            if type(x) is type(y) is int and 0 <= x < self.width and 0 <= y < self.height:
                return x, y
        return None

    def cell(self, name: str, place: ArrayLike, *, inside: bool = True) -> tuple[int, int]:
        """One place as the engine's cell. With `inside`, one that is off the grid is an error."""
        if plain := self.plain_cell(place):
            return plain
        if _vectors.holds_shapes(place):
            cells = self.cells_of_shapes(name, place)
        else:
            cells = self.cells(name, place, inside=inside)
            self.warn_of_units(name, place)
        if len(cells) != 1:
            raise ValueError(_checks.must_be(name, place, "one place"))
        x, y = cells[0].tolist()
        return x, y

    def cells(self, name: str, places: Any, *, inside: bool = True) -> NDArray[np.int32]:
        """One place, several, a boolean mask or an `Area`, as rows of the engine's cells."""
        if plain := self.plain_cell(places):
            return np.array([plain], dtype=np.int32)
        if _areas.is_area(places):
            return _areas.cells_in(_areas.checked(places, self.shape, name), self.shape)
        _slips.refuse_misread(name, places, self.axes)

        given = _checks.real_array(name, list(places) if isinstance(places, set) else places)
        if given.dtype == bool:
            self.require_shape(name, given.shape, "is a mask of")
            marked = given if (masked := _checks.mask_of(places)) is None else given & ~masked
            return self._stacked(np.argwhere(marked)[:, ::-1])
        if given.shape != (0,) and (given.ndim not in (1, 2) or given.shape[-1] != self.axes):
            raise ValueError(_checks.must_be(name, places, _slips.wanted(self.shape, self.order)))

        rows = given.reshape(-1, self.axes)
        cells = self._located(name, self._ordered(rows))
        is_flat = self.depth is None
        if not (fits := self._fits(cells)).all():
            if inside:
                at = int(fits.argmin())
                raise self._outside(name if given.ndim == 1 else f"{name}[{at}]", rows[at])
            # A cell beside one floor must not pass for a cell of the next.
            cells = (
                cells.clip(-1, 2**30) if is_flat else np.where(fits[:, None], cells, (-1, -1, 0))
            )
        return self._stacked(cells)

    def cells_of_shapes(self, name: str, shapes: object) -> NDArray[np.int32]:
        """The cells of geometries that are read as places."""
        layout = self.width, self.height, self.depth, self.frame, self.hex, self.coords_of_shapes
        read = _core.read_places(_vectors.layer(name, shapes), *layout, "", [], False, None, {})
        return np.asarray(read["cells"][0], np.int32)

    def warn_of_units(self, name: str, given: Any) -> None:
        """Warns where numbers that are read as cells may well be meant as map coordinates."""
        if self.frame is None or self.depth is not None:
            return
        if isinstance(given, _areas.Rect):
            if self.coords != "cell" and self._would_fit(np.array([given[:2]]), self.coords, "xy"):
                _checks.warn(
                    f'`{name}` is a Rect, which counts cells even with coords="{self.coords}". For'
                    " a box in those coordinates pass shapely.box(min_x, min_y, max_x, max_y), and"
                    " for cells pass the slices of np.s_"
                )
        elif (
            self.coords == "cell"
            and not self.names_coords
            and _slips.are_whole_floats(given)
            and self._would_fit(np.reshape(given, (-1, 2)), "map", self.order)
        ):
            _checks.warn(
                f"`{name}` is read as cells, but its floats are on the map in the map's own"
                ' coordinates too. Say which with coords="map" or coords="cell"'
            )

    def spots(self, name: str, places: ArrayLike) -> Spots:
        """As `cells`, for places that need not be centres."""
        if _areas.is_area(places):
            return self.cells(name, places), None
        _slips.refuse_misread(name, places, self.axes)
        given = _checks.real_array(name, list(places) if isinstance(places, set) else places)
        if given.dtype == bool or (self.coords == "cell" and given.dtype.kind != "f"):
            return self.cells(name, places), None
        given = given.astype(np.float64)
        cells = self.cells(name, self._holding(given) if self.coords == "cell" else given)
        points = np.ascontiguousarray(self._ordered(given.reshape(-1, self.axes))[:, :2])
        if self.coords == "cell":
            offsets = (points - self.unstacked(cells)[:, :2]).clip(-0.5, 0.5)
        else:
            offsets = self._locator().offsets(points)
        return cells, offsets if offsets.any() else None

    def unstacked(self, cells: NDArray[Any]) -> NDArray[Any]:
        """The engine's cells, or its positions with fractions, as rows of (x, y) or (x, y, z)."""
        if self.depth is None:
            return cells
        x, y = cells.T
        z = ((y + 0.5) // self.height).clip(0, self.depth - 1).astype(cells.dtype)
        return np.stack([x, y - z * self.height, z], axis=1)

    def named(self, cells: NDArray[Any]) -> NDArray[Any]:
        """The same in this caller's order."""
        return self._ordered(self.unstacked(cells))

    def listed(self, cells: Callable[[bool], Cells]) -> Cells:
        """The same for a route's list of cells, which it can give with the rows first."""
        if self.depth is None:
            return cells(self.order == "yx")
        return np.ascontiguousarray(self.named(cells(False)))

    def numbers(self, x: Any, y: Any) -> tuple[Any, ...]:
        """The same for one."""
        if self.depth is None:
            return (x, y) if self.order == "xy" else (y, x)
        z, y = divmod(y, self.height)
        return (x, y, z) if self.order == "xy" else (z, y, x)

    def places(self, cells: NDArray[Any]) -> NDArray[Any]:
        """The engine's cells or positions as this caller would name them, under `coords` too."""
        rows = self.unstacked(cells)
        if self.coords != "cell":
            level, names = np.ascontiguousarray(rows[:, :2]), self._locator()
            points = names.points_at(level) if level.dtype.kind == "f" else names.points(level)
            rows = np.hstack([points, rows[:, 2:]])
        return self._ordered(rows)

    def place(self, x: int, y: int) -> tuple[Any, ...]:
        """The same for one cell."""
        if self.coords == "cell":
            return self.numbers(x, y)
        return tuple(self.places(np.array([(x, y)], np.int32))[0].tolist())

    def spot(self, x: float, y: float) -> tuple[float, ...]:
        """The same for one position."""
        if self.coords == "cell" and self.depth is None:
            return self.numbers(x, y)
        return tuple(self.places(np.array([(x, y)], np.float64))[0].tolist())

    def _ordered(self, rows: NDArray[Any]) -> NDArray[Any]:
        return rows if self.order == "xy" else rows[..., ::-1]

    def _stacked(self, cells: NDArray[Any]) -> NDArray[np.int32]:
        if self.depth is not None:
            cells = np.stack([cells[:, 0], cells[:, 1] + cells[:, 2] * self.height], axis=1)
        return np.ascontiguousarray(cells, dtype=np.int32)

    def _holding(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """The cells of points. Those on the map's far edges, where a route may run, are on it."""
        if points.shape[-1:] != (self.axes,):
            return points
        cells = points.copy()
        level = self._ordered(cells)[..., :2]
        level[...] = np.floor(level + 0.5) - (level + 0.5 == (self.width, self.height))
        return cells

    def names(self) -> _core.Locator:
        """For the library's own messages."""
        return locator(self.width, self.height, self.frame, self.coords, self.depth)

    def _locator(self) -> _core.Locator:
        return locator(self.width, self.height, self.frame, self.coords)

    def _located(self, name: str, points: NDArray[Any]) -> NDArray[np.float64]:
        points = points.astype(np.float64, order="C")
        if not np.isfinite(points).all():
            raise ValueError(f"`{name}` has a number that is not finite")
        if self.coords != "cell":
            points[:, :2] = self._locator().cells(np.ascontiguousarray(points[:, :2]))
        if (faults := points != np.floor(points)).any():
            if faults[:, 2:].any():
                z = points[faults[:, 2], 2][0]
                raise ValueError(f"`{name}` has the z {z}, but that is the number of a floor")
            raise ValueError(
                f"`{name}` has {points[faults][0]}, but a cell has whole numbers. A fraction needs"
                ' `coords` and a map with a frame of its own; or `moves="any"`, and then only'
                " as a start, a goal or a field's place"
            )
        return points

    def _fits(self, cells: NDArray[np.float64]) -> NDArray[np.bool_]:
        return np.asarray(((cells >= 0) & (cells < self.shape[::-1])).all(axis=1))

    def _would_fit(self, rows: NDArray[Any], coords: Coords, order: Order) -> bool:
        """It only serves advice, so whatever fails does not fit."""
        try:
            other = replace(self, coords=coords, order=order)
            return bool(self._fits(other._located("", other._ordered(rows))).all())
        except (ValueError, ImportError):
            return False

    def _outside(self, name: str, numbers: NDArray[Any]) -> ValueError:
        first, last = (
            _checks.place_text(self.place(x, y))
            for x, y in ((0, 0), (self.width - 1, self.height * (self.depth or 1) - 1))
        )
        message = (
            f"`{name}` is {tuple(numbers.tolist())}, which is outside the grid, whose cells run"
            f" from {first} to {last}"
        )
        if self.coords != "cell":
            message += f' under coords="{self.coords}"'
        for other in ("map", "lonlat", "cell"):
            if other != self.coords and self._would_fit(numbers[np.newaxis], other, self.order):
                message += f'. With coords="{other}" it would fit'
                break
        swapped = self._ordered(numbers[np.newaxis, ::-1])
        is_floor = (swapped[:, 2:] == np.floor(swapped[:, 2:])).all()
        if is_floor and self._fits(self._located(name, swapped))[0]:
            message += f". With its numbers swapped it would fit: {self._other_order()}"
        return ValueError(message)

    def reordered(self, message: str) -> str:
        """One of the library's, with the places of a volume in this caller's order."""
        is_zyx = self.depth is not None and self.order == "yx"
        return _XYZ.sub(r"(\3, \2, \1)", message) if is_zyx else message

    def swap_hint(self, blocked: NDArray[np.int32]) -> str:
        """In a cube every place fits both ways round, so the slip shows as a blocked place."""
        if self.depth is None or self.scene is None or self.coords != "cell" or len(blocked) != 1:
            return ""
        swapped = self.plain.cell("cell", self.unstacked(blocked)[0, ::-1], inside=False)
        is_slip = self.scene.grid.blocked(*blocked[0]) and not self.scene.grid.blocked(*swapped)
        return f". With its numbers swapped it is open: {self._other_order()}" if is_slip else ""

    def _other_order(self) -> str:
        own = self.order if self.depth is None else "xyz" if self.order == "xy" else "zyx"
        return f'did you mean order="{own[::-1]}"?'
