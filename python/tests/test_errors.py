import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wayfield
from wayfield import _types

GOOD = {"costs": np.ones((2, 5)), "start": (0, 0), "goal": (4, 1)}


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"goal": (1, 4)}, ValueError, 'did you mean order="yx"'),
        ({"order": "yx"}, ValueError, 'did you mean order="xy"'),
        ({"goal": [(0, 0), (-1, 0)]}, ValueError, "`goal[1]` is (-1, 0), which is outside"),
        ({"goal": (2**32, 0)}, ValueError, "`goal` is (4294967296, 0)"),
        ({"goal": (1.5, 0)}, ValueError, "`goal` has 1.5"),
        ({"goal": (1, 0, 0, 1)}, ValueError, "`goal` is (1, 0, 0, 1)"),
        ({"goal": (True, False)}, ValueError, "`goal` is a mask"),
        ({"goal": "ab"}, TypeError, "`goal` is 'ab'"),
        ({"goal": []}, ValueError, "`goal` holds no place"),
        ({"start": None}, TypeError, "`start` is missing"),
        ({"via": [(9, 9)]}, ValueError, "`via[0]`"),
        ({"costs": [[1, 2], [3]]}, ValueError, "`costs` has rows of different lengths"),
        ({"costs": np.ones((2, 2, 3, 1))}, ValueError, "`costs` has the shape (2, 2, 3, 1)"),
        ({"costs": np.ones((0, 3))}, ValueError, "`costs`: a grid of 3 x 0 cells is empty"),
        ({"costs": np.broadcast_to(1, (10**6, 10**6))}, ValueError, "too large"),
        ({"costs": [[1j]]}, TypeError, "`costs`"),
        ({"costs": [[1, -2]]}, ValueError, "`costs`: negative cost -2 at 1,0"),
        ({"costs": None}, TypeError, "walls=, costs=, heights="),
        ({"costs": None, "source": np.ones((2, 5))}, TypeError, "array needs a name"),
        ({"walls": np.ones((5, 2))}, ValueError, "but `walls` has (5, 2)"),
        ({"classes": np.full((2, 5), 70000)}, ValueError, "`classes` has 70000 at 0,0"),
        ({"cell_size": 0}, ValueError, "`cell_size`"),
        ({"cell_size": np.ones((3, 2))}, ValueError, "`cell_size`"),
        ({"moves": 6}, ValueError, "`moves`"),
        ({"moves": 5}, ValueError, "`moves` is 5"),
        ({"moves": 4.5}, TypeError, "`moves` is 4.5"),
        ({"walk": "run"}, ValueError, "one of 'distance', 'tobler', 'naismith'"),
        ({"keep_away": 3}, TypeError, "`keep_away`"),
        ({"closest": "no"}, TypeError, "`closest`"),
        ({"max_cost": np.nan}, ValueError, "`max_cost`"),
        ({"algorithm": "bfs"}, ValueError, "bfs is exact only"),
        ({"threads": -1}, ValueError, "`threads`"),
        ({"coords": "map"}, ValueError, "no frame"),
        ({"max_clim": 1}, TypeError, "Did you mean `max_climb`?"),
    ],
)
def test_bad_input_is_named(keywords, error, words):
    with pytest.raises(error, match=re.escape(words)):
        wayfield.route(**{**GOOD, **keywords})


def test_no_hint_where_a_swap_would_not_help():
    with pytest.raises(ValueError, match=r"to \(4, 1\)$"):
        wayfield.route(**{**GOOD, "goal": (9, 9)})


def test_other_calls_refuse_too():
    finder = wayfield.Pathfinder(wayfield.Grid(5, 2))
    for call, words in [
        (lambda: finder.routes([(0, 0)] * 2, [(0, 0)] * 3), "2 `starts`, but 3 `goals`"),
        (lambda: finder.routes((0, 0), (1, 1), algorithm="bfs"), "bfs"),
        (lambda: finder.matrix([(0, 0)], [(1, 4)]), 'order="yx"'),
        (lambda: finder.field_to((0, 0), max_cost=-1), "`max_cost`"),
        (lambda: finder.grid.set_cost((0, 0), -1), "negative cost"),
        (lambda: wayfield.Search(finder, (0, 0), (1, 1), snap=-1), "`snap`"),
        (lambda: wayfield.Pathfinder(wayfield.Index(finder.grid), moves=4), "`rules`"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=2) | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner),
    max_leaves=5,
)


@settings(max_examples=600)
@pytest.mark.filterwarnings("ignore:.*(in the map's units|looks like radians)")
@given(st.sampled_from([*_types.OneRouteKeywords.__annotations__, "start", "rules"]), anything)
def test_any_value_gives_a_route_or_names_its_argument(name, value):
    try:
        route = wayfield.route(**{**GOOD, name: value})
    except (TypeError, ValueError) as error:
        assert name in str(error) or (name == "costs" and "`goal`" in str(error))
    else:
        assert route.cost >= 0


@pytest.mark.parametrize("count", [1, 2, 3])
def test_rows_and_columns_are_not_taken_for_places(count):
    grid = wayfield.Grid(6, 6)
    rows_and_columns = np.where(np.eye(6)[:count])
    for call in (grid.set_blocked, lambda goal: wayfield.route(grid, (5, 5), goal)):
        with pytest.raises(ValueError, match="pass the mask, or np.argwhere"):
            call(rows_and_columns)


def test_common_slips_are_shown_the_way_out():
    finder = wayfield.Pathfinder(wayfield.Grid(4, 6))
    for call, hint in [
        (lambda: finder.route((0, 0), (1, 1), moves=4), "Pathfinder(grid, moves=...)"),
        (lambda: finder.route("a", (1, 1)), 'markers=["a"]'),
        (lambda: wayfield.Grid((4, 6)), "Grid(6, 4)"),
    ]:
        with pytest.raises(TypeError, match=re.escape(hint)):
            call()


def test_a_path_is_read_only():
    with pytest.raises(ValueError, match="read-only"):
        wayfield.route(**GOOD).path[0] = 1
