// What a program needs to draw a route, an agent or a field.

import type { Cell, Point, Size } from "./cell.js";
import { handleFrom, inCamelCase } from "./core/calls.js";
import { cellOfRow, runsOf } from "./core/cells.js";
import { c } from "./core/engine.js";
import { out, scope, temporary } from "./core/memory.js";
import { getArray, getLines, getList, getNumber, getRows } from "./core/properties.js";
import { routeIn } from "./core/routes.js";
import { Field } from "./field.js";
import { idOf } from "./handle.js";
import { Pathfinder } from "./pathfinder.js";
import type { Route } from "./route.js";

/** The measures of a route, in the map's units, and the lines that draw it. */
export interface RouteDescription {
  /** How far it leads. */
  length: number;
  /** The height that it gains. */
  ascent: number;
  /** The height that it loses. */
  descent: number;
  /** How far a vehicle drives in reverse. */
  reversed: number;
  /**
   * Nine numbers for each leg between its waypoints, or between its cells if it has none: the x, y
   * and z of each end, the x and y that the second end would have if the grid went on past a
   * wrapped edge, and 0 for a walk, 1 for a leap or 2 for a link.
   */
  legs: Int32Array;
  /** The same between its cells, even if it has waypoints. */
  steps: Int32Array;
  /** With `moves: "any"`: its unbroken lines, which end at links and wrapped edges. */
  stretches: Point[][];
  /** Of a vehicle: a curve for each part between changes of direction. */
  drives: { curve: Point[]; reverse: boolean }[];
  /** Of a vehicle: its outline at intervals along the route. */
  footprints: Point[][];
}

/** What a pathfinder's rules make of its agent. */
export interface AgentDescription {
  /** The ways that it can face, in rising degrees. There are none at any angle, or in flight. */
  headings: number[];
  /** The outline of a vehicle that stands at `[0, 0]` and faces east. */
  outline: Point[];
  /** Warnings about rules that look as if they were given in the wrong unit. */
  warnings: string[];
  /** The `moves` that the command gives a fleet on this map, unless it is told otherwise. */
  fleetMoves: number;
  /** Warnings about what a fleet's plan ignores, such as costs. */
  fleetWarnings: string[];
}

/** The next steps of a field, as arrows show them. */
export interface FieldArrows {
  /**
   * For each cell, the position of its next step in `moves`. It is 0 at a place, and past the end
   * of `moves` for a link, for a walker's step of several floors, and where there is no step.
   */
  directions: Uint8Array;
  /** What each move adds to a cell, before any wrapping, and whether it is one of the `leaps`. */
  moves: { step: Cell; leap: boolean }[];
  /** The cells whose next step is a link, with where that leads and the link's number. */
  links: { from: Cell; to: Cell; link: number }[];
}

/** The directions that wayfield/field.hpp keeps for leaps. */
const [FIRST_LEAP, FIRST_LONG_MOVE] = [17, 217];

const factsOf = (handle: number): number => temporary(handleFrom(c.wayfield_inspect(handle, out)));

const getPoints = (facts: number, name: string, size: Size): Point[] =>
  getRows(facts, name, 3).map((row) => cellOfRow(row, 0, size));

/** Measures a route that this pathfinder found, and gives the lines that draw it. */
export function describeRoute(pathfinder: Pathfinder, route: Route): RouteDescription {
  idOf(pathfinder, Pathfinder, "pathfinder");
  return scope(() => {
    const facts = factsOf(routeIn(route, pathfinder));
    const lines = (name: string, lengths: string): Point[][] =>
      runsOf(getPoints(facts, name, pathfinder.size), getList(facts, lengths));
    const reverses = getList(facts, "driveReverses");
    const legs = getArray(facts, "legs", Int32Array);
    const hasCorners = route.waypoints ?? route.points ?? route.poses;
    return {
      length: getNumber(facts, "length"),
      ascent: getNumber(facts, "ascent"),
      descent: getNumber(facts, "descent"),
      reversed: getNumber(facts, "reversed"),
      legs,
      steps: hasCorners ? getArray(facts, "steps", Int32Array) : legs.slice(),
      stretches: lines("stretches", "stretchLengths"),
      drives: lines("drives", "driveLengths").map((curve, at) => ({
        curve,
        reverse: !!reverses[at],
      })),
      footprints: lines("footprints", "footprintLengths"),
    };
  });
}

/** Says what a pathfinder's rules make of its agent. */
export function describeAgent(pathfinder: Pathfinder): AgentDescription {
  return scope(() => {
    const facts = factsOf(idOf(pathfinder, Pathfinder, "pathfinder"));
    return {
      headings: getList(facts, "headings"),
      outline: getPoints(facts, "outline", pathfinder.size),
      warnings: getLines(facts, "warnings").map(inCamelCase),
      fleetMoves: getNumber(facts, "fleetMoves"),
      fleetWarnings: getLines(facts, "fleetWarnings").map(inCamelCase),
    };
  });
}

/** Gives each cell's next step as a move. Unlike `nextCells`, it tells leaps and links apart. */
export function fieldArrows(field: Field): FieldArrows {
  const id = idOf(field, Field, "field");
  const { size } = field;
  return {
    directions: getArray(id, "directions", Uint8Array, field.cellCount),
    moves: getRows(id, "moves", 3).map((row, direction) => ({
      step: cellOfRow(row, 0, size),
      leap: direction >= FIRST_LEAP && direction < FIRST_LONG_MOVE,
    })),
    links: getRows(id, "links", 7).map((row) => ({
      from: cellOfRow(row, 0, size),
      to: cellOfRow(row, 3, size),
      link: row[6],
    })),
  };
}
