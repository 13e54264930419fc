// The package's routes and fields, in the shapes that the page draws.

import { describeRoute, fieldArrows } from "wayfield/full";
import type * as wayfield from "wayfield/full";
import { flatCells, flatPoints } from "./places";
import { LEG_STRIDE, type Algorithm, type Field, type Legs, type Route } from "./types";

/** On a larger map, the headings would take longer than the field itself. */
const MOST_STEERED = 1 << 20;

function legsOf({ height }: wayfield.Size, rows: Int32Array): Legs {
  const legs = new Int32Array((rows.length / 9) * LEG_STRIDE);
  for (let from = 0, to = 0; from < rows.length; from += 9) {
    const top = rows[from + 2] * height;
    legs[to++] = rows[from];
    legs[to++] = rows[from + 1] + top;
    legs[to++] = rows[from + 3];
    legs[to++] = rows[from + 4] + rows[from + 5] * height;
    legs[to++] = rows[from + 6];
    legs[to++] = rows[from + 7] + top;
    legs[to++] = rows[from + 8];
  }
  return legs;
}

/** `visit` is the query's. */
export function toRoute(
  size: wayfield.Size,
  finder: wayfield.Pathfinder,
  found: wayfield.Route,
  visit: wayfield.Cell[] = [],
): Route {
  const { status, cost, seconds, exact, waypoints, poses } = found;
  const { legs, steps, stretches, drives, footprints, length, reversed } = describeRoute(
    finder,
    found,
  );
  const line = (points: wayfield.Point[]): Float64Array => flatPoints(size, points);
  const route: Route = {
    ...{ status, cost, seconds, exact },
    algorithm: found.algorithm as Algorithm,
    path: flatCells(size, found.path),
    waypoints: flatCells(size, waypoints ?? []),
    legs: legsOf(size, legs),
    stretches: stretches.map(line),
  };
  if (waypoints) route.unsmoothed = legsOf(size, steps);
  if (poses) {
    route.driving = {
      drives: drives.map(({ curve, reverse }) => ({ curve: line(curve), reverse })),
      footprints: footprints.map(line),
      headings: { starts: poses[0].heading, goals: poses[poses.length - 1].heading },
      length,
      reversed,
    };
  }
  if (visit.length > 0) {
    const [order, unreached] = [found.order, found.unreached].map((positions = []) =>
      flatCells(
        size,
        positions.map((at) => visit[at]),
      ),
    );
    route.tour = { order, unreached, lowerBound: found.lowerBound ?? 0 };
  }
  return route;
}

function headingsOf(steering: Float32Array): Float32Array {
  const headings = new Float32Array(steering.length / 2);
  for (let at = 0; at < headings.length; at++) {
    const [x, y] = [steering[2 * at], steering[2 * at + 1]];
    headings[at] = x || y ? Math.atan2(y, x) : NaN;
  }
  return headings;
}

export function toField(size: wayfield.Size, field: wayfield.Field, anyAngle: boolean): Field {
  const { reached, maxCost } = field;
  const { directions, moves, links } = fieldArrows(field);
  return {
    ...{ reached, maxCost, directions },
    costs: field.costs(),
    steps: flatCells(
      size,
      moves.map(({ step }) => step),
    ),
    leaps: moves.map(({ leap }) => leap),
    links: flatCells(
      size,
      links.flatMap(({ from, to }) => [from, to]),
    ),
    ...(anyAngle && reached <= MOST_STEERED && { headings: headingsOf(field.steering()) }),
  };
}

/** What stands for a field that the engine refuses. */
export function emptyField(cellCount: number): Field {
  return {
    ...{ reached: 0, maxCost: 0, steps: new Int32Array(), leaps: [], links: new Int32Array() },
    costs: new Float64Array(cellCount).fill(Infinity),
    directions: new Uint8Array(cellCount),
  };
}
