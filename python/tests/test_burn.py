"""Barriers and burnt features, from shapely, geopandas and files."""

import pickle

import geopandas
import numpy as np
import pytest
import rioxarray  # noqa: F401
import shapely
import xarray
from shapely import LineString, box

import wayfield
from wayfield import _systems

EAST, NORTH = 500_000, 4_000_000


def in_utm(*shapes, **columns):
    """The shapes are in cells of 10 m."""
    placed = shapely.transform(shapes, lambda cells: cells * (10, -10) + (EAST + 5, NORTH - 5))
    return geopandas.GeoDataFrame(columns, geometry=placed, crs=32612)


@pytest.fixture
def costs():
    centres = 10 * np.arange(9) + 5
    array = xarray.DataArray(np.full((9, 9), 4.0), {"y": NORTH - centres, "x": EAST + centres})
    return array.rio.write_crs(32612)


def test_a_polygon_blocks_the_cells_that_it_overlaps():
    random = np.random.default_rng(1)
    y, x = np.mgrid[:12, :14]
    squares = shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5)
    for _ in range(20):
        lake = shapely.MultiPoint(random.uniform(-2, 15, (6, 2))).convex_hull
        lake -= shapely.Point(random.uniform(3, 9, 2)).buffer(2)
        assert (wayfield.Grid(14, 12, barriers=lake).walls == lake.intersects(squares)).all()


def test_tables_in_any_system_are_burnt_onto_an_array(costs):
    river = in_utm(box(3.7, -1, 5.2, 9)).to_crs(4326)
    roads = in_utm(
        LineString([(0, 4), (8, 4)]), LineString([(2, 0), (2, 8)]), kind=["main", None], n=[1, 2]
    ).to_crs(3857)
    ends = {"costs": costs, "start": (0, 4), "goal": (8, 4), "barriers": river}
    assert wayfield.route(**ends).status == "unreachable"
    for burn in (
        (roads.geometry, 1),
        (roads, "n"),
        (roads, roads.n[::-1]),
        (roads.geometry, [1, 2]),
        (roads, roads.kind, {"main": 1, "*": "skip"}),
        (roads, "kind,default=1"),
        (roads, "kind:main=1,*=wall"),
        (roads, "kind", {"main": 1, "*": "wall"}),
        [(roads, 3), (roads[:1], 1)],
    ):
        assert wayfield.route(**ends, burn=burn).cost == pytest.approx(80)
    grid = wayfield.Grid(costs=costs, barriers=[river, river.geometry], burn=(roads, "n"))
    assert (pickle.loads(pickle.dumps(grid)).walls == grid.walls).all()


def test_a_map_takes_files_and_geometries(costs, load, tmp_path):
    costs.rio.to_raster(tmp_path / "costs.tif")
    in_utm(LineString([(0, 4), (8, 4)]), toll=[2]).to_file(tmp_path / "roads.gpkg", layer="main")
    fence = in_utm(LineString([(4, -1), (4, 9)])).geometry[0]
    for burn in f"{tmp_path}/roads.gpkg:main=toll", (tmp_path / "roads.gpkg", 2):
        loaded = load(tmp_path / "costs.tif", as_="costs", barriers=[fence], burn=burn)
        assert loaded.grid.walls.sum() == 8
        assert wayfield.route(loaded, (0, 4), (8, 4)).cost == 160
        assert str(tmp_path / "roads.gpkg") in loaded.files


def test_a_path_along_a_river_is_no_bridge():
    river, path = LineString([(2.2, -1), (2.2, 5)]), LineString([(1.8, 0), (1.8, 4)])
    grid = pickle.loads(pickle.dumps(wayfield.Grid(5, 5, barriers=river, burn=(path, 0.5))))
    assert wayfield.route(grid, (2, 0), (2, 4)).cost == 2
    assert wayfield.route(grid, (0, 0), (4, 0)).status == "unreachable"


def test_a_geo_interface_will_do():
    line = {"type": "LineString", "coordinates": [(0, 1), (2, 1)]}
    feature = {"type": "Feature", "geometry": line, "properties": {"toll": 5}}
    grid = wayfield.Grid(3, 2, burn=({"type": "FeatureCollection", "features": [feature]}, "toll"))
    assert grid.costs.tolist() == [[1, 1, 1], [5, 5, 5]]


def test_faults_are_named():
    line = LineString([(0, 0), (1, 1)])
    with pytest.warns(UserWarning, match="`barriers`: there is no shape in features 2 and 3"):
        wayfield.Grid(3, 3, barriers=[line, None, LineString()])
    with pytest.raises(TypeError, match="`barriers` is 5, but must be a file's path"):
        wayfield.Grid(3, 3, barriers=5)
    with pytest.raises(TypeError, match=r"`burn` is .*\(features, cost\)"):
        wayfield.Grid(3, 3, burn=line)
    with pytest.raises(ValueError, match="gives it the cost -1"):
        wayfield.Grid(3, 3, burn=(line, -1))
    with pytest.raises(TypeError, match="for each feature only with a GeoSeries"):
        wayfield.Grid(3, 3, burn=([line], [1]))
    with pytest.raises(ValueError, match="needs one value for each feature"):
        wayfield.Grid(3, 3, burn=(geopandas.GeoSeries([line]), [1, 2]))


def test_rasterio_stands_in_for_the_module():
    ring = np.array([(0.2, 0.2), (2.8, 0.2), (2.8, 0.8), (0.2, 0.8), (0.2, 0.2)])
    cells = _systems.rasterise([[ring], [ring + (2, 0)]], 4, 2)
    assert cells.tolist() == [[1, 1, 2, 2], [0, 0, 0, 0]]
