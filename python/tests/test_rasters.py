"""What the values and the coordinates of datasets and arrays stand for."""

import dataclasses
import pickle
import subprocess

import numpy as np
import pytest
import rasterio
import rioxarray
import xarray
from numpy.testing import assert_allclose, assert_array_equal
from rasterio.enums import Resampling
from rasterio.transform import Affine, from_origin
from rasterio.vrt import WarpedVRT

import wayfield

PLACE = from_origin(500_000, 4_000_000, 30, 30)
OPENERS = [
    rasterio.open,
    rioxarray.open_rasterio,
    lambda file: rioxarray.open_rasterio(file, masked=True),
    lambda file: rioxarray.open_rasterio(file, mask_and_scale=True),
]
EAST = {"start": (0, 0), "goal": (1, 0)}


@pytest.fixture
def write(tmp_path):
    def written(values, name="a.tif", mask=None, unit=None, scale=None, **profile):
        bands = np.array(values, ndmin=3, dtype=profile.pop("dtype", "int16"))
        size = dict(zip(("count", "height", "width"), bands.shape, strict=True))
        profile = {"crs": "EPSG:32611", "transform": PLACE, "dtype": bands.dtype, **profile}
        with rasterio.open(tmp_path / name, "w", driver="GTiff", **size, **profile) as dataset:
            dataset.write(bands)
            if mask is not None:
                dataset.write_mask(np.array(mask, dtype=bool))
            if unit:
                dataset.units = (unit,)
            if scale:
                dataset.scales = (scale,)
        return tmp_path / name

    return written


def array_of(row, **attributes):
    centres = {"y": [30.0], "x": 30.0 * np.arange(len(row))}
    return xarray.DataArray([row], centres, attrs=attributes)


def blocked(**layers):
    grid = wayfield.Grid(**layers)
    return "".join("#" if grid.blocked((x, 0)) else "." for x in range(grid.width))


@pytest.mark.parametrize("opened", OPENERS)
def test_a_mask_nodata_and_a_scale_all_count(write, opened):
    with opened(write([[4, 7, 4, 4]], mask=[[1, 1, 0, 1]], nodata=7, scale=0.5)) as layer:
        assert blocked(costs=layer) == blocked(classes=layer) == ".##."
        assert wayfield.Grid(costs=layer).cost_at((0, 0)) == 2
        if isinstance(layer, xarray.DataArray):
            assert blocked(costs=layer[:, :, :0:-1]) == ".##"


@pytest.mark.parametrize("opened", OPENERS)
def test_a_mosaic_has_gaps_and_its_tiles_unit(write, tmp_path, opened):
    west = write([[0]], "west.tif", unit="ft")
    east = write([[3]], "east.tif", unit="ft", transform=PLACE * Affine.translation(2, 0))
    subprocess.run(["gdalbuildvrt", "-q", tmp_path / "all.vrt", west, east], check=True)
    with opened(tmp_path / "all.vrt") as layer:
        assert blocked(heights=layer) == ".#."
        assert wayfield.Pathfinder(wayfield.Grid(heights=layer)).rules.z_scale == 0.3048


def test_one_of_several_bands_must_be_named(write):
    with rasterio.open(write([[[1, 1]], [[5, 5]]])) as dataset:
        array = rioxarray.open_rasterio(dataset.name)
        for layer in (dataset, array):
            with pytest.raises(ValueError, match="has 2 bands"):
                wayfield.Grid(costs=layer)
        for layer in (rasterio.band(dataset, 2), array.sel(band=2)):
            assert wayfield.route(costs=layer, **EAST).cost == 150


def test_the_cf_conventions():
    assert blocked(costs=array_of([1, 2, 3], missing_value=np.array([1, 3]))) == "#.#"
    assert blocked(costs=array_of([1, 2, 3], valid_range=(2, 2))) == "#.#"
    assert blocked(costs=array_of([1, 2, 3], valid_max=2, scale_factor=10)) == "..#"
    unsigned = array_of(np.int8([-56, -1]), _Unsigned="true", _FillValue=np.int8(-1))
    assert_array_equal(wayfield.Grid(costs=unsigned).costs, [[200, np.nan]])
    depths = array_of([5, 15], positive="down", units="fathom")
    finder = wayfield.Pathfinder(wayfield.Grid(heights=depths))
    assert (finder.grid.heights.tolist(), finder.rules.z_scale) == ([[-5, -15]], 1.8288)
    with pytest.raises(ValueError, match="heights already"):
        wayfield.Grid(heights=depths.copy(data=-depths.data))


