// Undo and redo, for painting and for moving the start and the goal.

import type { Cells, Patch } from "../engine/types";
import { state, update, watch } from "./state";

export type Change = { patch: Patch } | { starts: Cells; goals: Cells };

interface Entry {
  before: Change;
  after: Change;
}

const past: Entry[] = [];
const future: Entry[] = [];
let announce = (): void => undefined;

export function apply(change: Change): void {
  if ("patch" in change) {
    state.board.apply(change.patch);
    update({ patch: change.patch.slice() });
  } else {
    update(change);
  }
}

/** Records a change that has been applied. */
export function remember(entry: Entry): void {
  past.push(entry);
  future.length = 0;
  announce();
}

function travel(from: Entry[], to: Entry[], side: keyof Entry): void {
  const entry = state.holding ? undefined : from.pop();
  if (!entry) return;
  to.push(entry);
  apply(entry[side]);
  announce();
}

export function undo(): void {
  travel(past, future, "before");
}

export function redo(): void {
  travel(future, past, "after");
}

export function watchHistory(react: (canUndo: boolean, canRedo: boolean) => void): void {
  announce = () => {
    react(past.length > 0, future.length > 0);
  };
  watch(["board"], () => {
    past.length = future.length = 0;
    announce();
  });
}
