import type { CellLike, Places } from "./cell.js";
import { check, flagFrom, handleFrom, intFrom, TOO_SMALL } from "./core/calls.js";
import { CELL_BYTES, cellIn, cellsIn, isOutside } from "./core/cells.js";
import { isObject, only, wrong } from "./core/checks.js";
import { c } from "./core/engine.js";
import { doubles, ints, out, scope, scratch, textAt } from "./core/memory.js";
import { endsIn, fieldQueryIn, queryIn, ROUTE_OPTIONS } from "./core/queries.js";
import { isFound, routeFrom, routeIn } from "./core/routes.js";
import { RULE_NAMES, rulesOf, rulesOn } from "./core/rules.js";
import { Field, LiveField } from "./field.js";
import { fleetQueryIn, type FleetOptions, type FleetPlan, planFrom } from "./fleet-plan.js";
import type { Rules } from "./generated/rules.js";
import { Grid } from "./grid.js";
import { Handle, idOf } from "./handle.js";
import { Index } from "./indexes.js";
import type { GridSource } from "./layers.js";
import type { FieldOptions, RouteOptions } from "./query.js";
import type { Route, Status, WrittenPath } from "./route.js";

const statuses: Status[] = [];

function make(source: unknown, rules: unknown): number {
  if (!(source instanceof Index)) {
    const grid = idOf(source, Grid, "grid");
    return c.wayfield_pathfinder_new(grid, rulesOn(grid, rules), out);
  }
  if (rules !== undefined) throw new TypeError("an index has its rules, so give them to new Index");
  return c.wayfield_pathfinder_from_index(source.id, out);
}

/**
 * Answers queries on one grid under one set of rules. Make one for each kind of unit and keep it,
 * since it reuses its memory and what it has worked out. It follows edits of the grid.
 */
export class Pathfinder extends Handle {
  /** @internal */
  static override kind = "Pathfinder";

  /** Makes a pathfinder. Rules that are left out keep the grid's usual values. */
  constructor(grid: Grid, rules?: Rules);
  /** Makes a pathfinder that uses an index, on the index's grid and under its rules. */
  constructor(index: Index);
  constructor(source: Grid | Index, rules?: Rules) {
    const id = scope(() => handleFrom(make(source, rules)));
    super(id, source.size);
  }

  /** All of its rules. */
  get rules(): Required<Rules> {
    return rulesOf(this.id);
  }

  /**
   * Finds a cheapest route. With several starts or goals, it is the cheapest from any start to
   * any goal. If there is none, `found` is false and `status` says why.
   */
  route(start: Places, goal: Places, options?: RouteOptions): Route {
    return scope(() => {
      const [from, to, query] = endsIn(start, goal, options, this.size);
      const code = c.wayfield_find_route(this.id, from, to, query, out);
      return routeFrom(code, this.size, options !== undefined);
    });
  }

  /**
   * Finds a cheapest route, and writes its cells to your own array as x, y, x, y and so on, or as
   * x, y, z in a volume. That makes less garbage than `route`. With `smooth`, the cells are the
   * waypoints. An array that is too short is a `RangeError`.
   */
  writePath(into: Int32Array, start: Places, goal: Places, options?: RouteOptions): WrittenPath {
    if (!(into instanceof Int32Array)) throw wrong("into", "an Int32Array", into);
    const stride = this.size.isVolume ? 3 : 2;
    const capacity = Math.floor(into.length / stride);
    return scope(() => {
      const [from, to, query] = endsIn(start, goal, options, this.size);
      const cells = scratch(capacity * CELL_BYTES);
      const code = c.wayfield_find_path(this.id, from, to, query, cells, capacity, out);
      check(code === TOO_SMALL ? 0 : code);
      const memory = ints();
      const cost = doubles()[out >> 3];
      const number = memory[(out >> 2) + 2];
      const length = memory[(out >> 2) + 3];
      if (length > capacity) {
        throw new RangeError(`into has a length of ${into.length}, but needs ${length * stride}`);
      }
      for (let at = 0, cell = cells >> 2; at < length * stride; at += stride, cell += 3) {
        into[at] = memory[cell];
        into[at + 1] = memory[cell + 1];
        if (stride === 3) into[at + 2] = memory[cell + 2];
      }
      const status = (statuses[number] ??= textAt(c.wayfield_status_name(number)) as Status);
      return { found: isFound(status), status, cost, length };
    });
  }

