// What passes between the page, its worker and the engine.

import type { Agents, Errand, ErrandResult, FleetJob, Plan } from "./fleet";

// These are in the order of the library's enums.
export const ALGORITHMS = ["auto", "bfs", "dijkstra", "astar", "jps"] as const;
export const ONE_WAYS = ["none", "east", "south", "west", "north"] as const;
export const LEG_KINDS = ["walk", "leap", "link"] as const;
export const MEANINGS = ["walls", "costs", "heights"] as const;
/** Where a route with places to visit ends: at a goal, at the last of them, or where it began. */
export const ENDINGS = ["goal", "last", "start"] as const;

export type Algorithm = (typeof ALGORITHMS)[number];
export type Hex = "none" | "odd-r" | "even-r" | "odd-q" | "even-q";
export type Wrap = "none" | "x" | "y" | "xy";
export type Ending = (typeof ENDINGS)[number];
type Meaning = (typeof MEANINGS)[number];

export interface Point {
  x: number;
  y: number;
}

/** A column and a row. The floors of a volume follow each other as more rows. */
export interface Cell extends Point {
  /** The floor that it belongs to, where it may lie past that floor's edge. */
  floor?: number;
}

/** x, y, x, y and so on. */
export type Cells = Int32Array;
/** The same with fractions. A cell's centre has whole numbers. */
export type Points = Float64Array;

/** For each cell: x, y, whether it is a wall, its cost and its height. */
export type Patch = Float64Array<ArrayBuffer>;
/** For each cell: x, y and its `Dab`. For each fence or link: x, y, x, y and its number. */
export type Paint = Float64Array<ArrayBuffer>;
export const PATCH_STRIDE = 5;
/** For each fence or link: x, y, x, y, its number and whether it is one-way. */
export type Rows = Float64Array<ArrayBuffer>;
export const ROW_STRIDE = 6;

/** What the brushes have changed. */
export interface Strokes {
  paint?: Paint;
  fences?: Paint;
  links?: Paint;
}

/** What the engine is told of strokes. */
export interface Edit {
  cells: Patch;
  fences: Paint;
  /** All of them, if any has changed. */
  links?: Rows;
}

export type Place = "starts" | "goals";
export type Picked = Partial<Record<Place, Cells>>;

/** In degrees, anticlockwise from east. An end that has none may face any way. */
export type Headings = Partial<Record<Place, number>>;

/** What is asked of a route, besides its starts and its goals. */
export interface Trip {
  headings: Headings;
  visit: Cells;
  ending: Ending;
}

/** What the rules make of the agent. */
export interface Agent {
  /** The ways that it can face, in rising order. There are none at any angle, or in flight. */
  headings: number[];
  /** A vehicle's, as it faces east from 0,0. */
  outline: Points;
  /** The moves that a fleet has unless it is told. */
  fleetMoves?: string;
}

/** The options for reading a file that pass to the engine as text, each with its flag. */
export const READING_FLAGS = {
  legend: "legend",
  nodata: "nodata",
  band: "band",
  unknown: "unknown",
  rgbHeights: "rgb-heights",
  // The names of layers, with commas between them.
  wallLayer: "wall-layer",
  costProperty: "cost-property",
  hex: "hex",
  wrap: "wrap",
  // Every cell that bears this character, number or colour is a start, or a goal.
  startMark: "from",
  goalMark: "to",
} as const;
export type ReadingOption = keyof typeof READING_FLAGS;
export const READING_OPTIONS = Object.keys(READING_FLAGS) as ReadingOption[];
/** The page asks about these in a dialog. The other two have controls beside the map. */
export const ASKED_OPTIONS = READING_OPTIONS.filter((key) => key !== "hex" && key !== "wrap");

export function layerNames(text = ""): string[] {
  return text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
}

/** A map's file, and how to read it. An empty option is not set. */
export interface Source extends Partial<Record<ReadingOption, string>> {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  as?: Meaning;
  example?: string;
  /** Whether the user has this file, under this name. */
  onDisk?: boolean;
  /** The name of the saved file that it came out of. */
  savedAs?: string;
}

/** A line of the library's table of rules. */
export interface RuleInfo {
  /** Without its dashes. */
  flag: string;
  /** A list is a flag that repeats, and a switch is a flag with no value. */
  kind: "whole" | "number" | "name" | "numbers" | "outline" | "list" | "switch";
  group: string;
  /** Its value, as the command's help shows it. */
  form: string;
  help: string;
  least: number;
  most: number;
  usual: string;
}

/** Each flag's text. A list has spaces between its items, and a switch that is off is empty. */
export type Rules = Readonly<Record<string, string>>;

export interface Shape {
  width: number;
  /** Of all the floors together. */
  height: number;
  /** The number of floors. A flat map has none. */
  depth?: number;
  hex: Hex;
  wrap: Wrap;
}

export interface Layers extends Shape {
  /** Across and down, and in a volume from floor to floor. */
  cellSize: number[];
  walls: Uint8Array;
  costs: Float64Array | null;
  heights: Float64Array | null;
  /** Positions in `ONE_WAYS`. */
  oneWay: Uint8Array | null;
  fences: Rows;
  links: Rows;
}

/** A map as its file has it. */
export interface Reading extends Layers {
  starts: Cells;
  goals: Cells;
  rules: Rules;
  warnings: string[];
}

