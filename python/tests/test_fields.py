"""Starting costs, sight, and following a field."""

import pickle
from typing import Any

import numpy as np
import pytest

import wayfield

ROW = wayfield.Grid(4, 1)


def test_start_costs_are_a_number_a_row_or_a_layer() -> None:
    finder = wayfield.Pathfinder(ROW)
    ends = [(0, 0), (3, 0)]
    assert finder.field_to(ends, start_costs=2).costs.tolist() == [[2, 3, 3, 2]]
    masked = np.ma.masked_equal([[-9, 0, 0, -7]], 0)
    for field in (
        finder.field_to(ends, start_costs=[-9, -7]),
        finder.field_to(ends, start_costs=[[-9, -99, -99, -7]]),
        finder.field_to(start_costs=[[-9, np.nan, -np.inf, -7]]),
        finder.field_from(start_costs=masked),
    ):
        assert field.costs.tolist() == [[-9, -8, -7, -7]]
        assert np.array_equal(field.nearest, [[0, 0, 0, 1]])  # type: ignore[arg-type]
        assert (field.min_cost, field.max_cost) == (-9, -7)
        assert field.to_png().startswith(b"\x89PNG")


@pytest.mark.parametrize("costs", [[], [1, 2], [[1, 2]], np.nan, "a", [-np.inf]])
def test_bad_start_costs_are_refused(costs: Any) -> None:
    with pytest.raises((TypeError, ValueError), match="start"):
        wayfield.field(ROW, goal=(0, 0), start_costs=costs)


def test_a_field_that_failed_gives_no_route() -> None:
    field = wayfield.field(ROW, goal=(0, 0), start_costs=5, max_cost=1)
    assert field.route((1, 0)).status == field.status == "beyond_max_cost"
    assert field.steer((1, 0)).tolist() == [0, 0]


def test_steering_takes_many_cells_in_either_order() -> None:
    field = wayfield.field(wayfield.Grid(9, 5), goal=(8, 1))
    cells, offsets = np.array([(0, 4), (5, 3), (8, 1)]), np.array([(0.1, -0.4), (0.3, 0), (0, 0)])
    ways = field.steer(cells, offsets)
    assert np.allclose(np.hypot(*ways.T), [1, 1, 0])
    assert np.array_equal(ways[1], field.steer((5, 3), (0.3, 0)))
    assert np.array_equal(ways[:, ::-1], field.steer(cells[:, ::-1], offsets[:, ::-1], order="yx"))
    with pytest.raises(ValueError, match="offset"):
        field.steer(cells, offsets[:2])
    with pytest.raises(ValueError, match="within a cell"):
        field.steer((5, 3), (5.3, 3.0))
    with pytest.raises(ValueError, match="only costs"):
        wayfield.field(ROW, goal=(0, 0), turn_cost=1).route((1, 0))


@pytest.mark.parametrize("end", ["start", "goal"])
@pytest.mark.parametrize("hexagons", ["none", "odd-r"])
def test_a_pickle_follows_as_its_field_did(end: str, hexagons: Any) -> None:
    fences = [((2, y), (3, y)) for y in range(4)]
    grid = wayfield.Grid(12, 6, hex=hexagons, wrap="x", fences=fences, links=[((1, 1), (7, 4), 1)])
    query: dict[str, Any] = {end: (1, 2), "leaps": [(0, 3, 2)], "max_cost": 3, "start_costs": -1}
    field = wayfield.field(grid, **query)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(field))))
    cells = [(x, y) for x in range(12) for y in range(6)]
    assert np.array_equal(copy.steer(cells, (0.2, -0.1)), field.steer(cells, (0.2, -0.1)))
    assert field.route((7, 4)).links
    for cell in cells:
        one, other = field.route(cell), copy.route(cell)
        assert (one.status, one.cost, one.links) == (other.status, other.cost, other.links)
        assert np.array_equal(one.path, other.path)


def restored(**changes: Any) -> wayfield.Field:
    version, state = wayfield.field(ROW, goal=(0, 0)).__getstate__()
    field = wayfield.Field.__new__(wayfield.Field)
    field.__setstate__((version, state | changes))
    return field


def test_an_old_or_damaged_pickle_says_so() -> None:
    with pytest.raises(ValueError, match="find it again"):
        restored(following=None).route((1, 0))
    costs = np.zeros((1, 4))
    for code in (200, wayfield.Field.BY_LINK):
        with pytest.raises(ValueError, match="damaged"):
            restored(arrays=(costs, np.full((1, 4), code, np.uint8), None)).route((1, 0))
    assert not restored(arrays=(costs, np.array([[1, 5, 1, 1]], np.uint8), None)).route((1, 0))


def test_ranges_in_sight() -> None:
    finder = wayfield.Pathfinder(wayfield.Grid(walls=[[0, 0, 0], [1, 1, 0], [0, 0, 0]]))
    assert finder.field_from((0, 0), in_sight=True).reached == 3
    assert finder.route((0, 0), (0, 2), within=2, in_sight=True).path[-1].tolist() == [2, 2]
