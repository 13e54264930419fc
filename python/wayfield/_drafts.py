"""Files that Dask's workers fill in, part by part. Each takes its name only once it is whole."""

from __future__ import annotations

import contextlib
import itertools
import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _geo
from ._frame import Frame
from ._types import File

if TYPE_CHECKING:
    from xarray import DataArray

_ARRAY_NAMES = {"costs": "cost", "nearest": "nearest"}


@dataclass(frozen=True)
class Sheet:
    """The raster to write."""

    raster: str
    shape: tuple[int, ...]
    block: tuple[int, int]  #: Parts begin at multiples of this.
    frame: Frame | None
    unit: str  #: Of costs.
    names: tuple[str, ...]  #: Of the places that "nearest" counts.

    @property
    def blank(self) -> np.generic:
        return np.float64(np.nan) if self.raster == "costs" else np.int32(-1)

    def placed(self, values: Any) -> DataArray:
        unit = self.unit if self.raster == "costs" else ""
        array = _geo.placed(values, self.frame, _ARRAY_NAMES[self.raster], unit, self.blank.item())
        named = self.raster == "nearest" and self.names
        return array.assign_attrs(names=list(self.names)) if named else array


def is_zarr(file: File) -> bool:
    return Path(os.fsdecode(file)).suffix.lower() == ".zarr"


def is_geotiff(file: File) -> bool:
    return Path(os.fsdecode(file)).suffix.lower() in (".tif", ".tiff")


class Draft:
    """A hidden folder beside the file. Workers are sent this, and call `write`."""

    def __init__(self, folder: Path, target: Path, sheet: Sheet) -> None:
        self._folder, self._target, self._sheet = folder, target, sheet

    def write(self, top: int, left: int, values: NDArray[Any]) -> None:
        if not _sign(self._folder).exists():
            raise FileNotFoundError(
                f"a worker cannot see {self._folder}. Write to a disk that all workers share"
            )
        try:
            self._put(top, left, values)
        finally:
            # Dask cannot stop a task that is running, so one may outlive a call that failed.
            if not _sign(self._folder).exists():
                shutil.rmtree(self._folder, ignore_errors=True)

    def _put(self, top: int, left: int, values: NDArray[Any]) -> None:
        raise NotImplementedError

    def commit(self, lowest: float, highest: float) -> None:
        """Gives the file its name. No number in it is outside this range."""
        raise NotImplementedError


class _Zarr(Draft):
    def __init__(self, folder: Path, target: Path, sheet: Sheet) -> None:
        super().__init__(folder, target, sheet)
        _checks.optional("zarr", "dask")
        own = {*_ARRAY_NAMES.values(), "x", "y", "spatial_ref", ".zattrs", ".zgroup", ".zmetadata"}
        if target.exists() and not (target.is_dir() and own.issuperset(os.listdir(target))):
            raise FileExistsError(
                f"{target} holds something other than a field, so it is not replaced. Remove it,"
                " or choose another name"
            )
        blanks = _checks.optional("dask.array", "dask").full(sheet.shape, sheet.blank, chunks=-1)
        array = sheet.placed(blanks)
        array.encoding["chunks"] = sheet.block
        # Every release of zarr reads format 2, and so does GDAL.
        array.to_zarr(folder / "new", compute=False, zarr_format=2, consolidated=True)

    def _put(self, top: int, left: int, values: NDArray[Any]) -> None:
        path = self._folder / "new" / _ARRAY_NAMES[self._sheet.raster]
        array = _checks.optional("zarr", "dask").open_array(str(path), mode="r+")
        array[top : top + values.shape[0], left : left + values.shape[1]] = values

    def commit(self, lowest: float, highest: float) -> None:
        old = self._folder / "old"
        try:
            if self._target.exists():
                self._target.rename(old)
            (self._folder / "new").rename(self._target)
        finally:
            if old.exists() and not self._target.exists():
                old.rename(self._target)


