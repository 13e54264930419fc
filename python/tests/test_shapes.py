"""How shapes are written, read back, edited and refused. Their costs are tested against SciPy."""

import copy
import math
import pickle
import re

import numpy as np
import pandas
import pytest
import rasterio
import xarray
from numpy.testing import assert_array_equal

import wayfield
from wayfield import Fence, Link

FENCES = (Fence((0, 0), (1, 0), True), Fence((2, 0), (2, 1)))
LINKS = (Link((0, 1), (3, 0), 0.5), Link((1, 1), (3, 1), 2, True))


def shaped(**more):
    one_way = {"east": [(1, 0), (2, 0)], "north": wayfield.Rect(3, 1, 1, 1)}
    return wayfield.Grid(4, 2, fences=FENCES, links=LINKS, one_way=one_way, **more)


@pytest.mark.parametrize(
    "again",
    [wayfield.Grid.clone, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))],
)
def test_copies_keep_the_shapes(again):
    first = shaped(hex="even-q", wrap="x")
    first.remove_link(0)
    grid = again(first)
    first.remove_link(1)
    assert (grid.hex, grid.wrap, grid.fences) == ("even-q", "x", FENCES)
    assert grid.links == (LINKS[0]._replace(cost=math.inf), LINKS[1])
    assert {name: np.argwhere(mask).tolist() for name, mask in grid.one_way.items()} == {
        "east": [[0, 1], [0, 2]],
        "north": [[1, 3]],
    }
    assert repr(grid) == (
        "<Grid of 4 x 2 even-q hexagons, wrapped in x: walls, one-way cells, fences, links>"
    )


def test_a_plain_grid_has_none():
    grid = wayfield.Grid(2, 2, hex="none", wrap="none", fences=[], links=np.empty((0, 6)))
    assert (grid.hex, grid.wrap, grid.fences, grid.links, grid.one_way) == (None, None, (), (), {})


@pytest.mark.parametrize(
    "links",
    [
        [((0, 1), (3, 0), 0.5), [np.array([1, 1]), [3, 1], 2, np.True_]],
        [(0, 1, 3, 0, 0.5), (1, 1, 3, 1, 2, True)],
        np.array([(0, 1, 3, 0, 0.5, 0), (1, 1, 3, 1, 2, 1)]),
        iter(LINKS),
        pandas.DataFrame(
            {"cost": [0.5, 2], "to_x": 3, "to_y": [0, 1], "from_x": [0, 1], "from_y": 1}
        ).assign(one_way=[False, True], name=["ferry", "slide"]),
    ],
)
def test_the_ways_to_write_links(links):
    assert wayfield.Grid(4, 2, links=links).links == LINKS


def test_order_applies_to_the_places_of_shapes():
    shapes = {"fences": [((0, 0), (0, 1))], "links": [((0, 0), (0, 3), 1)]}
    shapes |= {"walls": np.zeros((1, 4)), "order": "yx"}
    route = wayfield.route(start=(0, 0), goal=(0, 1), **shapes)
    assert route.path.tolist() == [[0, 0], [0, 3], [0, 2], [0, 1]]
    assert route.links == pickle.loads(pickle.dumps(route)).links == (wayfield.LinkTaken(0, 0),)
    assert not wayfield.route(start=(0, 0), goal=(0, 1), one_way={"east": (0, 2)}, **shapes)


def test_links_may_join_points_of_a_map():
    land = xarray.DataArray(np.ones((2, 3)), {"y": [45, 15], "x": [15, 45, 75]})
    grid = wayfield.Grid(costs=land, links=[((10, 40), (80, 10), 1)], coords="map")
    assert grid.links == (Link((0, 0), (2, 1), 1),)
    assert grid.neighbours((10, 40), coords="map") == [(45, 45), (15, 15)]


