// Turning the start and the goal, and choosing places to visit.

import { distance, plus, sameCell } from "../engine/lattice";
import { DIRECT, endsAtGoal, fitted, nearestHeading } from "../engine/trip";
import type { Cell, Cells, Place, Point, Trip } from "../engine/types";
import { same } from "./board";
import { remember } from "./history";
import { mindsTurns } from "./rules";
import { state, update } from "./state";
import type { Gesture } from "./stroke";

export function cellsOf(cells: Cells | Float64Array): Cell[] {
  return Array.from({ length: cells.length / 2 }, (_, at) => ({
    x: cells[2 * at],
    y: cells[2 * at + 1],
  }));
}

/** A field has no places to visit, and a fleet has no headings either. */
export function wantedTrip(): Trip {
  if (state.view === "fleet") return DIRECT;
  return state.view === "field" ? { ...state.trip, visit: DIRECT.visit } : state.trip;
}

/** The same, with the headings that the agent takes. */
export function tripInForce(): Trip {
  return fitted(wantedTrip(), state.agent);
}

/** Whether the agent's state is more than its cell. */
export function facesAWay({ headings }: Trip): boolean {
  return mindsTurns() || (headings.starts ?? headings.goals) !== undefined;
}

/** The ends that have a pin. */
export function ends(): Place[] {
  if (state.view === "fleet") return [];
  return endsAtGoal(wantedTrip()) ? ["starts", "goals"] : ["starts"];
}

function sameTrip(a: Trip, b: Trip): boolean {
  const facing = a.headings.starts === b.headings.starts && a.headings.goals === b.headings.goals;
  return facing && a.ending === b.ending && same(a.visit, b.visit);
}

/** Makes one step of the undo history. */
export function changeTrip(change: Partial<Trip>): void {
  const [before, trip] = [state.trip, { ...state.trip, ...change }];
  if (sameTrip(before, trip)) return;
  update({ trip });
  remember({ before: { trip: before }, after: { trip } });
}

/** `changeAt` gives what differs while the pointer is at a point of the map. */
function holdTrip(changeAt: (point: Point) => Partial<Trip>): Gesture {
  const { board, trip: before } = state;
  update({ holding: true });
  return {
    move(to) {
      const trip = { ...before, ...changeAt(to) };
      if (board === state.board && !sameTrip(trip, state.trip)) update({ trip });
    },
    finish() {
      const { trip } = state;
      if (board === state.board && !sameTrip(before, trip)) {
        remember({ before: { trip: before }, after: { trip } });
      }
      update({ holding: false });
    },
    cancel() {
      update({ ...(board === state.board && { trip: before }), holding: false });
    },
  };
}

export function withHeading(place: Place, heading?: number): Partial<Trip> {
  return { headings: { ...state.trip.headings, [place]: heading } };
}

/** The end faces the pointer. While that is within `reach` of the `pivot`, it may face any way. */
export function steer(place: Place, pivot: Point, reach: number): Gesture {
  return holdTrip((to) => {
    const { x, y } = plus(to, pivot, -1);
    const heading = nearestHeading(state.agent, (Math.atan2(-y, x) * 180) / Math.PI);
    return withHeading(place, distance(to, pivot) > reach ? heading : undefined);
  });
}

/** To the next heading: anticlockwise for 1, and clockwise for -1. An end with none faces east. */
export function turn(place: Place, by: 1 | -1): void {
  const { headings } = state.agent;
  if (headings.length === 0 || !ends().includes(place)) return;
  const now = tripInForce().headings[place];
  const next = now === undefined ? 0 : (headings.indexOf(now) + by) % headings.length;
  changeTrip(withHeading(place, headings.at(next)));
}

/**
 * Pressing on a place to visit, or within `reach` of one, takes it away, and pressing elsewhere
 * adds one. A drag then carries it.
 */
export function visit(first: Point, reach: number): Gesture {
  const { board } = state;
  const pressed = board.clamp(board.cellAt(first));
  const places = cellsOf(state.trip.visit);
  const taken =
    places.find((cell) => sameCell(cell, pressed)) ??
    places.find((cell) => distance(board.centre(cell), first) <= reach);
  const others = places.filter((cell) => cell !== taken);
  let carried = !taken;
  const gesture = holdTrip((to) => {
    const cell = board.clamp(board.cellAt(to));
    carried ||= !sameCell(cell, pressed);
    const added = carried && !others.some((other) => sameCell(other, cell)) ? [cell] : [];
    return { visit: Int32Array.from([...others, ...added].flatMap(({ x, y }) => [x, y])) };
  });
  gesture.move(first);
  return gesture;
}
