import numpy as np
import pytest
from numpy.testing import assert_array_equal

import wayfield

COSTS = np.array([[1, 9, 1, 1], [1, 9, 1, 2], [1, 1, 1, 3]])
TYPES = [*np.typecodes["AllInteger"], *np.typecodes["Float"], ">f4", ">f8", ">i4"]


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = [
    np.asfortranarray,
    lambda array: np.repeat(array, 3, axis=1)[:, ::3],
    lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    unaligned,
    np.ma.array,
    np.ndarray.tolist,
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_type_and_layout(layout):
    for kind in [*TYPES, bool]:
        for name in ("costs", "heights", "classes"):
            grid = wayfield.Grid(**{name: layout(COSTS.astype(kind))})
            assert_array_equal(getattr(grid, name), COSTS.astype(kind))
        assert_array_equal(wayfield.Grid(walls=layout((COSTS - 1).astype(kind))).walls, COSTS > 1)


def test_any_number_but_zero_is_a_wall():
    assert wayfield.Grid(walls=[[256, 0.5, -1, np.nan]]).walls.all()


def test_layers_keep_their_precision():
    assert wayfield.Grid(costs=np.float32([[0.1]])).costs.dtype == np.float32
    assert wayfield.Grid(costs=np.int32([[2**24 + 1]])).cost_at((0, 0)) == 2**24 + 1
    assert wayfield.route(
        heights=np.float32([[0.1, 0.3]]), start=(0, 0), goal=(1, 0), max_climb=0.2
    )


@pytest.mark.parametrize("name", ["walls", "costs", "heights", "classes"])
def test_masked_cells_are_blocked(name):
    layer = np.ma.masked_equal([[0, -9999, 0]], -9999)
    grid = wayfield.Grid(**{"walls": [[0, 0, 1]], name: layer})
    assert [grid.blocked((x, 0)) for x in range(3)] == [False, True, name != "walls"]
    assert layer.data.tolist() == [[0, -9999, 0]]


def test_a_grid_shares_no_memory():
    costs = np.ones((2, 2))
    grid = wayfield.Grid(costs=costs)
    clone = grid.clone()
    costs[:] = 5
    clone.set_cost((0, 0), 7)
    assert (grid.cost_at((0, 0)), grid.revision, clone.revision) == (1, 0, 1)
    with pytest.raises(ValueError, match="read-only"):
        grid.costs[0, 0] = 3


def test_results_outlive_their_makers():
    costs = wayfield.field(costs=np.ones((600, 600)), start=(0, 0), moves=4).costs
    wayfield.field(costs=np.full((600, 600), 2), start=(0, 0))
    assert_array_equal(costs, np.add.outer(np.arange(600), np.arange(600)))


@pytest.mark.parametrize("goal", [(2, 0), [2, 0], np.uint8([2, 0]), (2.0, 0), [(2, 0)], {(2, 0)}])
def test_any_way_to_write_a_place(goal):
    assert wayfield.route(costs=COSTS, start=(0, 0), goal=goal, moves=4).cost == 6


def test_rows_first():
    grid = wayfield.Grid(costs=COSTS)
    usual = wayfield.Pathfinder(grid).route((0, 1), (3, 0))
    for route in [
        wayfield.Pathfinder(grid, order="yx").route((1, 0), (0, 3)),
        wayfield.Pathfinder(grid).route((1, 0), (0, 3), order="yx"),
        wayfield.Pathfinder(grid, order="yx").routes([(1, 0)], [(0, 3)])[0],
    ]:
        assert_array_equal(route.path, usual.path[:, ::-1])
        assert_array_equal(route.indices, usual.indices)
    field = wayfield.field(grid, goal=(0, 3), order="yx")
    assert (field.cost((0, 2)), field.next((0, 2)), field.costs[0, 3]) == (1, (0, 3), 0)


def test_edits():
    grid = wayfield.Grid(4, 3)
    grid.set_blocked(wayfield.Rect(-1, 2, 3, 9))
    grid.set_cost(COSTS == 9, 4)
    grid.set_height((0, 3), 2.5, order="yx")
    grid.set_class([(0, 0), (1, 0)], 7)
    assert np.argwhere(grid.walls).tolist() == [[2, 0], [2, 1]]
    assert_array_equal(grid.costs, np.where(COSTS == 9, 4, 1))
    assert (grid.height_at((3, 0)), grid.class_at((1, 0)), grid.classes.sum()) == (2.5, 7, 14)
    assert grid.blocked((-1, 0)) and grid.blocked((2**40, 0))


def test_empty_batches():
    finder = wayfield.Pathfinder(wayfield.Grid(2, 2))
    assert finder.matrix([], [(0, 0)]).shape == (0, 1)
    assert finder.routes([], []).costs.shape == (0,)


def test_a_small_field_on_a_large_grid():
    field = wayfield.field(wayfield.Grid(3000, 3000), start=(50, 60), max_cost=1, moves=4)
    assert (field.bounds, field.reached, field.max_cost) == ((49, 59, 3, 3), 5, 1)
    assert field.costs_in(wayfield.Rect(50, 60, 3, 1)).tolist() == [[0, 1, np.inf]]
    assert field.directions_in(wayfield.Rect(48, 60, 3, 1)).tolist() == [[255, 1, 0]]
    assert np.isinf(field.costs_in(wayfield.Rect(0, 0, 2, 2))).all()


def test_a_list_of_masked_rows_keeps_its_mask():
    rows = [np.ma.masked_equal([1, 7, 1], 7), [1, 1, 1]]
    assert wayfield.route(costs=rows, start=(0, 0), goal=(1, 0)).status == "goal_blocked"
    assert wayfield.Grid(classes=rows).walls.tolist() == [[0, 1, 0], [0, 0, 0]]