def test_edits():
    grid = wayfield.Grid(3, 1)
    finder = wayfield.Pathfinder(grid)

    def there_and_back():
        return finder.routes([(0, 0), (2, 0)], [(2, 0), (0, 0)]).costs.tolist()

    grid.add_fence((0, 0), (1, 0))
    assert there_and_back() == [math.inf] * 2
    grid.remove_fence((0, 0), (0, 1), one_way=True, order="yx")
    assert there_and_back() == [2, math.inf]
    assert grid.fenced((1, 0), (0, 0)) and not grid.fenced((0, 0), (1, 0))
    ferry = grid.add_link((0, 0), (2, 0), 5)
    assert there_and_back() == [2, 5]
    grid.set_one_way((1, 0), "west")
    assert there_and_back() == [5, 5] and grid.one_way_at((1, 0)) == "west"
    grid.set_link(ferry, (0, 0), (2, 0), 1, one_way=True)
    assert there_and_back() == [1, math.inf]
    grid.remove_link(ferry)
    grid.set_one_way(wayfield.Rect(0, 0, 9, 9), None)
    assert there_and_back() == [2, math.inf] and grid.one_way_at((1, 0)) is None


def test_neighbours_and_distances():
    hexagons = wayfield.Grid(4, 4, hex="odd-r", cell_size=2)
    assert hexagons.neighbours((1, 1)) == [(2, 1), (2, 2), (1, 2), (0, 1), (1, 0), (2, 0)]
    assert hexagons.distance((0, 0), (0, 2)) == pytest.approx(2 * math.sqrt(3))
    ring = wayfield.Grid(9, 2, wrap="x")
    assert ring.neighbours((0, 0), order="yx") == [(0, 1), (1, 0), (0, 8)]
    assert ring.distance((1, 0), (8, 0)) == 2


def test_leaps_and_their_direction_codes():
    rules = wayfield.Rules(moves=0, leaps=np.array([(2, 0, 1), (-1, 0, 5)]))
    assert rules.leaps == ((2, 0, 1), (-1, 0, 5)) and rules == pickle.loads(pickle.dumps(rules))
    assert "leaps=((2, 0),)" in repr(wayfield.Rules(leaps=[[2, 0]]))
    finder = wayfield.Pathfinder(wayfield.Grid(3, 1), rules)
    first = wayfield.Field.FIRST_LEAP
    assert finder.field_to((1, 0)).directions.tolist() == [[first, 0, first + 2]]
    assert finder.field_from((0, 0)).directions.tolist() == [[0, first + 3, first + 1]]
    assert wayfield.Field.DIRECTIONS[2] == (1, 1)
    index = wayfield.Index(finder.grid, rules)
    assert wayfield.Pathfinder(index, wayfield.Rules(moves=0)).route((0, 0), (1, 0)).cost == 6


def test_a_file_takes_shapes(tmp_path):
    (tmp_path / "fences.csv").write_text(
        "from_x,from_y,to_x,to_y,one_way\n0,0,1,0,true\n2,0,2,1,\n"
    )
    (tmp_path / "links.csv").write_text(
        "from_x,from_y,to_x,to_y,cost,one_way\n0,1,3,0,0.5,false\n1,1,3,1,2,true\n"
    )
    tables = {"fences": tmp_path / "fences.csv", "links": str(tmp_path / "links.csv")}
    lists = {"fences": FENCES, "links": LINKS, "one_way": {"east": (1, 0)}}
    for text, more in ((".>..\n....\n", tables), ("....\n....\n", lists)):
        legend = {".": 1, ">": "east"}
        grid = wayfield.parse(text, hex="odd-r", wrap="x", legend=legend, **more).grid
        assert (grid.hex, grid.wrap, grid.fences, grid.links) == ("odd-r", "x", FENCES, LINKS)
        assert grid.one_way_at((1, 0)) == "east"
    with pytest.raises(ValueError, match=re.escape("`fences[1]`")):
        wayfield.parse("...\n", fences=[((0, 0), (1, 0)), ((0, 0), (2, 0))])


@pytest.mark.filterwarnings("ignore:the raster goes once round")
@pytest.mark.parametrize("longitudes", [np.arange(-175, 180, 10), np.arange(0, 361, 10)])
def test_a_raster_of_the_whole_earth_wraps(longitudes):
    earth = xarray.DataArray(np.ones((2, len(longitudes))), {"lat": [5, -5], "lon": longitudes})
    ends = {"start": (longitudes[0], 5), "goal": (longitudes[35], 5), "coords": "lonlat"}
    assert wayfield.route(costs=earth, **ends).steps == 1
    assert wayfield.route(costs=earth, wrap="none", **ends).steps == 35
    grid = wayfield.Grid(costs=earth, walls=np.zeros(earth.shape))
    assert (grid.wrap, grid.width) == ("x", 36) and pickle.loads(pickle.dumps(grid)).wrap == "x"
    assert wayfield.Grid(costs=earth[:, :30]).wrap is None


