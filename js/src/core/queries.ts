// Makes the handles of queries, which last until the end of the scope.

import type { Size } from "../cell.js";
import { idOf } from "../handle.js";
import type { FieldOptions, RouteOptions, SearchOptions } from "../query.js";
import { Reservations } from "../reservations.js";
import { check, handleFrom } from "./calls.js";
import { cellIn, isCellList } from "./cells.js";
import { type Fields, isObject, only } from "./checks.js";
import { c } from "./engine.js";
import { out, temporary } from "./memory.js";
import { rowsSetter, setAll, setCells, setFlag, setList, setNumber } from "./properties.js";
import { type Setter, type Setters, setText } from "./properties.js";
import { RULE_NAMES } from "./rules.js";
import { setStepCost } from "./step-rule.js";

const setOffsets = rowsSetter(["x", "y"]);

export const setBusy: Setter = (handle, name, value) =>
  check(c.wayfield_set_busy(handle, idOf(value, Reservations, name)));

const SHARED: Setters<SearchOptions> = {
  maxCost: setNumber,
  blocked: setCells,
  startHeading: setNumber,
  goalHeading: setNumber,
  stepCost: setStepCost,
  leastCost: setNumber,
};

const ROUTE: Setters<RouteOptions> = {
  ...SHARED,
  closest: setFlag,
  within: setNumber,
  inSight: setFlag,
  snap: setNumber,
  smooth: setFlag,
  via: setCells,
  viaZones: setList,
  visit: setCells,
  roundTrip: setFlag,
  startOffsets: setOffsets,
  goalOffsets: setOffsets,
  busy: setBusy,
  startTime: setNumber,
  waitCost: setNumber,
  atGoal: setText,
  algorithm: setText,
  shortcuts: setFlag,
};

const FIELD: Setters<FieldOptions> = {
  ...SHARED,
  startCosts: setList,
  zones: setList,
  offsets: setOffsets,
  directions: setFlag,
  inSight: setFlag,
};

export const ROUTE_OPTIONS = Object.keys(ROUTE);

/** Checks the keys of a query's options. `more` names those that the caller handles itself. */
export function optionsOf(options: unknown, setters: object, more: string[] = []): Fields {
  const rule = isObject(options) && RULE_NAMES.find((name) => name in options);
  if (rule) throw new TypeError(`${rule} is a rule, so give it to new Pathfinder(grid, rules)`);
  return only(options, "options", [...Object.keys(setters), ...more]);
}

export function queryIn(
  start: unknown,
  goal: unknown,
  options: unknown,
  size: Size,
  more?: string[],
): number {
  const handle = temporary(handleFrom(c.wayfield_query_new(out)));
  setCells(handle, "starts", start, size, "start");
  setCells(handle, "goals", goal, size, "goal");
  setAll(handle, ROUTE, optionsOf(options, ROUTE, more), size);
  return handle;
}

/** The arguments of wayfield_find_route(). Two cells and no options need no handle. */
export function endsIn(
  start: unknown,
  goal: unknown,
  options: unknown,
  size: Size,
): [start: number, goal: number, query: number] {
  if (options === undefined && !isCellList(start) && !isCellList(goal)) {
    return [cellIn(start, size, "start"), cellIn(goal, size, "goal"), 0];
  }
  return [0, 0, queryIn(start, goal, options, size)];
}

export function fieldQueryIn(
  places: unknown,
  options: unknown,
  size: Size,
  outward: boolean,
): number {
  const handle = temporary(handleFrom(c.wayfield_field_query_new(out)));
  setCells(handle, "places", places, size);
  setFlag(handle, "outward", outward);
  setAll(handle, FIELD, optionsOf(options, FIELD), size);
  return handle;
}
