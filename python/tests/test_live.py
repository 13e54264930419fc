"""Searches, planners, fields and paths on a grid that keeps changing."""

import gc
import math
import pickle

import numpy as np
import pytest

import wayfield


@pytest.fixture
def town():
    costs = np.random.default_rng(1).integers(1, 6, (70, 90)).astype(float)
    return wayfield.Pathfinder(wayfield.Grid(costs=costs))


def build(town, frame):
    town.grid.set_blocked(wayfield.Rect(5 + frame * 17 % 70, 5 + frame * 29 % 50, 3, 3))


def test_a_search_answers_for_the_grid_as_it_ends(town):
    search, frame = wayfield.Search(town, (0, 0), (89, 69)), 0
    while not search.advance(500):
        build(town, frame := frame + 1)
    assert frame > 3
    assert search.route.cost == pytest.approx(town.route((0, 0), (89, 69)).cost)


def test_a_search_explains_a_failure_that_an_edit_caused(town):
    search = wayfield.Search(town, (0, 0), (89, 69))
    town.grid.set_blocked((89, 69))
    assert search.advance(1) and "blocked" in search.route.explain()


def test_a_planner_ranks_cancels_and_answers_under_edits(town):
    planner = wayfield.Planner(town)
    goals = {planner.request((0, 0), (y, 89), order="yx"): (89, y) for y in range(5)}
    first, second, third, fourth, fifth = goals
    assert planner.set_priority(fourth, 1) and planner.cancel(second)
    assert not planner.cancel(second) and not planner.run(0) and planner.pending == 4
    order, frame = [], 0
    while planner.pending:
        build(town, frame := frame + 1)
        planner.advance(2000)
        for ticket, route in planner.collect().items():
            order.append(ticket)
            assert route.cost == pytest.approx(town.route((0, 0), goals[ticket]).cost)
            assert tuple(route.path[-1]) == goals[ticket][::-1]
    assert order == [fourth, first, third, fifth]
    ready = planner.request((0, 0), (1, 1))
    assert planner.run(math.inf) and planner.cancel(ready) and planner.collect() == {}


def test_an_exception_in_a_step_rule_ends_only_its_own_request(town):
    planner = wayfield.Planner(town)
    broken = planner.request((0, 0), (3, 0), step_rule=lambda step: 1 / 0)
    sound = planner.request((0, 0), (3, 0), step_rule=lambda step: step.length)
    gc.collect()
    with pytest.raises(ZeroDivisionError):
        planner.run(math.inf)
    assert planner.run(math.inf)
    routes = planner.collect()
    assert (routes[broken].status, routes[sound].cost) == ("invalid_query", 3)
    planner.request((0, 0), (3, 0), step_rule=lambda step: planner.pending)
    with pytest.raises(RuntimeError, match="advancing this planner"):
        planner.advance(10)


@pytest.mark.parametrize("name", ["start", "goal"])
def test_a_live_field_keeps_the_costs_of_a_new_one(town, name):
    places, keywords = [(0, 0), (80, 60)], {"start_costs": [-5, 20]}
    field = wayfield.LiveField(town, **{name: places}, **keywords)
    assert not field.advance(10) and field.expanded == 10
    for frame in range(5):
        build(town, frame)
        assert not field.done
        field.finish()
        new = (town.field_to if name == "goal" else town.field_from)(places, **keywords)
        np.testing.assert_allclose(field.costs, new.costs, atol=1e-9)
        assert field.route((89, 0)).cost == pytest.approx(new.route((89, 0)).cost)


def test_a_live_field_is_read_as_a_field_is():
    finder = wayfield.Pathfinder(wayfield.Grid(4, 1), order="yx")
    field = wayfield.LiveField(finder, goal=(0, 3))
    assert field.run(math.inf) and field.status == "found"
    assert (field.cost((0, 0)), field.next((0, 0)), field.link((0, 0))) == (3, (0, 1), None)
    assert field.steer((0, 0)).tolist() == [0, 1] and field.next((0, 3)) is None
    field.restart((0, 0), max_cost=4, step_rule=lambda step: 2 * step.cost)
    gc.collect()
    field.finish()
    assert field.costs_in(wayfield.Rect(1, 0, 3, 1)).tolist() == [[2, 4, math.inf]]


def test_a_live_path_sees_edits_ahead_of_its_unit():
    finder = wayfield.Pathfinder(wayfield.Grid(50, 50))
    path = wayfield.LivePath(finder, finder.route((0, 0), (49, 0)))
    finder.grid.set_blocked((20, 30))
    assert path.first_blocked() is None
    finder.grid.set_blocked((20, 0))
    assert (path.first_blocked(), path.first_blocked(21)) == (20, None)


def test_misuse_is_named(town):
    planner = wayfield.Planner(town)
    for error, word, misuse in [
        (TypeError, "pathfinder", lambda: wayfield.Planner(town.grid)),
        (ValueError, "priority", lambda: planner.request((0, 0), (1, 1), priority=math.nan)),
        (ValueError, "jps", lambda: planner.request((0, 0), (1, 1), algorithm="jps")),
        (ValueError, "seconds", lambda: planner.run(math.nan)),
        (TypeError, "pickled", lambda: pickle.dumps(planner)),
        (TypeError, "not both", lambda: wayfield.LiveField(town, start=(0, 0), goal=(1, 1))),
        (TypeError, "in_sight", lambda: wayfield.LiveField(town, goal=(0, 0), in_sight=True)),
        (
            ValueError,
            "turn_cost",
            lambda: wayfield.LiveField(wayfield.Pathfinder(town.grid, turn_cost=1), goal=(0, 0)),
        ),
    ]:
        with pytest.raises(error, match=word):
            misuse()


def test_a_restarted_field_keeps_its_keywords():
    finder = wayfield.Pathfinder(wayfield.Grid(9, 2), moves=4)
    field = wayfield.LiveField(finder, goal=(0, 0), order="yx", max_cost=3, start_costs=[1])
    field.restart((0, 8))
    assert not field.run(-1)
    field.finish()
    assert field.cost((1, 6)) == 3
    route = field.route((0, 0))
    assert "beyond_max_cost" in route.explain()
    with pytest.raises(ValueError, match="no path to watch"):
        wayfield.LivePath(finder, route)


def test_a_field_at_any_angle_finds_its_corners_anew():
    grid = wayfield.Grid(5, 3)
    field = wayfield.LiveField(wayfield.Pathfinder(grid, moves="any"), goal=(4, 2))
    field.finish()
    assert field.corner((0, 2)) == (4, 2)
    grid.set_blocked(wayfield.Rect(2, 1, 1, 2))
    field.finish()
    assert field.corner((0, 2)) == (1.5, 0.5)
    assert field.corner((4, 2)) is None
