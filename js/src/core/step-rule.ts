// Lets the engine call a user's `stepCost`.

import type { Size } from "../cell.js";
import type { Step } from "../query.js";
import { check, orNaN } from "./calls.js";
import { cellsAt } from "./cells.js";
import { number, wrong } from "./checks.js";
import { c } from "./engine.js";
import { doubles, ints } from "./memory.js";
import type { Setter } from "./properties.js";

type StepCost = (step: Step) => number;

// A function often refers to the search that runs it, and a strong reference here would keep that
// search for good. So whatever outlasts the call must hold the function itself.
const byContext = new Map<number, WeakRef<StepCost>>();
const contexts = new WeakMap<StepCost, number>();
const forgotten = new FinalizationRegistry<number>((context) => byContext.delete(context));
let count = 0;

export const setStepCost: Setter = (handle, name, value, { isVolume }) => {
  if (typeof value !== "function") throw wrong(name, "a function", value);
  const rule = value as StepCost;
  let context = contexts.get(rule);
  if (!context) {
    contexts.set(rule, (context = ++count));
    byContext.set(context, new WeakRef(rule));
    forgotten.register(rule, context);
  }
  // The lowest bit tells whether cells have a z.
  check(c.wayfield_set_step_rule(handle, c.host_step_rule(), 2 * context + +isVolume));
};

/** What the engine imports. A price of NaN ends its search. */
export function priceStep(address: number, context: number): number {
  return orNaN(() => {
    const [from, to] = cellsAt(address, 2, { isVolume: context % 2 === 1 } as Size);
    const memory = doubles();
    const at = (address >> 3) + 3;
    const link = ints()[(address >> 2) + 16];
    const step: Step = {
      from,
      to,
      length: memory[at],
      cost: memory[at + 1],
      rise: memory[at + 2],
      way: [memory[at + 3], memory[at + 4]],
      link: link < 0 ? undefined : link,
    };
    return number(byContext.get(context >> 1)?.deref()?.(step), "the result of stepCost");
  });
}
