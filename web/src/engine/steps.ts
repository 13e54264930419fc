// Fences and links. Each gives a number to a step from one cell to another: 1 where a fence bars
// it, or what a link costs. Paint replaces the file's number, unless it is NaN.

import { sameCell, type Lattice } from "./lattice";
import { PATCH_STRIDE, ROW_STRIDE } from "./types";
import type { Cell, Paint, Rows } from "./types";

/** A line of the command's tables. */
export interface Row {
  from: Cell;
  to: Cell;
  value: number;
  oneWay: boolean;
}

function* directed(rows: Rows): Generator<[from: Cell, to: Cell, value: number]> {
  for (let at = 0; at < rows.length; at += ROW_STRIDE) {
    const [from, to] = [at, at + 2].map((end) => ({ x: rows[end], y: rows[end + 1] }));
    yield [from, to, rows[at + 4]];
    if (!rows[at + 5]) yield [to, from, rows[at + 4]];
  }
}

export function packedRows(rows: Row[]): Rows {
  return Float64Array.from(
    rows.flatMap(({ from, to, value, oneWay }) => [from.x, from.y, to.x, to.y, value, +oneWay]),
  );
}

export abstract class Steps {
  /** The number of a step that has nothing on it. */
  abstract readonly none: number;
  protected readonly painted = new Map<number, number>();

  constructor(protected readonly lattice: Lattice) {}

  /** Whether the paint has only added to what the file has. */
  get keepsOwn(): boolean {
    return [...this.painted.keys()].every((key) => this.own(key) === this.none);
  }

  key(from: Cell, to: Cell): number {
    const { lattice } = this;
    return lattice.index(from) * lattice.width * lattice.height + lattice.index(to);
  }

  ends(key: number): [from: Cell, to: Cell] {
    const { lattice } = this;
    const cells = lattice.width * lattice.height;
    return [lattice.cell(Math.floor(key / cells)), lattice.cell(key % cells)];
  }

  at(key: number): number {
    return this.painted.get(key) ?? this.own(key);
  }

  dabAt(key: number): number {
    return this.painted.get(key) ?? NaN;
  }

  packed(dabs: Iterable<[key: number, value: number]>): Paint {
    const numbers = [...dabs].flatMap(([key, value]) => {
      const [from, to] = this.ends(key);
      return [from.x, from.y, to.x, to.y, value];
    });
    return Float64Array.from(numbers);
  }

  /** The paint on these steps, or else all of it. */
  paint(keys: Iterable<number> = Float64Array.from(this.painted.keys()).sort()): Paint {
    return this.packed(Array.from(keys, (key) => [key, this.dabAt(key)]));
  }

  /** Whether `rows` would give any, which is far quicker to tell on a large maze. */
  some(which: "all" | "painted"): boolean {
    for (const keys of [this.painted.keys(), which === "all" ? this.ownKeys() : []]) {
      for (const key of keys) if (this.at(key) !== this.none && this.fits(key)) return true;
    }
    return false;
  }

  /** All that there now are, or only those that were painted. */
  rows(which: "all" | "painted" = "all"): Row[] {
    const keys = Float64Array.from(
      new Set([...this.painted.keys(), ...(which === "all" ? this.ownKeys() : [])]),
    );
    const listed = (key: number): number => (which === "all" ? this.at(key) : this.dabAt(key));
    return [...keys.sort()].flatMap((key) => {
      const [[from, to], value] = [this.ends(key), this.at(key)];
      const back = this.key(to, from);
      const oneWay = listed(back) !== value;
      const shown = value !== this.none && this.fits(key) && (oneWay || key < back);
      return shown ? { from, to, value, oneWay } : [];
    });
  }

  /** Replaces the paint on some steps, and returns their keys. */
  protected repaint(paint: Paint): number[] {
    return Array.from({ length: paint.length / PATCH_STRIDE }, (_, row) => {
      const [x, y, toX, toY, value] = paint.subarray(row * PATCH_STRIDE);
      const key = this.key({ x, y }, { x: toX, y: toY });
      if (Number.isNaN(value) || value === this.own(key)) this.painted.delete(key);
      else this.painted.set(key, value);
      return key;
    });
  }

