from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _areas, _checks, _core, _drafts, _geo, _pictures, _plot
from ._areas import Rect
from ._field_areas import FieldAreas
from ._field_arrays import FieldArrays
from ._field_places import FieldPlaces, no_route
from ._places import PLACE, View
from ._route import Route
from ._steering import steered
from ._stored import Stored
from ._types import File, Floats, PlaceKeywords, Status
from ._zones import Places, shown

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from typing_extensions import Unpack
    from xarray import DataArray


class Field(Stored, _pictures.Pictured, FieldArrays, FieldAreas, FieldPlaces):
    """The cost, and the next step toward the nearest place, for each cell.

    A field comes from `field`, `Pathfinder.field_to` or `Pathfinder.field_from`. Its *places* are
    the starts or goals of that call. It is true when its status is "found". Its arrays are
    read-only, and have the grid's shape. Until you ask for such an array, the field stores only the
    cells of `bounds`.

    Attributes:
        cut_short_above: On a map that was read with a `window`, costs above this may be too high,
            because a better route may leave the window. It is infinite if the whole field is right.
        DIRECTIONS: The (dx, dy) of each direction from 0 to 16.
        FIRST_LEAP: This direction plus 2i is leap i of the rules. The next code is its reverse.
        FIRST_LONG_MOVE: With 32 moves, this direction plus i is the step `LONG_MOVES[i]`.
        LONG_MOVES: The (dx, dy) of each move of 3 by 1 and 3 by 2 cells.
        FIRST_VERTICAL_MOVE: In a volume, this direction plus i is the step `VERTICAL_MOVES[i]`.
        VERTICAL_MOVES: The (dx, dy, dz) of each move to another floor.
        FIRST_HIGH_STEP: The direction of a walker's step up by more than one floor. The next code
            is such a step down. `next` gives the cell where the step ends.
        BY_LINK: The direction of a cell whose next step is a link. `link` gives its number.
        NO_DIRECTION: The direction of a cell with no route.
    """

    cut_short_above: float = np.inf
    DIRECTIONS: ClassVar[tuple[tuple[int, int], ...]] = _core.DIRECTIONS
    FIRST_LEAP: ClassVar[int] = _core.FIRST_LEAP
    FIRST_LONG_MOVE: ClassVar[int] = _core.FIRST_LONG_MOVE
    LONG_MOVES: ClassVar[tuple[tuple[int, int], ...]] = _core.LONG_MOVES
    FIRST_VERTICAL_MOVE: ClassVar[int] = _core.FIRST_VERTICAL_MOVE
    VERTICAL_MOVES: ClassVar[tuple[tuple[int, int, int], ...]] = _core.VERTICAL_MOVES
    FIRST_HIGH_STEP: ClassVar[int] = _core.FIRST_HIGH_STEP
    BY_LINK: ClassVar[int] = _core.BY_LINK
    NO_DIRECTION: ClassVar[int] = _core.NO_DIRECTION

    def __init__(
        self, found: _core.Field, view: View, places: dict[str, Any], sources: Places, /
    ) -> None:
        self._sources, self._inward = sources, "goal" in places
        self._found: _core.Field | None = found
        self._places = places
        self._view = view
        self._status = found.status
        self._exact = found.exact
        self._bounds = Rect(*found.bounds())
        self._costs = found.costs()
        self._directions = found.directions()
        self._find_nearest = found.nearest

    def __bool__(self) -> bool:
        return self._status == "found"

    @property
    def status(self) -> Status:
        """Either "found", or "start_blocked" or "goal_blocked" if every place is blocked.

        If every open place starts at too high a cost, it is "beyond_max_cost" or "unreachable".
        """
        return self._status

    @property
    def exact(self) -> bool:
        """Whether it is proven that no cost could be lower, as for a `Route`."""
        return self._exact

    @property
    def cost_unit(self) -> str:
        """The unit of its costs. See `Route.cost_unit`."""
        return self._view.cost_unit

    def cost(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> float:
        """One cell's cost; infinite where there is no route."""
        return float(self._at(self._costs, self._locate(cell, keywords), np.inf))

    def next(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> tuple[Any, ...] | None:
        """The next cell toward the nearest place; None at a place, or with no direction.

        The result has the same form as `cell`. With `coords`, it is the centre of the next cell.
        """
        onward = self._onward(*self._locate(cell, keywords))
        return None if onward is None else self._view.under(keywords).place(*onward[:2])

    def corner(
        self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]
    ) -> tuple[float, ...] | None:
        """With `moves="any"`, the end of the first leg from a cell toward the nearest place.

        The result has the same form as `cell`, and may have fractions. It is None at a place, or
        where there is no route.
        """
        x, y = self._locate(cell, keywords)
        corner = self._follower.corner(x, y) if self else None
        return None if corner is None else self._view.under(keywords).spot(*corner)

    def link(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> int | None:
        """The number of the grid's link that leads to `next(cell)`, if one does."""
        onward = self._onward(*self._locate(cell, keywords))
        return None if onward is None or onward[2] < 0 else onward[2]

    def route(self, cell: ArrayLike, **keywords: Unpack[PlaceKeywords]) -> Route:
        """The whole route between a cell and its nearest place, in the order of travel.

        In a field from a `start`, the route begins at the place. Its cost leaves out the place's
        starting cost.
        """
        x, y = self._locate(cell, keywords)
        return Route(self._route_of(x, y), self._view.under(keywords), None, self._ends_from(x, y))

    def _route_of(self, x: int, y: int) -> _core.Route:
        if not self:
            return no_route(self._status)
        found = self._follower.route(x, y)
        found.cut_short = self._follower.cost(x, y) > self.cut_short_above
        return found

    def steer(
        self, cell: ArrayLike, offset: ArrayLike = (0, 0), **keywords: Unpack[PlaceKeywords]
    ) -> Floats:
        """The direction to head in, as a unit vector that turns gradually as the agent moves.

        The direction leads out of the cell only where a step is allowed. It is (0, 0) if there is
        no `next` cell, or if a link or a leap leads to that cell. Vectors are in cells and in
        `order`, as the map is drawn: x is east and y is south. In a volume they still have two
        numbers, so they suit only an agent that stays on its floor.

        Args:
            cell: One cell, or several cells to get a row for each.
            offset: The vector from the cell's centre to the agent. Give one for all the cells, or
                one for each.
            **keywords: `order` and `coords`.
        """
        _checks.only(keywords, PLACE)
        steer = self._follower.steer if self else None
        return steered(steer, self._view.under(keywords), cell, offset)

    def to_xarray(self, raster: Literal["costs", "nearest"] = "costs") -> DataArray:
        """One of the field's arrays, with the grid's coordinates (the `geo` extra).

        A cell with no route holds NaN, or -1 in "nearest".
        """
        sheet, values = _drafts.whole_sheet(self, raster, self._view.frame)
        return sheet.placed(values)

    def to_rasterio(self, file: File | None = None) -> Any:
        """The costs as an open rasterio dataset, with NaN for no route (the `geo` extra).

        Args:
            file: A GeoTIFF to write. Without one, the dataset is in memory.
        """
        self._view.require_flat("`to_rasterio`", "use `to_xarray`, or `save` a .npy file")
        file = None if file is None else _checks.path(file)
        return _geo.to_rasterio(self.costs, _geo.of_squares(self._view.frame), self.cost_unit, file)

    def save(
        self, file: File, raster: Literal["costs", "directions", "nearest", "corners"] = "costs"
    ) -> None:
        """Writes one of its arrays as .csv, .json, .npy, .tif or .zarr, or its picture as .png.

        "corners" is a table, with a row of x, y and the `corner` for each cell that has one.
        """
        if _checks.extension(file) in (".gpkg", ".geojson", ".shp", ".kml"):
            raise ValueError(
                "`save` writes a field as a raster, such as a .tif. For polygons, use"
                " contours(levels).to_file(file) or catchments().to_file(file)"
            )
        if raster == "corners":
            with _checks.saving():
                _core.save_corners(self._follower, _checks.path(file))
        elif _drafts.is_zarr(_checks.path(file)):
            self._view.require_flat("a .zarr of `save`", "use to_xarray().to_zarr(file)")
            _drafts.save_zarr(file, raster, self, self._view.frame)
        elif not _pictures.is_png(_checks.path(file)):
            scene = self._view.whole_scene("a file")
            assert self._found is not None
            with _checks.saving(".png", ".zarr"):
                scene.save_field(self._found, file, raster, self._categories)
        elif raster == "costs":
            self._picture(_pictures.SIZE).save(file)
        else:
            raise ValueError(_checks.must_be("raster", raster, "'costs' for a picture"))

    def plot(self, ax: Axes | None = None, *, floor: int | None = None) -> Axes:
        """Draws the costs with Matplotlib (the `plot` extra), at the cells' `Grid.centre_of`.

        In a volume it draws the least cost along the z axis, or the costs of one `floor`.
        """
        area = self.bounds if self else self._whole()
        return _plot.draw_field(self.costs_in, area, self._view, ax, floor)

    def _picture(self, size: int) -> _core.Picture:
        scene = self._view.whole_scene("a picture")
        return _pictures.draw(scene, size, None, self._found, self._places, shown(self._sources))

    @cached_property
    def _follower(self) -> _core.Field:
        if self._directions is None:
            raise ValueError(
                "the field has only costs, by a heading, a turn rule such as `turn_cost`, or"
                " `directions=False`"
            )
        if self._found is not None:
            return self._found
        if self._following is None:
            raise ValueError("a field that wayfield 1.0 pickled has only `next`; find it again")
        try:
            arrays = self._costs, self._directions
            return _core.restore_field(self._bounds[:2], *arrays, **self._following)
        except TypeError as error:
            raise ValueError("this pickled Field is damaged") from error

    def _onward(self, x: int, y: int) -> Sequence[int] | None:
        """The next cell's x and y, and the number of the link that leads there or else -1."""
        if self._found is not None:
            return self._found.onward(x, y)
        if (code := int(self._at(self._directions, (x, y), 0))) in (0, self.NO_DIRECTION):
            return None
        # A pickle lists the cells, row by row, whose direction alone does not tell the next.
        jumps = self._jumps
        at = bisect_left(range(len(jumps)), (y, x), key=lambda i: (jumps[i, 1], jumps[i, 0]))
        if at < len(jumps) and tuple(jumps[at, :2]) == (x, y):
            return [int(number) for number in jumps[at, 2:]]
        if code >= self.FIRST_VERTICAL_MOVE:
            dx, dy, dz = self.VERTICAL_MOVES[code - self.FIRST_VERTICAL_MOVE]
            return x + dx, y + dy + dz * self._view.height, -1
        long = code - self.FIRST_LONG_MOVE
        dx, dy = self.DIRECTIONS[code] if long < 0 else self.LONG_MOVES[long]
        return x + dx, y + dy, -1

    def _locate(self, cell: ArrayLike, keywords: PlaceKeywords) -> tuple[int, int]:
        _checks.only(keywords, PLACE)
        return self._view.under(keywords).cell("cell", cell)

    def _state(self) -> dict[str, Any]:
        floor_rows = None if self._view.depth is None else self._view.height
        return {
            "view": self._view.state(),
            "status": self._status,
            "exact": self._exact,
            "places": (self.names, self.moved, self.features),
            "inward": self._inward,
            "cut_short_above": self.cut_short_above,
            "corner": self._bounds[:2],
            "arrays": (self._costs, self._directions, self._find_nearest()),
            "jumps": self._jumps if self._found is None else self._found.jumps(floor_rows),
            "following": self._following if self._found is None else self._found.state(),
        }

    def _restore(self, state: dict[str, Any]) -> None:
        self._view, self._status = View(**state["view"]), state["status"]
        self.cut_short_above = float(state.get("cut_short_above", np.inf))
        self._exact = bool(state.get("exact", True))
        names, moved, features = map(tuple, state.get("places", ((), (), ())))
        self._sources = Places(np.empty((0, 2), np.int32), None, None, names, moved, features)
        self._inward = bool(state.get("inward"))
        self._costs, self._directions, nearest = state["arrays"]
        ((rows, columns),) = {a.shape for a in state["arrays"] if a is not None} or {(0, 0)}
        x, y = state["corner"]
        self._bounds = _areas.checked_rect(Rect(x, y, columns, rows))
        self._find_nearest = lambda: nearest
        self._found, self._places = None, {}
        self._jumps = state.get("jumps", np.empty((0, 5), np.int32))
        self._following: dict[str, Any] | None = state.get("following")

    def __repr__(self) -> str:
        reach = f": {self.reached} cells, up to cost {self.max_cost:.7g}" if self else ""
        return f"<Field {self.status}{reach}>"
