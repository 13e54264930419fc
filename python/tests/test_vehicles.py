import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wayfield

CAR = [(2, 1), (2, -1), (-2, -1), (-2, 1)]


@pytest.fixture(scope="module")
def car():
    return wayfield.Pathfinder(wayfield.Grid(30, 20), turn_radius=4, footprint=CAR, reverse_cost=2)


@pytest.fixture(scope="module")
def parked(car):
    return car.route((14, 8, 0), (14, 11, 0))


@pytest.mark.parametrize(
    "given", [tuple(map(list, CAR)), np.array(CAR), np.float32(CAR), str(CAR), str(np.array(CAR))]
)
def test_a_footprint_is_a_list_an_array_or_text(given):
    assert wayfield.Rules(turn_radius=1, footprint=given).footprint == tuple(CAR)


@pytest.mark.parametrize("given", [[(1, 1, 0)] * 3, np.ones((3, 3)), [1, 2], 5, "[[1, 1, 0]]"])
def test_a_malformed_footprint_is_refused(given):
    with pytest.raises((TypeError, ValueError), match="`footprint` is .* two numbers in each"):
        wayfield.Rules(footprint=given)


def test_poses_mark_each_change_of_direction(parked):
    x, y, yaw, direction = parked.poses.T
    ahead = np.diff(x) * np.cos(yaw[:-1]) + np.diff(y) * np.sin(yaw[:-1])
    assert_array_equal(np.sign(ahead), direction[:-1])
    assert set(direction) == {1, -1}
    assert -ahead[ahead < 0].sum() == pytest.approx(parked.reversed, rel=0.01)
    assert parked.length + parked.reversed == pytest.approx(parked.cost)
    assert_allclose(parked.cell_poses[:, [0, 1, 3]], parked.poses[:, [0, 1, 3]])
    assert_allclose(np.sin(np.radians(parked.cell_poses[:, 2])), -np.sin(yaw), atol=1e-12)
    assert_allclose(parked.__geo_interface__["coordinates"], parked.poses[:, :2])
    assert "drives" in repr(parked)


def test_a_route_by_steps_has_no_direction():
    route = wayfield.route(wayfield.Grid(3, 1), (0, 0), (2, 0))
    assert (route.poses.shape, route.cell_poses.shape, route.reversed) == ((3, 3), (0, 4), 0)


def test_a_pose_can_be_given_back(car, parked):
    again = car.route(parked.poses[0], parked.poses[-1, :3])
    assert_array_equal(again.poses, parked.poses)
    onward = car.route(parked.poses[5], (14, 11), goal_heading=0)
    assert math.dist(onward.poses[0, :2], parked.poses[5, :2]) < 0.71


def test_a_yaw_is_in_the_maps_frame(load):
    warehouse = load(Path(__file__).resolve().parents[2] / "examples/warehouse.yaml")
    finder = wayfield.Pathfinder(warehouse, turn_radius=0, coords="map")
    route = finder.route((-0.3, 0.2, 1.57), (-0.3, 1.2, 3.14))
    assert_allclose(route.poses[[0, -1], :3], [[-0.375, 0.125, np.pi / 2], [-0.375, 1.125, np.pi]])
    assert route.cell_poses[[0, -1], 2].tolist() == [90, 180]


def test_yaws_serve_every_kind_of_query():
    finder = wayfield.Pathfinder(wayfield.Grid(3, 3), moves=4, turn_cost=10)
    east, south = (0, 0, 0), (0, 0, math.pi / 2)
    assert [finder.route(start, (0, 2)).cost for start in (east, south)] == [12, 2]
    assert finder.routes([east, south], (0, 2)).costs.tolist() == [12, 2]
    assert finder.routes((0, 0), [(0, 2, 1.57), (2, 2, 0)]).costs.tolist() == [2, 14]
    assert finder.matrix([east], [(0, 2)]).tolist() == [[12]]
    assert finder.field_from(east).costs[2, 0] == 12
    assert finder.corridor(east, (0, 2)).route.cost == 12
    search = wayfield.Search(finder, east, (0, 2))
    assert search.advance(1000) and search.route.cost == 12


@pytest.mark.parametrize(
    ("start", "keywords", "words"),
    [
        ((5, 5, 90), {}, "`start`: the yaw 90 .* degrees"),
        ((5, 5, math.nan), {}, "not finite"),
        ((5, 5, 0), {"start_heading": 0}, "has a yaw, and `start_heading`"),
        ([(5, 5, 0), (6, 6, 1)], {}, "differ in their yaws"),
        ((5, 5, 0), {"order": "yx"}, "is a pose"),
        ((5, 5), {"via": [(7, 7, 0)]}, "a pair of numbers"),
    ],
)
def test_yaws_that_cannot_be_used_are_refused(car, start, keywords, words):
    with pytest.raises(ValueError, match=words):
        car.route(start, (9, 9), **keywords)


def test_snapping_finds_room_for_each_heading(car):
    starts = [(1, 10, 0), (1, 10, math.pi / 2)]
    assert [car.can_stand(start) for start in starts] == [False, True]
    routes = car.routes(starts, (14, 10))
    assert routes.statuses.tolist() == ["start_blocked", "found"]
    assert "it fits at 2,10" in routes[0].explain()
    assert [route.moved[0] for route in car.routes(starts, (14, 10), snap=2)] == [1, 0]
    assert car.route((1, 10), (14, 10), start_heading="east", snap=2).moved == (1, 0)


def test_poses_are_pickled(car, parked):
    for copy in pickle.loads(pickle.dumps([parked, *car.routes([(14, 8, 0)], (14, 11, 0))])):
        assert_array_equal(copy.poses, parked.poses)
        assert (copy.length, copy.reversed) == (parked.length, parked.reversed)


def test_a_plot_has_the_curve_and_the_footprints(parked):
    figure = pytest.importorskip("matplotlib.figure").Figure()
    lines = parked.plot(figure.subplots()).lines
    assert {"walk", "reverse", "footprint"} <= {line.get_gid() for line in lines}


def test_poses_that_are_also_the_goals_of_a_matrix_keep_their_yaw(car):
    poses = [(14, 8, 0), (14, 11, 0)]
    assert car.matrix(poses)[0, 1] == pytest.approx(car.route(*poses).cost)


def test_a_column_of_yaws_is_never_passed_over_in_silence(car, tmp_path):
    (dock := tmp_path / "dock.csv").write_text("x,y,yaw\n14,11,0\n")
    with pytest.raises(ValueError, match="the column 'yaw' is not read"):
        car.route((14, 8), dock)
    with pytest.warns(UserWarning, match="the column 'yaw' is not read"):
        assert wayfield.route(car.grid, (14, 8), dock).cost == 3


def test_a_picture_of_a_failure_shows_how_the_vehicle_faces(car):
    east, south = (car.route((0, 0, yaw), (14, 11)) for yaw in (0, 1.57))
    assert east.status == south.status == "start_blocked"
    assert east.to_png(200) != south.to_png(200)
