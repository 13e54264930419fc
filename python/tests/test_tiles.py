"""Fields on chunked layers, against those of one machine."""

import os
import pickle
import signal

import dask
import dask.array as da
import geopandas
import numpy as np
import pytest
import rasterio
import rioxarray
import shapely
import xarray
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal

import wayfield


@pytest.fixture(autouse=True)
def in_order():
    with dask.config.set(scheduler="synchronous"):
        yield


def chunked(layer, side=16):
    return layer.chunk(side) if isinstance(layer, xarray.DataArray) else da.from_array(layer, side)


def both(layers, side=16, **keywords):
    tiled = wayfield.field(**{k: chunked(v, side) for k, v in layers.items()}, **keywords)
    assert type(tiled) is wayfield.TiledField
    return tiled, wayfield.field(**layers, **keywords)


def placed(values, crs="EPSG:32611", corner=(500_000, 4_000_000), size=30):
    y, x = (np.arange(length) + 0.5 for length in values.shape)
    axes = {"y": corner[1] - y * size, "x": corner[0] + x * size}
    return xarray.DataArray(values, axes).rio.write_crs(crs)


def hills(shape, seed=0):
    steps = np.random.default_rng(seed).normal(size=shape)
    return (1000 + steps.cumsum(0).cumsum(1) / 2).astype(np.float32)


def huge():
    return da.ones((400_000, 400_000), chunks=4000)


def random_question(seed):
    random = np.random.default_rng(seed)
    shape = tuple(random.integers(1, 45, 2))

    def maybe(share=0.3):
        return random.random() < share

    costs = random.choice([0, 1, 2.5, 40, np.nan], shape, p=[0.05, 0.5, 0.25, 0.19, 0.01])
    layers = {"walls": random.random(shape) < random.choice([0.01, 0.2])}
    keywords = {
        "moves": int(random.choice([4, 8, 16, 32])),
        "cut_corners": str(random.choice(["never", "one", "always"])),
        "charge": str(random.choice(["entered", "mean"])),
        "wrap": str(random.choice(["none", "none", "x", "y", "xy"])) if min(shape) > 8 else "none",
    }
    count = random.integers(1, 5)
    keywords["start" if maybe(0.5) else "goal"] = random.integers(0, shape[::-1], (count, 2))
    layers |= {"costs": costs} if maybe(0.7) else {}
    layers |= {"friction": random.random(shape)} if maybe() else {}
    if maybe(0.5):
        walk = ["tobler", "naismith", {-60: 2, 0: 1, 60: 5}][random.integers(3)]
        layers["heights"] = hills(shape, seed) / 5
        keywords |= {"walk": walk, "max_uphill": 90}
    if maybe():
        layers["classes"] = random.integers(0, 3, shape)
        keywords["class_costs"] = [1, 3, 0.5]
    options = {
        "start_costs": random.uniform(-10, 10, count),
        "max_cost": random.uniform(10, 80),
        "cell_size": random.uniform(1, 2, (shape[0], 2)),
    }
    keywords |= {name: value for name, value in options.items() if maybe()}
    body = {"radius": 1.2, "keep_away": (random.uniform(1, 6), 3), "agent_size": 2}
    if layers["walls"].mean() < 0.1:
        keywords |= {name: value for name, value in body.items() if maybe(0.4)}
    # Across a wrapped edge, one machine takes a square agent's grades by its top row's size alone.
    if "y" in keywords["wrap"] or (keywords["wrap"] == "x" and "agent_size" in keywords):
        keywords.pop("cell_size", None)
    return layers, int(random.integers(12, 25)), keywords


@pytest.mark.parametrize("seed", range(round(12 * float(os.environ.get("WAYFIELD_SOAK", "1")))))
def test_costs_are_those_of_one_machine(seed):
    layers, side, keywords = random_question(seed)
    tiled, whole = both(layers, side, **keywords)
    assert (tiled.status, tiled.reached) == (whole.status, whole.reached)
    assert tiled.bounds == whole.bounds
    assert_allclose(tiled.costs, whole.costs, rtol=1e-10, atol=1e-12)
    assert_allclose([tiled.min_cost, tiled.max_cost], [whole.min_cost, whole.max_cost], atol=1e-9)


def test_terrain_is_equal_bit_for_bit():
    heights = placed(hills((150, 200)), "EPSG:4326", (10, 70), 0.001)
    heights[40:44, 20:150] = -9999
    layers = {"heights": heights.rio.write_nodata(-9999)}
    with dask.config.set(scheduler="threads"):
        tiled, whole = both(layers, 80, goal=(10.01, 69.99), coords="lonlat", walk="naismith")
        lazy = tiled.to_xarray()
        assert lazy.chunks == ((80, 70), (80, 80, 40))
        xarray.testing.assert_identical(lazy.compute(), whole.to_xarray())
    assert 1 < tiled.passes < 2
    area = wayfield.Rect(-3, 70, 90, 100)
    assert_array_equal(tiled.costs_in(area), whole.costs_in(area))
    assert tiled.cost((10.15, 69.9)) == whole.cost((10.15, 69.9))


