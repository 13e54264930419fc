// Keeps the address on the work as it now is, and opens what an address stands for.
// Each entry of the tab's history also carries the work's stamp, which leads to its undo history.

import { fromLink, toLink } from "../files/link";
import type { Scene } from "../model/solver";
import { state, update, watch, type Stamp } from "../model/state";
import { sceneOf, works } from "./keeper";

/** Browsers ignore or refuse changes of address that come more often than ten a second. */
const PAUSE_MS = 120;

let stale = false;
let writing = false;

/**
 * Chromium drops an entry's stamp if the address changes just as a reload begins. So the tab also
 * notes its latest stamp, and this returns the one that it had.
 */
function noteInTab(stamp: Stamp | null): Stamp | null {
  try {
    const noted = JSON.parse(sessionStorage.getItem("wayfield-stamp") ?? "null") as Stamp | null;
    sessionStorage.setItem("wayfield-stamp", JSON.stringify(stamp));
    return noted;
  } catch {
    return null; // A browser that refuses this keeps no work either.
  }
}

function justReloaded(): boolean {
  const navigation = performance.getEntriesByType("navigation").at(0) as
    PerformanceNavigationTiming | undefined;
  return !state.scene && navigation?.type === "reload";
}

async function write(): Promise<void> {
  writing = true;
  while (stale && !state.holding) {
    stale = false;
    const link = await toLink();
    if (stale) continue;
    // A map that is too large for a link leaves the address bare.
    history.replaceState(state.stamp, "", link ?? location.pathname + location.search);
    update({ address: link ? "link" : "bare" });
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  writing = false;
}

export function refreshAddress(): void {
  if (!state.scene) return;
  noteInTab(state.stamp);
  stale = true;
  update({ address: "soon" });
  if (!writing) void write();
}

export function startAddress(): void {
  watch(["scene"], () => {
    if (state.scene?.onward)
      history.pushState(state.stamp, "", location.pathname + location.search);
  });
  watch(["scene", "stamp", "view", "algorithms", "holding"], refreshAddress);
}

/** The work that the address stands for; for a bare one, the latest. There may be none. */
export async function addressed(): Promise<Scene | undefined> {
  const { hash } = location;
  const noted = noteInTab(null);
  const stamp = (justReloaded() && noted) || (history.state as Stamp | null);
  const linked = hash.length > 1;
  if (linked && !stamp) return fromLink(hash.slice(1));

  const related = (await works()).filter(({ id }) => !stamp || id === stamp.id);
  // A record that is older than the address is one that the browser had no room to replace.
  const found =
    related.find(({ key }) => key === stamp?.key) ??
    related.find(({ time }) => !linked || time >= (stamp?.time ?? 0));
  const scene = found && (await sceneOf(found).catch(() => undefined));
  if (!scene && linked) return fromLink(hash.slice(1));
  if (stamp && !scene) throw new Error("The map that was here is no longer kept in this browser.");
  if (stamp && found && scene && found.time < stamp.time) {
    scene.notice = { text: "The browser did not keep your latest changes to this map." };
  }
  return scene;
}
