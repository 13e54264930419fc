// The ways that a map comes in: an example, an address, or a file that is chosen, dropped or pasted.

import { EXAMPLES, exampleScene } from "../examples/examples";
import { printable } from "../files/exporting";
import { fromFiles, listsAgents, transferred } from "../files/reading";
import { addressed, refreshAddress } from "../keeping/address";
import { sceneOf, works } from "../keeping/keeper";
import type { Stored } from "../keeping/store";
import { openScene, type Scene } from "../model/solver";
import { fail, state, watch, type Stamp } from "../model/state";
import { size } from "../view/words";
import { element, input, make, onClick } from "./dom";
import { openAgents } from "./fleet";
import { isTyping } from "./keyboard";

/** The map gets an entry of its own in the tab's history, so Back returns to the one before it. */
export function openOnward(scene: Promise<Scene>, keep = false): void {
  openScene(scene.then((found) => ({ ...found, onward: true, keep })));
}

function openFiles(files: File[], onDisk: boolean): void {
  if (files.length === 0) return;
  listsAgents(files[0], state.view === "fleet").then((listed) => {
    if (listed && files.length === 1) openAgents(files[0]);
    else openOnward(fromFiles(files, onDisk), true);
  }, fail);
}

/** A saved file that was only opened may be an old one, so it does not stand for its example. */
function standsFor(example: string, source: Stored["source"], { changed }: Stamp): boolean {
  return source.example === example && (changed || !source.savedAs);
}

/** An example comes back as its user last left it. */
async function latestOn(example: string): Promise<Scene> {
  const work = (await works()).find((one) => standsFor(example, one.source, one));
  return work ? sceneOf(work).catch(() => exampleScene(example)) : exampleScene(example);
}

/** The map's file as it was, with none of the user's changes. Those stay among their maps. */
function afresh(): Scene {
  const { source } = state;
  return source.example
    ? exampleScene(source.example)
    : { source: { ...source, savedAs: undefined } };
}

function followAddress(): void {
  const [first] = EXAMPLES.keys();
  const follow = (): void => openScene(addressed().then((scene) => scene ?? exampleScene(first)));
  addEventListener("popstate", follow);
  follow();
  // After a bad link the address names the map that stays. A new tab has none, and gets an example.
  let rescued = false;
  watch(["notice"], () => {
    const { notice, scene } = state;
    if (!notice?.failed) return;
    if (scene || rescued) return refreshAddress();
    rescued = true;
    openScene({ ...exampleScene(first), notice });
  });
}

function listExamples(): void {
  for (const [key, { title }] of EXAMPLES) {
    const chip = make("button", { type: "button" }, title);
    chip.addEventListener("click", () => {
      if (!standsFor(key, state.source, state.stamp)) openOnward(latestOn(key));
    });
    element("#examples").append(chip);
    watch(["source"], () => {
      chip.ariaPressed = String(state.source.example === key);
    });
  }
}

export function startOpening(): void {
  listExamples();
  watch(["board"], () => {
    const { source, board } = state;
    element("#map-name").textContent =
      source.name && `${printable(source.name)} · ${size(board.width, board.height, board.depth)}`;
  });
  onClick("#afresh", () => openOnward(Promise.resolve(afresh())));

  const chooser = input("#file");
  onClick("#open", () => chooser.click());
  chooser.addEventListener("change", () => {
    openFiles([...(chooser.files ?? [])], true);
    chooser.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const data = type === "drop" && event.dataTransfer;
      if (data) openFiles(transferred(data), data.files.length > 0);
    });
  }
  addEventListener("paste", (event) => {
    if (event.clipboardData && !isTyping(event)) openFiles(transferred(event.clipboardData), false);
  });
  followAddress();
}
