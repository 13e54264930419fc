// The places to visit, each with its number in the order. In pixels.

import type { Cell, Route } from "../engine/types";
import { state } from "../model/state";
import { cellsOf, wantedTrip } from "../model/trip";
import { centre, disc, pinRadius } from "./marks";
import { FONT, palette } from "./palette";
import type { Context } from "./sheet";

/** The numbers of more places would hide the map. */
const MOST_NUMBERED = 99;

export function visitRadius(): number {
  return wantedTrip().visit.length / 2 > MOST_NUMBERED ? 3 : Math.min(pinRadius() * 0.8, 13);
}

/** Finds a cell's number in the order, from 1. It is 0 for a place that cannot be reached. */
export function ranksIn(route?: Route): (cell: Cell) => number | undefined {
  const { board } = state;
  const ranks = new Map<number, number>();
  if (route?.tour) {
    cellsOf(route.tour.order).forEach((cell, at) => ranks.set(board.index(cell), at + 1));
    for (const cell of cellsOf(route.tour.unreached)) ranks.set(board.index(cell), 0);
  }
  return (cell) => ranks.get(board.index(cell));
}

export function drawVisits(context: Context, route?: Route): void {
  const { casing, ink, oneWay } = palette();
  const cells = cellsOf(wantedTrip().visit);
  const [radius, rankOf] = [visitRadius(), ranksIn(route)];
  context.font = `700 ${Math.round(radius * 1.1)}px ${FONT}`;
  context.textAlign = "center";
  for (const cell of cells) {
    const [point, rank] = [centre(cell), rankOf(cell)];
    disc(context, point, radius + 1.5, casing);
    disc(context, point, radius, rank === 0 ? oneWay : ink);
    if (rank === undefined || cells.length > MOST_NUMBERED) continue;
    context.fillStyle = casing;
    context.fillText(rank === 0 ? "!" : String(rank), point.x, point.y + radius * 0.4);
  }
}
