// The choice of algorithm for each pane. One that cannot be exact is disabled, with the reason.

import { toRun, type Algorithm } from "../engine/types";
import { state, update, watch } from "../model/state";
import { TITLES, unflagged } from "../view/words";
import { element, make, radios } from "./dom";

const NOTES: [Algorithm, string][] = [
  ["astar", "Heads for the goal, led by an estimate."],
  ["dijkstra", "Uniform-cost search: spreads by cost."],
  ["bfs", "Spreads one step at a time."],
  ["jps", "Skips from corner to corner."],
  ["auto", "Whichever the engine picks."],
];

/** The engine's reason, without the name before it or the flag after it. */
function reason(refusal: string): string {
  const text = refusal
    .replace(/^\w+ as the --algorithm cannot go with a --turn-radius.*/, "Not for a vehicle.")
    .replace(/^\w+ is exact/, "Exact")
    .replace(/;.*/, ".")
    .replace("are links", "are portals")
    .replace(/are --leap\b/, "are leaps");
  return unflagged(text);
}

export function startAlgorithms(): void {
  for (const [algorithm, usual] of NOTES) {
    const title = TITLES[algorithm];
    const note = make("small", { id: `about-${algorithm}` });
    const choices = ["first", "second"].map((name) =>
      make("input", { type: "radio", name, value: algorithm, id: `${name}-${algorithm}` }),
    );
    choices[1].ariaLabel = `${title} in the second pane`;
    const label = make("label", { htmlFor: choices[0].id }, make("b", {}, title), note);
    element("#algorithms").append(
      make("div", { className: "choice" }, choices[0], label, choices[1]),
    );
    watch(["refusals"], () => {
      const refusal = state.refusals[algorithm];
      const text = refusal ? reason(refusal) : usual;
      if (note.textContent !== text) note.textContent = text;
      for (const choice of choices) choice.disabled = refusal !== undefined;
    });
  }

  const shows = ["first", "second"].map((name, pane) =>
    radios(name, (value) => {
      const algorithms = state.algorithms.with(pane, value as Algorithm);
      update({ algorithms: [algorithms[0], algorithms[1]] });
    }),
  );
  watch(["algorithms", "refusals"], () => {
    state.algorithms.forEach((chosen, pane) => shows[pane](toRun(chosen, state.refusals)));
  });
}
