from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from . import _checks, _covers
from ._areas import Area
from ._rules import GREATEST_CLASS
from ._shapes import Shaped
from ._types import PlaceKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Editable(Shaped):
    """The members of `Grid` that read one cell of a layer, or edit some."""

    def blocked(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> bool:
        """True for a wall, for a cost or height that is not finite, and outside the grid."""
        return self._cells.blocked(*self._view(keywords).cell("cell", cell, inside=False))

    def cost_at(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> float:
        """A cell's cost, or 1 with no cost layer. It ignores `class_costs` and a legend's costs."""
        return self._cells.cost_at(*self._view(keywords).cell("cell", cell))

    def height_at(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> float:
        """One cell's height; 0 without a height layer."""
        return self._cells.height_at(*self._view(keywords).cell("cell", cell))

    def class_at(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> int:
        """One cell's class; 0 without a class layer."""
        return self._cells.class_at(*self._view(keywords).cell("cell", cell))

    def friction_at(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> float:
        """One cell's friction; 0 without a friction layer."""
        return self._cells.friction_at(*self._view(keywords).cell("cell", cell))

    def set_blocked(
        self, area: Area | ArrayLike, blocked: bool = True, **keywords: Unpack[PlaceKeywords]
    ) -> None:
        """Builds or clears walls. Pathfinders on this grid follow every edit automatically.

        Args:
            area: A cell, several cells or a boolean mask. It may also be a `Rect`, a `Cuboid` or
                the slices of `np.s_`, which count cells and are clipped to the grid. For an area
                in the map's coordinates, pass Shapely lines or polygons, such as a `shapely.box`.
                They cover the cells that they would block as `barriers`.
            blocked: True builds walls, and False clears them.
            **keywords: `order` and `coords`.
        """
        self._cells.set_blocked(
            _covers.rects(self._view(keywords), area), _checks.flag("blocked", blocked)
        )

    def set_cost(
        self, area: Area | ArrayLike, cost: float, **keywords: Unpack[PlaceKeywords]
    ) -> None:
        """Sets the cost of an area (see `set_blocked`), and adds the layer if it is missing."""
        self._cells.set_cost(
            _covers.rects(self._view(keywords), area), _checks.number("cost", cost)
        )

    def set_height(
        self, area: Area | ArrayLike, height: float, **keywords: Unpack[PlaceKeywords]
    ) -> None:
        """Sets the height of an area (see `set_blocked`), and adds the layer if it is missing."""
        self._cells.set_height(
            _covers.rects(self._view(keywords), area), _checks.number("height", height)
        )

    def set_class(
        self, area: Area | ArrayLike, cell_class: int, **keywords: Unpack[PlaceKeywords]
    ) -> None:
        """Sets the class of an area (see `set_blocked`), and adds the layer if it is missing."""
        cell_class = _checks.whole("cell_class", cell_class, 0, GREATEST_CLASS)
        self._cells.set_class(_covers.rects(self._view(keywords), area), cell_class)

    def set_friction(
        self, area: Area | ArrayLike, friction: float, **keywords: Unpack[PlaceKeywords]
    ) -> None:
        """Sets the friction of an area (see `set_blocked`), and adds the layer if it is missing."""
        self._cells.set_friction(
            _covers.rects(self._view(keywords), area), _checks.number("friction", friction)
        )
