// Makes a grid's handle from a user's arrays.

import type { Size } from "../cell.js";
import type { Layers } from "../layers.js";
import { handleFrom } from "./calls.js";
import { rowOfCell } from "./cells.js";
import { each, type Fields, flag, isList, isObject, number, only } from "./checks.js";
import { shown, whole, wrong } from "./checks.js";
import { c } from "./engine.js";
import { out, scope, temporary } from "./memory.js";
import { type NumberArray, rowOf, setAll, setArray, setList, setNumber } from "./properties.js";
import { type Setter, type Setters, setText, typeOf } from "./properties.js";

type Row = ArrayLike<unknown>;
const LAYERS = ["tiles", "walls", "costs", "heights", "classes", "friction", "oneWay"];
const SIDES = ["width", "height", "depth"];
const USUAL_LEGEND = { 0: 1, 1: "wall", false: 1, true: "wall", ".": 1, " ": 1, "#": "wall" };

const isRow = (value: unknown): value is Row =>
  isList(value) || (typeof value === "string" && value.length > 0);

/** The length at each level of nesting, from the innermost: width, height and depth. */
function sidesOf(layer: Row): number[] {
  const first = layer[0];
  // Single characters are the cells of a row, except where they are the rows of a bare column.
  const nested = isList(first) || (typeof first === "string" && first.length > 1);
  return nested ? [...sidesOf(first), layer.length].slice(0, 4) : [layer.length];
}

function sizeOf(layers: Fields): Size {
  const name = LAYERS.find((one) => layers[one] !== undefined);
  const layer = name && layers[name];
  let sides: unknown[] = [];
  if (name) {
    if (!isList(layer) || !layer.length) throw wrong(name, "an array of rows", layer);
    sides = sidesOf(layer);
    if (sides.length === 1 && layers.width === undefined) {
      if (typeof layer[0] === "string") sides = [1, layer.length];
      else throw new TypeError(`a flat array needs its width, as in { width, ${name} }`);
    } else if (sides.length === 1) {
      const cells = whole(layers.width, "width", 1) * whole(layers.depth ?? 1, "depth", 1);
      sides = [layers.width, Math.ceil(layer.length / cells)];
    }
  }
  const [width, height, depth] = SIDES.map((side, at) => layers[side] ?? sides[at]);
  return {
    width: whole(width, "width", 1),
    height: whole(height, "height", 1),
    depth: whole(depth ?? 1, "depth", 1),
    isVolume: depth !== undefined,
  };
}

/** The rows of a layer, or a flat layer as one row. It checks that they fit the grid. */
function rowsOf(layer: unknown, name: string, { width, height, depth, isVolume }: Size): Row[] {
  const cells = width * height * depth;
  const isFlat = isList(layer) && sidesOf(layer).length === 1;
  const rows: Row[] = [];
  const visit = (part: unknown, label: string, [length, ...inner]: number[]): void => {
    if (part === "") throw new RangeError(`${label} is empty. Trim a text before you split it`);
    if (!isRow(part)) throw wrong(label, "an array", part);
    if (part.length !== length) {
      throw new RangeError(`${label} has a length of ${part.length}, but the grid needs ${length}`);
    }
    if (inner.length) each(part, label, (item, itsLabel) => visit(item, itsLabel, inner));
    else rows.push(part);
  };
  visit(layer, name, isFlat ? [cells] : isVolume ? [depth, height, width] : [height, width]);
  return rows;
}

/** Joins rows into one array. `convert` gives nothing for a value that it does not accept. */
function joined(
  rows: Row[],
  { width, height, depth, isVolume }: Size,
  convert: (value: unknown) => number | undefined,
  refuse: (where: string, value: unknown) => Error,
): Float64Array {
  const values = new Float64Array(width * height * depth);
  let at = 0;
  for (const row of rows) {
    for (let x = 0; x < row.length; x++, at++) {
      const value = convert(row[x]);
      if (value === undefined) {
        const cell = [at % width, Math.floor(at / width) % height, Math.floor(at / width / height)];
        throw refuse(`at ${shown(cell.slice(0, isVolume ? 3 : 2))}`, row[x]);
      }
      values[at] = value;
    }
  }
  return values;
}

const asNumber = (value: unknown): number | undefined =>
  typeof value === "number" ? value : undefined;
const asWall = (value: unknown): number | undefined =>
  typeof value === "boolean" ? +value : Number.isNaN(value) ? undefined : asNumber(value);