def test_the_attributes_that_rioxarray_saves_count_in_the_file(load, write, tmp_path):
    with rioxarray.open_rasterio(write([[1, 2, 30]])) as array:
        array.attrs.update(units="ft", positive="down", valid_range=np.array([0, 9]))
        array.rio.to_raster(file := tmp_path / "saved.tif")
    with rasterio.open(file) as dataset:
        for source in (load(file, as_="heights"), wayfield.Grid(heights=dataset)):
            finder = wayfield.Pathfinder(source)
            assert_array_equal(finder.grid.heights, [[-1, -2, np.nan]])
            assert finder.rules.z_scale == 0.3048


def test_a_valid_range_is_packed_even_after_xarray_has_unpacked_the_values():
    packed = array_of(np.int16([10, 20, 30]), valid_range=[10, 20], scale_factor=np.float32(0.1))
    assert blocked(costs=xarray.decode_cf(packed.to_dataset(name="z"))["z"]) == "..#"


def test_axes_in_kilometres():
    land = array_of([1, 1]).assign_coords(x=("x", [500, 502], {"units": "km"}), y=[4000])
    assert wayfield.route(costs=land, **EAST).cost == 2000
    route = wayfield.route(costs=land, crs=32611, **EAST)
    assert (route.cost, route.points[1].tolist()) == (2000, [502_000, 4_000_000])


@pytest.mark.parametrize("opened", OPENERS[:2])
@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
def test_netcdf_axes_that_gdal_hides(tmp_path, opened):
    def saved(name, x, dims=("y", "x")):
        centres = {
            "y": ("y", [0.0, 2.0], {"axis": "Y", "units": "km"}),
            "x": ("x", x, {"axis": "X", "units": "km"}),
        }
        land = xarray.DataArray(np.ones((2, 3)), centres, ("y", "x"), name="z").transpose(*dims)
        land.to_netcdf(tmp_path / name, engine="scipy")
        return opened(tmp_path / name)

    with saved("a.nc", [0.0, 2.0, 4.0]) as layer:
        assert wayfield.route(costs=layer, **EAST).cost == 2000
    with saved("b.nc", [0.0, 2.0, 9.0]) as layer, pytest.raises(ValueError, match="regular"):
        wayfield.Grid(costs=layer)
    with saved("c.nc", [0.0, 2.0, 4.0], "xy") as layer, pytest.raises(ValueError, match="first"):
        wayfield.Grid(costs=layer)


def test_slices_of_one_row_and_of_a_rotated_raster(write):
    with rioxarray.open_rasterio(write(np.ones((3, 7)))) as whole:
        assert wayfield.Grid(costs=whole[0, 1:2, ::3]).cell_size.tolist() == [90, 30]
    turned = Affine(24, 18, 500_000, 18, -24, 4_000_000)
    with rioxarray.open_rasterio(write(np.ones((3, 7)), "b.tif", transform=turned)) as whole:
        route = wayfield.route(costs=whole[0, 1:, 2::2], **EAST)
    assert_allclose(route.points, [turned * (2.5, 1.5), turned * (4.5, 1.5)], rtol=1e-12)


def test_an_uneven_projection_is_refused(write):
    with rasterio.open(write([[1, 1]], crs="+proj=sinu", transform=PLACE)) as layer:
        with pytest.raises(ValueError, match="% off"):
            wayfield.Grid(costs=layer)
        assert wayfield.route(costs=layer, cell_size=7, **EAST).cost == 7


