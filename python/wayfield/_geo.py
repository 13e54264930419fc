"""The `geo` extra: rasterio datasets and xarray arrays, in and out."""

from __future__ import annotations

import math
import os
import sys
import tempfile
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _checks, _core
from ._frame import Frame
from ._rules import Rules
from ._types import File, Floats, Layer

if TYPE_CHECKING:
    from xarray import DataArray

_WGS84_FLATTENING = 1 / 298.257223563
_WEB_MERCATOR = {
    "Latitude of 1st standard parallel": 0,
    "Scale factor at natural origin": 1,
    "False northing": 0,
}


@dataclass(frozen=True)
class Raster:
    """Where a grid's layers lie on the earth."""

    name: str
    frame: Frame
    rules: Rules

    def cell_sizes(self, width: int, height: int) -> Floats:
        numbers, measures = self.frame._numbers(), _measures(self.frame.crs)
        return _core.cell_sizes(f"`{self.name}`", width, height, numbers, measures)


def take_rasters(layers: dict[str, Layer], crs: object) -> Raster | None:
    """Replaces each dataset and DataArray with its numbers, and says where they all lie."""
    first, height_unit = None, ""
    for name, layer in layers.items():
        if _is(layer, "rasterio.io", "DatasetReader", "DatasetWriter"):
            layers[name], transform, own_crs, unit = _read_dataset(name, layer)
        elif _is(layer, "xarray", "DataArray"):
            layers[name], transform, own_crs, unit = _read_data_array(name, layer)
            if transform is not None and not (crs or own_crs) and _in_degrees(layer):
                raise ValueError(
                    f"`{name}` has coordinates that look like degrees, but no coordinate system:"
                    ' name one, such as crs="EPSG:4326"'
                )
        else:
            continue
        if name == "heights":
            height_unit = unit
        if transform is None:
            continue
        system = _system(crs or own_crs)
        if first is None:
            first = name, transform, system
        elif not _same_cells(first[1], transform) or (system and first[2] and system != first[2]):
            raise ValueError(
                f"`{name}` does not lie on the cells of `{first[0]}`. Resample it first, as"
                " rioxarray's reproject_match does"
            )
    if first is None:
        if crs is not None:
            raise ValueError("no layer says where its cells lie, so `crs` has nothing to name")
        return None

    name, (a, b, c, d, e, f, *_), system = first
    frame = Frame((c, f), (a, d), (b, e), "m", system.to_wkt() if system else "")
    has_heights = "heights" in layers
    rules, notes = _core.gis_rules("`heights`", has_heights, height_unit, _measures(frame.crs))
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return Raster(name, frame, Rules(**rules))


def from_lonlat(frame: Frame, width: int, points: Floats) -> Floats:
    if not frame.crs:
        raise ValueError('this grid has no coordinate system, so `coords` cannot be "lonlat"')
    system = _system(frame.crs)
    to_frame = _checks.optional("pyproj", "geo").Transformer.from_crs(4326, system, always_xy=True)
    x, y = np.array(to_frame.transform(points[:, 0].tolist(), points[:, 1].tolist()))
    if system.is_geographic:
        # A raster may run from 0 to 360, or across the date line.
        middle = frame.centre((width / 2, 0))[0]
        x = np.where(abs(x) <= 360, x + 360 * np.round((middle - x.clip(-360, 360)) / 360), x)
    return np.stack([x, y], axis=1)


def to_lonlat(frame: Frame, point: Floats) -> Floats:
    transformer = _checks.optional("pyproj", "geo").Transformer
    from_frame = transformer.from_crs(_system(frame.crs), 4326, always_xy=True)
    return np.array(from_frame.transform(*point.tolist()))


def to_xarray(costs: Floats, frame: Frame | None, unit: str) -> DataArray:
    _checks.optional("rioxarray", "geo")
    array: DataArray = _checks.optional("xarray", "geo").DataArray(
        _with_nodata(costs), dims=("y", "x"), name="cost", attrs={"units": unit} if unit else {}
    )
    if frame is None:
        return array
    if frame.column[1] == frame.row[0] == 0:
        y = frame.origin[1] + (np.arange(costs.shape[0]) + 0.5) * frame.row[1]
        x = frame.origin[0] + (np.arange(costs.shape[1]) + 0.5) * frame.column[0]
        array = array.assign_coords(y=y, x=x)
    if frame.crs:
        array.rio.write_crs(frame.crs, inplace=True)
    array.rio.write_transform(_affine(frame), inplace=True)
    array.rio.write_nodata(np.nan, inplace=True)
    return array


def to_rasterio(costs: Floats, frame: Frame | None, unit: str, file: File | None) -> Any:
    rasterio = _checks.optional("rasterio", "geo")
    height, width = costs.shape
    profile = {"width": width, "height": height, "count": 1, "dtype": "float64", "nodata": np.nan}
    if frame is not None:
        profile |= {"transform": _affine(frame), "crs": frame.crs or None}

    def filled(dataset: Any) -> Any:
        dataset.write(_with_nodata(costs), 1)
        dataset.set_band_unit(1, unit)
        return dataset

    if file is None:
        return filled(rasterio.open("", "w+", driver="MEM", **profile))
    # Written aside and then moved, so that a failure leaves an older file whole.
    target = Path(os.fsdecode(file)).resolve()
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "draft.tif")
        with rasterio.open(draft, "w", driver="GTiff", compress="deflate", **profile) as dataset:
            filled(dataset)
        draft.replace(target)
        for suffix in _core.geotiff_side_suffixes():
            side, own = Path(f"{target}{suffix}"), Path(f"{draft}{suffix}")
            if own.exists():
                own.replace(side)
            else:
                side.unlink(missing_ok=True)
    return rasterio.open(target)


