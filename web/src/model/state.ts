// All that the page shows. Parts change it with `update`, and follow it with `watch`.

import { NO_AGENTS, type Agents, type Plan } from "../engine/fleet";
import { DIRECT, NO_AGENT } from "../engine/trip";
import type {
  Agent,
  Algorithm,
  Cell,
  Cells,
  Edit,
  Field,
  Problem,
  RuleInfo,
  Rules,
  Trip,
} from "../engine/types";
import type { Excess, Picked, Refusals, Route, Source, Strokes, Trace } from "../engine/types";
import { Board } from "./board";
import type { Scene } from "./solver";

export const VIEWS = ["search", "compare", "field", "fleet"] as const;
export type View = (typeof VIEWS)[number];
export type Tool =
  "pan" | "wall" | "cost" | "raise" | "lower" | "fence" | "portal" | "visit" | "agent" | "erase";

export function hasSize(tool: Tool): boolean {
  return !["pan", "fence", "portal", "visit", "agent"].includes(tool);
}

export interface Notice {
  text: string;
  failed?: boolean;
  /** A map that waits to be told how to read its file. */
  question?: Scene;
}

export type Change =
  Strokes | { starts: Cells; goals: Cells } | { trip: Trip } | { agents: Agents };

/** One step of the undo history. */
export interface Entry {
  before: Change;
  after: Change;
}

/** Which work this is, and which state of it. */
export interface Stamp {
  /** Stays the same through every change. */
  id: string;
  /** Of its record in the browser's storage. It is empty until there is something to keep. */
  key: string;
  time: number;
  /** Whether the user has painted it, or changed its places or rules. */
  changed: boolean;
}

export interface Showing {
  view: View;
  algorithms: [Algorithm, Algorithm];
}

export interface State extends Problem, Showing {
  /** The map as it was opened. */
  scene: Scene | null;
  source: Source;
  ruleTable: RuleInfo[];
  /** The rules that the file's format has. */
  fileRules: Rules;
  /** The places that the file itself marks. */
  marked: { starts: Cells; goals: Cells };
  /** The places that the page chose, which the user may have moved since. */
  picked: Picked;
  board: Board;
  /** The latest change to the board. */
  patch: Edit;
  past: Entry[];
  future: Entry[];
  stamp: Stamp;
  /** Whether the browser's storage holds the work as it now is, or else why not. */
  kept: "no" | "soon" | "yes" | "full" | "unavailable";
  /** Whether the address is a link to the work as it now is. */
  address: "soon" | "link" | "bare";

  agent: Agent;
  refusals: Refusals;
  routes: Route[];
  /** In the engine's words, if it was asked. */
  whyNoRoute: string;
  traces: Trace[];
  field: Field | null;
  excesses: Excess[];
  busy: boolean;

  agents: Agents;
  /** The number of the agent that keys and buttons act on. */
  chosen: number | null;
  plan: Plan | null;
  /** Whether the worker is still at the plan. */
  improving: boolean;
  /** How many paths the latest change altered, if there was a plan to mend. */
  mended: number | null;
  /** Where the slider is. */
  tick: number;
  /** Where the agents are drawn, which may be between ticks. */
  moment: number;

  tool: Tool;
  brushSize: number;
  brushCost: number;
  portalCost: number;
  /** Whether new fences and portals are one-way. */
  oneWay: boolean;
  /** The first end of a portal, or of an agent, that has no other yet. */
  anchor: Cell | null;
  /** Whether a place or a brush is being held. */
  holding: boolean;
  cursor: Cell | null;
  /** The side of the cursor's cell that a fence would go on. */
  side: number;
  /** How much of the search is shown; infinity is all of it. */
  step: number;
  playing: boolean;
  dark: boolean;
  notice: Notice | null;
}

const none = new Int32Array();
const nothing = new Float64Array();
const current: State = {
  scene: null,
  source: { name: "", bytes: new Uint8Array() },
  ruleTable: [],
  fileRules: {},
  marked: { starts: none, goals: none },
  picked: {},
  board: new Board({
    ...{ width: 1, height: 1, hex: "none", wrap: "none", cellSize: [1, 1] },
    ...{ walls: new Uint8Array(1), costs: null, heights: null, oneWay: null },
    ...{ fences: nothing, links: nothing },
  }),
  patch: { cells: nothing, fences: nothing },
  past: [],
  future: [],
  stamp: { id: "", key: "", time: 0, changed: false },
  kept: "no",
  address: "soon",
  starts: none,
  goals: none,
  trip: DIRECT,
  rules: {},
  view: "search",
  algorithms: ["astar", "dijkstra"],
  agent: NO_AGENT,
  refusals: {},
  routes: [],
  whyNoRoute: "",
  traces: [],
  field: null,
  excesses: [],
  busy: true,
  agents: NO_AGENTS,
  chosen: null,
  plan: null,
  improving: false,
  mended: null,
  tick: 0,
  moment: 0,
  tool: "wall",
  brushSize: 1,
  brushCost: 5,
  portalCost: 1,
  oneWay: false,
  anchor: null,
  holding: false,
  cursor: null,
  side: 0,
  step: Infinity,
  playing: false,
  dark: false,
  notice: null,
};

export const state: Readonly<State> = current;

const watchers: { keys: (keyof State)[]; react: () => void }[] = [];

export function update(changes: Partial<State>): void {
  const changed = (Object.keys(changes) as (keyof State)[]).filter(
    (key) => changes[key] !== current[key],
  );
  Object.assign(current, changes);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => changed.includes(key))) react();
  }
}

/** Calls `react` now, and whenever one of the keys changes. */
export function watch(keys: (keyof State)[], react: () => void): void {
  watchers.push({ keys, react });
  react();
}

export function fail(error: unknown, question?: Scene): void {
  const text = error instanceof Error ? error.message : String(error);
  update({ notice: { text, failed: true, question } });
}
