// What holding a place or a brush does, whether by mouse, finger or keyboard.

import { packed, type Contents, type Dab } from "../engine/paint";
import type { Cell, Cells, Place } from "../engine/types";
import { same } from "./board";
import { apply, remember } from "./history";
import { state, update, type Change } from "./state";

export interface Gesture {
  move(cell: Cell): void;
  finish(): void;
  /** Takes back what it did. */
  cancel(): void;
}

/** The nearest open cell within `reach`, or else the cell itself. */
function nearestOpen(cell: Cell, reach: number): Cell {
  const { board } = state;
  const open = (near: Cell): boolean => board.contains(near) && !board.walls[board.index(near)];
  let best = { cell, distance: open(cell) ? 0 : Infinity };
  for (const near of best.distance === 0 ? [] : under(cell, 2 * reach + 1)) {
    const distance = (near.x - cell.x) ** 2 + (near.y - cell.y) ** 2;
    if (distance < best.distance && open(near)) best = { cell: near, distance };
  }
  return best.cell;
}

/**
 * A place that is carried over a wall keeps to open ground, if some is within `reach` cells.
 * Several places become one, unless the pin is put back `from` where it was taken.
 */
export function carry(place: Place, from: Cell, reach = 0): Gesture {
  const { board } = state;
  const before = { starts: state.starts, goals: state.goals };
  update({ holding: true });
  return {
    move(cell) {
      const { x, y } = nearestOpen(board.clamp(cell), reach);
      const cells = x === from.x && y === from.y ? before[place] : Int32Array.of(x, y);
      if (board === state.board && !same(cells, state[place])) update({ [place]: cells });
    },
    finish() {
      const after = { starts: state.starts, goals: state.goals };
      if (board === state.board && after[place] !== before[place]) {
        remember({ before, after });
        const count = before[place].length / 2;
        const text = `One place now stands for the ${count} ${place}. Undo brings them back.`;
        if (count > 1) update({ notice: { text } });
      }
      update({ holding: false });
    },
    cancel() {
      update({ ...(board === state.board ? before : {}), holding: false });
    },
  };
}

function brushFor(first: Contents): (old: Contents) => Contents {
  switch (state.tool) {
    case "wall": // A stroke that begins on a wall takes walls away.
      return ([, cost, height]) => [1 - first[0], cost, height];
    case "cost":
      return ([wall, , height]) => [wall, state.brushCost, height];
    case "raise":
      return ([wall, cost, height]) => [wall, cost, height + 1];
    case "lower":
      return ([wall, cost, height]) => [wall, cost, height - 1];
    default:
      return ([, , height]) => [0, 1, height];
  }
}

function* under(centre: Cell, size: number): Generator<Cell> {
  const reach = (size - 1) / 2;
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      if (Math.hypot(x, y) <= size / 2) yield { x: centre.x + x, y: centre.y + y };
    }
  }
}

/** Cells that share their sides, so that a painted wall has no diagonal gap. */
function* along(from: Cell, to: Cell): Generator<Cell> {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  for (let x = 0, y = 0; x <= across && y <= down;) {
    yield { x: from.x + x * Math.sign(to.x - from.x), y: from.y + y * Math.sign(to.y - from.y) };
    if ((x + 0.5) * down < (y + 0.5) * across) x++;
    else y++;
  }
}

export function paint(first: Cell): Gesture {
  const { board } = state;
  const brush = brushFor(board.at(board.index(board.clamp(first))));
  const single = (cells: Cells): number[] =>
    cells.length === 2 ? [board.index({ x: cells[0], y: cells[1] })] : [];
  const spared = state.tool === "wall" ? [...single(state.starts), ...single(state.goals)] : [];
  const before = new Map<number, Dab>();
  let last = first;

  const move = (to: Cell): void => {
    const painted: [number, Dab][] = [];
    for (const centre of along(last, to)) {
      for (const cell of under(centre, state.brushSize)) {
        const index = board.index(cell);
        if (!board.contains(cell) || before.has(index)) continue;
        const old = board.at(index);
        const contents = brush(old);
        if (same(old, contents) || (contents[0] && spared.includes(index))) continue;
        before.set(index, board.dabAt(index));
        painted.push([index, board.dabFor(index, contents)]);
      }
    }
    last = to;
    if (painted.length > 0 && board === state.board) apply({ paint: packed(painted, board.width) });
  };
  const undone = (): Change => ({ paint: packed([...before], board.width) });
  const changed = (): boolean => before.size > 0 && board === state.board;

  update({ holding: true });
  move(first);
  return {
    move,
    finish() {
      if (changed()) remember({ before: undone(), after: { paint: board.paint(before.keys()) } });
      update({ holding: false });
    },
    cancel() {
      if (changed()) apply(undone());
      update({ holding: false });
    },
  };
}
