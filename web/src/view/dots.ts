// A search as a dot for each cell, where a wash of colour would not do.

import type { Trace } from "../engine/types";
import type { Board } from "../model/board";
import { camera } from "./camera";
import { findingsBy } from "./explored";
import { css, palette } from "./palette";
import type { Context } from "./sheet";

/** Jump points are too few to show on a large map, and a wash would muddy costs and heights. */
export function isDotted({ algorithm }: Trace, board: Board): boolean {
  const coloured = board.costs !== null || board.heights !== null;
  return algorithm === "jps" || (coloured && !board.large && camera.scale >= 4);
}

export function drawDots(context: Context, trace: Trace, step: number, board: Board): void {
  const { dot, frontier } = palette();
  // From near, a dot stops growing, or it would hide the ground and outdo the pins.
  const large = Math.min(Math.max(0.38, 1.4 / camera.scale), 11 / camera.scale);
  const small = trace.algorithm === "jps" ? large * 0.8 : Math.min(0.13, 5 / camera.scale);
  const cells = trace.cells.subarray(0, findingsBy(trace, step));
  for (const expanded of [true, false]) {
    const radius = expanded ? small : large;
    context.fillStyle = css(expanded ? dot : frontier);
    for (const cell of cells) {
      const done = trace.expandedAt[cell] <= step;
      if (done !== expanded) continue;
      const { x, y } = board.centre(board.cell(cell));
      if (radius * camera.scale < 2) {
        context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      } else {
        context.beginPath();
        context.arc(x, y, radius, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }
}
