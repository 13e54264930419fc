import json
import math
import pickle

import numpy as np
import pytest

import wayfield as wf

WALLS = [[0, 0, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 1, 0, 0]]
OVER_THE_WALL = [[0, 2], [1.5, 0.5], [2.5, 0.5], [4, 2]]
COSTS = [[1, 1, 1, 1, 1], [1, 1, 9, 1, 1], [2, 2, 9, 2, 2]]


@pytest.fixture
def finder():
    return wf.Pathfinder(wf.Grid(walls=WALLS), moves="any")


def test_the_rule_keeps_its_name(finder):
    assert finder.rules.moves == "any"
    assert pickle.loads(pickle.dumps(wf.Rules(moves="any"))) == wf.Rules(moves="any")
    with pytest.raises(TypeError, match="or 'any'"):
        wf.Rules(moves="all")
    with pytest.raises(ValueError, match="`turn_cost`"):
        wf.Rules(moves="any", turn_cost=1)


def test_a_route_can_be_planned_again_from_its_corners(finder):
    for i, corner in enumerate(OVER_THE_WALL):
        again = finder.route(corner, (4, 2)).corners
        assert np.allclose(again[[0, -1]], [OVER_THE_WALL[i], (4, 2)], atol=1 / 1024)
    assert finder.route((4.5, 2.5), (3, 2)).cost == pytest.approx(math.hypot(1.5, 0.5), abs=0.002)


def test_a_route_has_corners(finder):
    route = finder.route((0, 2), (4, 2))
    assert route.corners.tolist() == OVER_THE_WALL
    assert route.exact and route.breaks == ()
    assert route.cost == pytest.approx(1 + 3 * math.sqrt(2)) == route.length
    assert repr(route).endswith("in 3 legs>")
    assert route.poses[:, :2].tolist() == OVER_THE_WALL
    assert [list(point) for point in route.__geo_interface__["coordinates"]] == OVER_THE_WALL
    assert finder.route((2, 0), (2, 4), order="yx").corners[:, ::-1].tolist() == OVER_THE_WALL
    assert finder.first_blocked(route) is None
    assert wf.route(walls=WALLS, start=(0, 2), goal=(4, 2)).corners.shape == (0, 2)


def test_a_route_is_checked_by_its_legs():
    walls = np.zeros((6, 14), dtype=bool)
    walls[:2, 4:10] = walls[4:, 4:10] = True
    grid = wf.Grid(walls=walls)
    robot = wf.Pathfinder(grid, moves="any", radius=0.9)
    route = robot.route((1, 2), (12, 2))
    assert route and robot.first_blocked(pickle.loads(pickle.dumps(route))) is None
    first = robot.first_blocked(route, blocked=[(7, 3)])
    assert route.path[first][0] == 6
    grid.set_blocked((7, 3), True)
    assert wf.LivePath(robot, route).first_blocked() == first


def test_legs_break_at_a_wrapped_edge():
    route = wf.route(walls=WALLS, wrap="x", moves="any", start=(0, 2), goal=(4, 1))
    assert route.breaks == (1,)
    assert route.__geo_interface__["type"] == "MultiLineString"


def test_every_call_takes_ends_off_centre(finder):
    start, goal = (0.25, 1.75), (3.75, 2.25)
    cost = math.dist(start, (1.5, 0.5)) + 1 + math.dist((2.5, 0.5), goal)
    route = finder.route(start, goal)
    assert route.corners[[0, -1]].tolist() == [list(start), list(goal)]
    assert route.cost == pytest.approx(cost)
    assert finder.route(start[::-1], goal[::-1], order="yx").cost == pytest.approx(cost)
    both = [cost, math.dist((4, 0), goal)]
    assert finder.routes([start, (4, 0)], goal).costs == pytest.approx(both)
    assert finder.matrix([start, (4, 0)], goal)[:, 0] == pytest.approx(both)
    assert finder.field_to(goal).cost((4, 0)) == pytest.approx(both[1])
    search = wf.Search(finder, start, goal)
    assert search.advance(1000) and search.route.cost == pytest.approx(cost)
    assert "blocked" in finder.routes([start, (2.25, 1.25)], goal)[1].explain()
    with pytest.raises(ValueError, match="outside the grid"):
        finder.route((-0.75, 0), goal)
    with pytest.raises(ValueError, match="not finite"):
        finder.route((math.nan, 0), goal)
    with pytest.raises(ValueError, match="whole numbers"):
        wf.route(walls=WALLS, start=start, goal=goal)


