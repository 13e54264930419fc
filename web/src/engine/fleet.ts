// What passes between the page, its worker and the engine for a fleet.

import type { Cells, Source } from "./types";

/** For each agent: its start's x and y, and its goal's. */
export type Agents = Int32Array;
export const AGENT_STRIDE = 4;
export const NO_AGENTS: Agents = new Int32Array();
/** More could not be drawn in a frame's time. */
export const MOST_AGENTS = 10_000;

export interface Plan {
  status: string;
  /** For each agent, its cell at each tick up to its last arrival. */
  paths: Cells[];
  cost: number;
  lowerBound: number;
  makespan: number;
  seconds: number;
  firstSeconds: number;
  /** The agents that are known to be why there is no plan. */
  stuck: number[];
  /** Why there is none, in the engine's words. */
  why: string;
  warnings: string[];
}

/** One call of the planner. */
export interface Round {
  agents: Agents;
  /** None, or a path for each agent, which may be empty. */
  previous: Cells[];
  /** In units of about a millisecond. With 0 it ends at its first plan. */
  work: number;
  seed: number;
}

/** Rounds of which each improves on the one before it. */
export interface FleetJob extends Omit<Round, "work"> {
  works: number[];
  /** What is known already, if nothing has changed since this plan was made. */
  known?: Plan;
}

/** A short task for the engine, which leaves the job at hand alone. */
export type Errand =
  | { task: "scatter"; count: number; seed: number }
  | { task: "read"; source: Source }
  | { task: "write"; plan: Plan; name: string };

export type ErrandResult =
  { agents: Agents; warnings: string[] } | { name: string; text: string } | { refusal: string };

/** The cheaper of two plans for one problem, with the better of their bounds and all their time. */
export function bestOf(old: Plan | undefined, plan: Plan): Plan {
  if (old?.status !== "found") return plan;
  return {
    ...(plan.status === "found" && plan.cost < old.cost ? plan : old),
    lowerBound: Math.max(old.lowerBound, plan.lowerBound),
    seconds: old.seconds + plan.seconds,
    firstSeconds: old.firstSeconds,
  };
}

export function canImprove(plan: Plan | null): boolean {
  return plan?.status === "found" && plan.cost > plan.lowerBound;
}
