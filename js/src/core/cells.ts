// Cells between JavaScript and the module's memory, where each is three integers.

import type { Cell, Size } from "../cell.js";
import { type Filler, filled } from "./calls.js";
import { isList, isObject, shown, whole, wrong } from "./checks.js";
import { ints, scope, scratch } from "./memory.js";

export const CELL_BYTES = 12;

const within = (value: unknown, end: number): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < end;

/** Whether a value has a size, so that it must not pass for its top left cell. */
export const isBlock = (value: unknown): boolean =>
  isObject(value) &&
  (value.width ?? value.height ?? value.depth ?? value.w ?? value.h) !== undefined;

function partsOf(value: unknown): ArrayLike<unknown> {
  if (isList(value)) return value;
  if (!isObject(value) || isBlock(value)) return [];
  return value.z === undefined ? [value.x, value.y] : [value.x, value.y, value.z];
}

function refusal(value: unknown, size: Size, label: string): Error {
  const { width, height, depth, isVolume } = size;
  const parts = Array.from(partsOf(value));
  const form = isVolume ? "[x, y, z]" : "[x, y]";
  if (isBlock(value)) {
    const help = `Pass grid.cellsOf(block) for its cells, or ${form} for one`;
    return new TypeError(`${label} must be a cell, but has a size. ${help}`);
  }
  if (parts.length === 3 && !isVolume) {
    return new TypeError(`${label} must be a cell ${form} with no z, since the grid is flat`);
  }
  if (parts.length !== (isVolume ? 3 : 2) || parts.some((part) => typeof part !== "number")) {
    return wrong(label, `a cell ${form}`, value);
  }
  if (!parts.every(Number.isInteger)) return wrong(label, "in whole numbers", parts, RangeError);
  const sides = `${width} wide and ${height} high${isVolume ? ` with ${depth} floors` : ""}`;
  const swapped = within(parts[1], width) && within(parts[0], height) && !isVolume;
  const help = swapped ? `. A cell is ${form}, with the column first` : "";
  return new RangeError(`${label} ${shown(parts)} is outside the grid, which is ${sides}${help}`);
}

function write(address: number, value: unknown, size: Size, label: string, item?: number): void {
  const parts = partsOf(value);
  const x = parts[0];
  const y = parts[1];
  const z = size.isVolume ? parts[2] : 0;
  const fits = parts.length === (size.isVolume ? 3 : 2);
  if (!(fits && within(x, size.width) && within(y, size.height) && within(z, size.depth))) {
    throw refusal(value, size, item === undefined ? label : `${label}[${item}]`);
  }
  const memory = ints();
  memory[address >> 2] = x;
  memory[(address >> 2) + 1] = y;
  memory[(address >> 2) + 2] = z;
}

/** Checks a cell, and copies it into scratch memory. */
export function cellIn(value: unknown, size: Size, label: string): number {
  const address = scratch(CELL_BYTES);
  write(address, value, size, label);
  return address;
}

/** Whether a value is a well-formed cell that the grid does not have. */
export function isOutside(value: unknown, { width, height, depth, isVolume }: Size): boolean {
  const parts = Array.from(partsOf(value));
  const isCell = parts.length === (isVolume ? 3 : 2) && parts.every(Number.isInteger);
  return isCell && !parts.every((part, axis) => within(part, [width, height, depth][axis]));
}

/** Checks a block, and gives its x, y, z, width, height and depth. */
export function rowOfBox(value: unknown, { isVolume }: Size): number[] {
  if (!isObject(value) || value.width === undefined || value.height === undefined) {
    throw new TypeError("a block must be { x, y, width, height }");
  }
  const { x, y, z = isVolume ? undefined : 0, width, height, depth = 1 } = value;
  if (!isVolume && z !== 0) throw new TypeError("the block has a z, but the grid is flat");
  return Object.entries({ x, y, z, width, height, depth }).map(([side, length], at) =>
    whole(length, `the box's ${side}`, at < 3 ? -(2 ** 31) : 0),
  );
}

/** The cells of a block that are on the grid. */
export function* cellsOfBox(value: unknown, size: Size): Generator<Cell> {
  const [left, top, floor, width, height, depth] = rowOfBox(value, size);
  for (let z = Math.max(floor, 0); z < Math.min(floor + depth, size.depth); z++) {
    for (let y = Math.max(top, 0); y < Math.min(top + height, size.height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + width, size.width); x++) {
        yield size.isVolume ? [x, y, z] : [x, y];
      }
    }
  }
}

/** Whether a value is meant as several cells, and not as one. */
export const isCellList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && (value.length === 0 || isObject(value[0]));

/** The same for one cell or an array of cells. */
export function cellsIn(
  value: unknown,
  size: Size,
  label: string,
): [address: number, count: number] {
  if (!isCellList(value)) return [cellIn(value, size, label), 1];
  const count = value.length;
  const address = scratch(count * CELL_BYTES);
  for (let at = 0; at < count; at++) write(address + at * CELL_BYTES, value[at], size, label, at);
  return [address, count];
}

export function cellsAt(address: number, count: number, { isVolume }: Size): Cell[] {
  const memory = ints();
  const cells = new Array<Cell>(count);
  for (let at = 0, from = address >> 2; at < count; at++, from += 3) {
    cells[at] = isVolume
      ? [memory[from], memory[from + 1], memory[from + 2]]
      : [memory[from], memory[from + 1]];
  }
  return cells;
}

export const cellsFrom = (fill: Filler, size: Size): Cell[] =>
  scope(() => cellsAt(...filled(CELL_BYTES, fill), size));

/** The cell or the point that begins at this column of a row of numbers. */
export const cellOfRow = (row: number[], column: number, { isVolume }: Size): Cell =>
  row.slice(column, column + (isVolume ? 3 : 2)) as Cell;

/** Checks a cell, and gives its x, y and z. */
export const rowOfCell = (value: unknown, size: Size, label: string): number[] =>
  scope(() => {
    const at = cellIn(value, size, label) >> 2;
    return [...ints().subarray(at, at + 3)];
  });

/** Cuts a list into runs of these lengths. */
export function runsOf<T>(items: T[], lengths: number[]): T[][] {
  let end = 0;
  return lengths.map((length) => items.slice(end, (end += length)));
}
