// Between the package's cells, which have a z in a volume, and the page's flat arrays, in which
// the floors follow each other as more rows.

import type { Cell, Point, Size } from "wayfield/full";
import type { Cells, Points } from "./types";

export function cellOn({ height, isVolume }: Size, x: number, row: number): Cell {
  return isVolume ? [x, row % height, Math.floor(row / height)] : [x, row];
}

export function cellsOn(size: Size, cells: Cells): Cell[] {
  return Array.from({ length: cells.length / 2 }, (_, at) =>
    cellOn(size, cells[2 * at], cells[2 * at + 1]),
  );
}

function flatten<T extends Cells | Points>(into: T, { height }: Size, points: Point[]): T {
  for (let at = 0; at < points.length; at++) {
    const point = points[at];
    into[2 * at] = point[0];
    into[2 * at + 1] = point.length > 2 ? point[1] + (point[2] ?? 0) * height : point[1];
  }
  return into;
}

export function flatCells(size: Size, cells: Cell[]): Cells {
  return flatten(new Int32Array(2 * cells.length), size, cells);
}

export function flatPoints(size: Size, points: Point[]): Points {
  return flatten(new Float64Array(2 * points.length), size, points);
}

/** The package would name its own argument, but a link's user knows the flag. */
export function outsideMessage(size: Size, flag: string, cells: Cells): string | undefined {
  const { width, height, depth, isVolume } = size;
  const at = cells.findIndex(
    (value, at) => value < 0 || value >= (at % 2 ? height * depth : width),
  );
  if (at < 0) return undefined;
  const place = isVolume ? "a place" : cells.subarray(at & ~1, (at | 1) + 1).join();
  const [first, last] = [cellOn(size, 0, 0), cellOn(size, width - 1, height * depth - 1)];
  return `${place} in --${flag} is outside the grid, whose cells run from ${first.join()} to ${last.join()}`;
}
