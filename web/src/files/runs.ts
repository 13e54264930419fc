// Paint as short text. A stroke is long runs of like cells, and each run is six numbers: the rows
// since the run before it, its first column, its length, and its wall, cost and rise.

import { PATCH_STRIDE, type Paint } from "../engine/types";
import { same } from "../model/board";

export function toRuns(paint: Paint): string {
  const runs: number[][] = [];
  let row = 0;
  for (let at = 0; at < paint.length; at += PATCH_STRIDE) {
    const [x, y, ...dab] = paint.subarray(at, at + PATCH_STRIDE);
    const last = runs.at(-1);
    if (last && y === row && x === last[1] + last[2] && same(dab, last.slice(3))) last[2]++;
    else runs.push([y - row, x, 1, ...dab]);
    row = y;
  }
  return runs.join(";").replaceAll("NaN", "");
}

export function fromRuns(text: string, mostCells: number): Paint {
  const runs = text.split(";").map((run) => run.split(",").map((part) => Number(part || NaN)));
  const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;
  const sound = (run: number[]): boolean =>
    run.length === 6 && run.slice(0, 3).every(isCount) && Number.isFinite(run[5]);
  if (!runs.every(sound)) throw new Error("the link's paint must be six numbers for each run");
  const cells = runs.reduce((sum, run) => sum + run[2], 0);
  if (cells > mostCells) throw new Error(`the link paints more than ${mostCells} cells`);

  const paint = new Float64Array(cells * PATCH_STRIDE);
  let [at, y] = [0, 0];
  for (const [rows, first, length, ...dab] of runs) {
    y += rows;
    for (let x = first; x < first + length; x++, at += PATCH_STRIDE) paint.set([x, y, ...dab], at);
  }
  return paint;
}
