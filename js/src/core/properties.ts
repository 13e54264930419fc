// Reads and sets the properties of handles, by their names in camel case.

import type { Cell, Size } from "../cell.js";
import type { Status } from "../route.js";
import { check, type Filler, filled, intFrom, numberFrom, TOO_SMALL } from "./calls.js";
import { cellsFrom, cellsIn } from "./cells.js";
import { each, type Fields, flag, isList, number, text, wrong } from "./checks.js";
import { c } from "./engine.js";
import { copyIn, nameOf, out, scope, textAt, textIn } from "./memory.js";

/** In the order of `wayfield_types`, which begins at 1. */
const TYPES = [Uint8Array, Uint16Array, Int32Array, Float32Array, Float64Array];
export type NumberArray = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;
export interface ArrayType<T> {
  new (buffer: ArrayBuffer, address: number, count: number): T;
  BYTES_PER_ELEMENT: number;
}

/** The engine's number for the type of an array, or 0 if it has none. */
export const typeOf = (array: unknown): number => TYPES.findIndex((T) => array instanceof T) + 1;

export const getNumber = (handle: number, name: string): number =>
  numberFrom(c.wayfield_get_number(handle, nameOf(name), out));

export const getFlag = (handle: number, name: string): boolean => getNumber(handle, name) !== 0;

export const textFrom = (fill: Filler): string => scope(() => textAt(filled(1, fill, 4096)[0]));

export const getText = (handle: number, name: string): string =>
  textFrom((to, capacity) => c.wayfield_get_text(handle, nameOf(name), to, capacity, out));

export const getLines = (handle: number, name: string): string[] =>
  getText(handle, name).split("\n").slice(0, -1);

/** Reads a choice by its position, and decodes each name only once. */
function choiceReader(name: string): (handle: number) => string {
  const known: string[] = [];
  return (handle) => (known[getNumber(handle, name)] ??= getText(handle, name));
}

export const getStatus = choiceReader("status") as (handle: number) => Status;
export const getAlgorithm = choiceReader("algorithm");

export const getCells = (handle: number, name: string, size: Size): Cell[] =>
  cellsFrom((to, capacity) => c.wayfield_get_cells(handle, nameOf(name), to, capacity, out), size);

export const arrayFrom = <T extends NumberArray>(Type: ArrayType<T>, fill: Filler, guess = 0): T =>
  scope(() => {
    const [address, count] = filled(Type.BYTES_PER_ELEMENT, fill, guess);
    return new Type(c.memory.buffer, address, count).slice() as T;
  });

export function getArray<T extends NumberArray>(
  handle: number,
  name: string,
  Type: ArrayType<T>,
  guess = 0,
): T {
  const type = (TYPES as unknown[]).indexOf(Type) + 1;
  const fill: Filler = (to, capacity) =>
    c.wayfield_get_array(handle, nameOf(name), type, to, capacity, out);
  return arrayFrom(Type, fill, guess);
}

export const getList = (handle: number, name: string): number[] => [
  ...getArray(handle, name, Float64Array),
];

/** Whether an array has any values, which it finds out without copying them. */
export function hasArray(handle: number, name: string): boolean {
  const code = c.wayfield_get_array(handle, nameOf(name), TYPES.length, 0, 0, out);
  return intFrom(code === TOO_SMALL ? 0 : code) > 0;
}

export function getRows(handle: number, name: string, columns: number): number[][] {
  const list = getList(handle, name);
  const length = list.length / columns;
  return Array.from({ length }, (_, row) => list.slice(row * columns, (row + 1) * columns));
}

/** Checks a user's value, and sets the property of that name. It needs a scope. */
export type Setter = (handle: number, name: string, value: unknown, size: Size) => void;

export function setNumber(handle: number, name: string, value: unknown): void {
  check(c.wayfield_set_number(handle, nameOf(name), number(value, name)));
}

export function setFlag(handle: number, name: string, value: unknown): void {
  setNumber(handle, name, flag(value, name));
}

export function setText(handle: number, name: string, value: unknown): void {
  check(c.wayfield_set_text(handle, nameOf(name), textIn(text(value, name))));
}

export function setCells(
  handle: number,
  name: string,
  value: unknown,
  size: Size,
  label = name,
): void {
  check(c.wayfield_set_cells(handle, nameOf(name), ...cellsIn(value, size, label)));
}

/** Sets numbers that have been checked already. */
export function setArray(handle: number, name: string, values: NumberArray | number[]): void {
  const array = Array.isArray(values) ? Float64Array.from(values) : values;
  scope(() =>
    check(c.wayfield_set_array(handle, nameOf(name), typeOf(array), copyIn(array), array.length)),
  );
}

export function setList(handle: number, name: string, value: unknown): void {
  setArray(handle, name, each(value, name, number));
}

/** Checks a row of numbers. Columns whose names end in "?" may be left out, and are then NaN. */
export function rowOf(value: unknown, label: string, columns: readonly string[]): number[] {
  const least = columns.filter((column) => !column.endsWith("?")).length;
  if (!isList(value) || value.length < least || value.length > columns.length) {
    throw wrong(label, `[${columns.join(", ")}]`, value);
  }
  const row = each(value, label, number);
  return columns.map((_, at) => row[at] ?? NaN);
}

export const rowsSetter =
  (columns: readonly string[]): Setter =>
  (handle, name, value) =>
    setArray(handle, name, each(value, name, (row, label) => rowOf(row, label, columns)).flat());

/** A setter for each option. One with `null` is handled by the caller. */
export type Setters<Options> = Record<keyof Options, Setter | null>;

/** Sets each of the options that is given, be it inherited or the getter of a class. */
export function setAll(
  handle: number,
  setters: Record<string, Setter | null>,
  options: Fields,
  size: Size,
): void {
  for (const name in setters) {
    const value = options[name];
    if (value !== undefined) setters[name]?.(handle, name, value, size);
  }
}
