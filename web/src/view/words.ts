// How answers are put in words.

import type { Algorithm, Ending, Route } from "../engine/types";
import { amount, bodySize, isVehicle } from "../model/rules";
import { state } from "../model/state";

export const TITLES: Record<Algorithm, string> = {
  astar: "A*",
  dijkstra: "Dijkstra",
  bfs: "Breadth-first",
  jps: "Jump points",
  auto: "Fastest",
};

export const ENDS: Record<Ending, string> = {
  goal: "the goal",
  last: "the last place",
  start: "the start",
};

/** Anticlockwise, as headings are. */
const COMPASS = [
  "east",
  "north-east",
  "north",
  "north-west",
  "west",
  "south-west",
  "south",
  "south-east",
];

export function headingTitle(degrees: number): string {
  return COMPASS[degrees / 45] ?? `${number(degrees)}°`;
}

const NO_ROOM: Partial<Record<string, string>> = {
  unreachable: "the body cannot get there",
  start_blocked: "the body does not fit at the start",
  goal_blocked: "the body does not fit at the goal",
};

const NO_ROUTE: Partial<Record<string, string>> = {
  unreachable: "the goal is unreachable",
  start_blocked: "the start is blocked",
  goal_blocked: "the goal is blocked",
};

const format = new Intl.NumberFormat("en", {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: "morePrecision",
});

const RULE_TITLES: Partial<Record<string, string>> = {
  "max-climb": "climb limit",
  "max-drop": "drop limit",
  "agent-size": "body size",
  leap: "leaps",
  smooth: "smooth the route",
};

/** A rule that has no title of its own goes by its flag. */
export function ruleTitle(flag: string): string {
  return RULE_TITLES[flag] ?? flag.replaceAll("-", " ");
}

/** The engine's words, with the names that the page has for its flags. */
export function unflagged(text: string): string {
  return text.replaceAll(/--([\w-]+)/g, (_, flag: string) => flag.replaceAll("-", " "));
}

export function number(value: number): string {
  return format.format(value);
}

export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** The rows are those of all the floors together. */
export function size(width: number, rows: number, depth?: number): string {
  return [width, ...(depth ? [rows / depth, depth] : [rows])].map(number).join(" × ");
}

/** A browser's clock is coarse, and may see no time pass. */
function time(seconds: number): string {
  if (seconds < 1e-4) return "< 0.1 ms";
  return seconds < 1 ? `${(seconds * 1e3).toFixed(1)} ms` : `${seconds.toFixed(2)} s`;
}

const percent = new Intl.NumberFormat("en", {
  style: "percent",
  maximumFractionDigits: 1,
  signDisplay: "exceptZero",
});

/** How much longer, or dearer, the route would be by steps. */
export function excessText(): string {
  const parts = state.excesses.map(
    ([moves, share]) =>
      `${moves}\u00a0moves\u00a0${share < Infinity ? percent.format(share) : "no route"}`,
  );
  return parts.length > 0 ? `By steps: ${parts.join(" · ")}` : "";
}

export interface Caption {
  title: string;
  facts: [label: string, value: string][];
}

function failure({ status, tour }: Route): string {
  if (tour?.unreached.length) return `${counted(tour.unreached.length / 2, "place")} out of reach`;
  if (tour && !status.endsWith("blocked")) return "no order of the places was found";
  const bodied = isVehicle() || bodySize() > 1 || amount("radius") > 0;
  const reason = (bodied ? NO_ROOM : NO_ROUTE)[status] ?? status;
  return isVehicle() ? reason.replace("body", "vehicle") : reason;
}

function extent({ driving, stretches, path }: Route): Caption["facts"] {
  if (driving) return [["length", number(driving.length)]];
  const legs = stretches.reduce((sum, points) => sum + points.length / 2 - 1, 0);
  return [stretches.length > 0 ? ["legs", number(legs)] : ["steps", number(path.length / 2 - 1)]];
}

function outcome(route: Route): Caption["facts"] {
  if (route.path.length === 0) return [["no route", failure(route)]];
  const facts: Caption["facts"] = [["cost", number(route.cost)], ...extent(route)];
  if (route.tour) facts.push(["places", number(route.tour.order.length / 2)]);
  const starts = state.starts.length / 2;
  if (starts > 1) facts.push(["best of", `${number(starts)} starts`]);
  return facts;
}

export function routeCaption(pane: number): Caption {
  const route = state.routes.at(pane);
  if (!route) return { title: state.busy ? "Searching…" : "No answer", facts: [] };
  const facts = outcome(route);
  if (state.view === "field") {
    if (state.field) facts.push(["cells reached", number(state.field.reached)]);
    return { title: "Cost to the goal", facts };
  }
  const trace = state.traces.at(pane);
  if (trace) facts.push(["expanded", number(Math.min(state.step, trace.expansions.length))]);
  facts.push(["time", time(route.seconds)]);
  return { title: TITLES[route.algorithm], facts };
}
