// The controls for how the agent moves.

import type { Corners, Rules } from "../engine/types";
import { state, update, watch } from "../model/state";
import { element, find, input, radios } from "./dom";

function change(rules: Partial<Rules>): void {
  update({ rules: { ...state.rules, ...rules } });
}

/** An empty field means `empty`. A value that the field's own limits refuse changes nothing. */
function amount(selector: string, key: "maxClimb" | "agentSize" | "turnCost", empty: number): void {
  const field = input(selector);
  const value = (): number => (field.value === "" ? empty : field.valueAsNumber);
  field.addEventListener("input", () => {
    if (field.checkValidity()) change({ [key]: value() });
  });
  field.addEventListener("change", () => field.reportValidity());
  watch(["rules"], () => {
    const wanted = state.rules[key];
    if (value() !== wanted) field.value = wanted === Infinity ? "" : String(wanted);
  });
}

export function startRules(): void {
  const showMoves = radios("moves", (moves) => change({ moves: Number(moves) }));
  const showCorners = radios("corners", (corners) => change({ cutCorners: corners as Corners }));
  const smooth = input("#smooth");
  smooth.addEventListener("change", () => change({ smooth: smooth.checked }));
  amount("#max-climb", "maxClimb", Infinity);
  amount("#agent-size", "agentSize", 1);
  amount("#turn-cost", "turnCost", 0);

  watch(["rules", "board", "patch"], () => {
    const { rules, board } = state;
    showMoves(String(rules.moves));
    showCorners(rules.cutCorners);
    smooth.checked = rules.smooth;
    const straight = rules.moves === 4 && !rules.smooth;
    find("#corners", HTMLFieldSetElement).disabled = straight;
    element("#corners-note").hidden = !straight;
    input("#max-climb").disabled = !board.heights;
    element("#climb-note").hidden = board.heights !== null;
  });
}
