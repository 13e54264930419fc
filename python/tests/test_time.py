"""One agent among busy cells, held to a plain Dijkstra over cells and ticks."""

import copy
import gc
import heapq
import json
import math
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas
import pytest
from numpy.testing import assert_array_equal

import wayfield

DOOR = [(2, 0, 0, 4)]
THROUGH_THE_DOOR = [0, 1, 1, 1, 1, 2, 3]


@pytest.fixture
def hall():
    return wayfield.Pathfinder(wayfield.Grid(4, 1), moves=4)


def cheapest(costs, taken, start, goal, start_time, wait_cost):
    queue, seen = [(0.0, start_time, start)], set()
    while queue:
        cost, tick, (x, y) = heapq.heappop(queue)
        if (x, y, tick) in seen or taken(x, y, tick) or tick > 60:
            continue
        if (x, y) == goal:
            return cost
        seen.add((x, y, tick))
        heapq.heappush(queue, (cost + wait_cost, tick + 1, (x, y)))
        for to in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= to[0] < costs.shape[1] and 0 <= to[1] < costs.shape[0]:
                heapq.heappush(queue, (cost + costs[to[::-1]], tick + 1, to))
    return math.inf


@pytest.mark.parametrize("seed", range(12))
def test_routes_are_the_cheapest_that_keep_off_busy_cells(seed):
    random = np.random.default_rng(seed)
    costs, period = random.integers(1, 4, (3, 5)), (None, 9)[seed % 2]
    rows = random.integers(0, (5, 3, 6, 4), (14, 4))
    rows[:, 3] += rows[:, 2]

    def taken(x, y, tick):
        tick = tick % period if period else tick
        return any(row[:2] == [x, y] and row[2] <= tick <= row[3] for row in rows.tolist())

    timing = {"start_time": seed % 3, "wait_cost": (0.5, 1, 5)[seed // 4]}
    route = wayfield.route(
        costs=costs, start=(0, 0), goal=(4, 2), moves=4, busy=rows, period=period, **timing
    )
    assert route.cost == cheapest(costs, taken, (0, 0), (4, 2), **timing)
    if route:
        assert not any(taken(*at, tick) for at, tick in zip(route.path, route.ticks, strict=True))
        assert route.profile.cost[-1] == route.cost and np.isfinite(route.profile.cost).all()


def test_busy_cells_mean_the_same_in_every_form(hall, tmp_path):
    file = tmp_path / "door.csv"
    file.write_text("x,y,time,until\n2,0,0,3\n2,0,4,\n0,0,9,forever\n")
    rows = [(2, 0, 0, 3), (2, 0, 4), (0, 0, 9, math.inf)]
    padded = np.array([(2, 0, 0, 3), (2, 0, 4, np.nan), (0, 0, 9, np.inf)])
    frame = pandas.DataFrame(padded, columns=["x", "y", "time", "until"])
    nested = [((2, 0), 0, 3), ((2, 0), 4, None)]
    forms = [file, str(file), [file], rows, padded, frame, nested, DOOR[0], ((2, 0), 0, 4)]
    for busy in [*forms, wayfield.Reservations(hall, frame), np.array(DOOR, np.uint8)]:
        assert hall.route((0, 0), (3, 0), busy=busy).arrival == 6
    for busy in (file, frame, [(0, 2, 0, 4)], wayfield.Reservations(hall, rows)):
        assert hall.route((0, 0), (0, 3), busy=busy, order="yx").path[-1].tolist() == [0, 3]
        assert hall.route((0, 0), (0, 3), busy=busy, order="yx").waited == 3
    assert hall.route((0, 0), (3, 0), busy=[], start_time=5).ticks.tolist() == [5, 6, 7, 8]
    assert hall.route((0, 0), (3, 0), busy=(2, 0, 8, 4), period=9).arrival == 6
    assert hall.route((3, 0), (0, 0), busy=rows, start_time=20).status == "unreachable"


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"busy": [(4, 0, 1)]}, ValueError, r"`busy\[0\]` is \(4, 0\), which is outside"),
        ({"busy": [(1, 0, 1), (1, 0, 1.5)]}, ValueError, r"`busy\[1\]` has 1.5 as its time"),
        ({"busy": [(1, 0, 1, -1)]}, ValueError, "as its until"),
        ({"busy": [(1, 0, 5, 2)]}, ValueError, r"`busy\[0\]` has the `until` 2"),
        ({"busy": [(1, 0)]}, TypeError, r"\(x, y, time, until\)"),
        ({"busy": [((1, 0, 0), 3)]}, TypeError, r"\(x, y, time, until\)"),
        ({"busy": np.zeros((1, 4), bool)}, TypeError, "busy"),
        ({"busy": 3}, TypeError, "a file, a table or rows"),
        ({"busy": "nothing.csv"}, ValueError, "nothing.csv"),
        ({"busy": wayfield.Reservations(wayfield.Grid(2, 2))}, ValueError, "of the shape"),
        ({"busy": wayfield.Reservations(wayfield.Grid(4, 1)), "period": 3}, ValueError, "table"),
        ({"busy": DOOR, "period": 0}, ValueError, "`period` is 0"),
        ({"busy": DOOR, "start_time": 0.5}, TypeError, "`start_time`"),
        ({"busy": DOOR, "at_goal": "rest"}, ValueError, "'stay', 'leave'"),
        ({"busy": DOOR, "smooth": True}, ValueError, "`smooth`"),
        ({"busy": [(2, 0, 0, 2**40)]}, ValueError, "ticks"),
        ({"period": 3}, ValueError, "among `busy` cells"),
        ({"start_time": 3}, ValueError, "among `busy` cells"),
        ({"wait_cost": 3}, ValueError, "among `busy` cells"),
        ({"at_goal": "stay"}, ValueError, "among `busy` cells"),
    ],
)
def test_bad_input_is_named(hall, keywords, error, words):
    for call in (hall.route, hall.routes):
        with pytest.raises(error, match=words):
            call((0, 0), (3, 0), **keywords)


