// The keys of a pane, and undo and redo anywhere.

import { plus } from "../engine/lattice";
import type { Cell, Place } from "../engine/types";
import { putChosen, removeChosen } from "../model/agents";
import { carry, paint } from "../model/gestures";
import { redo, undo } from "../model/history";
import { seek, shownStep, togglePlaying } from "../model/playback";
import { state, update } from "../model/state";
import { ends, turn } from "../model/trip";
import { camera } from "../view/camera";
import { pin } from "../view/marks";
import type { Pane } from "../view/pane";

const ARROWS: Partial<Record<string, Cell>> = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

const FLOOR_KEYS: Partial<Record<string, number>> = { pageup: 1, pagedown: -1 };

function cursor(): Cell {
  return state.cursor ?? pin("starts", state.routes.at(0)).cell;
}

function put(place: Place): void {
  if (state.view === "fleet") return putChosen(place, cursor());
  if (!ends().includes(place)) return;
  const gesture = carry(place, pin(place, state.routes.at(0)).cell);
  gesture.move(state.board.centre(cursor()));
  gesture.finish();
}

export function paintAtCursor(reach = 0): void {
  const { board, side, tool } = state;
  const cell = cursor();
  if (tool === "pan") return;
  paint(plus(board.centre(cell), board.sides(cell)[side].outward, 0.4), reach).finish();
}

function turnToNextSide(): void {
  const cell = cursor();
  update({ cursor: cell, side: (state.side + 1) % state.board.sides(cell).length });
}

function moveCursor(step: Cell, cells: number): void {
  const { board } = state;
  showCursor(board.clamp(board.moved(cursor(), step, cells)));
}

function changeFloor(by: number): void {
  const { board } = state;
  const next = plus(cursor(), { x: 0, y: board.floors.rows }, by);
  if (board.contains(next)) showCursor(next);
}

function showCursor(cell: Cell): void {
  update({ cursor: cell });
  camera.reveal(cell);
}

const KEYS: Partial<Record<string, () => void>> = {
  enter: paintAtCursor,
  r: turnToNextSide,
  escape: () => update({ anchor: null, chosen: null }),
  delete: removeChosen,
  backspace: removeChosen,
  s: () => put("starts"),
  g: () => put("goals"),
  a: () => turn("starts", 1),
  d: () => turn("starts", -1),
  j: () => turn("goals", 1),
  l: () => turn("goals", -1),
  " ": togglePlaying,
  ",": () => seek(shownStep() - 1),
  ".": () => seek(shownStep() + 1),
  "+": () => camera.zoom(1.5),
  "=": () => camera.zoom(1.5),
  "-": () => camera.zoom(1 / 1.5),
  "0": () => camera.fit(),
};

export function listenToKeys(pane: Pane): void {
  pane.upper.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || state.holding) return;
    const key = event.key.toLowerCase();
    const step = ARROWS[key];
    if (step) moveCursor(step, event.shiftKey ? 10 : 1);
    const floors = state.board.floors.named ? FLOOR_KEYS[key] : undefined;
    if (floors) changeFloor(floors);
    KEYS[key]?.();
    if (step ?? floors ?? KEYS[key]) event.preventDefault();
  });
}

export function isTyping({ target }: Event): boolean {
  return target instanceof HTMLInputElement && ["text", "number"].includes(target.type);
}

export function listenToUndo(): void {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event) || !["y", "z"].includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  });
}
