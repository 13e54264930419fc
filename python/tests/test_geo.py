import pickle

import numpy as np
import pyproj
import pytest
import rasterio
import rioxarray
import xarray
from numpy.testing import assert_allclose, assert_array_equal
from rasterio.transform import from_origin

import wayfield

UTM = ("EPSG:32611", from_origin(500_000, 4_000_000, 30, 30))
DEGREES = ("EPSG:4326", from_origin(10, 60, 0.001, 0.001))
PACIFIC = ("EPSG:4326", from_origin(179.999, -20, 0.001, 0.001))
MERCATOR = ("EPSG:3857", from_origin(1_000_000, 8_000_000, 50, 50))
FIJI = ("EPSG:3857", from_origin(20_037_400, -2_000_000, 50, 50))
EQUAL_AREA = ("EPSG:6933", from_origin(1_000_000, 6_900_000, 50, 50))
FEET = ("EPSG:2227", from_origin(6_000_000, 2_000_000, 100, 100))


@pytest.fixture
def write(tmp_path):
    def written(place, values=((1,) * 5,) * 4, name="land.tif", **settings):
        values = np.int16(values)
        size = {"height": values.shape[0], "width": values.shape[1], "count": 1}
        profile = {"crs": place[0], "transform": place[1], "dtype": "int16", "nodata": -99}
        with rasterio.open(tmp_path / name, "w", driver="GTiff", **size, **profile) as dataset:
            dataset.write(values, 1)
            for setting, value in settings.items():
                setattr(dataset, setting, (value,))
        return tmp_path / name

    return written


@pytest.mark.parametrize("opened", [rasterio.open, rioxarray.open_rasterio])
@pytest.mark.parametrize("place", [UTM, DEGREES, PACIFIC, MERCATOR, FIJI, EQUAL_AREA, FEET])
def test_lengths_are_metres_and_places_may_be_lonlat(write, place, opened):
    with opened(write(place)) as layer:
        finder = wayfield.Pathfinder(wayfield.Grid(costs=layer))
    route = finder.route((0, 0), (3, 3))
    assert_allclose(route.points, np.transpose(rasterio.transform.xy(place[1], *route.indices)))
    to_lonlat = pyproj.Transformer.from_crs(place[0], 4326, always_xy=True)
    lon, lat = to_lonlat.transform(*route.points.T)
    assert route.cost == pytest.approx(
        pyproj.Geod(ellps="WGS84").line_length(lon, lat), rel=5e-4 if place in (UTM, FEET) else 1e-6
    )
    assert route.cost_unit == ""  # The costs weight it.

    lon = (lon + 180) % 360 - 180
    for again in [
        finder.route(route.points[0], route.points[-1], coords="map"),
        finder.route((lon[0], lat[0]), (lon[-1], lat[-1]), coords="lonlat"),
        finder.route((lat[0], lon[0]), (lat[-1], lon[-1]), coords="lonlat", order="yx"),
    ]:
        assert_array_equal(again.indices, route.indices)


@pytest.mark.parametrize("opened", [rasterio.open, rioxarray.open_rasterio])
def test_nodata_scale_and_feet(write, opened):
    with opened(write(UTM, [[2, 4, -99]] * 2, scales=0.5, offsets=1, units="ft")) as layer:
        finder = wayfield.Pathfinder(wayfield.Grid(heights=layer))
    assert_array_equal(finder.grid.heights[0], [2, 3, np.nan])
    assert finder.rules == wayfield.Rules(charge="mean", walk="tobler", z_scale=0.3048)
    assert pickle.loads(pickle.dumps(finder)).route((0, 0), (1, 0)).cost_unit == "s"


def test_a_slice_keeps_its_own_coordinates(write):
    with rioxarray.open_rasterio(write(UTM)) as whole:
        part = whole[:, ::-1, 1::2]
        field = wayfield.field(costs=part, start=(0, 0)).to_xarray()
    assert_allclose(field.x, part.x)
    assert_allclose(field.y, part.y)
    assert (field[0, 1], field[1, 0], field.rio.crs) == (60, 30, UTM[0])


def test_a_field_as_a_dataset(write, tmp_path):
    with rasterio.open(write(UTM, [[1, 3, -99]])) as layer:
        field = wayfield.field(costs=layer, start=(0, 0))
    for file in (None, tmp_path / "field.tif"):
        with field.to_rasterio(file) as dataset:
            assert (dataset.crs, dataset.transform, dataset.units) == (*UTM, (None,))
            assert dataset.read(1, masked=True).tolist() == [[0, 60, None]]
    assert sorted(file.name for file in tmp_path.iterdir()) == ["field.tif", "land.tif"]


def test_geo_interface():
    finder = wayfield.Pathfinder(wayfield.Grid(walls=[[0, 0, 1]]), order="yx")
    lines = [finder.route((0, 0), (0, x)).__geo_interface__["coordinates"] for x in range(3)]
    assert lines == [[(0, 0), (0, 0)], [(0, 0), (1, 0)], []]


def test_an_array_without_coordinates_is_plain():
    grid = wayfield.Grid(costs=xarray.DataArray([[1, 2]]))
    assert grid.frame is None and wayfield.route(grid, (0, 0), (1, 0)).cost == 2


