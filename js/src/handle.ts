/// <reference lib="esnext.disposable" preserve="true" />

import type { Size } from "./cell.js";
import { isObject, wrong } from "./core/checks.js";
import { c } from "./core/engine.js";
import { WayfieldError } from "./error.js";

/** What outlives an object, so that its handle can be closed after it. */
interface Slot {
  id: number;
}

const forgotten = new FinalizationRegistry<Slot>((slot) => c.wayfield_close(slot.id));

/**
 * An object that holds some of the engine's memory. Call `close()` or declare it with `using` to
 * free that memory at once. Otherwise it is freed some time after the object is garbage.
 */
export abstract class Handle {
  /** @internal */
  static kind: string;
  // These are not # fields, which would fail behind the proxies of frameworks such as Vue.
  /** @internal */
  readonly slot: Slot;
  /** @internal */
  readonly size: Size;

  /** @internal */
  constructor(id: number, size: Size) {
    this.slot = { id };
    this.size = size;
    forgotten.register(this, this.slot);
  }

  /** @internal */
  get id(): number {
    if (this.slot.id) return this.slot.id;
    const { kind } = this.constructor as typeof Handle;
    throw new WayfieldError("closed", `this ${kind} is closed`);
  }

  /** Whether it has been closed, after which any other use of it is an error. */
  get closed(): boolean {
    return !this.slot.id;
  }

  /** Frees it. Objects that were made from it go on working. Closing it again does nothing. */
  close(): void {
    c.wayfield_close(this.slot.id);
    this.slot.id = 0;
  }

  /** The same as `close()`, for a `using` declaration. */
  [Symbol.dispose](): void {
    this.close();
  }
}

/**
 * Checks that an argument is an open object of this class, and gives its handle.
 * @internal
 */
export function idOf(
  value: unknown,
  Class: (abstract new (...all: never[]) => Handle) & { kind: string },
  label: string,
): number {
  if (value instanceof Class) return value.id;
  if (isObject(value) && "slot" in value && !(value instanceof Handle)) {
    const help = 'Import everything from "wayfield", or everything from "wayfield/full"';
    throw new TypeError(`${label} is from another entry or thread. ${help}`);
  }
  throw wrong(label, `of the class ${Class.kind}`, value);
}

/**
 * Lets a public constructor take over a handle that a call has made.
 * @internal
 */
export class Made {
  constructor(readonly id: number) {}
}

/** How many of the engine's objects are open, which helps to find those that are never closed. */
export function openHandles(): number {
  return c.wayfield_open_handles();
}
