// The ways that a map comes in: an example, a link, or a file that is chosen, dropped or pasted.

import { EXAMPLES, exampleScene } from "../examples/examples";
import { fromLink } from "../files/link";
import { fromFile } from "../files/reading";
import { printable } from "../files/saving";
import { openScene, shelf, type Scene } from "../model/solver";
import { fail, state, watch } from "../model/state";
import { number } from "../view/words";
import { element, input, make, onClick } from "./dom";
import { isTyping } from "./keyboard";

/** The address then names no map, since it would name another. */
function openOwn(scene: Scene): void {
  history.replaceState(null, "", location.pathname + location.search);
  openScene(scene);
}

function openFile(file: File | undefined): void {
  if (file) fromFile(file).then((source) => openOwn({ source }), fail);
}

function openTransfer(data: DataTransfer | null): void {
  const text = data?.getData("text/plain");
  openFile(data?.files[0] ?? (text ? new File([text], "pasted.txt") : undefined));
}

function followLink(): void {
  if (location.hash.length > 1) fromLink(location.hash).then(openScene, fail);
}

/** A bad link in a new tab has no map to keep, so the first example goes under its message. */
function openFirstMap(): void {
  const [first] = EXAMPLES.keys();
  if (location.hash.length <= 1) openScene(exampleScene(first));
  followLink();
  let rescued = false;
  watch(["notice"], () => {
    const { notice, source } = state;
    if (rescued || !notice?.error || source.name) return;
    rescued = true;
    openScene({ ...exampleScene(first), notice });
  });
}

function listExamples(): void {
  for (const [key, { title }] of EXAMPLES) {
    const chip = make("button", { type: "button" }, title);
    chip.addEventListener("click", () => openOwn(exampleScene(key)));
    element("#examples").append(chip);
    watch(["source"], () => {
      chip.ariaPressed = String(state.source.example === key);
    });
  }
}

function offerWayBack(): void {
  const chip = make("button", { type: "button", id: "painting" }, "↩ Painting");
  element("#examples").prepend(chip);
  chip.addEventListener("click", () => {
    const painting = shelf.at(-1);
    if (painting) openOwn(painting);
  });
  watch(["board"], () => {
    chip.hidden = shelf.length === 0;
    chip.title = `Go back to ${shelf.at(-1)?.source.name ?? ""}, as you painted it`;
  });
}

export function startOpening(): void {
  listExamples();
  offerWayBack();
  watch(["source"], () => {
    const { source, board } = state;
    const size = `${number(board.width)} × ${number(board.height)}`;
    element("#map-name").textContent = source.name && `${printable(source.name)} · ${size}`;
  });

  const chooser = input("#file");
  onClick("#open", () => chooser.click());
  chooser.addEventListener("change", () => {
    openFile(chooser.files?.[0]);
    chooser.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openTransfer(event.dataTransfer);
    });
  }
  addEventListener("paste", (event) => {
    if (!isTyping(event)) openTransfer(event.clipboardData);
  });
  addEventListener("hashchange", followLink);
  openFirstMap();
}
