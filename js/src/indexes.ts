import { handleFrom } from "./core/calls.js";
import { bytesOf } from "./core/checks.js";
import { c } from "./core/engine.js";
import { copyIn, out, scope } from "./core/memory.js";
import { arrayFrom, getFlag, getNumber } from "./core/properties.js";
import { rulesOf, rulesOn } from "./core/rules.js";
import type { Rules } from "./generated/rules.js";
import { Grid } from "./grid.js";
import { Handle, idOf, Made } from "./handle.js";

/**
 * Work done beforehand on one grid under one set of rules, which makes routes faster and changes
 * no cost. Give it to `new Pathfinder(index)`. Routes stay exact when the grid is edited.
 */
export class Index extends Handle {
  /** @internal */
  static override kind = "Index";

  /** Builds an index, which blocks the thread until it is done. */
  constructor(grid: Grid, rules?: Rules) {
    const build = (): number =>
      handleFrom(c.wayfield_index_new(idOf(grid, Grid, "grid"), rulesOn(grid.id, rules), 1, out));
    super(rules instanceof Made ? rules.id : scope(build), grid.size);
  }

  /**
   * Reads an index from `toBytes()` or from the command's file. It must have been built on an
   * equal grid under equal rules. This needs `wayfield/full`.
   */
  static fromBytes(bytes: ArrayBuffer | ArrayBufferView, grid: Grid, rules?: Rules): Index {
    return scope(() => {
      const [content, id] = [bytesOf(bytes, "bytes"), idOf(grid, Grid, "grid")];
      const code = c.wayfield_index_parse(
        copyIn(content),
        content.byteLength,
        id,
        rulesOn(id, rules),
        out,
      );
      return new Index(grid, new Made(handleFrom(code)) as Rules);
    });
  }

  /** All of its rules. */
  get rules(): Required<Rules> {
    return rulesOf(this.id);
  }

  /** The memory that it takes. It is 0 where no index would make routes faster. */
  get byteLength(): number {
    return getNumber(this.id, "bytes");
  }

  /** Whether the grid has been edited since it was built. It can then no longer be saved. */
  get outdated(): boolean {
    return getFlag(this.id, "outdated");
  }

  /** Gives the content of its file. This needs `wayfield/full`. */
  toBytes(): Uint8Array {
    return arrayFrom(Uint8Array, (to, room) => c.wayfield_index_encode(this.id, to, room, out));
  }
}
