"""Headings, turns and runs."""

import math
import pickle

import numpy as np
import pytest

import wayfield

LANE = wayfield.Pathfinder(wayfield.Grid(4, 1), turn_cost=10)


def test_headings_hold_in_each_call() -> None:
    ends = (0, 0), (2, 0)
    assert LANE.route(*ends, start_heading="North", goal_heading=180).cost == 24
    assert LANE.routes(*ends, start_heading=90, goal_heading="W")[0].cost == 24
    assert LANE.corridor(*ends, start_heading=90, goal_heading="W").route.cost == 24
    assert LANE.matrix(*ends, start_heading=90, goal_heading="W").tolist() == [[24]]
    assert LANE.field_from(ends[0], start_heading=90, goal_heading="W").cost(ends[1]) == 24
    assert LANE.field_to(ends[1], start_heading=90, goal_heading="W").cost(ends[0]) == 24


def test_a_bad_heading_is_named() -> None:
    with pytest.raises(ValueError, match="`goal_heading` is 'up', but must be degrees"):
        LANE.route((0, 0), (2, 0), goal_heading="up")
    with pytest.raises(ValueError, match="`start_heading` is 10, but must be the direction"):
        LANE.field_to((0, 0), start_heading=10)
    with pytest.raises(TypeError, match="start_heading"):
        LANE.network([(0, 0), (2, 0)], start_heading=0)  # type: ignore[call-arg]


def test_answers_keep_their_headings_in_a_pickle() -> None:
    route = pickle.loads(pickle.dumps(LANE.route((0, 0), (2, 0), start_heading="north")))
    assert route.poses[:, 2].tolist() == pytest.approx([-math.pi / 2, 0, 0])
    # No step west leads to the place itself.
    field = LANE.field_from((3, 0), start_heading="south", goal_heading="west")
    again = pickle.loads(pickle.dumps(field))
    assert again.costs.tolist() == [[13, 12, 11, np.inf]]
    assert (again.min_cost, again.directions) == (11, None)


def test_many_routes_keep_to_the_runs() -> None:
    finder = wayfield.Pathfinder(wayfield.Grid(12, 1), max_turn=90, min_run=3, max_run=5)
    costs = finder.routes((0, 0), [(x, 0) for x in range(12)]).costs
    assert np.flatnonzero(np.isfinite(costs)).tolist() == [0, 3, 4, 5]
