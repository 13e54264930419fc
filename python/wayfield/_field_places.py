from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _batch, _checks, _core, _features, _start_costs, _zones
from ._routes import Routes
from ._types import LayerKeywords, Placed, Status
from ._zones import Ends, Places

if TYPE_CHECKING:
    from typing_extensions import Unpack


class FieldPlaces:
    """The methods of a `Field` that concern its places."""

    _sources: Places

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each place, in the order of `nearest`. It is empty if none has a name."""
        return self._sources.names

    @property
    def moved(self) -> tuple[float, ...]:
        """How far `snap` moved each place, in the map's units; or empty, without `snap`."""
        return self._sources.moved

    @property
    def features(self) -> tuple[int, ...]:
        """Each place's number in its own file or table, as `Places.features` has them."""
        return self._sources.features

    @property
    def _categories(self) -> tuple[str, ...]:
        """What a raster of `nearest` calls its numbers."""
        return tuple(_features.own_labels(self.names, self.features)) if self.names else ()

    def routes(self: Any, cells: Placed, **keywords: Unpack[LayerKeywords]) -> Routes:
        """The `route` of each of some places, such as from each village to its nearest clinic.

        It takes anything that `Pathfinder.places` takes. A place of several cells gets the cheapest
        of their routes.
        """
        _checks.only(keywords, LayerKeywords.__annotations__)
        view = self._view.under(keywords)
        if isinstance(cells, Places):
            near = _zones.taken(view, "cells", cells)
        elif _zones.is_layer(view, cells):
            near = _zones.read(view, "cells", cells, keywords).places
        else:
            near = Places(view.cells("cells", cells))
        if near.zones is not None:
            cheapest = np.lexsort((_start_costs.at_cells(self.costs, near.cells), near.zones))
            near = replace(near, cells=near.cells[cheapest[_zones.spans(near)[:, 0]]], zones=None)
        found = [self._route_of(*at) for at in near.cells]

        # Where there is no route, it is not known which place is the other end.
        inward = self._inward
        ends = [one.path(False)[-1 if inward else 0] if one.found else (-1, -1) for one in found]
        far = Places(np.array(ends, np.int32).reshape(-1, 2))
        numbers = [self._nearest_to(*at) for at in near.cells]

        def of_far_ends(values: tuple[Any, ...], none: object) -> tuple[Any, ...]:
            return tuple(none if at is None else values[at] for at in numbers) if values else ()

        far = replace(far, names=of_far_ends(self.names, ""), moved=of_far_ends(self.moved, None))
        far = replace(far, features=of_far_ends(self.features, 0))
        pairs = _batch.paired(near, far) if inward else _batch.paired(far, near)
        return Routes(found, np.array([one.cost for one in found], np.float64), view, None, pairs)

    def _nearest_to(self: Any, x: int, y: int) -> int | None:
        """Only where it matters which place that is, since finding out takes a pass."""
        matters = self.names or self.moved or self.features
        number = int(self.nearest.reshape(-1, self._view.width)[y, x]) if self and matters else -1
        return None if number < 0 else number

    def _ends_from(self: Any, x: int, y: int) -> Ends:
        own = self._sources, self._nearest_to(x, y)
        other = self._sources, None
        return _zones.ends_of(*other, *own) if self._inward else _zones.ends_of(*own, *other)


def no_route(status: Status) -> _core.Route:
    cells = np.empty((0, 2), np.int32)
    return _core.make_route(
        status, np.inf, cells, "auto", 0, 0.0, cells, [], True, np.empty((0, 2)), []
    )
