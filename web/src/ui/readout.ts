// What is known about the cell that is pointed at.

import { sameCell, type Side } from "../engine/lattice";
import { ONE_WAYS, type Cell, type Trace } from "../engine/types";
import { state, watch, type Tool } from "../model/state";
import { camera } from "../view/camera";
import { findingsBy } from "../view/explored";
import { agentsAt } from "../view/fleet-words";
import { floorChanges, floorsUp } from "../view/floors";
import { ranksIn, visitRadius } from "../view/visits";
import { headingTitle, number, TITLES } from "../view/words";
import { element, onClick } from "./dom";
import { paintAtCursor } from "./keyboard";
import { hint } from "./toolbar";

const PRESSES: Partial<Record<Tool, string>> = { visit: "Visit, or not", agent: "Choose it" };

function inSearch(trace: Trace, index: number): string {
  const step = Math.min(state.step, trace.expansions.length);
  if (trace.reachedAt[index] > step) return "not reached";
  const latest = trace.cells.lastIndexOf(index, findingsBy(trace, step) - 1);
  const [cost, estimate] = [number(trace.costs[latest]), number(trace.estimates[latest])];
  const standing = trace.expandedAt[index] <= step ? "expanded" : "frontier";
  return `${standing}, cost so far ${cost}, estimate ${estimate}`;
}

function nameOf({ outward }: Side): string {
  return headingTitle(45 * (-Math.round((Math.atan2(outward.y, outward.x) / Math.PI) * 4) & 7));
}

/** The ways out of a cell that are shut, and those that portals add. */
function waysOut(cell: Cell): string[] {
  const { board } = state;
  const index = board.index(cell);
  const bars = board.fences.bars?.[index] ?? 0;
  const fenced = board.sides(cell).filter((_, side) => bars & (1 << side));
  const portals = board.links.touching(cell).map(({ from, to, value, oneWay }) => {
    const other = sameCell(from, cell) ? to : from;
    const way = oneWay && other === from ? "from" : "to";
    return `portal ${way} ${board.floors.name(other)} for ${number(value)}`;
  });
  return [
    ...(board.oneWayAt(index) ? [`one way ${ONE_WAYS[board.oneWayAt(index)]}`] : []),
    ...(fenced.length > 0 ? [`fenced ${fenced.map(nameOf).join(", ")}`] : []),
    ...portals,
  ];
}

function changesAt(cell: Cell): string[] {
  const { floors } = state.board;
  const words = floorChanges(state.routes.at(0)).flatMap(([from, to]) => {
    const way = floorsUp(from, to) > 0 ? "up" : "down";
    if (sameCell(from, cell)) return `the route goes ${way} to floor ${floors.of(to)}`;
    return sameCell(to, cell) ? `the route comes ${way} from floor ${floors.of(from)}` : [];
  });
  return [...new Set(words)];
}

function describe(cell: Cell): string {
  const { board, field, traces, routes } = state;
  const index = board.index(cell);
  const [wall, cost, height] = board.at(index);
  const parts = [board.floors.name(cell)];
  if (state.tool === "fence") parts.push(`${nameOf(board.sides(cell)[state.side])} side`);
  const otherEnd = state.tool === "agent" ? "agent's goal" : "portal's other end";
  if (state.anchor) parts.push(`choose the ${otherEnd}`);
  if (state.view === "fleet") parts.push(...agentsAt(cell));
  const rank = ranksIn(routes.at(0))(cell);
  if (rank !== undefined) parts.push(rank ? `number ${rank} in the order` : "out of reach");
  if (wall) return [...parts, "wall"].join(" · ");
  if (board.costs) parts.push(`costs ${number(cost)}`);
  if (board.heights) parts.push(`height ${number(height)}`);
  parts.push(...changesAt(cell), ...waysOut(cell));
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
  const ofFleet = ["view", "agents", "plan", "tick"] as const;
  watch(
    ["cursor", "side", "anchor", "routes", "traces", "field", "step", "tool", "patch", ...ofFleet],
    () => {
      readout.textContent = state.cursor ? describe(state.cursor) : hint();
      readout.ariaLive = state.playing ? "off" : "polite";
      element("#paint-here").hidden = !state.cursor || state.tool === "pan";
      element("#paint-here").textContent = PRESSES[state.tool] ?? "Paint it";
    },
  );
  // A finger may miss the very cell of a place to visit.
  onClick("#paint-here", () => paintAtCursor(visitRadius() / camera.scale));
}
