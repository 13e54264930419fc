import gc
import math
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wayfield


@pytest.fixture
def finder():
    return wayfield.Pathfinder(wayfield.Grid(40, 40), moves=4)


def searched(finder, **keywords):
    search = wayfield.Search(finder, (0, 0), (39, 39), **keywords)
    while not search.advance(7):
        pass
    return search.route.cost


CALLS = [
    lambda finder, **more: finder.route((0, 0), (39, 39), threads=2, **more).cost,
    lambda finder, **more: finder.routes([(0, 0)] * 3, (39, 39), threads=0, **more).costs[2],
    lambda finder, **more: finder.field_from((0, 0), threads=2, **more).cost((39, 39)),
    lambda finder, **more: finder.field_to((39, 39), **more).cost((0, 0)),
    lambda finder, **more: finder.matrix([(0, 0)] * 3, [(39, 39)] * 3, threads=3, **more)[1, 2],
    lambda finder, **more: wayfield.route(finder.grid, (0, 0), (39, 39), moves=4, **more).cost,
    searched,
]


@pytest.mark.parametrize("call", CALLS)
def test_a_rule_prices_each_kind_of_call_on_the_callers_thread(finder, call):
    threads = set()

    def dear_eastward(step):
        threads.add(threading.get_ident())
        return step.cost * (3 if step.end[0] > step.start[0] else 1)

    assert call(finder, step_rule=dear_eastward, least_cost=1) == 39 * 4
    assert threads == {threading.get_ident()}
    assert call(finder, step_rule=lambda step: math.inf) == math.inf
    assert call(finder) == 78


@pytest.mark.parametrize("kind", [KeyError, KeyboardInterrupt, StopIteration])
@pytest.mark.parametrize("call", CALLS)
def test_an_exception_comes_out_as_itself(finder, call, kind):
    error, asked = kind("mine"), []

    def failing(step):
        asked.append(step)
        if len(asked) == 20:
            raise error
        return step.cost

    with pytest.raises(kind) as caught:
        call(finder, step_rule=failing)
    assert caught.value is error and caught.traceback[-1].name == "failing" and len(asked) == 20
    finder.grid.set_blocked((5, 5))
    assert call(finder) == 78


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("price", "error", "words"),
    [
        (None, TypeError, "gave None for the step from"),
        (True, TypeError, "math.inf to bar it"),
        (math.nan, ValueError, "gave nan"),
        (-1, ValueError, "gave -1"),
        (1.9, ValueError, "at least 2, which is `least_cost` times its length"),
    ],
)
def test_a_bad_price_is_named(finder, call, price, error, words):
    with pytest.raises(error, match=words):
        call(finder, step_rule=lambda step: price, least_cost=2)


def test_bad_keywords_are_named(finder):
    for keywords, error, words in [
        ({"step_rule": 3}, TypeError, "`step_rule` is 3"),
        ({"least_cost": 1}, TypeError, "there is none"),
        ({"step_rule": abs, "least_cost": "1"}, TypeError, "`least_cost`"),
        ({"step_rule": abs, "least_cost": -1}, ValueError, "least_cost"),
    ]:
        with pytest.raises(error, match=words):
            finder.route((0, 0), (1, 1), **keywords)


def test_a_step_is_told_in_the_querys_order():
    grid, steps = wayfield.Grid(costs=[[1, 3, np.inf, 1]], cell_size=2), set()
    grid.add_link((1, 0), (3, 0), 5, one_way=True)
    route = wayfield.route(
        grid, (0, 0), (0, 3), order="yx", step_rule=lambda step: steps.add(step) or np.float32(1)
    )
    assert route.cost == 2 and route.links == ((1, 0),)
    assert {
        wayfield.Step((0, 0), (0, 1), 2, 6, None, (0, 1)),
        ((0, 1), (0, 3), 0, 5, 0, (0, 0)),
    } <= steps


def test_a_rule_may_ask_its_pathfinder_but_not_edit(finder):
    def by_route(step):
        return finder.route(step.start, step.end).cost * 2

    assert finder.route((0, 0), (3, 0), step_rule=by_route, least_cost=2).cost == 6
    for call in CALLS:
        with pytest.raises(RuntimeError, match="inside a search"):
            call(finder, step_rule=lambda step: finder.grid.set_blocked((9, 9)))


def test_threads_keep_their_own_rules_while_others_edit(finder):
    def job(number):
        if number % 3 == 0:
            finder.grid.set_blocked((20, 20), number % 2 == 0)
            return 78
        return CALLS[number % len(CALLS) % 5](finder, step_rule=lambda step: number) / number

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(job, range(24))) == [78] * 24


def test_a_search_ends_at_an_exception_and_can_restart(finder):
    search = wayfield.Search(finder, (0, 0), (9, 9), step_rule=lambda step: search.advance(1))
    with pytest.raises(RuntimeError, match="is advancing this search"):
        search.advance(1000)
    assert search.advance(1) and search.route.status == "invalid_query"
    search.restart((0, 0), (9, 9), step_rule=lambda step: 2)
    gc.collect()
    assert search.advance(10**6) and search.route.cost == 36


def test_a_search_whose_rule_refers_to_it_is_collected(finder):
    class Unit:
        def price(self, step):
            return step.cost

    unit = Unit()
    unit.search = wayfield.Search(finder, (0, 0), (9, 9), step_rule=unit.price)
    unit.search.advance(3)
    watched = weakref.ref(unit)
    del unit
    gc.collect()
    assert watched() is None
