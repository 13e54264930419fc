// What shows once cells are large: the grid's lines, cliffs, and walls with rounded corners.

import { state } from "../model/state";
import { camera } from "./camera";
import { css, palette } from "./palette";
import type { Context } from "./sheet";

const ROUNDING = 0.32;
/** From this many pixels for a cell, walls are shapes and the grid is ruled. */
export const DETAILED = 8;

/** A box whose sides fall between pixels, as those of a scaled picture's cells do. */
type Snap = (
  x: number,
  y: number,
  width: number,
  height: number,
) => [number, number, number, number];

function snapper(context: Context): Snap {
  const { a: scale, e: left, f: top } = context.getTransform();
  const snap = (at: number, origin: number): number =>
    (Math.round(at * scale + origin) - origin) / scale;
  return (x, y, width, height) => {
    const [x0, y0] = [snap(x, left), snap(y, top)];
    return [x0, y0, snap(x + width, left) - x0, snap(y + height, top) - y0];
  };
}

function drawLines(context: Context, snap: Snap): void {
  const { left, top, right, bottom } = camera.area;
  const hair = 1 / camera.scale;
  context.fillStyle = palette().lines;
  for (let x = left + 1; x < right; x++) context.fillRect(...snap(x, top, hair, bottom - top));
  for (let y = top + 1; y < bottom; y++) context.fillRect(...snap(left, y, right - left, hair));
}

/** A small map shows its cliffs from afar too, as a phone has it. A large one has too many. */
export function showsCliffs(): boolean {
  const { board, rules } = state;
  const near = camera.scale >= (board.large ? DETAILED : 2);
  return near && board.heights !== null && rules.maxClimb < Infinity;
}

/** The borders that are too steep to climb. */
export function drawCliffs(context: Context): void {
  const { left, top, right, bottom } = camera.area;
  const { board, rules } = state;
  const { heights } = board;
  if (!heights || !showsCliffs()) return;
  const snap = snapper(context);
  const half = Math.max((camera.scale < DETAILED ? 0.5 : 1) / camera.scale, 0.06);
  const steep = (a: number, b: number): boolean =>
    Math.abs(heights[a] - heights[b]) > rules.maxClimb * (1 + 1e-6);
  context.beginPath();
  for (let y = top; y < bottom; y++) {
    for (let x = left, at = y * board.width + left; x < right; x++, at++) {
      if (x > 0 && steep(at, at - 1))
        context.rect(...snap(x - half, y - half, 2 * half, 1 + 2 * half));
      if (y > 0 && steep(at, at - board.width))
        context.rect(...snap(x - half, y - half, 1 + 2 * half, 2 * half));
    }
  }
  context.fillStyle = palette().cliff;
  context.fill();
}

export function drawCloseUp(context: Context, drawCover: () => void): void {
  const { board } = state;
  const { left, top, right, bottom } = camera.area;
  const snap = snapper(context);
  const open = (x: number, y: number): boolean =>
    board.contains({ x, y }) && !board.walls[y * board.width + x];
  const corner = (x: number, y: number, dx: number, dy: number): number =>
    open(x + dx, y) && open(x, y + dy) && open(x + dx, y + dy) ? ROUNDING : 0;

  const [walls, leftEnds, rightEnds] = [new Path2D(), new Path2D(), new Path2D()];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const first = x;
      while (x < right && !open(x, y)) x++;
      if (x === first) continue;
      const radii = [
        corner(first, y, -1, -1),
        corner(x - 1, y, 1, -1),
        corner(x - 1, y, 1, 1),
        corner(first, y, -1, 1),
      ];
      walls.roundRect(...snap(first, y, x - first, 1), radii);
      if (radii[0] + radii[3] > 0) leftEnds.rect(...snap(first, y, ROUNDING, 1));
      if (radii[1] + radii[2] > 0) rightEnds.rect(...snap(x - ROUNDING, y, ROUNDING, 1));
    }
  }
  // What a rounded corner uncovers takes the colour of the cell beside it.
  for (const [ends, shift] of [
    [leftEnds, 0.5],
    [rightEnds, -0.5],
  ] as const) {
    context.save();
    context.clip(ends);
    context.translate(shift, 0);
    drawCover();
    context.restore();
  }
  drawLines(context, snap);
  drawCliffs(context);
  context.fillStyle = css(palette().wall);
  context.fill(walls);
}
