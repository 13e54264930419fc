"""Plans for many agents, and the fleet that never stops. The verifier here knows only the rules."""

import dataclasses
import itertools
import json
import math
import pickle
import signal

import numpy as np
import pandas
import pytest
import shapely
from numpy.testing import assert_array_equal

import wayfield

SIDING = [[0, 0, 0], [1, 0, 1]]
ENDS = {"starts": [(0, 0), (2, 0)], "goals": [(2, 0), (0, 0)]}


def verify(walls, positions, diagonals=False):
    """`positions` has a row of (x, y) or (x, y, z) for each tick and agent."""
    assert not np.asarray(walls)[tuple(positions.T[::-1])].any()
    for now, then in itertools.pairwise(positions):
        steps = np.abs(then - now)
        assert (steps.max(axis=1) if diagonals else steps.sum(axis=1)).max() <= 1
        # Steps that swap or cross have the same middle.
        for places in (then, then + now):
            assert len(np.unique(places, axis=0)) == len(places)


def crowd(seed, shape=(8, 8), agents=20):
    random, walls = np.random.default_rng(seed), np.zeros(shape, bool)
    walls[..., 1::3, 1::3] = True
    cells = np.argwhere(~walls)[:, ::-1]
    return walls, *(random.permutation(cells)[:agents] for _ in range(2))


@pytest.mark.parametrize(
    ("shape", "rules"), [((8, 8), {}), ((8, 8), {"moves": 8}), ((2, 5, 5), {})]
)
def test_agents_reach_their_goals_and_never_collide(shape, rules):
    walls, starts, goals = crowd(1, shape)
    plan = wayfield.fleet(walls=walls, starts=starts, goals=goals, work_limit=3, **rules)
    verify(walls, plan.positions, bool(rules))
    assert plan.positions.shape == (plan.makespan + 1, *starts.shape)
    assert_array_equal(plan.positions[[0, -1]], [starts, goals])
    assert_array_equal([plan.at(2), plan.at(10**6)], plan.positions[[2, -1]])
    assert_array_equal(plan.paths[3], plan.positions[: plan.arrivals[3] + 1, 3])
    assert np.abs(goals - starts).max(axis=1).sum() <= plan.lower_bound <= plan.cost
    assert plan.cost == plan.arrivals.sum() == sum(route.cost for route in plan.routes)

    turned = {"starts": starts[:, ::-1], "goals": goals[:, ::-1], "order": "yx"}
    again = wayfield.fleet(walls=walls, **turned, work_limit=plan.work, threads=2, **rules)
    assert_array_equal(again.positions[..., ::-1], plan.positions)
    ax = again.plot(tick=2)
    (agents,) = (part for part in ax.collections if part.get_gid() == "agents")
    assert_array_equal(agents.get_offsets(), plan.at(2)[:, :2])
    ax.figure.clear()


def test_only_the_call_that_makes_the_rules_chooses_the_moves():
    grid, ends = wayfield.Grid(3, 3), ([(0, 0)], [(2, 2)])
    assert wayfield.fleet(grid, *ends).cost == 4
    assert wayfield.fleet(grid, *ends, rules=wayfield.Rules(moves=8)).cost == 2
    assert wayfield.Pathfinder(grid).fleet(*ends).cost == 2
    assert wayfield.fleet(wayfield.Grid(3, 3, hex="odd-r"), *ends).cost == 3
    with pytest.warns(UserWarning, match="counts ticks"):
        assert wayfield.fleet(wayfield.Grid(costs=np.full((3, 3), 5)), *ends).cost == 4


