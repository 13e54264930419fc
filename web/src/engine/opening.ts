// Reads a map and settles its first problem, so that the page always opens on an answer.

import type { Session } from "./session";
import { PATCH_STRIDE, USUAL_RULES } from "./types";
import type { Cells, Changes, Field, Patch, Problem, Reading, Rules, Source } from "./types";

function cellAt(index: number, width: number): Cells {
  return Int32Array.of(index % width, Math.floor(index / width));
}

function farthest(field: Field, width: number): Cells {
  return cellAt(Math.max(0, field.costs.indexOf(field.maxCost)), width);
}

/** The field of an open cell in what is likely the map's largest region. */
function widestField(session: Session, { walls, width }: Reading): Field | undefined {
  const open = walls.reduce((count, wall) => count + 1 - wall, 0);
  let widest: Field | undefined;
  for (const share of [0.5, 0.27, 0.73, 0.41, 0.62, 0.13, 0.88, 0]) {
    const index = walls.indexOf(0, Math.floor(share * walls.length + width / 2) % walls.length);
    if (index < 0 || Number.isFinite(widest?.costs[index])) continue;
    const field = session.fieldTo(cellAt(index, width));
    if (field.reached > (widest?.reached ?? 0)) widest = field;
    if (field.reached > open / 3) break;
  }
  return widest;
}

/** Where the map marks no start or no goal, picks places that are far apart and connected. */
function completePlaces(session: Session, reading: Reading, problem: Problem): void {
  const { width } = reading;
  if (problem.goals.length === 0) {
    const field =
      problem.starts.length > 0 ? session.fieldTo(problem.starts) : widestField(session, reading);
    problem.goals = field ? farthest(field, width) : cellAt(0, width);
  }
  if (problem.starts.length === 0) problem.starts = farthest(session.fieldTo(problem.goals), width);
}

function checkEdits(edits: Patch, { width, height }: Reading): void {
  const inside = (at: number, size: number): boolean =>
    Number.isInteger(at) && at >= 0 && at < size;
  for (let at = 0; at < edits.length; at += PATCH_STRIDE) {
    if (!inside(edits[at], width) || !inside(edits[at + 1], height)) {
      throw new Error(`the link paints ${edits[at]},${edits[at + 1]}, which is off the map`);
    }
  }
}

export function open(
  session: Session,
  source: Source,
  changes: Changes,
): { reading: Reading; problem: Problem } {
  const reading = session.read(source);
  if (changes.edits) {
    checkEdits(changes.edits, reading);
    session.edit(changes.edits);
  }
  const { moves, maxClimb } = reading;
  const rules: Rules = { ...USUAL_RULES, moves, maxClimb, ...changes.rules };
  session.setRules(rules);
  const starts = changes.starts ?? reading.starts;
  const problem = { starts, goals: changes.goals ?? reading.goals, rules };
  completePlaces(session, reading, problem);
  const refusal = session.refusal(problem, "auto");
  if (refusal) throw new Error(refusal);
  return { reading, problem };
}
