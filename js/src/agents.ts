// Where a fleet's agents come from, why they have no plan, and the file of one that they have.

import type { Cell, CellLike, Places, Size } from "./cell.js";
import { handleFrom, inCamelCase, intFrom } from "./core/calls.js";
import { cellsIn } from "./core/cells.js";
import { each, isObject, number, only, text, whole, wrong } from "./core/checks.js";
import { c } from "./core/engine.js";
import { copyIn, out, scope, temporary, textIn } from "./core/memory.js";
import { arrayFrom, getCells, getLines, getList, setNumber, textFrom } from "./core/properties.js";
import { fleetQueryIn, type FleetOptions, type FleetPlan, planFrom } from "./fleet-plan.js";
import { idOf } from "./handle.js";
import { type FileContent, fileIn } from "./maps.js";
import { Pathfinder } from "./pathfinder.js";

/** A fleet's agents, as {@link Pathfinder.planFleet} takes them. */
export interface Agents {
  /** The start of each agent. */
  starts: Cell[];
  /** The goals of each agent. Most have one, and of several any will do. */
  goals: Cell[][];
  /** What was doubtful in their file, which a program should show to its user. */
  warnings: string[];
}

/** The parts of a plan that its file holds. */
export type PlanParts = Pick<FleetPlan, "paths" | "lowerBound" | "seconds" | "firstSeconds">;

function agentsFrom(code: number, size: Size): Agents {
  const query = temporary(handleFrom(code));
  const starts = getCells(query, "starts", size);
  const owners = getList(query, "goalAgents");
  const goals = starts.map((): Cell[] => []);
  getCells(query, "goals", size).forEach((goal, at) => goals[owners[at] ?? at].push(goal));
  return { starts, goals, warnings: getLines(query, "warnings").map(inCamelCase) };
}

/**
 * Reads agents from a Moving AI scenario, or from a table with the columns from_x, from_y, to_x
 * and to_y. `name` stands for the file in messages.
 */
export function readAgents(
  pathfinder: Pathfinder,
  content: FileContent,
  options?: { name?: string },
): Agents {
  const { name } = only(options, "options", ["name"]);
  const finder = idOf(pathfinder, Pathfinder, "pathfinder");
  return scope(() =>
    agentsFrom(c.wayfield_agents_parse(finder, ...fileIn(content, name), out), pathfinder.size),
  );
}

/** Picks starts and goals at random, among cells that all lead to one another. */
export function scatterAgents(
  pathfinder: Pathfinder,
  count: number,
  options?: { seed?: number },
): Agents {
  const { seed = 0 } = only(options, "options", ["seed"]);
  const finder = idOf(pathfinder, Pathfinder, "pathfinder");
  return scope(() => {
    const code = c.wayfield_agents_scatter(
      finder,
      whole(count, "count"),
      number(seed, "seed"),
      out,
    );
    return agentsFrom(code, pathfinder.size);
  });
}

/**
 * Plans as {@link Pathfinder.planFleet} does. If there is no plan, `why` says in a sentence what
 * stands in the way, and otherwise it is empty.
 */
export function explainedPlan(
  pathfinder: Pathfinder,
  starts: readonly CellLike[],
  goals: readonly Places[],
  options?: FleetOptions,
): FleetPlan & { why: string } {
  const finder = idOf(pathfinder, Pathfinder, "pathfinder");
  return scope(() => {
    const query = fleetQueryIn(starts, goals, options, pathfinder.size);
    const code = c.wayfield_find_plan(finder, query, out);
    const handle = intFrom(code);
    const plan = planFrom(code, pathfinder.size);
    const why = textFrom((to, room) => c.wayfield_why_no_plan(handle, query, to, room, out));
    return { ...plan, why: inCamelCase(why) };
  });
}

/**
 * Gives the content of a plan's file, as the command writes it. `format` is an extension such as
 * `"json"` or `"csv"`, or a file name that ends in one. It does not look for collisions.
 */
export function encodePlan(pathfinder: Pathfinder, plan: PlanParts, format: string): Uint8Array {
  const finder = idOf(pathfinder, Pathfinder, "pathfinder");
  if (!isObject(plan)) throw wrong("plan", "a plan", plan);
  const paths = each(plan.paths, "plan.paths", (path, label) => each(path, label, (cell) => cell));
  return scope(() => {
    const cells = cellsIn(paths.flat(), pathfinder.size, "plan.paths");
    const lengths = copyIn(Int32Array.from(paths, (path) => path.length));
    const code = c.wayfield_plan_from_paths(finder, ...cells, lengths, paths.length, out);
    const handle = temporary(handleFrom(code));
    for (const name of ["lowerBound", "seconds", "firstSeconds"] as const) {
      setNumber(handle, name, plan[name]);
    }
    const name = textIn(text(format, "format"));
    return arrayFrom(Uint8Array, (to, room) => c.wayfield_encode(handle, name, to, room, out));
  });
}
