// Undo and redo, for painting, for the places and their headings, and for a fleet's agents.

import { state, update, type Change, type Entry } from "./state";

export function apply(change: Change): void {
  const whole = "starts" in change || "trip" in change || "agents" in change;
  update(whole ? change : { patch: state.board.apply(change) });
}

/** Records a change that has been applied. */
export function remember(entry: Entry): void {
  update({ past: [...state.past, entry], future: [] });
}

export function undo(): void {
  const entry = state.past.at(-1);
  if (!entry || state.holding) return;
  apply(entry.before);
  update({ past: state.past.slice(0, -1), future: [...state.future, entry] });
}

export function redo(): void {
  const entry = state.future.at(-1);
  if (!entry || state.holding) return;
  apply(entry.after);
  update({ past: [...state.past, entry], future: state.future.slice(0, -1) });
}
