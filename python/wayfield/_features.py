"""The `geo` extra: answers as Shapely's geometries and GeoPandas's tables."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core
from ._frame import Frame
from ._places import View
from ._types import File

#: One level or several. Each is a cost, or a text such as "30min" or "2km".
Levels = float | str | Iterable[float | str]
Names = Iterable[object]


def geometries(layer: _core.OutputLayer) -> list[Any]:
    """One for each feature; None where it has no shape."""
    shapely = _checks.optional("shapely", "geo")

    def geometry(lines: list[Any], polygons: list[list[Any]]) -> Any:
        if polygons:
            return shapely.MultiPolygon([(shell, holes) for shell, *holes in polygons])
        if len(lines) > 1:
            return shapely.MultiLineString(lines)
        return shapely.LineString(lines[0]) if lines else None

    return [geometry(*parts) for parts in layer.parts()]


def to_geopandas(layer: _core.OutputLayer, frame: Frame | None) -> Any:
    geopandas = _checks.optional("geopandas", "geo")
    columns = {name: _column(values, dtype) for name, dtype, values in layer.columns()}
    crs = frame.crs if frame and frame.crs else None
    return geopandas.GeoDataFrame(columns, geometry=geometries(layer), crs=crs)


def _column(values: list[Any], dtype: str) -> Any:
    if dtype == "int64" and None in values:
        return _checks.optional("pandas", "geo").array(values, "Int64")
    return np.array(values, dtype)


def save(layers: list[_core.OutputLayer], view: View, file: File) -> None:
    with _checks.saving():
        _core.save_layers(view.whole_scene("a file"), layers, _checks.path(file))


def holds_many(file: File) -> bool:
    """Whether the file can hold several layers."""
    return _checks.extension(file) == ".gpkg"


def own_labels(names: Sequence[str], features: Sequence[int | None]) -> list[str]:
    """Each place's name, or else the number of its feature, if it has one."""
    return [
        name or (f"feature {number}" if number else "")
        for name, number in zip_longest(names, features)
    ]


def labels(
    view: View, cells: NDArray[np.int32], names: Sequence[str], features: Sequence[int | None]
) -> list[str]:
    """The same, or else its coordinates. One that is not known has the cell (-1, -1)."""
    places, known = view.places(cells).tolist(), (cells[:, 0] >= 0).tolist()
    shown = [_checks.place_text(at) * seen for at, seen in zip(places, known, strict=True)]
    return [name or text for name, text in zip_longest(own_labels(names, features), shown)]


def texts(keyword: str, names: Names | None, default: list[str]) -> list[str]:
    """As many names as `default` has. A single text stands for all, and a missing one is left."""
    if names is None:
        return default
    given = [names] * len(default) if isinstance(names, str) else list(names)
    if len(given) != len(default):
        raise ValueError(f"`{keyword}` has {len(given)} names, but {len(default)} are needed")
    return [old if _is_missing(new) else str(new) for new, old in zip(given, default, strict=True)]


def _is_missing(name: object) -> bool:
    return name is None or (not isinstance(name, str) and str(name) in ("nan", "<NA>"))


def costs_of(levels: Levels, scene: _core.Scene, max_cost: float) -> list[float]:
    given = levels if isinstance(levels, Iterable) and not isinstance(levels, str) else [levels]
    words = [level if isinstance(level, str) else repr(float(level)) for level in given]
    return [cost for word in words for cost in _core.parse_levels(scene, word, max_cost)]
