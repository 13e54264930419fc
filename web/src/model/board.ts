// The page's copy of the cells, for drawing and painting. It remembers how they first were.

import { Lattice } from "../engine/lattice";
import { BLANK, contentsAt, difference, packed, painted, unpacked } from "../engine/paint";
import type { Contents, Dab } from "../engine/paint";
import { Fences, Links, packedRows } from "../engine/steps";
import type { Edit, Layers, Paint, Patch, Strokes } from "../engine/types";

export class Board extends Lattice {
  readonly cellSize: Layers["cellSize"];
  readonly walls: Uint8Array;
  costs: Float64Array | null;
  heights: Float64Array | null;
  readonly fences: Fences;
  readonly links: Links;
  /** Whether the latest strokes left no need for a layer. */
  shedLayer = false;
  readonly inFile: { costs: boolean; heights: boolean; oneWay: boolean };
  private readonly oneWay: Uint8Array | null;
  private readonly cells = new Map<number, { original: Contents; dab: Dab }>();

  constructor(layers: Layers) {
    super(layers);
    const { costs, heights, oneWay } = layers;
    ({ cellSize: this.cellSize, walls: this.walls } = layers);
    [this.costs, this.heights, this.oneWay] = [costs, heights, oneWay];
    this.fences = new Fences(this, layers.fences);
    this.links = new Links(this, layers.links);
    this.inFile = { costs: costs !== null, heights: heights !== null, oneWay: oneWay !== null };
  }

  /** Whether replaying a search takes longer than a frame. */
  get large(): boolean {
    return this.walls.length > 256 * 256;
  }

  /** Whether the file, with more fences and links, no longer gives this map. */
  get edited(): boolean {
    return this.cells.size > 0 || !this.fences.keepsOwn || !this.links.keepsOwn;
  }

  /** A position in `ONE_WAYS`. A cost that is painted on a cell takes the place of its direction. */
  oneWayAt(index: number): number {
    const plain = !this.walls[index] && (this.costs?.[index] ?? 1) === 1;
    return plain ? (this.oneWay?.[index] ?? 0) : 0;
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

  /** All that the brushes have changed. */
  strokes(): Required<Strokes> {
    return { paint: this.paint(), fences: this.fences.paint(), links: this.links.paint() };
  }

  /** What turns the file's map into this one. */
  whole(): Edit {
    const fences = this.fences.apply(this.fences.paint());
    return { cells: this.patch(), fences, links: packedRows(this.links.all) };
  }

  /** Replaces the paint on some cells and steps, and returns what the engine must be told. */
  apply({ paint = new Float64Array(), fences = new Float64Array(), links }: Strokes): Edit {
    return {
      cells: this.applyToCells(paint),
      fences: this.fences.apply(fences),
      links: links && this.links.apply(links),
    };
  }

  private applyToCells(paint: Paint): Patch {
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
