import copy
import pickle
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import wayfield

HERE = Path(__file__).parent


def samples():
    """One of each kind that pickles."""
    grid = wayfield.Grid(
        walls=[[0, 1, 0], [0, 0, 0]],
        costs=np.float32([[1, 2, 3], [4, 5, 6]]),
        heights=[[0, 0, 1], [0, 1, 2]],
        classes=[[0, 0, 1], [0, 0, 0]],
        cell_size=(2, 3),
    )
    finder = wayfield.Pathfinder(grid, moves=4, class_costs=[1, 2], walk="distance", order="yx")
    return {
        "grid": grid,
        "rules": finder.rules,
        "finder": finder,
        "index": wayfield.Index(grid, finder.rules),
        "route": finder.route((0, 0), (0, 2), smooth=True),
        "routes": finder.routes((0, 0), [(0, 2), (0, 1)]),
        "field": finder.field_from([(0, 0), (0, 2)], max_cost=13),
        "map": wayfield.parse("S#E\n...\n"),
        "frame": wayfield.Frame((5, 6), (2, 0), (0, -2), "m"),
    }


def check(found):
    fresh = samples()
    for name in ("walls", "costs", "heights", "classes", "cell_size"):
        assert_array_equal(getattr(found["grid"], name), getattr(fresh["grid"], name), strict=True)
    assert (found["rules"], found["frame"]) == (fresh["rules"], fresh["frame"])
    assert found["finder"].grid is found["grid"] is found["index"].grid
    assert wayfield.route(found["index"], (0, 0), (2, 0)).cost == 52
    for route in (found["route"], found["routes"][0], found["finder"].route((0, 0), (0, 2))):
        assert (route.status, route.cost) == ("found", 52)
        assert route.path.tolist() == [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    assert_array_equal(found["route"].waypoints, fresh["route"].waypoints)
    assert found["routes"].statuses.tolist() == ["found", "goal_blocked"]
    for name in ("costs", "directions", "nearest", "bounds"):
        assert_array_equal(getattr(found["field"], name), getattr(fresh["field"], name))
    assert found["field"].next((1, 0)) == (0, 0)
    assert wayfield.route(found["map"]).cost == 4


@pytest.mark.parametrize("protocol", [0, 2, pickle.HIGHEST_PROTOCOL])
def test_round_trip(protocol):
    check(pickle.loads(pickle.dumps(samples(), protocol)))


def test_deep_copies():
    check(copy.deepcopy(samples()))


def test_a_result_travels_without_its_grid():
    route = wayfield.route(costs=np.ones((500, 500)), start=(0, 0), goal=(1, 1))
    assert len(pickle.dumps(route)) < 1000


def test_a_pathfinder_leaves_an_outdated_index_behind():
    finder = wayfield.Pathfinder(wayfield.Index(wayfield.Grid(3, 1)))
    finder.grid.set_blocked((1, 0))
    assert pickle.loads(pickle.dumps(finder)).route((0, 0), (2, 0)).status == "unreachable"


@pytest.mark.parametrize("name", samples())
def test_newer_and_damaged_pickles_are_refused(name):
    sample = samples()[name]
    restore = type(sample).__new__(type(sample)).__setstate__
    version, state = sample.__getstate__()
    with pytest.raises(ValueError, match="upgrade wayfield"):
        restore((version + 1, state))
    restore((version - 1, state))
    for damaged in [None, (version, None), (version, {"unknown": 1})]:
        with pytest.raises(ValueError, match="damaged"):
            restore(damaged)


def test_an_index_pickles_without_a_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert wayfield.route(pickle.loads(pickle.dumps(samples()["index"])), (0, 0), (2, 0)).cost == 52


def test_a_damaged_index_is_refused():
    version, state = samples()["index"].__getstate__()
    state["content"] = state["content"][:-3]
    with pytest.raises(ValueError, match="damaged"):
        wayfield.Index.__new__(wayfield.Index).__setstate__((version, state))


def test_the_dask_example(monkeypatch):
    from distributed import Client

    monkeypatch.setattr(sys, "path", [str(HERE.parent / "examples"), *sys.path])
    import dask_matrix

    random = np.random.default_rng(2)
    grid, rules = wayfield.Grid(costs=random.uniform(1, 9, (60, 80))), wayfield.Rules(moves=4)
    starts, goals = random.integers(0, 60, (2, 50, 2))
    local = {"host": "127.0.0.1", "dashboard_address": None}
    # Even with no dashboard, a scheduler serves its health on a port, which must be a free one.
    local["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}
    with Client(n_workers=2, threads_per_worker=1, **local) as client:
        costs = dask_matrix.cost_matrix(client, grid, rules, starts, goals)
    np.testing.assert_allclose(costs, wayfield.Pathfinder(grid, rules).matrix(starts, goals))
