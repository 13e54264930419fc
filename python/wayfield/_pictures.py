"""The engine's pictures, which need no other package."""

from collections.abc import Iterable
from typing import Any

from . import _checks, _core
from ._types import File

SIZE = 1200
NOTEBOOK_SIZE = 480


class Pictured:
    """An answer that can be drawn on its map."""

    def to_png(self, size: int = SIZE) -> bytes:
        """A picture of it on its map, whose longer side has about `size` pixels."""
        return self._picture(size).png()

    def _picture(self, size: int) -> _core.Picture:
        raise NotImplementedError


def draw(
    scene: _core.Scene,
    size: int,
    route: _core.Route | None = None,
    field: _core.Field | None = None,
    query: dict[str, Any] | None = None,
    named: Iterable[tuple[str, Any]] = (),
) -> _core.Picture:
    """It marks the places of `query`, and shows the name and the cells of each of `named`."""
    marked = ("start", "goal", "visit", "start_heading", "goal_heading")
    places = {name: cells for name, cells in (query or {}).items() if name in marked}
    return scene.draw(route, field, places, list(named), checked_size(size), False)


def checked_size(size: int) -> int:
    return _checks.whole("size", size, 16, 8192)


def is_png(file: File) -> bool:
    return _checks.extension(file) == ".png"