  protected abstract own(key: number): number;
  protected abstract ownKeys(): Iterable<number>;
  protected abstract fits(key: number): boolean;
}

export class Fences extends Steps {
  readonly none = 0;
  /** For each cell, a bit for each of its sides by which it cannot be left. */
  bars?: Uint8Array;
  /** How many steps are barred. */
  count = 0;
  /** How many of those are open the other way. */
  oneWayCount = 0;
  private readonly ownBars?: Uint8Array;

  constructor(lattice: Lattice, rows: Rows) {
    super(lattice);
    for (const [from, to] of directed(rows)) this.set(from, to, true);
    this.ownBars = this.bars?.slice();
  }

  /** Paint that was made on another lattice may lie on no side. It waits for that lattice. */
  get misfits(): boolean {
    return [...this.painted].some(([key, barred]) => barred && !this.fits(key));
  }

  /** Whether the step back is barred too, where this side of a cell is. */
  barsBothWays(cell: Cell, side: number): boolean {
    const sides = this.lattice.sides(cell);
    const beyond = this.lattice.after(cell, sides[side].step) ?? cell;
    const opposite = (side + sides.length / 2) % sides.length;
    return ((this.bars?.[this.lattice.index(beyond)] ?? 0) & (1 << opposite)) !== 0;
  }

  /** Returns what the engine must be told. */
  apply(paint: Paint): Paint {
    const keys = this.repaint(paint).filter((key) => this.fits(key));
    for (const key of keys) this.set(...this.ends(key), this.at(key) === 1);
    return this.packed(keys.map((key) => [key, this.at(key)]));
  }

  protected own(key: number): number {
    const [from, to] = this.ends(key);
    return this.ownBars && this.ownBars[this.lattice.index(from)] & this.bits(from, to) ? 1 : 0;
  }

  protected *ownKeys(): Generator<number> {
    for (const [index, bars] of this.ownBars?.entries() ?? []) {
      const from = this.lattice.cell(index);
      for (const [number, { step }] of this.lattice.sides(from).entries()) {
        const to = bars & (1 << number) && this.lattice.after(from, step);
        if (to) yield this.key(from, to);
      }
    }
  }

  protected fits(key: number): boolean {
    return this.bits(...this.ends(key)) !== 0;
  }

  /** On a narrow map that wraps, two cells may share two sides. */
  private bits(from: Cell, to: Cell): number {
    return this.lattice.sides(from).reduce((bits, { step }, number) => {
      const beyond = this.lattice.after(from, step);
      return beyond && sameCell(beyond, to) ? bits | (1 << number) : bits;
    }, 0);
  }

  private set(from: Cell, to: Cell, barred: boolean): void {
    const [index, bits] = [this.lattice.index(from), this.bits(from, to)];
    if (bits === 0) return;
    const bars = (this.bars ??= new Uint8Array(this.lattice.width * this.lattice.height));
    const added = Number(barred) - Number((bars[index] & bits) !== 0);
    this.count += added;
    this.oneWayCount += this.barsBothWays(from, Math.floor(Math.log2(bits))) ? -added : added;
    bars[index] = barred ? bars[index] | bits : bars[index] & ~bits;
  }
}

export class Links extends Steps {
  readonly none = Infinity;
  all: Row[];
  private readonly costs = new Map<number, number>();

  constructor(lattice: Lattice, rows: Rows) {
    super(lattice);
    for (const [from, to, cost] of directed(rows)) {
      const key = this.key(from, to);
      this.costs.set(key, Math.min(cost, this.own(key)));
    }
    this.all = this.rows();
  }

  /** Returns what the engine must be told, which is every link. */
  apply(paint: Paint): Rows {
    this.repaint(paint);
    this.all = this.rows();
    return packedRows(this.all);
  }

  /** Those with an end at this cell. */
  touching(cell: Cell): Row[] {
    return this.all.filter(({ from, to }) => sameCell(from, cell) || sameCell(to, cell));
  }

  protected own(key: number): number {
    return this.costs.get(key) ?? Infinity;
  }

  protected ownKeys(): Iterable<number> {
    return this.costs.keys();
  }

  protected fits(): boolean {
    return true;
  }
}
