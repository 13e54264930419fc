"""Puts a user's `step_rule` in the form that the engine calls."""

import numbers
from collections.abc import Callable, Mapping
from typing import Any

from . import _checks
from ._places import View
from ._types import Step

#: A price that rounding has put this little below its least is the engine's to judge.
_NEARLY = 1 - 1e-6


def for_the_engine(keywords: Mapping[str, Any], view: View) -> Callable[..., float] | None:
    rule, least = keywords.get("step_rule"), keywords.get("least_cost")
    if rule is None:
        if least:
            raise TypeError(
                "`least_cost` is what a `step_rule` charges at least, and there is none"
            )
        return None
    if not callable(rule):
        raise TypeError(_checks.must_be("step_rule", rule, "a function of a Step"))
    floor = 0.0 if least is None else _checks.number("least_cost", least)
    rows_first, is_volume = view.order == "yx", view.depth is not None

    def price(
        x: int,
        y: int,
        to_x: int,
        to_y: int,
        length: float,
        cost: float,
        link: int,
        rise: float,
        *way: float,
    ) -> float:
        start: tuple[int, ...]
        end: tuple[int, ...]
        if is_volume:
            start, end = view.numbers(x, y), view.numbers(to_x, to_y)
            z = 0 if rows_first else 2
            way = (*way, float(end[z] - start[z]) if link < 0 else 0.0)
        else:
            start, end = ((y, x), (to_y, to_x)) if rows_first else ((x, y), (to_x, to_y))
        way = way[::-1] if rows_first else way
        step = Step(start, end, length, cost, None if link < 0 else link, way)
        if rise:
            step.rise = rise
        answer = rule(step)
        if type(answer) is not float:
            # True and False would be prices of 1 and 0, where "allow" and "bar" were meant.
            if isinstance(answer, bool) or not isinstance(answer, numbers.Real):
                raise TypeError(
                    f"`step_rule` gave {answer!r} for the step from {start} to {end}, but must give"
                    " its cost: step.cost to leave it alone, or math.inf to bar it"
                )
            answer = float(answer)
        if not answer >= floor * length * _NEARLY:
            raise ValueError(
                f"`step_rule` gave {answer:.7g} for the step from {start} to {end}, but must give"
                f" at least {floor * length:.7g}, which is `least_cost` times its length"
            )
        return answer

    return price
