import io
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import wayfield

WALLS = np.array([[0, 1, 0], [0, 0, 0]])
ROUTE = wayfield.route(walls=WALLS, start=(0, 0), goal=(0, 2), order="yx")
needs_png = pytest.mark.skipif(not wayfield._core.CAN_WRITE_PNG, reason="built without libpng")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def reds_in(png):
    red, green, blue = np.moveaxis(plt.imread(io.BytesIO(png))[..., :3], 2, 0)
    return np.count_nonzero((red > 0.8) & (green < 0.3) & (blue < 0.3))


def light_at(ax, points):
    """How bright the last image is at some points of the axes."""
    image = ax.images[-1]
    pixels, (left, right, bottom, top) = image.get_array(), image.get_extent()
    shares = (np.array(points) - (left, top)) / (right - left, bottom - top)
    x, y = (shares * pixels.shape[1::-1]).astype(int).T
    return np.array(pixels[y, x]).mean(axis=1)


@needs_png
def test_a_route_in_a_notebook():
    assert reds_in(ROUTE._repr_png_()) > 100
    assert reds_in(wayfield.Grid(walls=WALLS).to_png()) == 0
    assert pickle.loads(pickle.dumps(ROUTE))._repr_png_() is None
    assert wayfield.route(walls=WALLS, start=(0, 0), goal=(1, 0))._repr_png_() is None


@needs_png
def test_a_short_route_shows_in_a_small_picture_of_a_vast_map():
    png = wayfield.route(wayfield.Grid(5000, 3000), (900, 900), (930, 900))._repr_png_()
    assert max(plt.imread(io.BytesIO(png)).shape) < 900 and reds_in(png) > 100


@needs_png
def test_pictures_are_saved(tmp_path):
    field = wayfield.field(walls=WALLS, goal=(0, 0))
    lost = wayfield.route(walls=WALLS, start=(0, 0), goal=(1, 0))
    for answer in (ROUTE, field, lost):
        answer.save(tmp_path / "answer.PNG")
        assert (tmp_path / "answer.PNG").read_bytes() == answer.to_png() != answer.to_png(100)
    with pytest.raises(ValueError, match="`size`"):
        ROUTE.to_png(5)
    with pytest.raises(ValueError, match="left its grid behind"):
        pickle.loads(pickle.dumps(field)).to_png()


@pytest.mark.parametrize("hex", [None, "odd-r", "even-r", "odd-q", "even-q"])
def test_a_route_on_its_grid(hex):
    grid = wayfield.Grid(walls=[[0, 1, 0], [0, 1, 0], [0, 0, 0]], hex=hex)
    route = wayfield.route(grid, (0, 0), (2, 0))
    ax = route.plot()
    everywhere = grid.centre_of(np.ones(grid.shape, bool))
    assert_array_equal(light_at(ax, everywhere) < 110, grid.walls.ravel())
    line, start, goal = (line.get_xydata() for line in ax.lines)
    ends = grid.centre_of(route.path[[0, -1]])
    assert_allclose(line[[0, -1]], ends)
    assert_allclose(np.concatenate([start, goal]), ends)
    assert np.hypot(*np.diff(line, axis=0).T).sum() == pytest.approx(route.cost)


def test_no_line_crosses_the_map_for_a_seam():
    route = wayfield.route(wayfield.Grid(9, 1, wrap="x"), (1, 0), (7, 0))
    for drawn in (route, pickle.loads(pickle.dumps(route))):
        lines = drawn.plot(plt.subplots()[1]).lines[:-2]
        assert [line.get_xdata()[[0, -1]].tolist() for line in lines] == [[1, -0.5], [8.5, 7]]


def test_a_link_is_dotted():
    route = wayfield.route(wayfield.Grid(9, 1, links=[((1, 0), (7, 0), 1)]), (0, 0), (8, 0))
    assert [line.get_linestyle() for line in route.plot().lines[:-2]] == ["-", ":", "-"]


def test_a_route_over_a_field():
    field = wayfield.field(walls=WALLS, start=(2, 0), max_cost=2)
    ax = ROUTE.plot(field.plot())
    (image,) = ax.images
    assert_array_equal(image.get_array().filled(-1), [[-1, 0], [2, 1]])
    assert list(image.get_extent()) == [0.5, 2.5, 1.5, -0.5]
    ax.figure.canvas.draw()


@pytest.mark.parametrize("hex", ["odd-r", "even-q"])
def test_a_field_of_hexagons(hex):
    grid = wayfield.Grid(walls=WALLS, hex=hex)
    field = pickle.loads(pickle.dumps(wayfield.field(grid, start=(0, 0))))
    ax = wayfield.route(grid, (0, 0), (2, 0)).plot(field.plot())
    (hexagons,) = ax.collections
    assert not ax.images and ax.yaxis_inverted()
    assert_array_equal(hexagons.get_array(), field.costs[WALLS == 0])
    corners = np.array([path.vertices[:6] for path in hexagons.get_paths()])
    assert_allclose(corners.mean(axis=1), grid.centre_of(WALLS == 0), atol=1e-12)
    # The cells (0, 0) and (0, 1) are neighbours, so they have two corners in common.
    assert np.isclose(corners[0][:, np.newaxis], corners[2]).all(axis=2).sum() == 2
    ax.figure.canvas.draw()


def test_dearer_classes_are_darker():
    route = wayfield.route(
        wayfield.Grid(classes=[[0, 1, 2]]), (0, 0), (2, 0), class_costs=[9, 1, 5]
    )
    marsh = wayfield.parse("abc\n", legend={"a": 9, "b": 1, "c": 5})
    for drawn in (route, marsh.grid):
        assert light_at(drawn.plot(), [(0, 0), (1, 0), (2, 0)]).argsort().tolist() == [0, 2, 1]
