import type { Area, Box, Cell, CellLike, Size } from "./cell.js";
import { check, handleFrom, intFrom, numberFrom } from "./core/calls.js";
import { CELL_BYTES, cellIn, cellOfRow, cellsIn, cellsOfBox, isBlock } from "./core/cells.js";
import { isCellList, rowOfBox, rowOfCell } from "./core/cells.js";
import { choice, flag, number, shown, whole } from "./core/checks.js";
import { c } from "./core/engine.js";
import { makeGrid, rowOfJoin } from "./core/layers.js";
import { copyIn, nameOf, out, scope } from "./core/memory.js";
import { type ArrayType, getArray, getFlag, getNumber, getRows } from "./core/properties.js";
import { getList, getText, hasArray, type NumberArray } from "./core/properties.js";
import { rulesOf } from "./core/rules.js";
import { WayfieldError } from "./error.js";
import type { Rules } from "./generated/rules.js";
import { Handle, Made } from "./handle.js";
import type { Fence, GridSource, Hex, Link, OneWay, Wrap } from "./layers.js";

const ONE_WAYS: OneWay[] = ["none", "east", "south", "west", "north"];
/** The layers, apart from the walls, that can block a cell. */
const BLOCKING = ["costs", "heights", "friction", "classes"];

/** The type of the array that {@link Grid.layer} gives for each layer. */
export interface LayerArrays {
  /** 1 for a wall, and 0 for any other cell. */
  walls: Uint8Array;
  /** The cost of a unit of length in each cell. */
  costs: Float64Array;
  /** The height of the ground. */
  heights: Float64Array;
  /** The class of each cell. */
  classes: Uint16Array;
  /** The cost that is added for each unit of length. */
  friction: Float64Array;
  /** 0 for none, 1 for east, 2 for south, 3 for west and 4 for north. */
  oneWay: Uint8Array;
  /** Each cell's cost times that of its class, or `Infinity` if it is blocked. */
  charges: Float64Array;
}

const LAYER_TYPES: Record<keyof LayerArrays, ArrayType<NumberArray>> = {
  walls: Uint8Array,
  costs: Float64Array,
  heights: Float64Array,
  classes: Uint16Array,
  friction: Float64Array,
  oneWay: Uint8Array,
  charges: Float64Array,
};

/**
 * The cells of a map: open or blocked, with optional costs, heights and classes. The grid copies
 * the arrays that it is given, so edit it by its methods. Pathfinders follow edits by themselves.
 */
export class Grid extends Handle implements Size {
  /** @internal */
  static override kind = "Grid";
  /** What each class costs, which no edit changes. */
  private readonly prices = getList(this.id, "classCosts");

  /**
   * Makes a grid from rows of 0 and 1, from rows of text, or from layers.
   *
   * @example
   * ```js
   * new Grid([[0, 1, 0], [0, 0, 0]]);
   * new Grid([".#.", "..."]);
   * new Grid({ width: 3, costs: new Float32Array([1, 5, 1, 1, 1, 1]) });
   * ```
   */
  constructor(source: GridSource) {
    const id = source instanceof Made ? source.id : makeGrid(source);
    const [width, height, depth] = ["width", "height", "depth"].map((side) => getNumber(id, side));
    super(id, { width, height, depth, isVolume: getFlag(id, "isVolume") });
  }

  /** The number of columns. */
  get width(): number {
    return this.size.width;
  }

  /** The number of rows on a floor. */
  get height(): number {
    return this.size.height;
  }

  /** The number of floors, which is 1 on a flat map. */
  get depth(): number {
    return this.size.depth;
  }

  /** Whether its cells have a `z`. */
  get isVolume(): boolean {
    return this.size.isVolume;
  }

  /** How its hexagons are laid out, or `"none"` for squares. */
  get hex(): Hex {
    return getText(this.id, "hex") as Hex;
  }

  /** The edges that a step may cross. */
  get wrap(): Wrap {
    return getText(this.id, "wrap") as Wrap;
  }

  /** The size of a cell in the top row: `[x, y]`, or `[x, y, z]` in a volume. */
  get cellSize(): number[] {
    const [sides = [1, 1]] = getRows(this.id, "cellSizes", 2);
    return this.isVolume ? [...sides, getNumber(this.id, "cellDepth")] : sides;
  }

