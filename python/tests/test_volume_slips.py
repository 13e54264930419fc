"""What is easy to get wrong in a volume gives the right answer, a warning or an error."""

import pickle

import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal

import wayfield
from wayfield import Grid, Link, Pathfinder

OPEN = np.zeros((3, 4, 5), bool)
STAIRS = Link((3, 1, 0), (3, 1, 1), 5)


def test_bare_sides_never_meet_the_arrays_order(tmp_path):
    np.save(tmp_path / "open.npy", OPEN)
    grid = Grid(walls=OPEN, cell_size=(5, 2, 1))
    loaded = wayfield.load(tmp_path / "open.npy", as_="walls", cell_size=np.array([5, 2, 1]))
    ends = {"start": (0, 0, 0), "goal": (2, 0, 0)}
    for source in (grid, grid.clone(), pickle.loads(pickle.dumps(grid)), loaded):
        assert wayfield.route(source, **ends).cost == 10
        with pytest.raises(ValueError, match=r'dict\(zip\("zyx", \(5, 2, 1\)\)\)'):
            Pathfinder(source, order="zyx")
        with pytest.raises(ValueError, match="Name its sides"):
            Pathfinder(source).route(**ends, order="zyx")


def test_named_sides_hold_in_either_order(tmp_path):
    np.save(tmp_path / "open.npy", OPEN)
    sides = {"z": 5, "y": 2, "x": 1}
    loaded = wayfield.load(tmp_path / "open.npy", as_="walls", cell_size=sides).grid
    for grid in (pickle.loads(pickle.dumps(Grid(walls=OPEN, cell_size=sides))), loaded):
        assert grid.cell_size.tolist() == [1, 2, 5]
        assert wayfield.route(grid, (0, 0, 0), (2, 0, 0), order="zyx").cost == 10
    for same in (2, (2, 7, 2)):
        assert wayfield.route(Grid(3, 3, 3, cell_size=same), (0, 0, 0), (2, 0, 0), order="zyx")
    for flat in ((1, 2), {"y": 2, "x": 1}):
        assert wayfield.route(Grid(3, 3, cell_size=flat), (0, 0), (2, 0), order="yx").cost == 4
    with pytest.raises(ValueError, match="a dict of x, y, z"):
        Grid(walls=OPEN, cell_size={"x": 1, "y": 2})


def test_a_file_with_no_headings_is_not_written_in_another_order(tmp_path):
    route = wayfield.route(walls=OPEN, start=(0, 0, 0), goal=(2, 3, 4), order="zyx")
    with pytest.raises(ValueError, match=r"np.save\(file, route.path\)"):
        route.save(tmp_path / "path.NPY")
    route.save(tmp_path / "path.csv")
    table = np.genfromtxt(tmp_path / "path.csv", delimiter=",", names=True)
    assert [table[axis][-1] for axis in "zyx"] == [2, 3, 4]
    wayfield.route(walls=OPEN[0], start=(0, 0), goal=(3, 4), order="yx").save(tmp_path / "flat.npy")
    assert np.load(tmp_path / "flat.npy")[-1].tolist() == [4, 3]


def test_an_unknown_extension_names_all_that_save_writes(tmp_path):
    field = wayfield.field(walls=OPEN, goal=(0, 0, 0))
    for answer in (field, field.route((1, 1, 1))):
        with pytest.raises(ValueError, match=r"`save` writes \.png, .*\.npy"):
            answer.save(tmp_path / "answer.swc")


def test_messages_name_places_in_the_callers_order():
    building = Grid(5, 4, 2, floors=True, links=[STAIRS._replace(one_way=True)])
    assert "from 3,1,0 to 3,1,1" in wayfield.route(building, (0, 0, 1), (0, 0, 0)).explain()
    down = wayfield.route(building, (1, 0, 0), (0, 0, 0), order="zyx")
    assert "from (0, 1, 3) to (1, 1, 3)" in down.explain()
    with pytest.raises(ValueError, match=r"`links`: the link from \(0, 1, 3\) to \(2, 3, 4\) has"):
        Grid(walls=OPEN, links=[((0, 1, 3), (2, 3, 4), -1)], order="zyx")