def test_ends_in_a_frame_stay_where_they_are_given(tmp_path):
    file = tmp_path / "ground.asc"
    file.write_text(
        "ncols 4\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 8\n" + "0 0 0 0\n" * 2
    )
    finder = wf.Pathfinder(wf.load(file, as_="walls"), moves="any")
    route = finder.route((101, 202), (125, 209), coords="map")
    assert route.cost == pytest.approx(25)
    assert route.poses[:, :2].tolist() == [[101, 202], [125, 209]]
    assert finder.field_to((125, 209), coords="map").corner((101, 202)) == (125, 209)
    with pytest.raises(ValueError, match="needs `coords`"):
        finder.route((0.25, 0), (1, 1))
    assert finder.route((0.25, 0), (1, 0), coords="cell").cost == 6


def test_a_field_names_the_next_corner(finder, tmp_path):
    field = finder.field_to((4, 2))
    assert field.corner((0, 2)) == (1.5, 0.5)
    assert field.corner((2, 0), order="yx") == (0.5, 1.5)
    assert field.corner((4, 2)) is None and field.corner((2, 2)) is None
    assert field.route((0, 2)).corners.tolist() == OVER_THE_WALL
    field.save(tmp_path / "corners.npy", "corners")
    assert [0, 2, 1.5, 0.5] in np.load(tmp_path / "corners.npy").tolist()
    with pytest.raises(ValueError, match="only if `moves` is any"):
        wf.field(walls=WALLS, goal=(4, 2)).save(tmp_path / "corners.csv", "corners")


@pytest.mark.parametrize("layers", [{"walls": WALLS}, {"costs": COSTS, "wrap": "y"}])
def test_answers_keep_their_legs_in_a_pickle(layers):
    finder = wf.Pathfinder(wf.Grid(**layers), moves="any")
    route, field = finder.route((0.25, 2), (4, 1)), finder.field_to((4, 2))
    assert route.exact == field.exact == ("walls" in layers)
    kept_route, kept_field, kept_finder = pickle.loads(pickle.dumps((route, field, finder)))
    for other in (kept_route, kept_finder.route((0.25, 2), (4, 1))):
        assert other.corners.tolist() == route.corners.tolist()
        assert (other.breaks, other.exact, other.length) == (
            route.breaks,
            route.exact,
            route.length,
        )
    assert kept_field.exact == field.exact
    assert kept_field.corner((0, 2)) == field.corner((0, 2))
    assert kept_field.route((0, 2)).cost == field.route((0, 2)).cost


def test_a_disc_keeps_clear_and_its_field_opens_again():
    walls = np.zeros((7, 9))
    walls[3:, 4] = 1
    finder = wf.Pathfinder(wf.Grid(walls=walls), moves="any", radius=1)
    route = finder.route((0, 6), (8, 6))
    assert not route.exact and route.length == pytest.approx(route.cost)
    assert route.corners[:, 1].min() == pytest.approx(1.5, abs=0.01)
    field = pickle.loads(pickle.dumps(finder.field_to((8, 6))))
    assert field.route((0, 6)).cost == pytest.approx(route.cost, rel=1e-3)


def test_an_index_and_a_live_field_go_at_any_angle(finder):
    cost = finder.route((0, 2), (4, 2)).cost
    index = pickle.loads(pickle.dumps(wf.Index(finder.grid, moves="any")))
    assert wf.route(index, (0, 2), (4, 2)).corners.tolist() == OVER_THE_WALL
    live = wf.LiveField(finder, goal=(4, 2))
    live.finish()
    assert live.cost((0, 2)) == pytest.approx(cost)
    assert live.route((0, 2)).corners.tolist() == OVER_THE_WALL


def test_a_plot_draws_the_legs(finder):
    pyplot = pytest.importorskip("matplotlib.pyplot")
    legs, start, _ = finder.route((0.25, 2), (4, 2)).plot(pyplot.figure().gca()).lines
    assert legs.get_xydata().tolist()[1:] == OVER_THE_WALL[1:]
    assert start.get_xydata().tolist() == [[0.25, 2]]
    pyplot.close()


def test_gis_files_keep_a_turn_on_the_antimeridian(tmp_path):
    rows = ["1 0 0 0 0 0 0 0", "1 0 0 0 0 0 0 0", "0 0 0 0 0 0 0 0"]
    head = ["ncols 8", "nrows 3", "xllcorner -180", "yllcorner -67.5", "cellsize 45"]
    (tmp_path / "world.asc").write_text("\n".join([*head, *rows, ""]))
    world = wf.load(tmp_path / "world.asc", as_="walls", crs="EPSG:4326", cell_size=1, wrap="x")
    route = wf.route(world, (7, 0), (0, 2), moves="any", coords="cell")
    assert route.corners.tolist() == [[7, 0], [7.5, 1.5], [-0.5, 1.5], [0, 2]]
    lines = json.loads(route.to_geojson())["features"][0]["geometry"]["coordinates"]
    assert lines == [[[157.5, 45], [180, -22.5]], [[-180, -22.5], [-157.5, -45]]]
    assert route.to_gpx().count("<trkpt") == 3