  /** A number that rises with each edit that changes something. */
  get revision(): number {
    return getNumber(this.id, "revision");
  }

  /** The rules that a pathfinder on this grid has unless it is given others. */
  get rules(): Required<Rules> {
    return rulesOf(this.id);
  }

  /** Makes a copy that shares no edits with this grid. */
  clone(): Grid {
    return new Grid(new Made(handleFrom(c.wayfield_grid_clone(this.id, out))) as never);
  }

  /** Copies a layer, row after row. The array is empty if the grid has no such layer. */
  layer<Name extends keyof LayerArrays>(name: Name): LayerArrays[Name] {
    choice(name, "the layer", Object.keys(LAYER_TYPES));
    return getArray(this.id, name, LAYER_TYPES[name]) as LayerArrays[Name];
  }

  /** Lists the cells of a block that are on the grid, for use as goals or as `blocked` cells. */
  cellsOf(block: Box): Cell[] {
    return [...cellsOfBox(block, this.size)];
  }

  /** Whether a cell is a wall, or has a cost, class or height that blocks it. */
  isBlocked(cell: CellLike): boolean {
    return this.costAt(cell) === Infinity;
  }

  /** The cost of a unit of length in a cell, times that of its class. A wall's is `Infinity`. */
  costAt(cell: CellLike): number {
    return this.read("charges", cell);
  }

  /** The height of a cell. It is 0 if the grid has no heights. */
  heightAt(cell: CellLike): number {
    return this.read("heights", cell);
  }

  /** The class of a cell. It is 0 if the grid has no classes. */
  classAt(cell: CellLike): number {
    return this.read("classes", cell);
  }

  /** The friction of a cell. It is 0 if the grid has none. */
  frictionAt(cell: CellLike): number {
    return this.read("friction", cell);
  }

  /** The direction of a one-way cell, or `"none"`. */
  oneWayAt(cell: CellLike): OneWay {
    return ONE_WAYS[this.read("oneWay", cell)];
  }

  /**
   * Puts a wall on cells, or with `false` opens them. An opened cell has the cost that it had
   * before, or 1 if that was `Infinity`. If its height, friction or class still blocks a cell,
   * the other cells are opened and the call throws.
   */
  setBlocked(where: Area, blocked = true): void {
    this.write("walls", where, flag(blocked, "blocked"));
    if (blocked || (isBlock(where) && !BLOCKING.some((name) => hasArray(this.id, name)))) return;
    let shut;
    for (const cell of this.cells(where)) {
      if (!this.isBlocked(cell)) continue;
      if (!isFinite(this.read("costs", cell))) this.write("costs", cell, 1);
      if (this.isBlocked(cell)) shut ??= cell;
    }
    if (shut)
      throw this.refusal(shut, "is still blocked by its height, friction or class. Edit that");
  }

  /**
   * Sets the cost of a unit of length, which `costAt` then gives. 0 is free, and `Infinity` is
   * blocked. A wall stays a wall. A cell keeps its class, so a pathfinder with `classCosts` of its
   * own pays more or less in proportion.
   */
  setCost(where: Area, cost: number): void {
    const isPlain = number(cost, "cost") < 0 || cost === Infinity;
    if (isPlain || this.prices.every((price) => price === 1)) {
      return this.write("costs", where, cost);
    }
    // The engine multiplies the layer of costs by the price of each cell's class.
    const shares = Array.from(this.cells(where), (cell): [CellLike, number] => {
      const price = this.prices[this.classAt(cell)] ?? 1;
      if (price === Infinity || (price === 0 && cost > 0)) {
        throw this.refusal(cell, `has a class that costs ${price}, so call setClass first`);
      }
      return [cell, price === 0 ? 1 : cost / price];
    });
    for (const [cell, share] of shares) this.write("costs", cell, share);
  }

  /** Sets the height of the ground. */
  setHeight(where: Area, height: number): void {
    this.write("heights", where, number(height, "height"));
  }

