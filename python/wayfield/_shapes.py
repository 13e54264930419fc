"""What makes a grid more than a rectangle of squares."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _core, _covers, _joins
from ._areas import Area
from ._frame import Frame
from ._joins import Fence, Link
from ._places import PLACE, View
from ._stored import Stored
from ._types import Coords, Direction, Floats, Hex, PlaceKeywords, Wrap

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: In the engine's order, from 1.
_DIRECTIONS: tuple[Direction, ...] = ("east", "south", "west", "north")


def one_way_codes(given: object, view: View) -> NDArray[np.uint8] | None:
    if given is None:
        return None
    if not isinstance(given, Mapping):
        raise TypeError(_checks.must_be("one_way", given, 'a dict such as {"east": cells}'))
    codes = np.zeros(view.shape, np.uint8).reshape(-1, view.width)
    for direction, places in given.items():
        _checks.choice("one_way", direction, _DIRECTIONS)
        x, y = view.cells("one_way", places).T
        if (taken := codes[y, x]).any():
            at = taken.argmax()
            raise ValueError(
                f"`one_way` makes the cell {view.place(int(x[at]), int(y[at]))} both"
                f" {_DIRECTIONS[taken[at] - 1]} and {direction}"
            )
        codes[y, x] = _DIRECTIONS.index(direction) + 1
    return codes if codes.any() else None


class Shaped(Stored):
    """The members of `Grid` for its lattice, its fences, its links and its one-way cells."""

    _cells: _core.Grid
    _frame: Frame | None

    @property
    def hex(self) -> Hex | None:
        """Which rows or columns of hexagons are shifted, or None for square cells."""
        return self._cells.hex

    @property
    def wrap(self) -> Wrap | None:
        """The edges that steps may cross: "x", "y", "xy" or None."""
        return self._cells.wrap

    @property
    def fences(self) -> tuple[Fence, ...]:
        """Each fence once, with its cells as (x, y), or (x, y, z) in a volume."""
        return _joins.fences_in(self._cells.fences(), self._view({}))

    @property
    def links(self) -> tuple[Link, ...]:
        """The links by number, with cells as in `fences`. A removed link has an infinite cost."""
        return _joins.links_in(self._cells.links(), self._view({}))

    @property
    def one_way(self) -> dict[Direction, NDArray[np.bool_]]:
        """A mask of the one-way cells, for each direction that some cell has."""
        if (codes := self._cells.layer("one_way")) is None:
            return {}
        codes = codes.reshape(self._view({}).shape)
        masks = {direction: codes == code for code, direction in enumerate(_DIRECTIONS, 1)}
        return {direction: mask for direction, mask in masks.items() if mask.any()}

    def neighbours(
        self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]
    ) -> list[tuple[Any, ...]]:
        """The cells, open or not, that share a side with this one, clockwise from east.

        In a volume, those above and below come last.
        """
        view = self._view(keywords)
        found = self._cells.neighbours(*view.cell("cell", cell))
        return [view.place(x, y) for x, y in found.tolist()]

    def distance(
        self, start: ArrayLike, end: ArrayLike, **keywords: Unpack[PlaceKeywords]
    ) -> float:
        """The straight distance between two centres, the short way round if the grid wraps."""
        view = self._view(keywords)
        return self._cells.distance(*view.cell("start", start), *view.cell("end", end))

    def centre_of(self, cells: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> Floats:
        """The x and y at which `plot` draws each cell. For square cells, they are unchanged."""
        view = self._view(keywords)
        level = view.unstacked(view.cells("cells", cells))[:, :2]
        return _core.drawn_centres(self.hex, np.ascontiguousarray(level))

    def fenced(self, start: ArrayLike, end: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> bool:
        """Whether a fence bars the step between two cells that share a side."""
        view = self._view(keywords)
        return self._cells.fenced(*view.cell("start", start), *view.cell("end", end))

    def one_way_at(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> Direction | None:
        """The direction of a one-way cell, or None. No step enters or leaves against it."""
        return self._cells.one_way_at(*self._view(keywords).cell("cell", cell))

    def set_one_way(
        self, area: Area | ArrayLike, direction: Direction | None, **keywords: Unpack[PlaceKeywords]
    ) -> None:
        """Makes an area (see `set_blocked`) one-way: "east", "south", "west" or "north".

        North is toward row 0. None lets steps go any way again.
        """
        name = "none" if direction is None else direction
        self._cells.set_one_way(_covers.rects(self._view(keywords), area), name)

    def add_fence(
        self,
        start: ArrayLike,
        end: ArrayLike,
        one_way: bool = False,
        **keywords: Unpack[PlaceKeywords],
    ) -> None:
        """Bars the step between two cells that share a side; with `one_way`, only start to end."""
        self._cells.add_fence(_joins.one_row(self._view(keywords), start, end, one_way))

    def remove_fence(
        self,
        start: ArrayLike,
        end: ArrayLike,
        one_way: bool = False,
        **keywords: Unpack[PlaceKeywords],
    ) -> None:
        """Removes a fence. With `one_way`, it opens only the step from start to end."""
        self._cells.remove_fence(_joins.one_row(self._view(keywords), start, end, one_way))

    def add_link(
        self,
        start: ArrayLike,
        end: ArrayLike,
        cost: float,
        one_way: bool = False,
        **keywords: Unpack[PlaceKeywords],
    ) -> int:
        """Adds a `Link`, and returns its number, which no later edit changes."""
        return self._cells.add_link(_joins.one_row(self._view(keywords), start, end, one_way, cost))

    def set_link(
        self,
        number: int,
        start: ArrayLike,
        end: ArrayLike,
        cost: float,
        one_way: bool = False,
        **keywords: Unpack[PlaceKeywords],
    ) -> None:
        """Replaces the link with this number."""
        row = _joins.one_row(self._view(keywords), start, end, one_way, cost)
        self._cells.set_link(_checks.whole("number", number, 0, 2**31), row)

    def remove_link(self, number: int) -> None:
        """Closes a link. It keeps its number, with an infinite cost."""
        self._cells.remove_link(_checks.whole("number", number, 0, 2**31))

    def _add(
        self, coords: Coords, fences: object = None, links: object = None, one_way: object = None
    ) -> None:
        view = self._view({"coords": coords})
        for name, table, add in (
            ("fences", fences, self._cells.add_fence),
            ("links", links, self._cells.add_link),
        ):
            for i, row in enumerate(_joins.rows_of(name, table, view).tolist()):
                try:
                    add(row)
                except ValueError as error:
                    raise ValueError(f"`{name}[{i}]`: {error}") from None
        if (codes := one_way_codes(one_way, view)) is not None:
            for code, direction in enumerate(_DIRECTIONS, 1):
                self.set_one_way((codes == code).reshape(view.shape), direction)

    def _view(self, keywords: PlaceKeywords) -> View:
        if not keywords:
            return self._usual_view
        _checks.only(keywords, PLACE)
        cells = self._cells
        shape: dict[str, Any] = {"hex": cells.hex, "wrap": cells.wrap, "depth": cells.depth}
        return View(
            cells.width,
            cells.height,
            self._frame,
            **keywords,
            **shape,
            names_coords="coords" in keywords,
        )

    @cached_property
    def _usual_view(self) -> View:
        return self._view({"order": "xy"})
