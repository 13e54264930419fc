import re
from pathlib import Path

import numpy as np
import pytest

import wayfield

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
HILL = "Sbcdefghijklm\nEyxwvutsrqpon\n"


def test_a_map_brings_its_rules_and_markers(tmp_path):
    (tmp_path / "hill.txt").write_text(HILL)
    hill = wayfield.load(tmp_path / "hill.txt", markers=["c", "y"])
    assert (hill.format, hill.rules.moves, hill.rules.max_climb) == ("letters", 4, 1)
    assert (hill.starts.tolist(), hill.goals.tolist()) == ([[0, 0]], [[0, 1]])
    assert hill.files == (str(tmp_path / "hill.txt"),)
    assert wayfield.route(hill).cost == wayfield.route(hill, order="yx").cost == 25
    assert wayfield.route(hill, hill.markers["c"]).cost == 23
    assert wayfield.route(hill.grid, (0, 0), (0, 1)).cost == 25
    assert wayfield.route(hill, max_climb=None).cost == 1
    assert wayfield.route(hill, rules=wayfield.Rules(max_climb=None)).cost == 1
    assert wayfield.Pathfinder(wayfield.Index(hill)).route().cost == 25


def test_options(tmp_path):
    np.save(tmp_path / "heights.npy", np.zeros((1, 3)))
    (tmp_path / "cover.csv").write_text("1,2,7\n")
    for legend in [{1: 1, 2: 0.5, "*": 4}, "1=1,2=0.5,*=4"]:
        options = {"costs": tmp_path / "cover.csv", "legend": legend, "cell_size": 10}
        land = wayfield.load(tmp_path / "heights.npy", as_="heights", **options)
        assert wayfield.route(land, (0, 0), (2, 0), walk="distance").cost == 45


@pytest.mark.parametrize(
    ("content", "keywords", "error", "words"),
    [
        ("1,2\n3,4\n", {}, ValueError, "`as_`"),
        (b"1,2\n3,\xff\n", {"as_": "costs", "name": "mine"}, ValueError, "mine"),
        ("1,2\n", {"as_": "cost"}, ValueError, "one of 'walls', 'costs', 'heights'"),
        ("1,2\n", {"legend": 5}, TypeError, "`legend`"),
        ("1,2\n", {"As": "costs"}, TypeError, "unknown keyword `As`"),
        (np.ones((2, 2)), {}, TypeError, "`content`"),
    ],
)
def test_faults_are_named(content, keywords, error, words):
    with pytest.raises(error, match=re.escape(words)):
        wayfield.parse(content, **keywords)


def test_a_missing_file(tmp_path):
    with pytest.raises(ValueError, match="absent"):
        wayfield.load(tmp_path / "absent.txt")


def test_an_index_is_saved_for_its_own_grid_and_rules(tmp_path):
    walls, file = np.random.default_rng(3).random((60, 60)) < 0.2, tmp_path / "saved"
    walls[[0, -1], [0, -1]] = False
    grid, shares = wayfield.Grid(walls=walls), []
    wayfield.Index(grid, threads=2, progress=shares.append).save(file)
    assert shares and all(0 <= share <= 1 for share in shares)
    route = wayfield.route(wayfield.Index.load(file, grid), (0, 0), (59, 59))
    assert route and route.algorithm == "index"
    assert route.cost == pytest.approx(wayfield.route(grid, (0, 0), (59, 59)).cost)
    with pytest.raises(ValueError, match="other rules"):
        wayfield.Index.load(file, grid, moves=4)
    with pytest.raises(ValueError, match="another map"):
        wayfield.Index.load(file, wayfield.Grid(60, 60))
    with pytest.raises(ZeroDivisionError):
        wayfield.Index(grid, progress=lambda share: 1 / 0)


def test_a_robot_map(load):
    warehouse = load(EXAMPLES / "warehouse.yaml")
    robot = wayfield.Pathfinder(warehouse, coords="map", radius=0.3)
    route = robot.route((-0.3, 0.2), (5.1, 2.6), smooth=True)
    assert (route.cost_unit, route.path[0].tolist()) == ("m", [2, 12])
    np.testing.assert_allclose(route.poses[:, :2], warehouse.frame.centre(route.waypoints))
    dx, dy, _ = route.poses[1] - route.poses[0]
    assert route.poses[0, 2] == pytest.approx(np.arctan2(dy, dx))
    assert wayfield.route(wayfield.Grid(1, 2), (0, 0), (0, 1)).poses[1].tolist() == [
        0,
        1,
        np.pi / 2,
    ]


def test_unknown_space_and_masks(load, tmp_path):
    (tmp_path / "floor.pgm").write_text("P2 3 1 255 254 205 254\n")
    (tmp_path / "mask.pgm").write_text("P2 3 1 255 0 254 254\n")
    file = tmp_path / "floor.yaml"
    file.write_text((EXAMPLES / "warehouse.yaml").read_text().replace("warehouse", "floor"))
    assert load(file).grid.walls.tolist() == [[False, True, False]]
    masked = load(file, unknown="open", keep_out=tmp_path / "mask.pgm")
    assert masked.grid.walls.tolist() == [[True, False, False]]


def test_a_picture_of_heights_or_of_places():
    tile = wayfield.parse("P3 2 1 255  128 0 0  128 10 128", rgb_heights="terrarium")
    assert tile.grid.heights.tolist() == [[0, 10.5]]
    dots = wayfield.parse("P3 2 1 255  0 0 0  255 0 0", markers=["#ff0000"])
    assert dots.markers["#ff0000"].tolist() == [[1, 0]]


def test_a_tiled_map(load):
    one = load(EXAMPLES / "level.tmx", wall_layer="Walls")
    both = load(EXAMPLES / "level.tmx", wall_layer=["Walls", "Crates"], cost_property="cost")
    assert 0 < one.grid.walls.sum() < both.grid.walls.sum()
    ends = (0, 2), (3, 2)
    assert wayfield.route(one, *ends).cost < wayfield.route(both, *ends).cost


def test_nodata_ranges_and_numbers_that_name_places():
    text = "2,-9999,3\n0,250,0\n0,0,0\n"
    with pytest.raises(ValueError, match="nodata"):
        wayfield.parse(text, as_="heights")
    level = wayfield.parse(text, legend={">=200": "wall", 0: 1}, nodata=-9999, markers=[2, "3"])
    assert {name: cells.tolist() for name, cells in level.markers.items()} == {
        "2": [[0, 0]],
        "3": [[2, 0]],
    }
    assert wayfield.Pathfinder(level).route((0, 0), (2, 0)).cost == 6