  /** Sets the class, from 0 to 65,535. */
  setClass(where: Area, cellClass: number): void {
    this.write("classes", where, whole(cellClass, "cellClass", 0, 65535));
  }

  /** Sets the cost that is added for each unit of length. */
  setFriction(where: Area, friction: number): void {
    this.write("friction", where, number(friction, "friction"));
  }

  /** Makes cells one-way, or with `"none"` makes them ordinary. */
  setOneWay(where: Area, direction: OneWay): void {
    this.write("oneWay", where, choice(direction, "direction", ONE_WAYS));
  }

  /** Lists each fence once. */
  fences(): (Required<Fence> & { from: Cell; to: Cell })[] {
    return getRows(this.id, "fences", 7).map((row) => ({ ...this.ends(row), oneWay: !!row[6] }));
  }

  /** Puts a thin wall between two cells that share a side. */
  addFence(fence: Fence): void {
    this.join(fence, false, (from, to, [way]) => c.wayfield_grid_add_fence(this.id, from, to, way));
  }

  /** Takes a thin wall away. With `oneWay` it opens only the step from `from` to `to`. */
  removeFence(fence: Fence): void {
    this.join(fence, false, (from, to, [oneWay]) =>
      c.wayfield_grid_remove_fence(this.id, from, to, oneWay),
    );
  }

  /** Lists the links by their numbers. One that was removed costs `Infinity`. */
  links(): (Required<Link> & { from: Cell; to: Cell })[] {
    const rows = getRows(this.id, "links", 8);
    return rows.map((row) => ({ ...this.ends(row), cost: row[6], oneWay: !!row[7] }));
  }

  /** Adds a step between any two cells, such as stairs or a portal, and returns its number. */
  addLink(link: Link): number {
    return this.join(link, true, (from, to, [cost, oneWay]) =>
      c.wayfield_grid_add_link(this.id, from, to, cost, oneWay, out),
    );
  }

  /** Replaces the link that has this number. */
  setLink(linkNumber: number, link: Link): void {
    this.join(link, true, (from, to, [cost, oneWay]) =>
      c.wayfield_grid_set_link(this.id, whole(linkNumber, "linkNumber"), from, to, cost, oneWay),
    );
  }

  /** Removes the link that has this number. The other links keep theirs. */
  removeLink(linkNumber: number): void {
    check(c.wayfield_grid_remove_link(this.id, whole(linkNumber, "linkNumber")));
  }

  private read(layer: string, cell: CellLike): number {
    return scope(() =>
      numberFrom(c.wayfield_grid_get(this.id, nameOf(layer), cellIn(cell, this.size, "cell"), out)),
    );
  }

  private write(layer: string, where: unknown, value: number): void {
    const { id, size } = this;
    scope(() => {
      if (isBlock(where)) {
        const box = copyIn(Int32Array.from(rowOfBox(where, size)));
        return check(c.wayfield_grid_fill(id, nameOf(layer), box, value));
      }
      const [first, count] = cellsIn(where, size, "cell");
      for (let at = 0; at < count; at++) {
        check(c.wayfield_grid_set(id, nameOf(layer), first + at * CELL_BYTES, value));
      }
    });
  }

  private cells(where: unknown): Iterable<CellLike> {
    if (isBlock(where)) return cellsOfBox(where, this.size);
    return (isCellList(where) ? where : [where]) as CellLike[];
  }

  private refusal(cell: CellLike, why: string): Error {
    const named = shown(cellOfRow(rowOfCell(cell, this.size, "cell"), 0, this.size));
    return new WayfieldError("refused", `the cell ${named} ${why}`);
  }

  private ends(row: number[]): { from: Cell; to: Cell } {
    return { from: cellOfRow(row, 0, this.size), to: cellOfRow(row, 3, this.size) };
  }

  private join(
    value: Fence | Link,
    priced: boolean,
    call: (from: number, to: number, rest: number[]) => number,
  ): number {
    const row = rowOfJoin(value, this.size, priced ? "link" : "fence", priced);
    const end = (at: number): number => copyIn(Int32Array.from(row.slice(at, at + 3)));
    return scope(() => intFrom(call(end(0), end(3), row.slice(6))));
  }
}
