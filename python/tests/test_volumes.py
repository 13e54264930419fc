"""Volumes: their arrays, and their answers against SciPy's Dijkstra."""

import itertools
import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import wayfield
from wayfield import Cuboid

SHAPE = 4, 5, 7


def graph_of(costs, moves=26, size=(1, 1, 1), corners="never", climb_cost=0):
    """Its nodes are the array's cells, in C's order."""
    numbers = np.arange(costs.size).reshape(costs.shape)
    padded = np.pad(costs, 1, constant_values=np.inf)

    def beside(step):
        return padded[
            tuple(slice(1 + d, 1 + d + n) for d, n in zip(step, costs.shape, strict=True))
        ]

    edges = []
    for step in itertools.product((-1, 0, 1), repeat=3):
        if not 0 < np.count_nonzero(step) <= {6: 1, 18: 2, 26: 3}[moves]:
            continue
        box = itertools.product(*((0, d) for d in step)) if corners == "never" else [(0,) * 3, step]
        allowed = np.isfinite([beside(part) for part in box]).all(axis=0)
        length = np.linalg.norm(np.multiply(step, size[::-1]))
        price = beside(step)[allowed] * length + climb_cost * max(step[0], 0) * size[2]
        offset = (step[0] * costs.shape[1] + step[1]) * costs.shape[2] + step[2]
        edges.append((price, numbers[allowed], numbers[allowed] + offset))
    prices, starts, ends = map(np.concatenate, zip(*edges, strict=True))
    return coo_array((prices, (starts, ends)), shape=(costs.size,) * 2).tocsr()


def random_costs(seed, shape=SHAPE):
    """The first cell and the last are open."""
    costs = np.random.default_rng(seed).choice([1, 2, 5, np.inf], shape, p=[0.4, 0.3, 0.2, 0.1])
    costs.flat[[0, -1]] = 1
    return costs


@pytest.mark.parametrize("seed", range(18))
def test_every_answer_is_dijkstras(seed):
    random = np.random.default_rng(seed)
    costs = random_costs(seed, random.permutation([3, 5, 9]))
    costs = costs if seed % 2 else np.where(np.isfinite(costs), 1, np.inf)
    moves, size = (6, 18, 26)[seed % 3], [(1, 1, 1), (1, 2, 5)][random.integers(2)]
    corners = "never" if moves == 6 else random.choice(["never", "always"]).item()
    climb_cost = 3 * (seed % 4 == 0)
    every = dijkstra(graph_of(costs, moves, size, corners, climb_cost))
    layer = {"costs": costs} if seed % 2 else {"walls": np.isinf(costs)}
    rules = {"moves": moves, "cut_corners": corners, "climb_cost": climb_cost}
    grid = wayfield.Grid(**layer, cell_size=dict(zip("xyz", size, strict=True)))
    finder = wayfield.Pathfinder(grid, order="zyx", **rules)
    places = random.permutation(np.argwhere(np.isfinite(costs)))[:4]
    ids = np.ravel_multi_index(places.T, costs.shape)
    outward, inward = (part.reshape(4, *costs.shape) for part in (every[ids], every[:, ids].T))

    assert_allclose(finder.matrix(places), every[np.ix_(ids, ids)])
    assert_allclose(finder.routes(places[0], places).costs, every[ids[0], ids])
    assert_allclose(finder.field_from(places[0]).costs, outward[0])
    sites = finder.field_to(places)
    assert_allclose(sites.costs, inward.min(axis=0))
    assert_allclose(np.take_along_axis(inward, sites.nearest[np.newaxis], 0)[0], sites.costs)
    route = finder.route(places[0], places[1])
    assert route.cost == pytest.approx(every[ids[0], ids[1]])
    if route:
        assert_array_equal(route.path[[0, -1]], places[:2])
        passed = np.arange(costs.size).reshape(costs.shape)[route.indices]
        assert every[passed[:-1], passed[1:]].sum() == pytest.approx(route.cost)
        by_way_of = outward[0] + inward[1]
        by_way_of[by_way_of > route.cost + 1.234] = np.inf
        assert_allclose(finder.corridor(places[0], places[1], 1.234).costs, by_way_of)


