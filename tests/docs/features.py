"""The features and the calls that combinations.py tries together, on small seeded maps."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

import wayfield

Keywords = dict[str, Any]
Space = Literal["flat", "floors", "flight", "blocks"]
SIDE = 12
DEPTH = 4


class Scene:
    """Random walls and four clear places. A seed gives the same layers to every feature."""

    def __init__(self, seed: int, space: Space) -> None:
        self.space = space
        self.noise = np.random.RandomState(seed).rand(8, SIDE, SIDE)  # Its stream never changes.
        self.walls = self.noise[0] < (0.04, 0.12, 0.2)[seed % 3]
        far = SIDE - 3
        corners = [(1, 1), (far, far), (1, far), (far, 1)]
        if seed % 2:  # The start and the goal face each other across the map's middle.
            corners[:2] = (1, 5), (far, 5)
        if seed % 4 == 2:
            corners[:2] = (1, 2), (far - 1, far)
        for x, y in corners:
            self.walls[y - 1 : y + 3, x - 1 : x + 3] = False
        self.places = [self.cell(*xy) for xy in corners]
        self.start, self.goal, self.third, self.fourth = self.places

    def cell(self, x: int, y: int) -> tuple[int, ...]:
        return (x, y) if self.space == "flat" else (x, y, 1)

    def layer(self, flat: Any) -> Any:
        return flat if self.space == "flat" else np.stack([flat] * DEPTH)

    def cells(self, layer: int, share: float) -> list[tuple[int, int]]:
        """About that share of the cells, but none of the four places."""
        chosen = [(int(x), int(y)) for y, x in np.argwhere(self.noise[layer] < share)]
        return [(x, y) for x, y in chosen if x < SIDE - 1 and self.cell(x, y) not in self.places]

    def map(self) -> Keywords:
        walls = self.layer(self.walls)
        if self.space in ("flight", "blocks"):
            walls[0], walls[2:] = True, False
        if self.space == "blocks":  # Steps of one block and of two.
            walls[1, 4:8] = True
            walls[2, 4:8] = self.noise[7, 4:8] < 0.5
            walls[1, 4:8, :2] = walls[2, 4:8, :2] = False
        return {"walls": walls}

    def hills(self, **rules: object) -> Keywords:
        """An agent that flies, or walks on blocks, takes its heights from the floors."""
        if self.space in ("flight", "blocks"):
            return rules
        return {"heights": self.layer(self.noise[1] * 0.6), **rules}


@dataclass(frozen=True)
class Feature:
    name: str
    page: str  # In docs/reference.
    keywords: Callable[[Scene], Keywords]
    space: Space = "flat"


def fences(s: Scene) -> Keywords:
    return {"fences": [(s.cell(x, y), s.cell(x + 1, y)) for x, y in s.cells(3, 0.2)]}


def links(s: Scene) -> Keywords:
    ends = [s.cell(*xy) for xy in s.cells(6, 0.05)]
    return {"links": [(*pair, 1.0) for pair in itertools.pairwise(ends)]}


def one_way(s: Scene) -> Keywords:
    cells = [s.cell(*xy) for xy in s.cells(4, 0.2)]
    return {"one_way": {"west": cells[::2], "east": cells[1::2]}}


def busy(s: Scene) -> Keywords:
    return {"busy": [(*s.cell(*xy), 0, 40) for xy in s.cells(5, 0.15)]}


def dearer_eastward(step: wayfield.Step) -> float:
    return step.cost * (2 if step.way[0] > 0 else 1)


WALK_TABLE = [(-300, 5), (0, 1), (300, 9)]

FEATURES = [
    Feature("costs", "rules", lambda s: {"costs": s.layer(1 + 4 * s.noise[2])}),
    Feature("friction", "rules", lambda s: {"friction": s.layer(2 * s.noise[6])}),
    Feature("hexagons", "shapes", lambda s: {"hex": "odd-r"}),
    Feature("wrap", "shapes", lambda s: {"wrap": "x"}),
    Feature("fences", "shapes", fences),
    Feature("links", "shapes", links),
    Feature("one-way cells", "shapes", one_way),
    Feature("floors", "floors", lambda s: {"floors": True}, "floors"),
    Feature("flight", "volumes", lambda s: {"moves": 26}, "flight"),
    Feature("block walker", "floors", lambda s: {"headroom": 1, "max_climb": 2}, "blocks"),
    Feature("16 moves", "rules", lambda s: {"moves": 16}),
    Feature("32 moves", "rules", lambda s: {"moves": 32}),
    Feature("any angle", "any-angle", lambda s: {"moves": "any"}),
    Feature("leaps", "shapes", lambda s: {"leaps": [(3, 1, 2), (-3, -1, 2)]}),
    Feature("`cut_corners`", "rules", lambda s: {"cut_corners": "always"}),
    Feature("`diagonal_cost`", "rules", lambda s: {"diagonal_cost": 1.1}),
    Feature("`max_drop`", "rules", lambda s: s.hills(max_drop=0.25)),
    Feature("`max_uphill`", "rules", lambda s: s.hills(max_uphill=25)),
    Feature("walking time", "rules", lambda s: s.hills(walk="tobler")),
    Feature("walk table", "rules", lambda s: s.hills(walk=WALK_TABLE)),
    Feature("`climb_cost`", "rules", lambda s: s.hills(climb_cost=3)),
    Feature("`agent_size`", "rules", lambda s: {"agent_size": 2}),
    Feature("`radius`", "rules", lambda s: {"radius": 0.6}),
    Feature("`keep_away`", "rules", lambda s: {"keep_away": (2.5, 3)}),
    Feature("`turn_cost`", "turns", lambda s: {"turn_cost": 2}),
    Feature("`angle_cost`", "turns", lambda s: {"angle_cost": 2}),
    Feature("`max_turn`", "turns", lambda s: {"max_turn": 60}),
    Feature("`min_run`", "turns", lambda s: {"min_run": 3}),
    Feature("`max_run`", "turns", lambda s: {"max_run": 3}),
    Feature("headings", "turns", lambda s: {"goal_heading": 180}),
    Feature("vehicle", "vehicles", lambda s: {"turn_radius": 1, "reverse_cost": 2}),
    Feature("`blocked`", "rules", lambda s: {"blocked": [s.cell(*c) for c in s.cells(7, 0.1)]}),
    Feature("`step_rule`", "rules", lambda s: {"step_rule": dearer_eastward}),
    Feature("`within`", "rules", lambda s: {"within": 2}),
    Feature("`via`", "rules", lambda s: {"via": [s.third]}),
    Feature("`visit`", "visits", lambda s: {"visit": [s.third, s.fourth]}),
    Feature("`smooth`", "rules", lambda s: {"smooth": True}),
    Feature("busy cells", "time", busy),
]


# Each call gives something that can be compared, and that a feature should be able to change.
Call = Callable[[wayfield.Pathfinder, Scene, Keywords], object]


def summary(found: wayfield.Route) -> object:
    return found.cost, found.path.tolist(), np.asarray(found.waypoints).tolist()


def route(finder: wayfield.Pathfinder, s: Scene, query: Keywords) -> object:
    return summary(finder.route(s.start, s.goal, **query))


def field(finder: wayfield.Pathfinder, s: Scene, query: Keywords) -> object:
    return finder.field_to(s.goal, **query).costs.tolist()


def matrix(finder: wayfield.Pathfinder, s: Scene, query: Keywords) -> object:
    return finder.matrix([s.start, s.third], [s.goal, s.fourth], **query).tolist()


def corridor(finder: wayfield.Pathfinder, s: Scene, query: Keywords) -> object:
    return finder.corridor(s.start, s.goal, slack=3, **query).costs.tolist()


def budgeted_route(finder: wayfield.Pathfinder, s: Scene, query: Keywords) -> object:
    planner = wayfield.Planner(finder)
    planner.request(s.start, s.goal, **query)
    while planner.pending:
        planner.advance(500)
    return [summary(found) for found in planner.collect().values()]


def live_field(finder: wayfield.Pathfinder, s: Scene, query: Keywords) -> object:
    live = wayfield.LiveField(finder, goal=s.goal, **query)
    live.finish()
    return live.costs.tolist()


def fleet(finder: wayfield.Pathfinder, s: Scene, query: Keywords) -> object:
    if s.space == "blocks":  # A fleet's usual moves, and the only ones that it gives a walker.
        finder = wayfield.Pathfinder(finder.grid, finder.rules, moves=4)
    plan = finder.fleet([s.start, s.third], [s.goal, s.fourth], work_limit=20_000, **query)
    return [path.tolist() for path in plan.paths]


def index(finder: wayfield.Pathfinder, s: Scene, query: Keywords) -> object:
    """Whether the index served."""
    indexed = wayfield.Pathfinder(wayfield.Index(finder.grid, finder.rules, threads=1))
    return indexed.route(s.start, s.goal, **query).algorithm == "index"


CALLS: dict[str, tuple[str, Call]] = {
    "field": ("fields", field),
    "matrix": ("fields", matrix),
    "corridor": ("corridors", corridor),
    "index": ("indexes", index),
    "planner": ("frame-budgets", budgeted_route),
    "live field": ("frame-budgets", live_field),
    "fleet": ("fleets", fleet),
}
