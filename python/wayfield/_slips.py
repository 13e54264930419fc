"""What to tell a caller who gave something other than places."""

import os

import numpy as np

from . import _checks


def refuse_misread(name: str, places: object, axes: int) -> None:
    """Refuses what NumPy would take for other places, or would reject in its own words."""
    if isinstance(places, str):
        if os.path.splitext(places)[1][1:2].isalpha():
            raise ValueError(f"`{name}` is {places!r}, but there is no such file")
        raise TypeError(
            _checks.must_be(name, places, "made of real numbers, or a file that exists")
            + '. For a named place, pass the markers["name"] of its map; for a character, load'
            ' the map with markers=["a"] first'
        )
    if getattr(places, "ndim", 0) == 1 and hasattr(places, "iloc") and hasattr(places, "geometry"):
        raise TypeError(
            f"`{name}` is a row of a table, which has lost the table's coordinate system. Pass a"
            " table of one row, as in table.iloc[[0]]"
        )
    if isinstance(places, tuple) and [getattr(part, "ndim", 0) for part in places] == [1] * axes:
        count, parts, order = (
            ("two", "the rows and the columns", "yx")
            if axes == 2
            else ("three", "the z, y and x", "zyx")
        )
        raise ValueError(
            f"`{name}` is a tuple of {count} arrays, which may be {parts} that np.where gives:"
            f' pass the mask, or np.argwhere with order="{order}". {count.title()} places go in'
            " a list"
        )


def are_whole_floats(given: object) -> bool:
    """Whether it is pairs such as (12.0, 10.0), which pass for cells but look like coordinates."""
    try:
        numbers = np.asarray(given)
    except ValueError:
        return False
    return (
        numbers.dtype.kind == "f"
        and numbers.shape[-1:] == (2,)
        and numbers.size > 0
        and bool((numbers == np.floor(numbers)).all())
    )


def wanted(shape: tuple[int, ...], order: str) -> str:
    """The forms that places may have on a grid of this shape."""
    if len(shape) == 2:
        return "a pair of numbers, a list of pairs, or a boolean mask"
    form = "(x, y, z)" if order == "xy" else "(z, y, x)"
    forms = (
        f"{form}, a list of those, or a boolean mask, since the grid is a volume of the shape"
        f" {shape}"
    )
    if shape[0] == 1:
        return f"{forms}. For a flat grid from one band of a raster, pass array[0]"
    if shape[-1] in (3, 4):
        return f"{forms}. For a flat grid from a colour picture, pass one channel"
    return forms