const setLayer: Setter = (handle, name, layer, size) => {
  const rows = rowsOf(layer, name, size);
  const convert = name === "walls" ? asWall : asNumber;
  const refuse = (where: string, value: unknown): Error =>
    wrong(`${name} ${where}`, "a number", value);
  const ready = rows.length === 1 && typeOf(rows[0]);
  setArray(handle, name, ready ? (rows[0] as NumberArray) : joined(rows, size, convert, refuse));
};

/** Turns tiles into walls, and into costs if any open tile does not cost 1. */
function setTiles(handle: number, name: string, layers: Fields, size: Size): void {
  const { tiles, legend = USUAL_LEGEND } = layers;
  if (!isObject(legend)) throw wrong("legend", "an object", legend);
  if (layers.walls !== undefined || layers.costs !== undefined) {
    throw new TypeError("tiles take the place of walls and costs, so give only one or the other");
  }
  if (layers.classCosts !== undefined && layers.classes === undefined) {
    throw new TypeError("classCosts needs classes. A legend gives costs, and no classes");
  }
  const prices = new Map<unknown, number>();
  for (const [tile, price] of Object.entries(legend)) {
    const cost = price === "wall" ? Infinity : number(price, `legend[${shown(tile)}]`);
    prices.set(tile, cost);
    for (const value of [+tile, true, false]) if (String(value) === tile) prices.set(value, cost);
  }
  const help = layers.legend
    ? "which the legend lacks"
    : 'but only 0, 1, "." and "#" are known. Pass { walls }, { costs } or { tiles, legend }';
  const refuse = (where: string, value: unknown): Error =>
    new RangeError(`the cell ${where} of ${name} is ${shown(value)}, ${help}`);
  const costs = joined(rowsOf(tiles, name, size), size, (tile) => prices.get(tile), refuse);
  const walls = new Uint8Array(costs.length);
  let priced = false;
  for (let at = 0; at < costs.length; at++) {
    if (costs[at] === Infinity) walls[at] = costs[at] = 1;
    else priced ||= costs[at] !== 1;
  }
  setArray(handle, "walls", walls);
  if (priced) setArray(handle, "costs", costs);
}

const setCellSize: Setter = (handle, name, value, { isVolume }) => {
  const columns = isVolume ? ["x", "y", "z"] : ["x", "y"];
  const sides = isList(value) ? value : columns.map(() => number(value, name));
  const [x, y, z] = rowOf(sides, name, columns);
  setArray(handle, "cellSizes", [x, y]);
  if (isVolume) setNumber(handle, "cellDepth", z);
};

/** Checks a fence, or with `priced` a link, and gives its row of numbers. */
export function rowOfJoin(value: unknown, size: Size, label: string, priced: boolean): number[] {
  const join = only(value, label, ["from", "to", "oneWay", ...(priced ? ["cost"] : [])]);
  return [
    ...rowOfCell(join.from, size, `${label}.from`),
    ...rowOfCell(join.to, size, `${label}.to`),
    ...(priced ? [number(join.cost, `${label}.cost`)] : []),
    flag(join.oneWay ?? false, `${label}.oneWay`),
  ];
}

const setJoins: Setter = (handle, name, value, size) => {
  const rows = each(value, name, (join, label) => rowOfJoin(join, size, label, name === "links"));
  setArray(handle, name, rows.flat());
};

const SETTERS: Setters<Layers> = {
  width: null,
  height: null,
  depth: null,
  walls: setLayer,
  costs: setLayer,
  tiles: null,
  legend: null,
  heights: setLayer,
  classes: setLayer,
  classCosts: setList,
  friction: setLayer,
  oneWay: setLayer,
  cellSize: setCellSize,
  hex: setText,
  wrap: setText,
  fences: setJoins,
  links: setJoins,
};

export function makeGrid(source: unknown): number {
  if (!isObject(source)) throw wrong("the grid", "an array of rows, or an object", source);
  const isBare = isList(source);
  if (isBare && !isRow(source[0])) {
    throw wrong("the grid", "an array of rows, or { width, walls } for a flat array", source);
  }
  const layers = isBare ? { tiles: source } : only(source, "the grid", Object.keys(SETTERS));
  const size = sizeOf(layers);
  return scope(() => {
    const handle = temporary(handleFrom(c.wayfield_layers_new(out)));
    setNumber(handle, "width", size.width);
    setNumber(handle, "height", size.height);
    if (size.isVolume) setNumber(handle, "depth", size.depth);
    if (layers.tiles !== undefined) setTiles(handle, isBare ? "rows" : "tiles", layers, size);
    else if (layers.legend !== undefined) throw new TypeError("a legend needs tiles");
    setAll(handle, SETTERS, layers, size);
    return handleFrom(c.wayfield_grid_from_layers(handle, out));
  });
}