def test_agents_come_from_files_and_tables(tmp_path):
    grid, table, scenario = wayfield.Grid(walls=SIDING), tmp_path / "a.csv", tmp_path / "a.scen"
    table.write_text("name,from_x,from_y,to_x,to_y\nAda,0,0,2,0\nBo,2,0,0,0\n")
    scenario.write_text("version 1\n0\ta\t3\t2\t0\t0\t2\t0\t2\n0\ta\t3\t2\t2\t0\t0\t0\t2\n")
    for agents in (scenario, table, pandas.read_csv(table)):
        assert wayfield.fleet(grid, agents, agents=1).cost == 2
        plan = wayfield.fleet(grid, agents, order="yx")
        assert (plan.cost, plan.exact, plan.at(0).tolist()) == (7, True, [[0, 0], [0, 2]])
    assert plan.names == ("Ada", "Bo") and len(plan.to_geopandas()) == 2
    assert wayfield.fleet(grid, **ENDS, agents=1).cost == 2
    table.write_text("from_x,from_y,to_x,to_y\n0,0,2,0\n1,0,2,0\n")
    with pytest.raises(ValueError, match="lines 2 and 3: two agents have the goal 2,0"):
        wayfield.fleet(grid, table)
    table.write_text("name,from_x,from_y,to_x,to_y\nJürgen,0,0,2,0\n", encoding="cp1252")
    with pytest.raises(ValueError, match="is not UTF-8"):
        wayfield.fleet(grid, table)
    (tmp_path / "b.txt").write_text("...\n#.#\n")
    with pytest.warns(UserWarning, match="was made for 'a'"):
        wayfield.fleet(wayfield.load(tmp_path / "b.txt"), scenario)


def test_goals_may_be_sets():
    finder, starts = wayfield.Pathfinder(wayfield.Grid(7, 1), moves=4), [(1, 0), (4, 0)]
    goals = [(6, 0), (5, 0), (0, 0)]
    areas = [shapely.box(-0.4, -0.4, 0.4, 0.4), shapely.box(4.6, -0.4, 6.4, 0.4)]
    for plan in (
        finder.fleet(starts, goals, any_goal=True),
        finder.fleet(starts, goals, goal_agents=[0, 1, 0]),
        finder.fleet(starts, areas),
    ):
        assert plan.at(9).tolist() == [[0, 0], [5, 0]]


def test_a_plan_heeds_blocked_and_busy_cells_and_mends_an_earlier_one():
    finder, ends = wayfield.Pathfinder(wayfield.Grid(3, 2), moves=4), ([(0, 0)], [(2, 0)])
    plan = finder.fleet(*ends, busy=[(1, 0, 0, 3)], period=10, start_time=10, blocked=(1, 1))
    assert (plan.arrivals.tolist(), plan.routes[0].ticks[0], plan.at(14)[0, 0]) == ([15], 10, 1)
    assert plan.pass_order().moves(0)[-1].time == 14
    detour = [[(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]]
    assert finder.fleet(*ends, previous=detour, work_limit=0).cost == 4
    assert finder.fleet(*ends, previous=plan, blocked=(1, 0)).paths[0].tolist() == [
        list(cell) for cell in detour[0]
    ]


def test_a_plan_is_mended_on_the_way_and_keeps_its_names(tmp_path):
    walls, starts, goals = crowd(1)
    names, grid = tuple(f"r{agent}" for agent in range(20)), wayfield.Grid(walls=walls)
    plan = wayfield.fleet(grid, starts, goals, names=names, work_limit=3)
    plan.save(file := tmp_path / "plan.csv")
    later = wayfield.fleet(grid, plan.at(3), goals, previous=plan, work_limit=0)
    assert_array_equal(later.positions, plan.positions[3:])
    assert later.names == names
    turned = plan.at(3)[::-1], goals[::-1]
    later = wayfield.fleet(grid, *turned, names=names[::-1], previous=file, work_limit=0)
    assert_array_equal(later.positions[:, ::-1], plan.positions[3:])


def test_a_fleet_drops_only_the_walk_that_came_with_its_map():
    hill = wayfield.parse("01\n23\n", as_="heights")
    hill = dataclasses.replace(hill, rules=dataclasses.replace(hill.rules, walk="tobler"))
    assert wayfield.fleet(hill, [(0, 0)], [(1, 1)]).cost == 2
    with pytest.raises(ValueError, match="`walk`"):
        wayfield.fleet(hill, [(0, 0)], [(1, 1)], walk="tobler")


def test_no_plan_says_why():
    plan = wayfield.fleet(wayfield.Grid(3, 1), **ENDS, time_limit=60)
    for one in (plan, pickle.loads(pickle.dumps(plan))):
        assert (bool(one), one.cost, one.paths) == (False, math.inf, ())
        assert repr(one) == "<FleetPlan unreachable: 2 agents>" and "get past" in one.explain()
        with pytest.raises(ValueError, match="there is no plan to order"):
            one.pass_order()
    plan.plot().figure.clear()


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"starts": [(0, 0), (0, 0)]}, ValueError, "agents 0 and 1: two agents have the start"),
        ({"starts": [(0, 0), (0, 1)]}, ValueError, "agent 1: the start 0,1 is in a wall"),
        ({"goals": [(0, 0), (3, 0)]}, ValueError, r"`goals\[1\]` is \(3, 0\)"),
        ({"goals": (0, 0)}, ValueError, "2 `starts`, but 1 `goals`"),
        ({"goals": None}, TypeError, "`goals` is missing"),
        ({"goals": [(2, 0, 0.0), (0, 0, 0.0)]}, ValueError, "face no way"),
        ({"goal_agents": [0, 2]}, ValueError, "no agent has that number"),
        ({"agents": 3}, ValueError, "`agents` is 3"),
        ({"turn_cost": 1}, ValueError, "turn_cost"),
        ({"time_limit": -1}, ValueError, "`time_limit`"),
        ({"seed": -1}, ValueError, "`seed`"),
        ({"wait_cost": 1}, TypeError, "`wait_cost`"),
        ({"names": ["ada"]}, ValueError, "2 agents, but 1 `names`"),
        ({"names": "ab"}, TypeError, "`names`"),
        ({"previous": 3}, TypeError, "`previous`"),
    ],
)
def test_bad_input_is_named(keywords, error, words):
    with pytest.raises(error, match=words):
        wayfield.fleet(walls=SIDING, **ENDS | keywords)


