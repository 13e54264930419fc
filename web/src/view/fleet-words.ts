// How a fleet and its plan are put in words.

import { canImprove } from "../engine/fleet";
import type { Cell } from "../engine/types";
import { agentCount, agentIn, ownerOf, shownPath } from "../model/agents";
import { state } from "../model/state";
import { counted, number, routeCaption, unflagged, type Caption } from "./words";

const NO_PLAN: Partial<Record<string, string>> = {
  unreachable: "there is proven to be none",
  timed_out: "none was found",
  start_blocked: "a start is blocked",
  goal_blocked: "a goal is blocked",
  invalid_query: "two agents share a cell",
};

function fleetCaption(): Caption {
  const { plan, improving, busy, tick } = state;
  const title = agentCount() > 0 ? counted(agentCount(), "agent") : "No agents";
  if (!plan) return { title: busy && agentCount() > 0 ? "Planning…" : title, facts: [] };
  if (plan.status !== "found") {
    return { title, facts: [["no plan", NO_PLAN[plan.status] ?? "it is refused"]] };
  }
  const open = canImprove(plan);
  return {
    title,
    facts: [
      ["cost", number(plan.cost)],
      ["lower bound", number(plan.lowerBound)],
      ["proven", busy || (improving && open) ? "not yet" : open ? "no" : "yes"],
      ["tick", number(tick)],
    ],
  };
}

export function caption(pane: number): Caption {
  return state.view === "fleet" ? fleetCaption() : routeCaption(pane);
}

function sentence(text: string): string {
  return `${text[0].toUpperCase()}${unflagged(text.slice(1))}.`;
}

export function fleetRemarks(): string[] {
  const { plan, mended, improving } = state;
  if (agentCount() === 0) return ["Add agents with the Agent tool, scatter some, or open a file."];
  if (!plan) return [];
  if (plan.status === "timed_out") {
    return ["No plan was found, though there may be one. Try again, or take some agents away."];
  }
  if (plan.status !== "found") return ["There is no plan.", sentence(plan.why)];
  const mending = `Mending changed ${mended} of ${counted(agentCount(), "path")}.`;
  const outlook = improving ? "Looking for a cheaper plan…" : "There may be a cheaper plan.";
  return [
    ...(mended === null ? [] : [mended > 0 ? mending : "No path needed mending."]),
    canImprove(plan) ? outlook : "No plan is cheaper.",
    ...plan.warnings.map(sentence),
  ];
}

/** What a cell has to do with the fleet, at the slider's tick. */
export function agentsAt(cell: Cell): string[] {
  const [here, start, goal] = [agentIn(cell), ownerOf(cell, "starts"), ownerOf(cell, "goals")];
  const arrival = here === undefined ? -1 : shownPath(here).length / 2 - 1;
  return [
    here !== undefined && `agent ${here}${arrival < 0 ? "" : `, arriving at tick ${arrival}`}`,
    start !== undefined && `start of agent ${start}`,
    goal !== undefined && `goal of agent ${goal}`,
  ].filter((part) => part !== false);
}