def test_calls_without_ticks_refuse_busy_cells(hall):
    with pytest.raises(ValueError, match="a corridor has no ticks"):
        hall.corridor((0, 0), (3, 0), busy=DOOR)
    with pytest.raises(TypeError, match="`busy`"):
        hall.field_from((0, 0), busy=DOOR)


def test_a_timed_route_has_its_ticks_everywhere(hall, tmp_path):
    busy = [(0, 0, 11, 20), (2, 0, 0, 14)]
    route = hall.route((0, 0), (3, 0), busy=busy, start_time=10, wait_cost=0.5)
    assert repr(route) == "<Route found: cost 4.5 from tick 10 to 16>"
    route.save(tmp_path / "route.json")
    assert json.loads((tmp_path / "route.json").read_text())["start_time"] == 10
    assert route.profile.cost.tolist() == [0, 1, 1.5, 2, 2.5, 3.5, 4.5]
    assert route.counts().tolist() == [[1, 1, 1, 1]] and route.to_shapely().length == 3
    assert hall.first_blocked(route) is None is wayfield.LivePath(hall, route).first_blocked()
    batch = hall.routes((0, 0), [(3, 0)], busy=busy, start_time=10, wait_cost=0.5)
    assert_array_equal(batch[0].profile.cost, route.profile.cost)
    for one in (route, *pickle.loads(pickle.dumps((route, batch[0]))), copy.deepcopy(batch)[0]):
        assert one.path[:, 0].tolist() == THROUGH_THE_DOOR
        assert (one.waits, one.waited, one.length) == ((((1, 0), 11, 14),), 3, 3)
        assert one.ticks.tolist() == list(range(10, 17)) and not one.poses[:, 2].any()
    ax = route.plot()
    assert [text.get_text() for text in ax.texts] == ["waits 3"]
    ax.figure.clear()
    plain = hall.route((0, 0), (3, 0))
    assert (plain.start_time, plain.arrival, plain.ticks, plain.waits) == (None, None, None, ())


def test_a_volume_has_three_numbers_in_each_place():
    shaft = wayfield.Pathfinder(wayfield.Grid(1, 2, 3), moves=6, order="zyx")
    table = wayfield.Reservations(shaft, [(1, 1, 0, 0, 3), ((1, 0, 0), 0, 3), (0, 0, 0, 0, 9)])
    assert not table.is_free((0, 1, 1), 3, order="xyz") and table.is_free((2, 1, 0), 3)
    assert shaft.route((2, 1, 0), (0, 1, 0), busy=table).waits == (((2, 1, 0), 0, 3),)


