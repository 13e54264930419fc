// Lays out the panes, and redraws what has changed in them.

import { state, watch } from "../model/state";
import { camera } from "../view/camera";
import { caption } from "../view/fleet-words";
import { Ground } from "../view/ground";
import { Pane } from "../view/pane";
import { showShades, showSymbols } from "./key";
import { element, find, make } from "./dom";

const stage = element("#stage");
const sections = [element("#first"), element("#second")];

export const panes = sections.map(
  (section, index) =>
    new Pane(
      index,
      find(".lower", HTMLCanvasElement, section),
      find(".upper", HTMLCanvasElement, section),
    ),
);

export function shownPanes(): Pane[] {
  return panes.slice(0, state.view === "compare" ? 2 : 1);
}

let ground: Ground | undefined;
const stale = { map: false, marks: false };

function draw(): void {
  if (stale.map) showShades((ground ??= new Ground(state.board)).shades);
  if (stale.map) showSymbols();
  for (const pane of shownPanes()) {
    if (stale.map && ground) pane.drawMap(ground);
    if (stale.marks) pane.drawMarks();
  }
  // Each caption keeps close above its map.
  if (stale.map)
    stage.style.setProperty("--gap", `${Math.max(0, Math.round(camera.origin.y) - 14)}px`);
  stale.map = stale.marks = false;
}

function redraw(part: "marks" | "all"): void {
  if (!stale.marks) requestAnimationFrame(draw);
  stale.marks = true;
  stale.map ||= part === "all";
}

/** Where routes come within a frame, a held pin waits for its own, and both are drawn at once. */
function inStep(): boolean {
  return state.holding && state.routes.every(({ seconds }) => seconds < 0.008);
}

/** Two panes go side by side or one above the other, whichever shows the map larger. */
function arrange(): void {
  const { clientWidth: width, clientHeight: height } = stage;
  const captionHeight = element("#first header").clientHeight;
  const beside = camera.fittingScale(width / 2, height - captionHeight);
  const above = camera.fittingScale(width, height / 2 - captionHeight);
  stage.classList.toggle("stacked", above > beside || width < 600);
  sections[1].hidden = state.view !== "compare";
  const { clientWidth, clientHeight } = panes[0].upper;
  camera.resize(clientWidth, clientHeight);
}

function writeCaptions(): void {
  for (const { index } of shownPanes()) {
    const { title, facts } = caption(index);
    find("h2", HTMLElement, sections[index]).textContent = title;
    find("dl", HTMLElement, sections[index]).replaceChildren(
      ...facts.map(([label, value]) =>
        make("div", {}, make("dt", {}, label), make("dd", {}, value)),
      ),
    );
    const answer = state.plan?.status === "found" ? state.plan : state.routes.at(index);
    sections[index].dataset.cost = String(answer?.cost ?? "");
  }
}

export function startStage(): void {
  camera.onChange = () => {
    redraw("all");
  };
  watch(["board", "dark"], () => {
    ground = undefined;
    for (const pane of panes) pane.forget();
  });
  watch(["board"], () => {
    camera.fit();
  });
  watch(["patch"], () => ground?.follow(state.patch.cells));
  watch(["board", "view"], arrange);
  new ResizeObserver(arrange).observe(stage);
  watch(["dark", "patch", "rules", "traces", "field", "step"], camera.onChange);
  watch(["cursor", "side", "anchor", "playing", "tool", "brushSize", "holding"], () => {
    redraw("marks");
  });
  watch(["agents", "chosen", "plan", "moment", "view"], () => redraw("marks"));
  watch(["agents", "plan", "improving", "tick"], writeCaptions);
  watch(["starts", "goals", "trip"], () => {
    if (!inStep()) redraw("marks");
  });
  watch(["routes"], () => {
    if (!inStep() || stale.marks) redraw("marks");
    else for (const pane of shownPanes()) pane.drawMarks();
  });
  watch(["routes", "traces", "field", "step", "view", "busy"], writeCaptions);
  let patience = 0;
  watch(["busy"], () => {
    clearTimeout(patience);
    stage.classList.toggle("slow", false);
    if (state.busy) patience = setTimeout(() => stage.classList.add("slow"), 400);
    stage.ariaBusy = String(state.busy);
  });
}
