"""Every kind of answer, against SciPy's Dijkstra on a graph that is built here from the rules."""

import itertools
import math
import pickle

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse.csgraph import csgraph_from_dense, dijkstra

import wayfield

AROUND = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]
HEADINGS = {"east": (1, 0), "south": (0, 1), "west": (-1, 0), "north": (0, -1)}


class World:
    def __init__(self, seed, shape, kind, rules, shapes):
        random = np.random.default_rng(seed)
        self.hex, self.wrap = shapes.get("hex"), shapes.get("wrap", "none")
        if self.wrap != "none":
            shape = tuple(max(side + side % 2, 4) for side in shape)
        if self.hex:
            rules = rules | {"moves": 6, "cut_corners": "never"}
        self.shape, self.rules = shape, rules | {"leaps": shapes.get("leaps", [])}
        self.walls = random.random(shape) < 0.25
        self.costs = random.integers(0, 20, shape) / 2 if "costs" in kind else None
        self.heights = random.integers(0, 4, shape) if "heights" in kind else None
        self.places = random.integers(0, shape[::-1], (6, 2))

        def some(name):
            cells = random.integers(0, shape[::-1], (shapes.get(name, 0), 2))
            return [tuple(cell) for cell in cells.tolist()]

        self.one_way = {cell: str(random.choice([*HEADINGS])) for cell in some("one_way")}
        self.links = [
            (start, end, int(random.integers(8)) / 2, bool(random.integers(2)))
            for start, end in zip(some("links"), some("links"), strict=True)
            if start != end
        ]
        self.fences = [
            (cell, sides[random.integers(len(sides))], bool(random.integers(2)))
            for cell in some("fences")
            if (sides := self.neighbours(cell))
        ]

    def layers(self):
        one_way = {name: [c for c in self.one_way if self.one_way[c] == name] for name in HEADINGS}
        shapes = {"hex": self.hex, "wrap": self.wrap, "fences": self.fences, "links": self.links}
        layers = {"walls": self.walls, "costs": self.costs, "heights": self.heights}
        return layers | shapes | {"one_way": one_way}

    def centre(self, x, y):
        if not self.hex:
            return np.array([x, y])
        shove = ((y if self.hex[-1] == "r" else x) % 2 == self.hex.startswith("odd")) / 2
        pitch = math.sqrt(0.75)
        return np.array([x + shove, y * pitch] if self.hex[-1] == "r" else [x * pitch, y + shove])

    def drawn(self, cell, step):
        return self.centre(cell[0] + step[0], cell[1] + step[1]) - self.centre(*cell)

    def beyond(self, cell, step):
        (rows, columns), x, y = self.shape, cell[0] + step[0], cell[1] + step[1]
        x, y = x % columns if "x" in self.wrap else x, y % rows if "y" in self.wrap else y
        return (x, y) if 0 <= x < columns and 0 <= y < rows else None

    def neighbours(self, cell):
        sides = [step for step in AROUND if math.hypot(*self.drawn(cell, step)) < 1.1]
        return [end for step in sides if (end := self.beyond(cell, step))]

    def fenced(self, start, end):
        return any(
            (a, b) == (start, end) or ((b, a) == (start, end) and not one_way)
            for a, b, one_way in self.fences
        )

    def may_move(self, start, end):
        if end in self.neighbours(start):
            return not self.fenced(start, end)
        sides = (start[0], end[1]), (end[0], start[1])
        fenced = [self.fenced(start, side) or self.fenced(side, end) for side in sides]
        shut = sum(f or bool(self.walls[y, x]) for f, (x, y) in zip(fenced, sides, strict=True))
        allowed = ["never", "one", "always"].index(self.rules["cut_corners"])
        return self.rules["moves"] == 8 and shut <= allowed and not all(fenced)

    def price(self, start, end, drawn, length=None):
        rules, length, at = (
            self.rules,
            length or math.hypot(*drawn),
            tuple(np.transpose([start, end])[::-1]),
        )
        rise = 0 if self.heights is None else np.diff(self.heights[at])[0]
        headings = [HEADINGS[self.one_way[cell]] for cell in (start, end) if cell in self.one_way]
        if rise > rules["max_climb"] or any(drawn @ heading < -1e-9 for heading in headings):
            return math.inf
        ends = [1, 1] if self.costs is None else self.costs[at]
        if rules["walk"] == "tobler":
            length *= 0.6 * math.exp(3.5 * abs(rise / length + 0.05))
        return length * (ends[1] if rules["charge"] == "entered" else np.mean(ends))

    def ways_from(self, start):
        """Each end and cost, before the walls at the ends are heeded."""
        for step in AROUND:
            if (end := self.beyond(start, step)) and self.may_move(start, end):
                yield end, self.price(start, end, self.drawn(start, step))
        for dx, dy, *length in self.rules["leaps"]:
            if end := self.beyond(start, (dx, dy)):
                yield end, self.price(start, end, self.drawn(start, (dx, dy)), *length)
        for a, b, cost, one_way in self.links:
            if start == a or (start == b and not one_way):
                yield (b if start == a else a), cost

    def step(self, x, y, to_x, to_y):
        if self.walls[y, x] or self.walls[to_y, to_x]:
            return math.inf
        ways = self.ways_from((x, y))
        return min((cost for end, cost in ways if end == (to_x, to_y)), default=math.inf)

    def all_pairs(self, rule=lambda start, end, cost: cost):
        """The cost from each y, x to each y, x."""
        steps = np.full(self.shape * 2, np.inf)
        for y, x in np.argwhere(~self.walls).tolist():
            for end, cost in self.ways_from((x, y)):
                if not self.walls[end[::-1]]:
                    at = y, x, *end[::-1]
                    steps[at] = min(steps[at], rule((x, y), end, cost))
        graph = csgraph_from_dense(steps.reshape(self.walls.size, -1), null_value=np.inf)
        costs = dijkstra(graph).reshape(self.shape * 2)
        costs[self.walls] = np.inf
        return costs

    def matrix(self, *rule):
        x, y = self.places.T
        return self.all_pairs(*rule)[y, x][:, y, x]

    def check(self, route, expected):
        assert_allclose(route.cost, expected, rtol=1e-6)
        assert bool(route) == (expected < math.inf)
        if route:
            walked = sum(self.step(*a, *b) for a, b in itertools.pairwise(route.path))
            assert_allclose(walked, expected, rtol=1e-6)
            assert not self.walls[route.indices].any() and route.exact
            for at, link in route.links:
                self.check_link(link, *route.path[at : at + 2])

    def check_link(self, number, start, end):
        a, b, cost, one_way = self.links[number]
        assert (*start, *end) in [(*a, *b)] + [(*b, *a)] * (not one_way)
        assert_allclose(cost, self.step(*start, *end), rtol=1e-6)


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
    st.fixed_dictionaries(
        {},
        optional={
            "hex": st.sampled_from(["odd-r", "even-r", "odd-q", "even-q"]),
            "wrap": st.sampled_from(["x", "y", "xy"]),
            "leaps": st.lists(
                st.sampled_from([(2, 0), (0, -3, 1.5), (-2, 1), (1, 2, 9)]), unique=True
            ),
            "fences": st.integers(1, 30),
            "links": st.integers(1, 5),
            "one_way": st.integers(1, 20),
        },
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

    copied = pickle.loads(pickle.dumps(inward))
    for row, column in np.argwhere(np.isfinite(inward.costs)).tolist():
        cell = (column, row)
        onward, link = inward.next(cell), inward.link(cell)
        assert (copied.next(cell), copied.link(cell)) == (onward, link)
        assert (link is not None) == (inward.directions[row, column] == inward.BY_LINK)
        if link is not None:
            world.check_link(link, cell, onward)
        if onward is not None:
            step = world.step(*cell, *onward)
            assert_allclose(inward.cost(cell), step + inward.cost(onward), rtol=1e-6)
        for _ in range(inward.reached):
            if (onward := inward.next(cell)) is None:
                break
            cell = onward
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


@given(worlds)
def test_shapes_that_are_edited_in_and_pickled(world):
    plain = world.layers() | {"fences": None, "links": None, "one_way": None}
    finder = wayfield.Pathfinder(wayfield.Grid(**plain), **world.rules)
    finder.route(*world.places[:2])
    for fence in world.fences:
        finder.grid.add_fence(*fence)
    assert [finder.grid.add_link(*link) for link in world.links] == list(range(len(world.links)))
    for cell, direction in world.one_way.items():
        finder.grid.set_one_way(cell, direction)
    expected = world.matrix()
    for asked in (finder, pickle.loads(pickle.dumps(finder))):
        assert_allclose(asked.matrix(world.places, world.places), expected, rtol=1e-6)
    cell = tuple(world.places[0].tolist())
    assert sorted(finder.grid.neighbours(cell)) == sorted(world.neighbours(cell))


@given(worlds)
def test_a_step_rule(world):
    def toll(start, end, cost):
        return [math.inf, cost / 2, cost, cost + 3, cost][(start[0] + 2 * end[1] + end[0]) % 5]

    finder, expected = finder_of(world), world.matrix(toll)
    rule = {"step_rule": lambda step: toll(step.start, step.end, step.cost)}
    if world.costs is None and world.rules["walk"] == "distance":
        rule["least_cost"] = 0.5
    start, goal = world.places[:2]
    assert_allclose(finder.matrix(world.places[:2], world.places, **rule), expected[:2], rtol=1e-6)
    assert_allclose(finder.route(start, goal, **rule).cost, expected[0, 1], rtol=1e-6)
    assert_allclose(finder.field_to(goal, **rule).cost(start), expected[0, 1], rtol=1e-6)
