"""A script as a user of release 1.0 would write it, with every public name.

It checks only what is promised. It needs the `geo` and `plot` extras, and writes into the current
folder.
"""

import dataclasses
import math
import pickle
import warnings
from pathlib import Path

import matplotlib
import numpy as np
import xarray

import wayfield

HERE = Path(__file__).parent
ROOM = [[0, 0, 1, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0]]


def refused(error, call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except error:
        return True
    return False


def grids():
    layers = {"walls": [[0, 1]], "costs": [[1, 2]], "heights": [[3, 4]], "classes": [[5, 6]]}
    original = wayfield.Grid(**layers, cell_size=(7, 8), crs=None)
    grid = original.clone()
    assert (grid.width, grid.height, grid.shape, grid.frame) == (2, 1, (1, 2), None)
    found = [grid.walls, grid.costs, grid.heights, grid.classes]
    assert [layer.tolist() for layer in found] == list(layers.values())
    assert grid.cell_size.tolist() == [7, 8] and grid.blocked(cell=(0, 1), order="yx")

    before, area = grid.revision, wayfield.Rect(x=1, y=0, width=1, height=1)
    grid.set_blocked(area=area, blocked=False)
    grid.set_cost(area=(1, 0), cost=7)
    grid.set_height(area=[(1, 0)], height=8)
    grid.set_class(area=np.array([[False, True]]), cell_class=9)
    assert grid.revision > before and original.blocked((1, 0), coords="cell")
    assert (area.x, area.y, area.width, area.height) == tuple(area)
    assert (
        grid.cost_at(cell=(1, 0)) + grid.height_at(cell=(1, 0)) + grid.class_at(cell=(1, 0)) == 24
    )
    assert wayfield.Grid(width=3, height=2).shape == wayfield.Grid(3, 2).shape == (2, 3)
    assert refused(ValueError, wayfield.Grid, costs=[[-1]]) and refused(TypeError, wayfield.Grid)


def rules():
    defaults = dict(
        moves=8, cut_corners="never", diagonal_cost=None, charge="entered", class_costs=(),
        walk="distance", max_climb=math.inf, max_drop=math.inf, max_uphill=math.inf,
        max_downhill=math.inf, z_scale=1, agent_size=1, radius=0, keep_away=(0, 0), turn_cost=0,
    )  # fmt: skip
    assert wayfield.Rules(**defaults) == wayfield.Rules() == wayfield.Rules(max_climb=None)
    assert all(getattr(wayfield.Rules(), name) == value for name, value in defaults.items())

    def across(**keywords):
        return wayfield.route(walls=ROOM, start=(0, 0), goal=(4, 0), **keywords).cost

    assert across(rules=dataclasses.replace(wayfield.Rules(), moves=4)) == 8
    assert across(cut_corners="one", diagonal_cost=1) == 4
    assert across(cut_corners="always", diagonal_cost=1.5) == 6
    assert across(moves=4, charge="mean", turn_cost=1) == 10
    assert across(moves=4, classes=np.zeros((3, 5), int), class_costs={0: 2}) == 16
    assert math.isclose(across(moves=4, walk="naismith"), 8 * 0.72)
    assert math.isclose(across(moves=4, walk="tobler"), 8 * 0.6 * math.exp(0.175))


def routes():
    grid = wayfield.Grid(walls=ROOM)
    finder = wayfield.Pathfinder(source=grid, rules=None, order="xy", coords="cell", moves=4)
    assert finder.grid is grid and finder.rules.moves == 4
    route = finder.route(
        start=(0, 0), goal=(4, 0), algorithm="auto", max_cost=99, within=1, closest=False, snap=0,
        via=[(0, 2)], blocked=[(3, 1)], smooth=True, shortcuts=False, threads=1, progress=float,
    )  # fmt: skip
    assert isinstance(route, wayfield.Route) and route
    assert (route.status, route.cost, route.cost_unit, route.steps) == ("found", 7, "", 7)
    assert route.path[-1].tolist() == route.waypoints[-1].tolist() == [4, 1]
    assert not np.array(ROOM)[route.indices].any() and route.points is None
    assert route.poses[-1, :2].tolist() == [4, 1] and route.expanded >= 0 and route.seconds >= 0
    for name in ("bfs", "dijkstra", "astar", "jps"):
        assert finder.route((0, 0), (4, 0), algorithm=name).algorithm == name
    assert wayfield.route(source=grid, start=(0, 0), goal=(0, 2), algorithm="ucs").cost == 2
    assert finder.route((0, 0), (2, 0), closest=True).status == "closest"
    assert finder.route((0, 0), (4, 0), blocked=(2, 2)).status == "unreachable"
    assert finder.route((0, 0), (4, 0), max_cost=7).status == "beyond_max_cost"
    assert refused(ValueError, finder.route, (0, 0), (5, 0))

    many = finder.routes(starts=[(0, 0), (2, 0), (0, 0)], goals=[(4, 0), (4, 0), (2, 0)], threads=0)
    assert isinstance(many[1:], wayfield.Routes) and len(many) == 3 and many[0].cost == 8
    assert many.statuses.tolist() == ["found", "start_blocked", "goal_blocked"]
    assert many.costs.tolist() == [8, math.inf, math.inf]
    costs = finder.matrix(starts=[(0, 0)], goals=[(0, 2), (4, 0)], max_cost=7, blocked=None)
    assert costs.tolist() == [[2, math.inf]]

    assert finder.can_stand(cell=(0, 0)) and finder.first_blocked(path=route) is None
    assert finder.first_blocked(route.path, blocked=[(0, 2)]) == 2
    assert finder.line_of_sight(start=(0, 2), goal=(4, 2))
    assert not finder.line_of_sight((0, 2), (4, 2), blocked=(2, 2))


def fields():
    finder = wayfield.Pathfinder(wayfield.Grid(walls=ROOM), moves=4)
    assert finder.field_from(start=(0, 0)).cost(cell=(4, 0)) == 8
    assert wayfield.field(source=finder.grid, start=(0, 0), rules=finder.rules).reached == 13
    assert wayfield.field(walls=ROOM, goal=(0, 0), moves=4).costs[0, 4] == 8
    field = finder.field_to(goal=(0, 2), max_cost=1, blocked=[(0, 1)], threads=2)
    assert isinstance(field, wayfield.Field) and field and field.status == "found"
    assert (field.bounds, field.max_cost, field.cost_unit) == ((0, 2, 2, 1), 1, "")
    assert field.next(cell=(1, 2)) == (0, 2) and field.next((0, 2)) is None
    assert field.directions[2, :3].tolist() == [0, 5, 255] and field.nearest[2, 2] == -1
    assert field.costs_in(area=field.bounds).tolist() == [[0, 1]]
    assert field.directions_in(area=field.bounds).tolist() == [[0, 5]]
    axes = finder.grid.plot(ax=None)
    assert field.plot(ax=axes) is axes is finder.route((0, 0), (4, 0)).plot(ax=axes)


def searches():
    finder, events = wayfield.Pathfinder(wayfield.Grid(walls=ROOM), moves=4), []
    search = wayfield.Search(pathfinder=finder, start=(0, 0), goal=(4, 0), watcher=events.append)
    while not search.advance(expansions=2):
        assert search.route is None and not search.done
    assert search.route.cost == 8 and search.expanded >= 0
    assert {event.kind for event in events} == {"reached", "expanded"}
    for event in events:
        assert isinstance(event, wayfield.SearchEvent) and finder.can_stand(event.cell)
        assert event.cost >= 0 and event.estimate >= 0
    search.restart(start=(0, 0), goal=(4, 0), algorithm="astar", shortcuts=False)
    search.cancel()
    assert search.route.status == "cancelled"
    search.restart((0, 0), (4, 0), algorithm="astar", shortcuts=False)
    finder.grid.set_blocked((0, 1))
    assert search.advance(1) and search.route.status == "stale"


def maps():
    maze = wayfield.load(
        file=HERE / "maze.txt", as_=None, legend=None, costs=None, cell_size=None, markers=["S"],
        unknown="wall", keep_out=[], wall_layer=[], cost_property="", crs="", band=None,
    )  # fmt: skip
    assert isinstance(maze, wayfield.Map) and (maze.format, maze.frame) == ("maze", None)
    assert maze.starts.tolist() == maze.markers["S"].tolist() and maze.goals.tolist() == [[5, 3]]
    assert (maze.warnings, maze.files) == ((), (str(HERE / "maze.txt"),))
    assert (maze.grid.width, maze.rules.moves, wayfield.route(maze).cost) == (6, 4, 8)
    for legend in ("~=5,T=wall", {"~": 5, "T": "wall"}):
        assert wayfield.route(wayfield.parse(content="S~E\n#T#", name="a", legend=legend)).cost == 6
    assert wayfield.parse(b"0,2\n", as_="walls").grid.blocked((1, 0))
    assert wayfield.parse("0,2\n", as_="costs").grid.cost_at((1, 0)) == 2
    assert wayfield.parse("0,2\n", as_="heights").grid.height_at((1, 0)) == 2

    index = wayfield.Index(source=maze, rules=None, threads=2, progress=None, moves=8)
    index.save(file="promised.index")
    index = wayfield.Index.load(file="promised.index", source=maze.grid, rules=index.rules)
    assert index.grid is maze.grid and index.bytes > 0 and not index.outdated
    assert math.isclose(wayfield.Pathfinder(index).route((0, 0), (5, 3)).cost, 6 + math.sqrt(2))


def frames():
    frame = wayfield.Frame(origin=(10, 20), column=(2, 0), row=(0, -2), unit="m", crs="")
    assert (frame.origin, frame.column, frame.row, frame.unit) == ((10, 20), (2, 0), (0, -2), "m")
    assert frame.centre(cells=(1, 2)).tolist() == [13, 15]
    assert frame.in_cells(points=(13, 15)).tolist() == [1.5, 2.5]
    assert frame.cell_at(points=[(9, 15)]).tolist() == [[-1, 2]]

    land = xarray.DataArray(np.ones((2, 2)), {"y": [15, -15], "x": [499985, 500015]})
    finder = wayfield.Pathfinder(wayfield.Grid(costs=land, crs="EPSG:32631"), coords="map")
    route = finder.route((499980, 10), (500010, 10))
    assert route.points.tolist() == [[499985, 15], [500015, 15]] and route.cost_unit == ""
    assert route.__geo_interface__["type"] == "LineString" and finder.grid.frame.crs
    floor = wayfield.Grid(walls=land * 0, crs="EPSG:32631")
    assert wayfield.route(floor, (0, 0), (1, 0)).cost_unit == "m"
    field = finder.field_from((2.9999, 0.0001), coords="lonlat")
    assert field.to_xarray().sel(x=500015, y=15) == 30
    with field.to_rasterio(file="promised.tif") as dataset:
        assert wayfield.Grid(costs=dataset).cost_at((1, 0)) == 30


def stored():
    """Release 1.0 wrote these files. A later one may rebuild an index, with a warning."""
    warnings.filterwarnings("ignore", ".*older version")
    maze = wayfield.load(HERE / "maze.txt")
    index = wayfield.Index.load(HERE / "hierarchy.index", maze, moves=8)
    assert math.isclose(wayfield.route(index).cost, 6 + math.sqrt(2))

    found = pickle.loads((HERE / "everything.pickle").read_bytes())
    grid, field = found["grid"], found["field"]
    assert grid.walls.tolist() == [[0, 1, 0], [0, 0, 0]] and grid.cell_size.tolist() == [2, 3]
    assert grid.costs.tolist() == [[1, 2, 3], [4, 5, 6]] and grid.costs.dtype == np.float32
    assert grid.heights.tolist() == [[0, 0, 1], [0, 1, 2]] and grid.class_at((2, 0)) == 1
    assert found["rules"] == wayfield.Rules(moves=4, class_costs=[1, 2]) == found["index"].rules
    assert found["frame"] == wayfield.Frame((5, 6), (2, 0), (0, -2), "m")
    assert found["finder"].grid is grid is found["index"].grid
    assert wayfield.route(found["index"], (0, 0), (2, 0)).cost == 52
    for route in (found["route"], found["routes"][0], found["finder"].route((0, 0), (0, 2))):
        assert (route.status, route.cost) == ("found", 52)
        assert route.path.tolist() == [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    assert found["route"].waypoints[-1].tolist() == [0, 2]
    assert found["routes"].statuses.tolist() == ["found", "goal_blocked"]
    assert field.costs.tolist() == [[0, math.inf, 0], [12, math.inf, math.inf]]
    assert field.nearest.tolist() == [[0, -1, 1], [0, -1, -1]] and field.next((1, 0)) == (0, 0)
    assert wayfield.route(found["map"]).cost == 4 and found["map"].format == "maze"


matplotlib.use("Agg")
assert int(wayfield.__version__.split(".")[0]) >= 1
for part in (grids, rules, routes, fields, searches, maps, frames, stored):
    part()