def _is(value: object, module: str, *classes: str) -> bool:
    """Imports nothing: whoever holds such an object has imported its module."""
    loaded = sys.modules.get(module)
    return any(isinstance(value, getattr(loaded, name, ())) for name in classes if loaded)


def _read_dataset(name: str, dataset: Any) -> tuple[Layer, Any, Any, str]:
    if dataset.closed:
        raise ValueError(f"`{name}` is a dataset that has been closed")
    if dataset.count > 1:
        warnings.warn(f"`{name}` has {dataset.count} bands, and the first was read", stacklevel=4)
    values = _scaled(dataset.read(1, masked=True), dataset.scales[0], dataset.offsets[0])
    transform = None if dataset.transform.is_identity and not dataset.crs else dataset.transform
    return values, transform, dataset.crs, dataset.units[0] or ""


def _read_data_array(name: str, array: Any) -> tuple[Layer, Any, Any, str]:
    array = array.squeeze([dim for dim in array.dims[:-2] if array.sizes[dim] == 1])
    values, attributes = array.to_numpy(), array.attrs
    if (nodata := attributes.get("_FillValue", attributes.get("nodata"))) is not None:
        values = np.ma.masked_equal(values, nodata)
    values = _scaled(values, attributes.get("scale_factor", 1), attributes.get("add_offset", 0))
    if array.ndim != 2 or not ({*array.dims} <= {*array.coords} or "spatial_ref" in array.coords):
        return values, None, None, ""

    _checks.optional("rioxarray", "geo")
    rows, columns = array.dims
    if str(rows).lower() in ("x", "lon", "longitude", "easting"):
        raise ValueError(f"`{name}` has the dimensions {array.dims}, but y comes first: use .T")
    for dim in {rows, columns} & {*array.coords}:
        centres = _checks.real_array(f"{name}.{dim}", array[dim])
        even = np.linspace(centres[0], centres[-1], len(centres), dtype=np.float64)
        if len(even) > 1 and not abs(centres - even).max() < abs(even[1] - even[0]) / 20:
            raise ValueError(f"`{name}` has {dim} coordinates that are not evenly spaced")
    spatial = array.copy(deep=False).rio.set_spatial_dims(x_dim=columns, y_dim=rows).rio
    unit = attributes.get("units", "")
    return values, spatial.transform(recalc=True), spatial.crs, str(unit)


def _in_degrees(array: Any) -> bool:
    return any(
        str(dim).lower() in ("lat", "lon", "latitude", "longitude")
        or str(array[dim].attrs.get("units", "")).lower().startswith("degree")
        for dim in array.dims[-2:]
    )


def _scaled(values: Any, scale: float, offset: float) -> Any:
    return values if (scale, offset) == (1, 0) else values.astype(np.float64) * scale + offset


def _same_cells(one: Any, other: Any) -> bool:
    change = np.linalg.solve(np.reshape(tuple(one), (3, 3)), np.reshape(tuple(other), (3, 3)))
    return np.allclose(change, np.eye(3), rtol=0, atol=1e-5)


def _system(crs: object) -> Any:
    if not crs:
        return None
    pyproj = _checks.optional("pyproj", "geo")
    try:
        return pyproj.CRS.from_user_input(crs)
    except pyproj.exceptions.CRSError:
        raise ValueError(_checks.must_be("crs", crs, "a coordinate system")) from None


def _measures(wkt: str) -> tuple[str, float, float, float] | None:
    """A coordinate system's kind, its unit, and its ellipsoid's radius and flattening."""
    if (system := _system(wkt)) is None:
        return None
    while system.is_compound or system.is_bound:
        system = system.sub_crs_list[0] if system.is_compound else system.source_crs
    unit = system.axis_info[0].unit_conversion_factor
    if system.is_geographic:
        radius = system.ellipsoid.semi_major_metre
        return "geographic", unit, radius, 1 - system.ellipsoid.semi_minor_metre / radius
    method = system.coordinate_operation.method_name if system.is_projected else ""
    on_sphere = system.is_projected and math.isclose(system.ellipsoid.semi_minor_metre, 6378137)
    mercator = "Pseudo Mercator" in method or (method.startswith("Mercator") and on_sphere)
    if mercator and all(
        _WEB_MERCATOR.get(parameter.name, parameter.value) == parameter.value
        for parameter in system.coordinate_operation.params
    ):
        return "web_mercator", unit, system.ellipsoid.semi_major_metre, _WGS84_FLATTENING
    return "flat", unit, 0, 0


def _affine(frame: Frame) -> Any:
    (c, f), (a, d), (b, e) = frame.origin, frame.column, frame.row
    return _checks.optional("rasterio", "geo").Affine(a, b, c, d, e, f)


def _with_nodata(costs: Floats) -> Floats:
    return np.where(np.isinf(costs), np.nan, costs)
