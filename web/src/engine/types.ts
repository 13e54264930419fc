// What passes between the page, its worker and the engine.

// These are in the order of the library's enums.
export const ALGORITHMS = ["auto", "bfs", "dijkstra", "astar", "jps"] as const;
export const CORNERS = ["never", "one", "always"] as const;
export const MEANINGS = ["walls", "costs", "heights"] as const;

export type Algorithm = (typeof ALGORITHMS)[number];
export type Corners = (typeof CORNERS)[number];
type Meaning = (typeof MEANINGS)[number];

export interface Cell {
  x: number;
  y: number;
}

/** x, y, x, y and so on. */
export type Cells = Int32Array;

/** For each cell: x, y, whether it is a wall, its cost and its height. */
export type Patch = Float64Array<ArrayBuffer>;
/** For each cell: x, y and its `Dab`. */
export type Paint = Float64Array<ArrayBuffer>;
export const PATCH_STRIDE = 5;

export type Place = "starts" | "goals";
export type Picked = Partial<Record<Place, Cells>>;

/** What a picture's pixels hold that a drawing of walls has no use for. */
export interface Pixels {
  /** Whether a sample has more than 8 bits. */
  deep: boolean;
  coloured: boolean;
}

/** The options for reading a file that pass to the engine as text, each with its flag. */
export const READING_FLAGS = {
  legend: "legend",
  nodata: "nodata",
  band: "band",
  unknown: "unknown",
  rgbHeights: "rgb-heights",
  // Every cell that bears this character, number or colour is a start, or a goal.
  startMark: "from",
  goalMark: "to",
} as const;
export type ReadingOption = keyof typeof READING_FLAGS;
export const READING_OPTIONS = Object.keys(READING_FLAGS) as ReadingOption[];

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

export interface Rules {
  moves: number;
  cutCorners: Corners;
  maxClimb: number;
  agentSize: number;
  turnCost: number;
  smooth: boolean;
}

export const USUAL_RULES: Rules = {
  moves: 8,
  cutCorners: "never",
  maxClimb: Infinity,
  agentSize: 1,
  turnCost: 0,
  smooth: false,
};

export interface Layers {
  width: number;
  height: number;
  walls: Uint8Array;
  costs: Float64Array | null;
  heights: Float64Array | null;
}

/** A map as its file has it. */
export interface Reading extends Layers {
  starts: Cells;
  goals: Cells;
  moves: number;
  maxClimb: number;
  warnings: string[];
}

export interface Problem {
  starts: Cells;
  goals: Cells;
  rules: Rules;
}

/** What an example, a link or a user changes in its map. */
export interface Changes {
  starts?: Cells;
  goals?: Cells;
  rules?: Partial<Rules>;
  paint?: Paint;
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
  paint: Paint;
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

export interface Route {
  status: string;
  algorithm: Algorithm;
  cost: number;
  seconds: number;
  path: Cells;
  waypoints: Cells;
  trace?: Omit<Trace, "algorithm">;
}

export interface Field {
  status: string;
  reached: number;
  maxCost: number;
  costs: Float64Array;
  directions: Uint8Array;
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
}

/**
 * `map` counts the maps that were opened, so that nothing meant for one reaches another.
 * An edit `onto` a source replaces all the edits before it.
 */
export type Request = { map: number } & (
  | { kind: "open"; source: Source; changes: Changes }
  | { kind: "edit"; patch: Patch; onto?: Source }
  | { kind: "solve"; job: Job }
);

export type Answer =
  | ({ kind: "opened" } & Opened)
  | { kind: "routes"; routes: Route[]; refusals: Refusals; id: number }
  | { kind: "traces"; traces: Trace[]; id: number }
  | { kind: "field begun"; id: number }
  | { kind: "field"; field: Field; id: number }
  | { kind: "done"; id: number }
  | { kind: "failed"; message: string };

export type Reply = Answer & { map: number };
