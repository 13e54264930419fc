import { flagFrom } from "./core/calls.js";
import { number, only, wrong } from "./core/checks.js";
import { c } from "./core/engine.js";
import { out } from "./core/memory.js";

/**
 * How much work one call of `run` may do: about so many `milliseconds`, or so many `expansions` of
 * cells. A budget of 0 does nothing. Expansions give the same result on every machine,
 * which a lockstep game needs.
 */
export type Budget = { milliseconds: number } | { expansions: number };

/**
 * Runs a search, a planner or a live field, and returns whether it is done.
 * @internal
 */
export function spend(id: number, budget: unknown = { expansions: Infinity }): boolean {
  const forms = "{ milliseconds } or { expansions }";
  if (typeof budget !== "object") throw wrong("the budget", forms, budget);
  const { milliseconds, expansions } = only(budget, "the budget", ["milliseconds", "expansions"]);
  const timed = expansions === undefined;
  if (timed === (milliseconds === undefined)) throw new TypeError(`give either ${forms}`);
  // What is left of a frame is often negative.
  return flagFrom(
    timed
      ? c.wayfield_run(id, Math.max(number(milliseconds, "milliseconds"), 0) / 1000, out)
      : c.wayfield_advance(id, number(expansions, "expansions"), out),
  );
}
