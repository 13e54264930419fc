// The brushes for fences and portals, which change steps and not cells.

import { distance, plus, sameCell, type Side } from "../engine/lattice";
import type { Cell, Point } from "../engine/types";
import { state, update } from "./state";
import { Stroke, type Gesture, type Step } from "./stroke";

/** The pointer must be this much nearer to another corner, or a wavering drag would draw rungs. */
const HYSTERESIS = 0.15;

function bothWays(from: Cell, to: Cell, onward: number, back = onward): Step[] {
  return [
    [from, to, onward],
    [to, from, back],
  ];
}

/** What takes away the fences around a cell. */
export function unfenced(cell: Cell): Step[] {
  const { board } = state;
  return (board.fences.count > 0 ? board.sides(cell) : []).flatMap(({ step }) => {
    const beyond = board.after(cell, step);
    return beyond ? bothWays(cell, beyond, 0) : [];
  });
}

/** What takes away the links that end at a cell. */
export function unlinked(cell: Cell): Step[] {
  return state.board.links.touching(cell).flatMap(({ from, to }) => bothWays(from, to, Infinity));
}

/** The sides that lead away from a corner, each with the cell on its right and its other end. */
function sidesFrom(corner: Point): { cell: Cell; side: Side; end: Point }[] {
  const { board } = state;
  const near = board.cellAt(corner);
  const block = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => board.moved(near, { x, y })));
  return block.flatMap((cell) =>
    board.sides(cell).flatMap((side) => {
      const [start, end] = side.ends.map((one) => plus(board.centre(cell), one));
      return distance(start, corner) < 1e-3 ? { cell, side, end } : [];
    }),
  );
}

function nearest<T>(items: T[], away: (item: T) => number): T {
  return items.reduce((best, item) => (away(item) < away(best) ? item : best));
}

/**
 * A drag runs from corner to corner, and a click takes the nearest side. A stroke that begins on a
 * fence takes fences away. A one-way fence cannot be crossed from the cell that was clicked, or
 * from the right of a drag.
 */
export function fence(first: Point): Gesture {
  const { board, oneWay } = state;
  const stroke = new Stroke();
  const pressed = board.clamp(board.cellAt(first));
  const corners = board.sides(pressed).map(({ ends }) => plus(board.centre(pressed), ends[0]));
  let corner = nearest(corners, (one) => distance(one, first));
  let adding: boolean | undefined;

  const put = (cell: Cell, { step }: Side): void => {
    // A cell that is past a wrapped edge stands for the one that it wraps to.
    const [from, to] = [board.wrapped(cell), board.wrapped(board.moved(cell, step))];
    if (!from || !to || sameCell(from, to)) return;
    adding ??= bothWays(from, to, 0).every(([a, b]) => !board.fences.at(board.fences.key(a, b)));
    stroke.add({ fences: bothWays(from, to, Number(adding), Number(adding && !oneWay)) });
  };
  let dragged = false;
  return {
    move(to) {
      for (;;) {
        const next = nearest(sidesFrom(corner), ({ end }) => distance(end, to));
        if (distance(next.end, to) > distance(corner, to) - HYSTERESIS) return;
        put(next.cell, next.side);
        [corner, dragged] = [next.end, true];
      }
    },
    finish() {
      if (!dragged) put(pressed, board.sides(pressed)[board.nearestSide(pressed, first)]);
      stroke.finish();
    },
    cancel: stroke.cancel,
  };
}

/** A drag joins its two ends, and so do two clicks. A click on a portal takes it away. */
export function portal(first: Point): Gesture {
  const { board, anchor, oneWay, portalCost } = state;
  const stroke = new Stroke();
  let to = board.clamp(board.cellAt(first));
  const from = anchor ?? to;
  update({ anchor: from });
  return {
    move(point) {
      to = board.clamp(board.cellAt(point));
    },
    finish() {
      let waiting: Cell | null = null;
      const [clicked, old] = [sameCell(from, to), unlinked(to)];
      if (clicked && (anchor || old.length > 0)) {
        if (!anchor) stroke.add({ links: old });
      } else if (board.walls[board.index(from)] || board.walls[board.index(to)]) {
        update({ notice: { text: "A portal needs open ground at both ends." } });
      } else if (clicked) {
        waiting = from;
      } else {
        stroke.add({ links: bothWays(from, to, portalCost).slice(0, oneWay ? 1 : 2) });
      }
      update({ anchor: board === state.board ? waiting : null });
      stroke.finish();
    },
    cancel() {
      update({ anchor: board === state.board ? anchor : null });
      stroke.cancel();
    },
  };
}
