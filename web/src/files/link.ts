// A scene as the part of a link after the #, which a browser sends to no server. A saved file holds
// the same fields, and may be longer.

import {
  ALGORITHMS,
  CORNERS,
  MEANINGS,
  PATCH_STRIDE,
  READING_FLAGS,
  READING_OPTIONS,
} from "../engine/types";
import type { Cells, Patch, Rules, Source } from "../engine/types";
import { exampleScene } from "../examples/examples";
import { same } from "../model/board";
import type { Scene } from "../model/solver";
import { state, VIEWS } from "../model/state";
import { firstAssumptions } from "./earlier";
import { pack, unpack } from "./packing";
import { fromRuns, toRuns } from "./runs";

/** Links of every version must open. The last is the one that the page writes. */
const VERSIONS = ["1", "2"];
/** Every browser takes an address of this length. */
const LONGEST_LINK = 64_000;
/** The engine's memory holds the file twice over, and ends at 2 GB. */
export const MOST_FILE_BYTES = 400e6;
const SAVED_HEADING = "wayfield playground";

/** A link comes from anyone and opens at a click, so it may unpack to less than a file. */
const LINK_LIMITS = { bytes: 8 << 20, cells: 1 << 21 };
const FILE_LIMITS = { bytes: MOST_FILE_BYTES, cells: 1 << 24 };
type Limits = typeof LINK_LIMITS;

const TEXTS = { ...READING_FLAGS, startMark: "from-mark", goalMark: "to-mark" };
const NUMBERS = {
  moves: "moves",
  maxClimb: "max-climb",
  agentSize: "agent-size",
  turnCost: "turn-cost",
} as const;
const NUMBER_KEYS = Object.keys(NUMBERS) as (keyof typeof NUMBERS)[];
const FIELDS = [
  ...["v", "example", "map", "name", "as", "paint", "edits", "from", "to"],
  ...Object.values(TEXTS),
  ...Object.values(NUMBERS),
  ...["cut-corners", "smooth", "view", "algorithm", "beside"],
];

/** A file is packed once, though the address follows every stroke. */
const packedFiles = new WeakMap<Source["bytes"], Promise<string>>();

function packFile({ bytes }: Source): Promise<string> {
  const packed = packedFiles.get(bytes) ?? pack(bytes);
  packedFiles.set(bytes, packed);
  return packed;
}

async function toFields(limits: Limits): Promise<string | undefined> {
  const { source, board, marked, rules } = state;
  const paint = board.paint();
  if (source.bytes.length > limits.bytes || paint.length / PATCH_STRIDE > limits.cells) return;
  const runs = new TextEncoder().encode(toRuns(paint));
  if (runs.length > limits.bytes) return;

  const fields = new URLSearchParams({ v: VERSIONS[VERSIONS.length - 1] });
  if (source.as) fields.set("as", source.as);
  for (const key of READING_OPTIONS) {
    // An example may have a mark of its own, which an empty field takes away.
    const cleared = source.example && key === "startMark" && source[key] === "";
    if (source[key] || cleared) fields.set(TEXTS[key], source[key] ?? "");
  }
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
  if (runs.length > 0) fields.set("paint", await pack(runs));
  // The map comes last, so that a link which was cut short is refused and never half read.
  if (source.example) {
    fields.set("example", source.example);
  } else {
    fields.set("name", source.name);
    fields.set("map", await packFile(source));
  }
  return fields.toString().replaceAll("%2C", ",");
}

/** There is none for a map that is too large. */
export async function toLink(): Promise<string | undefined> {
  const fields = await toFields(LINK_LIMITS);
  if (fields && fields.length <= LONGEST_LINK) return `${location.href.split("#")[0]}#${fields}`;
}

export async function toSaved(): Promise<Blob> {
  const fields = await toFields(FILE_LIMITS);
  if (!fields) throw new Error("There is too much paint to save. Download the command's files.");
  return new Blob([`${SAVED_HEADING}\n`, fields, "\n"], { type: "application/octet-stream" });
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

function readEdits(text: string): Patch {
  const values = numbers(text);
  const sound = values.length % PATCH_STRIDE === 0 && values.every(Number.isFinite);
  return sound ? Float64Array.from(values) : refuse("edits", text, "five numbers for each cell");
}

async function readMap(fields: URLSearchParams, limits: Limits): Promise<Scene> {
  const example = fields.get("example");
  if (example !== null) return exampleScene(example);
  const packed = fields.get("map");
  if (packed === null) {
    throw new Error("the link holds no map and names no example. It may have been cut short");
  }
  const name = fields.get("name") || "map.txt";
  return { source: { name, bytes: await unpack(packed, limits.bytes) } };
}

export async function fromLink(text: string, limits = LINK_LIMITS): Promise<Scene> {
  const fields = new URLSearchParams(text);
  const version = fields.get("v") ?? "1";
  if (!VERSIONS.includes(version)) {
    refuse("v", version, `${VERSIONS.join(" or ")}. Open it in a later playground`);
  }
  for (const key of fields.keys()) {
    if (!FIELDS.includes(key)) refuse("field", key, `one of ${FIELDS.join(", ")}`);
  }
  const scene = await readMap(fields, limits);
  const { source } = scene;
  // Version 1 reads an example in the usual way, whatever else the link says.
  if (version !== "1" || !source.example) {
    source.as = choice(fields, "as", MEANINGS);
    for (const key of READING_OPTIONS) {
      source[key] = fields.get(TEXTS[key]) ?? source[key];
    }
  }
  const assumed = version === "1" && !source.example ? firstAssumptions(source) : undefined;
  const notice = assumed && {
    text: "This link is from an earlier playground, so its file is read as it was there.",
  };
  const unpacked = async <T>(key: string, read: (text: string) => T): Promise<T | undefined> => {
    const packed = fields.get(key);
    if (packed !== null) return read(new TextDecoder().decode(await unpack(packed, limits.bytes)));
  };
  return {
    source: { ...source, ...assumed },
    notice,
    starts: places(fields, "from") ?? scene.starts,
    goals: places(fields, "to") ?? scene.goals,
    rules: { ...scene.rules, ...readRules(fields) },
    edits: await unpacked("edits", readEdits),
    paint: await unpacked("paint", (runs) => fromRuns(runs, limits.cells)),
    view: choice(fields, "view", VIEWS) ?? "search",
    algorithms: [
      choice(fields, "algorithm", ALGORITHMS) ?? "astar",
      choice(fields, "beside", ALGORITHMS) ?? "dijkstra",
    ],
  };
}

export function isSaved({ bytes }: Source): boolean {
  return new TextDecoder().decode(bytes.subarray(0, 32)).startsWith(SAVED_HEADING);
}

export async function fromSaved({ name, bytes }: Source): Promise<Scene> {
  const fields = new TextDecoder().decode(bytes).slice(SAVED_HEADING.length).trim();
  const scene = await fromLink(fields, FILE_LIMITS).catch((error: Error) => {
    throw new Error(`${name}: ${error.message.replace("the link", "the file")}`);
  });
  return { ...scene, source: { ...scene.source, savedAs: name } };
}