class _GeoTiff(Draft):
    """A TIFF has one writer, and cannot redo a tile in place. So blocks wait in files."""

    keeps_all_bits = False

    def _corners(self, height: int, width: int) -> Iterator[tuple[int, int]]:
        down, across = self._sheet.block
        return itertools.product(range(0, height, down), range(0, width, across))

    def _put(self, top: int, left: int, values: NDArray[Any]) -> None:
        down, across = self._sheet.block
        for y, x in self._corners(*values.shape):
            block = np.ascontiguousarray(values[y : y + down, x : x + across])
            np.save(self._folder / f"{top + y}-{left + x}.npy", block)

    def commit(self, lowest: float, highest: float) -> None:
        rasterio, sheet = _checks.optional("rasterio", "geo"), self._sheet
        kind, nodata, predictor = "float64", np.nan, 3
        if sheet.raster == "nearest":
            kind, nodata, predictor = "int32", -1, 1
        elif not self.keeps_all_bits:  # As the command writes a field.
            nodata = np.nan if lowest < 0 else -9999
            if max(highest, -lowest) <= 2**24:
                kind, predictor = "float32", 2

        def fill(dataset: Any) -> None:
            for top, left in self._corners(*sheet.shape):
                if (part := self._folder / f"{top}-{left}.npy").exists():
                    values = np.load(part).astype(kind)
                    values[np.isnan(values)] = nodata
                    window = (top, top + values.shape[0]), (left, left + values.shape[1])
                    dataset.write(values, 1, window=window)
                    part.unlink()
            dataset.set_band_unit(1, sheet.unit if sheet.raster == "costs" else "")

        profile = _geo.profile(sheet.shape, sheet.frame) | {"dtype": kind, "nodata": nodata}
        profile |= {"tiled": True, "zlevel": 1, "predictor": predictor, "bigtiff": "if_safer"}
        with rasterio.Env(GDAL_CACHEMAX=2**26):  # Or GDAL would hold on to a share of all memory.
            _geo.write_geotiff(self._target, profile | {"num_threads": "all_cpus"}, fill)
        if sheet.raster == "nearest" and sheet.names:
            self._name_categories()

    def _name_categories(self) -> None:
        """rasterio cannot. GDAL keeps them beside the file, as it may the coordinate system."""
        from xml.etree import ElementTree  # It is slow to import, and seldom needed.

        side = Path(f"{self._target}.aux.xml")
        notes = (
            ElementTree.parse(side).getroot()
            if side.exists()
            else ElementTree.Element("PAMDataset")
        )
        band = ElementTree.SubElement(notes, "PAMRasterBand", band="1")
        categories = ElementTree.SubElement(band, "CategoryNames")
        for name in self._sheet.names:
            ElementTree.SubElement(categories, "Category").text = name
        (draft := self._folder / "notes").write_text(
            ElementTree.tostring(notes, "unicode"), "utf-8"
        )
        draft.replace(side)


class _ExactGeoTiff(_GeoTiff):
    keeps_all_bits = True


def _sign(folder: Path) -> Path:
    return folder / "wanted"


@contextlib.contextmanager
def drafting(file: File, sheet: Sheet, *, exact_geotiff: bool = False) -> Iterator[Draft]:
    """Whatever ends this, it leaves nothing behind but a draft that was committed."""
    name = os.fsdecode(_checks.path(file))
    if "://" in name:
        raise ValueError(f"{name} is no local file. For other stores, use to_xarray().to_zarr")
    target = Path(name).resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"{name} cannot be written: there is no folder {target.parent}")
    kind = _ExactGeoTiff if exact_geotiff else _Zarr if is_zarr(file) else _GeoTiff
    if kind is not _Zarr and target.is_dir():
        raise IsADirectoryError(f"{name} cannot be written: it is a folder")
    folder = Path(tempfile.mkdtemp(prefix=f".{target.name}.", dir=target.parent))
    try:
        _sign(folder).touch()
        yield kind(folder, target, sheet)
    finally:
        _sign(folder).unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)


def whole_sheet(field: Any, raster: str, frame: Frame | None) -> tuple[Sheet, NDArray[Any]]:
    """Of a `Field` that is in memory, with its values."""
    _checks.choice("raster", raster, tuple(_ARRAY_NAMES))
    values = _geo.with_nodata(field.costs) if raster == "costs" else field.nearest
    if values is None:
        raise ValueError(
            "the field has only costs, by a heading, a turn rule such as `turn_cost`, or"
            " `directions=False`"
        )
    frame = _geo.of_squares(frame)
    return Sheet(
        raster, values.shape, (256, 256), frame, field.cost_unit, field._categories
    ), values


def save_zarr(file: File, raster: str, field: Any, frame: Frame | None) -> None:
    if not field:
        raise ValueError(f"there is no field to write ({field.status})")
    sheet, values = whole_sheet(field, raster, frame)
    with drafting(file, sheet) as draft:
        draft.write(0, 0, values)
        draft.commit(field.min_cost, np.inf)
