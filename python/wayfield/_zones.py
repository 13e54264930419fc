"""Places that have names, and perhaps many cells: geometries, files and rasters of zones."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _areas, _checks, _core, _features, _layers, _tables, _vectors
from ._frame import Frame
from ._gather import gather
from ._places import View
from ._stored import Stored
from ._types import Floats

_USUAL_NAMES = ("name", "label", "title", "id")
_FLOOR_NAMES = ("z", "floor", "level", "storey")
_MOST_LISTED = 5


@dataclass(frozen=True, eq=False, repr=False)
class Places(Stored):
    """Places on a grid, from `Pathfinder.places`. Any call on that grid takes them as places.

    Attributes:
        cells: The cells of all the places in order, as rows of (x, y), or (x, y, z) in a volume.
        zones: The number of each cell's place; None where each cell is a place of its own.
        offsets: With `moves="any"`, how far each lies from its cell's centre; or None.
        names: One for each place; or empty, if none has a name.
        moved: How far `snap` moved each place, in the map's units; or empty, without `snap`.
        features: Each place's number in its file or table, counted from 1 and including those that
            `skip_off_map` left out. For a raster, it is the zone's number. It is empty for plain
            coordinates.
        anchors: For each cell, a point of its place, as an offset from the centre. `snap` measures
            from that point. None means the centres.
        cut: On a map that was read with a `window`, whether each place may continue outside the
            window. It is empty if none does.
        list_cut: Whether `skip_off_map` left out a place beyond the window.
        headings: For places that were given as (x, y, yaw), the heading of each; or None.
    """

    cells: NDArray[np.int32]
    zones: NDArray[np.uint32] | None = None
    offsets: Floats | None = None
    names: tuple[str, ...] = ()
    moved: tuple[float, ...] = ()
    features: tuple[int, ...] = ()
    anchors: Floats | None = None
    cut: tuple[bool, ...] = ()
    list_cut: bool = False
    headings: Floats | None = None

    def __len__(self) -> int:
        return len(self.cells) if self.zones is None else int(self.zones[-1]) + 1

    def __repr__(self) -> str:
        return f"<Places: {len(self)}, of {len(self.cells)} cells>"


def given_out(view: View, places: Places) -> Places:
    """Inside the package, places hold the engine's cells."""
    return places if view.depth is None else replace(places, cells=view.unstacked(places.cells))


def taken(view: View, name: str, places: Places) -> Places:
    """The reverse."""
    if view.depth is None and places.cells.shape[1:] == (2,):
        return places
    return replace(places, cells=view.plain.cells(name, places.cells))


def any_cut(places: Places) -> bool:
    """Whether the nearest of them may lie outside a window."""
    return places.list_cut or any(places.cut)


class Cut(NamedTuple):
    """Which ends of some routes may lie outside a window. A side has none, one, or one for each."""

    starts: tuple[bool, ...] = ()
    goals: tuple[bool, ...] = ()
    via: bool = False

    def of_nearest(self, first: Places, last: Places) -> Cut:
        """For one route, from any of the first places to any of the last."""
        return Cut((any_cut(first),), (any_cut(last),), self.via)

    def part(self, first: int, count: int) -> Cut:
        starts, goals = (side[first : first + count] or side[-1:] for side in self[:2])
        return Cut(starts, goals, self.via)


class Ends(NamedTuple):
    """Of the places that a route joins. A distance is None where nothing was to be snapped."""

    start_name: str = ""
    goal_name: str = ""
    start_moved: float | None = None
    goal_moved: float | None = None
    start_feature: int | None = None
    goal_feature: int | None = None
    #: The name, x and y of each place to visit.
    visit: tuple[tuple[str, int, int], ...] = ()


def ends_of(first: Places, start: int | None, last: Places, goal: int | None) -> Ends:
    """A place's number is None where it is not known."""

    def of(values: tuple[Any, ...], number: int | None, otherwise: object) -> Any:
        return values[number] if values and number is not None else otherwise

    names = of(first.names, start, ""), of(last.names, goal, "")
    moved = of(first.moved, start, None), of(last.moved, goal, None)
    return Ends(*names, *moved, of(first.features, start, None), of(last.features, goal, None))