def test_a_unit_in_doubt_waits_for_z_scale(load, write):
    file = write([[0, 10]], crs="EPSG:2227", transform=from_origin(6e6, 2e6, 100, 100))
    loaded = load(file, as_="heights")
    with rasterio.open(file) as dataset:
        grid = wayfield.Grid(heights=dataset)
    for source in (loaded, grid, pickle.loads(pickle.dumps(grid))):
        for rules in (None, wayfield.Rules(moves=4), dataclasses.replace(loaded.rules, moves=4)):
            with pytest.raises(ValueError, match="name no unit.*`z_scale`"):
                wayfield.Pathfinder(source, rules)
        route = wayfield.route(source, walk="naismith", z_scale=1, **EAST)
        assert route.cost == pytest.approx(0.72 * 30.48006 + 60)


def test_arithmetic_leaves_a_unit_and_a_scale_in_doubt(write):
    feet = rioxarray.open_rasterio(write([[10, 20]], unit="ft", dtype="float32"))
    packed = rioxarray.open_rasterio(write([[10, 20]], "b.tif", scale=0.1))
    with xarray.set_options(keep_attrs=True):
        metres, unpacked = feet * 0.3048, packed * 0.1
    feet *= 0.3048
    for layer in (metres, feet):
        with pytest.raises(ValueError, match="may be metres by now"):
            wayfield.route(heights=layer, **EAST)
        route = wayfield.route(heights=layer, z_scale=1, walk="naismith", **EAST)
        assert route.cost == pytest.approx(0.72 * 30 + 6 * 3.048)
    with pytest.raises(ValueError, match="scale_factor"):
        wayfield.Grid(costs=unpacked)


def test_arithmetic_leaves_a_fill_value_in_doubt(write):
    cover = rioxarray.open_rasterio(write([[5, 11, 5]], nodata=0))
    dem = rioxarray.open_rasterio(file := write([[5, -9999, 9, 9]], "b.tif", nodata=-9999))
    masked = rioxarray.open_rasterio(file, masked=True)
    with xarray.set_options(keep_attrs=True):
        water, tolls, raised, masked = cover == 11, cover - 5, dem + 10, masked + 10
        blended = dem.coarsen(x=2).mean()
    assert blocked(walls=water) == blocked(walls=water.astype(int)) == ".#."
    assert blocked(heights=masked) == blocked(heights=dem) == ".#.."
    assert blocked(heights=dem[:, :, 1::2]) == "#."
    dem += 1
    for layers in ({"costs": tolls}, {"heights": raised}, {"heights": blended}, {"heights": dem}):
        with pytest.raises(ValueError, match="_FillValue may no longer"):
            wayfield.Grid(**layers)
    assert blocked(costs=tolls, nodata=np.nan) == "..."
    assert blocked(heights=raised, nodata=-9989) == ".#.."


def test_what_rioxarray_itself_does_is_no_change(write):
    dem = rioxarray.open_rasterio(write([[5, 20, -9999, -9999]] * 2, nodata=-9999, unit="ft"))
    coarse = dem.rio.reproject(dem.rio.crs, resolution=60, resampling=Resampling.average)
    padded = dem.rio.pad_box(499_970, 3_999_940, 500_120, 4_000_000)
    assert (blocked(heights=coarse), blocked(heights=padded)[:5]) == (".#", "#..##")
    assert wayfield.Pathfinder(wayfield.Grid(heights=coarse)).rules.z_scale == 0.3048


def test_arithmetic_leaves_depths_in_doubt(write):
    depths = rioxarray.open_rasterio(write([[5, 9]])).assign_attrs(positive="down")
    with xarray.set_options(keep_attrs=True):
        floor = 2000 - depths
    with pytest.raises(ValueError, match="heights already"):
        wayfield.Grid(heights=floor)
    assert wayfield.Grid(heights=floor.assign_attrs(positive="up")).heights[0, 0] == 1995


def test_arithmetic_loses_a_mask_and_a_mosaics_gaps_and_unit(write, tmp_path):
    file = write([[3, 0, 3]], mask=[[1, 0, 1]])
    west = write([[3]], "west.tif", unit="ft")
    east = write([[3]], "east.tif", unit="ft", transform=PLACE * Affine.translation(2, 0))
    subprocess.run(["gdalbuildvrt", "-q", tmp_path / "all.vrt", west, east], check=True)
    mosaic = rioxarray.open_rasterio(tmp_path / "all.vrt", mask_and_scale=True).astype(float)
    for layer in (rioxarray.open_rasterio(file).astype(float), mosaic):
        with pytest.raises(ValueError, match="holds zeros"):
            wayfield.Grid(costs=layer)
        assert blocked(costs=layer, nodata=0) == ".#."
    with pytest.raises(ValueError, match="z_scale"):
        wayfield.route(heights=mosaic, nodata=0, **EAST)
    assert blocked(costs=rioxarray.open_rasterio(file, masked=True).astype(float)) == ".#."
    free = rioxarray.open_rasterio(write([[0, 1]], "b.tif"), mask_and_scale=True)
    assert blocked(costs=free.astype(float)) == ".."


