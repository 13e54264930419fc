// Plans a round for a fleet, and runs its errands.

import { describeAgent, encodePlan, explainedPlan, inFlags } from "wayfield/full";
import { readAgents, scatterAgents } from "wayfield/full";
import type { Agents, Pathfinder, Size } from "wayfield/full";
import { isRefusal, messageOf } from "./flags";
import type { Errand, ErrandResult, Plan, Round } from "./fleet";
import { cellsOn, flatCells } from "./places";

/** The page shows this in place of a plan, and marks the two agents if they share a cell. */
function refusedPlan(why: string): Plan {
  const stuck = /^agents (\d+) and (\d+) have the same/.exec(why)?.slice(1).map(Number) ?? [];
  return {
    ...{ status: stuck.length > 0 ? "invalid_query" : "unsupported", stuck, why, warnings: [] },
    ...{ paths: [], cost: 0, lowerBound: 0, makespan: 0, seconds: 0, firstSeconds: 0 },
  };
}

export function planRound(size: Size, finder: Pathfinder, round: Round): Plan {
  const ends = cellsOn(size, round.agents);
  const [starts, goals] = [0, 1].map((end) => ends.filter((_, at) => at % 2 === end));
  const previous = round.previous.map((path) => cellsOn(size, path));
  try {
    const options = { previous, workLimit: round.work, seed: round.seed >>> 0 };
    const plan = explainedPlan(finder, starts, goals, options);
    return {
      ...plan,
      paths: plan.paths.map((path) => flatCells(size, path)),
      why: inFlags(plan.why),
      warnings: describeAgent(finder).fleetWarnings.map(inFlags),
    };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return refusedPlan(messageOf(error));
  }
}

function listed(size: Size, { starts, goals, warnings }: Agents): ErrandResult {
  const ends = starts.flatMap((start, agent) => [start, goals[agent][0]]);
  return { agents: flatCells(size, ends), warnings: warnings.map(inFlags) };
}

export function runErrand(size: Size, finder: Pathfinder, errand: Errand): ErrandResult {
  if (errand.task === "scatter") {
    return listed(size, scatterAgents(finder, errand.count, { seed: errand.seed >>> 0 }));
  }
  if (errand.task === "read") {
    const { bytes, name } = errand.source;
    const agents = readAgents(finder, bytes, { name });
    if (agents.goals.every((goals) => goals.length === 1)) return listed(size, agents);
    throw new Error(
      `${name}: gives an agent several goals, but the page shows one. Use the command`,
    );
  }
  const { plan, name } = errand;
  const paths = plan.paths.map((path) => cellsOn(size, path));
  return { name, text: new TextDecoder().decode(encodePlan(finder, { ...plan, paths }, name)) };
}
