// A scene as the part of a link after the #, which a browser sends to no server. A saved file holds
// the same fields, and may be longer.

import { AGENT_STRIDE, MOST_AGENTS, NO_AGENTS, type Agents } from "../engine/fleet";
import { DIRECT } from "../engine/trip";
import {
  ALGORITHMS,
  ENDINGS,
  MEANINGS,
  PATCH_STRIDE,
  READING_FLAGS,
  READING_OPTIONS,
} from "../engine/types";
import type { Paint, Patch, Place, RuleInfo, Rules, Source, Trip } from "../engine/types";
import { EXAMPLES, exampleScene } from "../examples/examples";
import { same } from "../model/board";
import { ruleTable, stated, tidy } from "../model/rules";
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
const HEADINGS = { starts: "start-heading", goals: "goal-heading" };
/** Each rule is a field too, under the name of its flag. */
const FIELDS = [
  ...["v", "example", "map", "name", "as", "paint", "fences", "links", "edits", "from", "to"],
  ...Object.values(TEXTS),
  ...[...Object.values(HEADINGS), "visit", "end", "agents"],
  ...["view", "algorithm", "beside"],
];

/** A file is packed once, though the address follows every stroke. */
const packedFiles = new WeakMap<Source["bytes"], Promise<string>>();

function packFile({ bytes }: Source): Promise<string> {
  const packed = packedFiles.get(bytes) ?? pack(bytes);
  packedFiles.set(bytes, packed);
  return packed;
}

function tripFields({ headings, visit, ending }: Trip): Record<string, string> {
  return {
    [HEADINGS.starts]: String(headings.starts ?? ""),
    [HEADINGS.goals]: String(headings.goals ?? ""),
    visit: state.board.floors.names(visit).join(),
    end: ending,
  };
}

