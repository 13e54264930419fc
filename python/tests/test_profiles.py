"""Profiles, and plots of a map that has coordinates."""

import json
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
import xarray
from numpy.testing import assert_allclose, assert_array_equal

import wayfield

ROWS, COLUMNS = np.indices((30, 40))
HILL = 200 * np.exp(-((ROWS - 15) ** 2 + (COLUMNS - 20) ** 2) / 90)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def hill(south_up=False):
    x, y = 500_015 + 30.0 * COLUMNS[0], 4_000_015 + 30.0 * ROWS[:, 0]
    heights = xarray.DataArray(HILL, {"y": y if south_up else y[::-1], "x": x}, ("y", "x"))
    return wayfield.Grid(heights=heights, crs="EPSG:32611")


@pytest.mark.parametrize(
    "keywords",
    [{}, {"moves": 16}, {"smooth": True, "walk": "distance"}, {"moves": "any", "max_uphill": 15}],
)
def test_a_profile_ends_with_the_totals_of_its_route(keywords):
    route = wayfield.route(
        hill(), (0, 0), (22, 16), coords="cell", **{"walk": "tobler", **keywords}
    )
    profile = route.profile
    totals = route.length, route.ascent, route.descent, route.cost
    assert (
        profile.distance[-1],
        profile.ascent[-1],
        profile.descent[-1],
        profile.cost[-1],
    ) == totals
    assert np.all(np.diff(profile.cost) >= 0)
    assert_allclose(profile.height[[0, -1]], HILL[[0, 16], [0, 22]])
    assert_allclose(np.hypot(np.diff(profile.x), np.diff(profile.y)).sum(), route.length)
    assert np.nanmax(profile.grade) <= keywords.get("max_uphill", np.inf) * 1.001


def test_a_profile_follows_a_step_rule():
    route = wayfield.route(wayfield.Grid(4, 1), (0, 0), (3, 0), step_rule=lambda step: step.end[0])
    assert_array_equal(route.profile.cost, [0, 1, 3, 6])
    assert np.isnan(route.profile.height).all()


def test_a_profile_is_saved(tmp_path):
    route = wayfield.route(hill(), (0, 0), (5, 5), coords="cell")
    route.profile.save(tmp_path / "a.json")
    rows = json.loads((tmp_path / "a.json").read_text())
    assert list(rows[0]) == list(route.profile.columns) and len(rows) == len(route.profile)
    if wayfield._core.CAN_WRITE_PNG:
        assert route.profile.to_png(100).startswith(b"\x89PNG")
    lost = wayfield.route(walls=[[0, 1, 0]], start=(0, 0), goal=(2, 0)).profile
    assert len(lost) == 0 and lost._repr_png_() is None
    with pytest.raises(ValueError, match="no route"):
        lost.save(tmp_path / "b.csv")
    with pytest.raises(ValueError, match="left its grid behind"):
        _ = pickle.loads(pickle.dumps(route)).profile


@pytest.mark.parametrize("south_up", [False, True])
def test_a_plot_has_coordinates_a_scale_bar_and_hill_shading(south_up):
    grid = hill(south_up)
    ax = wayfield.field(grid, start=(0, 0), coords="cell").plot()
    assert len(ax.images) == 2 and ax.yaxis_inverted() != south_up
    assert ax.get_xlabel() == "WGS 84 / UTM zone 11N"
    (bar,) = ax.artists
    line, words = bar.get_child().get_children()
    assert words.get_text() == "200 m"
    assert_allclose(line.get_children()[0].get_xdata(), [0, 200 / 30])
    for limits in [(-0.5, 39.5), (3, 23)]:
        ax.set_xlim(limits)
        ax.figure.canvas.draw()
        for along, axis in enumerate([ax.xaxis, ax.yaxis]):
            cells = np.repeat(axis.get_ticklocs()[:, np.newaxis], 2, axis=1)
            shown = [float(label.get_text()) for label in axis.get_ticklabels()]
            assert len(shown) >= 2
            assert_allclose(grid.frame.centre(cells)[:, along], shown, atol=1e-6, rtol=0)


def test_a_profile_of_a_batch_has_its_step_rule_and_pickles():
    finder = wayfield.Pathfinder(wayfield.Grid(3, 1))
    (route,) = finder.routes((0, 0), (2, 0), step_rule=lambda step: 2 * step.cost)
    profile = pickle.loads(pickle.dumps(route.profile))
    assert profile.cost.tolist() == [0, 2, 4]
    with pytest.raises(ValueError, match="left its grid behind"):
        profile.to_png()
