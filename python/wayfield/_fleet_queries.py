"""The methods of a `Pathfinder` that concern other agents."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _busy, _checks, _core, _tables, _vectors, _zones
from ._connecting import Connector
from ._fleet_plan import FleetPlan
from ._maps import Map
from ._pass_order import engine_paths
from ._places import View
from ._queries import engine_query, path_cells
from ._route import Route
from ._types import Busy, BusyKeywords, FleetKeywords, FleetProgress, Placed

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MOST = 2**64 - 1


class _Agents(NamedTuple):
    starts: NDArray[np.int32]
    goals: NDArray[np.int32]
    goal_agents: NDArray[Any] | None
    names: tuple[str, ...]
    #: For the lines of a file, in messages.
    table: _core.AgentTable | None = None


class FleetFinder(Connector):
    def fleet(
        self, starts: Placed, goals: Placed | None = None, **keywords: Unpack[FleetKeywords]
    ) -> FleetPlan:
        """Plans paths for many agents so that they never collide.

        It finds a first plan, and improves that until it reaches a limit or proves the plan
        cheapest. Once there is a plan, Ctrl-C returns the best so far and raises nothing.

        Args:
            starts: A cell for each agent, in any form that `places` takes. Without `goals`, it is a
                Moving AI scenario, or a file or a DataFrame with from_x, from_y, to_x and to_y.
            goals: A place for each agent. If a place has many cells, as a polygon does, the agent
                may end at any of them.
            **keywords: Besides `blocked`, `busy`, `period`, `start_time`, `order`, `coords`,
                `threads` and `progress`, as `route` takes them:

                - `agents`: plan for only this many agents, from the first.
                - `goal_agents`: for each of the `goals`, the number of the agent that it belongs
                  to. An agent may end at any of its own goals.
                - `any_goal`: each agent may end at any of the `goals`, and no two at the same.
                - `time_limit`: in seconds, which may be `math.inf`. The default is 1, unless there
                  is a `work_limit`. With the default or with 0, the call waits for the first plan.
                - `work_limit`: a limit in units of about a millisecond, which gives the same plan
                  on any machine. 0 returns the first plan.
                - `seed`: seeds the planner's random choices.
                - `names`: a name for each agent, for files and pictures. By default, the names come
                  from `starts`, or else from `previous`.
                - `previous`: an earlier plan to repair, its .csv file, or its paths. Each path is
                  followed from where its agent now starts. `work_limit=0` changes the fewest paths.
                - `improved`: called with a `FleetProgress` for the first plan, and now and then as
                  the figures improve. To settle for the best plan so far, raise KeyboardInterrupt.

        Raises:
            ValueError: Two agents share a start or a goal, one is in a wall, or a rule does not fit
                a fleet.
        """
        view = self._under(keywords, FleetKeywords)
        rest: dict[str, Any] = dict(keywords)
        count, improved = rest.pop("agents", None), rest.pop("improved", None)
        if improved is not None and not callable(improved):
            raise TypeError(_checks.must_be("improved", improved, "a function of a FleetProgress"))
        count = None if count is None else _checks.whole("agents", count, 1, 2**32)
        if goals is None and starts is not None:
            agents = self._listed_agents(view, starts, count, rest)
        else:
            agents = _first(self._placed_agents(view, starts, goals, rest), count, rest)
        names = _names(rest.pop("names", None), agents, count, rest.get("previous"))
        query = engine_query(view, rest, starts=agents.starts, goals=agents.goals)
        query["goal_agents"] = agents.goal_agents
        for name in ("work_limit", "seed"):
            if query.get(name) is not None:
                query[name] = _checks.whole(name, query[name], 0, _MOST)
        if query.get("previous") is not None:
            query["previous"] = _previous_paths(view, query["previous"], len(agents.starts), names)

        found, reason, interrupted, warnings = _core.plan_fleet(
            self._engine,
            self._scene,
            query,
            agents.table,
            None if view.coords == "cell" else view.names(),
            improved and (lambda *figures: improved(FleetProgress(*figures))),
            *_checks.work(keywords),
        )
        if found.status not in ("found", "unreachable", "timed_out"):
            raise ValueError(view.reordered(reason))
        for warning in warnings:
            _checks.warn(warning)
        asked = agents.starts, agents.goals, names, query.get("start_time") or 0
        return FleetPlan(found, view, *asked, view.reordered(reason), interrupted)

    def first_busy(self, route: Route, busy: Busy, **keywords: Unpack[BusyKeywords]) -> int | None:
        """The index of the first cell of a route that is taken at its tick, or None.

        It takes `busy`, `period` and `at_goal` as `route` does. A route collides with its own
        reservation, so remove that first.
        """
        if not isinstance(route, Route):
            raise TypeError(_checks.must_be("route", route, "a Route"))
        view = self._under(keywords, BusyKeywords)
        _busy.require_same_grid("route", route._view, view)
        return self._engine.first_busy(route._found, engine_query(view, {**keywords, "busy": busy}))

    def _single_cells(self, view: View, name: str, given: Placed) -> _zones.Places:
        """Places for agents to stand on, of which there may be none."""
        places = self._unposed(view, name, given)
        if places.zones is not None:
            wide = np.flatnonzero(np.diff(_zones.spans(places))[:, 0] > 1).tolist()
            raise ValueError(
                f"an agent stands on one cell, but `{name}` has several in"
                f" {_zones.listed(view, places, wide)}; give a point in each"
            )
        return places

    def _unposed(self, view: View, name: str, given: Placed) -> _zones.Places:
        if given is None:
            raise TypeError(f"`{name}` is missing")
        (places,) = self._located(view, {}, **{name: given})
        if places.headings is not None:
            raise ValueError(f"`{name}` has yaws, but the agents of a fleet face no way")
        return self._on_own_banks(view, places)

    def _placed_agents(
        self, view: View, starts: Placed, goals: Placed, keywords: Mapping[str, Any]
    ) -> _Agents:
        first, last = (
            self._single_cells(view, "starts", starts),
            self._unposed(view, "goals", goals),
        )
        owners: NDArray[Any] | None = None if keywords.get("any_goal") else last.zones
        if keywords.get("goal_agents") is not None:
            owners = agent_numbers("goal_agents", keywords["goal_agents"], len(first))
            if len(owners) != len(last):
                raise ValueError(f"there are {len(last)} `goals`, but {len(owners)} `goal_agents`")
            owners = (owners if last.zones is None else owners[last.zones]).astype(np.uint32)
        elif len(first) != len(last) and not keywords.get("any_goal"):
            raise ValueError(
                f"there are {len(first)} `starts`, but {len(last)} `goals`. Give a goal for each"
                " agent, or else `goal_agents` or `any_goal`"
            )
        return _Agents(first.cells, last.cells, owners, first.names)

    def _listed_agents(
        self, view: View, given: Placed, count: int | None, keywords: Mapping[str, Any]
    ) -> _Agents:
        if _vectors.holds_shapes(given) or (source := _tables.source_of(given)) is None:
            raise TypeError("`goals` is missing, and `starts` is no file or DataFrame of agents")
        if keywords.get("goal_agents") is not None:
            raise ValueError("in a table, a column headed agent takes the place of `goal_agents`")
        files = self._source.files if isinstance(self._source, Map) else ()
        coords, map_file = _tables.coords_of(view), files[0] if files else ""
        table = _core.read_agents(self._scene, source, coords, count, map_file)
        starts, goals, owners, names = table.parts()
        own = np.array(owners, np.uint32) if owners and not keywords.get("any_goal") else None
        return _Agents(starts.astype(np.int32), goals.astype(np.int32), own, names, table)


def agent_numbers(name: str, given: object, below: int = 2**32) -> NDArray[np.uintp]:
    """One whole number or a row of them."""
    numbers = _checks.real_array(name, list(given) if isinstance(given, set) else given)
    if numbers.ndim > 1 or (numbers.size and numbers.dtype.kind not in "iu"):
        raise TypeError(_checks.must_be(name, given, "the number of an agent, or a list of those"))
    numbers = numbers.reshape(-1)
    if (faults := (numbers < 0) | (numbers >= below)).any():
        raise ValueError(f"`{name}` has {numbers[faults][0]}, but no agent has that number")
    return numbers.astype(np.uintp)


def _first(agents: _Agents, count: int | None, keywords: Mapping[str, Any]) -> _Agents:
    """The first so many, with the goals that are open to them."""
    if count is None:
        return agents
    starts, goals, owners, names, _ = agents
    _checks.whole("agents", count, 1, len(starts))
    if owners is not None:
        goals, owners = goals[owners < count], owners[owners < count]
    elif not keywords.get("any_goal"):
        goals = goals[:count]
    return _Agents(starts[:count], goals, owners, names[:count])


def _names(given: object, agents: _Agents, count: int | None, previous: object) -> tuple[str, ...]:
    if given is None:
        earlier = previous.names if isinstance(previous, FleetPlan) else ()
        return agents.names or (earlier if len(earlier) == len(agents.starts) else ())
    if isinstance(given, str | bytes | set) or not isinstance(given, Iterable):
        raise TypeError(_checks.must_be("names", given, "a list with a name for each agent"))
    names = tuple(map(str, given))[:count]
    if names and len(names) != len(agents.starts):
        raise ValueError(f"there are {len(agents.starts)} agents, but {len(names)} `names`")
    return names


def _previous_paths(
    view: View, previous: Any, agents: int, names: tuple[str, ...]
) -> list[NDArray[np.int32]]:
    if isinstance(previous, str | os.PathLike):
        paths = _core.read_paths(view.any_scene(), _checks.path(previous), agents, names)
        return [path.astype(np.int32) for path in paths]
    if isinstance(previous, FleetPlan):
        _busy.require_same_grid("previous", previous._view, view)
        return engine_paths(previous._found)
    if not isinstance(previous, list | tuple | np.ndarray):
        raise TypeError(
            _checks.must_be("previous", previous, "a FleetPlan, its file, or a list of paths")
        )
    return [path_cells(view, f"previous[{i}]", path, {}) for i, path in enumerate(previous)]
