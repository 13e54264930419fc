from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _checks, _core, _features, _pictures
from ._areas import Cuboid, Rect
from ._field import Field
from ._route import Route
from ._stored import Stored
from ._types import File, Floats, Status
from ._zones import Places, shown

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from xarray import DataArray


class Corridor(Stored, _pictures.Pictured):
    """The cells of all routes that cost at most a given slack more than the cheapest.

    It comes from `corridor`, or a `Pathfinder`, and is true when there is a route.

    Attributes:
        route: A cheapest route. All its cells are in the corridor.
        field: The `costs` as a `Field`, which has no directions.
        limit: The most that a route may cost; infinite with no route.
        exact: Whether it is proven that no cost could be lower, as for a `Route`.
    """

    def __init__(
        self,
        route: Route,
        field: Field,
        limit: float,
        exact: bool,
        found: tuple[_core.Corridor, Places, Places] | None = None,
    ) -> None:
        self.route = route
        self.field = field
        self.limit = float(limit)
        self.exact = bool(exact)
        #: With its starts and its goals, for pictures.
        self._found = found

    def __bool__(self) -> bool:
        return bool(self.route)

    @property
    def status(self) -> Status:
        """The status of its `route`."""
        return self.route.status

    @property
    def cost(self) -> float:
        """The cost of the cheapest route, or infinity if there is none."""
        return self.route.cost

    @property
    def cost_unit(self) -> str:
        """The unit of its costs. See `Route.cost_unit`."""
        return self.route.cost_unit

    @property
    def costs(self) -> Floats:
        """For each cell of the grid, the cost of the cheapest route through that cell.

        Cells outside the corridor hold infinity.
        """
        return self.field.costs

    @property
    def cells(self) -> int:
        """The number of cells in the corridor."""
        return self.field.reached

    @property
    def bounds(self) -> Rect | Cuboid:
        """A rectangle or box that holds all the corridor's cells."""
        return self.field.bounds

    def to_xarray(self) -> DataArray:
        """The `costs` with the grid's coordinates, and NaN outside (the `geo` extra)."""
        return self.field.to_xarray()

    def to_shapely(self) -> Any:
        """Its outline as a MultiPolygon in the grid's frame (the `geo` extra), or an empty one."""
        shapes = _features.geometries(self._layer())
        return shapes[0] if shapes else _checks.optional("shapely", "geo").MultiPolygon()

    def to_geopandas(self) -> Any:
        """A GeoDataFrame (the `geo` extra) with its outline, area, `cost` and `limit`."""
        return _features.to_geopandas(self._layer(), self.field._view.frame)

    def save(self, file: File) -> None:
        """Writes the corridor to a file, whose extension gives the format.

        A .gpkg gets the outline and the route, as the layers `corridor` and `route`. A .geojson
        gets only the outline. A .csv, .json, .npy or .tif gets the `costs`. A .png gets a picture.
        """
        path = _checks.path(file)
        if _pictures.is_png(path):
            self._picture(_pictures.SIZE).save(path)
        elif not self:
            raise ValueError(f"there is no corridor to write ({self.status})")
        elif _features.holds_many(path):
            _features.save([self._layer(), self.route._layer()], self.field._view, path)
        elif _checks.extension(path) == ".geojson":
            _features.save([self._layer()], self.field._view, path)
        else:
            self.field.save(path)

    def plot(self, ax: Axes | None = None, *, floor: int | None = None) -> Axes:
        """Draws the costs and the route with Matplotlib (the `plot` extra), like `Field.plot`."""
        field = self.field
        if self._found is not None:
            field = Field(self._found[0].covered(), field._view, {}, self._found[1])
        return self.route.plot(field.plot(ax, floor=floor), floor=floor)

    def _layer(self) -> _core.OutputLayer:
        scene = self.field._view.whole_scene("an outline")
        assert self._found is not None
        return self._found[0].layer(scene)

    def _picture(self, size: int) -> _core.Picture:
        scene = self.field._view.whole_scene("a picture")
        assert self._found is not None
        found, starts, goals = self._found
        return found.draw(scene, shown(starts) + shown(goals), _pictures.checked_size(size))

    def _state(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_found"}

    def __repr__(self) -> str:
        extent = f": {self.cells} cells, at costs from {self.cost:.7g} to {self.limit:.7g}"
        return f"<Corridor {self.status}{extent if self else ''}>"
