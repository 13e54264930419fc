// Rules and messages in the command's words.

import { check, handleFrom } from "./core/calls.js";
import { only, text } from "./core/checks.js";
import { c } from "./core/engine.js";
import { nameOf, out, scope, temporary, textIn } from "./core/memory.js";
import { textFrom } from "./core/properties.js";
import { RULE_NAMES, rulesAt, rulesIn } from "./core/rules.js";
import type { Rules } from "./generated/rules.js";
import { Handle } from "./handle.js";
import type { Grid } from "./grid.js";
import type { Pathfinder } from "./pathfinder.js";

/** Each rule as the text that its flag takes. Spaces separate the values of a flag that repeats. */
export type RuleTexts = Record<keyof Rules, string>;

/** Reads rules from texts such as `{ leaps: "1,2 2,1" }`. It gives only the rules that are named. */
export function parseRules(texts: Partial<RuleTexts>): Rules {
  const given = only(texts, "texts", RULE_NAMES);
  const names = Object.keys(given).filter((name) => given[name] !== undefined);
  return scope(() => {
    const handle = temporary(handleFrom(c.wayfield_rules_new(out)));
    for (const name of names) {
      check(c.wayfield_rules_parse(handle, nameOf(name), textIn(text(given[name], name))));
    }
    const all = Object.entries(rulesAt(handle));
    return Object.fromEntries(all.filter(([name]) => names.includes(name)));
  });
}

/** Writes every rule as text. Those that are left out of `rules` have their defaults. */
export function formatRules(rules: Rules | Grid | Pathfinder): RuleTexts {
  return scope(() => {
    const handle =
      rules instanceof Handle
        ? temporary(handleFrom(c.wayfield_rules_of(rules.id, out)))
        : rulesIn(rules);
    const format = (name: string): string =>
      textFrom((to, room) => c.wayfield_rules_format(handle, nameOf(name), to, room, out));
    return Object.fromEntries(RULE_NAMES.map((name) => [name, format(name)])) as RuleTexts;
  });
}

/** Words a message as the command would, so that `maxClimb` in backticks becomes `--max-climb`. */
export function inFlags(message: string): string {
  const inSnakeCase = text(message, "message").replace(/`[a-z][a-zA-Z]*`/g, (name) =>
    name.replace(/[A-Z]/g, "_$&").toLowerCase(),
  );
  return textFrom((to, room) => c.wayfield_message_in_flags(textIn(inSnakeCase), to, room, out));
}
