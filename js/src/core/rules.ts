// Passes rules to and from the engine, by the table that was generated from the engine's own.

import { RULE_FORMS, type Rules } from "../generated/rules.js";
import { handleFrom } from "./calls.js";
import { choice, each, only } from "./checks.js";
import { c } from "./engine.js";
import { out, scope, temporary } from "./memory.js";
import { getList, getNumber, getRows, hasArray, rowOf, setArray } from "./properties.js";
import { setList, setNumber, setText } from "./properties.js";

export const RULE_NAMES = Object.keys(RULE_FORMS);
/** The number that `moves: "any"` is read back as. */
const ANY_ANGLE = 360;

function setRule(handle: number, name: string, value: unknown): void {
  const { kind, choices, columns = [], optional } = RULE_FORMS[name];
  const row = (numbers: unknown, label: string): number[] => rowOf(numbers, label, columns);
  if (value === null && optional) setText(handle, name, "none");
  else if (choices && (kind === "choice" || choices.includes(value as string))) {
    setText(handle, name, choices[choice(value, name, choices)]);
  } else if (kind === "list") setList(handle, name, value);
  else if (kind === "row") setArray(handle, name, row(value, name));
  else if (kind === "rows") setArray(handle, name, each(value, name, row).flat());
  else setNumber(handle, name, value);
}

function getRule(handle: number, name: string): unknown {
  const { kind, choices, columns = [] } = RULE_FORMS[name];
  if (kind === "list" || kind === "row") return getList(handle, name);
  if (kind === "rows") {
    return getRows(handle, name, columns.length).map((row) => row.filter((one) => !isNaN(one)));
  }
  const value = getNumber(handle, name);
  if (isNaN(value)) return null;
  if (kind === "choice") return choices?.[value];
  return choices && value === ANY_ANGLE ? choices[0] : value;
}

/** Checks a user's rules, and makes a handle of them that lasts until the end of the scope. */
export function rulesIn(value: unknown): number {
  const rules = only(value, "rules", RULE_NAMES);
  const handle = temporary(handleFrom(c.wayfield_rules_new(out)));
  for (const name of RULE_NAMES) if (rules[name] !== undefined) setRule(handle, name, rules[name]);
  return handle;
}

/** The same for use on a grid, where the prices of classes that it lacks would be ignored. */
export function rulesOn(grid: number, value: unknown): number {
  const handle = rulesIn(value);
  const prices = getList(handle, "classCosts");
  const isOwn = (): boolean => String(prices) === String(getList(grid, "classCosts"));
  if (prices.length > 1 && !hasArray(grid, "classes") && !isOwn()) {
    throw new TypeError("classCosts needs a grid with classes. Make it from { classes }");
  }
  return handle;
}

/** Reads a handle of rules. */
export const rulesAt = (handle: number): Required<Rules> =>
  Object.fromEntries(RULE_NAMES.map((name) => [name, getRule(handle, name)])) as Required<Rules>;

/** The rules of a grid, a pathfinder or an index. */
export const rulesOf = (owner: number): Required<Rules> =>
  scope(() => rulesAt(temporary(handleFrom(c.wayfield_rules_of(owner, out)))));