@pytest.mark.parametrize("names", [["speeds"], ["speeds", "heights", "costs"], ["heights"]])
def test_speeds_give_times(names):
    random = np.random.default_rng(4)
    speeds = random.choice([0, 3, 5, 60], (20, 30), p=[0.1, 0.4, 0.3, 0.2]).astype(np.uint8)
    known = {"speeds": speeds, "heights": hills((20, 30)), "costs": random.uniform(1, 2, (20, 30))}
    layers = {name: placed(known[name]) for name in names}
    one_speed = {} if "speeds" in names else {"speeds": 4}
    tiled, whole = both(layers, goal=[(2, 2), (25, 9)], **one_speed)
    assert (tiled.cost_unit, tiled.status) == ("s", "found")
    assert_allclose(tiled.costs, whole.costs, rtol=1e-10)


def test_the_whole_earth_wraps():
    earth = placed(np.abs(hills((16, 37))), "EPSG:4326", (-185, 80), 10)
    with pytest.warns(UserWarning, match="without that overlap"):
        tiled, whole = both({"costs": earth}, 20, start=(1, 3), coords="cell", moves=16)
    assert_array_equal(tiled.costs, whole.costs)


def test_a_spiral():
    walls = np.ones((25, 25), bool)
    at, way = np.array([0, 0]), np.array([0, 1])
    for length in [24, *np.repeat(range(24, 0, -2), 2)]:
        for _ in range(length):
            walls[tuple(at)] = False
            at += way
        way = np.array([way[1], -way[0]])
    tiled, whole = both({"walls": walls}, start=(0, 0), moves=4)
    assert whole.max_cost > 300
    assert_array_equal(tiled.costs, whole.costs)


def test_nearest_places_from_chunked_masks(tmp_path):
    random = np.random.default_rng(3)
    costs, delays = random.uniform(1, 9, (2, 30, 40))
    mask = random.random(costs.shape) < 0.005
    tiled, whole = both({"costs": placed(costs), "start": mask, "start_costs": delays}, 24)
    assert whole.nearest.max() > 2
    assert_array_equal(tiled.to_xarray("nearest"), whole.nearest)
    xarray.testing.assert_identical(tiled.to_xarray("nearest"), whole.to_xarray("nearest"))
    for field in (tiled, whole):
        field.save(tmp_path / "nearest.zarr", "nearest")
        stored = xarray.open_zarr(tmp_path / "nearest.zarr")["nearest"]
        assert_array_equal(stored, whole.nearest)


def test_named_polygons_are_places(tmp_path):
    corners = [(500_100, 3_999_700, 500_700, 3_999_900), (501_000, 3_999_200, 501_100, 3_999_300)]
    table = {"name": ["Lake", "Wood"], "delay": [900, 0]}
    patches = geopandas.GeoDataFrame(table, geometry=[shapely.box(*c) for c in corners], crs=32611)
    costs = placed(np.random.default_rng(5).uniform(1, 9, (30, 40)))
    tiled, whole = both({"costs": costs}, 24, goal=patches, start_costs="delay")
    assert_array_equal(tiled.costs, whole.costs)
    tiled.save(tmp_path / "nearest.tif", "nearest")
    with rasterio.open(tmp_path / "nearest.tif") as dataset:
        assert_array_equal(dataset.read(1), whole.nearest)
    notes = (tmp_path / "nearest.tif.aux.xml").read_text()
    assert "<Category>Lake</Category><Category>Wood</Category>" in notes
    assert tiled.catchments().equals(whole.catchments())


def test_blocked_features_are_named():
    walls = np.random.default_rng(6).random((20, 30)) < 0.1
    sites = [shapely.Point(x, y) for x in (0, 7, 8, 15, 16, 29) for y in (0, 7, 15, 16, 19)]
    with pytest.warns(UserWarning, match="more are blocked") as heard:
        both({"walls": walls}, goal=sites, radius=1.2)
    by_tiles, whole = (str(warning.message) for warning in heard)
    assert by_tiles == whole


def test_it_is_still_a_field(tmp_path):
    tiled, whole = both({"costs": np.abs(hills((20, 20)))}, start=(1, 1))
    assert_array_equal(tiled.directions, whole.directions)
    assert_array_equal(tiled.nearest, whole.nearest)
    assert_array_equal(tiled.route((19, 18)).path, whole.route((19, 18)).path)
    assert (tiled.next((5, 5)), repr(tiled)) == (whole.next((5, 5)), repr(whole))
    copy = pickle.loads(pickle.dumps(tiled))
    assert type(copy) is wayfield.Field and copy.cost((9, 9)) == whole.cost((9, 9))
    tiled.save(tmp_path / "costs.npy")
    assert_array_equal(np.load(tmp_path / "costs.npy"), whole.costs)


