// Paint says how a cell differs from its file, so it still holds when the file is read another way.

import { PATCH_STRIDE, type Layers } from "./types";

export type Contents = [wall: number, cost: number, height: number];
/** A wall or a cost that is NaN is left as the file has it. The rise is added to its height. */
export type Dab = [wall: number, cost: number, rise: number];

export const BLANK: Dab = [NaN, NaN, 0];

export function contentsAt(
  { walls, costs, heights }: Pick<Layers, "walls" | "costs" | "heights">,
  index: number,
): Contents {
  return [walls[index], costs?.[index] ?? 1, heights?.[index] ?? 0];
}

export function painted([wall, cost, height]: Contents, dab: Dab): Contents {
  const or = (value: number, own: number): number => (Number.isNaN(value) ? own : value);
  return [or(dab[0], wall) ? 1 : 0, or(dab[1], cost), height + dab[2]];
}

export function difference(original: Contents, now: Contents): Dab {
  const changed = (layer: number): number => (now[layer] === original[layer] ? NaN : now[layer]);
  const rise = now[2] - original[2];
  // Strokes raise by whole numbers, which subtraction may miss by a rounding error.
  const whole = Math.round(rise);
  return [changed(0), changed(1), Math.abs(rise - whole) < 1e-9 ? whole || 0 : rise];
}

/** The cells of a patch or of paint, each with its three numbers. */
export function* unpacked(cells: Float64Array, width: number): Generator<[number, Dab]> {
  for (let at = 0; at < cells.length; at += PATCH_STRIDE) {
    yield [cells[at + 1] * width + cells[at], [cells[at + 2], cells[at + 3], cells[at + 4]]];
  }
}

export function packed(cells: [number, Dab][], width: number): Float64Array<ArrayBuffer> {
  const result = new Float64Array(cells.length * PATCH_STRIDE);
  cells.forEach(([index, values], at) => {
    result.set([index % width, Math.floor(index / width), ...values], at * PATCH_STRIDE);
  });
  return result;
}
