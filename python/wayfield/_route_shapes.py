"""The methods of `Route` and `Routes` that give them as geometries and as rasters."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core, _features, _geo
from ._batch import Pairs
from ._features import Names
from ._places import View
from ._types import File
from ._zones import Ends

if TYPE_CHECKING:
    from xarray import DataArray


class Counted:
    __slots__ = ()
    _view: View

    def _all(self) -> list[_core.Route]:
        raise NotImplementedError

    def counts(self) -> NDArray[np.int32]:
        """How many routes cross each cell, in the grid's shape. A route counts once in a cell.

        That includes the cells under a knight's move or a straight leg, so a line has no gaps.
        """
        counts = _core.count_routes(self._view.whole_scene("a raster"), self._all())
        return counts.reshape(self._view.shape)

    def to_xarray(self) -> DataArray:
        """The `counts` with the grid's coordinates (the `geo` extra)."""
        return _geo.placed(self.counts(), _geo.of_squares(self._view.frame), "routes", nodata=0)


class RouteShapes(Counted):
    __slots__ = ()
    _found: _core.Route
    _ends: Ends

    def _all(self) -> list[_core.Route]:
        return [self._found]

    def save_poses(self, file: File) -> None:
        """Writes its `poses` as .csv or .json, as the command's --poses does."""
        self._view.any_scene().save_poses(self._found, _checks.path(file))

    def pose_index(self, position: int) -> int:
        """The row of a vehicle's `poses` at which it enters `path[position]`.

        Use it to turn the result of `first_blocked` into a pose. The earlier poses are clear.
        """
        cells = np.floor(self._found.cell_poses()[:, :2] + 0.5)
        if len(cells) == 0:
            raise ValueError("only a vehicle's route has poses between the cells of its `path`")
        entries = np.flatnonzero(np.diff(cells, axis=0, prepend=-1).any(axis=1))
        return int(entries[_checks.whole("position", position, 0, len(entries) - 1)])

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A LineString for Shapely and GeoPandas: in the grid's frame, or else in cells.

        It is a MultiLineString if the route takes a link or crosses a wrapped edge.
        """
        tracks = self._view.any_scene().tracks(self._found)
        if len(tracks) > 1:
            return {"type": "MultiLineString", "coordinates": tracks}
        return {"type": "LineString", "coordinates": tracks[0] if tracks else []}

    def to_geojson(self) -> str:
        """The text of a GeoJSON file, in longitude and latitude, with the route's measures."""
        return self._view.whole_scene("GeoJSON").encode(self._found, self._ends, "geojson")

    def to_gpx(self) -> str:
        """The text of a GPX file with one track. Like GeoJSON, it needs a coordinate system."""
        return self._view.whole_scene("GPX").encode(self._found, self._ends, "gpx")

    def to_shapely(self) -> Any:
        """The route as a shapely line in the grid's frame (the `geo` extra).

        It is a LineString, with any heights; it is empty with no path. It is a MultiLineString if
        the route takes a link or crosses a wrapped edge.
        """
        (line,) = _features.geometries(self._layer())
        return _checks.optional("shapely", "geo").LineString() if line is None else line

    def to_geopandas(self) -> Any:
        """A GeoDataFrame (the `geo` extra) with one row, and the columns that its files have."""
        return _features.to_geopandas(self._layer(), self._view.frame)

    def _layer(self) -> _core.OutputLayer:
        return _core.route_layer(self._view.whole_scene("a geometry"), self._found, self._ends)


class RoutesShapes(Counted):
    _found: list[_core.Route]
    _positions: range
    _pairs: Pairs
    #: By a route's position in the batch.
    _ends: Callable[[int], Ends]

    def _all(self) -> list[_core.Route]:
        return self._found

    def to_geopandas(
        self,
        *,
        names: Names | None = None,
        from_names: Names | None = None,
        to_names: Names | None = None,
    ) -> Any:
        """A GeoDataFrame (the `geo` extra), with the columns that the command's files have.

        It has a row for each query. One with no route has its status, and no geometry.

        Args:
            names: A name for each route, or one for all. By default, names are made from
                `from_names` and `to_names`.
            from_names: A name for each start, or one for all.
            to_names: A name for each goal, or one for all.
        """
        return _features.to_geopandas(self._layer(names, from_names, to_names), self._view.frame)

    def save(
        self,
        file: File,
        *,
        names: Names | None = None,
        from_names: Names | None = None,
        to_names: Names | None = None,
    ) -> None:
        """Writes the rows of `to_geopandas` as .gpkg, .geojson, .gpx, or .csv without lines."""
        _features.save([self._layer(names, from_names, to_names)], self._view, file)

    def save_counts(self, file: File) -> None:
        """Writes the `counts` as a .csv, .json, .npy or .tif file."""
        _core.save_counts(self._view.whole_scene("a file"), self._found, _checks.path(file))

    def _layer(
        self, names: Names | None, from_names: Names | None, to_names: Names | None
    ) -> _core.OutputLayer:
        scene = self._view.whole_scene("a table of routes")
        ends = [self._ends(position) for position in self._positions]
        first, last = self._pairs.cells(self._positions)
        starts = _features.labels(
            self._view, first, [one.start_name for one in ends], [one.start_feature for one in ends]
        )
        goals = _features.labels(
            self._view, last, [one.goal_name for one in ends], [one.goal_feature for one in ends]
        )
        starts = _features.texts("from_names", from_names, starts)
        goals = _features.texts("to_names", to_names, goals)
        named = [
            one._replace(start_name=start, goal_name=goal)
            for one, start, goal in zip(ends, starts, goals, strict=True)
        ]
        titles = _features.texts("names", names, [""] * len(ends))
        return _core.routes_layer(scene, self._found, named, titles)
