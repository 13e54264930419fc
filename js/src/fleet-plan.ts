import type { Cell, CellLike, Size } from "./cell.js";
import { handleFrom } from "./core/calls.js";
import { isCellList, runsOf } from "./core/cells.js";
import { each, wrong } from "./core/checks.js";
import { c } from "./core/engine.js";
import { out, temporary } from "./core/memory.js";
import { getCells, getFlag, getList, getNumber, getStatus, setAll } from "./core/properties.js";
import { setArray, setCells, setFlag, setNumber, type Setters } from "./core/properties.js";
import { optionsOf, setBusy } from "./core/queries.js";
import type { Reservations } from "./reservations.js";
import type { Status } from "./route.js";

/** How long a fleet may think. */
export interface FleetLimits {
  /** The most time to spend, in seconds. */
  timeLimit?: number;
  /** The same in units of about a millisecond, which give the same result on every machine. */
  workLimit?: number;
}

/** The options of {@link Pathfinder.planFleet}. A limit of 0 gives the first plan that is found. */
export interface FleetOptions extends FleetLimits {
  /** Lets any agent end at any of the goals, but no two at one. */
  anyGoal?: boolean;
  /** Seeds the planner's random choices. */
  seed?: number;
  /** Cells that are walls for this plan alone. */
  blocked?: readonly CellLike[];
  /** Cells that are taken at some ticks. */
  busy?: Reservations;
  /** With `busy`: the tick at the start. */
  startTime?: number;
  /** The `paths` of an earlier plan, which the new one keeps where it can. */
  previous?: readonly (readonly CellLike[])[];
}

/** Paths on which no two agents are in one cell at one tick, swap cells or cross. */
export interface FleetPlan {
  /** Whether there is a plan. */
  found: boolean;
  /** `"unreachable"` is a proof that there is no plan, and `"timed_out"` is not. */
  status: Status;
  /** For each agent, its cell at each tick up to its last arrival. It stays there afterwards. */
  paths: Cell[][];
  /** The sum of the arrival ticks, or `Infinity` if there is no plan. */
  cost: number;
  /** No plan costs less than this. */
  lowerBound: number;
  /** Whether the plan is proven to be the cheapest. */
  exact: boolean;
  /** The tick of the latest arrival. It is 0 if there is no plan. */
  makespan: number;
  /** How long the planning took. */
  seconds: number;
  /** How long it took to find the first plan. */
  firstSeconds: number;
  /** The work that was done. As a `workLimit`, it gives this plan again. */
  work: number;
  /** Where there is no plan: the agents that are known to be the reason. */
  stuck: number[];
}

const asList = (value: unknown): unknown[] => (isCellList(value) ? value : [value]);

const SETTERS: Setters<FleetOptions> = {
  timeLimit: setNumber,
  workLimit: setNumber,
  anyGoal: setFlag,
  seed: setNumber,
  blocked: setCells,
  busy: setBusy,
  startTime: setNumber,
  previous(handle, name, value, size) {
    const paths = each(value, name, asList);
    const lengths = paths.map((path) => path.length);
    setCells(handle, name, paths.flat(), size);
    setArray(handle, "previousLengths", lengths);
  },
};

/** @internal */
export function fleetQueryIn(
  starts: unknown,
  goals: unknown,
  options: unknown,
  size: Size,
): number {
  if (!isCellList(starts)) throw wrong("starts", "an array of cells", starts);
  if (!isCellList(goals)) throw wrong("goals", "an array of cells", goals);
  const handle = temporary(handleFrom(c.wayfield_fleet_query_new(out)));
  const lists = each(goals, "goals", asList);
  setCells(handle, "starts", starts, size);
  setCells(handle, "goals", lists.flat(), size);
  if (goals.some(isCellList)) {
    const agents = lists.flatMap((list, agent) => list.map(() => agent));
    setArray(handle, "goalAgents", agents);
  }
  setAll(handle, SETTERS, optionsOf(options, SETTERS), size);
  return handle;
}

/**
 * Reads the plan that a call has made, and closes it with the scope.
 * @internal
 */
export function planFrom(code: number, size: Size): FleetPlan {
  const handle = temporary(handleFrom(code));
  const status = getStatus(handle);
  const get = (name: string): number => getNumber(handle, name);
  return {
    found: status === "found",
    status,
    paths: runsOf(getCells(handle, "paths", size), getList(handle, "pathLengths")),
    cost: status === "found" ? get("cost") : Infinity,
    lowerBound: get("lowerBound"),
    exact: getFlag(handle, "exact"),
    makespan: get("makespan"),
    seconds: get("seconds"),
    firstSeconds: get("firstSeconds"),
    work: get("work"),
    stuck: getList(handle, "stuck"),
  };
}
