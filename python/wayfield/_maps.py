from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _burn, _checks, _core, _layers, _messages
from ._frame import Frame
from ._grid import Grid
from ._rules import Rules, usual_rules
from ._stored import Stored
from ._types import Cells, File, LoadKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False, repr=False)
class Map(Stored):
    """What `load` returns: a grid, its default rules, and whatever else the file held.

    Attributes:
        grid: Its cells.
        rules: Its format's usual rules, with its legend's costs.
        starts: The cells that it marks as starts, as rows of (x, y), or (x, y, z) in a volume.
        goals: The cells that it marks as goals, in the same form.
        format: Such as "maze" or "npy".
        markers: For each value in the `markers` of `load` that occurs in the map, its cells. The
            key is the value as text.
        warnings: Messages for the user about how the file was read.
        files: The path of each file that was read.
    """

    grid: Grid
    rules: Rules
    starts: Cells
    goals: Cells
    format: str
    markers: Mapping[str, Cells]
    warnings: tuple[str, ...]
    files: tuple[str, ...]

    @property
    def frame(self) -> Frame | None:
        """Where the cells lie in the file's own coordinates, if it has any."""
        return self.grid.frame

    def update_occupancy(
        self, source: object, corner: ArrayLike | None = None, *, costmap: bool | None = None
    ) -> int:
        """Edits the cells of a ROS map that a message changes, and returns their number.

        Pathfinders, live fields and live paths follow, and the map's masks and options still hold.

        Args:
            source: A map_msgs/OccupancyGridUpdate or a nav2_msgs/CostmapUpdate; a whole message
                with the map's size, resolution and origin; or an array with row 0 at the bottom.
            corner: If the array is a part of the map, its (x, y) in cells from the lower left.
                That y is `grid.height - 1` minus the row that `Frame.cell_at` gives.
            costmap: Whether an array holds a cost map's values. By default, it holds the same kind
                of values as the map was made from.

        Raises:
            ValueError: The message has moved or does not fit, and so nothing was changed.
        """
        return _messages.update(self.grid._cells, self.frame, source, corner, costmap)

    def __repr__(self) -> str:
        return f"<Map of {_layers.size_text(self.grid.shape)} cells: {self.format}>"


def load(file: File, **keywords: Unpack[LoadKeywords]) -> Map:
    """Reads a map in any format that the command reads. Its content decides the format.

    Args:
        file: Its path; "-" is standard input.
        **keywords: Named as the command's flags are:

            - `as_`: what its numbers mean: "walls", "costs", "heights" or "speeds".
            - `legend`: the cost, or "wall", of each character, number or range: a dict, or text
              such as "#=wall,~=5,*=1" or ">200=wall,*=1".
            - `nodata`: a number such as -9999, or several, whose cells are blocked.
            - `costs`: the file of a cost layer, or (file, legend); or a list of those. They
              multiply.
            - `speeds`: in km/h: one number, a file, or (file, legend). Costs are then seconds.
            - `window`: (x0, y0, x1, y1) in `coords`: read only this part of a GIS raster. Cells
              are then counted from the window's corner.
            - `resolution`: read a GIS raster, a ROS map, or the extent of a file of features, into
              cells of this many metres.
            - `barriers`, `burn`: features to write onto the cells, as `Grid` takes them.
            - `friction`: the file of a friction layer, which is read as `costs` is.
            - `cell_size`: one size for all cells, as `Grid` takes it, in place of the file's own.
            - `floors`: the flat maps of the floors above this one, from the lowest up.
            - `markers`: characters, numbers or colours whose cells to list in `Map.markers`.
            - `rgb_heights`: how a picture's colours hold heights: "terrain-rgb" or "terrarium".
            - `unknown`: whether unknown space is a "wall" or "open". It applies to ROS maps and
              their images, and to the empty cells of Tiled maps.
            - `keep_out`: masks that add walls and costs to a ROS map.
            - `lethal`: for ROS maps, the least percentage that is a wall.
            - `top_speed`, `speed_mask`, `speed_filter`: for ROS maps, as `from_occupancy` takes
              them. The mask is a file.
            - `wall_layer`, `cost_property`: for Tiled maps.
            - `crs`, `band`: for GIS rasters.
            - `hex`, `wrap`: as `Grid` takes them, in place of the file's own.
            - `fences`, `links`: the file of a table of them; or a list, as `Grid` takes one.
            - `coords`: what the numbers of their ends mean, as `Pathfinder` takes it.
            - `one_way`: as `Grid` takes it. A `legend` may give directions too: {">": "east"}.

    Raises:
        ValueError: The file is missing or at fault. The message names the line and the way out.
    """
    return to_map(_core.load(_checks.path(file), _options(keywords)), keywords)


