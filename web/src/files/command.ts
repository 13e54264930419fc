// The command line that gives the answer on the page.

import { state } from "../model/state";
import { saved } from "./saving";

const COMMANDS = { search: "route", compare: "compare", field: "field" };

/** A name from a file or a link must stay one word, and never run, when pasted into a shell. */
function quoted(text: string): string {
  const word = text.replaceAll(/\p{Cc}/gu, "?");
  return /^[\w.,/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function commandLine(): string {
  const { rules, view, board, refusals } = state;
  const words = [COMMANDS[view], ...saved().words, "--moves", String(rules.moves)];
  if (rules.cutCorners !== "never") words.push("--cut-corners", rules.cutCorners);
  if (board.heights) {
    words.push("--max-climb", rules.maxClimb === Infinity ? "none" : String(rules.maxClimb));
  }
  if (rules.agentSize !== 1) words.push("--agent-size", String(rules.agentSize));
  if (rules.turnCost !== 0) words.push("--turn-cost", String(rules.turnCost));
  if (rules.smooth && view !== "field") words.push("--smooth");
  const [algorithm] = state.algorithms;
  if (view === "search" && algorithm !== "auto") {
    words.push("--algorithm", refusals[algorithm] ? "astar" : algorithm);
  }
  return ["wayfield", ...words.map(quoted)].join(" ");
}