  /** Throws what `route` would throw for these arguments, but does not search. */
  check(start: Places, goal: Places, options?: RouteOptions): void {
    scope(() => check(c.wayfield_check_query(this.id, queryIn(start, goal, options, this.size))));
  }

  /** Finds, for every cell, the cost of reaching the nearest of these places and the next step. */
  fieldTo(places: Places, options?: FieldOptions): Field {
    return this.field(places, options, false);
  }

  /** Finds, for every cell, the cost of reaching it from the nearest of these places. */
  fieldFrom(places: Places, options?: FieldOptions): Field {
    return this.field(places, options, true);
  }

  /** As `fieldTo`, but the field is built by its `run`, and it mends itself after edits. */
  liveFieldTo(places: Places, options?: FieldOptions): LiveField {
    return new LiveField(this, places, options, false);
  }

  /** As `fieldFrom`, but the field is built by its `run`, and it mends itself after edits. */
  liveFieldFrom(places: Places, options?: FieldOptions): LiveField {
    return new LiveField(this, places, options, true);
  }

  /**
   * Plans paths on which many agents never collide. There is a start and a goal for each agent,
   * and a goal may be an array of cells of which any will do. It blocks the thread for up to a
   * second, unless `timeLimit` or `workLimit` says otherwise. This needs `wayfield/full`.
   */
  planFleet(
    starts: readonly CellLike[],
    goals: readonly Places[],
    options?: FleetOptions,
  ): FleetPlan {
    return scope(() => {
      const query = fleetQueryIn(starts, goals, options, this.size);
      return planFrom(c.wayfield_find_plan(this.id, query, out), this.size);
    });
  }

  /** Whether the agent, with its body, can stand on a cell. It cannot outside the grid. */
  canStand(cell: CellLike): boolean {
    const { id, size } = this;
    if (isOutside(cell, size)) return false;
    return scope(() => flagFrom(c.wayfield_can_stand(id, cellIn(cell, size, "cell"), out)));
  }

  /** Whether the agent can go in a straight line from one cell's centre to another's. */
  lineOfSight(from: CellLike, to: CellLike): boolean {
    return scope(() => {
      const [start, end] = [cellIn(from, this.size, "from"), cellIn(to, this.size, "to")];
      return flagFrom(c.wayfield_line_of_sight(this.id, start, end, out));
    });
  }

  /**
   * The position of the first cell of a path that edits have cut off, or -1 if it is still open.
   * With `smooth`, `moves: "any"` or a vehicle, pass the whole route.
   */
  firstBlocked(path: Route | readonly CellLike[]): number {
    return scope(() =>
      intFrom(
        Array.isArray(path)
          ? c.wayfield_path_first_blocked(this.id, ...cellsIn(path, this.size, "path"), out)
          : c.wayfield_route_first_blocked(this.id, routeIn(path, this), out),
      ),
    );
  }

  private field(places: unknown, options: unknown, outward: boolean): Field {
    return scope(() => {
      const query = fieldQueryIn(places, options, this.size, outward);
      return new Field(handleFrom(c.wayfield_find_field(this.id, query, out)), this.size);
    });
  }
}

/**
 * Finds one cheapest route, and leaves nothing to close. For many routes on one map, a
 * {@link Pathfinder} is much faster.
 *
 * @param grid - A {@link Grid}, or what one is made from, such as rows of 0 (open) and 1 (wall).
 * @param start - `[x, y]`, which is the column and then the row; or an array of such cells.
 * @param goal - The same.
 * @param options - Rules, such as `moves`, together with the options of a route.
 *
 * @example
 * ```js
 * route([[0, 1, 0], [0, 0, 0]], [0, 0], [2, 0], { moves: 4 }).cost; // 4
 * ```
 */
export function route(
  grid: Grid | GridSource,
  start: Places,
  goal: Places,
  options?: Rules & RouteOptions,
): Route {
  const given = only(options, "options", [...RULE_NAMES, ...ROUTE_OPTIONS]);
  const part = (names: string[]): object =>
    Object.fromEntries(names.map((name) => [name, given[name]]));
  const own = isObject(grid) && "slot" in grid ? undefined : new Grid(grid as GridSource);
  let finder;
  try {
    finder = new Pathfinder(own ?? (grid as Grid), part(RULE_NAMES));
    return finder.route(start, goal, part(ROUTE_OPTIONS));
  } finally {
    finder?.close();
    own?.close();
  }
}