def test_units_that_are_planned_in_turn_never_meet():
    finder = wayfield.Pathfinder(wayfield.Grid(walls=[[0, 0, 0, 0], [1, 1, 0, 1]]), moves=4)
    table = wayfield.Reservations(finder)
    first = finder.route((0, 0), (3, 0), busy=table)
    ticket = table.add(first)
    second = finder.route((3, 0), (0, 0), busy=table)
    assert second.path[2].tolist() == [2, 1] and second.arrival == 5
    assert finder.first_busy(second, table) is None and finder.first_busy(first, table) == 0
    failed = finder.route((2, 1), (3, 0), busy=table)
    assert "busy" in failed.explain()
    with pytest.raises(ValueError, match="no path to reserve"):
        table.add(failed)
    assert table.remove(ticket) and not table.remove(ticket) and table.is_free((3, 0), 99)
    with pytest.raises(ValueError, match="`busy` cells has been edited"):
        failed.explain()


def test_a_table_keeps_its_tickets_in_copies_and_pickles():
    wide = wayfield.Pathfinder(wayfield.Grid(6, 3), agent_size=2)
    table = wayfield.Reservations(wide, [(0, 2, 1)], period=5)
    table.remove(table.add_busy((1, 2, 0)))
    spans = table.add_busy([(2, 2, 0), (3, 2, 2, 3)])
    path = table.add_path([(5, 2), (4, 2)], 3, "leave")
    body = table.add(wide.route((0, 0), (4, 0), busy=table))
    with pytest.raises(ValueError, match="`until`"):
        table.add_busy([(1, 2, 0), (1, 2, 9, 1)])
    for other in (table.copy(), copy.copy(table), pickle.loads(pickle.dumps(table))):
        assert repr(other) == "<Reservations: 2 paths, and 3 busy spans with the period 5>"
        for ticket, cell, tick in ((spans, (3, 2), 13), (path, (4, 2), 4), (body, (5, 1), 99)):
            assert not other.is_free(cell, tick) and other.remove(ticket)
            assert other.is_free(cell, tick) and not table.is_free(cell, tick)
        assert not other.is_free((0, 2), 6) and other.is_free((1, 2), 0)
        assert other.add_busy((0, 0, 0)) > body


def test_sliced_searches_keep_their_table_and_follow_it(hall):
    table = wayfield.Reservations(hall)
    search, planner = wayfield.Search(hall, (0, 0), (3, 0), busy=DOOR), wayfield.Planner(hall)
    tickets = [planner.request((0, 0), (3, 0), busy=busy) for busy in (table, [(2, 0, 0, 9)])]
    table.add_busy(DOOR)
    del table
    gc.collect()
    assert search.advance(999) and search.route.arrival == 6 and planner.advance(999)
    routes = planner.collect()
    assert [routes[ticket].arrival for ticket in tickets] == [6, 11]


def test_a_change_waits_for_the_searches_that_read_the_table(hall):
    table = wayfield.Reservations(hall)
    editor = threading.Thread(target=table.add_busy, args=[DOOR])

    def progress(_share):
        if editor.ident is None:
            with pytest.raises(RuntimeError, match="inside a search"):
                table.add_busy(DOOR)
            editor.start()
            editor.join(0.05)
            assert editor.is_alive()

    assert hall.routes((0, 0), [(3, 0)] * 3, busy=table, progress=progress).costs.max() == 3
    editor.join()
    assert hall.route((0, 0), (3, 0), busy=table).cost == 6


def test_threads_share_a_table():
    finder = wayfield.Pathfinder(wayfield.Grid(30, 30), moves=4)
    table = wayfield.Reservations(finder)

    def job(number):
        if number % 2:
            return finder.route((0, 0), (29, 29), busy=table).cost
        assert table.remove(table.add_busy([(x, 15, 0, 99) for x in range(30)]))
        return 58

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(job, range(60))) <= {58, 114}
