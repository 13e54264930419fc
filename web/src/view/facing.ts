// The way that each end faces: a vehicle's outline there, and the handle that turns it. In pixels.

import { plus } from "../engine/lattice";
import type { Place, Point, Route } from "../engine/types";
import { mindsTurns } from "../model/rules";
import { state } from "../model/state";
import { cellsOf, tripInForce } from "../model/trip";
import { camera } from "./camera";
import { colourOf, disc, pin, pinRadius, stroke } from "./marks";
import { palette } from "./palette";
import type { Context } from "./sheet";

export const HANDLE_RADIUS = 8;
/** On a map that is zoomed in, a handle at the vehicle's nose would be out of view. */
const LONGEST_ARM = 150;

/** From a frame at the pin, whose x is ahead, to the screen. A free end faces as its route does. */
function frameOf(place: Place, route?: Route): DOMMatrix {
  const heading = tripInForce().headings[place] ?? route?.driving?.headings[place] ?? 0;
  const { x, y } = pin(place, route).point;
  return new DOMMatrix().translate(x, y).rotate(-heading);
}

function outline(): Point[] {
  return cellsOf(state.agent.outline).map((corner) => plus({ x: 0, y: 0 }, corner, camera.scale));
}

function arm(): number {
  const nose = Math.max(pinRadius() + 6, ...outline().map(({ x }) => x));
  return Math.min(nose + 2 * HANDLE_RADIUS, LONGEST_ARM);
}

/** An end has a handle if it has a heading, or if the rules would make much of one. */
export function handleOf(place: Place, route?: Route): Point | undefined {
  const wanted = tripInForce().headings[place] !== undefined || mindsTurns();
  if (!wanted || state.agent.headings.length === 0) return undefined;
  return frameOf(place, route).transformPoint({ x: arm(), y: 0 });
}

/** Whether a point is in the box round the vehicle at one end. */
export function isOnVehicle(place: Place, point: Point, route?: Route): boolean {
  const corners = outline();
  const at = frameOf(place, route).inverse().transformPoint({ x: point.x, y: point.y });
  return (["x", "y"] as const).every(
    (axis) =>
      corners.some((corner) => corner[axis] <= at[axis]) &&
      corners.some((corner) => corner[axis] >= at[axis]),
  );
}

/** The handle is hollow while the end may face any way. */
export function drawFacing(context: Context, place: Place, route?: Route): void {
  if (!handleOf(place, route)) return;
  const [colour, { casing }] = [colourOf(place), palette()];
  const free = tripInForce().headings[place] === undefined;
  const { a, b, c, d, e, f } = frameOf(place, route);
  context.save();
  context.transform(a, b, c, d, e, f);
  context.lineCap = context.lineJoin = "round";

  const body = new Path2D();
  for (const { x, y } of outline()) body.lineTo(x, y);
  context.fillStyle = colour;
  context.globalAlpha = 0.35;
  context.fill(body);
  context.globalAlpha = 1;
  stroke(context, body, colour, 2);

  const knob = { x: arm(), y: 0 };
  if (free) context.setLineDash([2, 5]);
  stroke(context, new Path2D(`M0 0 H${knob.x}`), colour, 2);
  context.setLineDash([]);
  disc(context, knob, HANDLE_RADIUS + 2, free ? colour : casing);
  disc(context, knob, HANDLE_RADIUS, free ? casing : colour);
  stroke(context, new Path2D(`M${knob.x - 1.5} -4 l4 4 l-4 4`), free ? colour : casing, 2);
  context.restore();
}
