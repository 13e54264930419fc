// A fleet's agents: adding, carrying and removing them, and where its plan has each at a tick.

import { AGENT_STRIDE, MOST_AGENTS, type Agents } from "../engine/fleet";
import { sameCell } from "../engine/lattice";
import type { Cell, Cells, Place, Point, Rules } from "../engine/types";
import { same } from "./board";
import { remember } from "./history";
import { fail, state, update, type View } from "./state";
import type { Gesture } from "./stroke";

const OFFSETS = { starts: 0, goals: 2 };

export function agentCount(agents = state.agents): number {
  return agents.length / AGENT_STRIDE;
}

export function everyAgent(): number[] {
  return Array.from({ length: agentCount() }, (_, agent) => agent);
}

export function endOf(agent: number, place: Place): Cell {
  const at = agent * AGENT_STRIDE + OFFSETS[place];
  return { x: state.agents[at], y: state.agents[at + 1] };
}

/** The first agent that starts, or ends, in a cell. */
export function ownerOf(cell: Cell, place: Place): number | undefined {
  return everyAgent().find((agent) => sameCell(endOf(agent, place), cell));
}

export function chosenAgent(): number | undefined {
  return state.chosen !== null && state.chosen < agentCount() ? state.chosen : undefined;
}

/** For each agent, the path that has its start and its goal, or else an empty one. */
export function pathsAmong(paths: Cells[]): Cells[] {
  const known = new Map(
    paths.map((path) => [[path[0], path[1], ...path.subarray(-2)].join(), path]),
  );
  const ends = (agent: number): string =>
    state.agents.subarray(agent * AGENT_STRIDE, (agent + 1) * AGENT_STRIDE).join();
  return everyAgent().map((agent) => known.get(ends(agent)) ?? new Int32Array());
}

let matched: { plan: unknown; agents: Agents; paths: Cells[] } | undefined;

/** The plan may be older than the agents, while one of them is being carried. */
export function shownPath(agent: number): Cells {
  const { plan, agents } = state;
  if (!matched || matched.plan !== plan || matched.agents !== agents) {
    matched = { plan, agents, paths: pathsAmong(plan?.paths ?? []) };
  }
  return matched.paths[agent];
}

/** An agent with no path stands at its start. */
export function cellAtTick(agent: number, tick: number): Cell {
  const path = shownPath(agent);
  const at = Math.min(2 * tick, path.length - 2);
  return at < 0 ? endOf(agent, "starts") : { x: path[at], y: path[at + 1] };
}

export function agentIn(cell: Cell): number | undefined {
  return everyAgent().find((agent) => sameCell(cellAtTick(agent, state.tick), cell));
}

/** Makes one step of the undo history. */
export function changeAgents(agents: Agents): void {
  const before = { agents: state.agents };
  if (same(before.agents, agents)) return;
  update({ agents, chosen: null, anchor: null });
  remember({ before, after: { agents } });
}

export function removeChosen(): void {
  const agent = state.view === "fleet" ? chosenAgent() : undefined;
  changeAgents(state.agents.filter((_, at) => Math.floor(at / AGENT_STRIDE) !== agent));
}

/** An end that is carried passes over walls, and over the same ends of other agents. */
function carryEnd(agent: number, place: Place, before = state.agents): Gesture {
  const { board } = state;
  update({ holding: true, chosen: agent });
  return {
    move(to) {
      const cell = board.clamp(board.cellAt(to));
      if (board !== state.board || board.walls[board.index(cell)]) return;
      if (ownerOf(cell, place) !== undefined) return;
      const agents = state.agents.slice();
      agents.set([cell.x, cell.y], agent * AGENT_STRIDE + OFFSETS[place]);
      update({ agents });
    },
    finish() {
      const { agents } = state;
      if (board === state.board && !same(before, agents)) {
        remember({ before: { agents: before }, after: { agents } });
      }
      update({ holding: false });
    },
    cancel() {
      update({ ...(board === state.board && { agents: before }), holding: false });
    },
  };
}

export function putChosen(place: Place, cell: Cell): void {
  const agent = chosenAgent();
  if (agent === undefined) return;
  const gesture = carryEnd(agent, place);
  gesture.move(state.board.centre(cell));
  gesture.finish();
}

function add(start: Cell, goal: Cell): Gesture {
  const before = state.agents;
  update({ agents: Int32Array.of(...before, start.x, start.y, goal.x, goal.y), anchor: null });
  return carryEnd(agentCount(before), "goals", before);
}

/**
 * Pressing on a start or a goal chooses its agent, and a drag carries that end. From any other open
 * cell, a drag or a second press adds an agent.
 */
export function pressAgent(first: Point): Gesture {
  const { board, anchor } = state;
  const pressed = board.clamp(board.cellAt(first));
  if (anchor) return add(anchor, pressed);
  const ends = (["starts", "goals"] as const).flatMap((place) => {
    const agent = ownerOf(pressed, place);
    return agent === undefined ? [] : { agent, place };
  });
  const end = ends.find(({ agent }) => agent === state.chosen) ?? ends.at(0);
  if (end) return carryEnd(end.agent, end.place);

  const passing = agentIn(pressed);
  update({ chosen: passing ?? null });
  const full = agentCount() >= MOST_AGENTS;
  if (full) fail(`The page shows at most ${MOST_AGENTS} agents.`);
  const adds = !full && passing === undefined && !board.walls[board.index(pressed)];
  let adding: Gesture | undefined;
  return {
    move(to) {
      const leaves = board === state.board && !sameCell(board.clamp(board.cellAt(to)), pressed);
      if (adds && leaves) adding ??= add(pressed, pressed);
      adding?.move(to);
    },
    finish() {
      if (adding) adding.finish();
      else if (adds && board === state.board) update({ anchor: pressed });
    },
    cancel: () => adding?.cancel(),
  };
}

/**
 * A fleet has moves of its own, which are the library's usual ones until the user chooses. Those of
 * the other kind of view wait among the rules, and so are kept with the work.
 */
export function showView(view: View): void {
  const { rules, agent } = state;
  if ((view === "fleet") === (state.view === "fleet")) return update({ view });
  const { "waiting-moves": waiting = view === "fleet" ? agent.fleetMoves : undefined } =
    rules as Partial<Rules>;
  // With 0 moves the leaps are the only steps, in any view.
  const moves = rules.moves === "0" || waiting === "0" ? rules.moves : (waiting ?? rules.moves);
  update({ view, rules: { ...rules, moves, "waiting-moves": rules.moves }, anchor: null });
}
