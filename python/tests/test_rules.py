"""Each rule and goal reaches the engine under its own name."""

import dataclasses
import math
import pickle
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import wayfield
from wayfield import _core, _rule_types

GENERATOR = Path(__file__).parents[1] / "generate" / "rule_types.py"
OPEN = {"walls": np.zeros((3, 5)), "start": (0, 0), "goal": (4, 2)}
SLOPE = {"heights": [[0, 2]], "start": (0, 0), "goal": (1, 0)}
DROP = {**SLOPE, "heights": [[2, 0]]}
DOOR = {"walls": [[0, 0, 1, 0], [0, 0, 0, 0]], "start": (0, 1), "goal": (3, 1), "moves": 4}
SHUT = {"walls": [[0, 0, 1, 0]], "start": (0, 0), "goal": (3, 0)}


@pytest.mark.parametrize(
    ("keywords", "cost"),
    [
        ({**OPEN, "moves": 16}, 2 * math.sqrt(5)),
        ({**OPEN, "diagonal_cost": 1.5}, 5),
        ({**OPEN, "moves": 4, "turn_cost": 10}, 16),
        ({**OPEN, "moves": 4, "cell_size": (2, 3)}, 14),
        ({**OPEN, "moves": 4, "cell_size": [(9, 1), (1, 1), (9, 1)]}, 6),
        ({**OPEN, "moves": 4, "within": 2}, 4),
        ({**OPEN, "moves": 4, "via": [(4, 0), (0, 2)]}, 14),
        ({**OPEN, "rules": wayfield.Rules(moves=4, turn_cost=9), "turn_cost": 1}, 7),
        ({**SLOPE, "walk": "naismith"}, 12.72),
        ({**SLOPE, "max_climb": 1, "z_scale": 0.5}, 1),
        ({**SLOPE, "max_drop": 0, "max_downhill": 0, "max_climb": None}, 1),
        ({**SLOPE, "classes": [[0, 300]], "class_costs": {300: 4}, "walk": "distance"}, 4),
        ({**DOOR, "keep_away": (1.25, 5)}, 4),
        ({**SHUT, "closest": True}, 1),
        ({**SHUT, "start": (2, 0), "snap": 1}, 0),
    ],
)
def test_costs(keywords, cost):
    assert wayfield.route(**keywords).cost == pytest.approx(cost)


@pytest.mark.parametrize(
    ("keywords", "status"),
    [
        (SHUT, "unreachable"),
        ({**SHUT, "start": (2, 0)}, "start_blocked"),
        ({**SHUT, "goal": (2, 0)}, "goal_blocked"),
        ({**OPEN, "max_cost": 2}, "beyond_max_cost"),
        ({**OPEN, "agent_size": 2}, "goal_blocked"),
        ({**SLOPE, "max_uphill": 199}, "unreachable"),
        ({**DROP, "max_drop": 1}, "unreachable"),
        ({**DROP, "max_downhill": 199}, "unreachable"),
        ({**DOOR, "radius": 0.6}, "unreachable"),
        ({**DOOR, "blocked": (2, 1)}, "unreachable"),
    ],
)
def test_no_route_is_false(keywords, status):
    route = wayfield.route(**keywords)
    assert (bool(route), route.status, route.cost) == (False, status, math.inf)
    assert route.path.shape == (0, 2) and np.ones((3, 5))[route.indices].size == 0


def test_rules_match_the_engine():
    assert dataclasses.asdict(wayfield.Rules()) == _core.rules({})
    assert wayfield.Rules.__annotations__ == _rule_types.RuleKeywords.__annotations__
    assert len({wayfield.Rules(class_costs=[1, 2]), wayfield.Rules(class_costs={1: 2.0})}) == 1


def test_the_types_of_rules_are_written_from_the_table():
    source_for = runpy.run_path(str(GENERATOR))["source_for"]
    table = _core.describe_rules()
    assert source_for(table) == Path(_rule_types.__file__).read_text("utf-8"), "run make python"
    names = {"__name__": __name__}
    exec(source_for([*table, ("toll", "float | None", "Paid at each gate")]), names)
    for kind in ("RuleKeywords", "RuleFields"):
        assert names[kind].__annotations__["toll"] == float | None


NEW_RULE = """
import importlib.util, pickle, sys

spec = importlib.util.spec_from_file_location("wayfield._core", sys.argv[1])
core = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(core)
rules, on_grid, make_scene = core.rules, core.on_grid, core.make_scene
known = lambda given: {name: value for name, value in given.items() if name != "toll"}
core.rules = lambda given: rules(known(given)) | {"toll": float(given.get("toll", 0))}
core.RULE_GROUPS["toll"] = "Moves"
core.make_scene = lambda grid, given, *rest: make_scene(grid, known(given), *rest)
core.on_grid = lambda grid, given, *rest: print(given["toll"]) or on_grid(grid, known(given), *rest)

import wayfield

toll = pickle.loads(pickle.dumps(wayfield.Rules(toll=3)))
assert repr(toll).endswith("toll=3.0)") and toll != wayfield.Rules()
for keywords in ({}, {"rules": toll}, {"rules": toll, "toll": 4}):
    wayfield.route(walls=[[0]], start=(0, 0), goal=(0, 0), **keywords)
"""


def test_a_rule_that_python_has_not_heard_of():
    command = [sys.executable, "-c", NEW_RULE, _core.__file__]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stderr, done.stdout.split()) == ("", ["0.0", "3.0", "4.0"])


