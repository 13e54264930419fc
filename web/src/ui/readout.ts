// What is known about the cell that is pointed at.

import type { Cell, Trace } from "../engine/types";
import { state, watch } from "../model/state";
import { findingsBy } from "../view/explored";
import { number, TITLES } from "../view/words";
import { element, onClick } from "./dom";
import { paintAtCursor } from "./keyboard";
import { hint } from "./toolbar";

function inSearch(trace: Trace, index: number): string {
  const step = Math.min(state.step, trace.expansions.length);
  if (trace.reachedAt[index] > step) return "not reached";
  const latest = trace.cells.lastIndexOf(index, findingsBy(trace, step) - 1);
  const [cost, estimate] = [number(trace.costs[latest]), number(trace.estimates[latest])];
  const standing = trace.expandedAt[index] <= step ? "expanded" : "frontier";
  return `${standing}, cost so far ${cost}, estimate ${estimate}`;
}

function describe(cell: Cell): string {
  const { board, field, traces, routes } = state;
  const index = board.index(cell);
  const [wall, cost, height] = board.at(index);
  const parts = [`${cell.x},${cell.y}`];
  if (wall) return `${parts[0]} · wall`;
  if (board.costs) parts.push(`costs ${number(cost)}`);
  if (board.heights) parts.push(`height ${number(height)}`);
  if (field) {
    const toGoal = field.costs[index];
    parts.push(toGoal === Infinity ? "no route" : `${number(toGoal)} to the goal`);
  }
  traces.forEach((trace, pane) => {
    const route = traces.length > 1 ? routes.at(pane) : undefined;
    parts.push((route ? `${TITLES[route.algorithm]}: ` : "") + inSearch(trace, index));
  });
  return parts.join(" · ");
}

export function startReadout(): void {
  const readout = element("#readout");
  watch(["cursor", "traces", "field", "step", "tool", "patch"], () => {
    readout.textContent = state.cursor ? describe(state.cursor) : hint();
    readout.ariaLive = state.playing ? "off" : "polite";
    element("#paint-here").hidden = !state.cursor || state.tool === "pan";
  });
  onClick("#paint-here", paintAtCursor);
}
