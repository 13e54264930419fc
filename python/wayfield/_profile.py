"""A route from end to end."""

from __future__ import annotations

from typing import Any

from . import _checks, _core, _pictures
from ._places import View
from ._stored import Stored
from ._types import File, Floats

_COLUMNS = ("distance", "height", "grade", "ascent", "descent", "cost", "x", "y")


class Profile(Stored):
    """Points along a route, about a cell apart. Each attribute has a number for each point.

    The last point has the route's own length, ascent, descent and cost.

    Attributes:
        distance: The horizontal distance from the start, in the map's units.
        height: The height, multiplied by `z_scale`. It is NaN on a grid with no heights.
        grade: In percent, from the point before. It is NaN at the start and after a link.
        ascent: The height gained so far.
        descent: The height lost so far.
        cost: The cost so far. It is NaN between the ends if the steps no longer add up to the
            route's cost.
        x: The x in the grid's frame, or else in cells, whatever the `order`.
        y: The y in the same coordinates.
        z: In a volume, the number of the floor; otherwise None.
    """

    distance: Floats
    height: Floats
    grade: Floats
    ascent: Floats
    descent: Floats
    cost: Floats
    x: Floats
    y: Floats
    z: Floats | None = None

    def __init__(self, view: View, route: _core.Route, query: dict[str, Any], /) -> None:
        self._view = view
        self._stations = view.whole_scene("a profile").profile(route, query)
        vars(self).update(zip(self._names(), self._stations.table().T, strict=False))

    @property
    def columns(self) -> dict[str, Floats]:
        """All the attributes by name, as `pandas.DataFrame` takes them."""
        return {name: getattr(self, name) for name in self._names()}

    def to_png(self, size: int = _pictures.SIZE) -> bytes:
        """A chart of the height, the grade and the cost, about `size` pixels wide."""
        scene = self._view.whole_scene("a picture")
        return scene.chart(self._stations, _checks.whole("size", size, 16, 4096)).png()

    def save(self, file: File) -> None:
        """Writes a table as .csv or .json, or the chart as .png, whole or not at all."""
        scene = self._view.whole_scene("a file")
        scene.save_profile(self._stations, _checks.path(file))

    def _names(self) -> tuple[str, ...]:
        return _COLUMNS if self._view.depth is None else (*_COLUMNS, "z")

    def _repr_png_(self) -> bytes | None:
        can_draw = len(self) and _core.CAN_WRITE_PNG and self._view.scene is not None
        return self.to_png(640) if can_draw else None

    def _state(self) -> dict[str, Any]:
        return {"view": self._view.state(), **self.columns}

    def _restore(self, state: dict[str, Any]) -> None:
        self._view = View(**state["view"])
        vars(self).update({name: state[name] for name in self._names()})

    def __len__(self) -> int:
        return len(self.distance)

    def __repr__(self) -> str:
        return f"<Profile of {len(self)} point{'s' * (len(self) != 1)}>"
