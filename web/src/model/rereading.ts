// Reads the map's file again, with other options, and keeps all that its user did to it.

import type { Cells, Hex, Place, Source, Wrap } from "../engine/types";
import { same } from "./board";
import { isUnusual, whyIdle } from "./rules";
import { openScene, type Scene } from "./solver";
import { state } from "./state";

export function currentScene(): Scene {
  const { source, board, picked, trip, agents, view, past, future, stamp } = state;
  const moved = (place: Place): boolean =>
    past.some(
      ({ before, after }) =>
        "starts" in before && "starts" in after && !same(before[place], after[place]),
    );
  // A place that the page chose suited the old reading, so it is chosen again.
  const given = (place: Place): Cells | undefined =>
    same(state[place], picked[place] ?? []) ? undefined : state[place];
  // A rule that was never in force is left to the new reading, which may have a limit of its own.
  const kept = state.ruleTable.filter((rule) => isUnusual(rule) || !whyIdle(rule));
  return {
    ...{ source, starts: given("starts"), goals: given("goals"), trip, agents },
    ...{ view, past, future },
    rules: Object.fromEntries(kept.map(({ flag }) => [flag, state.rules[flag]])),
    ...board.strokes(),
    size: [board.width, board.height],
    loose: (["starts", "goals"] as const).filter((place) => !moved(place)),
    stamp: { ...stamp, changed: true },
    keep: true,
  };
}

/** What each file was seen to have before its user changed it, so that going back restores it. */
const seen = new WeakMap<Source["bytes"], { hex?: Hex; wrap?: Wrap; squareMoves?: string }>();

export function reshape(option: "hex" | "wrap", value: string): void {
  const { source, board, starts, goals, picked } = state;
  const scene = currentScene();
  const own = { ...seen.get(source.bytes), ...(!source[option] && { [option]: board[option] }) };
  if (!board.shoved) own.squareMoves = state.rules.moves;
  seen.set(source.bytes, own);

  let { moves } = state.rules;
  if (option === "hex" && moves !== "0") moves = value === "none" ? (own.squareMoves ?? "8") : "6";
  openScene({
    ...{ ...scene, starts, goals, picked, loose: [] },
    source: { ...source, [option]: value === own[option] ? undefined : value },
    rules: { ...scene.rules, moves },
  });
}
