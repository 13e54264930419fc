// Calls the C interface, and turns its codes into exceptions.

import { type ErrorCode, WayfieldError } from "../error.js";
import { c } from "./engine.js";
import { doubles, ints, out, outOfMemory, scratch, textAt } from "./memory.js";

export const TOO_SMALL = 3;
const NO_MEMORY = 4;
const CODES: Record<number, ErrorCode> = { 1: "refused", 2: "closed", 5: "in_use" };

let thrown: { error: unknown } | undefined;

/**
 * Runs a user's function for the engine. What it throws must not pass through the engine, so this
 * gives NaN and keeps the first error for `check`. A planner goes on to its other requests
 * meanwhile, and their functions must not be given that error by the calls that they make.
 */
export function orNaN(work: () => number): number {
  let first = thrown;
  thrown = undefined;
  try {
    return work();
  } catch (error) {
    first ??= { error };
    return NaN;
  } finally {
    thrown = first;
  }
}

/** Gives the names in an engine's message, such as `max_cost`, as JavaScript spells them. */
export const inCamelCase = (message: string): string =>
  message.replace(/`[a-z_]+`/g, (name) =>
    name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
  );

export function check(code: number): void {
  if (thrown) {
    const { error } = thrown;
    thrown = undefined;
    throw error;
  }
  if (code === NO_MEMORY) throw outOfMemory();
  if (code) {
    const message = inCamelCase(textAt(c.wayfield_error_message()));
    throw new WayfieldError(CODES[code] ?? "system", message);
  }
}

// Each of these takes the code of a call whose last argument was `out`, and gives what it wrote.

export function intFrom(code: number): number {
  check(code);
  return ints()[out >> 2];
}

export const flagFrom = (code: number): boolean => intFrom(code) !== 0;

export function numberFrom(code: number): number {
  check(code);
  return doubles()[out >> 3];
}

export function handleFrom(code: number): number {
  if (thrown && !code) c.wayfield_close(ints()[out >> 2]);
  return intFrom(code);
}

/** A call that fills a buffer, and writes to `out` how many elements it has. */
export type Filler = (address: number, capacity: number) => number;

/**
 * Runs such a call into scratch memory. A `guess` that is large enough saves asking for the count,
 * for which the engine may do all its work.
 */
export function filled(size: number, fill: Filler, guess = 0): [address: number, count: number] {
  let address = guess && scratch(guess * size);
  const code = fill(address, guess);
  const count = intFrom(code === TOO_SMALL ? 0 : code);
  if (count > guess) check(fill((address = scratch(count * size)), count));
  return [address, count];
}
