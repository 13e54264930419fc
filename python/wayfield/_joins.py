"""Fences and links, as users write them and as the rows of numbers that the engine takes."""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from . import _checks, _core, _tables
from ._places import View
from ._types import Floats


class Fence(NamedTuple):
    """A thin wall on the side that two cells share. With `one_way`, it bars only start to end."""

    start: tuple[int, ...]
    end: tuple[int, ...]
    one_way: bool = False


class Link(NamedTuple):
    """An extra step between any two cells at a fixed cost, such as stairs, a portal or a ferry.

    With `one_way`, it leads only from start to end. It is unused while an end is blocked, or its
    cost is infinite.
    """

    start: tuple[int, ...]
    end: tuple[int, ...]
    cost: float
    one_way: bool = False


def fences_in(rows: Floats, view: View) -> tuple[Fence, ...]:
    return tuple(Fence(*_ends(row, view), bool(row[4])) for row in rows.tolist())


def links_in(rows: Floats, view: View) -> tuple[Link, ...]:
    return tuple(Link(*_ends(row, view), row[4], bool(row[5])) for row in rows.tolist())


def _ends(row: list[float], view: View) -> tuple[tuple[int, ...], tuple[int, ...]]:
    x, y, to_x, to_y = map(int, row[:4])
    return view.numbers(x, y), view.numbers(to_x, to_y)


def table_of(rows: Floats, view: View) -> Floats:
    """The reverse of `rows_of`."""
    return np.hstack([view.named(rows[:, :2]), view.named(rows[:, 2:4]), rows[:, 4:]])


def one_row(view: View, start: Any, end: Any, one_way: object, *cost: object) -> list[float]:
    ends = *view.cell("start", start), *view.cell("end", end)
    amounts = [_checks.number("cost", amount) for amount in cost]
    return [*ends, *amounts, _checks.flag("one_way", one_way)]


def rows_of(name: str, table: Any, view: View) -> Floats:
    """The `fences` or the `links`, each as two places or as their numbers, and then the rest."""
    amounts = ("cost",) if name == "links" else ()
    if table is None:
        return np.empty((0, 5 + len(amounts)))
    axes = view.axes
    width = 2 * axes + len(amounts) + 1
    if isinstance(table, str | bytes | os.PathLike):
        raise TypeError(f"`{name}` is a path, but must be a list here: wayfield.load reads files")
    if hasattr(table, "columns"):
        table = _core.parse_joins(_tables.text_of(table), f"`{name}`", name == "links", axes == 3)
        view = view.under({"order": "xy"})
    if not isinstance(table, Iterable):
        raise TypeError(_checks.must_be(name, table, "a list"))
    if isinstance(table, np.ndarray) and table.dtype.kind in "iuf" and table.shape[1:] == (width,):
        rows = np.array(table, dtype=np.float64, order="C")
    else:
        flat = [_flat(f"{name}[{i}]", row, axes, amounts) for i, row in enumerate(table)]
        rows = np.array(flat, dtype=np.float64).reshape(-1, width)
    if (faults := ~np.isin(rows[:, -1], (0, 1))).any():
        at = faults.argmax()
        raise ValueError(f"`{name}[{at}]` has {rows[at, -1]:g} for one_way, which is True or False")
    ends = []
    for given in (rows[:, :axes], rows[:, axes : 2 * axes]):
        # A message then shows a cell as it was written.
        is_whole = (abs(given) < 2**53).all() and (given == np.floor(given)).all()
        ends.append(view.cells(name, given.astype(np.int64) if is_whole else given))
    return np.hstack([*ends, rows[:, 2 * axes :]])


def _flat(name: str, row: Any, axes: int, amounts: tuple[str, ...]) -> list[float]:
    least = 2 * axes + len(amounts)
    try:
        start, end, *rest = row
        if hasattr(start, "__len__"):
            numbers = [*start, *end, *rest] if len(start) == len(end) == axes else []
        else:
            numbers = [start, end, *rest]
    except (TypeError, ValueError):
        numbers = []
    if len(numbers) not in (least, least + 1):
        form = ", ".join(("start", "end", *amounts))
        each = ", with three numbers in each end" if axes == 3 else ""
        raise TypeError(_checks.must_be(name, row, f"({form}) or ({form}, one_way){each}"))
    # A flag where the cost belongs would otherwise be a cost of 1.
    if any(isinstance(number, bool | np.bool_) for number in numbers[:least]):
        raise TypeError(_checks.must_be(name, row, "made of numbers up to its one_way"))
    one_way = numbers[least] if len(numbers) > least else False
    numbers = [*numbers[:least], bool(one_way) if isinstance(one_way, np.bool_) else one_way]
    return [_checks.number(name, number) for number in numbers]
