// The files that hold the map as it now is, and the command line that reads them.

import type { Cells } from "../engine/types";
import { same, type Board } from "../model/board";
import { state } from "../model/state";

export interface SavedFile {
  name: string;
  content: () => BlobPart;
}

interface Saved {
  files: SavedFile[];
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

function rows({ width, height }: Board, separator: string, text: (at: number) => string): string {
  const row = (y: number): string =>
    Array.from({ length: width }, (_, x) => text(y * width + x)).join(separator);
  return Array.from({ length: height }, (_, y) => row(y) + "\n").join("");
}

function pairs(cells: Cells): string[] {
  return Array.from({ length: cells.length / 2 }, (_, i) => `${cells[2 * i]},${cells[2 * i + 1]}`);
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

function savedMap(): Saved {
  const { board, source } = state;
  if (!board.edited) {
    const words = [fileName()];
    if (source.as) words.push("--as", source.as);
    if (source.legend) words.push("--legend", source.legend);
    return { files: [{ name: fileName(), content: () => source.bytes }], words };
  }
  const tables = (["heights", "costs"] as const).flatMap((layer) => {
    const values = board[layer];
    if (!values) return [];
    const content = (): string =>
      rows(board, ",", (at) => (board.walls[at] ? "inf" : String(values[at])));
    return [{ name: `${stem()}-${layer}.csv`, content }];
  });
  if (tables.length === 0) {
    const name = `${stem()}-edited.txt`;
    return { files: [{ name, content: () => asMaze(board) }], words: [name] };
  }
  const words = [tables[0].name, "--as", board.heights ? "heights" : "costs"];
  if (tables.length > 1) words.push("--costs", tables[1].name);
  return { files: tables, words };
}

function addPlaces(saved: Saved, place: "starts" | "goals"): void {
  const { board, marked, source, view } = state;
  const flag = place === "starts" ? "--from" : "--to";
  const cells = state[place];
  const asMarked = !board.edited && same(cells, marked[place]);
  if (asMarked && place === "starts" && source.marker) {
    saved.words.push(flag, source.marker);
  } else if (asMarked && view !== "field") {
    return;
  } else if (cells.length / 2 <= MOST_LISTED) {
    saved.words.push(...pairs(cells).flatMap((pair) => [flag, pair]));
  } else {
    const name = `${stem()}-${place}.csv`;
    saved.files.push({ name, content: () => ["x,y", ...pairs(cells), ""].join("\n") });
    saved.words.push(flag, name);
  }
}

/** The map's files, and the words that name them and its places. */
export function saved(): Saved {
  const result = savedMap();
  if (state.view !== "field") addPlaces(result, "starts");
  addPlaces(result, "goals");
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
