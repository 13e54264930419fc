// Headings and places to visit, and the rules that go with a vehicle. The page and the worker agree
// on these, so that the command line asks what the engine was asked.

import type { Agent, Rules, Trip } from "./types";

export const DIRECT: Trip = { headings: {}, visit: new Int32Array(), ending: "goal" };
/** Until the engine has said what the rules make of it. */
export const NO_AGENT: Agent = { headings: [], outline: new Float64Array() };

export function endsAtGoal({ visit, ending }: Trip): boolean {
  return visit.length === 0 || ending === "goal";
}

/** Of the ways that the agent can face. */
export function nearestHeading({ headings }: Agent, wanted?: number): number | undefined {
  if (wanted === undefined) return undefined;
  const likeness = (heading: number): number => Math.cos(((heading - wanted) * Math.PI) / 180);
  return headings.toSorted((a, b) => likeness(b) - likeness(a)).at(0);
}

/** A heading outlasts a change of the moves, so the agent takes the nearest that it now has. */
export function fitted(trip: Trip, agent: Agent): Trip {
  const starts = nearestHeading(agent, trip.headings.starts);
  const goals = endsAtGoal(trip) ? nearestHeading(agent, trip.headings.goals) : undefined;
  return { ...trip, headings: { starts, goals } };
}

const FOR_VEHICLES = ["footprint", "reverse-cost"];
const FOR_STEPS = [
  ...["moves", "cut-corners", "diagonal-cost", "charge", "leap", "smooth"],
  ...["agent-size", "max-turn", "min-run", "max-run"],
];

export function makesVehicle(rules: Rules): boolean {
  return (rules["turn-radius"] ?? "none") !== "none";
}

/** The rules of the other kind of agent keep their values, and wait until it comes back. */
export function suitsAgent(flag: string, rules: Rules): boolean {
  return !(makesVehicle(rules) ? FOR_STEPS : FOR_VEHICLES).includes(flag);
}
