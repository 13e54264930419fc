import { type Budget, spend } from "./budget.js";
import type { Cell, CellLike, Places } from "./cell.js";
import { check, handleFrom, numberFrom } from "./core/calls.js";
import { cellIn, cellsAt } from "./core/cells.js";
import { c } from "./core/engine.js";
import { doubles, ints, out, scope } from "./core/memory.js";
import { getArray, getFlag, getNumber, getStatus, rowOf } from "./core/properties.js";
import { fieldQueryIn } from "./core/queries.js";
import { isFound, routeFrom } from "./core/routes.js";
import { Handle } from "./handle.js";
import type { FieldOptions } from "./query.js";
import type { Route, Status } from "./route.js";

/** What a {@link Field} and a {@link LiveField} have in common. */
export abstract class FieldBase extends Handle {
  /** `"found"`, or why there is no field, as when every place is blocked. */
  get status(): Status {
    return getStatus(this.id);
  }

  /** Whether the status is `"found"`. */
  get found(): boolean {
    return isFound(this.status);
  }

  /** The cost between a cell and its nearest place, or `Infinity` if there is no route. */
  costAt(cell: CellLike): number {
    return scope(() =>
      numberFrom(c.wayfield_field_get(this.id, cellIn(cell, this.size, "cell"), out)),
    );
  }

  /** The next cell toward the nearest place. There is none at a place, or with no route. */
  next(cell: CellLike): Cell | undefined {
    // That call leaves the cost at `out`, and then the next cell and whether there is one.
    this.costAt(cell);
    return ints()[(out >> 2) + 5] ? cellsAt(out + 8, 1, this.size)[0] : undefined;
  }

  /**
   * The way to head, as a vector of length 1 that turns smoothly as an agent moves. The agent is
   * at `offset` from the cell's centre, in cells. It is `[0, 0]` where there is no step to walk.
   */
  steer(cell: CellLike, offset: ArrayLike<number> = [0, 0]): [x: number, y: number] {
    const [x, y] = rowOf(offset, "offset", ["x", "y"]);
    scope(() => check(c.wayfield_field_steer(this.id, cellIn(cell, this.size, "cell"), x, y, out)));
    return [doubles()[out >> 3], doubles()[(out >> 3) + 1]];
  }

  /** The whole route between a cell and its nearest place, in the order of travel. */
  route(cell: CellLike): Route {
    const { id, size } = this;
    return scope(() =>
      routeFrom(c.wayfield_field_route(id, cellIn(cell, size, "cell"), out), size),
    );
  }

  /** Copies the cost of every cell. That of `[x, y]` is at `y * width + x`. */
  costs(): Float64Array {
    return getArray(this.id, "costs", Float64Array, this.cellCount);
  }

  /** For every cell, the position `y * width + x` of its next cell, or -1 if it has none. */
  nextCells(): Int32Array {
    return getArray(this.id, "next", Int32Array, this.cellCount);
  }

  /** For every cell, the x and the y that `steer` gives at its centre. */
  steering(): Float32Array {
    return getArray(this.id, "steering", Float32Array, 2 * this.cellCount);
  }

  /** @internal */
  get cellCount(): number {
    return this.size.width * this.size.height * this.size.depth;
  }
}

/**
 * A flow field: the cost of the nearest place, and the next step toward it, for every cell.
 * {@link Pathfinder.fieldTo} and {@link Pathfinder.fieldFrom} make one. Edits do not change it.
 */
export class Field extends FieldBase {
  /** @internal */
  static override kind = "Field";
  /**
   * The garbage collector cannot see the engine's memory, so fields that a game forgets in every
   * frame would pile up. This untouched buffer tells it their size.
   * @internal
   */
  readonly ballast = new ArrayBuffer(Math.min(8 * this.reached, 1 << 26));

  /** Whether its costs are proven to be the cheapest. */
  get exact(): boolean {
    return getFlag(this.id, "exact");
  }

  /** How many cells have a route. */
  get reached(): number {
    return getNumber(this.id, "reached");
  }

  /** The lowest cost, which is 0 unless there are `startCosts`. */
  get minCost(): number {
    return getNumber(this.id, "minCost");
  }

  /** The highest finite cost. */
  get maxCost(): number {
    return getNumber(this.id, "maxCost");
  }

  /** For every cell, the position of its nearest place among the places, or its zone, or -1. */
  nearest(): Int32Array {
    return getArray(this.id, "nearest", Int32Array, this.cellCount);
  }
}

/**
 * A field that is built a little in each frame, and that mends itself after edits.
 * {@link Pathfinder.liveFieldTo} and {@link Pathfinder.liveFieldFrom} make one. It can be read
 * before it is `done`, but a cell may then have no route yet, or a costlier one than it needs.
 */
export class LiveField extends FieldBase {
  /** @internal */
  static override kind = "LiveField";
  private readonly outward: boolean;
  /** @internal */
  stepCost: unknown;

  /** @internal */
  constructor(finder: Handle, places: Places, options: FieldOptions | undefined, outward: boolean) {
    const id = scope(() => {
      const query = fieldQueryIn(places, options, finder.size, outward);
      return handleFrom(c.wayfield_live_field_new(finder.id, query, out));
    });
    super(id, finder.size);
    this.outward = outward;
    this.stepCost = options?.stepCost;
  }

  /** Whether it is complete for the grid as it is now. */
  get done(): boolean {
    return getFlag(this.id, "done");
  }

  /** How many cells it has expanded since it was made or restarted. */
  get expanded(): number {
    return getNumber(this.id, "expanded");
  }

  /** Builds or mends it within a budget, or to the end, and returns whether it is `done`. */
  run(budget?: Budget): boolean {
    return spend(this.id, budget);
  }

  /** As a field's `route`. A cell with no route yet has the status `"timed_out"`. */
  override route(cell: CellLike): Route {
    const route = super.route(cell);
    const isFinal = route.found || this.done || !this.found;
    return isFinal ? route : { ...route, status: "timed_out" };
  }

  /** Begins again for other places, with the memory that it has. */
  restart(places: Places, options?: FieldOptions): void {
    scope(() => {
      const query = fieldQueryIn(places, options, this.size, this.outward);
      check(c.wayfield_live_field_restart(this.id, query));
    });
    this.stepCost = options?.stepCost;
  }
}
