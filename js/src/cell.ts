/**
 * A cell in an answer: `[x, y]`, which is the column and then the row, counted from 0 at the top
 * left. In a volume it is `[x, y, z]`.
 */
export type Cell = [x: number, y: number, z?: number];

/** A position with fractions, in which the centres of cells are whole numbers. */
export type Point = [x: number, y: number, z?: number];

/**
 * A cell as an argument: `[x, y]` or `{ x, y }` in whole numbers, with a `z` in a volume. An object
 * that also has a size is refused, since it is a block. {@link Grid.cellsOf} lists a block's cells.
 */
export type CellLike =
  | Readonly<Cell>
  | ArrayLike<number>
  | { readonly x: number; readonly y: number; readonly z?: number };

/** One cell, or an array of cells of which any will do. */
export type Places = CellLike | readonly CellLike[];

/** What an edit applies to: one cell, an array of cells, or a block. */
export type Area = Places | Box;

/** A block of cells. The part of it that is outside the grid is left out. */
export interface Box {
  /** The first column. */
  x: number;
  /** The first row. */
  y: number;
  /** In a volume, the first floor. */
  z?: number;
  /** The number of columns. */
  width: number;
  /** The number of rows. */
  height: number;
  /** In a volume, the number of floors. It is 1 if left out. */
  depth?: number;
}

/** The size of a grid. */
export interface Size {
  /** The number of columns. */
  readonly width: number;
  /** The number of rows on a floor. */
  readonly height: number;
  /** The number of floors, which is 1 on a flat map. */
  readonly depth: number;
  /** Whether its cells have a `z`. */
  readonly isVolume: boolean;
}
