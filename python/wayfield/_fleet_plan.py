from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core, _features, _pictures, _plot
from ._pass_order import PassOrder, engine_paths
from ._places import View
from ._route import Route
from ._stored import Stored
from ._types import Cells, File, Floats, Status

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FIGURES = ("cost", "lower_bound", "exact", "makespan", "seconds", "first_seconds", "work", "stuck")


class FleetPlan(Stored, _pictures.Pictured):
    """Paths for many agents, from `fleet` or a `Pathfinder`. It is true when there is a plan.

    Its cells are in the query's `order`, its arrays are read-only, and its ticks count from the
    query's `start_time`. An agent stays at its goal after its path ends. `paths`, `positions` and
    `at` give cells under any `coords`; for map coordinates, use `points` or `places_at`.

    Attributes:
        names: One for each agent, or empty if none has a name.
        start_time: The tick at which the agents set out.
        interrupted: Whether Ctrl-C ended the planning before its limit.
    """

    def __init__(
        self,
        found: _core.FleetPlan,
        view: View,
        starts: NDArray[np.int32],
        goals: NDArray[np.int32],
        names: tuple[str, ...],
        start_time: int,
        reason: str,
        interrupted: bool,
        /,
    ) -> None:
        self._found, self._view, self._reason = found, view, reason
        self._starts, self._goals = starts, goals
        self.names, self.start_time, self.interrupted = names, start_time, interrupted

    def __bool__(self) -> bool:
        return self.status == "found"

    @property
    def status(self) -> Status:
        """It is "found"; "unreachable" if it is proven that there is no plan; or "timed_out"."""
        return self._found.status

    @property
    def cost(self) -> float:
        """The sum of the ticks that the agents take: a whole number, or infinite with no plan."""
        return self._found.cost if self else np.inf

    @property
    def lower_bound(self) -> int:
        """No plan costs less than this."""
        return self._found.lower_bound

    @property
    def exact(self) -> bool:
        """Whether it is proven that no plan is cheaper."""
        return self._found.exact

    @property
    def makespan(self) -> int:
        """The ticks that the last agent takes."""
        return self._found.makespan

    @property
    def seconds(self) -> float:
        """The time that the planning took."""
        return self._found.seconds

    @property
    def first_seconds(self) -> float:
        """The time until the first plan."""
        return self._found.first_seconds

    @property
    def work(self) -> int:
        """The work that the planning took. Pass it as `work_limit` to get this plan again."""
        return self._found.work

    @property
    def stuck(self) -> tuple[int, ...]:
        """If there is no plan, the agents that are known to be the cause."""
        return tuple(self._found.stuck)

    @cached_property
    def paths(self) -> tuple[Cells, ...]:
        """An array for each agent, with its cell at each tick up to its final arrival."""
        cells, firsts, lasts = self._flat
        return tuple(cells[first : last + 1] for first, last in zip(firsts, lasts, strict=True))

    @property
    def arrivals(self) -> Cells:
        """For each agent, the tick of its last arrival."""
        _, firsts, lasts = self._flat
        return lasts - firsts + self.start_time

    @cached_property
    def positions(self) -> Cells:
        """Every agent's cell at every tick, of the shape (makespan + 1, agents, 2 or 3)."""
        positions = self._after(np.arange(self.makespan + 1)[:, np.newaxis])
        positions.flags.writeable = False
        return positions

    def at(self, tick: int) -> Cells:
        """A row for each agent's cell at one tick, which may be after the last arrival."""
        ticks = _checks.whole("tick", tick, self.start_time, 2**62) - self.start_time
        return self._after(np.array(ticks))

    def places_at(self, tick: int) -> NDArray[Any]:
        """Like `at`, but in the query's `coords`. Pass it as the `starts` of the next plan."""
        view = self._view
        return view.places(view._stacked(view._ordered(self.at(tick))))

    @property
    def points(self) -> tuple[Floats, ...] | None:
        """The centres of the cells of `paths` in the grid's frame, or None if it has no frame."""
        if self._view.frame is None:
            return None
        return tuple(points for route in self.routes if (points := route.points) is not None)

    @cached_property
    def routes(self) -> tuple[Route, ...]:
        """Each agent's path as a timed `Route`, which `Reservations.add` takes."""
        view = replace(self._view, cost_unit="")  # Their costs count ticks.
        found = self._found.routes(view.any_scene(), self.start_time)
        return tuple(Route(one, view) for one in found)

    def explain(self) -> str:
        """Why there is no plan, and what to try; empty if there is one."""
        return self._reason

    def pass_order(self) -> PassOrder:
        """Who goes first wherever paths meet, which keeps the plan safe under any delay."""
        self._require_plan("order")
        return PassOrder(self._found, self._view, self.names, self.start_time)

    def to_geopandas(self) -> Any:
        """A GeoDataFrame (the `geo` extra) with a line for each agent."""
        self._require_plan("tabulate")
        layer = self._found.layer(self._view.whole_scene("a layer"), self.names, self.start_time)
        return _features.to_geopandas(layer, self._view.frame)

    def save(self, file: File) -> None:
        """Writes .json, .csv, .txt for visualisers, .geojson, .gpx, .gpkg or .png.

        The file is the same as the command's, and is written completely or not at all. Its cells
        are (x, y) or (x, y, z), whatever the `order`.
        """
        if _pictures.is_png(_checks.path(file)):
            self._picture(_pictures.SIZE).save(file)
        else:
            with _checks.saving(".png"):
                scene = self._view.whole_scene("a file")
                self._found.save(scene, self.names, self.start_time, file)

    def plot(
        self, ax: Axes | None = None, *, floor: int | None = None, tick: int | None = None
    ) -> Axes:
        """Draws the paths with Matplotlib (the `plot` extra), as `Route.plot` does.

        The agents stand at their starts, or where they are at `tick`.
        """
        agents, goals = (self._view.unstacked(cells) for cells in (self._starts, self._goals))
        if self:
            ends = self.at(self.start_time if tick is None else tick), self.at(2**62)
            agents, goals = (self._view._ordered(cells) for cells in ends)
        routes = [route._found for route in self.routes]
        return _plot.draw_fleet(routes, agents, goals, self._view, ax, floor)

    @cached_property
    def _flat(self) -> tuple[Cells, Cells, Cells]:
        """The paths end to end, and the first and the last row of each."""
        engine_cells, lengths = self._found.paths()
        cells, ends = np.ascontiguousarray(self._view.named(engine_cells)), np.cumsum(lengths)
        cells.flags.writeable = False
        return cells, ends - lengths, ends - 1

    def _after(self, ticks: NDArray[Any]) -> Cells:
        self._require_plan("follow")
        cells, firsts, lasts = self._flat
        found: Cells = cells[np.minimum(firsts + ticks, lasts)]
        return found

    def _require_plan(self, verb: str) -> None:
        if not self:
            raise ValueError(f"there is no plan to {verb}: {self._reason}")

    def _picture(self, size: int) -> _core.Picture:
        scene, ends = self._view.whole_scene("a picture"), (self._starts, self._goals)
        query = dict(zip(("starts", "goals"), ends, strict=True))
        return self._found.draw(scene, query, self.names, _pictures.checked_size(size))

    def _repr_png_(self) -> bytes | None:
        can_draw = self and _core.CAN_WRITE_PNG and self._view.scene is not None
        return self.to_png(_pictures.NOTEBOOK_SIZE) if can_draw else None

    def _state(self) -> dict[str, Any]:
        figures = {name: getattr(self._found, name) for name in _FIGURES}
        found = {"status": self.status, "paths": engine_paths(self._found), "figures": figures}
        asked = self._starts, self._goals, self.names, self.start_time
        ended = self._reason, self.interrupted
        return found | {"view": self._view.state(), "asked": asked, "ended": ended}

    def _restore(self, state: dict[str, Any]) -> None:
        found = _core.make_plan(state["status"], state["paths"])
        for name in _FIGURES:
            setattr(found, name, state["figures"][name])
        FleetPlan.__init__(self, found, View(**state["view"]), *state["asked"], *state["ended"])

    def __repr__(self) -> str:
        agents = _checks.counted(len(self._starts), "agent")
        if not self:
            return f"<FleetPlan {self.status}: {agents}>"
        bound = "the cheapest" if self.exact else f"lower bound {self.lower_bound}"
        ticks = _checks.counted(self.makespan, "tick")
        return f"<FleetPlan found: {agents} in {ticks}, cost {self.cost}, {bound}>"
