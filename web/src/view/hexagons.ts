// Draws a picture with one pixel for each cell as hexagons.

import { plus } from "../engine/lattice";
import type { Cell } from "../engine/types";
import { state } from "../model/state";
import { camera, DETAILED } from "./camera";
import type { Context } from "./sheet";

/** Under this many pixels for a cell, the shove of half a cell cannot be seen. */
const SHOVE_SHOWS = 3;

/** The rows in view, or the columns if those are shoved: the first and the last cell of each. */
function lines(): [Cell, Cell][] {
  const [{ left, top, right, bottom }] = camera.areas;
  const rows = state.board.shoved === "x";
  return Array.from({ length: rows ? bottom - top : right - left }, (_, line) =>
    rows
      ? [
          { x: left, y: top + line },
          { x: right - 1, y: top + line },
        ]
      : [
          { x: left + line, y: top },
          { x: left + line, y: bottom - 1 },
        ],
  );
}

/** Adds the zigzag that runs around a line of hexagons. */
function outline(path: Path2D, [first, last]: [Cell, Cell]): void {
  const { board } = state;
  const [along, across] = board.shoved === "x" ? (["x", "y"] as const) : (["y", "x"] as const);
  const [start, turns] = [board.centre(first), 2 * (last[along] - first[along] + 1)];
  const corner = (turn: number, side: number): [number, number] => {
    const reach = side * board.half[across] * (turn % 2 ? 1 : 0.5);
    const { x, y } = plus(start, { x: 0, y: 0, [along]: (turn - 1) / 2, [across]: reach });
    return [x, y];
  };
  path.moveTo(...corner(0, -1));
  for (let turn = 1; turn <= turns; turn++) path.lineTo(...corner(turn, -1));
  for (let turn = turns; turn >= 0; turn--) path.lineTo(...corner(turn, 1));
  path.closePath();
}

/**
 * Each line of pixels is stretched into boxes around its hexagons, and cut to their outline. That
 * takes far fewer calls than a fill for each cell.
 */
export function drawAsHexagons(context: Context, picture: HTMLCanvasElement): void {
  const { board } = state;
  if (camera.scale < SHOVE_SHOWS)
    return context.drawImage(picture, 0, 0, board.extent.x, board.extent.y);
  context.imageSmoothingEnabled = false;
  const cut = camera.scale >= DETAILED;
  const half = cut ? board.half : { x: board.pitch.x / 2, y: board.pitch.y / 2 };
  for (const parity of [0, 1]) {
    // The boxes of neighbouring lines overlap, so every other line is drawn at a time.
    const chosen = lines().filter((_, at) => at % 2 === parity);
    context.save();
    if (cut) {
      const zigzags = new Path2D();
      for (const line of chosen) outline(zigzags, line);
      context.clip(zigzags);
    }
    for (const [first, last] of chosen) {
      const corner = plus(board.centre(first), half, -1);
      const size = plus(plus(board.centre(last), half), corner, -1);
      const [columns, rows] = [last.x - first.x + 1, last.y - first.y + 1];
      context.drawImage(
        picture,
        first.x,
        first.y,
        columns,
        rows,
        corner.x,
        corner.y,
        size.x,
        size.y,
      );
    }
    context.restore();
  }
}
