"""Collects what a rasterio dataset or an xarray array says of itself, for the interpreter."""

import os
import sys
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core, _layers

Gathered = tuple[_core.RasterFacts, NDArray[Any]]
_PACKING = ("_FillValue", "missing_value", "scale_factor", "add_offset")


def gather(name: str, layer: Any) -> Gathered | None:
    """A raster's facts, and its stored values with NaN where it is masked. None for a plain one."""
    if _is(layer, "rasterio.io", "DatasetReader", "DatasetWriter"):
        return _of_dataset(name, layer, None)
    if _is(layer, "rasterio", "Band"):
        return _of_dataset(name, layer.ds, _checks.whole(name, layer.bidx, 1, layer.ds.count))
    return _of_array(name, layer) if _is(layer, "xarray", "DataArray") else None


def _is(value: object, module: str, *classes: str) -> bool:
    """Imports nothing: whoever holds such an object has imported its module."""
    loaded = sys.modules.get(module)
    return any(isinstance(value, getattr(loaded, name, ())) for name in classes if loaded)


def _integer_bits(dtype: Any) -> int:
    return 8 * np.dtype(dtype).itemsize if np.dtype(dtype).kind in "iu" else 0


def _texts(attributes: Mapping[Any, Any]) -> dict[str, str]:
    return {
        str(key): ",".join(map(str, np.ravel(value).tolist()))
        for key, value in attributes.items()
        if isinstance(value, str | int | float | list | np.ndarray | np.generic)
        or str(key).startswith(("valid_", "missing_"))
    }


def _frame_numbers(transform: Any) -> list[float]:
    a, b, c, d, e, f = transform[:6]
    return [c, f, a, d, b, e]


def _needs_gdal(dataset: Any) -> bool:
    """Whether rasterio hides some facts: a mosaic's gaps and units, or a netCDF file's axes."""
    local = all(map(os.path.isfile, dataset.files or [""])) and dataset.mode == "r"
    return dataset.driver in ("VRT", "netCDF") and local and _core.has_gdal()


def _alpha_bands(dataset: Any) -> list[int]:
    return [i for i, use in enumerate(dataset.colorinterp, 1) if use.name == "alpha"]


def _hidden(name: str, dataset: Any, band: int, window: Any = None) -> Any:
    """The cells that a mask band or an alpha band hides; None if there is neither."""
    may_have_gaps = dataset.driver == "VRT" and dataset.nodata is None
    if may_have_gaps and (dataset.read(band, window=window) == 0).any():
        raise ValueError(
            f"`{name}` is a mosaic with no nodata value, so its zeros may be gaps. Give it one, as"
            " gdalbuildvrt -vrtnodata does"
        )
    masks = [dataset.read(i, window=window) for i in _alpha_bands(dataset) if i != band]
    if not {flag.name for flag in dataset.mask_flag_enums[band - 1]} & {"all_valid", "nodata"}:
        masks.append(dataset.read_masks(band, window=window))
    return np.any([mask == 0 for mask in masks], axis=0) if masks else None


def _of_dataset(name: str, dataset: Any, band: int | None) -> Gathered:
    if dataset.closed:
        raise ValueError(f"`{name}` is a dataset that has been closed")
    number, size = band or 1, (dataset.width, dataset.height)
    if _needs_gdal(dataset):
        facts, values = _core.gather_file(dataset.name, number, 0, 0, *size)
    else:
        stored = _checks.real_array(name, dataset.read(number))
        values = _layers.amounts(stored, _hidden(name, dataset, number))
        placed, tags = not dataset.transform.is_identity, dataset.tags() | dataset.tags(number)
        facts = _core.RasterFacts(
            *size,
            transform=_frame_numbers(dataset.transform) if placed else None,
            crs=dataset.crs.to_wkt() if dataset.crs else "",
            placed_by_points=not placed and bool(dataset.gcps[0] or dataset.rpcs),
            bands=dataset.count - len(_alpha_bands(dataset)),
            is_colour=any(use.name == "green" for use in dataset.colorinterp),
            integer_bits=_integer_bits(stored.dtype),
            nodata=dataset.nodatavals[number - 1],
            scale=dataset.scales[number - 1],
            offset=dataset.offsets[number - 1],
            units=[dataset.units[number - 1] or ""],
            attributes={key: text for key, text in tags.items() if not key.startswith("_")},
        )
    if band is not None:
        facts.bands = 1
    return facts, values


