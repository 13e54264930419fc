from __future__ import annotations

import math
import os
from dataclasses import dataclass
from typing import Literal, NamedTuple

from . import _checks, _core
from ._maps import Map, load
from ._stored import Stored
from ._types import Cells, File


class HillAnswer(NamedTuple):
    """The fewest steps to E from S, and from the best a. Each is None if there is no route."""

    part1: int | None
    part2: int | None


@dataclass(frozen=True, eq=False, repr=False)
class PacmanAnswer(Stored):
    """One of Pac-Man's searches. It is false if the food cannot be reached.

    Attributes:
        expanded: The cells in the order of their expansion, as rows of (x, y).
        path: The cells from Pac-Man to the food, or empty if there is no path.
        listing: What HackerRank's challenge expects, which is what the command prints.
    """

    expanded: Cells
    path: Cells
    listing: str

    def __bool__(self) -> bool:
        return len(self.path) > 0

    def __repr__(self) -> str:
        steps = f"{len(self.path) - 1} steps" if self else "no route"
        return f"<PacmanAnswer: {steps}, {len(self.expanded)} cells expanded>"


def solve_hill_climb(hill: Map | File) -> HillAnswer:
    """Answers both parts of Advent of Code 2022, day 12.

    Args:
        hill: The file of the letters a to z with S and E, or what `load` or `parse` made of it.

    Raises:
        ValueError: The map is no such hill.
    """
    parts = _core.solve_hill_climb(_map_of("hill", hill))
    return HillAnswer(*(int(steps) if steps < math.inf else None for steps in parts))


def solve_pacman(
    board: Map | File, algorithm: Literal["astar", "ucs", "dijkstra", "bfs", "dfs"] = "astar"
) -> PacmanAnswer:
    """Searches as HackerRank's PacMan challenges do: up, left, right and then down.

    Args:
        board: A file of walls with one start and one goal, or what `load` or `parse` made of it.
        algorithm: A path by "dfs" need not be a shortest one. "dijkstra" is "ucs".

    Raises:
        ValueError: The map is no such board.
    """
    name = "ucs" if algorithm == "dijkstra" else algorithm
    return PacmanAnswer(*_core.solve_pacman(_map_of("board", board), name))


def _map_of(name: str, source: object) -> Map:
    if not isinstance(source, Map | str | os.PathLike):
        raise TypeError(_checks.must_be(name, source, "a Map or a path"))
    if isinstance(source, str) and "\n" in source:
        raise ValueError(f"`{name}` is text, but must be a Map or a path: use wayfield.parse")
    found = source if isinstance(source, Map) else load(source)
    found.grid._view({}).require_flat(f"the puzzle's `{name}`", "give one of its floors")
    return found
