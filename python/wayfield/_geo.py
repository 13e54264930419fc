"""The `geo` extra: rasterio datasets and xarray arrays, in and out."""

from __future__ import annotations

import os
import tempfile
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _core, _layers, _systems
from ._frame import Frame
from ._gather import gather, gather_corner
from ._rules import Rules, usual_rules
from ._types import File, Floats, Layer, Wrap

if TYPE_CHECKING:
    from xarray import DataArray


@dataclass(frozen=True)
class Ground:
    """What a grid's rasters say of it."""

    frame: Frame | None
    cell_sizes: Floats
    rules: Rules
    wrap: Wrap
    repeated_columns: int


def take_rasters(
    layers: dict[str, Layer],
    crs: object,
    has_cell_size: bool,
    nodata: ArrayLike | None,
    wrap: Wrap | None,
    wholes: dict[str, Any] | None = None,
) -> Ground | None:
    """Replaces each dataset and DataArray with the numbers that it stands for.

    With `wholes`, the layers are only the corners of those arrays, whose ground this gives.
    """
    collect = gather_corner if wholes else gather
    rasters = {name: found for name in layers if (found := collect(name, (wholes or layers)[name]))}
    first = next((name for name, (facts, _) in rasters.items() if facts.is_placed), None)
    if crs and not first:
        raise ValueError(
            "no layer says where its cells lie, so `crs` has nothing to name. In place of a bare"
            " array, pass the open rasterio dataset, or the centres of its cells with it:"
            ' xarray.DataArray(array, {"y": northings, "x": eastings})'
        )
    own_crs = next((facts.crs for facts, _ in rasters.values() if facts.crs), "")
    grounds = {}
    for name, layer in layers.items():
        if name in rasters:
            facts, values = rasters[name]
        elif nodata is not None or name == "speeds" or (first and name == "heights"):
            facts, values = _core.RasterFacts(0, 0), None
            if nodata is not None or name == "speeds":
                values = _layers.amounts(_layers.table(name, layer), _checks.mask_of(layer))
        else:
            continue
        if first and not facts.is_placed:
            facts.place_like(rasters[first][0])
        options = {
            "as_": {"classes": None, "friction": "costs"}.get(name, name),
            "crs": _systems.system(crs).to_wkt() if crs else "" if facts.crs else own_crs,
            "wrap": wrap,
            "cell_size": np.ones(2) if has_cell_size else None,
            "nodata": None if nodata is None else _checks.real_array("nodata", nodata).ravel(),
        }
        parts = _interpreted(f"`{name}`", facts, values, options)
        if values is not None:
            layers[name] = (
                np.ma.masked_invalid(parts["layer"]) if name == "classes" else parts["layer"]
            )
        frame = parts["frame"] and Frame(*parts["frame"])
        grounds[name] = Ground(
            frame, parts["cell_sizes"], usual_rules(parts), parts["wrap"], parts["repeated_columns"]
        )
    for name, ground in grounds.items():
        if not first:
            break
        shape = wholes[first].shape[-2:] if wholes else rasters[first][1].shape
        if not _same_cells(grounds[first].frame, ground.frame, shape):
            raise ValueError(
                f"`{name}` does not lie on the cells of `{first}`. Resample it first, as"
                " rioxarray's reproject_match does; or let wayfield.load resample a `costs` file"
            )
    return grounds.get("heights") or grounds.get(first or "")


def _interpreted(
    name: str, facts: _core.RasterFacts, values: NDArray[Any] | None, options: dict[str, Any]
) -> dict[str, Any]:
    """Each floor of a volume is read as a raster of its own."""
    if values is None or values.ndim == 2:
        return _core.interpret_raster(name, facts, values, options)
    floors = [
        _core.interpret_raster(f"floor {z} of {name}", facts, floor, options)
        for z, floor in enumerate(values)
    ]
    if not floors:
        raise ValueError(f"{name} has no floors")
    return floors[0] | {"layer": np.stack([parts["layer"] for parts in floors])}


