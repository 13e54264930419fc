// What shows once squares are large: the grid's lines, and walls with rounded corners.

import { state } from "../model/state";
import { drawCliffs } from "./borders";
import { camera, type Area } from "./camera";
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

function snapper(context: Context, floor: number): Snap {
  const shift = state.board.floors.shift(floor);
  const { a: scale, e: left, f: top } = context.getTransform();
  const snap = (at: number, origin: number): number =>
    (Math.round(at * scale + origin) - origin) / scale;
  return (column, row, width, height) => {
    const [x, y] = [column + shift.x, row + shift.y];
    const [x0, y0] = [snap(x, left), snap(y, top)];
    return [x0, y0, snap(x + width, left) - x0, snap(y + height, top) - y0];
  };
}

function drawLines(context: Context, { floor, left, top, right, bottom }: Area): void {
  const snap = snapper(context, floor);
  const hair = 1 / camera.scale;
  context.fillStyle = palette().lines;
  for (let x = left + 1; x < right; x++) context.fillRect(...snap(x, top, hair, bottom - top));
  for (let y = top + 1; y < bottom; y++) context.fillRect(...snap(left, y, right - left, hair));
}

/** Adds an area's walls to the first path, and their rounded left and right ends to the others. */
function addWalls(context: Context, area: Area, [walls, leftEnds, rightEnds]: Path2D[]): void {
  const { board } = state;
  const { floor, left, top, right, bottom } = area;
  const snap = snapper(context, floor);
  const open = (x: number, y: number): boolean =>
    board.contains({ x, y, floor }) && !board.walls[y * board.width + x];
  const corner = (x: number, y: number, dx: number, dy: number): number =>
    open(x + dx, y) && open(x, y + dy) && open(x + dx, y + dy) ? ROUNDING : 0;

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
}

export function drawCloseUp(context: Context, drawCover: () => void): void {
  const [walls, leftEnds, rightEnds] = [new Path2D(), new Path2D(), new Path2D()];
  for (const area of camera.areas) addWalls(context, area, [walls, leftEnds, rightEnds]);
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
  for (const area of camera.areas) drawLines(context, area);
  drawCliffs(context);
  context.fillStyle = css(palette().wall);
  context.fill(walls);
}
