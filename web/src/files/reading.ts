// What the files that a user opens stand for. The engine gets a map's bytes as they are.

import type { Source } from "../engine/types";
import type { Scene } from "../model/solver";
import { fromSaved, isSaved, MOST_FILE_BYTES } from "./link";

export async function sourceOf(file: File, onDisk: boolean): Promise<Source> {
  const { name, size } = file;
  if (size > MOST_FILE_BYTES) {
    throw new Error(
      `${name}: is over ${MOST_FILE_BYTES / 1e6} MB, too large for the page. Use the command`,
    );
  }
  return { name, onDisk, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Two layers are told apart by their names, as the page gives them for the command. */
function fromLayers(sources: Source[]): Scene {
  const layerOf = ({ name }: Source): string | undefined =>
    name
      .toLowerCase()
      .match(/height|cost/g)
      ?.at(-1);
  const [heights, costs] = ["height", "cost"].map((layer) =>
    sources.find((source) => layerOf(source) === layer),
  );
  if (sources.length > 2 || !heights || !costs) {
    throw new Error(
      'Open one map at a time, or two files with "heights" and "costs" in their names.',
    );
  }
  return { source: { ...heights, as: "heights" }, costs: { ...costs, as: "costs" } };
}

/** A scenario, or where a fleet is on show, a table whose first line names a start's column. */
export async function listsAgents(file: File, forFleet: boolean): Promise<boolean> {
  if (/\.(3d)?scen$/i.test(file.name)) return true;
  return forFleet && /^.*\b(from|start)[_ ]?x\b/i.test(await file.slice(0, 1000).text());
}

export async function fromFiles(files: File[], onDisk: boolean): Promise<Scene> {
  const sources = await Promise.all(files.map((file) => sourceOf(file, onDisk)));
  if (sources.length > 1) return fromLayers(sources);
  return isSaved(sources[0]) ? fromSaved(sources[0]) : { source: sources[0], unseen: true };
}

/**
 * A spreadsheet puts its cells on the clipboard as text and as a picture, and the text is the map.
 * Beside a copied file or picture, the text is only its name or its address.
 */
export function transferred(data: DataTransfer): File[] {
  const files = [...data.files];
  const text = data.getData("text/plain");
  const cells = /[\t\n]/.test(text.trim()) && files.every(({ name }) => !text.includes(name));
  const pictured = cells && files.every(({ type }) => type.startsWith("image/"));
  return text && (files.length === 0 || pictured) ? [new File([text], "pasted.txt")] : files;
}
