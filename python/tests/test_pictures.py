import base64
import io
import pickle
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import wayfield

WALLS = np.array([[0, 1, 0], [0, 0, 0]])
ROUTE = wayfield.route(walls=WALLS, start=(0, 0), goal=(0, 2), order="yx")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def parts_of(route):
    return {part.tag.split("}")[1]: part for part in ElementTree.fromstring(route._repr_svg_())}


def pixels_of(route):
    return plt.imread(io.BytesIO(base64.b64decode(parts_of(route)["image"].get("href")[22:])))


def test_a_route_in_a_notebook():
    assert_array_equal(pixels_of(ROUTE) < 0.3, WALLS)
    assert parts_of(ROUTE)["polyline"].get("points") == "16.0,16.0 16.0,48.0 80.0,48.0 80.0,16.0"
    assert parts_of(pickle.loads(pickle.dumps(ROUTE)))["text"].text == "found: cost 4 in 4 steps"
    assert wayfield.route(walls=WALLS, start=(0, 0), goal=(1, 0))._repr_svg_() is None


def test_a_picture_stays_small():
    grid = wayfield.Grid(5000, 3000)
    assert pixels_of(wayfield.route(grid, (0, 0), (4999, 2999))).shape == (273, 455)
    assert pixels_of(wayfield.route(grid, (900, 900), (900, 900))).shape == (65, 65)


def test_a_route_on_its_grid():
    ax = ROUTE.plot()
    assert_array_equal(ax.images[0].get_array() < 80, WALLS)
    assert_array_equal(ax.lines[0].get_xydata(), ROUTE.path[:, ::-1])


def test_a_route_over_a_field():
    field = wayfield.field(walls=WALLS, start=(2, 0), max_cost=2)
    ax = ROUTE.plot(field.plot())
    (image,) = ax.images
    assert_array_equal(image.get_array().filled(-1), [[-1, 0], [2, 1]])
    assert list(image.get_extent()) == [0.5, 2.5, 1.5, -0.5]
    ax.figure.canvas.draw()


def test_higher_ground_is_darker():
    greys = wayfield.Grid(heights=[[0, 5, 9, np.nan]]).plot().images[0].get_array()
    assert (np.diff(greys[0].astype(int)) < 0).all()


def test_a_thin_wall_shows_on_a_large_grid():
    grid = wayfield.Grid(1000, 1000)
    grid.set_blocked(wayfield.Rect(500, 0, 1, 999))
    grid.set_cost(wayfield.Rect(0, 500, 300, 1), np.inf)
    dark = pixels_of(wayfield.route(grid, (0, 0), (999, 0))) < 0.3
    assert dark[:333, 166].all() and dark[166, :100].all() and dark.sum() == 433


def test_classes_are_shaded_by_their_cost():
    grid = wayfield.Grid(classes=[[0, 1, 2, 3]])
    route = wayfield.route(grid, (0, 0), (2, 0), class_costs=[9, 1, 5, np.inf])
    assert route.plot().images[0].get_array().tolist() == [[130, 250, 190, 40]]
    assert_array_equal((pixels_of(route) * 255).round(), [[130, 250, 190, 40]])
    marsh = wayfield.parse("abc\n", legend={"a": 9, "b": 1, "c": 5})
    assert marsh.grid.plot().images[-1].get_array().tolist() == [[130, 250, 190]]
