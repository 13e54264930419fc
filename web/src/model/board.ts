// The page's copy of the cells, for drawing and painting. It remembers how they first were.

import { PATCH_STRIDE, type Cell, type Layers, type Patch } from "../engine/types";

export type Contents = [wall: number, cost: number, height: number];

export class Board implements Layers {
  readonly width: number;
  readonly height: number;
  readonly walls: Uint8Array;
  costs: Float64Array | null;
  heights: Float64Array | null;
  /** Whether the latest patch left no need for a layer. */
  shedLayer = false;
  private readonly inFile: { costs: boolean; heights: boolean };
  private readonly originals = new Map<number, Contents>();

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
    return this.originals.size > 0;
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
    return [this.walls[index], this.costs?.[index] ?? 1, this.heights?.[index] ?? 0];
  }

  toPatch(cells: Iterable<[index: number, contents: Contents]>): Patch {
    return Float64Array.from(
      [...cells].flatMap(([at, contents]) => [
        at % this.width,
        Math.floor(at / this.width),
        ...contents,
      ]),
    );
  }

  /** Every cell that differs from the map's file. */
  edits(): Patch {
    return this.toPatch([...this.originals.keys()].map((index) => [index, this.at(index)]));
  }

  apply(patch: Patch): void {
    for (let at = 0; at < patch.length; at += PATCH_STRIDE) {
      const [x, y, wall, cost, height] = patch.subarray(at, at + PATCH_STRIDE);
      const index = this.index({ x, y });
      const original = this.originals.get(index) ?? this.at(index);
      if (cost !== 1) this.costs ??= new Float64Array(this.walls.length).fill(1);
      if (height !== 0) this.heights ??= new Float64Array(this.walls.length);
      this.walls[index] = wall ? 1 : 0;
      if (this.costs) this.costs[index] = cost;
      if (this.heights) this.heights[index] = height;
      if (same(original, this.at(index))) this.originals.delete(index);
      else this.originals.set(index, original);
    }
    this.shedLayer = false;
    this.dropIfUnpainted("costs", 1);
    this.dropIfUnpainted("heights", 0);
  }

  /** A layer that only painting added goes with the last of its paint. */
  private dropIfUnpainted(layer: "costs" | "heights", usual: number): void {
    const values = this[layer];
    if (!values || this.inFile[layer]) return;
    for (const index of this.originals.keys()) if (values[index] !== usual) return;
    this[layer] = null;
    this.shedLayer = true;
  }
}

export function same(first: ArrayLike<number>, second: ArrayLike<number>): boolean {
  if (first.length !== second.length) return false;
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}
