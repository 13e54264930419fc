"""What an answer can tell beyond its path: why there is none, how long it is, and its files."""

import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
import xarray
from numpy.testing import assert_allclose

import wayfield

DOOR = [[0, 0, 1, 0, 0], [0, 0, 0, 0, 0], [0, 0, 1, 0, 0]]


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_why_there_is_no_route():
    finder = wayfield.Pathfinder(wayfield.Grid(walls=DOOR), agent_size=2)
    search = wayfield.Search(finder, (0, 0), (3, 0))
    search.advance(1000)
    for route in (finder.route((0, 0), (3, 0)), finder.route([(0, 0)], [(3, 0)]), search.route):
        assert "wide enough for `agent_size`" in route.explain()
    routes = finder.routes([(0, 0), (2, 0), (0, 0), (0, 0)], [(0, 1), (0, 0), (2, 0), (3, 0)])
    assert routes[0].explain() == "" and "the start is blocked" in routes[1].explain()
    assert "the goal is blocked" in routes[1:][::-1][1].explain()
    assert "`max_cost`" in finder.route((0, 0), (0, 1), max_cost=0.5).explain()


def test_an_explanation_needs_the_grid_as_it_was():
    grid = wayfield.Grid(walls=[[0, 1, 0]])
    route = wayfield.route(grid, (0, 0), (2, 0))
    with pytest.raises(ValueError, match="left its grid behind"):
        copied(route).explain()
    grid.set_blocked((1, 0), False)
    with pytest.raises(ValueError, match="has been edited"):
        route.explain()


def test_length_and_ascent_travel_with_a_route():
    grid = wayfield.Grid(heights=[[0, 4, 1, 2]], cell_size=10)
    finder = wayfield.Pathfinder(grid, walk="naismith", z_scale=0.5)
    route, routes = finder.route((0, 0), (3, 0)), finder.routes((0, 0), [(1, 0), (3, 0)])
    for found in (route, copied(copied(route)), routes[1], copied(copied(routes)[1:])[0]):
        assert (found.length, found.ascent, found.descent, found.exact) == (30, 2.5, 1.5, True)


def test_a_link_adds_no_length_and_a_seam_only_its_step():
    grid = wayfield.Grid(heights=[[0, 0, 9, 9, 9, 9, 9, 1]], wrap="x", links=[((1, 0), (4, 0), 0)])
    route = wayfield.route(grid, (7, 0), (4, 0), max_climb=1)
    assert route.path[:, 0].tolist() == [7, 0, 1, 4] and route.links == ((2, 0),)
    assert (route.length, route.ascent, route.descent) == (2, 0, 1)
    for found in (route, copied(route)):
        lines = found.__geo_interface__
        assert lines["type"] == "MultiLineString"
        assert max(abs(a[0] - b[0]) for a, *_, b in lines["coordinates"]) <= 1.5


@pytest.fixture
def walk():
    land = xarray.DataArray([[5, 8, 7], [0, 0, 0]], {"lat": [46.01, 46], "lon": [7, 7.01, 7.02]})
    return wayfield.route(
        heights=land, start=(7, 46.01), goal=(7.02, 46.01), coords="lonlat", moves=4
    )


def test_geojson(walk, tmp_path):
    (feature,) = json.loads(walk.to_geojson())["features"]
    assert_allclose(
        feature["geometry"]["coordinates"], [[7, 46.01, 5], [7.01, 46.01, 8], [7.02, 46.01, 7]]
    )
    figures = [feature["properties"][name] for name in ("length_m", "ascent_m", "time_s")]
    assert_allclose(figures, [walk.length, 3, walk.cost])
    walk.save(tmp_path / "walk.geojson")
    assert (tmp_path / "walk.geojson").read_text() == walk.to_geojson()


def test_gpx(walk):
    points = ElementTree.fromstring(walk.to_gpx()).findall(".//{*}trkpt")
    assert [float(point.get("lon")) for point in points] == [7, 7.01, 7.02]


def test_files_of_numbers(tmp_path):
    route = wayfield.route(walls=DOOR, start=(1, 0), goal=(1, 2), order="yx")
    route.save(tmp_path / "route.json")
    assert json.loads((tmp_path / "route.json").read_text())["path"] == [[0, 1], [1, 1], [2, 1]]
    field = wayfield.field(walls=DOOR, goal=(0, 0))
    for raster in ("costs", "directions", "nearest"):
        field.save(tmp_path / "field.npy", raster)
        assert_allclose(np.load(tmp_path / "field.npy"), getattr(field, raster))


def test_what_cannot_be_written_is_refused(walk, tmp_path):
    plain = wayfield.route(walls=DOOR, start=(0, 0), goal=(1, 0))
    for call, words in [
        (plain.to_gpx, "says where it lies"),
        (copied(walk).to_geojson, "left its grid behind"),
        (lambda: plain.save(tmp_path / "route.doc"), "route.doc"),
        (
            lambda: wayfield.field(walls=DOOR, goal=(0, 0)).save(tmp_path / "a.png", "nearest"),
            "`ras",
        ),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
    assert not list(tmp_path.iterdir())
