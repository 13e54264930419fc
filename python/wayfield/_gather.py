"""Collects what a rasterio dataset or an xarray array says of itself, for the interpreter."""

import os
import sys
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core, _layers
from ._datasets import (
    Gathered,
    class_tags,
    hidden_cells,
    integer_bits,
    may_have_gaps,
    needs_gdal,
    of_dataset,
)

_PACKING = ("_FillValue", "missing_value", "scale_factor", "add_offset")
_OF_VALUES = ("_fillvalue", "missing_value", "valid_", "unit", "positive", "standard_name")
_CELLS_AT_A_TIME = 2**22


def gather(name: str, layer: Any) -> Gathered | None:
    """A raster's facts, and its stored values with NaN where it is masked. None for a plain one."""
    if _is(layer, "rasterio.io", "DatasetReader", "DatasetWriter") or _is(
        layer, "rasterio.vrt", "WarpedVRT"
    ):
        return of_dataset(name, layer, None)
    if _is(layer, "rasterio", "Band"):
        return of_dataset(name, layer.ds, _checks.whole(name, layer.bidx, 1, layer.ds.count))
    return _of_array(name, layer) if _is(layer, "xarray", "DataArray") else None


def gather_corner(name: str, array: Any) -> Gathered | None:
    """The facts of a whole array, for which it loads only the first few cells."""
    return _of_array(name, array, slice(2)) if _is(array, "xarray", "DataArray") else None


def _is(value: object, module: str, *classes: str) -> bool:
    """Imports nothing: whoever holds such an object has imported its module."""
    loaded = sys.modules.get(module)
    return any(isinstance(value, getattr(loaded, name, ())) for name in classes if loaded)


def _texts(attributes: Mapping[Any, Any]) -> dict[str, str]:
    return {
        str(key): ",".join(map(str, np.ravel(value).tolist()))
        for key, value in attributes.items()
        if isinstance(value, str | int | float | list | np.ndarray | np.generic)
        or str(key).startswith(("valid_", "missing_"))
    }


def _of_array(name: str, array: Any, part: slice | None = None) -> Gathered | None:
    if array.ndim < 2 or array.size == 0:
        return None
    bands = int(np.prod(array.shape[:-2]))
    whole = array.isel(dict.fromkeys(array.dims[:-2], 0))
    array = whole if part is None else whole[part, part]
    band = (
        int(array["band"]) if "rasterio_dtype" in array.encoding and "band" in array.coords else 1
    )
    stored = _checks.real_array(name, array.to_numpy())
    values = _layers.amounts(stored, None)
    attributes = {} if stored.dtype == bool else array.attrs
    packing = {key: array.encoding[key] for key in _PACKING if key in array.encoding}

    def of_band(key: str, key_for_each: str, otherwise: object) -> Any:
        each = attributes.get(key_for_each)
        return each[band - 1] if isinstance(each, tuple) else attributes.get(key, otherwise)

    facts = {
        **_place_of(name, whole),
        "bands": bands,
        "integer_bits": integer_bits(array.encoding.get("dtype", stored.dtype)),
        "nodata": None if (nodata := attributes.get("nodata")) is None else float(nodata),
        "scale": float(of_band("scale_factor", "scales", 1)),
        "offset": float(of_band("add_offset", "offsets", 0)),
        "units": [str(of_band("units", "units", ""))],
        "attributes": _texts(attributes),
        "history": _history_of(array),
    }
    if "rasterio_dtype" in array.encoding and os.path.isfile(array.encoding.get("source", "")):
        values = _with_source(name, array, band, values, facts)
    elif facts["history"] == _core.History.changed and "transform" in facts:
        _without_source(name, array, values, facts)
    if facts["history"] != _core.History.changed:
        facts["attributes"] = _texts(packing) | facts["attributes"]
    return _core.RasterFacts(*whole.shape[::-1], **facts), values


def _history_of(array: Any) -> _core.History:
    """xarray's arithmetic keeps an array's attributes and coordinates, and drops its encoding."""
    if {"source", "dtype"} & {*array.encoding} and array.dtype != bool:
        return _core.History.as_stored
    had_encoding = "AREA_OR_POINT" in array.attrs or any(
        "dtype" in coordinate.encoding
        or ("crs_wkt" in coordinate.attrs and "grid_mapping" not in array.encoding)
        for coordinate in array.coords.values()
    )
    return _core.History.changed if had_encoding else _core.History.unknown


