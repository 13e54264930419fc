from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from . import _checks, _core, _slices
from ._fleet_queries import agent_numbers
from ._pathfinder import Pathfinder
from ._types import Cells, Placed, PlaceKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Fleet:
    """Moves many agents without collisions, one tick at a time, for as long as you like.

    In each tick, every agent takes one step or waits. Between ticks, you can give agents new goals
    and edit the grid. Without a time limit, the same seed and the same calls give the same moves.
    Bad input changes nothing. Use a fleet from one thread at a time.

    Args:
        pathfinder: Gives the grid and the rules, so make it with `moves=4` to bar diagonals.
        starts: A cell for each agent, in any form that `Pathfinder.places` takes. They begin idle.
        seed: Seeds the planner's random choices.
        **keywords: `order` and `coords`, which apply to all its methods. The cells that it returns
            are in that `order`.
    """

    def __init__(
        self,
        pathfinder: Pathfinder,
        starts: Placed = (),
        *,
        seed: int = 0,
        **keywords: Unpack[PlaceKeywords],
    ) -> None:
        self._pathfinder = _slices.checked_pathfinder(pathfinder)
        self._view = pathfinder._under(keywords, PlaceKeywords)
        cells = pathfinder._single_cells(self._view, "starts", starts).cells
        seed = _checks.whole("seed", seed, 0, 2**64 - 1)
        with self._in_order():
            self._fleet = _core.make_fleet(pathfinder._engine, cells, seed)
        for warning in _core.fleet_warnings(pathfinder._scene):
            _checks.warn(warning)

    def set_goal(self, agents: ArrayLike, goals: Placed) -> None:
        """Sends an agent to a goal, or sends each of several agents to its own goal.

        If you give a single goal, all the agents go there, and arrive in turn. A goal may be
        blocked for now.
        """
        numbers = agent_numbers("agents", agents)
        cells = self._pathfinder._single_cells(self._view, "goals", goals).cells
        if len(cells) == 1:
            cells = np.repeat(cells, len(numbers), axis=0)
        if len(cells) != len(numbers):
            raise ValueError(
                f"there are {len(numbers)} `agents`, but {len(cells)} `goals`. To let one agent"
                " choose among several, use `set_goals`"
            )
        self._fleet.set_goal(numbers, cells)

    def set_goals(self, agent: int, goals: Placed) -> None:
        """Sends one agent to any one of several cells.

        With no cells, the agent is idle, and moves only to get out of the way.
        """
        if np.ndim(agent) != 0:
            raise TypeError("`set_goals` takes one agent. For a goal for each, use `set_goal`")
        cells = self._pathfinder._unposed(self._view, "goals", goals).cells
        self._fleet.set_goals(_agent(agent), cells)

    def hold(self, agents: ArrayLike, held: bool = True) -> None:
        """Keeps one or more agents on their cells, with their goals. Pass False to release them."""
        self._fleet.hold(agent_numbers("agents", agents), _checks.flag("held", held))

    def add_agent(self, start: ArrayLike) -> int:
        """Adds an idle agent on a free cell, and returns its number: the lowest unused one."""
        x, y = self._view.cell("start", start)
        with self._in_order():
            return self._fleet.add_agent(x, y)

    def remove_agent(self, agent: int) -> None:
        """Takes an agent off the map. The others keep their numbers."""
        self._fleet.remove_agent(_agent(agent))

    def tick(self, *, time_limit: float | None = None, work_limit: int | None = None) -> Cells:
        """Moves every agent by one step or wait, and returns `cells`.

        The moves are free of collisions however low a limit is, because an agent waits until its
        route is known.

        Args:
            time_limit: In seconds.
            work_limit: In units of about a millisecond, which give the same moves on any machine.
        """
        self._fleet.tick(
            None if time_limit is None else _checks.number("time_limit", time_limit),
            None if work_limit is None else _checks.whole("work_limit", work_limit, 0, 2**64 - 1),
        )
        return self.cells

    def undo_move(self, agent: int) -> Cells:
        """Tells the fleet that an agent failed to make its last move, and puts the agent back.

        Agents that followed it closely are put back too. It returns all the agents that were put
        back, which no longer count as `arrived`.
        """
        return self._fleet.undo_move(_agent(agent))

    @property
    def cells(self) -> Cells:
        """A new array with a row for each agent's cell. The row of a removed agent is all -1."""
        cells = self._view.listed(self._fleet.cells)
        if self._view.depth is not None:
            cells[(cells < 0).any(axis=1)] = -1
        return cells

    @property
    def arrived(self) -> Cells:
        """The agents that reached a goal in the last tick. They are idle until they get another."""
        return self._fleet.arrived()

    @property
    def time(self) -> int:
        """The number of ticks so far."""
        return self._fleet.time()

    def goals(self, agent: int) -> Cells:
        """A row for each of an agent's goals; none if it is idle."""
        return self._view.named(self._fleet.goals(_agent(agent)))

    @property
    def unreachable(self) -> Cells:
        """The agents that could reach none of their goals even alone, on the grid as it is now."""
        return self._fleet.unreachable()

    @property
    def shut_in(self) -> Cells:
        """The agents that cannot reach a goal only because held agents are in the way.

        Held agents themselves are left out.
        """
        return self._fleet.shut_in()

    def stalled(self, ticks: int) -> Cells:
        """The agents that have come no nearer to their goals for `ticks` ticks, unless held."""
        return self._fleet.stalled(_checks.whole("ticks", ticks, 1, 2**31 - 1))

    @contextmanager
    def _in_order(self) -> Iterator[None]:
        """The library's errors name a cell of a volume as x,y,z."""
        try:
            yield
        except ValueError as error:
            raise ValueError(self._view.reordered(str(error))) from None

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Fleet cannot be pickled or copied; its pathfinder and its cells can")

    def __repr__(self) -> str:
        agents = _checks.counted(int(np.count_nonzero(self.cells[:, 0] >= 0)), "agent")
        return f"<Fleet of {agents} at tick {self.time}>"


def _agent(agent: int) -> int:
    return _checks.whole("agent", agent, 0, 2**32)
