// Where a map's cells and their sides are drawn. The centres of neighbours are one unit apart, and
// the map's top-left corner is at 0,0.

import { Floors } from "./floors";
import type { Cell, Hex, Point, Shape, Wrap } from "./types";

export interface Side {
  /** From the cell to the one beyond this side. */
  step: Cell;
  /** The same as it is drawn, of length 1. */
  outward: Point;
  /** Its ends, clockwise, from the cell's centre. */
  ends: [Point, Point];
}

const HEX_PITCH = Math.sqrt(3) / 2;
/** From a hexagon's centre to its corners. */
const HEX_RADIUS = 1 / Math.sqrt(3);

export function plus(a: Point, b: Point, times = 1): Point {
  return { x: a.x + b.x * times, y: a.y + b.y * times };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

/** Rounded, so that the corners of squares are exact. */
function polar(turns: number, radius: number): Point {
  const part = (share: number): number => Math.round(share * radius * 1e9) / 1e9;
  return { x: part(Math.cos(2 * Math.PI * turns)), y: part(Math.sin(2 * Math.PI * turns)) };
}

export class Lattice implements Shape {
  readonly width: number;
  readonly height: number;
  readonly depth?: number;
  readonly floors: Floors;
  readonly hex: Hex;
  readonly wrap: Wrap;
  /** The axis along which every other line of hexagons is shoved. Squares have none. */
  readonly shoved?: "x" | "y";
  /** From one column, and from one row, to the next. */
  readonly pitch: Point;
  /** From a cell's centre to the sides of the box around it. */
  readonly half: Point;
  /** The size of the whole map. */
  readonly extent: Point;
  private readonly sidesByParity: Side[][];

  constructor(shape: Shape) {
    ({ width: this.width, height: this.height, hex: this.hex, wrap: this.wrap } = shape);
    this.depth = shape.depth;
    this.floors = new Floors(shape);
    if (this.hex !== "none") this.shoved = this.hex.endsWith("r") ? "x" : "y";
    const each = (square: number, along: number, across: number): Point => {
      const on = (axis: "x" | "y"): number => (axis === this.shoved ? along : across);
      return this.shoved ? { x: on("x"), y: on("y") } : { x: square, y: square };
    };
    this.pitch = each(1, 1, HEX_PITCH);
    this.half = each(0.5, 0.5, HEX_RADIUS);
    const { corners, rows } = this.floors;
    const last = {
      x: (this.width - 1) * this.pitch.x + Math.max(...corners.map(({ x }) => x)),
      y: (rows - 1) * this.pitch.y + Math.max(...corners.map(({ y }) => y)),
    };
    this.extent = plus(plus(last, this.half, 2), each(0, 0.5, 0));
    this.sidesByParity = [0, 1].map((line) => this.findSides({ x: line, y: line, floor: 0 }));
  }

  contains(cell: Cell): boolean {
    const { rows } = this.floors;
    const y = cell.y - this.floors.of(cell) * rows;
    return cell.x >= 0 && y >= 0 && cell.x < this.width && y < rows;
  }

  /** The nearest cell of its floor. */
  clamp(cell: Cell): Cell {
    const top = this.floors.of(cell) * this.floors.rows;
    return {
      x: Math.max(0, Math.min(cell.x, this.width - 1)),
      y: Math.max(top, Math.min(cell.y, top + this.floors.rows - 1)),
    };
  }

  /** So many columns and rows on. It may be past an edge, but never on another floor. */
  moved(cell: Cell, step: Point, times = 1): Cell {
    return { x: cell.x + step.x * times, y: cell.y + step.y * times, floor: this.floors.of(cell) };
  }

  index({ x, y }: Cell): number {
    return y * this.width + x;
  }

  cell(index: number): Cell {
    return { x: index % this.width, y: Math.floor(index / this.width) };
  }

  /** The lattice goes on past the map's edges, here and in `cellAt`. */
  centre(cell: Cell): Point {
    const { pitch, half, shoved } = this;
    const shift = this.floors.shift(this.floors.of(cell));
    const point = {
      x: half.x + cell.x * pitch.x + shift.x,
      y: half.y + cell.y * pitch.y + shift.y,
    };
    if (shoved && this.parity(cell) === Number(this.hex.startsWith("odd"))) point[shoved] += 0.5;
    return point;
  }

  cellAt(point: Point, floor = this.floors.nearest(point)): Cell {
    const { pitch, half, shoved } = this;
    if (!shoved) {
      const { x, y } = plus(point, this.floors.shift(floor), -1);
      return { x: Math.floor(x), y: Math.floor(y), floor };
    }
    const across = shoved === "x" ? "y" : "x";
    const line = Math.floor((point[across] - half[across]) / pitch[across]);
    const [first, second] = [line, line + 1].map((at) => {
      const cell = { x: 0, y: 0, [across]: at };
      return { ...cell, [shoved]: Math.floor(point[shoved] - this.centre(cell)[shoved] + 0.5) };
    });
    const away = (cell: Cell): number => distance(this.centre(cell), point);
    return away(first) <= away(second) ? first : second;
  }

  /** Clockwise from the east. */
  sides(cell: Cell): Side[] {
    return this.sidesByParity[this.parity(cell)];
  }

  /** The cell of the map that this one is, or wraps to, if there is one. */
  wrapped({ x, y, floor }: Cell): Cell | undefined {
    const round = (at: number, side: number, axis: string): number =>
      this.wrap.includes(axis) ? ((at % side) + side) % side : at;
    const cell = { x: round(x, this.width, "x"), y: round(y, this.height, "y") };
    return this.contains({ x: cell.x, y: cell.y, floor }) ? cell : undefined;
  }

  /** The other cell that a step leads to, if there is one. */
  after(cell: Cell, step: Cell): Cell | undefined {
    const to = this.wrapped(this.moved(cell, step));
    return to && !sameCell(to, cell) ? to : undefined;
  }

  /** The number of the cell's side that is nearest to a point. */
  nearestSide(cell: Cell, point: Point): number {
    const centre = this.centre(cell);
    const away = this.sides(cell).map(({ outward }) => distance(plus(centre, outward), point));
    return away.indexOf(Math.min(...away));
  }

  private parity({ x, y }: Cell): number {
    return (this.shoved === "x" ? y : x) & 1;
  }

  private findSides(cell: Cell): Side[] {
    const [count, radius] = this.shoved ? [6, HEX_RADIUS] : [4, Math.SQRT1_2];
    return Array.from({ length: count }, (_, number) => {
      const turns = (number + (this.shoved === "y" ? 0.5 : 0)) / count;
      const outward = polar(turns, 1);
      const step = plus(this.cellAt(plus(this.centre(cell), outward), 0), cell, -1);
      const corner = (side: number): Point => polar(turns + side / (2 * count), radius);
      return { step, outward, ends: [corner(-1), corner(1)] };
    });
  }
}