export interface Problem {
  starts: Cells;
  goals: Cells;
  trip: Trip;
  rules: Rules;
}

/** What an example, a link or a user changes in its map. */
export interface Changes extends Strokes {
  starts?: Cells;
  goals?: Cells;
  trip?: Trip;
  agents?: Agents;
  /** Whether it opens on its fleet. */
  forFleet?: boolean;
  rules?: Rules;
  /** The places of a link, which outrank those above. Only the map tells whether each has a z. */
  written?: Partial<Record<"from" | "to" | "visit", Int32Array>>;
  /** The form that paint has in links of version 1. */
  edits?: Patch;
  /** A file of costs, which becomes paint. */
  costs?: Source;
  /** The size of the map that these changes were made on. A map of another size takes none. */
  size?: [width: number, height: number];
  /** The places that the user did not choose, which are picked again if they are on walls. */
  loose?: Place[];
  /** Where the page put the places that the map does not mark. */
  picked?: Picked;
  /** Whether the file has just come in, and its user has not said that it is read as usual. */
  unseen?: boolean;
}

export interface Opened {
  reading: Reading;
  problem: Problem;
  agents: Agents;
  strokes: Strokes;
  picked: Picked;
  /** Whether the map has the size that its changes were made on. */
  fits: boolean;
}

/** A search that can be replayed. Step n is the moment after n expansions. */
export interface Trace {
  algorithm: Algorithm;
  /** The cell of each step, as y * width + x. */
  expansions: Int32Array;
  /** For each cell; past every step if it never was. */
  reachedAt: Uint32Array;
  expandedAt: Uint32Array;
  /** For each time that a cell was found a cheaper way, in order. */
  cells: Int32Array;
  steps: Uint32Array;
  costs: Float32Array;
  estimates: Float32Array;
}

/**
 * For each leg: the cell that it leaves, the cell that it reaches, where that would be if the map
 * went on past its wrapped edges, and a position in `LEG_KINDS`.
 */
export type Legs = Int32Array;
export const LEG_STRIDE = 7;

/** A vehicle's route. */
export interface Driving {
  /** One for each stretch between changes of direction. */
  drives: { curve: Points; reverse: boolean }[];
  footprints: Points[];
  headings: Required<Headings>;
  length: number;
  reversed: number;
}

/** What became of the places to visit. */
export interface Tour {
  order: Cells;
  unreached: Cells;
  lowerBound: number;
}

export interface Route {
  status: string;
  algorithm: Algorithm;
  cost: number;
  seconds: number;
  path: Cells;
  waypoints: Cells;
  /** Between the waypoints if there are any, and else between the cells of the path. */
  legs: Legs;
  /** The latter, where there are waypoints. */
  unsmoothed?: Legs;
  /** At any angle: x, y and so on, for each run of straight legs between links and wrapped edges. */
  stretches: Points[];
  driving?: Driving;
  tour?: Tour;
  exact: boolean;
  trace?: Omit<Trace, "algorithm">;
}

export interface Field {
  reached: number;
  maxCost: number;
  costs: Float64Array;
  directions: Uint8Array;
  /** What each direction adds to a cell. */
  steps: Cells;
  /** At any angle: the way that each cell heads, in radians, or NaN. */
  headings?: Float32Array;
  /** Whether each direction is a leap. */
  leaps: boolean[];
  /** Each cell whose way on is a link, and then that link's other end. */
  links: Cells;
}

/** Why each algorithm that cannot be exact is refused. */
export type Refusals = Partial<Record<Algorithm, string>>;

/** A* is exact under any rules, so it stands in for one that is refused. */
export function toRun(chosen: Algorithm, refusals: Refusals): Algorithm {
  return refusals[chosen] ? "astar" : chosen;
}

export interface Job extends Problem {
  id: number;
  /** One for each pane. */
  algorithms: Algorithm[];
  extra: "nothing" | "traces" | "field";
  /** Whether to ask the engine why, if there is no route. */
  explained: boolean;
  /** Other rules, under which to find only the cost. */
  rivals: Rules[];
  /** If there is one, it is planned in place of the route. */
  fleet?: FleetJob;
}

/** For some number of moves, the share by which its route costs more than the one at any angle. */
export type Excess = [moves: string, share: number];

/**
 * `map` counts the maps that were opened, so that nothing meant for one reaches another.
 * An edit `onto` a source replaces all the edits before it.
 */
export type Request = { map: number } & (
  | { kind: "open"; source: Source; changes: Changes }
  | { kind: "edit"; edit: Edit; onto?: Source }
  | { kind: "solve"; job: Job }
  | { kind: "errand"; errand: Errand }
);

export type Answer =
  | { kind: "ready"; table: RuleInfo[] }
  | ({ kind: "opened" } & Opened)
  | { kind: "routes"; routes: Route[]; refusals: Refusals; agent: Agent; id: number }
  | { kind: "plan"; plan: Plan; id: number }
  | { kind: "errand"; result: ErrandResult }
  | { kind: "why"; whyNoRoute: string; id: number }
  | { kind: "traces"; traces: Trace[]; id: number }
  | { kind: "long call"; id: number }
  | { kind: "field"; field: Field; id: number }
  | { kind: "excesses"; excesses: Excess[]; id: number }
  | { kind: "refused"; message: string; agent?: Agent; id: number }
  | { kind: "done"; id: number }
  | { kind: "failed"; message: string };

export type Reply = Answer & { map: number };
