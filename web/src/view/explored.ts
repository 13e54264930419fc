// The cells that a search has expanded, and its frontier, at one step.

import type { Trace } from "../engine/types";
import type { Board } from "../model/board";
import { palette, ramp } from "./palette";
import { Sheet, type Context } from "./sheet";

/** How many of the trace's findings were made by this step. */
export function findingsBy({ steps }: Trace, step: number): number {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (steps[middle] <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Explored {
  private readonly sheet: Sheet;
  private readonly colours = palette();
  private readonly ages = ramp(this.colours.expanded);
  private trace?: Trace;
  private step = -1;

  constructor(private readonly board: Board) {
    this.sheet = new Sheet(board);
  }

  draw(context: Context, trace: Trace, step: number): void {
    if (trace !== this.trace) {
      this.sheet.clear();
      [this.trace, this.step] = [trace, -1];
    }
    // Only what happened between the two steps has changed, whichever way time went.
    const [from, to] = [Math.min(step, this.step), Math.max(step, this.step)];
    this.step = step;
    this.repaint(trace, trace.expansions.subarray(Math.max(0, from), to));
    this.repaint(trace, trace.cells.subarray(findingsBy(trace, from), findingsBy(trace, to)));
    this.sheet.draw(context);
  }

  private repaint({ expansions, expandedAt, reachedAt }: Trace, cells: Int32Array): void {
    const { sheet, step, board } = this;
    const alpha = board.costs || board.heights ? 90 : 205;
    for (const cell of cells) {
      if (expandedAt[cell] <= step) {
        sheet.set(cell, this.ages(expandedAt[cell] / expansions.length), alpha);
      } else {
        sheet.set(cell, this.colours.frontier, reachedAt[cell] <= step ? 235 : 0);
      }
    }
  }
}
