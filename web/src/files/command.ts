// The command line that gives the answer on the page.

import { toRun, type RuleInfo } from "../engine/types";
import { readsHeights, stated, whyIdle } from "../model/rules";
import { state } from "../model/state";
import { tripInForce } from "../model/trip";
import { exported, printable } from "./exporting";

const COMMANDS = { search: "route", compare: "compare", field: "field", fleet: "fleet" };

/**
 * A name from a file or a link must stay one word, and never run, when pasted into a shell.
 * Backslashes go outside the quotes too, since fish reads them as escapes inside.
 */
function quoted(text: string): string {
  const word = printable(text);
  return /^[\w.,/-]+$/.test(word) ? word : `'${word.replaceAll(/['\\]/g, "'\\$&'")}'`;
}

function ruleWords({ flag, kind }: RuleInfo): string[] {
  const value = state.rules[flag];
  if (kind === "switch") return value ? [`--${flag}`] : [];
  if (kind !== "list") return [`--${flag}`, value];
  return value.split(" ").flatMap((item) => (item ? [`--${flag}`, item] : []));
}

function headingWords(): string[] {
  const { starts, goals } = tripInForce().headings;
  return Object.entries({ "--start-heading": starts, "--goal-heading": goals }).flatMap(
    ([flag, heading]) => (heading === undefined ? [] : [flag, String(heading)]),
  );
}

export function commandLine(): string {
  const { view, board, refusals } = state;
  const rules = stated().filter(
    (rule) => !whyIdle(rule) && !(rule.flag === "smooth" && view === "field"),
  );
  const words = [
    COMMANDS[view],
    ...exported().words,
    ...headingWords(),
    ...rules.flatMap(ruleWords),
  ];
  // The command warns of heights that no rule reads, unless it is told that this is meant.
  if (board.heights && !readsHeights() && !words.includes("--walk"))
    words.push("--walk", "distance");
  const [algorithm] = state.algorithms;
  if (view === "search" && algorithm !== "auto") {
    words.push("--algorithm", toRun(algorithm, refusals));
  }
  return ["wayfield", ...words.map(quoted)].join(" ");
}