async function toFields(limits: Limits): Promise<string | undefined> {
  const { source, board, marked, rules } = state;
  const { paint, fences, links } = board.strokes();
  const painted = (paint.length + fences.length + links.length) / PATCH_STRIDE;
  if (source.bytes.length > limits.bytes || painted > limits.cells) return;
  const texts = Object.entries({
    paint: toRuns(paint),
    fences: fences.join(),
    links: links.join(),
  });
  if (texts.some(([, text]) => text.length > limits.bytes)) return;

  // An example may have options and links of its own, which an empty field takes away.
  const example: Partial<Record<string, unknown>> = { ...EXAMPLES.get(source.example ?? "") };
  const fields = new URLSearchParams({ v: VERSIONS[VERSIONS.length - 1] });
  if (source.as) fields.set("as", source.as);
  for (const key of READING_OPTIONS) {
    if (source[key] || example[key]) fields.set(TEXTS[key], source[key] ?? "");
  }
  if (!same(state.starts, marked.starts))
    fields.set("from", board.floors.names(state.starts).join());
  if (!same(state.goals, marked.goals)) fields.set("to", board.floors.names(state.goals).join());
  const { trip = DIRECT, rules: own = {} } = EXAMPLES.get(source.example ?? "") ?? {};
  const usual = tripFields(trip);
  for (const [key, text] of Object.entries(tripFields(state.trip))) {
    if (text !== usual[key]) fields.set(key, text);
  }
  for (const flag of [...stated().map((rule) => rule.flag), ...Object.keys(own)]) {
    fields.set(flag, rules[flag]);
  }
  fields.set("view", state.view);
  fields.set("algorithm", state.algorithms[0]);
  fields.set("beside", state.algorithms[1]);
  for (const [key, text] of texts) {
    if (text || example[key]) fields.set(key, text && (await pack(new TextEncoder().encode(text))));
  }
  const { agents = NO_AGENTS } = EXAMPLES.get(source.example ?? "") ?? {};
  if (!same(state.agents, agents)) {
    const text = state.agents.join();
    fields.set("agents", text && (await pack(new TextEncoder().encode(text))));
  }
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

function places(fields: URLSearchParams, key: string): Int32Array | undefined {
  const text = fields.get(key);
  if (text === null) return undefined;
  const values = key === "visit" && text === "" ? [] : numbers(text);
  return values.every(isWhole) ? Int32Array.from(values) : refuse(key, text, "X,Y or X,Y,Z");
}

/** What the link leaves out is as `usual` has it, and an empty field takes that away. */
function readTrip(fields: URLSearchParams, usual = DIRECT): Trip {
  const heading = (place: Place): number | undefined => {
    const text = fields.get(HEADINGS[place]);
    if (text === null) return usual.headings[place];
    if (!text.trim()) return undefined;
    return Number.isFinite(+text) ? +text : refuse(HEADINGS[place], text, "a number of degrees");
  };
  return {
    headings: { starts: heading("starts"), goals: heading("goals") },
    visit: usual.visit,
    ending: choice(fields, "end", ENDINGS) ?? usual.ending,
  };
}

/** The engine judges their values. */
function readRules(fields: URLSearchParams, table: RuleInfo[]): Rules {
  const given = table.filter(({ flag }) => fields.has(flag));
  const text = ({ flag, kind }: RuleInfo): string =>
    kind === "switch"
      ? "1"
      : tidy(kind === "list" ? fields.getAll(flag).join(" ") : (fields.get(flag) ?? ""));
  return Object.fromEntries(given.map((rule) => [rule.flag, text(rule)]));
}

function readEdits(text: string): Patch {
  const values = numbers(text);
  const sound = values.length % PATCH_STRIDE === 0 && values.every(Number.isFinite);
  return sound ? Float64Array.from(values) : refuse("edits", text, "five numbers for each cell");
}

function readSteps(
  key: string,
  text: string,
  sound: (value: number) => boolean,
  wanted: string,
): Paint {
  const values = text ? numbers(text) : [];
  const fits = values.every((value, at) => (at % PATCH_STRIDE === 4 ? sound : isWhole)(value));
  return fits && values.length % PATCH_STRIDE === 0
    ? Float64Array.from(values)
    : refuse(key, text, `x,y,x,y and ${wanted} for each step`);
}

function readFences(text: string): Paint {
  return readSteps("fences", text, (barred) => barred === 0 || barred === 1, "0 or 1");
}

function readLinks(text: string): Paint {
  return readSteps("links", text, (cost) => cost >= 0, "a cost of 0 or more");
}

function readAgents(text: string): Agents {
  const values = text ? numbers(text) : [];
  const count = values.length / AGENT_STRIDE;
  return Number.isInteger(count) && count <= MOST_AGENTS && values.every(isWhole)
    ? Int32Array.from(values)
    : refuse("agents", text, `x,y,x,y for each of at most ${MOST_AGENTS} agents`);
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
  const table = await ruleTable;
  const known = [...FIELDS, ...table.map(({ flag }) => flag)];
  for (const key of fields.keys()) {
    if (!known.includes(key)) refuse("field", key, `one of ${known.join(", ")}`);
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
    if (packed === "" && key !== "paint" && key !== "edits") return read("");
    if (packed !== null) return read(new TextDecoder().decode(await unpack(packed, limits.bytes)));
  };
  const view = choice(fields, "view", VIEWS) ?? scene.view ?? "search";
  // An example's moves are for its route.
  const own = Object.entries(scene.rules ?? {}).filter(
    ([flag]) => view !== "fleet" || flag !== "moves",
  );
  return {
    source: { ...source, ...assumed },
    notice,
    starts: scene.starts,
    goals: scene.goals,
    written: {
      from: places(fields, "from"),
      to: places(fields, "to"),
      visit: places(fields, "visit"),
    },
    trip: readTrip(fields, scene.trip),
    rules: { ...Object.fromEntries(own), ...readRules(fields, table) },
    edits: await unpacked("edits", readEdits),
    paint: await unpacked("paint", (runs) => fromRuns(runs, limits.cells)),
    fences: await unpacked("fences", readFences),
    links: (await unpacked("links", readLinks)) ?? scene.links,
    agents: (await unpacked("agents", readAgents)) ?? scene.agents,
    view,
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