def test_stairs_in_a_flight_bring_a_warning():
    asked = {"walls": OPEN, "start": (0, 0, 0), "goal": (0, 0, 1)}
    with pytest.warns(UserWarning, match="floors=True") as heard:
        assert wayfield.route(**asked, links=[STAIRS]).cost == 1
    assert [warning.filename for warning in heard] == [__file__]
    for meant in ({"floors": True}, {"moves": 26}, {"rules": wayfield.Rules(moves=26)}):
        assert wayfield.route(**asked, links=[STAIRS], **meant)
    assert wayfield.route(**asked, links=[((0, 0, 1), (4, 3, 1), 1)])


def test_the_librarys_doubts_about_a_walker_are_heard():
    blocks = OPEN.copy()
    blocks[0] = True
    with pytest.warns(UserWarning, match="`max_climb` bars no step.* `headroom`"):
        wayfield.route(walls=blocks, start=(0, 0, 1), goal=(4, 3, 1), max_climb=1)
    with pytest.warns(UserWarning, match="the link from 0,0,1 to 4,3,2 is unused"):
        Pathfinder(Grid(walls=blocks, links=[((0, 0, 1), (4, 3, 2), 1)]), headroom=1, max_climb=1)


def test_a_z_on_a_flat_array_does_not_pass_for_a_yaw():
    with pytest.warns(UserWarning, match="`goal` is read as a yaw"):
        wayfield.route(walls=OPEN[0], start=(0, 0), goal=(3, 2, 2))
    for slip in ({"goal": (3, 2, 20)}, {"goal": (3, 2, 2), "order": "yx"}):
        with pytest.raises(ValueError, match="for a z it needs arrays of three dimensions"):
            wayfield.route(walls=OPEN[0], start=(0, 0), **slip)
    assert wayfield.route(walls=OPEN[0], start=(0, 0, 0.0), goal=(3, 2))
    assert wayfield.route(walls=OPEN[0], start=(0, 0, 0), goal=(3, 2), turn_cost=1)


def test_unlike_floors_are_named():
    with pytest.raises(ValueError, match=r"`walls\[1\]` has the shape \(4, 3\), but .* \(4, 5\)"):
        Grid(walls=[OPEN[0], OPEN[1, :, :3]], floors=True)


def test_a_step_has_its_rise_and_still_unpacks_to_six():
    steps = []
    for grid, rules, goal in [
        (Grid(1, 1, 2, cell_size=(1, 1, 3)), {}, (0, 0, 1)),
        (Grid(heights=[[2, 5]]), {"max_climb": 9}, (1, 0)),
    ]:
        start, finder = (0,) * len(goal), Pathfinder(grid, **rules)
        for ends, rise in (((start, goal), 3), ((goal, start), -3)):
            finder.route(*ends, step_rule=lambda step: steps.append(step) or step.cost)
            assert {(step.rise, len(step)) for step in steps if step[:2] == ends} == {(rise, 6)}


def test_a_plot_has_the_cells_shape_and_the_changes_of_floor():
    building = Grid(5, 4, 2, floors=True, links=[STAIRS], cell_size=(0.3, 0.4, 3))
    for rules in ({}, {"moves": "any"}):
        route = wayfield.route(building, (0, 0, 0), (0, 3, 1), **rules)
        for floor in (None, 0, 1):
            ax = route.plot(Figure().subplots(), floor=floor)
            (mark,) = (line for line in ax.lines if line.get_gid() == "floor change")
            assert (mark.get_xydata().tolist(), mark.get_marker()) == ([[3, 1]], "^")
            assert [text.get_text() for text in ax.texts] == ["floor 0 to 1"]
            assert ax.get_aspect() == pytest.approx(4 / 3)
    assert Grid(2, 2, cell_size=(2, 1)).plot(Figure().subplots()).get_aspect() == 0.5


def test_a_plot_follows_straight_legs():
    route = wayfield.route(walls=OPEN, start=(0, 0, 0), goal=(4, 1, 2), smooth=True)
    assert_array_equal(route.plot(Figure().subplots()).lines[0].get_xydata(), [(0, 0), (4, 1)])
    edge = wayfield.route(Grid(5, 4, 2), (1, 3.5, 0), (4, 0, 0), moves="any")
    drawn = edge.plot(Figure().subplots(), floor=0).lines[0].get_xydata()
    assert_allclose(drawn, edge.corners[:, :2])
