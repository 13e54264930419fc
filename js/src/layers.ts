import type { CellLike } from "./cell.js";

/**
 * A value for each cell. It is an array of rows, so that the cell `[x, y]` is `layer[y][x]`; an
 * array of floors of rows, in a volume; or one flat array, row after row, beside a `width`. A row
 * or a flat array may be a typed array.
 */
export type Layer<T = number> =
  ArrayLike<T> | readonly ArrayLike<T>[] | readonly (readonly ArrayLike<T>[])[];

/** Hexagons, with the odd or even rows (`r`) shoved right, or columns (`q`) shoved down. */
export type Hex = "none" | "odd-r" | "even-r" | "odd-q" | "even-q";

/** The edges of the grid that a step may cross. */
export type Wrap = "none" | "x" | "y" | "xy";

/** The direction of a one-way cell, against which no step enters or leaves it. */
export type OneWay = "none" | "east" | "south" | "west" | "north";

/** A thin wall between two cells that share a side. */
export interface Fence {
  /** One of the two cells. */
  from: CellLike;
  /** The other cell. */
  to: CellLike;
  /** Whether it bars only the step from `from` to `to`. */
  oneWay?: boolean;
}

/** A step between any two cells, such as stairs or a portal. */
export interface Link {
  /** One of the two cells. */
  from: CellLike;
  /** The other cell. */
  to: CellLike;
  /** What the step costs. */
  cost: number;
  /** Whether it leads only from `from` to `to`. */
  oneWay?: boolean;
}

/** What a grid is made from. With a `width`, a `height` and no layer, every cell is open. */
export interface Layers {
  /** The number of columns. Only flat arrays need it. */
  width?: number;
  /** The number of rows. Arrays imply it. */
  height?: number;
  /** The number of floors, which makes the grid a volume. */
  depth?: number;
  /** 0 or `false` is open, and any other number or `true` is blocked. */
  walls?: Layer<number | boolean>;
  /** The cost of a unit of length in each cell. 0 is free, and `Infinity` or `NaN` is blocked. */
  costs?: Layer;
  /** A tile map of numbers or characters, in place of `walls` and `costs`. Rows may be strings. */
  tiles?: Layer<number | string>;
  /**
   * The cost of each tile that occurs in `tiles`, or `"wall"`. If it is left out, 0, `"."` and
   * `" "` cost 1, while 1 and `"#"` are walls.
   */
  legend?: Readonly<Record<number | string, number | "wall">>;
  /** The height of the ground. `Infinity` or `NaN` is blocked. */
  heights?: Layer;
  /** Whole numbers from 0 to 65,535, which each pathfinder prices by its rule `classCosts`. */
  classes?: Layer;
  /** What each class costs under rules that have no `classCosts` of their own. */
  classCosts?: ArrayLike<number>;
  /** A cost that is added for each unit of length, and that slopes do not multiply. */
  friction?: Layer;
  /** 0 for none, 1 for east, 2 for south, 3 for west and 4 for north. See {@link OneWay}. */
  oneWay?: Layer;
  /** The distance between the centres of cells: a number, `[x, y]` or `[x, y, z]`. It is 1. */
  cellSize?: number | ArrayLike<number>;
  /** Makes the cells hexagons. */
  hex?: Hex;
  /** Lets steps cross these edges. */
  wrap?: Wrap;
  /** Thin walls between cells. */
  fences?: readonly Fence[];
  /** Steps between any two cells. A link's number is its position here. */
  links?: readonly Link[];
}

/**
 * What a grid can be made from: rows of 0 for open and 1 for a wall, rows of text with `.` for
 * open and `#` for a wall, or an object of {@link Layers}.
 */
export type GridSource = Layers | Exclude<Layer<number | boolean | string>, string>;
