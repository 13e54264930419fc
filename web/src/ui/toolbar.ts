// The views, the brushes, undo and zoom.

import { showView } from "../model/agents";
import { redo, undo } from "../model/history";
import { isVehicle } from "../model/rules";
import { hasSize, state, update, watch, type Tool, type View } from "../model/state";
import { camera } from "../view/camera";
import { button, element, find, input, onClick, radios } from "./dom";

const HINTS: Record<Tool, string> = {
  pan: "Drag S or G. Drag elsewhere to move the map.",
  wall: "Drag S or G, or drag to draw walls.",
  cost: "Paint ground that is dearer to cross, or cheaper.",
  raise: "Each stroke raises the ground by 1.",
  lower: "Each stroke lowers the ground by 1.",
  fence: "Click a side of a cell, or drag along the sides.",
  portal: "Drag from one cell to another, or choose each in turn.",
  visit: "Click to add a place to visit, or to take one away. Drag to move it.",
  agent: "Drag from a start to a goal to add an agent. Click one to choose it, or drag its ends.",
  erase: "Clear walls, costs, fences and portals.",
};

export function hint(): string {
  if (state.view === "fleet" && state.tool === "wall") return "Draw walls, and the plan is mended.";
  if (state.view === "fleet" && state.tool === "pan") return "Drag to move the map.";
  const drives = isVehicle() && (state.tool === "pan" || state.tool === "wall");
  return drives ? "Drag the vehicle or its goal, and turn each by its arrow." : HINTS[state.tool];
}

/** The page holds the first tool's button, and the others are made like it. */
function addTools(): void {
  const first = element("#tools label");
  for (const tool of Object.keys(HINTS).slice(1)) {
    const label = first.cloneNode(true) as HTMLElement;
    find("input", HTMLInputElement, label).value = tool;
    find("use", SVGUseElement, label).setAttribute("href", `icons.svg#${tool}`);
    find("span", HTMLElement, label).textContent = tool[0].toUpperCase() + tool.slice(1);
    element("#tools").append(label);
  }
}

export function startToolbar(): void {
  addTools();
  const checkView = radios("view", (view) => showView(view as View));
  watch(["view"], () => {
    checkView(state.view);
    if (state.tool === (state.view === "fleet" ? "visit" : "agent")) update({ tool: "wall" });
    document.body.dataset.view = state.view;
  });

  const showTool = radios("tool", (tool) => update({ tool: tool as Tool, anchor: null }));
  // A narrow window shows only the brushes' icons.
  for (const label of element("#tools").querySelectorAll("label")) {
    label.title = label.textContent.trim();
  }
  watch(["board"], () => {
    if (state.board.large) update({ tool: "pan" });
  });
  watch(["tool"], () => {
    showTool(state.tool);
    element("#brush-size-field").hidden = !hasSize(state.tool);
    element("#portal-cost-field").hidden = state.tool !== "portal";
    element("#one-way-field").hidden = state.tool !== "portal" && state.tool !== "fence";
    element("#brush-cost-field").hidden = state.tool !== "cost";
  });
  const [size, oneWay] = [input("#brush-size"), input("#one-way")];
  oneWay.addEventListener("change", () => update({ oneWay: oneWay.checked }));
  size.addEventListener("input", () => update({ brushSize: size.valueAsNumber }));
  for (const [key, cost] of [
    ["brushCost", input("#brush-cost")],
    ["portalCost", input("#portal-cost")],
  ] as const) {
    cost.addEventListener("input", () => {
      if (cost.checkValidity()) update({ [key]: cost.valueAsNumber });
    });
  }

  onClick("#undo", undo);
  onClick("#redo", redo);
  watch(["past", "future"], () => {
    button("#undo").disabled = state.past.length === 0;
    button("#redo").disabled = state.future.length === 0;
  });
  onClick("#zoom-in", () => camera.zoom(1.5));
  onClick("#zoom-out", () => camera.zoom(1 / 1.5));
  onClick("#zoom-fit", () => camera.fit());
}
