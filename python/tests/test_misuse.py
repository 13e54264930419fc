"""Threads, signals and half-built objects. What could crash or hang runs in its own process."""

import contextlib
import pickle
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wayfield
from wayfield import _core

SET_UP = """
import signal, threading, time, numpy as np, wayfield
grid = wayfield.Grid(costs=np.random.default_rng(1).uniform(1, 9, (700, 700)))
finder = wayfield.Pathfinder(grid)
def endless(threads=1):
    finder.routes([(0, 0)] * 100_000, (699, 699), algorithm="dijkstra", threads=threads)
"""


def run(code):
    command = [sys.executable, "-c", SET_UP + textwrap.dedent(code)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.fixture
def finder():
    costs = np.random.default_rng(1).uniform(1, 9, (300, 300))
    return wayfield.Pathfinder(wayfield.Grid(costs=costs))


def test_threads_share_a_pathfinder_while_others_edit(finder):
    grid, ends = finder.grid, ((0, 0), (299, 299))
    plain = finder.route(*ends).cost
    wall = wayfield.Rect(150, 0, 1, 299)
    grid.set_blocked(wall)
    walled = finder.route(*ends).cost

    def job(number):
        if number % 4 == 0:
            grid.set_blocked(wall, number % 8 == 0)
            grid.set_height((0, 0), number)
            return plain
        if number % 4 == 1:
            return finder.field_from(ends[0], threads=2).cost(ends[1])
        return finder.route(*ends).cost if number % 4 == 2 else finder.matrix(*ends)[0, 0]

    with ThreadPoolExecutor(6) as pool:
        costs = np.array(list(pool.map(job, range(200))))
    assert walled > plain
    assert (np.isclose(costs, plain) | np.isclose(costs, walled)).all()


def test_threads_share_a_search(finder):
    search = wayfield.Search(finder, (0, 0), (299, 299))

    def job(number):
        while True:
            with contextlib.suppress(RuntimeError):
                if number % 50 == 7:
                    search.restart((0, 0), (299, 299))
                return search.advance(5000)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(job, range(200)))
    assert search.advance(10**9)
    assert search.route.cost == pytest.approx(finder.route((0, 0), (299, 299)).cost)


def test_an_edit_waits_for_a_search(finder):
    editor = threading.Thread(target=finder.grid.set_blocked, args=[(299, 299)])

    def progress(share):
        if editor.ident is None:
            editor.start()
            editor.join(0.2)
            assert editor.is_alive()
            assert finder.route((0, 0), (1, 1))

    assert finder.routes((0, 0), [(299, 299)] * 3, progress=progress).costs.max() < np.inf
    editor.join()
    assert finder.route((0, 0), (299, 299)).status == "goal_blocked"


def test_an_edit_from_inside_a_search_is_refused(finder):
    with pytest.raises(RuntimeError, match="inside a search"):
        finder.routes((0, 0), [(9, 9)] * 3, progress=lambda _: finder.grid.set_blocked((1, 1)))
    finder.grid.set_blocked((1, 1))
    assert finder.grid.revision == 1


@pytest.mark.parametrize(
    "call",
    [
        "endless()",
        "endless(2)",
        "finder.route((0, 0), (0, 0), via=[(699, 699), (0, 0)] * 50_000, algorithm='dijkstra')",
        "finder.matrix([(0, 0)] * 9000, [(9, 9)] * 9000)",
        "finder.routes([(0, 0)] * 9000, (699, 699), step_rule=lambda step: step.cost)",
    ],
)
def test_ctrl_c_stops_a_search_that_has_released_the_gil(call):
    code = f"""
        threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            {call}
        except KeyboardInterrupt:
            grid.set_cost((1, 0), 4)
            print(finder.route((0, 0), (1, 0)).cost)
    """
    assert run(code) == "4.0"


def test_python_may_exit_while_threads_search():
    code = """
        def short():
            while True:
                finder.route((0, 0), (9, 9))
        def ruled():
            finder.routes([(0, 0)] * 9000, (699, 699), step_rule=lambda step: step.cost)
        for job in (endless, short, short, ruled):
            threading.Thread(target=job, daemon=True).start()
        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(0.5)
        slow = Slow()
        time.sleep(0.2)
        print("ended")
    """
    assert run(code) == "ended"


def classes_of(module):
    return [kind for kind in vars(module).values() if isinstance(kind, type)]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("kind", classes_of(wayfield) + classes_of(_core))
def test_half_built_objects_raise(kind):
    if issubclass(kind, tuple):
        return
    errors = []
    uses = [repr, bool, pickle.dumps, wayfield.Pathfinder, wayfield.Index, wayfield.Search]
    for name in dir(kind):
        if not name.startswith("_"):
            for arguments in [(), (0, 0), ((0, 0),), ((0, 0), (0, 0))]:
                uses.append(lambda half, n=name, a=arguments: getattr(half, n)(*a))
    for use in uses:
        try:
            use(kind.__new__(kind))
        except Exception as error:
            errors.append(type(error))
    assert errors and set(errors) <= {AttributeError, TypeError, ValueError}


def test_building_an_object_again_leaves_its_users_whole(finder):
    search = wayfield.Search(finder, (0, 0), (299, 299))
    finder.grid.__init__(2, 2)
    assert finder.route((0, 0), (299, 299))
    finder.__init__(wayfield.Grid(1, 1))
    assert search.advance(10**9) and search.route.path[-1].tolist() == [299, 299]