def test_straight_legs_and_sight():
    assert wayfield.route(**OPEN, smooth=True).waypoints.tolist() == [[0, 0], [4, 2]]
    finder = wayfield.Pathfinder(wayfield.Grid(5, 1))
    route = finder.route((0, 0), (4, 0))
    assert finder.line_of_sight((0, 0), (4, 0)) and finder.first_blocked(route) is None
    finder.grid.set_blocked((3, 0))
    assert finder.first_blocked(route) == finder.first_blocked(route.path) == 3
    assert not finder.line_of_sight((0, 0), (4, 0)) and not finder.can_stand((3, 0))
    assert finder.first_blocked([(0, 0), (4, 0)]) == finder.first_blocked([(0, 0), (-9, 0)]) == 1


def test_fields_without_directions_or_cells():
    turning = wayfield.field(wayfield.Grid(2, 2), start=(0, 0), moves=4, turn_cost=5)
    assert (turning.cost((1, 1)), turning.directions, turning.nearest) == (7, None, None)
    blocked = wayfield.field(walls=[[1, 0]], goal=(0, 0))
    assert (bool(blocked), blocked.status, blocked.reached) == (False, "goal_blocked", 0)
    assert blocked.directions.tolist() == [[255, 255]] and np.isinf(blocked.costs).all()


def test_a_search_is_watched_cancelled_and_outdated():
    finder, events = wayfield.Pathfinder(wayfield.Grid(9, 1), order="yx"), []
    search = wayfield.Search(finder, (0, 0), (0, 8), algorithm="dijkstra", watcher=events.append)
    assert not search.advance(3)
    assert (search.route, search.expanded) == (None, 3)
    expanded = [(event.cell, event.cost) for event in events if event.kind == "expanded"]
    assert expanded == [((0, 0), 0), ((0, 1), 1), ((0, 2), 2)]
    search.cancel()
    assert search.done and search.route.status == "cancelled"
    search.restart((0, 0), (0, 5), algorithm="dijkstra")
    finder.grid.set_blocked((7, 0))
    assert search.advance(100) and search.route.status == "stale"
    search.restart((0, 0), (0, 5))
    assert search.advance(100) and search.route.cost == 5


def test_rules_keep_a_legends_costs():
    marsh = wayfield.parse(".~.\n", legend={".": 1, "~": 5})
    assert wayfield.route(marsh, (0, 0), (2, 0), rules=wayfield.Rules(moves=4)).cost == 6
    assert wayfield.route(marsh, (0, 0), (2, 0), rules=wayfield.Rules(class_costs=[1])).cost == 2


def test_a_rect_is_blocked_for_one_query():
    finder = wayfield.Pathfinder(wayfield.Grid(5, 3), moves=4, order="yx")
    assert finder.route((0, 0), (0, 4), blocked=wayfield.Rect(2, -7, 1, 9)).cost == 8
    assert finder.route((0, 0), (0, 4), blocked=wayfield.Rect(9, 0, 2, 2)).cost == 4


def test_a_batch_with_many_blocked_cells_runs_in_chunks(monkeypatch):
    finder, shares, sizes = wayfield.Pathfinder(wayfield.Grid(9, 9), moves=4), [], []
    query = ([(0, y) for y in range(8)], (8, 0))
    wall = wayfield.Rect(4, 0, 1, 8)
    whole, engine = finder.routes(*query, blocked=wall), finder._engine

    class Counting:
        def routes(self, query, spans, *work):
            sizes.append(len(spans))
            return engine.routes(query, spans, *work)

    monkeypatch.setattr(wayfield._batch, "_MOST_COPIED_CELLS", 24)
    monkeypatch.setattr(finder, "_engine", Counting())
    chunked = finder.routes(*query, blocked=wall, progress=shares.append)
    assert sizes == [3, 3, 2]
    assert chunked.costs.tolist() == whole.costs.tolist() == list(range(24, 16, -1))
    assert shares == sorted(shares) and shares[-1] == 1


def test_rules_change_only_what_they_name():
    hill = wayfield.parse("SacE\n")
    unnamed = wayfield.Rules(turn_cost=1)
    for rules in (unnamed, dataclasses.replace(unnamed), pickle.loads(pickle.dumps(unnamed))):
        chosen = wayfield.Pathfinder(hill, rules).rules
        assert (chosen.moves, chosen.max_climb, chosen.turn_cost) == (4, 1, 1)
    assert wayfield.Pathfinder(hill, **dataclasses.asdict(unnamed)).rules.moves == 8
    chosen = wayfield.Pathfinder(hill, wayfield.Rules(moves=8, max_climb=None)).rules
    assert (chosen.moves, chosen.max_climb) == (8, math.inf)


@pytest.mark.parametrize("make", [wayfield.Pathfinder, wayfield.Index])
def test_heights_need_a_rule_that_reads_them(make):
    grid = wayfield.Grid(heights=[[0, 500, 0]])
    for rules in (None, wayfield.Rules(moves=4)):
        with pytest.raises(ValueError, match="no rule reads the `heights`"):
            make(grid, rules)
    assert make(grid, walk="distance").rules.walk == "distance"
    assert make(grid, wayfield.Rules(max_drop=1)).rules.max_drop == 1


def test_a_field_without_directions():
    field = wayfield.field(costs=[[0, 0, 2]], start=(0, 0), directions=False)
    assert field.costs.tolist() == [[0, 0, 2]] and field.directions is None
