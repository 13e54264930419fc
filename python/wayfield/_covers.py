"""The cells that an edit, or the keyword `blocked`, applies to."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _areas, _checks, _core, _vectors
from ._places import View


def cells(view: View, name: str, given: Any) -> NDArray[np.int32]:
    """As `View.cells`. Lines and polygons cover what they would block as `barriers`."""
    if not _vectors.holds_shapes(given):
        view.warn_of_units(name, given)
        return view.cells(name, given)
    if _vectors.are_points(name, given):
        return view.cells_of_shapes(name, given)
    view.require_flat(f"a geometry as `{name}`", "pass cells, a mask or a Cuboid")
    shapes = {"hex": view.hex, "wrap": view.wrap}
    empty = _core.make_grid(view.width, view.height, np.ones((1, 2)), shapes, *[None] * 4)
    options = {"barriers": [_vectors.layer(name, given, ())], "coords": view.coords_of_shapes}
    for warning in _core.burn_grid(empty, view.frame, 1, options):
        _checks.warn(warning)
    return view.cells(name, np.asarray(empty.layer("walls"), bool).reshape(view.shape))


def rects(view: View, area: Any) -> NDArray[np.int32]:
    """The same as rows of the engine's rectangles."""
    if plain := view.plain_cell(area):
        return np.array([(*plain, 1, 1)], dtype=np.int32)
    if not _areas.is_area(area):
        covered = cells(view, "area", area)
        rows = np.ones((len(covered), 4), dtype=np.int32)
        rows[:, :2] = covered
        return rows
    if view.coords != "cell":
        raise ValueError(
            f'`area` counts cells, so coords="{view.coords}" cannot apply to it. For a box in'
            " those coordinates, pass shapely.box(min_x, min_y, max_x, max_y)"
        )
    parts = _areas.floor_by_floor(_areas.checked(area, view.shape), view.shape)
    return np.array(list(parts), dtype=np.int32).reshape(-1, 4)
