"""A robot's own pose as an end: snapping, rounding, messages and mistaken units."""

import math
import re
from types import SimpleNamespace as Message

import numpy as np
import pytest
from numpy.testing import assert_allclose

import wayfield

BODY = [(1.8, 0.9), (1.8, -0.9), (-1.8, -0.9), (-1.8, 0.9)]


def bay():
    """Too narrow to face east in, and the nearest room for that is behind its wall."""
    cells = np.zeros((16, 24), np.int8)
    cells[:9, [8, 12]] = 100
    return wayfield.from_occupancy(cells[::-1], resolution=1.0)


@pytest.fixture(scope="module")
def van():
    return wayfield.Pathfinder(bay(), turn_radius=0, footprint=BODY, reverse_cost=1)


def test_a_vehicle_never_snaps_through_a_wall(van):
    keywords = {"start_heading": 0, "snap": 9}
    search = wayfield.Search(van, (10, 2), (18, 12), **keywords)
    assert search.advance(10**6)
    for route in (
        search.route,
        van.route((10, 2), (18, 12), **keywords),
        van.route((10.5, 13.5), (18.5, 3.5), coords="map", **keywords),
    ):
        assert route.path[0].tolist() == [10, 10]
    assert not van.route((10, 2), (18, 12), start_heading=0, snap=7)
    stepper = wayfield.Pathfinder(bay(), radius=1.9)
    assert stepper.route((10, 3), (18, 12), snap=7).path[0].tolist() == [15, 3]


def test_a_vehicle_never_snaps_through_a_fence():
    fences = [((x, y), (x + 1, y)) for x in (8, 11) for y in range(9)]
    finder = wayfield.Pathfinder(
        wayfield.Grid(24, 16, fences=fences), turn_radius=0, footprint=BODY
    )
    assert finder.route((10, 2), (18, 12), start_heading=0, snap=9).path[0].tolist() == [10, 10]


def test_the_hint_to_snap_can_be_followed(van):
    free = (18.5, 3.5, 0)
    for point in np.random.default_rng(1).uniform((9, 8), (12, 11), (8, 2)):
        for keyword, ends in (("snap", ((*point, 0), free)), ("snap_goal", (free, (*point, 0)))):
            text = van.route(*ends, coords="map").explain()
            assert van.routes(*ends, coords="map")[0].explain() == text
            x, y, snap = map(float, re.search(r"fits at (\S+),(\S+) \(\S+ (\S+)", text).groups())
            route = van.route(*ends, coords="map", **{keyword: snap})
            assert_allclose(route.poses[0 if keyword == "snap" else -1, :2], (x, y))


def test_a_clear_pose_is_rounded_to_one_that_fits(van):
    assert van.route((15, 3), (18, 12), start_heading=0)
    assert not van.route((14, 3), (18, 12), start_heading=0)
    start, goal = (14.9, 12.5, 0), (18.5, 3.5)
    assert van.route(start, goal, coords="map").path[0].tolist() == [15, 3]
    assert van.routes([start] * 2, goal, coords="map").statuses.tolist() == ["found"] * 2
    assert van.route((14.7, 12.5, 0), goal, coords="map").status == "start_blocked"


def test_a_measured_yaw_takes_the_nearest_move():
    finder = wayfield.Pathfinder(wayfield.Grid(3, 3), moves=4, turn_cost=10)
    route = finder.route((0, 0, 1.3734), (0, 2))
    assert (route.cost, route.poses[0, 2]) == (2, pytest.approx(math.pi / 2))
    with pytest.raises(ValueError, match="`start` has a yaw, but .* `smooth`"):
        finder.route((0, 0, 0.1), (0, 2), smooth=True)


def test_messages_are_poses_and_footprints(van):
    pose = Message(
        position=Message(x=18.5, y=12.5, z=0.0), orientation=Message(x=0.0, y=0.0, z=1.0, w=1.0)
    )
    for given in (pose, Message(pose=pose), Message(pose=Message(pose=pose))):
        assert_allclose(van.route(given, (18, 12)).poses[0, :3], (18.5, 12.5, math.pi / 2))
    points = [Message(x=x, y=y, z=0.0) for x, y in BODY]
    for given in (points, Message(polygon=Message(points=points))):
        assert wayfield.Rules(turn_radius=0, footprint=given).footprint == tuple(BODY)


def test_poses_are_saved_and_found_from_a_blocked_cell(van, tmp_path):
    route = van.route((3, 12, 0), (20, 12, 0))
    route.save_poses(tmp_path / "poses.csv")
    assert_allclose(np.loadtxt(tmp_path / "poses.csv", delimiter=",", skiprows=1), route.poses)
    row = route.pose_index(van.first_blocked(route, blocked=[(14, 12)]))
    assert route.cell_poses[row - 1, 0] + 1.8 <= 13.5 < route.cell_poses[row, 0] + 2.8


def test_mistakes_get_a_word(van):
    with pytest.warns(UserWarning, match="`goal_heading` is in degrees.* write 180"):
        van.route((18, 3), (18, 12), goal_heading=3.14)
    for rules in ({"radius": 30}, {"turn_radius": 0, "footprint": np.array(BODY) / 100}):
        with pytest.warns(UserWarning, match="in the map's units"):
            wayfield.Pathfinder(van.grid, **rules)
    with pytest.raises(TypeError, match="markers"):
        van.route((18, 3), visit=".")
    with pytest.raises(ValueError, match="solve_pacman"):
        van.route((18, 3), (18, 12), algorithm="dfs")
    free = np.zeros((2, 2), np.int8)
    with pytest.warns(UserWarning, match="it limits nothing"):
        wayfield.from_occupancy(
            free, resolution=1.0, top_speed=1, speed_mask=free + 50, speed_filter="m/s,0,0.1"
        )


def test_a_saved_cost_map_takes_lethal(tmp_path, load):
    (tmp_path / "costs.pgm").write_bytes(b"P5 4 1 255 " + bytes([0, 50, 253, 254]))
    (file := tmp_path / "costs.yaml").write_text(
        "image: costs.pgm\nmode: raw\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.25\n"
    )

    def open_cells(**options):
        finder = wayfield.Pathfinder(load(file, **options))
        return sum(finder.can_stand((x, 0)) for x in range(4))

    assert [open_cells(lethal=lethal) for lethal in (50, 99, 100)] == [1, 2, 3]
    with pytest.warns(UserWarning, match="Set `lethal` to 100"):
        assert open_cells() == 2
