// What holding a place or a brush does, whether by mouse, finger or keyboard.

import { distance, plus } from "../engine/lattice";
import type { Contents } from "../engine/paint";
import type { Cell, Cells, Place, Point } from "../engine/types";
import { pressAgent } from "./agents";
import { same } from "./board";
import { fence, portal, unfenced, unlinked } from "./fencing";
import { remember } from "./history";
import { state, update } from "./state";
import { Stroke, type Gesture } from "./stroke";
import { visit } from "./trip";

/** The nearest open cell within `reach`, or else the cell itself. */
function nearestOpen(cell: Cell, reach: number): Cell {
  const { board } = state;
  const open = (near: Cell): boolean => board.contains(near) && !board.walls[board.index(near)];
  let best = { cell, distance: open(cell) ? 0 : Infinity };
  for (const near of best.distance === 0 ? [] : under(cell, 2 * reach + 1)) {
    const away = distance(board.centre(near), board.centre(cell));
    if (away < best.distance && open(near)) best = { cell: near, distance: away };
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
    move(to) {
      const { x, y } = nearestOpen(board.clamp(board.cellAt(to)), reach);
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
  const { board } = state;
  const middle = board.centre(centre);
  // Rows of hexagons are less than a unit apart.
  const reach = Math.ceil(size * 0.6);
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const cell = board.moved(centre, { x, y });
      if (distance(board.centre(cell), middle) <= size / 2) yield cell;
    }
  }
}

/** Cells that share their sides, so that a painted wall has no diagonal gap. */
function* along(from: Cell, to: Cell): Generator<Cell> {
  const { board } = state;
  if (board.floors.of(from) !== board.floors.of(to)) from = to;
  const [start, end] = [board.centre(from), board.centre(to)];
  const aim = plus(end, start, -1);
  const offLine = (cell: Cell): number => {
    const { x, y } = plus(board.centre(cell), start, -1);
    return Math.abs(x * aim.y - y * aim.x);
  };
  const left = (cell: Cell): number => distance(board.centre(cell), end);
  for (let cell: Cell | undefined = from; cell;) {
    yield cell;
    const here: Cell = cell;
    const onward = board.sides(here).map(({ step }) => board.moved(here, step));
    cell = onward
      .filter((next) => left(next) < left(here) - 1e-9)
      .sort((a, b) => offLine(a) - offLine(b))
      .at(0);
  }
}

function paintCells(first: Point): Gesture {
  const { board, tool } = state;
  const stroke = new Stroke();
  let last = board.cellAt(first);
  const brush = brushFor(board.at(board.index(board.clamp(last))));
  const single = (cells: Cells): number[] =>
    cells.length === 2 ? [board.index({ x: cells[0], y: cells[1] })] : [];
  const spared =
    tool === "wall" && state.view !== "fleet"
      ? [...single(state.starts), ...single(state.goals)]
      : [];

  const move = (point: Point): void => {
    const to = board.cellAt(point);
    const brushed = [...along(last, to)]
      .flatMap((centre) => [...under(centre, state.brushSize)])
      .filter((cell) => board.contains(cell));
    last = to;
    const cells = brushed
      .map((cell): [number, Contents] => [board.index(cell), brush(board.at(board.index(cell)))])
      .filter(([index, [wall]]) => !(wall && spared.includes(index)));
    const erased = tool === "erase" ? brushed : [];
    stroke.add({ cells, fences: erased.flatMap(unfenced), links: erased.flatMap(unlinked) });
  };
  move(first);
  return { move, finish: stroke.finish, cancel: stroke.cancel };
}

/** Presses the chosen brush on a point of the map. A place to visit is found within `reach`. */
export function paint(first: Point, reach = 0): Gesture {
  if (state.tool === "visit") return visit(first, reach);
  if (state.tool === "agent") return pressAgent(first);
  if (state.tool === "fence") return fence(first);
  return state.tool === "portal" ? portal(first) : paintCells(first);
}
