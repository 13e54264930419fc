// The list of the maps that the browser keeps, and the word on whether it keeps this one.

import { Floors } from "../engine/floors";
import { endsAtGoal } from "../engine/trip";
import { EXAMPLES } from "../examples/examples";
import { printable } from "../files/exporting";
import { forget, sceneOf, unkept, works } from "../keeping/keeper";
import type { Stored } from "../keeping/store";
import { agentCount } from "../model/agents";
import { isUnusual } from "../model/rules";
import { state, update, watch, type State } from "../model/state";
import { PATCH_STRIDE, type Cells } from "../engine/types";
import { counted, ENDS, headingTitle, ruleTitle, size } from "../view/words";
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

/** What tells this work from others on the same map. */
function particulars(work: Stored): string[] {
  const { source, paint, fences, links, starts, goals, trip, rules } = work;
  const { as, legend, nodata, hex, wrap, savedAs } = source;
  const floors = new Floors({ width: work.size[0], height: work.size[1], depth: work.depth });
  const place = (cells: Cells, noun: string, heading?: number): string =>
    (cells.length === 2 ? floors.names(cells).join() : counted(cells.length / 2, noun)) +
    (heading === undefined ? "" : ` facing ${headingTitle(heading)}`);
  const end = endsAtGoal(trip) ? place(goals, "goal", trip.headings.goals) : ENDS[trip.ending];
  return [
    paint.length > 0 ? `${counted(paint.length / PATCH_STRIDE, "cell")} painted` : "not painted",
    fences?.length && "fences",
    links?.length && "portals",
    savedAs && `from the saved file ${printable(savedAs)}`,
    as && `read as ${as}`,
    legend && `legend ${printable(legend.length > 40 ? `${legend.slice(0, 40)}…` : legend)}`,
    nodata && `no-data ${printable(nodata)}`,
    hex && hex !== "none" && `hexagons ${printable(hex)}`,
    wrap && wrap !== "none" && `wraps in ${printable(wrap)}`,
    work.agents?.length && counted(agentCount(work.agents), "agent"),
    `${place(starts, "start", trip.headings.starts)} to ${end}`,
    trip.visit.length > 0 && `${counted(trip.visit.length / 2, "place")} to visit`,
    rules.moves === "any" ? "any angle" : `${rules.moves} moves`,
    ...state.ruleTable
      .filter((rule) => rule.flag !== "moves" && isUnusual(rule, rules))
      .map(({ flag, kind }) => ruleTitle(flag) + (kind === "switch" ? "" : ` ${rules[flag]}`)),
  ].filter((fact): fact is string => Boolean(fact));
}

function row(work: Stored): HTMLElement {
  const { source, changed, time, key } = work;
  const title = EXAMPLES.get(source.example ?? "")?.title ?? printable(source.name);
  const facts = [
    size(...work.size, work.depth),
    `${changed ? "changed" : "opened"} ${when.format(time)}`,
  ];
  if (key === state.stamp.key) facts.unshift("on the page");
  const lines = [particulars(work), facts].map((line) => make("small", {}, line.join(" · ")));
  const open = make("button", { className: "work" }, title, ...lines);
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