def parse(content: str | bytes, name: str = "the map", **keywords: Unpack[LoadKeywords]) -> Map:
    """Like `load`, for the content of a file in memory. Messages call the file `name`."""
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise TypeError(_checks.must_be("content", content, "text or bytes"))
    data = content.encode() if isinstance(content, str) else bytes(content)
    return to_map(_core.parse(data, str(name), _options(keywords)), keywords)


def grid_of(source: object) -> tuple[Grid, Rules]:
    """The grid of a map or a grid, and its usual rules."""
    if isinstance(source, Map):
        return source.grid, source.rules
    if isinstance(source, Grid):
        return source, source._usual_rules
    if isinstance(source, str | os.PathLike):
        raise TypeError("`source` is a path, but must be a Grid or a Map: use wayfield.load")
    raise _layers.name_the_array("source")


def _is_edit(name: str, value: object) -> bool:
    """Whether a keyword holds what is added to the grid after its file is read."""
    is_file = isinstance(value, str | bytes | os.PathLike)
    return value is not None and (
        name == "one_way" or (name in ("fences", "links") and not is_file)
    )


def _legend_text(legend: object) -> object:
    if not isinstance(legend, Mapping):
        return legend
    return ",".join(f"{key}={cost}" for key, cost in legend.items())


def _has_legend(layer: tuple[object, ...]) -> bool:
    """Whether it is a file and its legend, rather than several files."""
    if len(layer) != 2:
        return False
    if isinstance(layer[1], str):
        return "=" in layer[1] and not os.path.exists(layer[1].partition(":")[0])
    return layer[1] is None or isinstance(layer[1], Mapping)


def _layer_file(name: str, layer: object) -> object:
    if isinstance(layer, tuple) and len(layer) == 2:
        if not isinstance(layer[0], str | bytes | os.PathLike):
            _layers.refuse_legend_of_array(name, layer)
        return layer[0], _legend_text(layer[1])
    return layer


def _options(keywords: Mapping[str, Any]) -> dict[str, Any]:
    _checks.only(keywords, LoadKeywords.__annotations__)
    options = {name: value for name, value in keywords.items() if not _is_edit(name, value)}
    options.pop("one_way", None)
    options |= _burn.options(options.get("barriers"), options.get("burn"))
    if (costs := options.get("costs")) is not None:
        is_several = isinstance(costs, list) or (
            isinstance(costs, tuple) and not _has_legend(costs)
        )
        options["costs"] = [_layer_file("costs", one) for one in (costs if is_several else [costs])]
    for name in options.keys() & {"speeds", "friction"}:
        options[name] = _layer_file(name, options[name])
    options["legend"] = _legend_text(options.get("legend"))
    options["speed_filter"] = _messages.filter_text(options.get("speed_filter"))
    if isinstance(markers := options.get("markers"), list | tuple):
        options["markers"] = [str(name) if isinstance(name, Real) else name for name in markers]
    if (size := options.get("cell_size")) is not None:
        if _layers.has_three_sides(size):
            size, options["cell_depth"] = _layers.voxel_size(size)
        options["cell_size"] = _layers.cell_sizes(size).ravel()
    if isinstance(options.get("crs"), int):
        options["crs"] = f"EPSG:{options['crs']}"
    if options.get("nodata") is not None:
        options["nodata"] = np.ravel(options["nodata"])
    for name in ("keep_out", "wall_layer", "floors"):
        if isinstance(options.get(name), str | os.PathLike):
            options[name] = [options[name]]
    return options


def to_map(parts: dict[str, Any], keywords: Mapping[str, Any]) -> Map:
    rules, frame = usual_rules(parts), parts.pop("frame")
    grid = Grid.__new__(Grid)._hold(parts.pop("grid"), frame and Frame(*frame), rules)
    grid._has_ambiguous_sides = _layers.is_ambiguous(keywords.get("cell_size"))
    edits = {name: value for name, value in keywords.items() if _is_edit(name, value)}
    grid._add(keywords.get("coords") or "cell", **edits)
    for warning in parts["warnings"]:
        warnings.warn(warning, stacklevel=3)
    unstacked = grid._view({}).unstacked
    parts |= {name: unstacked(parts[name]) for name in ("starts", "goals")}
    parts["markers"] = {name: unstacked(cells) for name, cells in parts["markers"].items()}
    return Map(grid, rules, **parts)