def without_overlap(layers: dict[str, Any], columns: int) -> dict[str, Any]:
    """Leaves out the last columns of a raster of the whole Earth, which repeat its first."""
    warn_of_overlap(columns)
    return {name: np.ascontiguousarray(layer[:, :-columns]) for name, layer in layers.items()}


def warn_of_overlap(columns: int) -> None:
    warnings.warn(
        f"the raster goes once round the Earth and {columns} more of its columns further, so it"
        ' wraps without that overlap. To keep every column, add wrap="none"',
        stacklevel=4,
    )


def _same_cells(one: Frame | None, other: Frame | None, shape: tuple[int, ...]) -> bool:
    if one is None or other is None or one == other:
        return one == other
    if one.crs and other.crs:
        systems = _systems.horizontal(one.crs), _systems.horizontal(other.crs)
        if not systems[0].equals(systems[1], ignore_axis_order=True):
            return False
    return _core.same_cells(shape[1], shape[0], one, other)


def of_squares(frame: Frame | None) -> Frame | None:
    if frame and frame.hex:
        raise ValueError("a raster cannot say where hexagons lie: use the array and Frame.centre")
    return frame


def placed(
    values: NDArray[Any], frame: Frame | None, name: str, unit: str = "", nodata: float = np.nan
) -> DataArray:
    _checks.optional("rioxarray", "geo")
    array: DataArray = _checks.optional("xarray", "geo").DataArray(
        values,
        dims=("z", "y", "x")[-values.ndim :],
        name=name,
        attrs={"units": unit} if unit else {},
    )
    if frame is None:
        return array
    if frame.column[1] == frame.row[0] == 0:
        y = frame.centre(np.outer(np.arange(values.shape[-2]), (0, 1)))[:, 1]
        x = frame.centre(np.outer(np.arange(values.shape[-1]), (1, 0)))[:, 0]
        array = array.assign_coords(y=y, x=x)
    if frame.crs:
        array.rio.write_crs(frame.crs, inplace=True)
    array.rio.write_transform(_affine(frame), inplace=True)
    array.rio.write_nodata(nodata, inplace=True)
    return array


def profile(shape: tuple[int, ...], frame: Frame | None) -> dict[str, Any]:
    """Of a rasterio dataset of costs."""
    keys = {"width": shape[1], "height": shape[0], "count": 1, "dtype": "float64", "nodata": np.nan}
    return keys | ({"transform": _affine(frame), "crs": frame.crs or None} if frame else {})


def to_rasterio(costs: Floats, frame: Frame | None, unit: str, file: File | None) -> Any:
    rasterio = _checks.optional("rasterio", "geo")

    def filled(dataset: Any) -> Any:
        dataset.write(with_nodata(costs), 1)
        dataset.set_band_unit(1, unit)
        return dataset

    if file is None:
        return filled(rasterio.open("", "w+", driver="MEM", **profile(costs.shape, frame)))
    target = Path(os.fsdecode(file)).resolve()
    write_geotiff(target, profile(costs.shape, frame), filled)
    return rasterio.open(target)


def write_geotiff(target: Path, keys: dict[str, Any], fill: Callable[[Any], object]) -> None:
    """It is written aside and then moved, so that a failure leaves an older file whole."""
    rasterio = _checks.optional("rasterio", "geo")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "draft.tif")
        with rasterio.open(draft, "w", driver="GTiff", compress="deflate", **keys) as dataset:
            fill(dataset)
        for written in Path(folder).iterdir():
            with written.open("ab") as opened:
                os.fsync(opened.fileno())
        draft.replace(target)
        for suffix in _core.geotiff_side_suffixes():
            side, own = Path(f"{target}{suffix}"), Path(f"{draft}{suffix}")
            if own.exists():
                own.replace(side)
            else:
                side.unlink(missing_ok=True)


def _affine(frame: Frame) -> Any:
    (c, f), (a, d), (b, e) = frame.origin, frame.column, frame.row
    return _checks.optional("rasterio", "geo").Affine(a, b, c, d, e, f)


def with_nodata(costs: Floats) -> Floats:
    return np.where(np.isinf(costs), np.nan, costs)
