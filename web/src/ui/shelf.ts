// The list of the maps that the browser keeps, and the word on whether it keeps this one.

import { EXAMPLES } from "../examples/examples";
import { printable } from "../files/exporting";
import { forget, sceneOf, unkept, works } from "../keeping/keeper";
import type { Stored } from "../keeping/store";
import { state, update, watch, type State } from "../model/state";
import { PATCH_STRIDE } from "../engine/types";
import { counted, size } from "../view/words";
import { element, find, make, onClick } from "./dom";
import { openOnward } from "./opening";

const dialog = find("#shelf", HTMLDialogElement);
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const KEPT: Record<State["kept"], string> = {
  no: "Your changes will be kept in this browser.",
  soon: "Kept in this browser.",
  yes: "Kept in this browser.",
  full: "This browser's storage is full, so your work is not kept.",
  unavailable: "This browser lets the page store nothing, so your work is not kept.",
};

function row(work: Stored): HTMLElement {
  const { source, paint, time, key } = work;
  const title = EXAMPLES.get(source.example ?? "")?.title ?? printable(source.name);
  const facts = [size(...work.size), when.format(time)];
  if (paint.length > 0) facts.unshift(`${counted(paint.length / PATCH_STRIDE, "cell")} painted`);
  if (key === state.stamp.key) facts.unshift("on the page");
  const open = make("button", { className: "work" }, title, make("small", {}, facts.join(" · ")));
  open.addEventListener("click", () => {
    dialog.close();
    if (key !== state.stamp.key) openOnward(sceneOf(work));
  });
  const remove = make("button", { className: "forget" }, "Forget");
  remove.addEventListener("click", () => {
    if (work.changed && remove.textContent === "Forget") remove.textContent = "Forget for good?";
    else void forget(work).then(fill);
  });
  return make("li", {}, open, remove);
}

async function fill(): Promise<void> {
  element("#works").replaceChildren(...(await works()).map(row));
}

function refused(): boolean {
  return state.kept === "full" || state.kept === "unavailable";
}

export function startShelf(): void {
  onClick("#your-maps", () => void fill().then(() => dialog.showModal()));
  let warned = false;
  watch(["kept", "address"], () => {
    const { kept, address } = state;
    const line = element("#kept");
    line.ariaBusy = String(kept === "soon" || address === "soon");
    if (kept === "soon") return;
    line.textContent = KEPT[kept];
    line.classList.toggle("alarm", refused());
    if (kept === "yes") warned = false;
    if (warned || !refused()) return;
    warned = true;
    const room = kept === "full" ? ", or forget some of your maps" : "";
    update({ notice: { text: `${KEPT[kept]} Save it as a file before you leave${room}.` } });
  });
  // The browser asks before the user leaves work that neither it nor the address holds.
  let latestRefused = false;
  watch(["kept"], () => {
    if (state.kept === "yes" || refused()) latestRefused = refused();
  });
  addEventListener("beforeunload", (event) => {
    const linked = state.address === "link" ? state.stamp.key : undefined;
    const atRisk = unkept().filter(({ key, changed }) => changed && key !== linked);
    if (atRisk.some(({ key }) => latestRefused || key !== state.stamp.key)) event.preventDefault();
  });
}
