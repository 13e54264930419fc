// What the worker is asked about a fleet, and what becomes of its plans.

import type { FleetJob, Plan } from "../engine/fleet";
import type { Cells } from "../engine/types";
import { agentCount, pathsAmong } from "./agents";
import { same } from "./board";
import { state, update, watch } from "./state";

/** The first rounds are short, so that the next stroke is heard soon. Proofs need the long ones. */
const WORKS = [0, 15, 30, 60, 120, 240, 480, 960, 1920];

/** Of the latest plan that was found, which outlasts a stroke that leaves no plan. */
let found: Cells[] = [];
/** The same before the change that is being mended. */
let unmended: Cells[] = [];
/** How often the user has asked for more work on the problem as it is. */
let attempts = 0;
let mending = false;

/** Only `mend` follows a change. A job that asks for no work makes the worker `rest`. */
export type Aim = "mend" | "improve" | "rest";

export function fleetJob(aim: Aim): FleetJob {
  const { agents, plan, playing, holding } = state;
  const again = aim !== "mend";
  attempts = again ? attempts + 1 : 0;
  mending = !again;
  if (!holding) unmended = found;
  const known = again && plan?.status === "found" ? plan : undefined;
  // A better plan would make the agents jump, so one that is playing is only mended.
  const works = WORKS.slice(known ? 1 : 0, playing ? 1 : undefined);
  const previous = pathsAmong(found);
  return {
    agents,
    previous: previous.some((path) => path.length > 0) ? previous : [],
    works: agentCount() > 0 && aim !== "rest" ? works : [],
    seed: attempts * WORKS.length,
    known,
  };
}

/** `current` says that it is for the latest job. */
export function showPlan(plan: Plan, current: boolean): void {
  if (plan.status === "found") found = plan.paths;
  if (!current || !mending) return update({ plan });
  mending = false;
  const old = pathsAmong(unmended);
  const changed = plan.paths.filter((path, agent) => !same(path, old[agent])).length;
  const mended = plan.status === "found" && old.some((path) => path.length > 0);
  update({ plan, mended: mended ? changed : null });
}

export function startPlanning(): void {
  watch(["scene"], () => {
    found = unmended = [];
  });
  watch(["holding"], () => {
    if (state.holding) unmended = found;
  });
  watch(["agents"], () => {
    if (agentCount() === 0) update({ plan: null });
  });
}
