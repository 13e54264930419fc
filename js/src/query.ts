import type { Cell, CellLike } from "./cell.js";
import type { Reservations } from "./reservations.js";

/** A step that the rules allow, as a `stepCost` function is asked about it. */
export interface Step {
  /** Where it begins. */
  from: Cell;
  /** Where it ends. */
  to: Cell;
  /** Its length in the map's units, which is 0 for a link. */
  length: number;
  /** What it costs under the rules, without any turn. */
  cost: number;
  /** The height that it gains. */
  rise: number;
  /** How far east and south it leads as the map is drawn, in cell sizes. */
  way: [x: number, y: number];
  /** The number of the link that it takes, if it takes one. */
  link: number | undefined;
}

/** The options that routes and fields share. */
export interface SearchOptions {
  /** Looks no further than this cost. */
  maxCost?: number;
  /** Cells that are walls for this call alone, such as those of the other units. */
  blocked?: readonly CellLike[];
  /** The way that the agent faces at the start, in degrees anticlockwise from east. */
  startHeading?: number;
  /** The direction of the last step, in degrees anticlockwise from east. */
  goalHeading?: number;
  /**
   * A rule of your own, which returns what a step costs, or `Infinity` to bar it. It must give
   * the same answer each time, and must not edit the grid. It makes a search much slower.
   */
  stepCost?: (step: Step) => number;
  /** With `stepCost`: no step costs less than its length times this. It speeds the search. */
  leastCost?: number;
}

/** The options of one route. How the agent moves is in the rules of its pathfinder. */
export interface RouteOptions extends SearchOptions {
  /** If no goal can be reached, goes to the nearest cell that can. The status is `"closest"`. */
  closest?: boolean;
  /** Ends the route this near to a goal, which may then be blocked. */
  within?: number;
  /** With `within`: ends only where there is a line of sight to the goal. */
  inSight?: boolean;
  /** Moves a blocked start to the nearest open cell, if there is one this near. */
  snap?: number;
  /** Also finds `waypoints`, which are the ends of straight legs along the path. */
  smooth?: boolean;
  /** Cells to pass, in this order. */
  via?: readonly CellLike[];
  /** A zone for each `via`, numbered from 0. The route passes one cell of each zone, in order. */
  viaZones?: ArrayLike<number>;
  /** Cells to pass, in the best order. With `[]` as its goal, the route ends at the last one. */
  visit?: readonly CellLike[];
  /** With `visit`, and `[]` as the goal: ends at the start. */
  roundTrip?: boolean;
  /** With `moves: "any"`: for each start, its `[x, y]` from its cell's centre, up to 0.5. */
  startOffsets?: readonly ArrayLike<number>[];
  /** With `moves: "any"`: for each goal, its `[x, y]` from its cell's centre, up to 0.5. */
  goalOffsets?: readonly ArrayLike<number>[];
  /** Cells that are taken at some ticks. The agent may wait, and its path has a cell a tick. */
  busy?: Reservations;
  /** With `busy`: the tick at the start. It is 0 if left out. */
  startTime?: number;
  /** With `busy`: the cost of waiting for one tick. It is 1 if left out. */
  waitCost?: number;
  /** With `busy`: `"stay"` ends only where the agent can stay for good, `"leave"` on arrival. */
  atGoal?: "stay" | "leave";
  /** The search to use. `"auto"` picks the fastest one that is exact. */
  algorithm?: "auto" | "bfs" | "dijkstra" | "astar" | "jps";
  /** `false` searches even where the answer is known without a search. */
  shortcuts?: boolean;
}

/** The options of a field. */
export interface FieldOptions extends SearchOptions {
  /** For each place, a cost that is added to every route that ends or starts there. */
  startCosts?: ArrayLike<number>;
  /** For each place, the number of its group, which {@link Field.nearest} then gives. */
  zones?: ArrayLike<number>;
  /** With `moves: "any"`: for each place, its `[x, y]` from its cell's centre, up to 0.5. */
  offsets?: readonly ArrayLike<number>[];
  /** `false` leaves out the next steps, and keeps only the costs. */
  directions?: boolean;
  /** Leaves out the cells that have no line of sight to any place. */
  inSight?: boolean;
}