def test_a_mosaic_of_mosaics_by_a_relative_name(write, tmp_path, monkeypatch):
    write([[0]], "west.tif")
    write([[3]], "east.tif", transform=PLACE * Affine.translation(2, 0))
    monkeypatch.chdir(tmp_path)
    subprocess.run(["gdalbuildvrt", "-q", "inner.vrt", "west.tif", "east.tif"], check=True)
    subprocess.run(["gdalbuildvrt", "-q", "outer.vrt", "inner.vrt"], check=True)
    with rasterio.open("outer.vrt") as layer:
        assert blocked(costs=layer) == ".#."


def test_a_warped_dataset(write):
    wider = {"transform": PLACE, "width": 3, "height": 1}
    with rasterio.open(write([[4, 8]], unit="ft", scale=0.5)) as source:
        with WarpedVRT(source, nodata=-1, **wider) as layer:
            finder = wayfield.Pathfinder(wayfield.Grid(heights=layer))
        with WarpedVRT(source, **wider) as layer, pytest.raises(ValueError, match="corners"):
            wayfield.Grid(heights=layer)
    assert_array_equal(finder.grid.heights, [[2, 4, np.nan]])
    assert finder.rules.z_scale == 0.3048


def test_an_array_with_no_coordinates_must_be_whole(write):
    whole = rioxarray.open_rasterio(write([[1, 2, 3, 4]]), parse_coordinates=False)
    assert wayfield.route(costs=whole, **EAST).cost == 45
    for layer in (whole[:, :, ::2], whole[:, :, ::-1]):
        with pytest.raises(ValueError, match="parse_coordinates=True"):
            wayfield.Grid(costs=layer)


def test_a_void_must_be_declared():
    with pytest.raises(ValueError, match="`nodata` -32768"):
        wayfield.Grid(heights=array_of([5, -32768]))
    assert blocked(heights=array_of([5, -32768]), nodata=-32768) == ".#"
    assert blocked(costs=[[5, -1]], nodata=-1) == ".#"
    voids = array_of([5, -32768, -9999])
    with pytest.raises(ValueError, match="`nodata` -9999,-32768"):
        wayfield.Grid(heights=voids, nodata=-9999)
    assert blocked(heights=voids, nodata=(-9999, np.int16(-32768))) == ".##"


def test_places_that_could_be_cells_or_degrees_need_coords(write):
    place = {"crs": "EPSG:4326", "transform": from_origin(0.5, 4.5, 0.5, 0.5)}
    with rasterio.open(write(np.ones((8, 8)), **place)) as layer:
        finder = wayfield.Pathfinder(wayfield.Grid(costs=layer))
    with pytest.raises(ValueError, match="both as a cell and as a longitude"):
        finder.route((1, 2), (3, 4))
    assert finder.route((1, 2), (3, 4), coords="cell").steps == 2
    assert finder.route((1, 2), (7, 2)).steps == 6


def test_places_on_a_projected_raster_could_be_degrees_too(load, write):
    place = {"crs": "EPSG:32633", "transform": from_origin(470_000, 5_010_000, 1000, 1000)}
    with rasterio.open(file := write(np.ones((60, 60)), **place)) as layer:
        grid = wayfield.Grid(costs=layer)
    for source in (grid, load(file, as_="costs")):
        with pytest.raises(ValueError, match="both as a cell and as a longitude"):
            wayfield.field(source, start=(15, 45))
        with pytest.raises(ValueError, match="both as a cell and as a longitude"):
            wayfield.route(source, (45, 15), (45, 15), order="yx")
        assert wayfield.route(source, (15, 45), (16, 45)).steps == 1