def visits(places: Places | None) -> tuple[tuple[str, int, int], ...]:
    """For `Ends.visit`."""
    if places is None:
        return ()
    names = places.names or [""] * len(places)
    return tuple((name, x, y) for name, (x, y) in zip(names, places.cells.tolist(), strict=True))


def spans(places: Places) -> NDArray[np.int32]:
    """For each place, where its cells begin and end."""
    firsts = np.arange(len(places) + 1)
    if places.zones is not None:
        firsts = np.searchsorted(places.zones, firsts)
    return np.stack([firsts[:-1], firsts[1:]], axis=1, dtype=np.int32)


def first_cells(places: Places) -> NDArray[np.int32]:
    return places.cells[spans(places)[:, 0]]


def labels(view: View, places: Places) -> list[str]:
    return _features.labels(view, first_cells(places), places.names, places.features)


def keys(names: Sequence[str], places: Places) -> list[tuple[str, int]]:
    """What a layer holds of each place: one of these names, and the number of its feature."""
    return list(zip(names, places.features or [0] * len(names), strict=True))


def are_features(view: View, given: object) -> bool:
    return isinstance(given, Places) or is_layer(view, given)


def are_points(view: View, given: Any) -> bool:
    """Whether it lists coordinates. A mask or an area names cells under any `coords`."""
    if view.coords == "cell" or given is None or _areas.is_area(given):
        return False
    return bool(np.asarray(given).dtype != bool)


def listed(view: View, places: Places, numbers: Sequence[int]) -> str:
    """The labels of some of the places, or of the first few of many."""
    each = labels(view, places)
    more = f" and {len(numbers) - _MOST_LISTED} more" if len(numbers) > _MOST_LISTED else ""
    return ", ".join(repr(each[number]) for number in numbers[:_MOST_LISTED]) + more


def warn_of_blocked(view: View, name: str, places: Places, numbers: Sequence[int]) -> None:
    """Otherwise a clinic in a lake's cell would leave the answer without a word."""
    if not numbers:
        return
    said = "is blocked, so it has" if len(numbers) == 1 else "are blocked, so they have"
    _checks.warn(f"`{name}`: {listed(view, places, numbers)} {said} no routes")


def shown(places: Places) -> list[tuple[str, NDArray[np.int32]]]:
    """For a picture: the name and the cells of each, unless they are only points with no names."""
    if not places.names and places.zones is None:
        return []
    cells = (places.cells[first:end] for first, end in spans(places))
    return list(zip(places.names or [""] * len(places), cells, strict=True))


def snapped(
    engine: _core.Pathfinder,
    places: Places,
    snap: float,
    start: bool,
    blocked: NDArray[np.int32],
    heading: object = None,
) -> Places:
    """A vehicle must fit in each place's own heading, or else in this one."""
    headings = [] if heading is None else [heading] * len(places)
    if places.headings is not None:
        headings = places.headings.tolist()
    given = places.cells, places.zones, places.offsets, places.anchors
    arrays, anchors, moved, cut = engine.snapped(*given, snap, start, blocked, headings)
    found = _from_arrays(*arrays, anchors, np.logical_or(cut, places.cut or False).tolist())
    found = replace(found, names=places.names, features=places.features)
    return replace(found, moved=tuple(moved), list_cut=places.list_cut, headings=places.headings)


def is_layer(view: View, given: object) -> bool:
    """Whether it is a file, geometries or a raster of zones, and not numbers or a mask."""
    if isinstance(given, os.PathLike):
        return True
    if isinstance(given, str):
        # One character names the cells that bear it, though "." is a folder too.
        return len(given) > 1 and "\0" not in given and _core.names_file(given)
    if _vectors.holds_shapes(given) or hasattr(given, "read_masks") or hasattr(given, "bidx"):
        return True
    shape: tuple[int, ...] = getattr(given, "shape", ())
    if len(shape) < 2 or getattr(given, "dtype", np.dtype(bool)).kind == "b":
        return False
    if view.depth is not None:
        return len(shape) == 3
    # A table of two columns lists cells.
    return shape[-1] != 2 and (hasattr(given, "coords") or shape == view.shape)


