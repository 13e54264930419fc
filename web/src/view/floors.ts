// The labels of a volume's floors, and the marks of the ways between them.

import { LEG_STRIDE, type Cell, type Point, type Route } from "../engine/types";
import { state } from "../model/state";
import { cellsOf } from "../model/trip";
import { camera } from "./camera";
import { FONT, palette } from "./palette";
import type { Context } from "./sheet";

/** In pixels. */
export function drawFloorLabels(context: Context): void {
  const { named, corners, gap } = state.board.floors;
  const size = Math.min(15, gap * camera.scale * 0.7);
  if (!named || size < 5) return;
  context.font = `600 ${size}px ${FONT}`;
  context.fillStyle = palette().ink;
  context.textAlign = "left";
  corners.forEach((corner, floor) => {
    const { x, y } = camera.onScreen(corner);
    context.fillText(`Floor ${floor}`, x, y - size * 0.45);
  });
}

/** How many floors up it is from one cell to another. */
export function floorsUp(from: Cell, to: Cell): number {
  const { floors } = state.board;
  return floors.of(to) - floors.of(from);
}

/** It points up for a positive number of floors, and else down. */
export function addTriangle(path: Path2D, { x, y }: Point, reach: number, floors: number): void {
  const up = Math.sign(floors) * reach;
  path.moveTo(x - reach, y + 0.7 * up);
  path.lineTo(x, y - up);
  path.lineTo(x + reach, y + 0.7 * up);
  path.closePath();
}

/** The steps of a route that lead to another floor, in order. */
export function floorChanges(route?: Route): [from: Cell, to: Cell][] {
  const changes: [Cell, Cell][] = [];
  const legs = state.board.floors.named ? (route?.unsmoothed ?? route?.legs) : undefined;
  for (let at = 0; legs && at < legs.length; at += LEG_STRIDE) {
    const [from, to] = cellsOf(legs.subarray(at, at + 4));
    if (floorsUp(from, to) !== 0) changes.push([from, to]);
  }
  return changes;
}
