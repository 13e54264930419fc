"""Buildings, and walkers in a block world."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse.csgraph import dijkstra

import wayfield
from wayfield import FloorChange, Grid, Link

STAIRS = Link((3, 1, 0), (3, 1, 1), 5.0)


@pytest.mark.parametrize("seed", range(6))
def test_a_building_is_its_floors_and_its_links(seed):
    random = np.random.default_rng(seed)
    costs = random.choice([1, 2, 5, np.inf], (3, 4, 6))
    cells = np.argwhere(np.ones(costs.shape))
    apart = np.abs(cells[:, np.newaxis] - cells)
    graph = np.where((apart.sum(axis=2) == 1) & (apart[..., 0] == 0), costs.ravel(), np.inf)
    graph[np.isinf(costs.ravel())] = np.inf
    ends = random.permutation(np.flatnonzero(np.isfinite(costs)))[:12].reshape(6, 2)
    graph[tuple(ends.T)] = np.minimum(graph[tuple(ends.T)], 2.5)
    links = [(cells[a], cells[b], 2.5, True) for a, b in ends]
    expected = dijkstra(graph, indices=ends[0, 0]).reshape(costs.shape)
    for given in (
        {"costs": list(costs), "floors": True},
        {"floors": [Grid(costs=c) for c in costs]},
    ):
        field = wayfield.field(**given, links=links, start=links[0][0], moves=4, order="zyx")
        assert_allclose(field.costs, expected)


def test_a_route_says_where_it_changes_floor():
    building = Grid(4, 2, 2, floors=True, links=[STAIRS])
    route = wayfield.route(building, (0, 1, 0), (0, 1, 1))
    assert (route.cost, building.links) == (11, (STAIRS,))
    assert route.floor_changes == (FloorChange(3, 0, (3, 1, 0), (3, 1, 1)),)
    assert route.poses[:, 2].tolist() == route.path[:, 2].tolist()
    turned = pickle.loads(pickle.dumps(wayfield.route(building, (1, 1, 0), (0, 1, 0), order="zyx")))
    assert turned.floor_changes == (FloorChange(3, 0, (1, 1, 3), (0, 1, 3)),)
    field = wayfield.field(building, goal=(0, 1, 1))
    for one in (field, pickle.loads(pickle.dumps(field))):
        assert (one.next((3, 1, 0)), one.link((3, 1, 0))) == ((3, 1, 1), 0)
        assert one.steer((2, 1, 1)).tolist() == [-1, 0]
    assert wayfield.route(Grid(4, 2), (0, 0), (3, 1)).floor_changes == ()


def test_corners_and_poses_have_their_floor():
    building = Grid(4, 2, 2, floors=True, links=[STAIRS])
    route = wayfield.route(building, (0.25, 1.5, 0), (0, -0.5, 1), moves="any")
    expected = [[0.25, 1.5, 0], [3, 1, 0], [3, 1, 1], [0, -0.5, 1]]
    for one in (route, pickle.loads(pickle.dumps(route))):
        assert_allclose(one.corners, expected, atol=0.002)
    field = wayfield.field(building, goal=(0, 0, 0), moves="any")
    assert field.corner((0, 0, 1)) == (3, 1, 1)
    turning = wayfield.route(building, (0, 0, 1, np.pi / 2), (2, 1, 1), max_turn=90, moves=4)
    assert turning.poses[0].tolist() == [0, 0, 1, np.pi / 2]


def test_floors_keep_what_they_have():
    lower = wayfield.parse("..~.\n....\n", legend={".": 1, "~": 5})
    upper = wayfield.parse("..~.\n....\n", legend={".": 2, "~": 3})
    upper.grid.add_fence((0, 0), (1, 0))
    upper.grid.add_link((0, 1), (3, 0), 1, True)
    upper.grid.set_one_way((2, 1), "east")
    with pytest.warns(UserWarning, match=r"`floors\[2\]`.* `moves` 4"):
        building = Grid(floors=[lower, upper, Grid(costs=np.full((2, 4), 7))], links=[STAIRS])
    for kept in (building, pickle.loads(pickle.dumps(building))):
        assert kept.links == (STAIRS, Link((0, 1, 1), (3, 0, 1), 1, True))
        assert kept.fenced((0, 0, 1), (1, 0, 1)) and kept.one_way["east"][1, 1, 2]
        kept.remove_link(0)
        for z, floor in enumerate((lower, upper, Grid(costs=np.full((2, 4), 7)))):
            flat = wayfield.field(floor, start=(0, 0), moves=4).costs
            assert_array_equal(wayfield.field(kept, start=(0, 0, z), moves=4).costs[z], flat)
        building.set_link(0, *STAIRS)


def test_files_and_tables_of_floors(tmp_path):
    import geopandas
    import pandas

    (tmp_path / "lower.txt").write_text("S...\n##..\n")
    (tmp_path / "upper.txt").write_text("####\nE...\n")
    (tmp_path / "places.csv").write_text("name,x,y,z\ndesk,0,1,1\n")
    table = pandas.DataFrame([[1, 3, 1, 0, 3, 1, 5]])
    table.columns = ["to_z", "from_x", "from_y", "from_z", "to_x", "to_y", "cost"]
    table.to_csv(tmp_path / "stairs.csv", index=False)
    for links in ([STAIRS], table, tmp_path / "stairs.csv"):
        house = wayfield.load(tmp_path / "lower.txt", floors=[tmp_path / "upper.txt"], links=links)
        assert (house.grid.links, house.goals.tolist()) == ((STAIRS,), [[0, 1, 1]])
        assert wayfield.route(house, moves=4, order="zyx").cost == 12
    assert wayfield.route(house, goal=tmp_path / "places.csv").names[1] == "desk"
    desks = geopandas.GeoDataFrame({"floor": [1]}, geometry=geopandas.points_from_xy([0], [1]))
    assert wayfield.route(house, goal=desks).path[-1].tolist() == [0, 1, 1]
    with pytest.raises(ValueError, match="`board` is for flat grids"):
        wayfield.solve_pacman(house)
    assert repr(house).startswith("<Map of 4 x 2 x 2 cells")
    tall = wayfield.load(tmp_path / "lower.txt", floors=tmp_path / "upper.txt", cell_size=(1, 2, 3))
    assert pickle.loads(pickle.dumps(tall)).grid.cell_size.tolist() == [1, 2, 3]
    with pytest.raises(ValueError, match="from_z"):
        Grid(4, 2, links=table)
    with pytest.raises(ValueError, match="from_z"):
        Grid(4, 2, 2, links=table.drop(columns=["from_z", "to_z"]))


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"floors": [Grid(2, 2), Grid(2, 3)]}, r"`floors\[1\]` differs .* its size"),
        ({"floors": [np.zeros((2, 2))]}, "Arrays need a name"),
        ({"floors": [Grid(2, 2)], "walls": [[0]]}, "`walls` goes on each"),
        ({"floors": True, "walls": [[0]]}, "an array for each floor"),
        ({"floors": [Grid(2, 2)], "links": [((0, 0), (1, 1), 1)]}, "three numbers in each end"),
    ],
)
def test_slips_are_named(keywords, words):
    with pytest.raises((TypeError, ValueError), match=words):
        Grid(**keywords)


def test_a_walker_passes_under_a_bridge_and_over_it():
    blocks = np.zeros((6, 3, 9), bool)
    blocks[0] = True
    for x, z in enumerate([0, 1, 2, 3, 3, 3, 2, 1, 0]):
        blocks[z, 1, x] = True
    finder = wayfield.Pathfinder(Grid(walls=blocks), headroom=2, max_climb=1, max_drop=1)
    assert finder.rules.moves == 8
    assert (
        wayfield.Pathfinder(
            finder.grid, wayfield.Rules(headroom=2), moves=4, max_climb=1
        ).rules.moves
        == 4
    )
    assert finder.route((4, 0, 1), (4, 2, 1)).path.tolist() == [[4, y, 1] for y in range(3)]
    over = finder.route((4, 1, 1), (4, 1, 4))
    z, y, x = over.indices
    assert over.ascent == 3 and blocks[z - 1, y, x].all() and not blocks[over.indices].any()
    field = finder.field_to((4, 1, 4))
    kept = pickle.loads(pickle.dumps(field))
    for cell in np.argwhere(np.isfinite(field.costs))[:, ::-1]:
        assert kept.next(cell) == field.next(cell)
        assert_array_equal(kept.route(cell).path, field.route(cell).path)
    assert field.cost((4, 1, 1)) == pytest.approx(over.cost)
    assert not finder.can_stand((4, 0, 3))