class Read(NamedTuple):
    places: Places
    values: Floats
    #: The positions in the layer of those that `skip_off_map` took away.
    left_out: list[int]


def read(
    view: View,
    name: str,
    given: Any,
    keywords: Mapping[str, Any],
    grid: _core.Grid | None = None,
    rules: Mapping[str, Any] | None = None,
) -> Read:
    """The places of a layer, with their values in the column that `start_costs` may name."""
    column = costs if isinstance(costs := keywords.get("start_costs"), str) else ""
    asked = keywords.get("name_column") or ()
    asked = [asked] if isinstance(asked, str) else list(asked)
    source: object = given
    coords = _tables.coords_of(view)
    if _vectors.holds_shapes(given):
        floors = () if view.depth is None else _FLOOR_NAMES
        source = _vectors.layer(name, given, [*asked, *_USUAL_NAMES, *floors, column])
        coords = coords or ("map" if view.frame else None)
    elif not _vectors.is_file(given) and view.depth is not None and np.ndim(given) == 3:
        source, view = (
            _volume_of_zones(view, name, given),
            View(view.width, view.height * view.depth),
        )
        coords = None
    elif not _vectors.is_file(given):
        source = _raster(name, given)
    skips = _checks.flag("skip_off_map", keywords.get("skip_off_map", False))
    layout = view.width, view.height, view.depth, view.frame, view.hex, coords
    try:
        parts = _core.read_places(source, *layout, column, asked, skips, grid, dict(rules or {}))
    except ValueError as error:
        raise ValueError(f"`{name}`: {error}") from None
    for warning in parts["warnings"]:
        warnings.warn(f"`{name}`: {warning}", stacklevel=2)
    names = tuple(parts["names"])
    names = names if any(names) else _labels(given, parts["left_out"])
    cells, zones, offsets = parts["cells"]
    places = _from_arrays(cells, zones, offsets, parts["anchors"], parts["cut"])
    features = tuple(parts["features"])
    places = replace(places, names=names, features=features, list_cut=parts["list_cut"])
    return Read(places, parts["values"], parts["left_out"])


def _raster(name: str, given: Any) -> tuple[NDArray[Any], Frame | None]:
    """Its values, with NaN where one is missing, and its frame."""
    if (found := gather(name, given)) is None:
        return _layers.amounts(_layers.table(name, given), _checks.mask_of(given)), None
    # Only where its cells lie matters, and not how large they are on the ground.
    parts = _core.interpret_raster(f"`{name}`", *found, {"cell_size": np.ones(2), "wrap": "none"})
    return parts["layer"], parts["frame"] and Frame(*parts["frame"])


def _volume_of_zones(view: View, name: str, given: Any) -> tuple[NDArray[Any], None]:
    """The same for a volume, as one flat raster of all the engine's rows."""
    values = _layers.amounts(_layers.table(name, given), _checks.mask_of(given))
    view.require_shape(name, values.shape)
    if (faults := (values > np.floor(values)) | np.isinf(values)).any():
        cell = view.cells(name, faults)[0].tolist()
        raise ValueError(
            f"`{name}` has {values[faults][0]} at {view.numbers(*cell)}, but a zone is a whole"
            " number. For all the cells above some value, pass a boolean mask"
        )
    return values.reshape(-1, view.width), None


def _labels(table: Any, left_out: list[int]) -> tuple[str, ...]:
    """A table's index names its rows, unless it only counts them."""
    if not hasattr(table, "iloc") or list(table.index) == list(range(len(table))):
        return ()
    return tuple(map(str, table.index.delete(left_out)))


def _from_arrays(
    cells: NDArray[Any],
    zones: NDArray[np.uint32],
    offsets: Floats,
    anchors: Floats,
    cut: list[bool],
) -> Places:
    several = len(zones) > 0 and int(zones[-1]) + 1 < len(zones)
    return Places(
        cells.astype(np.int32),
        zones if several else None,
        offsets if offsets.any() else None,
        anchors=anchors if anchors.any() else None,
        cut=tuple(cut) if any(cut) else (),
    )
