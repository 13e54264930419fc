"""Turns files, shapely's geometries and geopandas' tables into the library's layers of features."""

import numbers
import os
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core, _systems

#: What the native module calls each run of vertices.
_POINT, _LINE, _OUTER_RING, _HOLE = range(4)


def is_file(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def holds_shapes(value: object) -> bool:
    """Whether it is a geometry, a table of them, or a list or an array of them."""
    if isinstance(value, np.ndarray) and value.dtype != object:
        return False
    if isinstance(value, list | tuple | np.ndarray):
        return _is_shaped(next((item for item in value if item is not None), None))
    return _is_shaped(value)


def are_points(name: str, value: object) -> bool:
    """Whether no geometry in it is a line or a polygon."""
    shapes = _shapes_and_table(name, value)[0]
    return bool((_checks.optional("shapely", "geo").get_dimensions(shapes) < 1).all())


def _is_shaped(value: object) -> bool:
    # The type is asked first, since a table would build the whole of its interface.
    return (
        hasattr(type(value), "__geo_interface__")
        or hasattr(value, "__geo_interface__")
        or (isinstance(value, Mapping) and "type" in value)
    )


def layer(
    name: str, value: Any, columns: Collection[str] | None = None, *, gpx_as_points: bool = False
) -> _core.VectorLayer:
    """The features of "FILE", "FILE:LAYER", or anything of which `holds_shapes` is true.

    Args:
        name: The argument that `value` was given as.
        value: The features.
        columns: The only ones whose values are needed, in any case. None is all.
        gpx_as_points: A GPX file gives its waypoints, and not its tracks.
    """
    if is_file(value):
        return _core.read_vector_layer(_checks.path(value), gpx_as_points)
    if not holds_shapes(value):
        wanted = "a file's path, shapely geometries, a GeoSeries or a GeoDataFrame"
        raise TypeError(_checks.must_be(name, value, wanted))
    shapes, table = _shapes_and_table(name, value)
    needed = None if columns is None else {heading.lower() for heading in columns}
    attributes = {
        str(heading): _attributes(
            values if needed is None or str(heading).lower() in needed else [None] * len(shapes)
        )
        for heading, values in table.items()
    }
    crs = getattr(value, "crs", None)
    wkt = _systems.system(crs).to_wkt() if crs else ""
    return _core.make_vector_layer(f"`{name}`", wkt, len(shapes), *_paths(shapes), attributes)


def _shapes_and_table(name: str, value: Any) -> tuple[NDArray[Any], dict[Any, Any]]:
    if hasattr(value, "geometry") and hasattr(value, "iloc"):
        headings = [one for one in getattr(value, "columns", ()) if one != value.geometry.name]
        return np.asarray(value.geometry), {heading: value[heading] for heading in headings}
    shapely = _checks.optional("shapely", "geo")
    shapes: list[Any] = []
    rows: list[Mapping[str, Any]] = []
    for item in value if isinstance(value, list | tuple | np.ndarray) else [value]:
        if item is None or isinstance(item, shapely.Geometry):
            shapes.append(item)
            rows.append({})
            continue
        if not _is_shaped(item) or (item is not value and hasattr(item, "iloc")):
            raise TypeError(f"`{name}` holds a {type(item).__name__} among its geometries")
        whole: Any = getattr(item, "__geo_interface__", item)
        for feature in whole.get("features", [whole]):
            shape = feature.get("geometry", feature)
            shapes.append(shapely.geometry.shape(shape) if shape else None)
            rows.append(feature.get("properties") or {})
    keys = dict.fromkeys(key for row in rows for key in row)
    return np.array(shapes, dtype=object), {key: [row.get(key) for row in rows] for key in keys}


def _attributes(values: Any) -> list[float | str | None]:
    if hasattr(values, "notna"):
        values = values.astype(object).where(values.notna(), None)
    return [_attribute(value) for value in values]


def _attribute(value: object) -> float | str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, numbers.Integral) and abs(int(value)) >= 2**53:
        return str(value)
    return float(value) if isinstance(value, numbers.Real) else str(value)


def _paths(shapes: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The feature, the kind and the size of each point, line and ring; and all their vertices."""
    shapely = _checks.optional("shapely", "geo")
    types = shapely.GeometryType
    features = np.arange(len(shapes))
    while (shapely.get_type_id(shapes) >= types.MULTIPOINT).any():
        shapes, wholes = shapely.get_parts(shapes, return_index=True)
        features = features[wholes]
    present = shapely.get_num_coordinates(shapes) > 0
    shapes, features = shapes[present], features[present]
    type_ids = shapely.get_type_id(shapes)
    is_area = type_ids == types.POLYGON
    rings, areas = shapely.get_rings(shapes[is_area], return_index=True)
    paths = np.concatenate([shapes[~is_area], rings])
    kinds = [
        np.where(type_ids[~is_area] == types.POINT, _POINT, _LINE),
        np.where(np.diff(areas, prepend=-1) > 0, _OUTER_RING, _HOLE),
    ]
    table = [
        np.concatenate([features[~is_area], features[is_area][areas]]),
        np.concatenate(kinds),
        shapely.get_num_coordinates(paths),
    ]
    return np.stack(table, axis=1, dtype=np.int64), shapely.get_coordinates(paths)
