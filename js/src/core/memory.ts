// The module's memory. No view of it ever reaches a user, since growth would empty that view.

import { WayfieldError } from "../error.js";
import { c } from "./engine.js";

const ARENA_BYTES = 1 << 17;
const OUT_BYTES = 32;

let asBytes = new Uint8Array();
let asInts = new Int32Array();
let asDoubles = new Float64Array();

// Any call may grow the memory, so take a view after the last call, and do not keep it.
export const bytes = (): Uint8Array =>
  asBytes.length ? asBytes : (asBytes = new Uint8Array(c.memory.buffer));
export const ints = (): Int32Array =>
  asInts.length ? asInts : (asInts = new Int32Array(c.memory.buffer));
export const doubles = (): Float64Array =>
  asDoubles.length ? asDoubles : (asDoubles = new Float64Array(c.memory.buffer));

/** Where a call writes its small results, which are read at once. The arena follows it. */
export let out = 0;
let top = 0;
const cleanups: (() => void)[] = [];

export function outOfMemory(): WayfieldError {
  const help = "Close the grids, pathfinders and fields that are no longer needed";
  return new WayfieldError("out_of_memory", `wayfield is out of memory. ${help}`);
}

export function allocate(size: number): number {
  const address = size < 2 ** 31 ? c.malloc(size) : 0;
  if (!address) throw outOfMemory();
  return address;
}

export function openArena(): void {
  out = allocate(ARENA_BYTES);
  top = out + OUT_BYTES;
}

/** Runs `work`, and then gives back what it took. Scopes nest, since a step rule may make calls. */
export function scope<T>(work: () => T): T {
  const start = top;
  const count = cleanups.length;
  try {
    return work();
  } finally {
    top = start;
    while (cleanups.length > count) cleanups.pop()?.();
  }
}

/** Memory that lasts until the end of the scope. */
export function scratch(size: number): number {
  const address = top;
  if (address + size > out + ARENA_BYTES) {
    const large = allocate(size);
    cleanups.push(() => c.free(large));
    return large;
  }
  top += (size + 7) & ~7;
  return address;
}

/** Closes a handle at the end of the scope. */
export function temporary(handle: number): number {
  cleanups.push(() => c.wayfield_close(handle));
  return handle;
}

/** Copies an array into scratch memory, or into memory from `take`. */
export function copyIn(array: ArrayBufferView, take = scratch): number {
  const address = take(array.byteLength);
  bytes().set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
  return address;
}

export const textIn = (text: string, take = scratch): number =>
  copyIn(new TextEncoder().encode(text + "\0"), take);

export const textAt = (address: number, end = bytes().indexOf(0, address)): string =>
  new TextDecoder().decode(bytes().subarray(address, end));

const names = new Map<string, number>();

/** The C name of a property, such as `max_cost` for `maxCost`. It stays in memory for good. */
export function nameOf(name: string): number {
  let address = names.get(name);
  if (!address) {
    address = textIn(name.replace(/[A-Z]/g, "_$&").toLowerCase(), allocate);
    names.set(name, address);
  }
  return address;
}
