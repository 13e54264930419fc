// Which part of the map is in view. The panes are of one size, and share it.
// A point on the screen is in CSS pixels from a pane's top left.

import { plus } from "../engine/lattice";
import type { Cell, Point } from "../engine/types";
import { state } from "../model/state";

export interface Area {
  floor: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** From this many pixels for a cell, walls are shapes and the grid is ruled. */
export const DETAILED = 8;
const MARGIN = 14;
const LARGEST_CELL = 96;

class Camera {
  width = 1;
  height = 1;
  /** Pixels for each cell. */
  scale = 1;
  onChange = (): void => undefined;
  private centre = { x: 0, y: 0 };
  private fitted = true;

  fittingScale(width = this.width, height = this.height): number {
    const { extent } = state.board;
    const room = (side: number): number => Math.max(1, side - 2 * MARGIN);
    return Math.min(room(width) / extent.x, room(height) / extent.y, LARGEST_CELL);
  }

  /** Where the map's top-left corner is. */
  get origin(): Point {
    return {
      x: this.width / 2 - this.centre.x * this.scale,
      y: this.height / 2 - this.centre.y * this.scale,
    };
  }

  /** The cells in view, on each floor; `right` and `bottom` are past them. */
  get areas(): Area[] {
    const { board } = state;
    // Hexagons reach into the next row or column.
    const spare = board.shoved ? { x: 1, y: 1 } : { x: 0, y: 0 };
    return board.floors.corners.map((_, floor) => {
      const near = (x: number, y: number, side: number): Cell =>
        board.clamp(board.moved(board.cellAt(this.onMap({ x, y }), floor), spare, side));
      const [first, last] = [near(0, 0, -1), near(this.width, this.height, 1)];
      return { floor, left: first.x, top: first.y, right: last.x + 1, bottom: last.y + 1 };
    });
  }

  /** Visits the cells in view, or only those of every so many columns and rows. */
  eachCell(visit: (x: number, y: number) => void, stride = 1): void {
    for (const { floor, left, top, right, bottom } of this.areas) {
      const row = top - floor * state.board.floors.rows;
      for (let y = top - (row % stride); y < bottom; y += stride) {
        for (let x = left - (left % stride); x < right; x += stride) visit(x, y);
      }
    }
  }

  /** From the screen to the units of the lattice. */
  onMap({ x, y }: Point): Point {
    const { origin, scale } = this;
    return { x: (x - origin.x) / scale, y: (y - origin.y) / scale };
  }

  onScreen(point: Point): Point {
    return plus(this.origin, point, this.scale);
  }

  cellAt(point: Point): Cell {
    return state.board.cellAt(this.onMap(point));
  }

  /** The centre of a square of `size` cells whose top-left cell this is. */
  pointOf(cell: Cell, size = 1): Point {
    return this.onScreen(plus(state.board.centre(cell), { x: 0.5, y: 0.5 }, size - 1));
  }

  resize(width: number, height: number): void {
    [this.width, this.height] = [width, height];
    if (this.fitted) this.fit();
    else this.onChange();
  }

  fit(): void {
    this.scale = this.fittingScale();
    this.centre = { x: state.board.extent.x / 2, y: state.board.extent.y / 2 };
    this.fitted = true;
    this.onChange();
  }

  pan(across: number, down: number): void {
    this.centre = {
      x: Math.max(0, Math.min(this.centre.x - across / this.scale, state.board.extent.x)),
      y: Math.max(0, Math.min(this.centre.y - down / this.scale, state.board.extent.y)),
    };
    this.fitted = false;
    this.onChange();
  }

  /** What is under `fixed` stays there. */
  zoom(factor: number, fixed: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const old = this.scale;
    this.scale = Math.max(this.fittingScale() / 2, Math.min(old * factor, LARGEST_CELL));
    const shift = 1 - this.scale / old;
    this.pan((fixed.x - this.width / 2) * shift, (fixed.y - this.height / 2) * shift);
  }

  reveal(cell: Cell): void {
    const { x, y } = this.pointOf(cell);
    const past = (at: number, side: number): number =>
      Math.max(MARGIN, Math.min(at, side - MARGIN)) - at;
    const [across, down] = [past(x, this.width), past(y, this.height)];
    if (across !== 0 || down !== 0) this.pan(across, down);
  }
}

export const camera = new Camera();