def _place_of(name: str, array: Any) -> dict[str, Any]:
    place: dict[str, Any] = {}
    for key, dim in zip(("rows", "columns"), array.dims, strict=True):
        centres = _checks.real_array(f"{name}.{dim}", array[dim] if dim in array.coords else [])
        place[key] = str(dim), _texts(array[dim].attrs), list(map(float, centres))
    mappings = [c for c in array.coords.values() if {"GeoTransform", "crs_wkt"} & {*c.attrs}]
    if mappings or {*array.dims} <= {*array.coords}:
        _checks.optional("rioxarray", "geo")
        spatial = array.copy(deep=False)
        if len(mappings) == 1:
            spatial.encoding = {**array.encoding, "grid_mapping": mappings[0].name}
        place["crs"] = spatial.rio.crs.to_wkt() if spatial.rio.crs else ""
    if mappings and "GeoTransform" in mappings[0].attrs:
        x, a, b, y, d, e = map(float, mappings[0].attrs["GeoTransform"].split())
        if {"xc", "yc"} <= {*array.coords}:
            # rioxarray gives a rotated raster these, and a slice leaves its transform as it was.
            at = np.stack([array["xc"], array["yc"]], axis=-1)
            a, d = at[0, 1] - at[0, 0] if at.shape[1] > 1 else (a, d)
            b, e = at[1, 0] - at[0, 0] if at.shape[0] > 1 else (b, e)
            x, y = at[0, 0] - ((a + b) / 2, (d + e) / 2)
        place["transform"] = [x, y, a, d, b, e]
    place["placed_by_points"] = any(
        "gcps" in coordinate.attrs
        or (coordinate.ndim == 2 and str(key).lower() in ("lat", "latitude", "xlat", "nav_lat"))
        for key, coordinate in array.coords.items()
    )
    return place


def _centre_names(array: Any) -> tuple[str, str] | None:
    x, y = ("xc", "yc") if "xc" in array.coords else array.dims[::-1]
    return (x, y) if {x, y} <= {*array.coords} else None


def _lacks_coordinates(name: str) -> ValueError:
    return ValueError(
        f"`{name}` has no coordinates, and was sliced or changed, so its transform may no longer"
        " be true. Open its file with parse_coordinates=True"
    )


def _without_source(name: str, array: Any, values: NDArray[Any], facts: dict[str, Any]) -> None:
    """Arithmetic forgets an array's file, and with it what only the file could tell."""
    if not _centre_names(array):
        raise _lacks_coordinates(name)
    # A mosaic lacks this attribute. rioxarray keeps the other unless it has masked and unpacked.
    may_be_mosaic = "AREA_OR_POINT" not in array.attrs
    may_be_unmasked = "scale_factor" in array.attrs and not np.isnan(values).any()
    facts["zero_may_be_missing"] = name != "classes" and (may_be_mosaic or may_be_unmasked)
    facts["unit_may_be_lost"] = may_be_mosaic


