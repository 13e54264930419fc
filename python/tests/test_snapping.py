"""Places beside barriers and beyond a window, and the ground under a corridor's long steps."""

import pickle

import numpy as np
import pytest

import wayfield

shapely = pytest.importorskip("shapely")
affinity = pytest.importorskip("shapely.affinity")
xarray = pytest.importorskip("xarray")
pytest.importorskip("rioxarray")

EAST, NORTH = 500_000, 4_400_000


def placed(shape):
    """From columns and rows to the frame of `ground`."""
    return affinity.affine_transform(shape, [1, 0, 0, -1, EAST, NORTH])


def ground(width, height, barriers, **more):
    axes = {"y": NORTH - np.arange(height, dtype=float), "x": EAST + np.arange(width, dtype=float)}
    costs = xarray.DataArray(np.ones((height, width)), axes, ("y", "x")).rio.write_crs(32613)
    return wayfield.Grid(costs=costs, barriers=placed(barriers), **more)


@pytest.fixture(scope="module")
def river():
    """It is in column 5, near the western side."""
    return ground(11, 5, shapely.LineString([(4.7, -9), (4.7, 9)]))


@pytest.mark.parametrize("moves", [4, 8, 32, "any"])
def test_a_place_is_snapped_to_its_own_bank(river, moves):
    finder = wayfield.Pathfinder(pickle.loads(pickle.dumps(river.clone())), moves=moves)
    clinic, edges = placed(shapely.Point(4.8, 2)), [(0, 2), (10, 2)]
    parcel = placed(shapely.box(4.7, 1.2, 4.9, 2.2))
    for place in (clinic, parcel, (5, 2), finder.places(clinic)):
        assert finder.matrix(place, edges, snap=2)[0] == pytest.approx([np.inf, 4])
        assert finder.field_to(place, snap=2).reached == 25
        assert not finder.route(place, (0, 2), snap=2)
        assert not finder.route((0, 2), place, snap_goal=2)
        search = wayfield.Search(finder, place, (0, 2), snap=2)
        assert search.advance(10**6) and search.route.status == "unreachable"
    assert finder.places(clinic, snap=2).moved == pytest.approx([1.2])
    assert not finder.route((EAST + 4.6, NORTH), (EAST + 9, NORTH), coords="map", snap=2)
    assert finder.places(clinic, snap=1).moved == (0,)


def test_a_road_along_a_river_takes_no_place_from_the_other_bank():
    river, road = (shapely.LineString([(x, -9), (x, 9)]) for x in (4.8, 4.6))
    finder = wayfield.Pathfinder(ground(11, 5, river, burn=[(placed(road), 1)]))
    edges = [(EAST, NORTH - 2), (EAST + 10, NORTH - 2)]
    for clinic in (placed(shapely.Point(5.2, 2)), (EAST + 5.2, NORTH - 2)):
        with pytest.warns(UserWarning, match="other bank"):
            assert finder.matrix(clinic, edges, coords="map")[0] == pytest.approx([np.inf, 4])
    assert finder.field_to(placed(shapely.box(4.9, 0.8, 6.2, 3.2))).reached == 25
    assert finder.field_to((5, 2)).reached == 30


def test_no_snap_crosses_a_line():
    random = np.random.default_rng(5)
    centres = np.stack(np.meshgrid(range(12), range(12)), axis=-1).reshape(-1, 2)
    for _ in range(20):
        lines = shapely.MultiLineString(random.uniform(-2, 13, (2, 3, 2)).tolist())
        grid = ground(12, 12, lines)
        finder, blocked = wayfield.Pathfinder(grid), grid.walls.ravel().astype(bool)
        for point in random.choice(centres[blocked], 5) + random.uniform(-0.49, 0.49, (5, 2)):
            found = finder.places(placed(shapely.Point(point)), snap=3)
            ways = shapely.linestrings([(point, centre) for centre in centres[~blocked]])
            lengths = shapely.length(ways[~shapely.intersects(ways, lines)])
            way = shapely.LineString([point, found.cells[0]])
            assert found.moved[0] == 0 or not way.intersects(lines)
            if lengths.min(initial=9) <= 1.5:
                assert found.moved[0] == pytest.approx(lengths.min())


@pytest.mark.skipif(not wayfield._core.has_gdal(), reason="needs GDAL")
def test_a_window_doubts_places_that_go_on_outside(tmp_path):
    header = "ncols 11\nnrows 5\nxllcorner 500000\nyllcorner 0\ncellsize 30\n"
    (tmp_path / "map.asc").write_text(header + "1 1 1 1 1 1 1 1 1 1 1\n" * 5)
    window = wayfield.load(tmp_path / "map.asc", as_="costs", window=(2, 0, 10, 4))
    finder = wayfield.Pathfinder(window)
    huts = [shapely.Point(500015, 75), shapely.Point(500315, 75)]
    parks = shapely.MultiPoint(huts)
    assert not finder.route((1, 2), huts[1]).cut_short
    for ask in (finder.route, finder.routes, finder.corridor, finder.matrix):
        with pytest.warns(UserWarning, match="may leave the window"):
            ask((1, 2), parks)
    with pytest.warns(UserWarning, match="may leave the window"):
        assert finder.field_to(finder.places(parks), max_cost=100).cut_short_above == 0
    with pytest.warns(UserWarning, match="left out|may leave the window"):
        assert finder.route((1, 2), huts, skip_off_map=True).cut_short


@pytest.mark.parametrize("rules", [{"moves": 16}, {"moves": 32}, {"moves": 32, "turn_cost": 0.1}])
def test_the_outline_of_a_corridor_holds_its_long_steps(rules):
    finder = wayfield.Pathfinder(wayfield.Grid(21, 9), **rules)
    goal, stood_on, crossed = ((18, 6), 7, 24) if rules["moves"] == 32 else ((12, 6), 7, 12)
    corridor = finder.corridor((0, 0), goal)
    assert corridor.cells == np.isfinite(corridor.costs).sum() == stood_on
    outline = corridor.to_shapely()
    assert (len(outline.geoms), outline.area) == (1, stood_on + crossed)
    assert outline.contains(shapely.LineString([(0, 0), goal]))
    if "turn_cost" in rules:
        return
    middle = goal[0] // 2, 3
    assert finder.corridor((0, 0), goal, via=[middle]).to_shapely().equals(outline)
    pytest.importorskip("geopandas")
    network = finder.network([(0, 0), middle, goal], slack=0)
    assert network.to_geopandas("corridors").geometry[0].equals(outline)
