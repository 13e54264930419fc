"""Corridors and networks. The engine's own tests hold both to a plain Dijkstra."""

import json
import pickle

import geopandas
import numpy as np
import pytest
import shapely
import xarray

import wayfield as wf

EAST, NORTH = 500_000, 4_000_000


@pytest.fixture
def grid():
    costs = np.random.default_rng(1).uniform(1, 5, (12, 20))
    costs[:, 17] = np.nan
    axes = {"y": NORTH - 5 - 10.0 * np.arange(12), "x": EAST + 5 + 10.0 * np.arange(20)}
    return wf.Grid(costs=xarray.DataArray(costs, axes), crs="EPSG:32613")


def patch(x, y, side=2):
    west, north = EAST + 10 * x, NORTH - 10 * y
    return shapely.box(west + 1, north - 10 * side + 1, west + 10 * side - 1, north - 1)


@pytest.mark.parametrize(("slack", "factor", "extra"), [("8%", 1.08, 0), (np.float32(30), 1, 30)])
def test_a_corridor_is_where_two_fields_add_up_to_little(grid, slack, factor, extra):
    finder = wf.Pathfinder(grid)
    through = finder.field_from((1, 2)).costs + finder.field_to((15, 9)).costs
    found = wf.corridor(grid, (2, 1), (9, 15), slack, order="yx")
    assert found.limit == pytest.approx(through.min() * factor + extra)
    assert found.costs == pytest.approx(np.where(through <= found.limit, through, np.inf))
    assert found.route.path[0].tolist() == [2, 1] and found.cost == found.field.min_cost
    assert found.to_xarray().count() == found.cells == found.to_shapely().area / 100
    assert (pickle.loads(pickle.dumps(found)).costs == found.costs).all()


def test_a_corridor_is_saved_by_its_extension(grid, tmp_path):
    found = wf.corridor(grid, (1, 2), (15, 9), "5%")
    found.save(tmp_path / "cells.npy")
    assert (np.load(tmp_path / "cells.npy") == found.costs).all()
    found.save(tmp_path / "outline.geojson")
    (feature,) = json.loads((tmp_path / "outline.geojson").read_text())["features"]
    assert feature["properties"]["limit"] == found.to_geopandas()["limit"][0] == found.limit
    if wf._core.CAN_WRITE_PNG:
        assert found.to_png(64) != found.route.to_png(64)


@pytest.mark.skipif(not wf._core.has_gdal(), reason="a GeoPackage needs the GDAL module")
def test_a_geopackage_gets_both_layers(grid, tmp_path):
    def layers(found, name, *only):
        found.save(tmp_path / name, *only)
        return set(geopandas.list_layers(tmp_path / name)["name"])

    assert layers(wf.corridor(grid, (1, 2), (15, 9)), "a.gpkg") == {"corridor", "route"}
    links = wf.network(grid, [(1, 2), (15, 9)], "5%")
    assert layers(links, "b.gpkg") == {"routes", "corridors"}
    assert layers(links, "c.gpkg", "corridors") == {"corridors"}
    assert layers(links, "d.geojson") == {"routes"}


def test_no_corridor(grid, tmp_path):
    found = wf.corridor(grid, (1, 2), (19, 9))
    assert not found and repr(found) == "<Corridor unreachable>"
    assert found.cells == 0 and found.to_shapely().is_empty and found.to_geopandas().empty
    with pytest.raises(ValueError, match="no corridor to write"):
        found.save(tmp_path / "outline.geojson")
    for slack in (-1, float("nan"), "5 km", "many%"):
        with pytest.raises(ValueError, match="`slack`"):
            wf.corridor(grid, (1, 2), (15, 9), slack)


def test_a_network_of_patches(grid):
    shapes = [patch(0, 0), patch(18, 0), patch(13, 9), patch(5, 3)]
    names = ["Fen", "Isle", "Moor", "Wood"]
    patches = geopandas.GeoDataFrame({"name": names}, geometry=shapes, crs="EPSG:32613")
    finder = wf.Pathfinder(grid, charge="entered")
    with pytest.warns(UserWarning, match="'Isle' is cut off"):
        found = finder.network(patches, "5%")
    costs = finder.matrix(patches)
    assert found.pairs.tolist() == [[0, 3], [2, 3]] and found.trees.tolist() == [0, 1, 0, 0]
    assert found.mean_costs == pytest.approx(((costs + costs.T) / 2)[[0, 2], 3])
    assert found.routes[1].names == ("Moor", "Wood")
    table = found.to_geopandas()
    assert table["name"].tolist() == ["Fen to Wood", "Moor to Wood"] and table.crs == patches.crs
    assert table["mean_cost"].sum() == pytest.approx(found.cost)
    assert found.corridors.costs[found.routes.counts() > 0] == pytest.approx(0)
    assert found.to_geopandas("corridors").area.sum() == 100 * found.corridors.reached
    again = pickle.loads(pickle.dumps(found))
    assert repr(again) == repr(found) and again.names == tuple(names)


def test_a_network_of_one_place_has_no_routes(grid):
    found = wf.network(grid, [(1, 1)], 5)
    assert found.cost == 0 and found.pairs.shape == (0, 2) and found.to_geopandas().empty
    assert np.isinf(found.corridors.costs).all()
    with pytest.raises(ValueError, match="`slack`"):
        wf.network(grid, [(1, 1)]).to_geopandas("corridors")


@pytest.mark.parametrize("charge", ["entered", "mean"])
def test_an_exception_in_progress_ends_a_network(charge):
    def stop(share):
        raise KeyboardInterrupt

    costs = np.random.default_rng(2).uniform(1, 5, (1500, 1500))
    with pytest.raises(KeyboardInterrupt):
        wf.network(costs=costs, places=[(0, 0), (1499, 1499)], charge=charge, progress=stop)
