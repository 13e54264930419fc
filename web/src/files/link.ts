// A scene as the part of a link after the #, which a browser sends to no server.

import { ALGORITHMS, CORNERS, MEANINGS, PATCH_STRIDE } from "../engine/types";
import type { Cells, Patch, Rules, Source } from "../engine/types";
import { exampleScene } from "../examples/examples";
import { same } from "../model/board";
import type { Scene } from "../model/solver";
import { state, VIEWS } from "../model/state";
import { pack, unpack } from "./packing";

/** Raised only when a field changes its meaning. Links of every earlier version must still open. */
const VERSION = "1";
/** Chat programs and servers cut longer links short. */
const LONGEST_LINK = 8000;
const NUMBERS = {
  moves: "moves",
  maxClimb: "max-climb",
  agentSize: "agent-size",
  turnCost: "turn-cost",
} as const;
const NUMBER_KEYS = Object.keys(NUMBERS) as (keyof typeof NUMBERS)[];
const FIELDS = [
  ...["v", "example", "map", "name", "as", "legend", "edits", "from", "to"],
  ...Object.values(NUMBERS),
  ...["cut-corners", "smooth", "view", "algorithm", "beside"],
];

export async function toLink(): Promise<string> {
  const { source, board, marked, rules } = state;
  const fields = new URLSearchParams({ v: VERSION });
  if (source.example) {
    fields.set("example", source.example);
  } else {
    fields.set("name", source.name);
    if (source.as) fields.set("as", source.as);
    if (source.legend) fields.set("legend", source.legend);
    fields.set("map", await pack(source.bytes));
  }
  if (board.edited) fields.set("edits", await pack(new TextEncoder().encode(board.edits().join())));
  if (!same(state.starts, marked.starts)) fields.set("from", state.starts.join());
  if (!same(state.goals, marked.goals)) fields.set("to", state.goals.join());
  for (const key of NUMBER_KEYS) {
    fields.set(NUMBERS[key], rules[key] === Infinity ? "none" : String(rules[key]));
  }
  fields.set("cut-corners", rules.cutCorners);
  if (rules.smooth) fields.set("smooth", "1");
  fields.set("view", state.view);
  fields.set("algorithm", state.algorithms[0]);
  fields.set("beside", state.algorithms[1]);

  const link = `${location.href.split("#")[0]}#${fields.toString().replaceAll("%2C", ",")}`;
  if (link.length > LONGEST_LINK) {
    throw new Error("This map is too large for a link. Save it, and share the file.");
  }
  return link;
}

function refuse(key: string, value: string, wanted: string): never {
  throw new Error(`the link's ${key} is '${value.slice(0, 40)}', but must be ${wanted}`);
}

function numbers(text: string): number[] {
  return text.split(",").map((part) => (part.trim() ? Number(part) : NaN));
}

function isWhole(value: number): boolean {
  return value === (value | 0);
}

function choice<T extends string>(
  fields: URLSearchParams,
  key: string,
  known: readonly T[],
): T | undefined {
  const text = fields.get(key);
  if (text === null) return undefined;
  return known.find((name) => name === text) ?? refuse(key, text, `one of ${known.join(", ")}`);
}

function places(fields: URLSearchParams, key: string): Cells | undefined {
  const text = fields.get(key);
  if (text === null) return undefined;
  const values = numbers(text);
  return values.length % 2 === 0 && values.every(isWhole)
    ? Int32Array.from(values)
    : refuse(key, text, "X,Y");
}

function readRules(fields: URLSearchParams): Partial<Rules> {
  const rules: Partial<Rules> = { smooth: fields.has("smooth") };
  for (const key of NUMBER_KEYS) {
    const text = fields.get(NUMBERS[key]);
    if (text === null) continue;
    const value = text === "none" ? Infinity : Number(text || NaN);
    const whole = key === "moves" || key === "agentSize";
    if (whole ? !isWhole(value) : Number.isNaN(value)) {
      refuse(NUMBERS[key], text, whole ? "a whole number" : "a number");
    }
    rules[key] = value;
  }
  const cutCorners = choice(fields, "cut-corners", CORNERS);
  return cutCorners ? { ...rules, cutCorners } : rules;
}

async function readEdits(packed: string | null): Promise<Patch | undefined> {
  if (packed === null) return undefined;
  const text = new TextDecoder().decode(await unpack(packed));
  const values = numbers(text);
  const sound = values.length % PATCH_STRIDE === 0 && values.every(Number.isFinite);
  return sound ? Float64Array.from(values) : refuse("edits", text, "five numbers for each cell");
}

async function readMap(fields: URLSearchParams): Promise<Scene> {
  const example = fields.get("example");
  if (example !== null) return exampleScene(example);
  const packed = fields.get("map");
  if (packed === null) throw new Error("the link holds no map and names no example");
  const source: Source = {
    name: fields.get("name") || "map.txt",
    bytes: await unpack(packed),
    as: choice(fields, "as", MEANINGS),
    legend: fields.get("legend") ?? undefined,
  };
  return { source };
}

export async function fromLink(hash: string): Promise<Scene> {
  const fields = new URLSearchParams(hash.slice(1));
  const version = fields.get("v") ?? "1";
  if (version !== VERSION) refuse("v", version, `${VERSION}. Open it in a later playground`);
  for (const key of fields.keys()) {
    if (!FIELDS.includes(key)) refuse("field", key, `one of ${FIELDS.join(", ")}`);
  }
  const scene = await readMap(fields);
  return {
    source: scene.source,
    starts: places(fields, "from") ?? scene.starts,
    goals: places(fields, "to") ?? scene.goals,
    rules: { ...scene.rules, ...readRules(fields) },
    edits: await readEdits(fields.get("edits")),
    view: choice(fields, "view", VIEWS) ?? "search",
    algorithms: [
      choice(fields, "algorithm", ALGORITHMS) ?? "astar",
      choice(fields, "beside", ALGORITHMS) ?? "dijkstra",
    ],
  };
}
