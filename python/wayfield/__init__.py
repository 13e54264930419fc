"""Exact shortest paths on any grid.

`route` and `field` answer one question in one call. For repeated work, make a `Grid` or `load`
one, and ask a `Pathfinder`. A cell is (x, y), the column and then the row, unless `order="yx"`.
An array of three dimensions is a volume, whose cells are (x, y, z), unless `order="zyx"`.
"""

from . import _core
from ._areas import Cuboid, Rect
from ._corridor import Corridor
from ._field import Field
from ._fleet import Fleet
from ._fleet_plan import FleetPlan
from ._frame import Frame
from ._grid import Grid
from ._index import Index
from ._joins import Fence, Link
from ._live import LiveField, LivePath
from ._maps import Map, load, parse
from ._network import Network
from ._occupancy import from_occupancy
from ._once import corridor, field, fleet, network, route
from ._pass_order import AgentRing, CrossedStep, Pass, PassOrder, PlannedMove
from ._pathfinder import Pathfinder
from ._planner import Planner
from ._profile import Profile
from ._puzzles import HillAnswer, PacmanAnswer, solve_hill_climb, solve_pacman
from ._reservations import Reservations
from ._route import FloorChange, LinkTaken, Route
from ._route_ticks import Wait
from ._routes import Routes
from ._rules import Rules
from ._search import Search, SearchEvent
from ._tiled_field import TiledField
from ._types import FleetProgress, Step
from ._zones import Places

__version__: str = _core.VERSION
__all__ = [
    "AgentRing",
    "Corridor",
    "CrossedStep",
    "Cuboid",
    "Fence",
    "Field",
    "Fleet",
    "FleetPlan",
    "FleetProgress",
    "FloorChange",
    "Frame",
    "Grid",
    "HillAnswer",
    "Index",
    "Link",
    "LinkTaken",
    "LiveField",
    "LivePath",
    "Map",
    "Network",
    "PacmanAnswer",
    "Pass",
    "PassOrder",
    "Pathfinder",
    "Places",
    "PlannedMove",
    "Planner",
    "Profile",
    "Rect",
    "Reservations",
    "Route",
    "Routes",
    "Rules",
    "Search",
    "SearchEvent",
    "Step",
    "TiledField",
    "Wait",
    "corridor",
    "field",
    "fleet",
    "from_occupancy",
    "load",
    "network",
    "parse",
    "route",
    "solve_hill_climb",
    "solve_pacman",
]

# Pickles name a class by its module, and must outlive the package's private layout.
for _name in __all__:
    globals()[_name].__module__ = __name__