@pytest.mark.parametrize(
    "keywords",
    [
        {"turn_cost": 1},
        {"moves": "any"},
        {"leaps": [(5, 0)]},
        {"links": [((0, 0), (9, 9), 1)]},
        {"fences": [((0, 0), (1, 0))]},
        {"hex": "odd-r"},
        {"in_sight": True},
        {"blocked": [(1, 1)]},
        {"step_rule": lambda step: 2 * step.cost},
        {"radius": 600},
        {"snap": 2},
        {"burn": (shapely.box(2, 2, 4, 4), 3)},
    ],
)
@pytest.mark.filterwarnings("ignore:`radius` is 600")
def test_what_tiles_cannot_do_needs_one_machine(keywords):
    costs = np.ones((12, 12))
    small = wayfield.field(costs=chunked(costs, 8), start=(0, 0), **keywords)
    assert_array_equal(small.costs, wayfield.field(costs=costs, start=(0, 0), **keywords).costs)
    with pytest.raises(ValueError, match=f"`{next(iter(keywords))}.*On one machine"):
        wayfield.field(costs=huge(), start=(0, 0), **keywords)


def test_a_limit_reads_only_the_tiles_in_reach():
    def costs(block_id=None):
        return np.full((1000, 1000), 1 if max(block_id) < 5 else -1, np.float32)

    vast = da.map_blocks(costs, chunks=((1000,) * 47,) * 2, dtype=np.float32)
    near = wayfield.field(costs=vast, start=(5, 5), max_cost=3, moves=4)
    assert (near.reached, near.bounds, near.cost((40_000, 9))) == (25, (2, 2, 7, 7), np.inf)
    with pytest.raises(ValueError, match="tiles give only costs.*On one machine"):
        near.route((6, 6))
    with pytest.raises(ValueError, match="tile whose cells count from 6144,6144.*negative"):
        wayfield.field(costs=vast, start=(9000, 9000))


def test_files_are_those_of_one_machine(tmp_path):
    heights = hills((40, 50))
    heights[5:9, 30:] = np.nan
    placed(heights).rio.to_raster(tmp_path / "dem.tif")
    dem = rioxarray.open_rasterio(tmp_path / "dem.tif", chunks=24)
    keywords = {"start": (3, 3), "walk": "naismith", "max_cost": 900}
    whole = wayfield.field(heights=dem.compute(), **keywords)
    expected = whole.to_xarray()

    tiled = wayfield.field(heights=dem, output=tmp_path / "time.zarr", **keywords)
    stored = xarray.open_zarr(tmp_path / "time.zarr", decode_coords="all")["cost"]
    xarray.testing.assert_equal(stored, expected)
    assert (stored.rio.crs, stored.attrs["units"]) == (dem.rio.crs, "s")
    tiled.save(tmp_path / "time.tif")
    with rasterio.open(tmp_path / "time.tif") as dataset:
        assert (dataset.profile["tiled"], dataset.transform) == (True, dem.rio.transform())
        assert_array_equal(dataset.read(1), expected.fillna(dataset.nodata).astype(np.float32))
    with tiled.to_rasterio(tmp_path / "time.tif") as dataset:
        assert_array_equal(dataset.read(1), expected)

    with pytest.raises(ValueError, match="the file of `heights`"):
        tiled.save(tmp_path / "dem.tif")
    (tmp_path / "time.zarr" / "rain").mkdir()
    with pytest.raises(FileExistsError, match="something other than a field"):
        tiled.save(tmp_path / "time.zarr")
    assert sorted(os.listdir(tmp_path)) == ["dem.tif", "time.tif", "time.zarr"]


@pytest.mark.parametrize("name", ["time.zarr", "time.tif"])
def test_an_interrupt_leaves_the_old_file_alone(tmp_path, name):
    costs, shares = chunked(placed(np.ones((16, 48)))), []
    wayfield.field(costs=costs, start=(0, 0), output=tmp_path / name, progress=shares.append)
    assert shares == sorted(shares) and shares[0] < 0.5 and shares[-1] == 1
    before = {file: file.is_file() and file.read_bytes() for file in tmp_path.rglob("*")}

    def press_ctrl_c(share):
        if share > 0.5:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        wayfield.field(costs=costs, start=(9, 9), output=tmp_path / name, progress=press_ctrl_c)
    assert {file: file.is_file() and file.read_bytes() for file in tmp_path.rglob("*")} == before


def test_a_cluster_outlives_a_worker(tmp_path):
    costs, fuse = np.abs(hills((32, 48))), tmp_path / "fuse"

    def dying(block):
        """The first worker that reads a chunk after the fuse is laid is killed on the spot."""
        try:
            fuse.unlink()
        except FileNotFoundError:
            return block
        os.kill(os.getpid(), signal.SIGKILL)

    shares = []

    def lay_fuse_midway(share):
        if share > 0.3 >= max(shares, default=0):
            fuse.touch()
        shares.append(share)

    layer = chunked(costs).map_blocks(dying, meta=costs[:0, :0])
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    # Even with no dashboard, a scheduler serves its health on a port, which must be a free one.
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        workers = set(client.nthreads())
        wayfield.field(
            costs=layer, start=(0, 0), output=tmp_path / "cost.zarr", progress=lay_fuse_midway
        )
        assert len(workers - set(client.nthreads())) == 1
    stored = xarray.open_zarr(tmp_path / "cost.zarr")["cost"]
    assert_array_equal(stored, wayfield.field(costs=costs, start=(0, 0)).costs)
