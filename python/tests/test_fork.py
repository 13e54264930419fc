"""A child process can use a grid that other threads were searching when it was forked."""

import multiprocessing
import threading

import numpy as np
import pytest

import wayfield

pytestmark = pytest.mark.skipif(
    "fork" not in multiprocessing.get_all_start_methods(), reason="this system has no fork"
)


def succeeds_in_a_child(job):
    child = multiprocessing.get_context("fork").Process(target=job)
    child.start()
    child.join(60)
    child.kill()
    return child.exitcode == 0


def test_a_child_edits_a_grid_that_was_being_searched():
    grid = wayfield.Grid(9, 9)
    finder = wayfield.Pathfinder(grid, moves=4)
    inside, may_end = threading.Event(), threading.Event()

    def pause(share):
        inside.set()
        may_end.wait()

    def edit_and_search():
        grid.set_blocked((4, 0))
        assert finder.route((0, 0), (8, 0)).cost == 10

    search = threading.Thread(target=lambda: finder.matrix([(0, 0)], [(8, 8)], progress=pause))
    search.start()
    inside.wait()
    try:
        assert succeeds_in_a_child(edit_and_search)
    finally:
        may_end.set()
        search.join()


def test_a_child_searches_a_grid_that_was_being_mended():
    grid = wayfield.Grid(costs=np.ones((600, 600)))
    finder = wayfield.Pathfinder(grid, radius=2, keep_away=(5, 1))
    done = threading.Event()

    def keep_mending():
        while not done.is_set():
            grid.set_cost(wayfield.Rect(0, 0, 600, 600), 3 - grid.cost_at((0, 0)))
            finder.route((0, 0), (3, 0))

    def search():
        assert finder.route((0, 0), (3, 0)).steps == 3

    mender = threading.Thread(target=keep_mending)
    mender.start()
    try:
        assert all(succeeds_in_a_child(search) for _ in range(5))
    finally:
        done.set()
        mender.join()