def test_refusals(write):
    degrees = xarray.DataArray(np.ones((2, 3)), {"lat": [50.1, 50], "lon": [7, 7.1, 7.2]})
    assert wayfield.Grid(costs=degrees, crs=4326).cell_size.shape == (2, 2)
    with rasterio.open(write(UTM)) as one, rasterio.open(write(FEET, name="other.tif")) as other:
        for layers, words in [
            ({"costs": degrees.rename(lat="y", lon="x")}, "look like degrees"),
            ({"costs": degrees.T}, "y comes first"),
            ({"costs": degrees.assign_coords(lon=[7, 8, 11])}, "not evenly spaced"),
            ({"costs": degrees, "crs": "nonsense"}, "`crs`"),
            ({"costs": one, "heights": other}, "`heights` does not lie on the cells of `costs`"),
        ]:
            with pytest.raises(ValueError, match=words):
                wayfield.Grid(**layers)
    with pytest.raises(ValueError, match="closed"):
        wayfield.Grid(costs=one)


@pytest.mark.parametrize("place", [UTM, DEGREES, MERCATOR, EQUAL_AREA, FEET])
def test_load_agrees_with_rasterio(load, write, place):
    file = write(place, np.arange(20).reshape(4, 5), units="m")
    loaded = load(file, as_="heights", band=1)
    with rasterio.open(file) as dataset:
        direct = wayfield.route(heights=dataset, start=(0, 0), goal=(4, 3))
    route = wayfield.route(loaded, (0, 0), (4, 3))
    assert route.cost == pytest.approx(direct.cost, rel=1e-9)
    assert_allclose(route.points, direct.points)
    assert pyproj.CRS(loaded.frame.crs) == place[0]


@pytest.mark.parametrize(
    ("dims", "units"),
    [
        (("lat", "lon"), ("", "")),
        (("Latitude", "Longitude"), ("", "")),
        ("yx", ("degrees_N", "degrees_E")),
    ],
)
def test_longitudes_and_latitudes_are_wgs_84(dims, units):
    coords = {dim: (dim, [0, 1], {"units": unit}) for dim, unit in zip(dims, units, strict=True)}
    land = xarray.DataArray(np.ones((2, 2)), coords, tuple(dims))
    route = wayfield.route(costs=land, start=(0, 0), goal=(1, 0))
    assert route.cost == pytest.approx(111_319, abs=1)


@pytest.mark.parametrize("order", ["xy", "yx"])
def test_results_can_be_passed_back_under_coords(order):
    turn = 1 if order == "xy" else -1
    land = xarray.DataArray(np.ones((2, 3)), {"y": [45, 15], "x": [15, 45, 75]})
    finder = wayfield.Pathfinder(wayfield.Grid(costs=land, crs=UTM[0]), coords="map", order=order)
    start, goal = (10, 40)[::turn], (80, 40)[::turn]
    route, field = finder.route(start, goal), finder.field_to(goal)
    assert field.next(field.next(start)) == (75, 45)[::turn]
    lonlat = pyproj.Transformer.from_crs(UTM[0], 4326, always_xy=True).transform(15, 45)[::turn]
    assert field.cost(field.next(lonlat, coords="lonlat"), coords="lonlat") == 30
    assert finder.first_blocked(route.path) is None
    finder.grid.set_blocked((2, 0))
    assert finder.first_blocked(route.path) == finder.first_blocked(route.points, coords="map") == 2
    with pytest.raises(ValueError, match='pass coords="map"'):
        finder.first_blocked(route.points)
    with pytest.raises(ValueError) as refusal:
        finder.route(start, (900, 900))
    assert f"from {(15, 45)[::turn]} to {(75, 15)[::turn]} under" in str(refusal.value)


def test_a_point_on_the_outer_edge_is_inside(write):
    with rasterio.open(write(UTM)) as layer:
        finder = wayfield.Pathfinder(wayfield.Grid(costs=layer), coords="map")
    route = finder.route((500_000, 4_000_000), (500_150, 3_999_880))
    assert route.path[-1].tolist() == [4, 3]
    with pytest.raises(ValueError, match="outside"):
        finder.route((500_000, 4_000_000), (500_151, 3_999_880))


def test_a_point_on_a_border_is_in_the_later_column_and_row():
    frame = wayfield.Frame(origin=(-10, 9.2), column=(0.05, 0), row=(0, -0.05))
    points = [(round(-10 + n * 0.05, 2), round(9.2 - n * 0.05, 2)) for n in range(384)]
    assert frame.cell_at(points).tolist() == [[n, n] for n in range(384)]


def test_a_distance_loses_its_unit_when_an_edit_adds_costs(write):
    with rasterio.open(write(UTM)) as layer:
        finder = wayfield.Pathfinder(wayfield.Grid(heights=layer), walk="distance")
    before = finder.route((0, 0), (1, 0))
    finder.grid.set_cost((1, 0), 3)
    assert (before.cost_unit, finder.route((0, 0), (1, 0)).cost_unit) == ("m", "")


def test_writing_a_field_removes_the_old_ones_side_files(write, tmp_path):
    with rasterio.open(write(UTM)) as layer:
        field = wayfield.Pathfinder(wayfield.Grid(costs=layer)).field_from((0, 0))
    for suffix in (".aux.xml", ".ovr", ".msk"):
        (tmp_path / f"field.tif{suffix}").write_text("old")
    field.to_rasterio(tmp_path / "field.tif").close()
    assert [file.name for file in tmp_path.glob("field*")] == ["field.tif"]
