// A route's line, in pixels. Leaps, portals and changes of floor are curves, and a step over a wrapped edge runs off
// the map and comes in opposite.

import { plus, sameCell } from "../engine/lattice";
import { LEG_KINDS, LEG_STRIDE } from "../engine/types";
import type { Cell, Driving, Legs, Points, Route } from "../engine/types";
import { bodySize } from "../model/rules";
import { state } from "../model/state";
import { cellsOf } from "../model/trip";
import { camera } from "./camera";
import { floorsUp } from "./floors";
import { centre, disc, drawBody, stroke } from "./marks";
import { palette } from "./palette";
import { addCurve } from "./passages";
import type { Context } from "./sheet";

function trail(legs: Legs): { walked: Path2D; linked: Path2D; landings: Cell[] } {
  const [walked, linked] = [new Path2D(), new Path2D()];
  const landings: Cell[] = [];
  let pen: Cell | undefined;
  const draw = (from: Cell, to: Cell, curved: boolean): void => {
    const [start, end] = [centre(from), centre(to)];
    if (curved) addCurve(walked, start, end);
    else if (!pen || !sameCell(pen, from)) walked.moveTo(start.x, start.y);
    if (!curved) walked.lineTo(end.x, end.y);
    pen = to;
  };
  for (let at = 0; at < legs.length; at += LEG_STRIDE) {
    const [from, to, beyond] = cellsOf(legs.subarray(at, at + 6));
    const kind = floorsUp(from, to) === 0 ? LEG_KINDS[legs[at + 6]] : "link";
    if (kind !== "walk") landings.push(from, to);
    if (kind === "link") {
      addCurve(linked, centre(from), centre(to));
      continue;
    }
    // A leg that crosses an edge is drawn on each side of it.
    for (const x of new Set([0, to.x - beyond.x])) {
      for (const y of new Set([0, to.y - beyond.y])) {
        draw(plus(from, { x, y }), plus(beyond, { x, y }), kind === "leap");
      }
    }
  }
  return { walked, linked, landings };
}

function straightLegs(stretches: Points[]): Path2D {
  const path = new Path2D();
  for (const stretch of stretches) {
    const [first, ...rest] = cellsOf(stretch).map(centre);
    path.moveTo(first.x, first.y);
    for (const { x, y } of rest) path.lineTo(x, y);
  }
  return path;
}

/** Each turn between straight legs, or else each end of a jump. A curve has too many turns. */
function dotted(route: Route, landings: Cell[]): Cell[] {
  if (route.unsmoothed) return cellsOf(route.waypoints);
  return route.exact && route.stretches.length > 0 ? route.stretches.flatMap(cellsOf) : landings;
}

/** What runs over a wrapped edge ends just past it. */
function clipToMap(context: Context): void {
  const { wrap, extent } = state.board;
  const [near, far] = [camera.origin, camera.onScreen(extent)];
  const span = (axis: "x" | "y", whole: number): number[] =>
    wrap.includes(axis) ? [near[axis] - 6, far[axis] - near[axis] + 12] : [0, whole];
  const [[left, width], [top, height]] = [span("x", camera.width), span("y", camera.height)];
  context.beginPath();
  context.rect(left, top, width, height);
  context.clip();
}

/** A vehicle's footprints, and over them its curve, which is dashed where it reverses. */
function drawDriving(context: Context, { drives, footprints }: Driving, width: number): void {
  const { casing, route, reverse } = palette();
  context.globalAlpha = 0.7;
  stroke(context, straightLegs(footprints), route, 1.2);
  context.globalAlpha = 1;
  for (const backward of [false, true]) {
    const part = drives.filter((drive) => drive.reverse === backward);
    const line = straightLegs(part.map(({ curve }) => curve));
    stroke(context, line, casing, width + 3.5);
    context.setLineDash(backward ? [width, width * 2] : []);
    stroke(context, line, backward ? reverse : route, width);
    context.setLineDash([]);
  }
}

export function drawRoute(context: Context, route: Route): void {
  const colours = palette();
  const width = Math.max(3, Math.min(camera.scale * 0.28, 8));
  context.lineCap = context.lineJoin = "round";
  if (route.driving) return drawDriving(context, route.driving, width);
  const { walked: stepped, linked, landings } = trail(route.legs);
  const walked = route.stretches.length > 0 ? straightLegs(route.stretches) : stepped;

  context.save();
  clipToMap(context);
  if (bodySize() > 1) drawBody(context, cellsOf(route.path), colours.route, false);
  context.globalAlpha = 0.55;
  if (route.unsmoothed) stroke(context, trail(route.unsmoothed).walked, colours.ink, 1.2);
  context.globalAlpha = 1;
  stroke(context, walked, colours.casing, width + 3.5);
  stroke(context, walked, colours.route, width);
  context.restore();

  context.setLineDash([width, width * 1.5]);
  stroke(context, linked, colours.casing, width * 0.6 + 3);
  stroke(context, linked, colours.route, width * 0.6);
  context.setLineDash([]);
  for (const cell of dotted(route, landings)) {
    disc(context, centre(cell), width * 0.6 + 2.5, colours.route);
    disc(context, centre(cell), width * 0.6, colours.casing);
  }
}
