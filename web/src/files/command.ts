// The command line that gives the answer on the page.

import { toRun } from "../engine/types";
import { state } from "../model/state";
import { exported, printable } from "./exporting";

const COMMANDS = { search: "route", compare: "compare", field: "field" };

/**
 * A name from a file or a link must stay one word, and never run, when pasted into a shell.
 * Backslashes go outside the quotes too, since fish reads them as escapes inside.
 */
function quoted(text: string): string {
  const word = printable(text);
  return /^[\w.,/-]+$/.test(word) ? word : `'${word.replaceAll(/['\\]/g, "'\\$&'")}'`;
}

export function commandLine(): string {
  const { rules, view, board, refusals } = state;
  const words = [COMMANDS[view], ...exported().words, "--moves", String(rules.moves)];
  const smoothed = rules.smooth && view !== "field";
  // The command warns of a corner rule that nothing can follow.
  if (rules.cutCorners !== "never" && (rules.moves !== 4 || smoothed)) {
    words.push("--cut-corners", rules.cutCorners);
  }
  if (board.heights) {
    // The command warns of heights that no rule reads, unless it is told that this is meant.
    if (rules.maxClimb === Infinity) words.push("--walk", "distance");
    words.push("--max-climb", rules.maxClimb === Infinity ? "none" : String(rules.maxClimb));
  }
  if (rules.agentSize !== 1) words.push("--agent-size", String(rules.agentSize));
  if (rules.turnCost !== 0) words.push("--turn-cost", String(rules.turnCost));
  if (smoothed) words.push("--smooth");
  const [algorithm] = state.algorithms;
  if (view === "search" && algorithm !== "auto") {
    words.push("--algorithm", toRun(algorithm, refusals));
  }
  return ["wayfield", ...words.map(quoted)].join(" ");
}
