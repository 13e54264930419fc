// The page's copy of the cells, for drawing and painting. It remembers how they first were.

import { BLANK, contentsAt, difference, packed, painted, unpacked } from "../engine/paint";
import type { Contents, Dab } from "../engine/paint";
import type { Cell, Layers, Paint, Patch } from "../engine/types";

export class Board implements Layers {
  readonly width: number;
  readonly height: number;
  readonly walls: Uint8Array;
  costs: Float64Array | null;
  heights: Float64Array | null;
  /** Whether the latest paint left no need for a layer. */
  shedLayer = false;
  readonly inFile: { costs: boolean; heights: boolean };
  private readonly cells = new Map<number, { original: Contents; dab: Dab }>();

  constructor(layers: Layers) {
    ({ width: this.width, height: this.height, walls: this.walls } = layers);
    ({ costs: this.costs, heights: this.heights } = layers);
    this.inFile = { costs: layers.costs !== null, heights: layers.heights !== null };
  }

  /** Whether replaying a search takes longer than a frame. */
  get large(): boolean {
    return this.walls.length > 256 * 256;
  }

  get edited(): boolean {
    return this.cells.size > 0;
  }

  contains({ x, y }: Cell): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  clamp({ x, y }: Cell): Cell {
    return {
      x: Math.max(0, Math.min(x, this.width - 1)),
      y: Math.max(0, Math.min(y, this.height - 1)),
    };
  }

  index({ x, y }: Cell): number {
    return y * this.width + x;
  }

  at(index: number): Contents {
    return contentsAt(this, index);
  }

  dabAt(index: number): Dab {
    return this.cells.get(index)?.dab ?? BLANK;
  }

  /** The dab that gives a cell these contents. A layer that does not change keeps its paint. */
  dabFor(index: number, contents: Contents): Dab {
    const [now, old] = [this.at(index), this.dabAt(index)];
    const dab = difference(this.cells.get(index)?.original ?? now, contents);
    return dab.map((value, layer) => (contents[layer] === now[layer] ? old[layer] : value)) as Dab;
  }

  /** The paint on these cells, or else all of it. */
  paint(indices: Iterable<number> = this.paintedCells()): Paint {
    return packed(
      Array.from(indices, (index) => [index, this.dabAt(index)]),
      this.width,
    );
  }

  /** What these cells now hold, or else every painted one. */
  patch(indices: Iterable<number> = this.paintedCells()): Patch {
    return packed(
      Array.from(indices, (index) => [index, this.at(index)]),
      this.width,
    );
  }

  /** Replaces the paint on some cells, and returns what they then hold. */
  apply(paint: Paint): Patch {
    const indices: number[] = [];
    for (const [index, dab] of unpacked(paint, this.width)) {
      const original = this.cells.get(index)?.original ?? this.at(index);
      const [wall, cost, height] = painted(original, dab);
      if (cost !== 1) this.costs ??= new Float64Array(this.walls.length).fill(1);
      if (height !== 0) this.heights ??= new Float64Array(this.walls.length);
      this.walls[index] = wall;
      if (this.costs) this.costs[index] = cost;
      if (this.heights) this.heights[index] = height;
      if (same(dab, BLANK)) this.cells.delete(index);
      else this.cells.set(index, { original, dab });
      indices.push(index);
    }
    this.shedLayer = false;
    this.dropIfUnpainted("costs", 1);
    this.dropIfUnpainted("heights", 0);
    return this.patch(indices);
  }

  /** Row by row, so that the same painting always gives the same link and file names. */
  private paintedCells(): Int32Array {
    return Int32Array.from(this.cells.keys()).sort();
  }

  /** A layer that only painting added goes with the last of its paint. */
  private dropIfUnpainted(layer: "costs" | "heights", usual: number): void {
    const values = this[layer];
    if (!values || this.inFile[layer]) return;
    for (const index of this.cells.keys()) if (values[index] !== usual) return;
    this[layer] = null;
    this.shedLayer = true;
  }
}

/** NaN is the same as NaN. */
export function same(first: ArrayLike<number>, second: ArrayLike<number>): boolean {
  if (first.length !== second.length) return false;
  for (let i = 0; i < first.length; i++) {
    if (first[i] !== second[i] && !Object.is(first[i], second[i])) return false;
  }
  return true;
}
