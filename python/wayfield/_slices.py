"""What the classes that work in slices share."""

from __future__ import annotations

import math
import time
from collections.abc import Callable

from . import _checks
from ._pathfinder import Pathfinder

#: Between slices, Python hears Ctrl-C, and a watcher hears its events.
SLICE = 1 << 16
_SLICE_SECONDS = 0.05

#: Works for so many expansions or so many seconds, and tells whether nothing is left to do.
Work = Callable[[int, float], bool]


def checked_pathfinder(pathfinder: Pathfinder) -> Pathfinder:
    if not isinstance(pathfinder, Pathfinder):
        raise TypeError(_checks.must_be("pathfinder", pathfinder, "a wayfield.Pathfinder"))
    return pathfinder


def advance(work: Work, expansions: int) -> bool:
    left = _checks.whole("expansions", expansions, 0, 2**64)
    while not (done := work(min(left, SLICE), math.inf)) and left > SLICE:
        left -= SLICE
    return done


def run(work: Work, seconds: float) -> bool:
    left = _checks.number("seconds", seconds)
    if math.isnan(left):
        raise ValueError(_checks.must_be("seconds", seconds, "a number"))
    left = max(left, 0.0)  # A frame that is already late has less than none to spare.
    end = time.perf_counter() + left
    while not (done := work(2**63, min(left, _SLICE_SECONDS))):
        if (left := end - time.perf_counter()) <= 0:
            break
    return done
