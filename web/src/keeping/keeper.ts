// Stores the work after each change, and finds it again.

import type { Scene } from "../model/solver";
import { state, update, watch, type Entry, type Stamp } from "../model/state";
import * as store from "./store";
import type { Stored, Work } from "./store";

/** Every change stores the whole undo history again, so only its latest part is kept. */
const MOST_HISTORY_BYTES = 16e6;
/** Of the files that were opened and never changed. Changed work stays until it is forgotten. */
const MOST_UNCHANGED = 10;
const WORK = ["past", "future", "rules"] as const;
const SETTINGS = [...WORK, "view", "algorithms"] as const;

/** What the browser has not yet stored, or has refused, with the keys that it replaces. */
const unstored = new Map<string, { work: Work; replaced: string[] }>();
const otherTabs = new BroadcastChannel("wayfield");

function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function latestPart(entries: Entry[]): Entry[] {
  let bytes = 0;
  const first = entries.findLastIndex(({ after }) => {
    const parts: unknown[] = Object.values("trip" in after ? after.trip : after);
    for (const part of parts) if (ArrayBuffer.isView(part)) bytes += 2 * part.byteLength;
    return bytes > MOST_HISTORY_BYTES;
  });
  return entries.slice(first + 1);
}

async function keep(changed: boolean, time: number): Promise<void> {
  const { source, board, starts, goals, trip, picked, rules, view, algorithms, stamp: old } = state;
  const stamp = { id: old.id, key: randomKey(), time, changed };
  const work: Work = {
    ...{ ...stamp, source, starts, goals, trip, picked, rules, view, algorithms },
    agents: state.agents,
    ...board.strokes(),
    size: [board.width, board.height],
    depth: board.depth,
    past: latestPart(state.past),
    future: latestPart(state.future),
  };
  const replaced = [old.key, ...(unstored.get(old.key)?.replaced ?? [])];
  unstored.delete(old.key);
  unstored.set(work.key, { work, replaced });
  update({ stamp, kept: "soon" });
  try {
    await store.put(work, replaced);
    unstored.delete(work.key);
    otherTabs.postMessage(replaced);
    if (state.stamp === stamp) update({ kept: "yes" });
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    if (state.stamp === stamp) update({ kept: full ? "full" : "unavailable" });
  }
}

/** The work that only this tab holds. */
export function unkept(): Work[] {
  return [...unstored.values()].map(({ work }) => work);
}

/** The latest first. */
export async function works(): Promise<Stored[]> {
  const stored = await store.list().catch(() => []);
  const hidden = [...unstored].flatMap(([key, { replaced }]) => [key, ...replaced]);
  const all = [...unkept(), ...stored.filter(({ key }) => !hidden.includes(key))];
  return all.sort((a, b) => b.time - a.time);
}

export async function sceneOf(stored: Stored): Promise<Scene> {
  const work = unstored.get(stored.key)?.work ?? (await store.load(stored));
  const { id, key, time, changed, ...scene } = work;
  return { ...scene, stamp: { id, key, time, changed } };
}

export async function forget(work: Stamp): Promise<void> {
  const keys = [work.key, ...(unstored.get(work.key)?.replaced ?? [])];
  unstored.delete(work.key);
  // Storage that is unavailable holds nothing to remove.
  await Promise.allSettled(keys.map((key) => store.remove({ ...work, key })));
  if (work.key === state.stamp.key) update({ kept: "no" });
}

async function forgetOldFiles(): Promise<void> {
  const unchanged = (await works()).filter(({ changed }) => !changed);
  for (const work of unchanged.slice(MOST_UNCHANGED)) await forget(work);
}

/** A stamp's time never goes back, even if the clock does. */
function now(): number {
  return Math.max(Date.now(), state.stamp.time + 1);
}

export function startKeeper(): void {
  store.prepare();
  let seen = { ...state };
  watch(["scene"], () => {
    const { scene } = state;
    seen = { ...state };
    if (!scene) return;
    const stamp = scene.stamp ?? { id: randomKey(), key: "", time: Date.now(), changed: false };
    update({ stamp, kept: stamp.key ? "yes" : "no" });
    if (scene.keep || unstored.has(stamp.key)) void keep(stamp.changed, now());
    if (scene.keep) void forgetOldFiles();
  });
  watch([...SETTINGS, "holding"], () => {
    if (state.holding || SETTINGS.every((key) => state[key] === seen[key])) return;
    const changed = state.stamp.changed || WORK.some((key) => state[key] !== seen[key]);
    seen = { ...state };
    if (changed || state.kept !== "no") void keep(changed, now());
  });
  // Another tab has carried this work on and replaced its record, so this tab stores its own.
  otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => {
    const { key, changed, time } = state.stamp;
    if (state.kept === "yes" && !state.holding && data.includes(key)) void keep(changed, time);
  };
}
