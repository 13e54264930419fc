// One use of a brush, from pressing to letting go. It is one step of the undo history.

import { packed, type Contents, type Dab } from "../engine/paint";
import type { Cell, Point, Strokes } from "../engine/types";
import { same } from "./board";
import { apply, remember } from "./history";
import { state, update } from "./state";

export interface Gesture {
  /** To a point of the map, in the units of its lattice. */
  move(to: Point): void;
  finish(): void;
  /** Takes back what it did. */
  cancel(): void;
}

export type Step = [from: Cell, to: Cell, value: number];

interface Wanted {
  cells?: [index: number, contents: Contents][];
  fences?: Step[];
  links?: Step[];
}

export class Stroke {
  private readonly board = state.board;
  // The paint that each cell and step had before the stroke.
  private readonly cells = new Map<number, Dab>();
  private readonly fences = new Map<number, number>();
  private readonly links = new Map<number, number>();

  constructor() {
    update({ holding: true });
  }

  /** A stroke changes each cell or step only once, however often it passes. */
  add(wanted: Wanted): void {
    const { board } = this;
    if (board !== state.board) return;
    const strokes: Strokes = {};
    const dabs = (wanted.cells ?? []).flatMap(([index, contents]): [number, Dab][] => {
      if (this.cells.has(index) || same(board.at(index), contents)) return [];
      this.cells.set(index, board.dabAt(index));
      return [[index, board.dabFor(index, contents)]];
    });
    if (dabs.length > 0) strokes.paint = packed(dabs, board.width);
    for (const layer of ["fences", "links"] as const) {
      const values = (wanted[layer] ?? []).flatMap(([from, to, value]): [number, number][] => {
        const key = board[layer].key(from, to);
        if (this[layer].has(key) || board[layer].at(key) === value) return [];
        this[layer].set(key, board[layer].dabAt(key));
        return [[key, value]];
      });
      if (values.length > 0) strokes[layer] = board[layer].packed(values);
    }
    if (Object.keys(strokes).length > 0) apply(strokes);
  }

  readonly finish = (): void => {
    const { board, cells, fences, links } = this;
    if (this.changed()) {
      const after = {
        paint: board.paint(cells.keys()),
        fences: board.fences.paint(fences.keys()),
        links: board.links.paint(links.keys()),
      };
      remember({ before: this.before(), after });
    }
    update({ holding: false });
  };

  readonly cancel = (): void => {
    if (this.changed()) apply(this.before());
    update({ holding: false });
  };

  private changed(): boolean {
    return this.cells.size + this.fences.size + this.links.size > 0 && this.board === state.board;
  }

  private before(): Strokes {
    const { board } = this;
    return {
      paint: packed([...this.cells], board.width),
      fences: board.fences.packed(this.fences),
      links: board.links.packed(this.links),
    };
  }
}
