// The work that the browser keeps, in IndexedDB. Each call rejects if the browser refuses it.

import type { Agents } from "../engine/fleet";
import { DIRECT } from "../engine/trip";
import type { Changes, Picked, Problem, Rules, Source } from "../engine/types";
import type { Entry, Showing, Stamp } from "../model/state";

/** Of the database and of its records. Work of every earlier version must still open. */
const VERSION = 1;

/**
 * A record is never overwritten. Each change is put under a new key and removes the record that it
 * grew from, so two tabs that change the same work end with one record each.
 */
export interface Work extends Stamp, Problem, Showing, Required<Pick<Changes, "paint" | "size">> {
  source: Source;
  /** The number of floors, among which the rows of `size` are shared. */
  depth?: number;
  picked?: Picked;
  agents?: Agents;
  fences?: Changes["fences"];
  links?: Changes["links"];
  past: Entry[];
  future: Entry[];
}

/** A file may be large, so it is stored apart from the records, and once for them all. */
export type Stored = Omit<Work, "source"> & { source: Omit<Source, "bytes"> };

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error());
  });
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("wayfield", VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("works", { keyPath: "key" }).createIndex("id", "id");
    request.result.createObjectStore("files");
  };
  const opened = await result(request);
  // A later version of the page, in another tab, must not wait for this one to close.
  opened.onversionchange = () => opened.close();
  opened.onclose = () => (database = undefined);
  return opened;
}

/** The ids of the work whose file this tab has stored or loaded. */
const filed = new Set<string>();
let database: Promise<IDBDatabase> | undefined;

/** Connects ahead of the first change, which the user may follow with a reload at once. */
export function prepare(): void {
  (database ??= connect()).catch(() => undefined); // Each later call reports the failure.
}

async function transact<T>(
  mode: IDBTransactionMode,
  act: (works: IDBObjectStore, files: IDBObjectStore) => T | Promise<T>,
): Promise<T> {
  const transaction = (await (database ??= connect())).transaction(["works", "files"], mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error());
  });
  const acted = async (): Promise<T> =>
    act(transaction.objectStore("works"), transaction.objectStore("files"));
  return (await Promise.all([acted(), ended]))[0];
}

/** The first records have numbers for rules, under names such as `maxClimb`. */
function asTexts(rules: Record<string, string | number | boolean>): Rules {
  const texts = Object.entries(rules).map(([name, value]) => [
    name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`),
    value === Infinity ? "none" : value === false ? "" : String(value),
  ]);
  return Object.fromEntries(texts) as Rules;
}

export async function list(): Promise<Stored[]> {
  const all = await transact("readonly", (works) => result(works.getAll() as IDBRequest<Stored[]>));
  // Earlier records have no trip.
  return all.map((stored) => ({ ...{ trip: DIRECT }, ...stored, rules: asTexts(stored.rules) }));
}

export async function load(stored: Stored): Promise<Work> {
  const bytes = await transact("readonly", (_, files) =>
    result(files.get(stored.id) as IDBRequest<Source["bytes"] | undefined>),
  );
  if (!bytes) throw new Error(`${stored.source.name} is no longer kept in this browser.`);
  filed.add(stored.id);
  return { ...stored, source: { ...stored.source, bytes } };
}

export async function put(work: Work, replaced: string[]): Promise<void> {
  const { bytes, ...source } = work.source;
  await transact("readwrite", (works, files) => {
    if (!filed.has(work.id)) files.put(bytes, work.id);
    works.put({ ...work, source });
    for (const key of replaced) works.delete(key);
    works.transaction.commit(); // It then ends even if the page is left at once.
  });
  filed.add(work.id);
  // The user may have forgotten this work since, in any tab, and its file with it.
  try {
    await transact("readwrite", async (_, files) => {
      if ((await result(files.count(work.id))) === 0) files.put(bytes, work.id);
    });
  } catch (error) {
    await remove(work);
    throw error;
  }
}

export function remove({ id, key }: Stamp): Promise<void> {
  return transact("readwrite", async (works, files) => {
    works.delete(key);
    if ((await result(works.index("id").count(id))) === 0) files.delete(id);
  });
}
