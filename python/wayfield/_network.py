from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _core, _features, _pictures, _plot
from ._field import Field
from ._routes import Routes
from ._stored import Stored
from ._types import File
from ._zones import Places, keys, shown

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Network(Stored, _pictures.Pictured):
    """The routes that join some places most cheaply: a minimum spanning tree.

    It comes from `network`, or a `Pathfinder`. A pair of places costs the mean of its two
    directions, so a pair that has a route in only one direction is not joined. Places that are cut
    off from the others form separate trees.

    Attributes:
        routes: One for each pair that is joined, the cheapest pair first.
        pairs: A row for each route, with the numbers of its two places. The route starts at the
            place with the lower number.
        back_costs: For each route, the cost of the cheapest one the other way.
        names: For each place, its name; or else the number of its feature, or its coordinates.
        moved: How far `snap` moved each place, in the map's units; or empty, without `snap`.
        trees: For each place, the number of its tree, from 0; or -1 if it is blocked.
        corridors: With a `slack`, a `Field` of the least extra cost at which a route of some pair
            passes each cell. It is 0 on a cheapest route, and infinite outside. Otherwise None.
        exact: Whether it is proven that no network is cheaper.
    """

    def __init__(
        self,
        routes: Routes,
        pairs: ArrayLike,
        back_costs: ArrayLike,
        names: Sequence[str],
        moved: Sequence[float],
        trees: ArrayLike,
        corridors: Field | None,
        exact: bool,
        found: tuple[_core.Network, Places] | None = None,
    ) -> None:
        self.routes = routes
        self.pairs = np.asarray(pairs, np.intp).reshape(len(routes), 2)
        self.back_costs = np.asarray(back_costs, np.float64).reshape(len(routes))
        self.names = tuple(names)
        self.moved = tuple(moved)
        self.trees = np.asarray(trees, np.intp).reshape(len(names))
        self.corridors = corridors
        self.exact = bool(exact)
        #: With its places, for pictures.
        self._found = found

    @property
    def mean_costs(self) -> NDArray[np.float64]:
        """For each route, the mean of the costs in its two directions."""
        return (self.routes.costs + self.back_costs) / 2

    @property
    def cost(self) -> float:
        """The sum of the `mean_costs`."""
        return float(self.mean_costs.sum())

    @property
    def cost_unit(self) -> str:
        """The unit of its costs. See `Route.cost_unit`."""
        return self.routes.cost_unit

    def to_geopandas(self, layer: Literal["routes", "corridors"] = "routes") -> Any:
        """A GeoDataFrame (the `geo` extra) with a row for each route, or the corridors' outline."""
        return _features.to_geopandas(self._layer(layer), self.routes._view.frame)

    def save(self, file: File, layer: Literal["routes", "corridors"] | None = None) -> None:
        """Writes the network to a file, whose extension gives the format.

        A .gpkg gets the layer `routes`, and with a `slack` also `corridors`. A .geojson, .gpx or
        .csv holds one layer, and gets the routes. A .png gets the picture. For the corridors as a
        raster, use `corridors.save`.

        Args:
            file: Its path.
            layer: If it is given, only this layer is written.
        """
        if _pictures.is_png(path := _checks.path(file)):
            self._picture(_pictures.SIZE).save(path)
            return
        layers = [self._layer("routes" if layer is None else layer)]
        if layer is None and self.corridors is not None and _features.holds_many(path):
            layers.append(self._layer("corridors"))
        _features.save(layers, self.routes._view, path)

    def plot(self, ax: Axes | None = None, *, floor: int | None = None) -> Axes:
        """Draws the routes over any corridors with Matplotlib (the `plot` extra)."""
        ax = _plot.axes(ax)
        if (field := self.corridors) is not None and field.reached:
            if self._found is not None:
                field = Field(self._found[0].covered(), field._view, {}, self._found[1])
            field.plot(ax, floor=floor)
        for route in self.routes:
            route.plot(ax, floor=floor)
        return ax

    def _layer(self, layer: str) -> _core.OutputLayer:
        _checks.choice("layer", layer, ("routes", "corridors"))
        scene = self.routes._view.whole_scene("a layer")
        assert self._found is not None
        if layer == "routes":
            return self._found[0].layer(scene, keys(self.names, self._found[1]))
        if self.corridors is None:
            raise ValueError("the network has no corridors; find it with a `slack`")
        return self._found[0].outline(scene)

    def _picture(self, size: int) -> _core.Picture:
        scene = self.routes._view.whole_scene("a picture")
        assert self._found is not None
        found, places = self._found
        return found.draw(scene, places.cells, shown(places), _pictures.checked_size(size))

    def _state(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_found"}

    def __repr__(self) -> str:
        joins = f"{len(self.routes)} routes between {len(self.names)} places"
        return f"<Network: {joins}, at cost {self.cost:.7g}>"