def test_ctrl_c_gives_the_best_plan_so_far():
    walls, starts, goals = crowd(2, agents=35)
    finder, heard = wayfield.Pathfinder(wayfield.Grid(walls=walls), moves=4), []

    def interrupt(progress):
        heard.append(progress)
        signal.raise_signal(signal.SIGINT)

    # A runner that was started in the background ignores the signal.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        plan = finder.fleet(starts, goals, time_limit=math.inf, improved=interrupt)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert plan.interrupted and heard[0].lower_bound <= plan.cost <= heard[0].cost
    verify(walls, plan.positions)
    with pytest.raises(ZeroDivisionError):
        finder.fleet(starts, goals, time_limit=math.inf, improved=lambda _: 1 / 0)


def test_a_plan_is_saved_and_pickled(tmp_path):
    plan = wayfield.fleet(walls=SIDING, **ENDS)
    plan.save(tmp_path / "plan.json")
    plan.save(tmp_path / "plan.txt")
    assert json.loads((tmp_path / "plan.json").read_text())["paths"][0] == plan.paths[0].tolist()
    assert "0:(0,0),(2,0)," in (tmp_path / "plan.txt").read_text()
    assert not wayfield._core.CAN_WRITE_PNG or plan.to_png(64).startswith(b"\x89PNG")
    other, order = pickle.loads(pickle.dumps((plan, plan.pass_order())))
    assert repr(other) == "<FleetPlan found: 2 agents in 4 ticks, cost 7, the cheapest>"
    assert (other.work, other.seconds) == (plan.work, plan.seconds)
    assert_array_equal(other.positions, plan.positions)
    assert order.cells == other.pass_order().cells and len(order.cells[1, 0]) == 3
    order.save(tmp_path / "order.json")
    assert json.loads((tmp_path / "order.json").read_text())


def test_agents_that_obey_the_pass_order_are_safe_however_late():
    walls, starts, goals = crowd(3, agents=30)
    order = wayfield.fleet(walls=walls, starts=starts, goals=goals, moves=8, work_limit=0)
    order, random = order.pass_order(), np.random.default_rng(3)
    moves, finished, trail = [order.moves(agent) for agent in range(30)], [0] * 30, [starts]
    while len(free := order.may_move(finished)):
        going = set(free[random.random(len(free)) < 0.5])
        rings = {moves[agent][finished[agent]].ring for agent in going} - {None}
        trail.append(trail[-1].copy())
        for agent in going.union(*(order.rings[ring].agents for ring in rings)):
            trail[-1][agent] = moves[agent][finished[agent]].to
            finished[agent] += 1
    verify(walls, np.array(trail), diagonals=True)
    assert_array_equal(trail[-1], goals)
    assert tuple(finished) == order.move_counts and order.crossings
    for wrong in ([0], [-1] * 30, [0.5] * 30, [10**6] * 30):
        with pytest.raises(ValueError, match="finished"):
            order.may_move(wrong)


