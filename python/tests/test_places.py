"""Geometries, files and rasters of zones as places."""

import json
import pickle

import numpy as np
import pytest

import wayfield

geopandas = pytest.importorskip("geopandas")
shapely = pytest.importorskip("shapely")
xarray = pytest.importorskip("xarray")
pytest.importorskip("rioxarray")

EAST, NORTH = 500_000, 4_400_000


def raster(values, size=30):
    rows, columns = np.shape(values)
    axes = {
        "y": NORTH - size * (np.arange(rows) + 0.5),
        "x": EAST + size * (np.arange(columns) + 0.5),
    }
    return xarray.DataArray(values, axes, ("y", "x")).rio.write_crs(32613)


def cells(left, top, right, bottom):
    """A box a little inside those cells, all of which it overlaps."""
    box = EAST + 30 * left, NORTH - 30 * (bottom + 1), EAST + 30 * (right + 1), NORTH - 30 * top
    return shapely.box(*box).buffer(-1)


def point(x, y):
    return shapely.Point(EAST + 30 * x + 15, NORTH - 30 * y - 15)


@pytest.fixture(scope="module")
def grid():
    costs = np.ones((3, 8))
    costs[1, 3] = np.inf
    return wayfield.Grid(costs=raster(costs))


@pytest.fixture
def finder(grid):
    return wayfield.Pathfinder(grid, moves=4)


@pytest.fixture(scope="module")
def woods():
    shapes = [cells(0, 0, 1, 2), cells(6, 0, 11, 0), point(3, 1)]
    columns = {"name": ["West", "East", "Isle"], "code": [7, 8, 9]}
    return geopandas.GeoDataFrame(columns, geometry=shapes, crs=32613).to_crs(4326)


@pytest.mark.filterwarnings("ignore:.* is blocked")
def test_a_table_has_the_names_and_the_distances_moved(finder, woods):
    table = finder.table(woods, snap=40)
    assert table.loc["West"].to_dict() == {"West": 0, "East": 150, "Isle": 30}
    assert table.attrs["start_moved"] == (0, 0, 30)
    assert finder.matrix(woods.geometry, (0, 0)).ravel().tolist() == [0, 180, np.inf]
    assert list(finder.table(woods, name_column="code").columns) == ["7", "8", "9"]
    assert list(finder.table(woods.geometry[1:]).index) == ["1", "2"]


def test_a_field_counts_places_and_not_cells(finder, woods):
    field = finder.field_to(woods, start_costs="code", snap=40)
    assert field.nearest[0].tolist() == [0, 0, 0, 2, 2, 1, 1, 1]
    assert field.costs[0, [0, 3, 7]].tolist() == [7, 9, 8]
    assert list(field.catchments()["name"]) == ["West", "East", "Isle"]
    assert field.route((7, 2)).names == ("", "East")
    homes = geopandas.GeoSeries([cells(5, 2, 7, 2)], ["Farm"])
    (route,) = field.routes(homes)
    assert (route.names, route.cost) in [(("Farm", "East"), 60), (("Farm", "Isle"), 60)]
    again = pickle.loads(pickle.dumps(field))
    assert (again.names, again.moved) == (("West", "East", "Isle"), (0, 0, 30))


def test_a_route_knows_which_places_it_joins(finder, woods):
    route = finder.route(woods[2:], woods[:2], snap=40)
    assert (route.cost, route.names, route.moved) == (30, ("Isle", "West"), (30, 0))
    assert pickle.loads(pickle.dumps(route)).names == route.names
    assert json.loads(route.to_geojson())["features"][0]["properties"]["to_name"] == "West"
    assert finder.route((3, 1), (0, 1), snap=40).moved == (30, 0)
    assert finder.route((0, 1), (3, 1), snap_goal=40).moved == (0, 30)
    assert "no cell near enough" in finder.route((0, 1), (3, 1), snap_goal=1).explain()
    assert finder.route((4, 0), (7, 0), via=cells(0, 2, 7, 2)).steps == 7


@pytest.mark.filterwarnings("ignore:.* is blocked")
def test_pictures_bear_the_names(finder, woods):
    unnamed = list(woods.to_crs(32613).geometry)
    assert finder.field_to(woods).to_png(200) != finder.field_to(unnamed).to_png(200)
    assert finder.route((4, 0), woods).to_png(200) != finder.route((4, 0), unnamed).to_png(200)


