"""Friction, tables of grades and 32 moves."""

import dataclasses
import pickle

import numpy as np
import pytest

import wayfield

RAMP = {"heights": [[0, 1, 2]], "cell_size": 10}
PAIRS = [(20, 5), (0, 1)]


def cost(source, **rules):
    return wayfield.Pathfinder(source, **rules).route((0, 0), (2, 0)).cost


def test_friction_is_added_edited_and_pickled():
    grid = wayfield.Grid(**RAMP, friction=[[0, 2, 4]])
    assert cost(grid, walk="naismith") == pytest.approx(0.72 * 20 + 6 * 2 + 60)
    grid.set_friction((1, 0), 0.5)
    copy = pickle.loads(pickle.dumps(grid))
    assert copy.friction.tolist() == [[0, 0.5, 4]]
    assert copy.friction_at((2, 0)) == 4
    assert cost(copy, walk="distance") == 65
    assert wayfield.Grid(friction=[[-9, 1]], nodata=-9).blocked((0, 0))
    with pytest.raises(ValueError, match="`friction`: negative friction -1 at 1,0"):
        wayfield.Grid(friction=[[0, -1]])


def test_friction_is_loaded(tmp_path):
    np.save(file := tmp_path / "mud.npy", [[0, 2, 4]])
    assert cost(wayfield.load(file, as_="costs", friction=file)) == 12


def test_a_walk_is_a_path_or_pairs(tmp_path):
    (file := tmp_path / "pace.csv").write_text("grade,cost\n0,1\n20,5\n")
    for walk in (file, str(file), PAIRS, dict(PAIRS), np.array(PAIRS), iter(PAIRS)):
        assert cost(wayfield.Grid(**RAMP), walk=walk) == pytest.approx(60)
    for walk, words in [([], "no rows"), ([(0, 1)], "two grades"), ("lost.csv", "lost.csv")]:
        with pytest.raises(ValueError, match=words):
            wayfield.Rules(walk=walk)


def test_a_table_and_a_name_replace_each_other():
    rules = pickle.loads(pickle.dumps(wayfield.Rules(walk=PAIRS)))
    assert rules.walk == tuple(PAIRS)
    assert cost(wayfield.Grid(**RAMP), rules=rules, walk="distance") == 20
    timed = dataclasses.replace(rules, walk="tobler")
    assert cost(wayfield.Grid(**RAMP), rules=timed, walk=PAIRS) == pytest.approx(60)


def test_a_long_move_is_stored_in_a_field_and_climbs_by_its_cuts():
    grid = wayfield.Grid(heights=[[0, 0, 3, 0], [0, 6, 0, 0]])
    finder = wayfield.Pathfinder(grid, moves=32, walk="distance")
    field = pickle.loads(pickle.dumps(finder.field_to((0, 0))))
    assert field.LONG_MOVES[field.directions[1, 3] - field.FIRST_LONG_MOVE] == (-3, -1)
    assert field.next((3, 1)) == (0, 0)
    assert finder.route((0, 0), (3, 1)).ascent == pytest.approx(2)
