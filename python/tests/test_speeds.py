"""Speeds, several cost layers, and windows."""

import math
import pickle

import numpy as np
import pytest

import wayfield as wf


def esri(folder, name, rows):
    head = f"ncols {len(rows[0])}\nnrows {len(rows)}\nxllcorner 5e5\nyllcorner 4e6\ncellsize 10\n"
    (folder / name).write_text(head + "\n".join(" ".join(map(str, row)) for row in rows) + "\n")
    return folder / name


def test_speeds_give_times_that_survive_a_pickle():
    grid = wf.Grid(speeds=[[3.6, 3.6, 0]], costs=[[2, 2, 0]], cell_size=10)
    for one in (grid, grid.clone(), pickle.loads(pickle.dumps(grid))):
        route = pickle.loads(pickle.dumps(wf.route(one, (0, 0), (1, 0))))
        assert (route.cost, route.cost_unit) == (20, "s")
        assert one.blocked((2, 0))
    assert wf.route(grid, (0, 0), (1, 0), class_costs=[2]).cost == 40
    with pytest.raises(ValueError, match="above 0"):
        wf.Grid(2, 2, speeds=0)


def test_each_walk_keeps_the_speed_on_the_level():
    grid = wf.Grid(heights=[[0, 0, 1, 2, 3]], speeds=[[3.6, 3.6, 3.6, 36, 36]], cell_size=10)
    for walk in ("tobler", "naismith", "distance"):
        finder = pickle.loads(pickle.dumps(wf.Pathfinder(grid, walk=walk)))
        assert finder.route((0, 0), (1, 0)).cost == pytest.approx(10)
        assert finder.route((3, 0), (4, 0)).cost == pytest.approx(1)
    assert wf.route(grid, (1, 0), (2, 0)).cost == pytest.approx(10 * math.exp(0.35))


def test_the_speed_alone_says_who_drives():
    slope = {"heights": [[0, 1, 2]], "cell_size": 10}
    for speeds in (36, [[36, 36, 36]], [[4, 36, 36]]):
        grid = wf.Grid(**slope, speeds=speeds, costs=[[10, 10, 10]])
        for one in (grid, grid.clone(), pickle.loads(pickle.dumps(grid))):
            assert one.friction is None
            assert one.cost_at((1, 0)) == pytest.approx(1)
            assert wf.route(one, (0, 0), (2, 0)).cost == pytest.approx(20)
        grid.set_cost((2, 0), 3)
        assert wf.route(grid, (0, 0), (2, 0)).cost == pytest.approx(40)
    walker = wf.Grid(**slope, speeds=3.6, costs=[[0.25] * 3])
    assert wf.route(walker, (0, 0), (2, 0)).cost == pytest.approx(5 * math.exp(0.35))


def test_an_array_names_its_unit():
    xarray = pytest.importorskip("xarray")
    speeds = xarray.DataArray(np.full((1, 2), 2.0), dims=("y", "x"), attrs={"units": "m/s"})
    assert wf.route(speeds=speeds, start=(0, 0), goal=(1, 0)).cost == pytest.approx(0.5)


@pytest.mark.skipif(not wf._core.has_gdal(), reason="needs GDAL")
def test_a_window_says_what_it_may_have_cut_short(tmp_path):
    level = esri(tmp_path, "level.asc", [[2] * 20] * 20)
    layers = [level, (level, {2: 3}), f"{level}:*=5"]
    part = wf.load(level, as_="speeds", costs=layers, window=(0, 2, 19, 12))
    finder = wf.Pathfinder(pickle.loads(pickle.dumps(part)))
    near = finder.route((0, 5), (1, 5))
    assert (near.cost, near.cost_unit, near.cut_short) == (pytest.approx(540), "s", False)
    with pytest.warns(UserWarning, match="a cheaper route may leave"):
        assert pickle.loads(pickle.dumps(finder.route((0, 5), (19, 5)))).cut_short
    with pytest.warns(UserWarning, match="1 of 2"):
        routes = pickle.loads(pickle.dumps(finder.routes((0, 5), [(19, 5), (9, 5)])))
    assert [route.cut_short for route in routes] == [True, False]
    with pytest.warns(UserWarning, match="1 of 2"):
        finder.matrix([(0, 5)], [(19, 5), (9, 5)])
    with pytest.warns(UserWarning, match="above 2700 s"):
        field = pickle.loads(pickle.dumps(finder.field_from((0, 5))))
    assert field.cut_short_above == pytest.approx(2700)
    assert wf.load(level, as_="costs", resolution=50).grid.shape == (4, 4)


def test_classes_are_not_taken_for_speeds(tmp_path):
    rasterio, rioxarray = pytest.importorskip("rasterio"), pytest.importorskip("rioxarray")
    file, place = tmp_path / "cover.tif", rasterio.Affine(30, 0, 500_000, 0, -30, 4_000_000)
    with rasterio.open(file, "w", "GTiff", 3, 2, 1, "EPSG:32613", place, "uint8") as cover:
        cover.write(np.full((1, 2, 3), 42, np.uint8))
        cover.write_colormap(1, {42: (0, 99, 0)})
    with rasterio.open(file) as cover, rioxarray.open_rasterio(file) as array:
        for layer in (cover, array):
            with pytest.raises(ValueError, match="look like classes"):
                wf.Grid(speeds=layer)
        with pytest.raises(TypeError, match="`speeds` takes a legend only"):
            wf.Grid(speeds=(array, {42: 3.6}))
        with pytest.raises(TypeError, match="`speeds` takes a legend only"):
            wf.load(file, as_="heights", speeds=(array, {42: 3.6}))
        grid = wf.Grid(speeds=array.copy(data=np.vectorize({42: 3.6}.get)(array)))
    assert wf.route(grid, (0, 0), (1, 0)).cost == pytest.approx(30)