def test_a_dataset_of_the_whole_earth_wraps():
    place = {"crs": "EPSG:4326", "transform": rasterio.Affine(10, 0, -180, 0, -10, 10)}
    size = {"width": 36, "height": 2, "count": 1, "dtype": "uint8"}
    with rasterio.open("", "w+", driver="MEM", **place, **size) as dataset:
        dataset.write(np.ones((1, 2, 36), np.uint8))
        route = wayfield.route(costs=dataset, start=(170, 5), goal=(-175, 5), coords="lonlat")
        assert_array_equal(route.path, [(35, 0), (0, 0)])
        with pytest.raises(ValueError, match="`hex`"):
            wayfield.Grid(costs=dataset, hex="odd-r")


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"hex": True}, TypeError, "one of 'none', 'odd-r'"),
        ({"wrap": "z"}, ValueError, "`wrap` is 'z'"),
        ({"hex": "odd-r", "wrap": "y"}, ValueError, "even"),
        ({"hex": "odd-r", "moves": 4}, ValueError, "`moves`"),
        ({"fences": "fences.csv"}, TypeError, "wayfield.load"),
        (
            {"fences": ((0, 0), (1, 0))},
            TypeError,
            "`fences[0]` is (0, 0), but must be (start, end)",
        ),
        ({"fences": [((0, 0), (2, 0))]}, ValueError, "side"),
        ({"fences": [((0, 0), (1, 0)), ((3, 0), (4, 0))]}, ValueError, "`fences[1]` is (4, 0)"),
        ({"fences": [((0, 0), (1, 0), 3)]}, ValueError, "3 for one_way"),
        ({"links": [((0, 0), (1, 0))]}, TypeError, "(start, end, cost)"),
        ({"links": [((0, 0), (1, 0), True)]}, TypeError, "`links[0]`"),
        ({"links": [((0, 0), (1, 0), -1)]}, ValueError, "cost"),
        ({"links": [((0, 0), (0.5, 0), 1)]}, ValueError, "`links` has 0.5"),
        ({"links": pandas.DataFrame({"x": [1]})}, ValueError, "the headings from_x"),
        ({"one_way": np.ones((3, 4))}, TypeError, "a dict such as"),
        ({"one_way": {"up": (0, 0)}}, ValueError, "one of 'east'"),
        ({"one_way": {"east": (1, 0), "west": (1, 0)}}, ValueError, "(1, 0) both east and west"),
        ({"leaps": (2, 0)}, TypeError, "a list of (dx, dy)"),
        ({"leaps": [(0.5, 0)]}, ValueError, "whole cells"),
        ({"leaps": [(0, 0)]}, ValueError, "leap"),
    ],
)
def test_bad_shapes_are_named(keywords, error, words):
    with pytest.raises(error, match=re.escape(words)):
        wayfield.route(walls=np.zeros((3, 4)), start=(0, 0), goal=(1, 1), **keywords)


def test_a_bad_edit_changes_nothing():
    grid = shaped()
    for call in [
        lambda: grid.add_fence((0, 0), (3, 1)),
        lambda: grid.add_link((0, 0), (4, 0), 1),
        lambda: grid.add_link((0, 0), (1, 0), math.nan),
        lambda: grid.set_link(2, (0, 0), (1, 0), 1),
        lambda: grid.remove_link(-1),
        lambda: grid.set_one_way((0, 0), "left"),
    ]:
        with pytest.raises(ValueError):
            call()
    assert (grid.revision, grid.fences, grid.links) == (0, FENCES, LINKS)


def test_a_data_frame_means_what_its_file_would():
    pandas = pytest.importorskip("pandas")
    ends = {"From X": [0, 1], "From Y": [0, 0], "To X": [2, 2], "To Y": [0, 0], "Cost": [1, 2]}
    frame = pandas.DataFrame({**ends, "One Way": ["yes", None], "note": ["a,\nb", ""]})
    assert [link.one_way for link in wayfield.Grid(3, 1, links=frame).links] == [True, False]
    with pytest.raises(ValueError, match="both ways"):
        wayfield.Grid(3, 1, links=pandas.DataFrame({**ends, "two_way": [True, False]}))
