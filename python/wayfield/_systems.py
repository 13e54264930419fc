"""Coordinate systems by pyproj and polygons by rasterio, in place of the GDAL module."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks
from ._types import Floats


def system(crs: object) -> Any:
    pyproj = _checks.optional("pyproj", "geo")
    try:
        return pyproj.CRS.from_user_input(crs)
    except pyproj.exceptions.CRSError:
        raise ValueError(_checks.must_be("crs", crs, "a coordinate system")) from None


def horizontal(crs: object) -> Any:
    flat = system(crs)
    while flat.is_compound or flat.is_bound:
        flat = flat.sub_crs_list[0] if flat.is_compound else flat.source_crs
    return flat


def conversion(source: object, target: object) -> Callable[[Floats], Floats]:
    """For rows of (x, y). A point that has no place in `target` becomes infinite."""
    way = _checks.optional("pyproj", "geo").Transformer.from_crs(source, target, always_xy=True)
    # Lists, since pyproj takes an array of one number for a scalar.
    return lambda points: np.stack(way.transform(*points.T.tolist()), axis=1, dtype=np.float64)


def describe(name: str) -> tuple[str, int, float, float, float, float] | None:
    """The members of the interpreter's `Crs`; None for a system that is not for maps."""
    whole, flat = system(name), horizontal(name)
    if not (flat.is_geographic or flat.is_projected or flat.is_engineering):
        return None
    kind = 2 if flat.is_geographic else int(flat.is_projected)
    radius = flat.ellipsoid.semi_major_metre if kind else 0
    flattening = 1 - flat.ellipsoid.semi_minor_metre / radius if kind else 0
    height_unit = 0
    if whole.is_compound:
        up = whole.axis_info[-1]
        height_unit = up.unit_conversion_factor * (-1 if up.direction == "down" else 1)
    unit = flat.axis_info[0].unit_conversion_factor
    return whole.to_wkt(), kind, unit, radius, flattening, height_unit


def unprojection(crs: str) -> Callable[[Floats], Floats]:
    flat = horizontal(crs)
    convert = conversion(flat, flat.geodetic_crs)
    radians = flat.geodetic_crs.axis_info[0].unit_conversion_factor
    return lambda points: convert(points) * radians


def rasterise(polygons: list[list[Floats]], width: int, height: int) -> NDArray[np.int32]:
    """For each cell, the number from 1 of the last polygon that holds its centre, or else 0."""
    shapes = [
        ({"type": "Polygon", "coordinates": [ring.tolist() for ring in rings]}, number)
        for number, rings in enumerate(polygons, 1)
        if len(rings[0]) > 3  # rasterio refuses a shorter ring, which encloses nothing.
    ]
    cells = np.zeros((height, width), np.int32)
    if shapes:
        _checks.optional("rasterio.features", "geo").rasterize(shapes, out=cells)
    return cells
