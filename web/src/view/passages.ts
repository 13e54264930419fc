// Portals and one-way cells, and the curves and arrowheads that other parts draw with too.

import { distance, plus } from "../engine/lattice";
import type { Point } from "../engine/types";
import { state } from "../model/state";
import { camera } from "./camera";
import { addTriangle, floorsUp } from "./floors";
import { stroke } from "./marks";
import { palette } from "./palette";
import type { Context } from "./sheet";

/** With more portals than this, their curves would hide the map, so only their ends are drawn. */
const MOST_CURVES = 60;
/** For each position in `ONE_WAYS`. */
const HEADINGS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
].map(([x, y]) => ({ x, y }));

/** The control point of the curve between two points, which is the same from either end. */
function bend(from: Point, to: Point): Point {
  const { x, y } = plus(to, from, -1);
  const upward = (x || -y) > 0 ? 0.22 : -0.22;
  return plus(plus(from, { x, y }, 0.5), { x: y, y: -x }, upward);
}

export function addCurve(path: Path2D, from: Point, to: Point): void {
  const control = bend(from, to);
  path.moveTo(from.x, from.y);
  path.quadraticCurveTo(control.x, control.y, to.x, to.y);
}

/** An arrowhead whose barbs go back from its tip by `reach`. */
export function addHead(path: Path2D, tip: Point, reach: Point, spread = 0.87): void {
  const [back, across] = [plus(tip, reach, -1), { x: -reach.y, y: reach.x }];
  const [left, right] = [plus(back, across, spread), plus(back, across, -spread)];
  path.moveTo(left.x, left.y);
  path.lineTo(tip.x, tip.y);
  path.lineTo(right.x, right.y);
}

/** From one point toward another, and of this length. */
export function toward(from: Point, to: Point, length: number): Point {
  return plus({ x: 0, y: 0 }, plus(to, from, -1), length / distance(from, to));
}

export function showsOneWayCells(): boolean {
  return state.board.inFile.oneWay && camera.scale >= 5;
}

/** `context` has the units of the lattice. */
export function drawOneWayCells(context: Context): void {
  if (!showsOneWayCells()) return;
  const { board } = state;
  const path = new Path2D();
  camera.eachCell((x, y) => {
    const way = board.oneWayAt(board.index({ x, y }));
    if (way === 0) return;
    const reach = toward(HEADINGS[0], HEADINGS[way], 0.3);
    addHead(path, plus(board.centre({ x, y }), reach, 0.9), reach, 1);
  });
  context.lineCap = context.lineJoin = "round";
  context.lineWidth = Math.max(0.08, 1 / camera.scale);
  context.strokeStyle = palette().oneWay;
  context.stroke(path);
}

/**
 * Rings joined by a dotted curve, in pixels. A one-way portal has an arrowhead on its curve. One
 * between floors has a triangle by each end that it leads from, and a curve only if it is `traced`.
 */
export function drawPortals(
  context: Context,
  portals: { from: Point; to: Point; oneWay: boolean }[],
  traced = false,
): void {
  // On small cells a ring fills its cell, so that it shows around the route.
  const radius = Math.max(4, Math.min(camera.scale * 0.5, 8), Math.min(camera.scale * 0.32, 22));
  const [curves, rings, triangles] = [new Path2D(), new Path2D(), new Path2D()];
  for (const portal of portals) {
    const [from, to] = [camera.pointOf(portal.from), camera.pointOf(portal.to)];
    for (const { x, y } of [from, to]) {
      rings.moveTo(x + radius, y);
      rings.arc(x, y, radius, 0, 2 * Math.PI);
    }
    const up = floorsUp(portal.from, portal.to);
    const point = (end: Point, way: number): void =>
      addTriangle(
        triangles,
        plus(end, { x: 0, y: -Math.sign(way) }, radius * 1.9),
        radius * 0.7,
        way,
      );
    if (up !== 0) point(from, up);
    if (up !== 0 && !portal.oneWay) point(to, -up);
    if (up !== 0 && !traced) continue;
    if (portals.length > MOST_CURVES || distance(from, to) === 0) continue;
    addCurve(curves, from, to);
    const top = plus(plus(bend(from, to), from, 0.5), to, 0.5);
    // The arrowhead is wide enough to show from under a route that takes the portal.
    const reach = toward(from, to, Math.max(7, radius * 0.7));
    if (portal.oneWay) addHead(rings, { x: top.x / 2, y: top.y / 2 }, reach);
  }
  const { portal, casing } = palette();
  context.lineCap = context.lineJoin = "round";
  const cased = (path: Path2D, width: number): void => {
    stroke(context, path, casing, width + 2.5);
    stroke(context, path, portal, width);
  };
  context.setLineDash([1, 7]);
  cased(curves, 2.5);
  context.setLineDash([]);
  cased(rings, Math.max(2, radius * 0.3));
  stroke(context, triangles, casing, 2.5);
  context.fillStyle = portal;
  context.fill(triangles);
}
