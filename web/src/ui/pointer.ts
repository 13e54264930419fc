// Mouse, pen and touch on a pane.

import { distance, plus, sameCell } from "../engine/lattice";
import type { Place, Point } from "../engine/types";
import { carry, paint } from "../model/gestures";
import { state, update } from "../model/state";
import type { Gesture } from "../model/stroke";
import { ends, steer } from "../model/trip";
import { camera } from "../view/camera";
import { HANDLE_RADIUS, handleOf, isOnVehicle } from "../view/facing";
import { pin, pinRadius } from "../view/marks";
import type { Pane } from "../view/pane";
import { visitRadius } from "../view/visits";

/** How many pixels a press may slip and still be a click or a tap. */
const SLOP = { mouse: 4, finger: 10 };

function point(at: Point): void {
  const { board, cursor, tool } = state;
  const cell = camera.cellAt(at);
  if (tool === "fence") update({ side: board.nearestSide(cell, camera.onMap(at)) });
  if (!cursor || !sameCell(cell, cursor)) update({ cursor: board.contains(cell) ? cell : null });
}

/** An end of the route, which is taken either by its handle, to turn it, or to carry it. */
interface Hold {
  place: Place;
  turns: boolean;
}

/** The nearest pin or handle that is within reach, or else the vehicle that the pointer is on. */
function holdNear(pane: Pane, at: Point, finger: boolean): Hold | undefined {
  // A portal may end under a pin, and a fleet has none.
  if (state.anchor || state.view === "fleet") return undefined;
  const route = state.routes.at(pane.index);
  // The goal is drawn over the start, so it comes first.
  const places = ends().toReversed();
  const holds = places.flatMap((place) => {
    const handle = handleOf(place, route);
    return [
      { place, turns: false, away: distance(pin(place, route).point, at) - pinRadius() },
      { place, turns: true, away: handle ? distance(handle, at) - HANDLE_RADIUS : Infinity },
    ];
  });
  const [nearest] = holds.sort((a, b) => a.away - b.away);
  if (nearest.away <= (finger ? 14 : 3)) return nearest;
  const place = places.find((one) => isOnVehicle(one, at, route));
  return place && { place, turns: false };
}

export function listenToPointer(pane: Pane): void {
  const canvas = pane.upper;
  const down = new Map<number, Point>();
  let gesture: Gesture | undefined;
  /** A gesture that begins only if the pointer goes further than a slip. */
  let waiting: { from: Point; slop: number; begin: () => Gesture } | undefined;
  let carrying = false;
  /** From the pointer to the centre of the cell that it holds. */
  let grip: Point = { x: 0, y: 0 };

  const locate = (event: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const held = (at: Point): Point => camera.onMap(plus(at, grip));

  canvas.addEventListener("pointerdown", (event) => {
    const at = locate(event);
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, at);
    point(at);
    if (down.size > 1) {
      gesture?.cancel(); // The first finger was the start of a pinch.
      gesture = waiting = undefined;
      return;
    }
    if (event.button !== 0 || event.shiftKey || state.holding) return;
    const finger = event.pointerType === "touch";
    const slop = event.pointerType === "mouse" ? SLOP.mouse : SLOP.finger;
    const hold = holdNear(pane, at, finger);
    grip = { x: 0, y: 0 };
    carrying = hold !== undefined;
    if (hold) {
      const { place, turns } = hold;
      const { cell, point: pivot } = pin(place, state.routes.at(pane.index));
      if (!turns) grip = plus(camera.pointOf(cell), at, -1);
      const begin = (): Gesture => {
        update({ cursor: null });
        if (turns) return steer(place, camera.onMap(pivot), pinRadius() / camera.scale);
        return carry(place, cell, Math.min(Math.ceil(24 / camera.scale), 40));
      };
      waiting = { from: at, slop, begin };
    } else if (state.tool !== "pan" && state.cursor) {
      // A finger cannot hover, so a tap only reads the cell.
      const pressed = held(at);
      const begin = (): Gesture => paint(pressed, visitRadius() / camera.scale);
      if (finger) waiting = { from: at, slop, begin };
      else gesture = begin();
    }
  });

  canvas.addEventListener("pointermove", (event) => {
    const at = locate(event);
    const before = down.get(event.pointerId);
    if (before) down.set(event.pointerId, at);
    if (waiting) {
      if (distance(at, waiting.from) <= waiting.slop) return;
      [gesture, waiting] = [waiting.begin(), undefined];
    }
    if (gesture) {
      gesture.move(held(at));
    } else if (before) {
      camera.pan((at.x - before.x) / down.size, (at.y - before.y) / down.size);
      const other = [...down.values()].find((finger) => finger !== at);
      const middle = other && { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 };
      if (other) camera.zoom((distance(at, other) || 1) / (distance(before, other) || 1), middle);
    } else {
      const idle = state.tool === "pan" ? "move" : "crosshair";
      canvas.style.cursor = holdNear(pane, at, false) ? "grab" : idle;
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
      gesture = waiting = undefined;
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
