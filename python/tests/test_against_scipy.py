"""Every kind of answer, against SciPy's Dijkstra on a graph that is built here from the rules."""

import itertools
import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse.csgraph import csgraph_from_dense, dijkstra

import wayfield


class World:
    def __init__(self, seed, shape, kind, rules):
        random = np.random.default_rng(seed)
        self.shape, self.rules = shape, rules
        self.walls = random.random(shape) < 0.25
        self.costs = random.integers(0, 20, shape) / 2 if "costs" in kind else None
        self.heights = random.integers(0, 4, shape) if "heights" in kind else None
        self.places = random.integers(0, shape[::-1], (6, 2))

    def layers(self):
        return {"walls": self.walls, "costs": self.costs, "heights": self.heights}

    def step(self, x, y, to_x, to_y):
        rules, (rows, columns) = self.rules, self.shape
        if not (0 <= to_x < columns and 0 <= to_y < rows):
            return math.inf
        length = math.hypot(to_x - x, to_y - y)
        corners = int(self.walls[y, to_x]) + int(self.walls[to_y, x])
        rise = 0 if self.heights is None else self.heights[to_y, to_x] - self.heights[y, x]
        if (
            self.walls[y, x]
            or self.walls[to_y, to_x]
            or not 0 < length < (1.1 if rules["moves"] == 4 else 1.5)
            or corners > ["never", "one", "always"].index(rules["cut_corners"])
            or rise > rules["max_climb"]
        ):
            return math.inf
        ends = [1, 1] if self.costs is None else self.costs[[y, to_y], [x, to_x]]
        if rules["walk"] == "tobler":
            length *= 0.6 * math.exp(3.5 * abs(rise / length + 0.05))
        return length * (ends[1] if rules["charge"] == "entered" else np.mean(ends))

    def all_pairs(self):
        """The cost from each y, x to each y, x."""
        steps = np.full(self.shape * 2, np.inf)
        for (y, x), dx, dy in itertools.product(np.ndindex(self.shape), *[(-1, 0, 1)] * 2):
            if (cost := self.step(x, y, x + dx, y + dy)) < math.inf:
                steps[y, x, y + dy, x + dx] = cost
        graph = csgraph_from_dense(steps.reshape(self.walls.size, -1), null_value=np.inf)
        costs = dijkstra(graph).reshape(self.shape * 2)
        costs[self.walls] = np.inf
        return costs

    def matrix(self):
        x, y = self.places.T
        return self.all_pairs()[y, x][:, y, x]

    def check(self, route, expected):
        assert_allclose(route.cost, expected, rtol=1e-6)
        assert bool(route) == (expected < math.inf)
        if route:
            walked = sum(self.step(*a, *b) for a, b in itertools.pairwise(route.path))
            assert_allclose(walked, expected, rtol=1e-6)
            assert not self.walls[route.indices].any()


worlds = st.builds(
    World,
    st.integers(0, 2**32),
    st.tuples(st.integers(1, 12), st.integers(1, 12)),
    st.sampled_from(["walls", "costs", "heights", "costs and heights"]),
    st.fixed_dictionaries(
        {
            "moves": st.sampled_from([4, 8]),
            "cut_corners": st.sampled_from(["never", "one", "always"]),
            "charge": st.sampled_from(["entered", "mean"]),
            "max_climb": st.sampled_from([math.inf, 1]),
            "walk": st.sampled_from(["distance", "distance", "tobler"]),
        }
    ),
)


def finder_of(world):
    return wayfield.Pathfinder(wayfield.Grid(**world.layers()), **world.rules)


@given(worlds)
def test_one_call(world):
    start, goal = world.places[:2]
    route = wayfield.route(start=start, goal=goal, **world.layers(), **world.rules)
    world.check(route, world.matrix()[0, 1])
    if route:
        assert_array_equal(route.path[[0, -1]], [start, goal])


@given(worlds, st.sampled_from(["auto", "ucs", "astar"]))
def test_any_start_to_any_goal(world, algorithm):
    route = finder_of(world).route(world.places[:3], world.places[3:], algorithm=algorithm)
    world.check(route, world.matrix()[:3, 3:].min())


@given(worlds)
def test_batches_and_matrices(world):
    finder, expected = finder_of(world), world.matrix()
    assert_allclose(finder.matrix(world.places, world.places[:4], threads=2), expected[:, :4])
    routes = finder.routes(world.places[:3], world.places[3:], threads=2)
    assert_allclose(routes.costs, expected[:3, 3:].diagonal())
    for route, cost in zip(routes, routes.costs, strict=True):
        world.check(route, cost)
    assert_allclose(finder.routes(world.places[0], world.places).costs, expected[0])


@given(worlds, st.sampled_from([math.inf, 3.3]))
def test_fields(world, limit):
    finder, costs, (x, y) = finder_of(world), world.all_pairs(), world.places[:2].T
    costs[costs > limit] = np.inf
    outward = finder.field_from(world.places[:2], max_cost=limit)
    assert_allclose(outward.costs, costs[y, x].min(axis=0), rtol=1e-6)
    inward = finder.field_to(world.places[:2], max_cost=limit)
    assert_allclose(inward.costs, costs[:, :, y, x].min(axis=2), rtol=1e-6)
    assert inward.reached == (inward.directions != 255).sum() == (inward.nearest >= 0).sum()

    for row, column in np.argwhere(np.isfinite(inward.costs)):
        cell, walked = (column, row), 0
        while (onward := inward.next(cell)) is not None:
            cell, walked = onward, walked + world.step(*cell, *onward)
        assert_allclose(walked, inward.cost((column, row)), rtol=1e-6)
        assert_array_equal(cell, world.places[inward.nearest[row, column]])


@given(worlds)
def test_index_and_edits(world):
    grid = wayfield.Grid(**world.layers())
    index = wayfield.Index(grid, **world.rules)
    finder = wayfield.Pathfinder(index)
    world.check(finder.route(*world.places[:2]), world.matrix()[0, 1])

    grid.set_blocked(world.places[:2], False)
    grid.set_blocked(world.places[2:])
    world.walls[tuple(world.places[:2].T[::-1])] = False
    world.walls[tuple(world.places[2:].T[::-1])] = True
    assert index.outdated
    world.check(finder.route(*world.places[:2]), world.matrix()[0, 1])


@given(worlds, st.integers(1, 9))
def test_search_in_slices(world, budget):
    search = wayfield.Search(finder_of(world), *world.places[:2])
    while not search.advance(budget):
        assert not search.done
    world.check(search.route, world.matrix()[0, 1])
