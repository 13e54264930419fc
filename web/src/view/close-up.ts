// What shows once squares are large: the grid's lines, and walls with rounded corners.

import { state } from "../model/state";
import { drawCliffs } from "./borders";
import { camera } from "./camera";
import { css, palette } from "./palette";
import type { Context } from "./sheet";

const ROUNDING = 0.32;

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
