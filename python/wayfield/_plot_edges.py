"""Coordinates and a scale bar for a plot, as pictures have them. Importing it needs Matplotlib."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnchoredOffsetbox, AuxTransformBox, TextArea, VPacker
from matplotlib.ticker import Locator

from . import _core
from ._areas import Rect
from ._frame import Frame

_BAR = "scale bar"


class _Coordinates(Locator):
    """Puts ticks at round coordinates along the bottom or the left edge, whatever is in view."""

    def __init__(self, ax: Axes, frame: Frame, *, across: bool) -> None:
        self._ax, self._frame, self._across = ax, frame, across
        self._texts: dict[float, str] = {}

    def __call__(self) -> Any:
        (left, right), (bottom, top) = self._ax.get_xlim(), self._ax.get_ylim()
        inches = [pixels / self._ax.figure.dpi for pixels in self._ax.bbox.size]
        if self._across:
            first, last, end, most = left, right, (right, bottom), inches[0] / 0.8
        else:
            first, last, end, most = bottom, top, (left, top), inches[1] / 0.6
        ticks = _core.ticks_along(self._frame, left, bottom, *end, max(most, 2.5))
        self._texts = {first + share * (last - first): text for share, text in ticks}
        return np.array(list(self._texts))

    def text(self, position: float, _number: float) -> str:
        return self._texts.get(position, "")


def lay_out(ax: Axes, scene: _core.Scene, frame: Frame, area: Rect) -> None:
    """The data stay in cells, and only the edges show the frame's coordinates."""
    if (layout := scene.layout(*area)) is None:
        return
    aspect, rows_rise, system, bar_cells, bar_text = layout
    ax.set_aspect(aspect)
    ax.yaxis.set_inverted(not rows_rise)
    for axis in (ax.xaxis, ax.yaxis):
        coordinates = _Coordinates(ax, frame, across=axis is ax.xaxis)
        axis.set_major_locator(coordinates)
        axis.set_major_formatter(coordinates.text)
    if not ax.get_xlabel():
        ax.set_xlabel(system, parse_math=False)
    if all(artist.get_gid() != _BAR for artist in ax.artists):
        line = AuxTransformBox(ax.transData)
        line.add_artist(Line2D([0, bar_cells], [0, 0], color="k", lw=3, solid_capstyle="butt"))
        words = TextArea(bar_text.strip(), textprops={"size": "small", "parse_math": False})
        both = VPacker(children=[line, words], align="center", pad=0, sep=4)
        bar = AnchoredOffsetbox("lower left", child=both, pad=0.5)
        bar.patch.set(alpha=0.8, linewidth=0)
        bar.set_gid(_BAR)
        ax.add_artist(bar)
