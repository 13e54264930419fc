// The choice of squares or hexagons, and of the edges that wrap.

import { reshape } from "../model/rereading";
import { state, watch } from "../model/state";
import { find } from "./dom";

export function startLattice(): void {
  for (const option of ["hex", "wrap"] as const) {
    const menu = find(`#${option}`, HTMLSelectElement);
    menu.addEventListener("change", () => reshape(option, menu.value));
    // A choice that is refused brings a notice, and the menu then goes back.
    watch(["board", "notice"], () => {
      menu.value = state.board[option];
      menu.hidden = state.board.floors.named;
    });
  }
}