def test_a_batch_pairs_places(finder, woods):
    routes = finder.routes(point(7, 2), woods)
    assert routes.costs.tolist() == [180, 60, np.inf]
    assert "the goal is blocked" in routes[2].explain()
    assert list(routes[1:].to_geopandas()["to_name"]) == ["East", "Isle"]
    assert pickle.loads(pickle.dumps(routes[1:]))[0].names == ("", "East")
    assert finder.routes(woods, woods[::-1], snap=40, snap_goal=40)[0].moved == (0, 30)


def test_a_point_keeps_its_position_at_any_angle(grid):
    route = wayfield.route(grid, point(0.25, 0), point(2, 0), moves="any")
    assert route.cost == pytest.approx(1.75 * 30)


def test_zones_may_be_an_array_or_a_raster_on_another_grid(finder):
    zones = np.zeros((3, 8), int)
    zones[0, :2], zones[2, 5] = 2, 9
    for given in (zones, raster(zones), raster(np.kron(zones, np.ones((3, 3), int)), 10)):
        assert finder.table(given).to_dict()["2"] == {"2": 0, "9": 180}


def test_a_file_is_read_as_the_command_reads_it(finder, tmp_path):
    file = tmp_path / "sites.csv"
    file.write_bytes(b"x,y,site name\n0,0,Caf\xe9\n2,0,B\n")
    with pytest.raises(ValueError, match=r"sites.csv: the name of feature 1, 'Caf\\xe9', is not"):
        finder.places(file, name_column="site name")
    file.write_text("x,y,site name\n0,0,Café\n2,0,B\n", "utf-8")
    places = finder.places(file, name_column="site name")
    assert places.names == ("Café", "B")
    assert finder.matrix(places, str(file)).tolist() == [[0, 60], [60, 0]]


def test_a_place_keeps_the_number_of_its_feature(finder):
    shapes = [cells(20, 0, 21, 0), cells(0, 0, 0, 0), cells(2, 0, 2, 0)]
    table = geopandas.GeoDataFrame({"name": ["Far", "Clinic", None]}, geometry=shapes)
    with pytest.warns(UserWarning, match="feature 1, 'Far'"):
        places = finder.places(table, skip_off_map=True, snap=30)
    labels = ["Clinic", "feature 3"]
    assert places.features == (2, 3) and list(finder.table(places).index) == labels
    field = finder.field_to(places, max_cost=40)
    found = field.catchments()[["name", "place", "feature"]].to_dict("list")
    assert found == {"name": labels, "place": [0, 1], "feature": [2, 3]}
    routes = field.routes([cells(2, 1, 2, 1), cells(7, 2, 7, 2)]).to_geopandas()
    assert routes["from_feature"].tolist() == [1, 2]
    assert routes["to_feature"].fillna(0).tolist() == [3, 0]
    (link,) = finder.network(places).to_geopandas().itertuples()
    assert (link.name, link.from_feature, link.to_feature) == ("Clinic to feature 3", 2, 3)


def test_no_place_is_dropped_in_silence(finder):
    shapes = [cells(20, 0, 21, 0), None, cells(0, 0, 0, 0)]
    with pytest.raises(ValueError, match="`start`: feature 1 has no cell on the map"):
        finder.field_from(shapes)
    with pytest.warns(UserWarning, match="left out 2 places"):
        field = finder.field_from(shapes, skip_off_map=True, start_costs=[1, 2, 3])
    assert field.min_cost == 3


def test_a_blocked_feature_is_named(finder, woods):
    for ask in (finder.field_to, finder.matrix):
        with pytest.warns(UserWarning, match="'Isle' is blocked, so it has no routes"):
            ask(woods)


def test_a_search_and_a_planner_keep_names_and_distances(finder, woods):
    ends = woods[2:], woods[:2]
    search, planner = wayfield.Search(finder, *ends, snap=40), wayfield.Planner(finder)
    ticket = planner.request(*ends, snap=40)
    assert search.advance(1000) and planner.advance(1000)
    for route in (search.route, planner.collect()[ticket], finder.route(*ends, snap=40)):
        assert (route.cost, route.names, route.moved) == (30, ("Isle", "West"), (30, 0))
    ticket = planner.request(woods[:2], (3, 0), snap=40)
    assert planner.advance(1000) and planner.collect()[ticket].moved == (0, 0)


def test_a_network_says_how_far_its_places_moved(finder, woods):
    network = pickle.loads(pickle.dumps(finder.network(woods, snap=40)))
    assert (network.moved, network.cost_unit) == ((0, 0, 30), "")


def test_a_field_reads_geometries_as_its_pathfinder_does(grid):
    field = wayfield.Pathfinder(grid, coords="cell").field_to((0, 0))
    assert field.routes(shapely.Point(5, 2))[0].path[0].tolist() == [5, 2]
