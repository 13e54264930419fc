// The controls for a fleet: where its agents come from, and what becomes of its plan.

import { AGENT_STRIDE, canImprove, MOST_AGENTS, NO_AGENTS } from "../engine/fleet";
import type { ErrandResult } from "../engine/fleet";
import { download, stem } from "../files/exporting";
import { sourceOf } from "../files/reading";
import { agentCount, changeAgents, chosenAgent, removeChosen, showView } from "../model/agents";
import { goOn, onErrand, sendErrand } from "../model/solver";
import { fail, state, update, watch } from "../model/state";
import { button, element, input, onClick } from "./dom";

export function openAgents(file: File): void {
  sourceOf(file, false).then((source) => sendErrand({ task: "read", source }), fail);
}

function receive(result: ErrandResult): void {
  if ("refusal" in result) return fail(result.refusal);
  if ("text" in result) return download(result.name, new Blob([result.text]));
  const count = agentCount(result.agents);
  if (count > MOST_AGENTS) {
    return fail(`There are ${count} agents, but the page shows ${MOST_AGENTS}. Use the command.`);
  }
  const text = result.warnings.join("\n");
  showView("fleet");
  update({ notice: text ? { text } : null, tick: 0, moment: 0, playing: false });
  changeAgents(result.agents);
}

export function startFleet(): void {
  onErrand(receive);
  const [count, chooser] = [input("#agent-count"), input("#agent-file")];
  count.max = String(MOST_AGENTS);
  onClick("#scatter", () => {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    if (count.reportValidity()) sendErrand({ task: "scatter", count: count.valueAsNumber, seed });
  });
  onClick("#keep-first", () => {
    if (!count.reportValidity()) return;
    changeAgents(state.agents.slice(0, count.valueAsNumber * AGENT_STRIDE));
  });
  onClick("#open-agents", () => chooser.click());
  chooser.addEventListener("change", () => {
    for (const file of chooser.files ?? []) openAgents(file);
    chooser.value = "";
  });
  onClick("#remove-agent", removeChosen);
  onClick("#clear-agents", () => changeAgents(NO_AGENTS));
  onClick("#improve", () => goOn("improve"));
  for (const ending of ["json", "csv", "txt"]) {
    const save = button(`#plan-${ending}`);
    save.addEventListener("click", () => {
      const { plan } = state;
      if (plan) sendErrand({ task: "write", plan, name: `${stem()}-plan.${ending}` });
    });
    // The visualisers' lines have no room for a floor.
    watch(["plan", "busy", "board"], () => {
      const fits = ending !== "txt" || !state.board.floors.named;
      save.disabled = state.plan?.status !== "found" || state.busy || !fits;
    });
  }

  watch(["agents", "chosen"], () => {
    const chosen = chosenAgent();
    button("#keep-first").disabled = button("#clear-agents").disabled = agentCount() === 0;
    button("#remove-agent").disabled = chosen === undefined;
    button("#remove-agent").textContent =
      `Remove ${chosen === undefined ? "one" : `agent ${chosen}`}`;
  });
  watch(["plan", "improving", "playing", "busy"], () => {
    const { plan, improving, playing, busy } = state;
    const gaveUp = plan?.status === "timed_out";
    button("#improve").disabled = busy || improving || playing || !(gaveUp || canImprove(plan));
    button("#improve").textContent = gaveUp ? "Try again" : "Improve further";
    element("#fleet").ariaBusy = String(improving);
  });
}
