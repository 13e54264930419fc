// What the page knows about the rules. Their list is the library's, and arrives from the worker.

import { makesVehicle, suitsAgent } from "../engine/trip";
import type { RuleInfo, Rules } from "../engine/types";
import { state, watch } from "./state";

export const ruleTable = new Promise<RuleInfo[]>((resolve) => {
  watch(["ruleTable"], () => {
    if (state.ruleTable.length > 0) resolve(state.ruleTable);
  });
});

/** The text as the library would write it, so that equal values have equal texts. */
export function tidy(text: string): string {
  const words = text
    .trim()
    .replaceAll(/\s*,\s*/g, ",")
    .split(/[\s;]+/);
  const part = (one: string): string => (one && Number.isFinite(+one) ? String(+one) : one);
  return words.map((word) => word.split(",").map(part).join()).join(" ");
}

/** The value of a rule that is one number. A limit that is not set is infinite. */
export function amount(flag: string): number {
  return state.rules[flag] === "none" ? Infinity : Number(state.rules[flag]);
}

export function isVehicle(): boolean {
  return makesVehicle(state.rules);
}

/** Whether some rule makes the next step depend on the last. */
export function mindsTurns(): boolean {
  const turning = ({ group }: RuleInfo): boolean => group === "Turns and runs";
  return isVehicle() || state.ruleTable.some((rule) => turning(rule) && isUnusual(rule));
}

export function anyAngle(): boolean {
  return state.rules.moves === "any" && !isVehicle();
}

/** The moves that lead from floor to floor. */
export const FLYING = ["6", "18", "26"];

/** Whether the agent stands on the blocked cells of a volume. */
export function walks(): boolean {
  return state.board.floors.named && amount("headroom") < Infinity;
}

export function flies(): boolean {
  return state.board.floors.named && FLYING.includes(state.rules.moves) && !walks();
}

export function bodySize(): number {
  return isVehicle() || flies() ? 1 : amount("agent-size") || 1;
}

export function isUnusual({ flag, usual }: RuleInfo, rules = state.rules): boolean {
  return (rules[flag] ?? usual) !== usual;
}

/** Whether some rule makes the heights count. */
export function readsHeights(): boolean {
  return state.ruleTable.some(
    (rule) => rule.group === "Heights" && rule.flag !== "z-scale" && isUnusual(rule),
  );
}

const NOT_IN_FLIGHT = ["walk", "walk-table", "z-scale", "diagonal-cost", "agent-size"];

const NOT_FOR_WALKERS = ["leap", "smooth", "z-scale", "agent-size", "radius", "keep-away"];

/** Why nothing would come of a rule, if nothing would. The command refuses those, or warns. */
export function whyIdle({ flag, group }: RuleInfo): string | undefined {
  const { board, rules, view } = state;
  const smoothed = Boolean(rules.smooth) && view !== "field" && view !== "fleet";
  if (!suitsAgent(flag, rules)) return isVehicle() ? "Not for a vehicle" : "Needs a turn radius";
  if (flag === "smooth" && view === "fleet") return "Not for a fleet";
  if (flag === "headroom" && !board.floors.named) return "The map has no floors";
  if (flag === "turn-radius" && board.floors.named) return "Not on floors";
  if (walks() && NOT_FOR_WALKERS.includes(flag)) return "Not for a walker";
  if (flies() && NOT_IN_FLIGHT.includes(flag)) return "Not in flight";
  const climbs = (flies() || walks()) && flag !== "z-scale";
  if (group === "Heights" && flag !== "walk" && !board.heights && !climbs)
    return "The map has no heights";
  if (flag === "smooth" && anyAngle()) return "The legs are straight already";
  if (flag === "charge" && anyAngle()) return "A leg pays for its length in each cell";
  const diagonal = !board.shoved && (anyAngle() || amount("moves") >= 8 || smoothed);
  if (flag === "cut-corners" && !diagonal) return "No diagonals";
}

/** A knight reaches nearly every cell, so its leaps show a route on most maps. */
const KNIGHT = "1,2 2,1 2,-1 1,-2 -1,-2 -2,-1 -2,1 -1,2";

/** The rules with one changed. The engine refuses 0 moves with no leaps, so those two go together. */
export function rulesWith(flag: string, value: string): Rules {
  const { board, fileRules, rules: old } = state;
  const rules = { ...old, [flag]: value };
  if (rules.moves === "0" && !rules.leap) {
    if (flag === "moves") rules.leap = KNIGHT;
    else rules.moves = board.shoved ? "6" : fileRules.moves;
  } else if (flag === "moves" && old.moves === "0" && old.leap === KNIGHT) {
    rules.leap = "";
  }
  // A walker steps to the next column, and needs a limit to its climbs.
  if (flag === "headroom" && value !== "none") {
    if (rules.moves !== "4") rules.moves = "8";
    if (rules["max-climb"] === "none") rules["max-climb"] = String(board.cellSize[2]);
  }
  return rules;
}

/** The rules that something comes of. */
export function inForce(): Rules {
  const active = state.ruleTable.filter((rule) => !whyIdle(rule));
  return Object.fromEntries(active.map(({ flag }) => [flag, state.rules[flag]]));
}

/** At any angle, the rules that choosing each number of moves would give. */
export function rivals(): Rules[] {
  const { charge } = state.rules;
  return anyAngle() ? ["4", "8", "16"].map((moves) => ({ ...inForce(), charge, moves })) : [];
}

/** The rules that a link or a command line must state, whichever format its map is in. */
export function stated(): RuleInfo[] {
  const { rules, fileRules } = state;
  return state.ruleTable.filter(
    (rule) => rule.flag === "moves" || isUnusual(rule, rules) || isUnusual(rule, fileRules),
  );
}
