// The files that hold the map as it now is, and the words of the command line that read them.

import type { Row } from "../engine/steps";
import { endsAtGoal } from "../engine/trip";
import { layerNames, ONE_WAYS, READING_FLAGS, READING_OPTIONS } from "../engine/types";
import type { Cells, Place, ReadingOption, Source } from "../engine/types";
import { endOf, everyAgent } from "../model/agents";
import { same, type Board } from "../model/board";
import { state } from "../model/state";
import { wantedTrip } from "../model/trip";
import { asArray, asVoxelList } from "./volumes";

interface ExportedFile {
  name: string;
  content: () => BlobPart;
}

interface Exported {
  /** Those that the user does not have already. */
  files: ExportedFile[];
  /** The map's file, then the flags for reading it. */
  words: string[];
}

/** More places than this go in a file of their own. */
const MOST_LISTED = 6;

/** Without the characters that are unseen, or that reorder the text around them. */
export function printable(text: string): string {
  return text.replaceAll(/[\p{Cc}\p{Bidi_Control}]/gu, "?");
}

/** A name that a browser saves as it is, and that a command cannot take for a flag or a path. */
function fileName(): string {
  return state.source.name.replace(/^[-.~\s]|[\p{C}/\\:*?"<>|]/gu, "_");
}

export function stem(): string {
  return fileName().replace(/\.[^.]*$/, "");
}

function readingWords(source: Source): string[] {
  const options = READING_OPTIONS.filter((key) => key !== "startMark" && key !== "goalMark");
  const values = (key: ReadingOption): string[] =>
    key === "wallLayer" ? layerNames(source[key]) : source[key] ? [source[key]] : [];
  return [
    ...(source.as ? ["--as", source.as] : []),
    ...options.flatMap((key) => values(key).flatMap((one) => [`--${READING_FLAGS[key]}`, one])),
  ];
}

/** A first row or column that counts up may be taken for labels, unless it opens with a decimal. */
export function spelledAsCells(table: string): string {
  const rows = table.split(/[\r\n]+/, 3).map((row) => row.trim().split(/[\s,;|]+/, 3));
  const counts = (fields: string[]): boolean => ["0,1,2", "1,2,3"].includes(fields.join());
  const labelLike = rows[0].length > 1 && (counts(rows[0]) || counts(rows.map(([first]) => first)));
  return labelLike ? table.replace(/\d/, "$&.0") : table;
}

/** FNV-1a, by Fowler, Noll and Vo. */
function hash(data: ArrayBufferView, seed = 0x811c9dc5): number {
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  let value = seed;
  for (let at = 0; at < bytes.length; at++) value = Math.imul(value ^ bytes[at], 0x01000193);
  return value;
}

const sourceHashes = new WeakMap<Source, number>();

function hashOf(source: Source): number {
  const reading = new TextEncoder().encode(
    [...readingWords(source), source.startMark, source.goalMark].join("\n"),
  );
  const value = sourceHashes.get(source) ?? hash(reading, hash(source.bytes));
  sourceHashes.set(source, value);
  return value;
}

/**
 * A browser renames a download whose name is taken, and the command would then read the older
 * file. So a name carries a hash of all that decides the file's content.
 */
function taggedName(ending: string, ...content: ArrayBufferView[]): string {
  const value = content.reduce((seed, part) => hash(part, seed), hashOf(state.source));
  return `${stem()}-${(value >>> 0).toString(16).padStart(8, "0")}${ending}`;
}

function rows({ width, height }: Board, separator: string, text: (at: number) => string): string {
  const row = (y: number): string =>
    Array.from({ length: width }, (_, x) => text(y * width + x)).join(separator);
  return Array.from({ length: height }, (_, y) => row(y) + "\n").join("");
}

/** A number for each cell: as a table, or for a volume as an array. */
function asNumbers(board: Board, noun: string, valueAt: (at: number) => number): ExportedFile {
  const name = taggedName(`-${noun}.${board.depth ? "npy" : "csv"}`, board.patch());
  const text = (at: number): string => String(valueAt(at)).replace("Infinity", "inf");
  const content = (): BlobPart =>
    board.depth ? asArray(board, valueAt) : spelledAsCells(rows(board, ",", text));
  return { name, content };
}

function asMaze(board: Board): string {
  const marks = new Map<number, string>();
  for (const [cells, mark] of [
    [state.goals, "E"],
    [state.starts, "S"],
  ] as const) {
    for (let i = 0; i < cells.length; i += 2)
      marks.set(board.index({ x: cells[i], y: cells[i + 1] }), mark);
  }
  return rows(board, "", (at) => (board.walls[at] ? "#" : (marks.get(at) ?? ".")));
}

function asFile(source: Source): Exported {
  const own = source.onDisk && fileName() === source.name;
  const name = own ? source.name : taggedName(fileName().slice(stem().length));
  const words = [name, ...readingWords(source)];
  return { files: own ? [] : [{ name, content: () => source.bytes }], words };
}

/** A table of costs has no room for directions, so this one numbers the kinds of cell. */
function asKinds(board: Board): ExportedFile & { legend: string } {
  const kinds = new Map<string, number>();
  const numbers = Array.from(board.walls, (wall, at) => {
    const cost = board.oneWayAt(at) ? ONE_WAYS[board.oneWayAt(at)] : String(board.at(at)[1]);
    const kind = wall ? "wall" : cost;
    if (!kinds.has(kind)) kinds.set(kind, kinds.size);
    return kinds.get(kind);
  });
  return {
    ...asNumbers(board, "kinds", (at) => numbers[at] ?? 0),
    legend: [...kinds].map(([kind, number]) => `${number}=${kind}`).join(),
  };
}

function asLayers(board: Board): Exported {
  const tables = (["heights", "costs"] as const).flatMap((layer): ExportedFile[] => {
    const values = board[layer];
    if (!values || (layer === "costs" && board.inFile.oneWay)) return [];
    return [asNumbers(board, layer, (at) => (board.walls[at] ? Infinity : values[at]))];
  });
  const kinds = board.inFile.oneWay ? asKinds(board) : undefined;
  if (kinds) tables.push(kinds);
  if (tables.length === 0) {
    const name = taggedName(
      board.depth ? ".3dmap" : ".txt",
      board.patch(),
      state.starts,
      state.goals,
    );
    return {
      files: [{ name, content: () => (board.depth ? asVoxelList : asMaze)(board) }],
      words: [name],
    };
  }
  const words = [tables[0].name];
  if (board.heights || !kinds) words.push("--as", board.heights ? "heights" : "costs");
  if (tables.length > 1) words.push("--costs", tables[1].name);
  if (kinds) words.push("--legend", kinds.legend);
  // Missing cells are now walls, so every number that is left is a real one.
  if (state.source.nodata) words.push("--nodata", "nan");
  return { files: tables, words };
}

function asCells(board: Board): Exported {
  const { files, words } = asLayers(board);
  for (const option of ["hex", "wrap"] as const) {
    if (board[option] !== "none") words.push(`--${option}`, board[option]);
  }
  // Three sides also say that an array is a volume, where one of its axes is short.
  const inDoubt = words[0].endsWith(".npy");
  if (inDoubt || board.cellSize.some((side) => side !== 1))
    words.push("--cell-size", board.cellSize.join());
  return { files, words };
}

/** A mark also opens the cells that bear it, so the file serves only while the line names it. */
function fileServes(): boolean {
  const { board, marked, source, starts, goals, view } = state;
  if (view === "fleet") return !board.edited && !source.startMark && !source.goalMark;
  const startsNamed = same(starts, marked.starts) && view !== "field";
  const trip = wantedTrip();
  const goalsNamed = [trip.visit, ...(endsAtGoal(trip) ? [goals] : [])].some((cells) =>
    same(cells, marked.goals),
  );
  return !board.edited && (!source.startMark || startsNamed) && (!source.goalMark || goalsNamed);
}

function axes(): string[] {
  return state.board.depth ? ["x", "y", "z"] : ["x", "y"];
}

function endColumns(): string[] {
  return ["from", "to"].flatMap((end) => axes().map((axis) => `${end}_${axis}`));
}

/** The table of agents is the word after the map. */
function addAgents(result: Exported): void {
  const { floors } = state.board;
  const line = (agent: number): string =>
    [endOf(agent, "starts"), endOf(agent, "goals")].map((cell) => floors.name(cell)).join();
  const name = taggedName("-agents.csv", state.agents);
  const content = (): string => [endColumns().join(), ...everyAgent().map(line), ""].join("\n");
  result.files.push({ name, content });
  result.words.splice(1, 0, name);
}

/** The tables of fences and links, but for those that the map's file has already. */
function addSteps(result: Exported, layer: "fences" | "links"): void {
  const steps = state.board[layer];
  const which = fileServes() ? "painted" : "all";
  if (!steps.some(which)) return;
  const { floors } = state.board;
  const priced = layer === "links";
  const line = ({ from, to, value, oneWay }: Row): string =>
    [floors.name(from), floors.name(to), ...(priced ? [value] : []), oneWay].join();
  const heading = [...endColumns(), ...(priced ? ["cost"] : []), "one_way"].join();
  const name = taggedName(`-${layer}.csv`, steps.paint(), new TextEncoder().encode(which));
  const content = (): string => [heading, ...steps.rows(which).map(line), ""].join("\n");
  result.files.push({ name, content });
  result.words.push(`--${layer}`, name);
}

const PLACE_FLAGS = { starts: "--from", goals: "--to", visit: "--visit" };

function addPlaces(result: Exported, place: Place | "visit", cells: Cells): void {
  const { board, marked, source, view } = state;
  const flag = PLACE_FLAGS[place];
  const asMarked = fileServes() && same(cells, place === "starts" ? marked.starts : marked.goals);
  // A field, and a route with places to visit, take no goals from the map.
  const implied = view !== "field" && (place === "starts" || wantedTrip().visit.length === 0);
  const mark = place === "starts" ? source.startMark : source.goalMark;
  if (asMarked && mark) {
    result.words.push(flag, mark);
  } else if (asMarked && implied) {
    return;
  } else if (cells.length / 2 <= MOST_LISTED) {
    result.words.push(...board.floors.names(cells).flatMap((name) => [flag, name]));
  } else {
    const name = taggedName(`-${place}.csv`, cells);
    const content = (): string => [axes().join(), ...board.floors.names(cells), ""].join("\n");
    result.files.push({ name, content });
    result.words.push(flag, name);
  }
}

/** The map's files, and the words that name them and its places. */
export function exported(): Exported {
  const { board, source } = state;
  const result = fileServes() ? asFile(source) : asCells(board);
  addSteps(result, "fences");
  addSteps(result, "links");
  if (state.view === "fleet") {
    addAgents(result);
    return result;
  }
  if (state.view !== "field") addPlaces(result, "starts", state.starts);
  const trip = wantedTrip();
  if (trip.visit.length > 0) addPlaces(result, "visit", trip.visit);
  if (endsAtGoal(trip)) addPlaces(result, "goals", state.goals);
  else if (trip.ending === "start") result.words.push("--round-trip");
  return result;
}

export function download(name: string, content: Blob): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(content);
  anchor.download = name;
  anchor.click();
  setTimeout(() => {
    URL.revokeObjectURL(anchor.href);
  }, 60_000);
}
