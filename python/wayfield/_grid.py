from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _burn, _checks, _core, _floors, _geo, _joins, _layers, _pictures, _plot, _speeds
from ._edits import Editable
from ._frame import Frame
from ._places import View
from ._rules import PLAIN_RULES, VOLUME_RULES, Rules, chosen_rules, named_rules
from ._shapes import one_way_codes
from ._types import (
    Burns,
    CellSize,
    Coords,
    Direction,
    Features,
    Floats,
    Floors,
    Hex,
    Joins,
    Layer,
    Order,
    Wrap,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SQUARE_CELLS = np.ones((1, 2))


class Grid(Editable):
    """The cells: open or blocked, with optional costs, heights, classes and friction.

    A layer is an array of (rows, columns) of any real or boolean type, a nested list, or with the
    `geo` extra a rasterio dataset or an xarray.DataArray. It is copied, and a masked cell is
    blocked. Any threads may share a grid: an edit waits for the searches on it to end.

    Arrays of three dimensions make a volume, whose usual rules have 26 moves. Their axes are z, y
    and x, while a place is (x, y, z) unless `order="zyx"`. The lowest floor has a z of 0.

    Args:
        width: The number of columns. With `height` and no layers, it makes a grid of open cells.
        height: The number of rows.
        depth: The number of floors, which makes it a volume.
        walls: 0 or False is open, and anything else is blocked.
        costs: The cost of each unit of length, 0 or more. NaN and infinity are blocked.
        heights: The height of the ground. NaN and infinity are blocked.
        classes: Whole numbers from 0 to 65535, which the rule `class_costs` prices.
        friction: 0 or more, added to a step for each unit of its length, as in r.walk. NaN and
            infinity are blocked.
        speeds: In km/h on level ground, as a layer or one number; 0 is blocked. Every answer is
            then a time in seconds, which `costs` multiply.
        floors: Makes a building, in which an agent changes floor only by `links`. Give a list of
            flat grids or maps, from the lowest up, instead of layers. Or give True, together with
            layers that have an array for each floor.
        cell_size: A number, (x, y), or an (x, y) for each row. The default is 1, or a raster's own
            size. In a volume it is a number, (x, y, z), or a dict such as {"z": 2, "y": 0.5, "x":
            0.5}. Queries with `order="zyx"` need the dict if x and z differ.
        crs: Overrides a raster's coordinate system, as in "EPSG:4326".
        nodata: A number such as -9999, or several, whose cells are blocked in every layer.
        hex: Makes the cells hexagons. "odd-r" and "even-r" shift those rows right by half a cell,
            and "odd-q" and "even-q" shift those columns down.
        wrap: The edges that steps may cross: "x", "y", "xy" or "none". Left out, a raster that
            spans 360 degrees wraps in x.
        fences: Thin walls. Each is a `Fence`, a similar tuple, or a row of from_x, from_y, to_x,
            to_y and optionally one_way. A DataFrame with those columns works too. In a volume, each
            end also has a z.
        links: Stairs, portals and the like. Each is a `Link`, or is given like a fence with a cost
            before one_way.
        one_way: The cells, the mask or the `Rect` of each direction, as in {"east": mask}.
        barriers: Lines and polygons that block every cell under them: "FILE" or "FILE:LAYER",
            shapely geometries, a GeoSeries or a GeoDataFrame; or a list of those.
        burn: Features that open the cells under them and set their cost: (roads, 1), (roads,
            "field"), (roads, series), (roads, "field", {"primary": 1, "*": "skip"}), or the text of
            the command's flag. In a list of these, later entries win.
        order: The order of coordinates in `fences`, `links` and `one_way`. See `Pathfinder`.
        coords: The kind of coordinates in those three arguments. See `Pathfinder`.
    """

    _usual_rules: Rules
    #: Its `cell_size` came as three bare numbers, whose order matters.
    _has_ambiguous_sides = False

    def __init__(
        self,
        width: int | None = None,
        height: int | None = None,
        depth: int | None = None,
        *,
        walls: Layer = None,
        costs: Layer = None,
        heights: Layer = None,
        classes: Layer = None,
        friction: Layer = None,
        speeds: Layer = None,
        floors: Floors = None,
        cell_size: CellSize | None = None,
        crs: object = None,
        nodata: float | Sequence[float] | None = None,
        hex: Hex | None = None,
        wrap: Wrap | None = None,
        fences: Joins | None = None,
        links: Joins | None = None,
        one_way: Mapping[Direction, ArrayLike] | None = None,
        barriers: Features = None,
        burn: Burns | None = None,
        order: Order = "xy",
        coords: Coords = "cell",
    ) -> None:
        _layers.refuse_as_width(width)
        named = zip(_layers.LAYERS, (walls, costs, heights, classes, friction), strict=True)
        given = {name: layer for name, layer in named if layer is not None}
        if speeds is not None and not _speeds.is_one_speed(speeds):
            given["speeds"] = speeds
        stack = None
        if floors is None or isinstance(floors, bool):
            ground = _geo.take_rasters(given, crs, cell_size is not None, nodata, wrap)
        else:
            others = {"speeds": speeds, "crs": crs, "nodata": nodata, "hex": hex}
            stack = _floors.Stack(floors, given | others)
            (given, ground), hex = stack.layers_and_ground(), stack.hex
        layers = _layers.plain_layers(given)
        if ground and ground.repeated_columns:
            layers = _geo.without_overlap(layers, ground.repeated_columns)
        columns, rows, depth = _layers.size_of(layers, width, height, depth)
        _core.check_size(columns, rows, depth)
        if floors and depth is None:
            raise ValueError("`floors` is True, so each layer needs an array for each floor")
        if cell_size is None:
            sizes = ground.cell_sizes if ground and (ground.frame or stack) else _SQUARE_CELLS
            cell_depth = float(sizes[0, 0])
        elif depth is None:
            sizes, cell_depth = _layers.cell_sizes(cell_size), 1.0
        else:
            sizes, cell_depth = _layers.voxel_size(cell_size)
        paces = _speeds.take_paces(layers, speeds)
        frame = ground.frame if ground else None
        if frame and hex not in (None, "none") and not stack:
            raise ValueError(
                "`hex` is for plain arrays, but this raster says that its cells lie in a rectangle"
            )
        view = View(columns, rows, frame, order, coords, depth=depth)
        shapes = {
            "depth": depth,
            "cell_depth": cell_depth,
            "hex": hex,
            "wrap": ground.wrap if ground and wrap is None else wrap,
            "fences": _joins.rows_of("fences", fences, view),
            "links": _joins.rows_of("links", links, view),
            "one_way": one_way_codes(one_way, view),
        }
        try:
            cells = _core.make_grid(columns, rows, sizes, shapes, *map(layers.get, _layers.LAYERS))
        except ValueError as error:
            name = "`costs`: " if "a cost is" in str(error) else ""
            name = "`friction`: " if "a friction is" in str(error) else name
            name = "`cell_size`: " if "cell sizes" in str(error) else name
            name = "`links`: " if str(error).startswith("the link") else name
            raise ValueError(name + view.reordered(str(error))) from None
        flies = depth is not None and not floors and cells.hex is None
        self._hold(cells, frame, VOLUME_RULES if flies else ground.rules if ground else None)
        self._has_ambiguous_sides = _layers.is_ambiguous(cell_size)
        if stack:
            stack.add_the_rest(self)
        self._usual_rules = _speeds.apply(cells, paces, self._usual_rules)
        _burn.apply(cells, frame, self._usual_rules, barriers, burn, coords)

    def _hold(self, cells: _core.Grid, frame: Frame | None, usual_rules: Rules | None) -> Grid:
        self._cells = cells
        self._frame = frame
        vars(self).pop("_usual_view", None)
        self._usual_rules = usual_rules or PLAIN_RULES
        return self

    def clone(self) -> Grid:
        """An independent copy of the grid."""
        copy = Grid.__new__(Grid)._hold(self._cells.clone(), self._frame, self._usual_rules)
        copy._has_ambiguous_sides = self._has_ambiguous_sides
        return copy

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._cells.width

    @property
    def height(self) -> int:
        """The number of rows on one floor."""
        return self._cells.height

    @property
    def depth(self) -> int:
        """The number of floors, which is 1 on a flat grid."""
        return self._cells.depth or 1

    @property
    def is_volume(self) -> bool:
        """Whether positions on this grid have a z. A volume may have just one floor."""
        return self._cells.depth is not None

    @property
    def shape(self) -> tuple[int, ...]:
        """(rows, columns), as NumPy has it; or (floors, rows, columns) for a volume."""
        flat = self.height, self.width
        return (self.depth, *flat) if self.is_volume else flat

    @property
    def revision(self) -> int:
        """A counter that rises with each edit."""
        return self._cells.revision

    @property
    def frame(self) -> Frame | None:
        """The grid's coordinates, if its source had any."""
        return self._frame

    @property
    def cell_size(self) -> Floats:
        """(x, y) or (x, y, z) in the map's units; or an (x, y) for each row, where they differ."""
        sizes = self._cells.cell_sizes()
        if self.is_volume:
            return np.append(sizes, self._cells.cell_depth)
        return sizes.reshape(2) if len(sizes) == 1 else sizes

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A read-only copy of the walls. A cost or height that is not finite also blocks."""
        walls = self._layer("walls")
        assert walls is not None
        return walls.view(np.bool_)

    @property
    def costs(self) -> NDArray[np.floating[Any]] | None:
        """A read-only copy of the costs, if there are any."""
        return self._layer("costs")

    @property
    def heights(self) -> NDArray[np.floating[Any]] | None:
        """A read-only copy of the heights, if there are any."""
        return self._layer("heights")

    @property
    def classes(self) -> NDArray[np.uint16] | None:
        """A read-only copy of the classes, if there are any."""
        return self._layer("classes")

    @property
    def friction(self) -> NDArray[np.floating[Any]] | None:
        """A read-only copy of the friction, if there is any."""
        return self._layer("friction")

    def plot(self, ax: Axes | None = None, *, floor: int | None = None) -> Axes:
        """Draws the grid with Matplotlib (the `plot` extra), with each cell at its `centre_of`.

        A volume is seen along its z axis, unless `floor` names the one to draw.
        """
        view = replace(self._view({}), hex=self.hex, scene=self._scene(self._usual_rules))
        return _plot.draw_grid(view, ax, floor)

    def to_png(self, size: int = _pictures.SIZE) -> bytes:
        """A picture with a key, in which the grid's longer side has about `size` pixels."""
        return _pictures.draw(self._scene(self._usual_rules), size).png()

    def _rules(self, usual: Rules, rules: Rules | None, keywords: Mapping[str, Any]) -> Rules:
        """The usual rules, with the changes that `rules` and then the keywords name."""
        chosen = chosen_rules(usual, rules, keywords, self._cells.has_heights)
        named = named_rules(rules, keywords)
        if self.hex and named.get("cut_corners", "never") != "never":
            _checks.warn("hexagons have no diagonals, so nothing comes of `cut_corners`")
        if chosen.moves == VOLUME_RULES.moves and "moves" not in named:
            floors = self._cells.links()[:, [1, 3]] // self.height
            if (floors[:, 0] != floors[:, 1]).any():
                _checks.warn(
                    "`links` join the floors, but the agent of a volume flies between them wherever"
                    " both cells are open. For a building pass `floors=True` with the arrays, or"
                    " `moves=8`; to fly, say so with `moves=26`"
                )
        return chosen

    def _scene(self, rules: Rules, map_format: str = "") -> _core.Scene:
        return _core.make_scene(self._cells, vars(rules), self._frame, map_format)

    def _layer(self, name: str) -> NDArray[Any] | None:
        array = self._cells.layer(name)
        if array is not None:
            array = array.reshape(self.shape)
            # Writing to it would look like an edit, and be none.
            array.flags.writeable = False
        return array

    def _state(self) -> dict[str, Any]:
        layers = {name: self._layer(name) for name in _layers.LAYERS}
        shapes = {
            "hex": self.hex,
            "wrap": self.wrap,
            "fences": _joins.table_of(self._cells.fences(), self._view({})),
            "links": _joins.table_of(self._cells.links(), self._view({})),
            "one_way": self.one_way,
        }
        return {
            "layers": {**layers, **shapes, "cell_size": self.cell_size},
            "frame": self._frame,
            "rules": self._usual_rules,
            "driven": self._cells.layer("driven"),
            "cut_edges": self._cells.cut_edges,
            "burnt_walls": self._cells.burnt_walls(),
            "has_ambiguous_sides": self._has_ambiguous_sides,
            "occupancy": _core.occupancy_state(self._cells),
        }

    def _restore(self, state: dict[str, Any]) -> None:
        self._hold(Grid(**state["layers"])._cells, state["frame"], state["rules"])
        self._has_ambiguous_sides = state.get("has_ambiguous_sides", False)
        if state.get("driven") is not None:
            _core.restore_timed(self._cells, state["driven"])
        self._cells.cut_edges = state.get("cut_edges", [False] * 5)
        if "burnt_walls" in state:
            self._cells.set_burnt_walls(*state["burnt_walls"])
        if state.get("occupancy") is not None:
            _core.restore_occupancy(self._cells, *state["occupancy"])

    def __repr__(self) -> str:
        cells = self._cells
        parts = {
            "walls": True,
            "costs": cells.has_costs,
            "heights": cells.has_heights,
            "classes": cells.has_classes,
            "friction": cells.has_friction,
            "one-way cells": cells.has_one_way_cells,
            "fences": cells.has_fences,
            "links": len(cells.links()),
        }
        kind = f"{self.hex} hexagons" if self.hex else "cells"
        kind += f", wrapped in {self.wrap}" if self.wrap else ""
        held = ", ".join(name for name, has in parts.items() if has)
        return f"<Grid of {_layers.size_text(self.shape)} {kind}: {held}>"
