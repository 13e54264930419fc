"""Slips between cells and a map's own coordinates, and errors that name the way out."""

import numpy as np
import pytest

import wayfield
from wayfield import Pathfinder, Rect

shapely = pytest.importorskip("shapely")


@pytest.fixture
def floor():
    """20 by 10 metres, in 40 by 20 cells."""
    return wayfield.from_occupancy(np.zeros((20, 40), np.int8), resolution=0.5)


@pytest.mark.parametrize("area", [Rect(4, 2, 2, 2), np.s_[2:4, 4:6]])
@pytest.mark.parametrize(
    ("edit", "value"), [("set_blocked", True), ("set_cost", 2), ("set_one_way", "east")]
)
def test_an_edit_refuses_coords_for_an_area_of_cells(floor, area, edit, value):
    before = floor.grid.revision
    with pytest.raises(ValueError, match=r"counts cells.*shapely\.box"):
        getattr(floor.grid, edit)(area, value, coords="map")
    assert floor.grid.revision == before


def test_a_box_covers_every_cell_that_it_overlaps(floor):
    box = shapely.box(4.4, 2.4, 5.1, 3.1)
    detour = Pathfinder(floor, coords="map").route((1.2, 2.7), (9.2, 2.7), blocked=box)
    floor.grid.set_blocked(box)
    expected = np.zeros((20, 40), bool)
    expected[13:16, 8:11] = True
    assert np.array_equal(floor.grid.walls, expected)
    assert detour.cost == Pathfinder(floor, coords="map").route((1.2, 2.7), (9.2, 2.7)).cost > 8
    floor.grid.set_blocked(box, False, coords="map")
    assert not floor.grid.walls.any()


def test_a_rect_that_could_be_metres_warns_in_a_query(floor):
    robot = Pathfinder(floor, coords="map")
    with pytest.warns(UserWarning, match="`goal` is a Rect, which counts cells"):
        robot.route((1, 1), Rect(4, 2, 2, 2))
    with pytest.warns(UserWarning, match="`blocked` is a Rect"):
        robot.route((1, 1), (9, 9), blocked=Rect(4, 2, 2, 2))
    assert robot.route((1, 1), Rect(30, 2, 2, 2))
    assert robot.route((1, 1), np.s_[2:4, 4:6])


def test_floats_that_could_be_metres_warn(floor):
    finder = Pathfinder(floor)
    for call in (
        lambda: finder.route((2.0, 3.0), (12, 8)),
        lambda: finder.route((2, 3), (12, 8), via=[(4.0, 4.0)]),
        lambda: finder.route((2.0, 3.0, 0.0), (12, 8)),
        lambda: finder.field_to([(2.0, 3.0)]),
        lambda: finder.field_to((2, 3)).cost((4.0, 4.0)),
        lambda: floor.grid.set_cost((5.0, 5.0), 1),
    ):
        with pytest.warns(UserWarning, match='Say which with coords="map"') as caught:
            call()
        assert caught[0].filename == __file__
    assert finder.route((2.0, 3.0), (12.0, 3.0), coords="cell").steps == 10
    assert finder.route((2, 3, 0.0), (12, 3)).steps == 10
    assert finder.route((22.0, 3.0), (32.0, 3.0)).steps == 10


def test_a_place_off_the_grid_names_the_coords_that_fit():
    far = wayfield.from_occupancy(np.zeros((9, 9), np.int8), resolution=1, origin=(500, 700))
    with pytest.raises(ValueError, match='With coords="map" it would fit'):
        wayfield.route(far, (502, 703), (1, 1))
    with pytest.raises(ValueError, match='With coords="cell" it would fit'):
        wayfield.route(far, (502, 703), (1, 1), coords="map")
    with pytest.raises(ValueError, match=r"to \(8, 8\)$"):
        wayfield.route(far, (90, 90), (1, 1))


def test_a_blocked_point_warns(floor):
    floor.grid.set_blocked((4.2, 2.2), coords="map")
    robot, points = Pathfinder(floor, coords="map"), [(1.2, 1.2), (4.2, 2.2)]
    for call in (robot.field_to, robot.field_from, robot.matrix):
        with pytest.warns(UserWarning, match=r"\(4.25, 2.25\)' is blocked"):
            call(points)
    assert robot.field_to(points, snap=1)
    assert robot.field_to(np.ones((20, 40), bool))


def test_max_cost_takes_a_unit(floor):
    finder = Pathfinder(floor)
    assert finder.field_to((0, 0), max_cost="0.003km").max_cost == 3
    assert finder.route((0, 0), (6, 0), max_cost="3 m")
    assert finder.route((0, 0), (7, 0), max_cost="3 m").status == "beyond_max_cost"
    for text in ("1h", "1,5m"):
        with pytest.raises(ValueError, match="`max_cost`.*a length such as"):
            finder.field_to((0, 0), max_cost=text)


def test_a_point_is_one_place(floor):
    field = Pathfinder(floor).field_to((0, 19))
    assert field.cost(shapely.Point(3.2, 0.2)) == field.route(shapely.Point(3.2, 0.2)).cost == 3
    with pytest.raises(ValueError, match="one place"):
        field.cost(shapely.box(1, 1, 4, 4))
    floor.grid.set_blocked(shapely.Point(3.2, 0.2))
    assert np.argwhere(floor.grid.walls).tolist() == [[19, 6]]


def test_errors_name_the_way_out(floor, tmp_path):
    geopandas = pytest.importorskip("geopandas")
    huts = geopandas.GeoDataFrame({"name": ["a"]}, geometry=[shapely.Point(1, 1)])
    finder = Pathfinder(floor)
    for call, words in (
        (lambda: Pathfinder(floor, max_slope=15), "`max_uphill` and `max_downhill`"),
        (lambda: Pathfinder(floor, robot_radius=1), "mean `radius`"),
        (lambda: finder.field_to("typo.gpkg"), "no such file"),
        (lambda: finder.route(huts.iloc[0], (1, 1)), r"iloc\[\[0\]\]"),
        (lambda: wayfield.Grid(3, 3, burn=[huts, 0.7]), "pass a tuple"),
        (lambda: finder.field_to((1, 1)).save(tmp_path / "a.gpkg"), "contours.*catchments"),
        (lambda: wayfield.Grid(costs=[[1]], crs=32610), "xarray.DataArray"),
        (lambda: floor.update_occupancy([[100]], corner=(1.0, 2.0)), "whole cells from the lower"),
    ):
        with pytest.raises((TypeError, ValueError), match=words):
            call()
