// The views, the brushes, undo and zoom.

import { redo, undo } from "../model/history";
import { state, update, watch, type Tool, type View } from "../model/state";
import { camera } from "../view/camera";
import { button, element, input, onClick, radios } from "./dom";

const HINTS: Record<Tool, string> = {
  pan: "Drag S or G. Drag elsewhere to move the map.",
  wall: "Drag S or G, or drag to draw walls.",
  cost: "Paint ground that is dearer to cross, or cheaper.",
  raise: "Each stroke raises the ground by 1.",
  lower: "Each stroke lowers the ground by 1.",
  erase: "Clear walls and costs.",
};

export function hint(): string {
  return HINTS[state.tool];
}

export function startToolbar(): void {
  const showView = radios("view", (view) => update({ view: view as View }));
  watch(["view"], () => {
    showView(state.view);
    document.body.dataset.view = state.view;
  });

  const showTool = radios("tool", (tool) => update({ tool: tool as Tool }));
  watch(["board"], () => {
    if (state.board.large) update({ tool: "pan" });
  });
  watch(["tool"], () => {
    showTool(state.tool);
    element("#brush-size-field").hidden = state.tool === "pan";
    element("#brush-cost-field").hidden = state.tool !== "cost";
  });
  const [size, cost] = [input("#brush-size"), input("#brush-cost")];
  size.addEventListener("input", () => update({ brushSize: size.valueAsNumber }));
  cost.addEventListener("input", () => {
    if (cost.checkValidity()) update({ brushCost: cost.valueAsNumber });
  });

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
