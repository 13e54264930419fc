// The key to the colours, and a note on whatever would puzzle someone who watches the search.

import { isVehicle } from "../model/rules";
import { state, watch } from "../model/state";
import { showsCliffs, showsFences } from "../view/borders";
import { isDotted } from "../view/dots";
import { fleetRemarks } from "../view/fleet-words";
import { remarks } from "../view/remarks";
import { css, palette, type Colour } from "../view/palette";
import type { Shades } from "../view/shades";
import { number } from "../view/words";
import { element } from "./dom";

const STOPS = 8;

function swatch(selector: string, stops: Colour[]): void {
  element(selector).style.background = `linear-gradient(90deg, ${stops.map(css).join()})`;
}

function between(low: number, high: number): number[] {
  return Array.from({ length: STOPS }, (_, at) => low + ((high - low) * at) / (STOPS - 1));
}

function showRange(layer: "costs" | "heights", range: number[], stops: Colour[]): void {
  element(`#key-${layer}`).hidden = !state.board[layer];
  element(`#key-${layer} span`).textContent = [...new Set(range.map(number))].join(" to ");
  swatch(`#key-${layer} i`, stops);
}

let shown: Shades | undefined;

export function showShades(shades: Shades): void {
  if (shades === shown) return;
  shown = shades;
  const { costs, heights, plain } = shades;
  // The cheap costs get as much of the swatch as the dear ones.
  const costStops = [between(costs[0], Math.min(plain, costs[1])), between(plain, costs[1])]
    .filter((values) => values[0] < values[STOPS - 1])
    .flat();
  showRange(
    "costs",
    costs,
    [costs[0], ...costStops, costs[1]].map((cost) => shades.ofCost(cost)),
  );
  showRange(
    "heights",
    heights,
    between(...heights).map((height) => shades.ofHeight(height)),
  );
}

/** How a search and the cliffs are drawn depends on the zoom, so this follows each drawing. */
export function showSymbols(): void {
  const { board, traces } = state;
  element("#key-cliffs").hidden = !showsCliffs();
  element("#key-fences span").textContent = showsFences() ? "fence" : "fence (zoom in)";
  if (traces.length === 0) return;
  const dotted = traces.map((trace) => isDotted(trace, board));
  element("#key-dots").hidden = !dotted.includes(true);
  element("#key-expanded").hidden = !dotted.includes(false);
}

export function startKey(): void {
  watch(["dark"], () => {
    const { expanded, frontier, field, wall, cliff, dot, fence, oneWay, portal } = palette();
    element("#key-reverse i").style.color = palette().reverse;
    swatch("#key-walls i", [wall, wall]);
    element("#key-cliffs i").style.background = cliff;
    swatch("#key-fences i", [fence, fence]);
    element("#key-one-way i").style.color = oneWay;
    for (const part of ["portals", "seams"]) element(`#key-${part} i`).style.color = portal;
    swatch("#key-dots", [dot, dot]);
    swatch("#key-expanded", expanded);
    swatch("#key-frontier", [frontier, frontier]);
    swatch("#key-field", field);
  });
  watch(["board", "holding", "past"], () => {
    const { walls, fences, links, inFile, wrap } = state.board;
    element("#key-walls").hidden = !walls.includes(1);
    element("#key-fences").hidden = fences.count === 0;
    element("#key-one-way").hidden = !inFile.oneWay && fences.oneWayCount === 0;
    element("#key-portals").hidden = links.all.length === 0;
    element("#key-seams").hidden = wrap === "none";
  });
  watch(["rules"], () => {
    element("#key-reverse").hidden = !isVehicle() || state.rules["reverse-cost"] === "none";
  });
  watch(["trip"], () => {
    element("#key").classList.toggle("unwatched", state.trip.visit.length > 0);
  });
  watch(["field"], () => {
    if (state.field) element("#field-most").textContent = number(state.field.maxCost);
  });
  // The map would move under a held pin if the note below it changed its height.
  watch(["busy", "holding", "improving"], () => {
    if (state.busy || state.holding) return;
    element("#remarks").textContent = (state.view === "fleet" ? fleetRemarks : remarks)().join(" ");
  });
}