@pytest.mark.parametrize("shape", [(8, 8), (2, 5, 5)])
def test_an_endless_fleet_delivers_without_a_collision(shape):
    walls, starts, goals = crowd(4, shape, agents=12)
    grid, cells = wayfield.Grid(walls=walls), np.argwhere(~walls)[:, ::-1]
    fleet = wayfield.Fleet(wayfield.Pathfinder(grid, moves=2 * len(shape)), starts, seed=1)
    fleet.set_goal(range(12), goals)
    trail, deliveries, random = [fleet.cells], 0, np.random.default_rng(4)
    for _ in range(40):
        trail.append(fleet.tick(work_limit=5))
        arrived = fleet.arrived
        assert_array_equal(trail[-1][arrived], goals[arrived])
        goals[arrived] = random.choice(cells, len(arrived))
        fleet.set_goal(arrived, goals[arrived])
        deliveries += len(arrived)
    verify(walls, np.array(trail))
    assert deliveries > 24 and repr(fleet) == "<Fleet of 12 agents at tick 40>"
    fleet.remove_agent(3)
    assert fleet.cells[3].tolist() == [-1] * len(shape)


def test_an_endless_fleet_is_steered_between_ticks():
    grid = wayfield.Grid(6, 1)
    fleet = wayfield.Fleet(wayfield.Pathfinder(grid), order="yx")
    assert [fleet.add_agent((0, x)) for x in (0, 1)] == [0, 1]
    fleet.set_goal(0, (0, 3))
    fleet.set_goals(1, [(0, 5), (0, 4)])
    assert fleet.tick().tolist() == [[0, 1], [0, 2]]
    assert sorted(fleet.undo_move(1)) == [0, 1] and fleet.cells[:, 1].tolist() == [0, 1]
    fleet.hold([1])
    assert fleet.tick()[:, 1].tolist() == [0, 1]
    assert fleet.shut_in.tolist() == fleet.stalled(1).tolist() == [0]
    grid.set_blocked((4, 0))
    assert fleet.unreachable.tolist() == [1]
    for agents, goals in (([0, 7], (0, 0)), ([0, -1], (0, 0)), (0, [(0, 0), (0, 1)]), (0, (9, 9))):
        with pytest.raises(ValueError, match="agent|goals"):
            fleet.set_goal(agents, goals)
    with pytest.raises(TypeError, match="use `set_goal`"):
        fleet.set_goals([0, 1], [(0, 0), (0, 1)])
    assert fleet.goals(0).tolist() == [[0, 3]] and len(fleet.goals(1)) == 2
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(fleet)


@pytest.mark.parametrize("order", ["xy", "yx"])
def test_robots_with_a_radius_plan_and_mend_in_metres(load, tmp_path, order):
    (tmp_path / "map.pgm").write_text("P2 60 60 255" + " 254" * 3600)
    (tmp_path / "map.yaml").write_text(
        "image: map.pgm\nresolution: 0.05\norigin: [10, 10, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.2\n"
    )
    ends = [(10.4, 11.2), (12.1, 11.2)]
    keywords = {"radius": 0.3, "coords": "map", "order": order, "work_limit": 5}
    with pytest.raises(ValueError, match=r"cells of 0\.849 .* `resolution`"):
        wayfield.fleet(load(tmp_path / "map.yaml"), ends, ends[::-1], **keywords)

    floor = load(tmp_path / "map.yaml", resolution=0.849)
    plan = wayfield.fleet(floor, ends, ends[::-1], **keywords)
    places = np.array([plan.places_at(tick) for tick in range(plan.makespan + 1)])
    gaps = places[:, 0] - places[:, 1]
    assert np.linalg.norm(np.linspace(gaps[:-1], gaps[1:], 11), axis=-1).min() >= 0.6
    for agent, points in enumerate(plan.points):
        np.testing.assert_allclose(points, places[: len(points), agent])
    mended = wayfield.fleet(floor, plan.places_at(1), ends[::-1], previous=plan, **keywords)
    assert_array_equal(mended.at(0), plan.at(1))


def test_a_plan_without_a_frame_has_cells_for_places():
    plan = wayfield.fleet(walls=SIDING, **ENDS)
    assert plan.points is None
    assert_array_equal(plan.places_at(2), plan.at(2))