def _of_array(name: str, array: Any) -> Gathered | None:
    if array.ndim < 2 or array.size == 0:
        return None
    bands = int(np.prod(array.shape[:-2]))
    array = array.isel(dict.fromkeys(array.dims[:-2], 0))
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
        **_place_of(name, array),
        "bands": bands,
        "integer_bits": _integer_bits(array.encoding.get("dtype", stored.dtype)),
        "nodata": None if (nodata := attributes.get("nodata")) is None else float(nodata),
        "scale": float(of_band("scale_factor", "scales", 1)),
        "offset": float(of_band("add_offset", "offsets", 0)),
        "units": [str(of_band("units", "units", ""))],
        "attributes": _texts({**packing, **attributes}),
        "history": _history_of(array),
    }
    if "rasterio_dtype" in array.encoding and os.path.isfile(array.encoding.get("source", "")):
        values = _with_source(name, array, band, values, facts)
    return _core.RasterFacts(*stored.shape[::-1], **facts), values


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


def _with_source(
    name: str, array: Any, band: int, values: NDArray[Any], facts: dict[str, Any]
) -> NDArray[Any]:
    """Adds what rioxarray left behind in the array's file, and notices arithmetic in place."""
    rasterio = _checks.optional("rasterio", "geo")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        dataset = rasterio.open(array.encoding["source"])
    with dataset:
        if dataset.crs and facts.get("crs") and dataset.crs != facts["crs"]:
            return values  # It was reprojected.
        if dataset.driver == "netCDF":
            if _needs_gdal(dataset):
                part = dataset.name if dataset.count else f'NETCDF:"{dataset.name}":{array.name}'
                _restore_axes(_core.gather_file(part, 1, 0, 0, 1, 1)[0], facts)
            return values
        names = ("xc", "yc") if "xc" in array.coords else array.dims[::-1]
        if band > dataset.count or not {*names} <= {*array.coords}:
            return values
        x, y = (array[key].variable.set_dims(array.sizes).to_numpy() for key in names)
        corners = np.ix_([0, -1], [0, -1])
        columns, rows = np.floor(~dataset.transform * (x[corners], y[corners])).astype(int)
        left, top = max(columns.min(), 0), max(rows.min(), 0)
        right, bottom = min(columns.max() + 1, dataset.width), min(rows.max() + 1, dataset.height)
        if left >= right or top >= bottom:
            return values
        if _was_rescaled(dataset, band, array, x, y, values):
            facts["history"] = _core.History.changed
        if _needs_gdal(dataset):
            area = map(int, (left, top, right - left, bottom - top))
            whole, cells = _core.gather_file(dataset.name, band, *area)
            hidden, facts["units"] = np.isnan(cells), whole.units
        else:
            hidden = _hidden(name, dataset, band, ((top, bottom), (left, right)))
        if hidden is None or not hidden.any():
            return values
        columns, rows = np.floor(~dataset.transform * (x, y)).astype(int)
    at = rows.clip(top, bottom - 1) - top, columns.clip(left, right - 1) - left
    return _layers.amounts(values, hidden[at])


def _restore_axes(whole: _core.RasterFacts, facts: dict[str, Any]) -> None:
    """rioxarray calls a netCDF file's axes y and x in any order, and numbers uneven ones anew."""
    numbered = facts.get("transform") == [0, 0, 1, 0, 0, 1] and whole.is_placed
    if numbered:
        facts.update(transform=None, placed_by_points=True)
    for key, (name, attributes, _) in (("columns", whole.columns), ("rows", whole.rows)):
        facts[key] = name, attributes, [] if numbered else facts[key][2]


def _was_rescaled(dataset: Any, band: int, array: Any, x: Any, y: Any, values: Any) -> bool:
    """Whether a few cells, spread over the array, are all far from what the file has there."""
    at = np.unravel_index(np.linspace(0, values.size - 1, 17, dtype=int), values.shape)
    stored = np.array([cell[0] for cell in dataset.sample(zip(x[at], y[at], strict=True), band)])
    telling = np.isfinite(values[at]) & (stored != 0) & (stored != dataset.nodata)
    expected = stored * array.encoding.get("scale_factor", 1.0) + array.encoding.get(
        "add_offset", 0
    )
    return bool(telling.any() and not np.isclose(values[at], expected, rtol=0.1)[telling].any())
