"""Answers as Shapely's and GeoPandas's objects."""

import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
import shapely
import xarray

import wayfield as wf


def placed(values):
    rows, columns = values.shape
    axes = {"y": 4e6 - 5 - 10 * np.arange(rows), "x": 5e5 + 5 + 10 * np.arange(columns)}
    return xarray.DataArray(values, axes)


@pytest.fixture
def finder():
    heights = np.tile(np.arange(6.0), (4, 1))
    heights[1, 1] = np.nan
    return wf.Pathfinder(wf.Grid(heights=placed(heights), crs="EPSG:32613"))


@pytest.mark.parametrize("hexagons", [None, "odd-r", "even-q"])
def test_polygons_of_noise_are_valid_and_hold_their_cells(hexagons):
    walls = np.random.default_rng(4).random((40, 50)) < 0.35
    grid = wf.Grid(walls=walls, hex=hexagons)
    places = np.argwhere(~walls)[::200, ::-1]
    field = wf.Pathfinder(grid, cut_corners="never" if hexagons else "always").field_to(places)
    x, y = np.array([grid.centre_of((x, y)) for y in range(40) for x in range(50)]).T
    contours, catchments = field.contours([4, 99]), field.catchments()
    expected = [field.costs <= 99, field.costs <= 4]
    expected += [field.nearest == place for place in catchments["place"]]
    for shape, cells in zip([*contours.geometry, *catchments.geometry], expected, strict=True):
        assert shape.is_valid, shapely.is_valid_reason(shape)
        assert (shapely.contains_xy(shape, x, y) == cells.ravel()).all()
    assert catchments.area.tolist() == pytest.approx(catchments["area_m2"].tolist())


def test_areas_are_named_and_in_the_maps_system(finder):
    field = finder.field_to([(0, 0), (5, 3)], max_cost=600)
    assert field.contours(["1min", 10])["name"].tolist() == ["within 1 min", "within 10 s"]
    table = field.catchments("10min", names=["West", None])
    assert table.crs.to_epsg() == 32613 and table["name"].tolist() == ["West", "(5, 3)"]
    assert table["area_m2_10min"].sum() == table.area.sum() == 2300
    assert field.service_areas([0, 600])["area_m2"].tolist()[2:] == [100, 100]
    with pytest.raises(ValueError, match="beyond the `max_cost`"):
        field.contours("1h")
    with pytest.raises(ValueError, match="has 1 names, but 2"):
        field.catchments(names=["West"])
    with pytest.raises(ValueError, match="left its grid behind"):
        pickle.loads(pickle.dumps(field)).contours(5)


def test_a_table_of_routes_is_what_their_file_holds(finder, tmp_path):
    routes = finder.routes((0, 0), [(2, 0), (1, 1), (3, 0)])
    table = routes.to_geopandas(from_names="Home")
    assert table["name"].tolist() == ["Home to (2, 0)", "Home to (1, 1)", "Home to (3, 0)"]
    assert table["status"][1] == "goal_blocked" and table.geometry[1] is None
    assert table.geometry[0] == routes[0].to_shapely() == routes[0].to_geopandas().geometry[0]
    assert table.geometry[0].coords[-1] == (500_025, 3_999_995, 2)
    assert routes[1].to_shapely().is_empty
    assert routes[2:].to_geopandas()["to_name"].tolist() == ["(3, 0)"]
    routes.save(tmp_path / "routes.geojson", from_names="Home")
    written = json.loads((tmp_path / "routes.geojson").read_text())["features"]
    assert written[2]["properties"] == table.drop(columns="geometry").iloc[2].to_dict()


def test_counts(finder, tmp_path):
    routes = finder.field_to((0, 0)).routes([(2, 0), (1, 1), (3, 0)])
    assert routes.counts()[0].tolist() == [2, 2, 2, 1, 0, 0] and routes.counts().sum() == 7
    assert routes.to_geopandas()["name"].tolist()[:2] == ["(2, 0) to (0, 0)", "from (1, 1)"]
    array = routes[0].to_xarray()
    assert array.rio.crs.to_epsg() == 32613 and array.sel(x=500_025, y=3_999_995) == 1
    routes.save_counts(tmp_path / "counts.npy")
    assert (np.load(tmp_path / "counts.npy") == routes.counts()).all()


def test_neither_package_is_imported_unless_it_is_used():
    script = (
        "import sys, wayfield; wayfield.route(walls=[[0, 0]], start=(0, 0), goal=(1, 0)).counts();"
        "assert not {'shapely', 'geopandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
