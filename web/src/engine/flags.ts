// The page holds each rule under the name of its flag, and shows messages in the command's words.

import { formatRules, inFlags, parseRules, RULE_TABLE, WayfieldError } from "wayfield/full";
import type * as wayfield from "wayfield/full";
import type { RuleInfo, Rules } from "./types";

const FLAGGED = RULE_TABLE.filter(({ group }) => group).map((rule) => ({
  ...rule,
  flag: inFlags(`\`${rule.name}\``).slice("--".length),
}));

/** The library has this in its queries, but the page shows it among the rules. */
const SMOOTH: RuleInfo = {
  ...{ flag: "smooth", kind: "switch", group: "Moves", form: "", help: "" },
  ...{ least: 0, most: 1, usual: "" },
};

function controlFor({ kind, form }: wayfield.RuleInfo): RuleInfo["kind"] {
  if (form.startsWith("[[")) return "outline";
  if (kind === "choice") return "name";
  if (kind === "row") return "numbers";
  return kind === "rows" ? "list" : kind;
}

export function ruleTable(): RuleInfo[] {
  const usual = formatRules({});
  const lines = FLAGGED.map((rule): RuleInfo => {
    const { name, flag, group, form, help, least, most } = rule;
    return { flag, kind: controlFor(rule), group, form, help, least, most, usual: usual[name] };
  });
  return [...lines, SMOOTH];
}

export function usualRules(grid: wayfield.Grid): Rules {
  const texts = formatRules(grid);
  return Object.fromEntries(FLAGGED.map(({ name, flag }) => [flag, texts[name]]));
}

/** Equal rules have equal keys, where those that are left out are as `usual`. */
export function keyOf(rules: Rules, usual: Rules): string {
  return JSON.stringify(FLAGGED.map(({ flag }) => rules[flag] ?? usual[flag]));
}

export function fromFlags(rules: Rules, usual: Rules): wayfield.Rules {
  const texts = FLAGGED.map(({ name, flag }) => [name, rules[flag] ?? usual[flag]] as const);
  return parseRules(Object.fromEntries(texts));
}

export function isRefusal(error: unknown): error is WayfieldError {
  return error instanceof WayfieldError && error.code === "refused";
}

export function messageOf(error: unknown): string {
  if (!(error instanceof WayfieldError))
    return error instanceof Error ? error.message : String(error);
  if (error.code === "out_of_memory") return "the page is out of memory. Use the command";
  return inFlags(error.message);
}

/** Why the work failed, if it did. */
export function failureOf(work: () => void): string | undefined {
  try {
    work();
  } catch (error) {
    return messageOf(error);
  }
}
