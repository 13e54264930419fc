// The floors of a volume follow each other as more rows, as they do in the engine. This says which
// floor a row is on, where that floor is drawn, and how a user names its cells.

import type { Cell, Cells, Point, Shape } from "./types";

/** The floors are set out to fill a pane that is this much wider than it is tall. */
const PANE_SHAPE = 1.7;

export class Floors {
  /** A flat map has one floor too, but its places have no z. */
  readonly named: boolean;
  /** Of each floor. */
  readonly rows: number;
  /** Where each floor's top-left corner is drawn, from the lowest floor up. */
  readonly corners: Point[];
  /** The blank around the floors, of which that above each one holds its label. */
  readonly gap: number;
  private readonly width: number;

  constructor({ width, height, depth }: Pick<Shape, "width" | "height" | "depth">) {
    const count = depth ?? 1;
    [this.named, this.width, this.rows] = [depth !== undefined, width, height / count];
    const gap = (this.gap = this.named ? Math.ceil(Math.max(width, this.rows) / 14) : 0);
    const size = (columns: number): number =>
      Math.max(
        (columns * (width + gap)) / PANE_SHAPE,
        Math.ceil(count / columns) * (this.rows + gap),
      );
    const all = Array.from({ length: count }, (_, floor) => floor);
    const [columns] = all.map((floor) => count - floor).sort((a, b) => size(a) - size(b));
    this.corners = all.map((floor) => ({
      x: (floor % columns) * (width + gap),
      y: Math.floor(floor / columns) * (this.rows + gap) + gap,
    }));
  }

  /** The floor of a cell, or of a point among the cells. */
  of({ y, floor }: Cell): number {
    if (floor !== undefined) return floor;
    return Math.max(0, Math.min(Math.floor((y + 0.5) / this.rows), this.corners.length - 1));
  }

  /** The floor that is drawn nearest to a point. */
  nearest({ x, y }: Point): number {
    const past = (at: number, size: number): number => Math.max(0, -at, at - size);
    const away = this.corners.map((corner) =>
      Math.hypot(past(x - corner.x, this.width), past(y - corner.y, this.rows)),
    );
    return away.indexOf(Math.min(...away));
  }

  /** From a floor's columns and rows to where they are drawn. */
  shift(floor: number): Point {
    const { x, y } = this.corners[floor];
    return { x, y: y - floor * this.rows };
  }

  /** Such as "3,4", or in a volume "3,4,1". */
  name(cell: Cell): string {
    const floor = this.of(cell);
    return this.named ? `${cell.x},${cell.y - floor * this.rows},${floor}` : `${cell.x},${cell.y}`;
  }

  names(cells: Cells): string[] {
    return Array.from({ length: cells.length / 2 }, (_, at) =>
      this.name({ x: cells[2 * at], y: cells[2 * at + 1] }),
    );
  }

  /** The cells that a field of a link names. */
  read(field: string, numbers: Int32Array): Cells {
    const refuse = (wanted: string): never => {
      const text = numbers.join().slice(0, 40);
      throw new Error(`the link's ${field} is '${text}', but must be ${wanted}`);
    };
    if (!this.named) return numbers.length % 2 === 0 ? numbers : refuse("X,Y");
    if (numbers.length % 3 !== 0) refuse("X,Y,Z, since the map has floors");
    const ends = [this.width, this.rows, this.corners.length];
    if (numbers.some((value, at) => value < 0 || value >= ends[at % 3])) {
      refuse(`from 0,0,0 to ${ends.map((end) => end - 1).join()}`);
    }
    const cells = new Int32Array((numbers.length / 3) * 2);
    for (let at = 0; at < numbers.length / 3; at++) {
      const [x, y, z] = numbers.subarray(3 * at);
      cells.set([x, y + z * this.rows], 2 * at);
    }
    return cells;
  }
}
