import type { Cell, Point } from "./cell.js";

/**
 * How a search ended.
 *
 * - `"found"`: there is a route, a field or a plan.
 * - `"closest"`: no goal can be reached, and the route ends as near to one as it can.
 * - `"unreachable"`: no route exists.
 * - `"beyond_max_cost"`: no route costs `maxCost` or less.
 * - `"start_blocked"`, `"goal_blocked"`: every start, or every goal, is blocked.
 * - `"timed_out"`: a fleet has no plan yet, or an unfinished live field no route yet.
 * - `"cancelled"`: the request was cancelled, or its planner was closed.
 * - `"stale"`: the grid was edited during a watched search.
 *
 * The others come only from searches that run in slices, where a single call would have thrown.
 */
export type Status =
  | "found"
  | "closest"
  | "unreachable"
  | "beyond_max_cost"
  | "start_blocked"
  | "goal_blocked"
  | "timed_out"
  | "cancelled"
  | "stale"
  | "out_of_bounds"
  | "invalid_query"
  | "unsupported"
  | "out_of_memory";

/** Where a vehicle is, and how it faces. */
export interface Pose {
  /** Its column, with a fraction. */
  x: number;
  /** Its row, with a fraction. */
  y: number;
  /** In degrees, anticlockwise from east. */
  heading: number;
  /** Whether it reverses from here to the next pose. */
  reverse: boolean;
}

/** One answer. It is plain data, which needs no closing and can be posted from a worker. */
export interface Route {
  /** Whether there is a path, which is so if the status is `"found"` or `"closest"`. */
  found: boolean;
  /** How the search ended. */
  status: Status;
  /** What the route costs, or `Infinity` if there is none. */
  cost: number;
  /** Every cell from the start to the goal, with both of them. It is empty if there is none. */
  path: Cell[];
  /** Whether it is proven that no route is cheaper. */
  exact: boolean;
  /** The name of the search that answered. */
  algorithm: string;
  /** How many cells the search expanded. */
  expanded: number;
  /** How long the search took. */
  seconds: number;
  /** With `smooth`: the ends of straight legs along the path. */
  waypoints?: Cell[];
  /** With `moves: "any"`: the ends of the legs. The `path` is the cells that the legs pass. */
  points?: Point[];
  /** The positions in `points` that a link or a wrapped edge joins to the next point. */
  breaks?: number[];
  /** Of a vehicle: its poses, which are at most half a cell apart. */
  poses?: Pose[];
  /** If it takes links: the position in `path` at which it enters each, and that link's number. */
  links?: { step: number; link: number }[];
  /** With `visit`: the positions of those cells, in the order in which the route passes them. */
  order?: number[];
  /** With `visit` and no route: the positions of the cells that cannot be reached. */
  unreached?: number[];
  /** With `visit`: no route costs less than this. */
  lowerBound?: number;
  /** With `busy`: the tick of the first cell. The path has one cell for each tick. */
  startTime?: number;
  /** With `busy`, for a body larger than a cell: when it covers which cells beside its path. */
  covers?: { cell: Cell; time: number; until: number }[];
  /** The heading that was asked for at the start. */
  startHeading?: number;
  /** The heading that was asked for at the goal. */
  goalHeading?: number;
}

/** What {@link Pathfinder.writePath} found. */
export interface WrittenPath extends Pick<Route, "found" | "status" | "cost"> {
  /** The number of cells that were written. */
  length: number;
}
