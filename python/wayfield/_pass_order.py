"""What keeps a fleet's plan safe however late its agents run."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _core
from ._places import View
from ._stored import Stored
from ._types import Cells, File


class Pass(NamedTuple):
    """One agent's stay in a cell, by the ticks of the plan. `until` is None where its path ends."""

    agent: int
    time: int
    until: int | None


class CrossedStep(NamedTuple):
    """An agent's step from `time` to the next tick, which must follow another's that it crosses."""

    agent: int
    time: int
    after_agent: int
    after_time: int


class AgentRing(NamedTuple):
    """Agents that each enter the cell that the next one leaves, so they must move at once."""

    time: int
    agents: tuple[int, ...]


class PlannedMove(NamedTuple):
    """A move of the plan, with the moves of others that must have ended before it starts.

    Attributes:
        to: The cell that it enters, in the query's `order`.
        time: The plan makes it between this tick and the next.
        follows: The move by which the previous agent leaves that cell, as its agent and its number,
            or None. In a ring, the two moves are made at the same time.
        crosses: The last move across this move's diagonal, in the same form.
        ring: The index in `PassOrder.rings` of the ring that it belongs to, or None.
    """

    to: tuple[int, ...]
    time: int
    follows: tuple[int, int] | None
    crosses: tuple[int, int] | None
    ring: int | None


def engine_paths(plan: _core.FleetPlan) -> list[NDArray[np.int32]]:
    cells, lengths = plan.paths()
    return np.split(cells.astype(np.int32), np.cumsum(lengths))[:-1]


class PassOrder(Stored):
    """Who goes first wherever the paths of a plan meet, from `FleetPlan.pass_order`.

    Agents that obey it never collide and never wait for each other in a circle, however late each
    one runs. An agent's moves count from 0, and a wait is not a move.
    """

    def __init__(
        self, plan: _core.FleetPlan, view: View, names: tuple[str, ...], start_time: int, /
    ) -> None:
        self._plan, self._view, self._names, self._start_time = plan, view, names, start_time
        self._order = plan.pass_order(view.any_scene())

    def may_move(self, finished: ArrayLike) -> Cells:
        """The agents that may start their next move, given how many moves each has finished.

        An agent stays in the list until it finishes that move. The agents of a ring enter the list
        together. The list is empty only when all the agents have arrived.
        """
        counts = _checks.real_array("finished", finished)
        if counts.ndim != 1 or (
            counts.size and (counts.dtype.kind not in "iu" or counts.min() < 0)
        ):
            wanted = "a whole number from 0 for each agent"
            raise ValueError(_checks.must_be("finished", finished, wanted))
        return self._order.may_move(counts.astype(np.uintp))

    @cached_property
    def move_counts(self) -> tuple[int, ...]:
        """How many moves each agent has."""
        return self._order.move_counts()

    def moves(self, agent: int) -> tuple[PlannedMove, ...]:
        """One agent's moves, each with those that it must wait for."""
        moves = self._order.moves(_checks.whole("agent", agent, 0, len(self.move_counts) - 1))
        return tuple(
            PlannedMove(self._view.numbers(x, y), time + self._start_time, follows, crosses, ring)
            for x, y, time, follows, crosses, ring in moves
        )

    @cached_property
    def cells(self) -> dict[tuple[int, ...], tuple[Pass, ...]]:
        """For each cell that several agents pass, their stays in order."""
        start = self._start_time
        return {
            self._view.numbers(x, y): tuple(
                Pass(agent, time + start, None if until == _core.FOREVER else until + start)
                for agent, time, until in passes
            )
            for x, y, passes in self._order.cells()
        }

    @cached_property
    def crossings(self) -> tuple[CrossedStep, ...]:
        """The diagonal steps that must come after another agent's, by time."""
        return tuple(
            CrossedStep(agent, time + self._start_time, other, other_time + self._start_time)
            for agent, time, other, other_time in self._order.crossings()
        )

    @cached_property
    def rings(self) -> tuple[AgentRing, ...]:
        """The agents that must move at once, by time."""
        rings = self._order.rings()
        return tuple(AgentRing(time + self._start_time, tuple(agents)) for time, agents in rings)

    def save(self, file: File) -> None:
        """Writes it as .csv or .json, as the command's --pass-order does."""
        with _checks.saving():
            scene = self._view.any_scene()
            self._order.save(scene, self._names, self._start_time, _checks.path(file))

    def _state(self) -> dict[str, Any]:
        labels = self._names, self._start_time
        return {"paths": engine_paths(self._plan), "view": self._view.state(), "labels": labels}

    def _restore(self, state: dict[str, Any]) -> None:
        plan = _core.make_plan("found", state["paths"])
        PassOrder.__init__(self, plan, View(**state["view"]), *state["labels"])

    def __repr__(self) -> str:
        moves, agents = sum(self.move_counts), len(self.move_counts)
        counts = (moves, "move"), (agents, "agent"), (len(self.rings), "ring")
        return "<PassOrder: {} of {}, with {}>".format(*(_checks.counted(*one) for one in counts))
