// Routes between the engine's handles and plain objects. No handle is kept for a route, since a
// loop that asks for many would fill the memory before any finalizer could run.

import type { Size } from "../cell.js";
import type { Handle } from "../handle.js";
import type { Pose, Route, Status } from "../route.js";
import { handleFrom, intFrom } from "./calls.js";
import { cellOfRow, rowOfCell } from "./cells.js";
import { each, type Fields, isObject, wrong } from "./checks.js";
import { c } from "./engine.js";
import { nameOf, out, temporary } from "./memory.js";
import { getAlgorithm, getCells, getFlag, getList, getNumber, getRows } from "./properties.js";
import { getStatus, setAll, setCells, setFlag, setList, setNumber } from "./properties.js";
import { type Setter, type Setters, setText } from "./properties.js";

const FLOAT64 = 5;

export const isFound = (status: Status): boolean => status === "found" || status === "closest";

/**
 * Reads the route that a call has made, and closes it with the scope. Reading all the properties
 * takes as long as a search with an index, so it skips those that only options can give.
 */
export function routeFrom(code: number, size: Size, hadOptions = true): Route {
  const handle = temporary(handleFrom(code));
  const status = getStatus(handle);
  const route: Route = {
    found: isFound(status),
    status,
    cost: getNumber(handle, "cost"),
    path: getCells(handle, "path", size),
    exact: getFlag(handle, "exact"),
    algorithm: getAlgorithm(handle),
    expanded: getNumber(handle, "expanded"),
    seconds: getNumber(handle, "seconds"),
  };
  const has = (name: string): number =>
    intFrom(c.wayfield_get_array(handle, nameOf(name), FLOAT64, 0, 0, out));
  if (has("points")) {
    route.points = getRows(handle, "points", 3).map((row) => cellOfRow(row, 0, size));
    route.breaks = getList(handle, "breaks");
  }
  if (has("poses")) {
    route.poses = getRows(handle, "poses", 4).map(([x, y, heading, reverse]): Pose => ({
      x,
      y,
      heading,
      reverse: !!reverse,
    }));
  }
  if (has("links"))
    route.links = getRows(handle, "links", 2).map(([step, link]) => ({ step, link }));
  if (!hadOptions) return route;

  const waypoints = getCells(handle, "waypoints", size);
  if (waypoints.length) route.waypoints = waypoints;
  for (const name of ["order", "unreached"] as const) {
    if (has(name)) route[name] = getList(handle, name);
  }
  for (const name of ["lowerBound", "startTime", "startHeading", "goalHeading"] as const) {
    const value = getNumber(handle, name);
    if (!isNaN(value)) route[name] = value;
  }
  if (route.startTime !== undefined && has("covers")) {
    const rows = getRows(handle, "covers", 5);
    route.covers = rows.map((row) => ({
      cell: cellOfRow(row, 0, size),
      time: row[3],
      until: row[4],
    }));
  }
  return route;
}

/** Sets a list of objects, each of which `toRow` turns into numbers. */
const objectsSetter =
  (toRow: (item: Fields, size: Size, label: string) => unknown[]): Setter =>
  (handle, name, value, size) => {
    const rows = each(value, name, (item, label) => toRow(Object(item) as Fields, size, label));
    setList(handle, name, rows.flat());
  };

const PARTS: Partial<Setters<Route>> = {
  status: setText,
  cost: setNumber,
  exact: setFlag,
  path: setCells,
  waypoints: setCells,
  points: objectsSetter((point) => [point[0], point[1], point[2] ?? 0]),
  breaks: setList,
  poses: objectsSetter(({ x, y, heading, reverse }) => [x, y, heading, +!!reverse]),
  links: objectsSetter(({ step, link }) => [step, link]),
  covers: objectsSetter(({ cell, time, until }, size, label) => [
    ...rowOfCell(cell, size, label),
    time,
    until,
  ]),
  startTime: setNumber,
  startHeading: setNumber,
  goalHeading: setNumber,
};

/** Makes a route's handle again, for a pathfinder or for reservations. It ends with the scope. */
export function routeIn(route: unknown, owner: Handle): number {
  if (!isObject(route) || !("path" in route)) throw wrong("route", "a route", route);
  const parts = temporary(handleFrom(c.wayfield_route_parts_new(out)));
  setAll(parts, PARTS, route, owner.size);
  return temporary(handleFrom(c.wayfield_route_from_parts(owner.id, parts, out)));
}
