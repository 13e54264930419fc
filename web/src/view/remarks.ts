// Why an answer or a search is what a newcomer would not expect.

import type { Cells, Trace } from "../engine/types";
import { anyAngle, readsHeights } from "../model/rules";
import { state } from "../model/state";
import { facesAWay, tripInForce } from "../model/trip";
import { floorChanges, floorsUp } from "./floors";
import { counted, number, TITLES, unflagged } from "./words";

function holds(cells: Cells, index: number): boolean {
  const { board } = state;
  return cells.some((x, at) => at % 2 === 0 && board.index({ x, y: cells[at + 1] }) === index);
}

function onDirection({ algorithm, cells }: Trace): string[] {
  const { starts, goals } = state;
  if (!holds(goals, cells[0]) || holds(starts, cells[0])) return [];
  if (starts.length === 2 && goals.length === 2) {
    return [`${TITLES[algorithm]} runs backward, so costs so far count from the goal.`];
  }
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
  const reason = facesAWay(tripInForce())
    ? "where turns count, a cell is expanded once for each heading"
    : "a cell is expanded again when a cheaper way to it is found";
  return [
    `${TITLES[algorithm]} expands ${counted(cells, "cell")} ${number(expansions.length)} times in all: ${reason}.`,
  ];
}

function onAngles(): string[] {
  const route = state.routes.at(0);
  if (!route?.stretches.length || route.tour) return [];
  if (!route.exact) return ["This route is very near the cheapest, but that is not proven."];
  return state.view === "field"
    ? []
    : ["A shortest route turns only at corners, so the search goes from corner to corner."];
}

/** The engine's reason, without its advice on flags that only the command has. */
function onFailure(): string[] {
  const reason = state.whyNoRoute.replaceAll(/ \(--snap[^)]*\)|; --(closest|snap)[^;]*/g, "");
  return reason && state.routes.length > 0 ? [`There is no route: ${unflagged(reason)}.`] : [];
}

function onDriving(): string[] {
  const reversed = state.routes.at(0)?.driving?.reversed;
  return reversed ? [`It reverses for a length of ${number(reversed)}.`] : [];
}

function onFloors(): string[] {
  const MOST_NAMED = 4;
  const { floors } = state.board;
  const changes = floorChanges(state.routes.at(0));
  if (changes.length > MOST_NAMED)
    return [`The route changes floor ${number(changes.length)} times.`];
  const words = changes.map(
    ([from, to]) =>
      `${floorsUp(from, to) > 0 ? "up" : "down"} from ${floors.name(from)} to ${floors.name(to)}`,
  );
  return words.length > 0 ? [`The route changes floor: ${words.join(", then ")}.`] : [];
}

function onVisits(): string[] {
  const route = state.routes.at(0);
  if (state.view === "field" && state.trip.visit.length > 0) {
    return ["A field leaves out the places to visit."];
  }
  if (!route?.tour || route.path.length === 0) return [];
  const bound = `No route costs less than ${number(route.tour.lowerBound)}`;
  return [
    route.exact ? "No other order is cheaper." : `${bound}, but this is not proven to be the best.`,
    "The order comes from many searches, so there is no one search to play.",
  ];
}

function onAnswer(): string[] {
  if (state.view !== "field") {
    return [
      ...new Set(state.traces.flatMap((trace) => [...onDirection(trace), ...onRepeats(trace)])),
    ];
  }
  const jumps = state.rules.leap || state.board.links.all.length > 0;
  return facesAWay(tripInForce())
    ? ["There are no arrows: where turns count, the next step depends on the heading."]
    : [
        `Each arrow is the ${anyAngle() ? "way" : "next step"} toward the goal${jumps ? "; a double one is a jump" : ""}${state.board.floors.named ? "; a triangle leads up or down a floor" : ""}.`,
      ];
}

export function remarks(): string[] {
  const unread = state.board.heights !== null && !readsHeights();
  return [
    ...onFailure(),
    ...(unread
      ? ["The heights do not count until you set a climb limit, or another rule for them."]
      : []),
    ...onFloors(),
    ...onAngles(),
    ...onDriving(),
    ...onVisits(),
    ...onAnswer(),
  ];
}
