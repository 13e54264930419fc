// Mouse, pen and touch on a pane.

import type { Cell } from "../engine/types";
import { carry, paint, type Gesture, type Place } from "../model/gestures";
import { state, update } from "../model/state";
import { camera, type Point } from "../view/camera";
import { pin, pinRadius } from "../view/marks";
import type { Pane } from "../view/pane";

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function point(at: Point): void {
  const cell = camera.cellAt(at);
  if (cell.x === state.cursor?.x && cell.y === state.cursor.y) return;
  update({ cursor: state.board.contains(cell) ? cell : null });
}

function pinNear(pane: Pane, at: Point, finger: boolean): Place | undefined {
  const away = (place: Place): number =>
    distance(pin(place, state.routes.at(pane.index)).point, at);
  const nearer = away("starts") < away("goals") ? "starts" : "goals";
  return away(nearer) <= pinRadius() + (finger ? 14 : 3) ? nearer : undefined;
}

export function listenToPointer(pane: Pane): void {
  const canvas = pane.upper;
  const down = new Map<number, Point>();
  let gesture: Gesture | undefined;
  let carrying = false;
  /** From the pointer to the centre of the cell that it holds. */
  let grip: Point = { x: 0, y: 0 };

  const locate = (event: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const held = (at: Point): Cell => camera.cellAt({ x: at.x + grip.x, y: at.y + grip.y });

  canvas.addEventListener("pointerdown", (event) => {
    const at = locate(event);
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, at);
    point(at);
    if (down.size > 1) {
      gesture?.cancel(); // The first finger was the start of a pinch.
      gesture = undefined;
      return;
    }
    if (event.button !== 0 || event.shiftKey || state.holding) return;
    const place = pinNear(pane, at, event.pointerType === "touch");
    grip = { x: 0, y: 0 };
    carrying = place !== undefined;
    if (place) {
      update({ cursor: null });
      const centre = camera.pointOf(pin(place, state.routes.at(pane.index)).cell);
      grip = { x: centre.x - at.x, y: centre.y - at.y };
      gesture = carry(place, Math.min(Math.ceil(24 / camera.scale), 40));
    } else if (state.tool !== "pan" && state.cursor) {
      gesture = paint(held(at));
    }
  });

  canvas.addEventListener("pointermove", (event) => {
    const at = locate(event);
    const before = down.get(event.pointerId);
    if (before) down.set(event.pointerId, at);
    if (gesture) {
      gesture.move(held(at));
    } else if (before) {
      camera.pan((at.x - before.x) / down.size, (at.y - before.y) / down.size);
      const other = [...down.values()].find((finger) => finger !== at);
      const middle = other && { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 };
      if (other) camera.zoom((distance(at, other) || 1) / (distance(before, other) || 1), middle);
    } else {
      const idle = state.tool === "pan" ? "move" : "crosshair";
      canvas.style.cursor = pinNear(pane, at, false) ? "grab" : idle;
    }
    if (!(gesture && carrying)) point(at);
  });

  for (const [type, end] of [
    ["pointerup", "finish"],
    ["pointercancel", "cancel"],
  ] as const) {
    canvas.addEventListener(type, (event) => {
      down.delete(event.pointerId);
      gesture?.[end]();
      gesture = undefined;
    });
  }
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") update({ cursor: null });
  });
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad comes as small turns with Control held.
      const turn = Math.max(-0.4, Math.min(pixels * (event.ctrlKey ? 0.01 : 0.002), 0.4));
      camera.zoom(Math.exp(-turn), locate(event));
    },
    { passive: false },
  );
}