LAYOUTS = {
    "C": np.ascontiguousarray,
    "Fortran": np.asfortranarray,
    "reversed": lambda array: array[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
    "strided": lambda array: array.repeat(2, 0).repeat(3, 2)[::2, :, ::3],
    "rolled": lambda array: array.transpose(0, 2, 1).copy().transpose(0, 2, 1),
    "big-endian": lambda array: array.astype(array.dtype.newbyteorder(">")),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("shape", [(67, 3, 131), (2, 70, 65), (3, 2, 1), (1, 1, 4200)])
def test_any_type_and_order_gives_the_same_cells(layout, shape):
    numbers = np.random.default_rng(1).integers(0, 3, shape) * 64
    for dtype in (bool, np.uint8, np.uint16, np.int64, np.float16, np.float32, np.float64):
        array = LAYOUTS[layout](numbers.astype(dtype))
        grid = wayfield.Grid(walls=array, costs=array, classes=array, friction=array)
        assert (grid.depth, grid.height, grid.width) == grid.shape == shape
        assert_array_equal(grid.walls, numbers != 0)
        for layer in (grid.costs, grid.classes, grid.friction):
            assert_array_equal(layer, array)


@pytest.mark.parametrize("order", "CF")
def test_numpy_copies_no_large_array(order):
    walls, costs = (np.zeros((64, 64, 64), dtype, order) for dtype in (bool, np.float32))
    tracemalloc.start()
    try:
        field = wayfield.field(walls=walls, costs=costs, start=(0, 0, 0))
        assert field.costs.shape == walls.shape
        assert tracemalloc.get_traced_memory()[1] < walls.nbytes / 2
    finally:
        tracemalloc.stop()


def test_masks_nodata_and_speeds():
    numbers = np.full((3, 1, 2), 3.6)
    numbers[1] = -9999
    for layer in ({"costs": np.ma.masked_less(numbers, 0)}, {"costs": numbers, "nodata": -9999}):
        reached = np.isfinite(wayfield.field(**layer, start=(0, 0, 0)).costs)
        assert reached.all(axis=(1, 2)).tolist() == [True, False, False]
    walk = wayfield.route(speeds=np.full((3, 1, 2), 1.8), start=(0, 0, 0), goal=(0, 0, 2))
    assert (walk.cost, walk.cost_unit) == (pytest.approx(4), "s")


@pytest.fixture(params=["xyz", "zyx"])
def asked(request):
    """A pathfinder, and a function that names an (x, y, z) as it does."""
    way = slice(None, None, 1 if request.param == "xyz" else -1)
    grid = wayfield.Grid(costs=random_costs(3))
    return wayfield.Pathfinder(grid, order=request.param), lambda *place: place[way]


def test_a_field_and_its_pickle_lead_the_same_way(asked):
    finder, at = asked
    field = finder.field_to(at(0, 0, 0))
    steps = {code: (*step, 0) for code, step in enumerate(field.DIRECTIONS)}
    steps |= dict(enumerate(field.VERTICAL_MOVES, field.FIRST_VERTICAL_MOVE))
    kept = pickle.loads(pickle.dumps(field))
    assert_array_equal(kept.nearest, field.nearest, strict=True)
    for z, y, x in np.argwhere(np.isfinite(field.costs))[1:].tolist():
        onward = at(*np.add((x, y, z), steps[field.directions[z, y, x]]).tolist())
        assert field.next(at(x, y, z)) == kept.next(at(x, y, z)) == onward
        assert kept.cost(at(x, y, z)) == field.costs[z, y, x]
    for one in (field, kept):
        assert one.route(at(6, 4, 3)).path[[0, -1]].tolist() == [[*at(6, 4, 3)], [0, 0, 0]]
        assert one.routes([at(6, 4, 3)]).costs == pytest.approx(field.costs[3, 4, 6])


def test_a_limited_field_has_a_block():
    finder = wayfield.Pathfinder(wayfield.Grid(9, 8, 7), moves=6)
    field, whole = finder.field_from((4, 6, 1), max_cost=2), finder.field_from((4, 6, 1)).costs
    expected = np.where(whole <= 2, whole, np.inf)
    assert field.bounds == Cuboid(2, 4, 0, 5, 4, 4)
    assert_array_equal(field.costs, expected)
    assert_array_equal(field.costs_in(field.bounds), expected[:4, 4:, 2:7])
    assert_array_equal(field.costs_in(np.s_[1:3, :, -4:]), expected[1:3, :, -4:])
    padded = np.pad(expected, 1, constant_values=np.inf)
    assert_array_equal(field.costs_in(Cuboid(-1, -1, -1, 11, 10, 9)), padded)
    assert (field.reached, field.max_cost) == (np.isfinite(expected).sum(), 2)


def test_edits_by_cell_block_slices_and_mask():
    grid, expected = wayfield.Grid(*SHAPE[::-1]), np.ones(SHAPE)
    mask = np.random.default_rng(0).random(SHAPE) < 0.1
    edits = [
        ((1, 2, 3), np.s_[3, 2, 1]),
        (Cuboid(5, 3, -1, 9, 9, 3), np.s_[:2, 3:, 5:]),
        (np.s_[2, 1:-1], np.s_[2, 1:-1]),
        (np.s_[..., 0], np.s_[..., 0]),
        (mask, mask),
    ]
    for cost, (area, index) in enumerate(edits, 2):
        grid.set_cost(area, cost)
        expected[index] = cost
        assert_array_equal(grid.costs, expected)
    assert grid.cost_at((3, 2, 1), order="zyx") == expected[3, 2, 1]
    # The row after the last is not the first of the next floor.
    assert grid.blocked((0, 5, 0)) and not grid.blocked((0, 0, 1))
    flat = wayfield.Grid(3, 2)
    flat.set_blocked(np.s_[1, :2])
    assert flat.walls.tolist() == [[False] * 3, [True, True, False]]


def test_places_are_triples_in_every_query(asked):
    finder, at = asked
    start, goal, stop = at(0, 0, 0), at(6, 4, 3), at(6, 0, 3)
    finder.grid.set_cost(np.s_[3, :], 1)
    direct = finder.route(start, goal)
    for passing in (finder.route(start, goal, via=stop), finder.route(start, goal, visit=[stop])):
        assert [*stop] in passing.path.tolist()
    around = finder.route(start, goal, blocked=direct.path[2])
    assert direct.path[2].tolist() not in around.path.tolist()
    assert not finder.route(start, goal, blocked=Cuboid(0, 0, 2, 7, 5, 1))
    assert finder.network([start, goal, stop]).names == tuple(map(str, (start, goal, stop)))
    assert direct.counts()[direct.indices].tolist() == [1] * len(direct.path)

    places = finder.places([goal, stop])
    assert places.cells.tolist() == [[6, 4, 3], [6, 0, 3]]
    zones = np.zeros(SHAPE, int)
    zones[3, 4, 6], zones[3, 0, 5:] = 1, 7
    costs = finder.field_from(start).costs
    assert_allclose(finder.matrix(start, places), [[costs[3, 4, 6], costs[3, 0, 6]]])
    assert_allclose(finder.matrix(start, zones), [[costs[3, 4, 6], costs[3, 0, 5:].min()]])
    assert finder.route(start, zones == 1).cost == pytest.approx(direct.cost)
    assert_allclose(finder.field_from(start_costs=np.where(costs < 3, costs, np.inf)).costs, costs)


def test_callbacks_hear_triples(asked):
    finder, at = asked
    steps, events = [], []
    finder.route(at(0, 0, 0), at(6, 4, 3), step_rule=lambda step: steps.append(step) or step.cost)
    assert all(tuple(np.subtract(step.end, step.start)) == step.way for step in steps)
    assert at(6, 4, 3) in {step.end for step in steps}
    search = wayfield.Search(finder, at(0, 0, 0), at(6, 4, 3), watcher=events.append)
    while not search.advance(10):
        pass
    assert {event.cell for event in events} >= set(map(tuple, search.route.path.tolist()))


def test_live_answers_follow_an_edit(asked):
    finder, at = asked
    start, goal = at(0, 0, 0), at(6, 4, 3)
    route, live = finder.route(start, goal), wayfield.LiveField(finder, goal=goal)
    path, planner = wayfield.LivePath(finder, route.path), wayfield.Planner(finder)
    live.finish()
    finder.grid.set_blocked(route.path[-2], order=finder._view.order)
    assert 0 < path.first_blocked() == finder.first_blocked(route) <= len(route.path) - 2
    ticket = planner.request(start, goal)
    planner.run(np.inf)
    live.finish()
    assert_allclose(live.costs, finder.field_to(goal).costs)
    assert_array_equal(live.costs_in(np.s_[1:, 2:4]), live.costs[1:, 2:4])
    assert planner.collect()[ticket].cost == pytest.approx(live.cost(start))
    assert live.next(start) == tuple(live.route(start).path[1])


def test_snapping_changes_floor():
    walls = np.zeros((3, 3, 3), bool)
    walls[:2] = True
    finder = wayfield.Pathfinder(wayfield.Grid(walls=walls))
    assert finder.places((1, 0, 1), snap=1).cells.tolist() == [[1, 0, 2]]
    route = finder.route((1, 0, 0), (2, 2, 2), snap=2)
    assert (route.path[0].tolist(), route.moved) == ([1, 0, 2], (2, 0))


def test_everything_pickles(asked):
    finder, at = asked
    start, goal = at(0, 0, 0), at(6, 4, 3)
    route, corridor = finder.route(start, goal), finder.corridor(start, goal, 2)
    answers = finder, route, finder.routes(start, goal), corridor, finder.network([start, goal])
    kept = pickle.loads(pickle.dumps((*answers, finder.places(goal))))
    for same in (kept[0].route(start, kept[5]), kept[1], kept[2][0], kept[4].routes[0]):
        assert same.cost == pytest.approx(route.cost)
        assert same.path[-1].tolist() == [*goal]
    assert_array_equal(kept[1].indices, route.indices)
    assert_array_equal(kept[3].costs, corridor.costs, strict=True)
    assert repr(kept[0]) == "<Pathfinder on <Grid of 7 x 5 x 4 cells: walls, costs>>"


def test_pictures_and_files(tmp_path):
    from matplotlib.figure import Figure

    finder = wayfield.Pathfinder(wayfield.Grid(costs=random_costs(3)))
    route, field = finder.route((0, 0, 0), (6, 4, 3)), finder.field_from((0, 0, 0))
    ax = route.plot(field.plot(Figure().subplots()))
    assert_array_equal(ax.images[0].get_array(), field.costs.min(axis=0))
    assert_array_equal(ax.lines[0].get_xydata(), route.path[:, :2])
    drawn = route.plot(Figure().subplots(), floor=3).lines[0].get_xydata()
    assert_array_equal(np.isfinite(drawn[:, 0]), route.path[:, 2] == 3)
    if wayfield._core.CAN_WRITE_PNG:
        assert route._repr_png_()[:4] == field.to_png(64)[:4] == b"\x89PNG"
    route.save(tmp_path / "route.npy")
    field.save(tmp_path / "field.npy")
    assert_array_equal(np.load(tmp_path / "route.npy"), route.path)
    assert_array_equal(wayfield.load(tmp_path / "field.npy", as_="costs").grid.costs, field.costs)
    assert field.to_xarray().dims == ("z", "y", "x")
    assert_array_equal(route.profile.z[[0, -1]], [0, 3])


def test_dask_and_xarray():
    import dask.array
    import xarray

    costs = random_costs(3)
    chunked = wayfield.field(costs=dask.array.from_array(costs, 2), start=(0, 0, 0))
    assert_array_equal(chunked.costs, wayfield.field(costs=costs, start=(0, 0, 0)).costs)
    with pytest.raises(ValueError, match="`costs` is a volume, which has no method by tiles"):
        wayfield.field(costs=dask.array.ones((2000,) * 3), start=(0, 0, 0))
    with pytest.raises(ValueError, match="For a volume, pass .*to_numpy"):
        wayfield.Grid(costs=xarray.DataArray(costs, dims=("z", "y", "x")))
    assert wayfield.Grid(costs=xarray.DataArray(costs[:1], dims=("band", "y", "x"))).shape == (5, 7)


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"goal": (3, 4, 6)}, r'to \(6, 4, 3\)\. With its numbers swapped .* order="zyx"'),
        ({"goal": (6, 4, 3), "order": "zyx"}, 'did you mean order="xyz"'),
        ({"goal": (0, 5, 0)}, r"`goal` is \(0, 5, 0\), which is outside"),
        ({"goal": (1, 1)}, r"must be \(x, y, z\), .* a volume of the shape \(4, 5, 7\)"),
        ({"goal": (1, 1, 0.5)}, "the z 0.5"),
        ({"goal": np.where(np.eye(3)[np.newaxis])}, "a tuple of three arrays"),
        ({"goal": np.ones(SHAPE[::-1], bool)}, "did you mean its transpose"),
        ({"goal": np.full(SHAPE, 0.5)}, r"0.5 at \(0, 0, 0\), but a zone"),
        ({"blocked": wayfield.Rect(0, 0, 1, 1)}, "must be a wayfield.Cuboid on a volume"),
        ({"blocked": np.s_[::2]}, "slices with no step"),
        ({"cell_size": (1, 2)}, r"a number or \(x, y, z\)"),
        ({"costs": np.ones((5, 7, 3)), "start": (0, 0)}, "colour picture"),
        ({"costs": np.ones((1, 5, 7)), "start": (0, 0)}, "one band of a raster"),
        ({"costs": np.ones((5, 7)), "moves": 26}, "`moves`"),
        ({"costs": np.where(np.arange(140).reshape(SHAPE) == 139, -1, 1)}, "6,4,3"),
        ({"classes": np.where(np.arange(140).reshape(SHAPE) == 139, -1, 1)}, "6,4,3"),
        ({"barriers": "roads.geojson"}, "`barriers` cannot say which floors"),
    ],
)
def test_slips_are_named(keywords, words):
    usual = {"costs": np.ones(SHAPE), "start": (0, 0, 0), "goal": (1, 1, 1)}
    with pytest.raises((TypeError, ValueError), match=words):
        wayfield.route(**usual | keywords)


def test_a_swapped_place_in_a_cube_is_explained():
    walls = np.ones((3, 3, 3), bool)
    walls[0, 0] = False
    route = wayfield.route(walls=walls, start=(0, 0, 0), goal=(0, 0, 2))
    assert 'did you mean order="zyx"?' in route.explain()


def test_what_is_flat_is_refused(tmp_path):
    field = wayfield.field(wayfield.Grid(2, 2, 2), goal=(0, 0, 0))
    for call, name in [
        (field.to_rasterio, "`to_rasterio`"),
        (lambda: field.save(tmp_path / "costs.zarr"), ".zarr"),
        (lambda: field.steer((1, 1, 1)), "`steer`"),
    ]:
        with pytest.raises(ValueError, match=name):
            call()