def _with_source(
    name: str, array: Any, band: int, values: NDArray[Any], facts: dict[str, Any]
) -> NDArray[Any]:
    """Adds what rioxarray left behind in the array's file, and notices a change in place."""
    rasterio = _checks.optional("rasterio", "geo")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        dataset = rasterio.open(array.encoding["source"])
    with dataset:
        if band > dataset.count and dataset.driver != "netCDF":
            return values
        if dataset.driver == "VRT" and needs_gdal(dataset):
            whole = _core.gather_file(dataset.name, band, 0, 0, 1, 1)[0]
            facts["attributes"] = whole.attributes | facts["attributes"]
            if not facts["units"][0]:
                facts["units"] = whole.units
        if dataset.crs and facts.get("crs") and dataset.crs != facts["crs"]:
            is_marked = "_FillValue" in {*array.attrs, *array.encoding}
            facts["zero_may_be_missing"] = may_have_gaps(dataset) or not is_marked
            return values  # It was reprojected.
        if dataset.driver == "netCDF":
            if needs_gdal(dataset):
                part = dataset.name if dataset.count else f'NETCDF:"{dataset.name}":{array.name}'
                _restore_axes(_core.gather_file(part, 1, 0, 0, 1, 1)[0], facts)
            return values
        if name == "speeds":
            facts["attributes"] |= class_tags(dataset, band)
        facts["zero_may_be_missing"] = may_have_gaps(dataset) and not needs_gdal(dataset)
        if names := _centre_names(array):
            if not _file_matters(dataset, band, facts):
                return values
            x, y = (array[key].variable.set_dims(array.sizes).to_numpy() for key in names)
        elif array.shape == dataset.shape:
            x, y = dataset.transform * (np.indices(array.shape)[::-1] + 0.5)
        else:
            raise _lacks_coordinates(name)
        hidden = np.zeros(values.shape, bool)
        step = max(_CELLS_AT_A_TIME // dataset.width, 1)
        for top in range(0, len(values), step):
            rows = slice(top, top + step)
            stored, hidden[rows] = _stored_at(dataset, band, x[rows], y[rows])
            if not _was_resampled(dataset, array) and _differ(array, values[rows], stored):
                facts["history"] = _core.History.changed
    if not names and facts["history"] == _core.History.changed:
        raise _lacks_coordinates(name)
    return _layers.amounts(values, hidden if hidden.any() else None)


def _file_matters(dataset: Any, band: int, facts: dict[str, Any]) -> bool:
    """Whether the file may hide cells, or the array says anything that a change would outdate."""
    return (
        dataset.driver == "VRT"
        or hidden_cells(dataset, band, ((0, 1), (0, 1))) is not None
        or (facts["scale"], facts["offset"]) != (1, 0)
        or facts["units"] != [""]
        or facts["attributes"].get("LAYER_TYPE") == "thematic"
        or any(key.lower().startswith(_OF_VALUES) for key in facts["attributes"])
    )


def _stored_at(dataset: Any, band: int, x: Any, y: Any) -> tuple[Any, Any]:
    """The file's values at these points, or NaN where it has none, and which of them it hides."""
    columns, rows = np.floor(~dataset.transform * (x, y)).astype(np.int32)
    inside = (columns >= 0) & (columns < dataset.width) & (rows >= 0) & (rows < dataset.height)
    columns, rows = columns.clip(0, dataset.width - 1), rows.clip(0, dataset.height - 1)
    left, top, right, bottom = map(int, (columns.min(), rows.min(), columns.max(), rows.max()))
    window, at = ((top, bottom + 1), (left, right + 1)), (rows - top, columns - left)
    if needs_gdal(dataset):
        cells = _core.gather_file(dataset.name, band, left, top, right - left + 1, bottom - top + 1)
        stored, hidden = cells[1], np.isnan(cells[1])
    else:
        stored, hidden = dataset.read(band, window=window), hidden_cells(dataset, band, window)
    return np.where(inside, stored[at], np.nan), hidden is not None and hidden[at]


def _was_resampled(dataset: Any, array: Any) -> bool:
    """rioxarray writes a new transform when it resamples, and heeds the attributes as it does."""
    mapping = next((c for c in array.coords.values() if "GeoTransform" in c.attrs), None)
    if mapping is None:
        return False
    own = dataset.transform.from_gdal(*map(float, mapping.attrs["GeoTransform"].split()))
    a, b, c, d, e, f = (~dataset.transform * own)[:6]
    return not np.allclose([a, b, c, d, e, f], [1, 0, round(c), 0, 1, round(f)], rtol=0, atol=1e-6)


def _differ(array: Any, values: NDArray[Any], stored: NDArray[Any]) -> bool:
    """A cell that was only made missing, as by a clip, does not count."""
    scale, offset = array.encoding.get("scale_factor", 1.0), array.encoding.get("add_offset", 0.0)
    unequal = np.abs(values - (stored * scale + offset)) > 1e-6 * (np.abs(values) + abs(offset))
    return bool((unequal & (values != array.attrs.get("_FillValue", np.nan))).any())


def _restore_axes(whole: _core.RasterFacts, facts: dict[str, Any]) -> None:
    """rioxarray calls a netCDF file's axes y and x in any order, and numbers uneven ones anew."""
    numbered = facts.get("transform") == [0, 0, 1, 0, 0, 1] and whole.is_placed
    if numbered:
        facts.update(transform=None, placed_by_points=True)
    for key, (name, attributes, _) in (("columns", whole.columns), ("rows", whole.rows)):
        facts[key] = name, attributes, [] if numbered else facts[key][2]
