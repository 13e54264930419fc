from __future__ import annotations

import math
from typing import Any

from . import _core, _features, _zones
from ._features import Levels, Names
from ._places import View


class FieldAreas:
    """The methods of a `Field` that give its areas as polygons."""

    _found: _core.Field | None
    _places: dict[str, Any]
    _sources: _zones.Places
    _view: View

    def contours(self, levels: Levels) -> Any:
        """A GeoDataFrame (the `geo` extra) of the area within each cost, the highest first.

        Args:
            levels: The costs. If costs are times or lengths, a level may be a text such as "30min"
                or "2km".
        """
        scene, found = self._whole_answer()
        return self._table(_core.contours(scene, found, self._levels(levels)))

    def catchments(self, levels: Levels = (), *, names: Names | None = None) -> Any:
        """A GeoDataFrame (the `geo` extra) of the area that is nearest to each place.

        Args:
            levels: As for `contours`. Each adds a column, with the area that is within it.
            names: A name for each place, which replaces the name that it has.
        """
        return self._by_place(levels, names, split=False)

    def service_areas(self, levels: Levels, *, names: Names | None = None) -> Any:
        """Like `catchments`, with a row for each place and level: its area within that level."""
        return self._by_place(levels, names, split=True)

    def _by_place(self, levels: Levels, names: Names | None, split: bool) -> Any:
        scene, found = self._whole_answer()
        costs = self._levels(levels)
        keys = _zones.keys(self._named(names), self._sources)
        return self._table(_core.areas_by_place(scene, found, keys, costs, split))

    def _whole_answer(self) -> tuple[_core.Scene, _core.Field]:
        scene = self._view.whole_scene("a polygon")
        assert self._found is not None
        return scene, self._found

    def _levels(self, levels: Levels) -> list[float]:
        most = self._places.get("max_cost")
        scene = self._whole_answer()[0]
        return _features.costs_of(levels, scene, math.inf if most is None else most)

    def _named(self, names: Names | None) -> list[str]:
        return _features.texts("names", names, _zones.labels(self._view, self._sources))

    def _table(self, layer: _core.OutputLayer) -> Any:
        return _features.to_geopandas(layer, self._view.frame)
