"""Gives the wheel's module for GIS files a GDAL to call. A build from source links its own.

The `geo` extra brings two. rasterio's reads the most formats of rasters, and pyogrio's of features.
"""

import ctypes
import importlib
import itertools
from pathlib import Path


class _Import(ctypes.Structure):
    """A row of the table that python/wheel/gdal_stubs.py writes."""

    _fields_ = (("name", ctypes.c_char_p), ("address", ctypes.c_void_p))


def _address(library: ctypes.CDLL, name: str) -> int:
    return ctypes.addressof(ctypes.c_char.in_dll(library, name))


def find(entry: str, for_features: bool) -> int | str:
    """The address of the module's entry, or else the problem, in words to follow a file's name."""
    lender, extension = ("pyogrio", "_ogr") if for_features else ("rasterio", "_base")
    try:
        # The import tells GDAL where its data are, and the extension leads to its functions.
        gdal = ctypes.CDLL(importlib.import_module(f"{lender}.{extension}").__file__)
    except ImportError as error:
        return f"needs GDAL, which comes with {lender}: pip install 'wayfield[geo]' ({error})"

    module = ctypes.CDLL(str(Path(__file__).with_name(f"gdal-{lender}.so")))
    rows = ctypes.cast(_address(module, "wayfield_gdal_imports"), ctypes.POINTER(_Import))
    for row in itertools.takewhile(lambda row: row.name, (rows[i] for i in itertools.count())):
        try:
            row.address = _address(gdal, row.name.decode())
        except ValueError:
            return (
                f"needs GDAL's {row.name.decode()}, which the GDAL of this {lender} lacks."
                f" Upgrade {lender} and wayfield, or install wayfield from source"
            )
    return _address(module, entry)
