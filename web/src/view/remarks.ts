// Why an answer or a search is what a newcomer would not expect.

import type { Cells, Trace } from "../engine/types";
import { amount, anyAngle, readsHeights } from "../model/rules";
import { state } from "../model/state";
import { counted, number, TITLES } from "./words";

function holds(cells: Cells, index: number): boolean {
  const { board } = state;
  return cells.some((x, at) => at % 2 === 0 && board.index({ x, y: cells[at + 1] }) === index);
}

function onDirection({ algorithm, cells }: Trace): string[] {
  const { starts, goals } = state;
  if (!holds(goals, cells[0]) || holds(starts, cells[0])) return [];
  const reason =
    starts.length === 2
      ? "it is quicker to aim at one start than at many goals"
      : "it finds the same cost from either end, and expects that way to be quicker";
  const origin = counted(goals.length / 2, "goal");
  return [
    `${TITLES[algorithm]} runs backward, from the ${origin}, because ${reason}. Costs so far count from there.`,
  ];
}

function onRepeats({ algorithm, expansions, expandedAt }: Trace): string[] {
  const cells = expandedAt.reduce((count, step) => count + Number(step <= expansions.length), 0);
  if (cells === expansions.length || anyAngle()) return [];
  const reason =
    amount("turn-cost") > 0
      ? "with a turn cost, a cell is expanded once for each heading"
      : "a cell is expanded again when a cheaper way to it is found";
  return [
    `${TITLES[algorithm]} expands ${counted(cells, "cell")} ${number(expansions.length)} times in all: ${reason}.`,
  ];
}

function onAngles(): string[] {
  const route = state.routes.at(0);
  if (!route?.stretches.length) return [];
  if (!route.exact) return ["This route is very near the cheapest, but that is not proven."];
  return state.view === "field"
    ? []
    : ["A shortest route turns only at corners, so the search goes from corner to corner."];
}

function onAnswer(): string[] {
  if (state.view !== "field") {
    return [
      ...new Set(state.traces.flatMap((trace) => [...onDirection(trace), ...onRepeats(trace)])),
    ];
  }
  const jumps = state.rules.leap || state.board.links.all.length > 0;
  return amount("turn-cost") > 0
    ? ["There are no arrows: with a turn cost, the next step depends on the heading."]
    : [
        `Each arrow is the ${anyAngle() ? "way" : "next step"} toward the goal${jumps ? "; a double one is a jump" : ""}.`,
      ];
}

export function remarks(): string[] {
  const unread = state.board.heights !== null && !readsHeights();
  return [
    ...(unread
      ? ["The heights do not count until you set a climb limit, or another rule for them."]
      : []),
    ...onAngles(),
    ...onAnswer(),
  ];
}
