"""Collects what a rasterio dataset says of itself, for the interpreter."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core, _layers

Gathered = tuple[_core.RasterFacts, NDArray[Any]]


def integer_bits(dtype: Any) -> int:
    return 8 * np.dtype(dtype).itemsize if np.dtype(dtype).kind in "iu" else 0


def _frame_numbers(transform: Any) -> list[float]:
    a, b, c, d, e, f = transform[:6]
    return [c, f, a, d, b, e]


def needs_gdal(dataset: Any) -> bool:
    """Whether rasterio hides some facts: a mosaic's gaps and units, or a netCDF file's axes."""
    local = all(map(os.path.isfile, dataset.files or [""])) and dataset.mode == "r"
    local = local and not hasattr(dataset, "src_dataset")
    return dataset.driver in ("VRT", "netCDF") and local and _core.has_gdal()


def may_have_gaps(dataset: Any) -> bool:
    return dataset.driver == "VRT" and dataset.nodata is None and not _alpha_bands(dataset)


def _alpha_bands(dataset: Any) -> list[int]:
    return [i for i, use in enumerate(dataset.colorinterp, 1) if use.name == "alpha"]


def class_tags(dataset: Any, band: int) -> dict[str, str]:
    """Marks a band that has a coloured palette, as the library's own reader does."""
    if dataset.colorinterp[band - 1].name != "palette":
        return {}
    try:
        colours = dataset.colormap(band).values()
    except ValueError:
        return {}  # The band only says that it has one.
    return {"LAYER_TYPE": "thematic"} if any(len({*rgba[:3]}) > 1 for rgba in colours) else {}


def hidden_cells(dataset: Any, band: int, window: Any = None) -> Any:
    """The cells that a mask band or an alpha band hides; None if there is neither."""
    masks = [dataset.read(i, window=window) for i in _alpha_bands(dataset) if i != band]
    if not {flag.name for flag in dataset.mask_flag_enums[band - 1]} & {"all_valid", "nodata"}:
        masks.append(dataset.read_masks(band, window=window))
    return np.any([mask == 0 for mask in masks], axis=0) if masks else None


def of_dataset(name: str, dataset: Any, band: int | None) -> Gathered:
    if dataset.closed:
        raise ValueError(f"`{name}` is a dataset that has been closed")
    number, size = band or 1, (dataset.width, dataset.height)
    if needs_gdal(dataset):
        facts, values = _core.gather_file(dataset.name, number, 0, 0, *size)
    else:
        stored = _checks.real_array(name, dataset.read(number))
        values = _layers.amounts(stored, hidden_cells(dataset, number))
        # A WarpedVRT has the values of its source, and none of what that says about them.
        origin = getattr(dataset, "src_dataset", dataset)
        placed, tags = not dataset.transform.is_identity, origin.tags() | origin.tags(number)
        tags |= class_tags(origin, number)
        facts = _core.RasterFacts(
            *size,
            transform=_frame_numbers(dataset.transform) if placed else None,
            crs=dataset.crs.to_wkt() if dataset.crs else "",
            placed_by_points=not placed and bool(dataset.gcps[0] or dataset.rpcs),
            bands=dataset.count - len(_alpha_bands(dataset)),
            is_colour=any(use.name == "green" for use in dataset.colorinterp),
            integer_bits=integer_bits(stored.dtype),
            nodata=dataset.nodatavals[number - 1],
            scale=origin.scales[number - 1],
            offset=origin.offsets[number - 1],
            units=[origin.units[number - 1] or ""],
            attributes={key: text for key, text in tags.items() if not key.startswith("_")},
            zero_may_be_missing=may_have_gaps(dataset) or may_have_gaps(origin),
            unit_may_be_lost=origin.driver == "VRT",
        )
    if band is not None:
        facts.bands = 1
    return facts, values
