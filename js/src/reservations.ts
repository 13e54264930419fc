import type { CellLike } from "./cell.js";
import { flagFrom, handleFrom, numberFrom } from "./core/calls.js";
import { cellIn, cellsIn } from "./core/cells.js";
import { choice, number, only, whole } from "./core/checks.js";
import { c } from "./core/engine.js";
import { out, scope } from "./core/memory.js";
import { routeIn } from "./core/routes.js";
import { Grid } from "./grid.js";
import { Handle, idOf } from "./handle.js";
import type { Route } from "./route.js";

/** What an agent does once it has arrived: it keeps its last cell for good, or it vanishes. */
export type AtGoal = "stay" | "leave";

const stays = (atGoal: unknown = "stay"): number => choice(atGoal, "atGoal", ["leave", "stay"]);

/**
 * Which cells are taken at which ticks. Each step or wait takes one tick. Pass it to a route or a
 * fleet as the option `busy`. It needs `wayfield/full`.
 */
export class Reservations extends Handle {
  /** @internal */
  static override kind = "Reservations";

  /** Makes an empty table. With a `period`, its busy cells repeat after so many ticks. */
  constructor(grid: Grid, options?: { period?: number }) {
    const { period } = only(options, "options", ["period"]);
    const ticks = period === undefined ? 0 : whole(period, "period", 1, 2 ** 52);
    super(handleFrom(c.wayfield_reservations_new(idOf(grid, Grid, "grid"), ticks, out)), grid.size);
  }

  /** Takes a cell from `time` to `until`, inclusive, and returns a ticket for `remove`. */
  addCell(cell: CellLike, time: number, until: number = time): number {
    return scope(() => {
      const at = cellIn(cell, this.size, "cell");
      const [first, last] = [number(time, "time"), number(until, "until")];
      return numberFrom(c.wayfield_reserve_cell(this.id, at, first, last, out));
    });
  }

  /** Reserves a path of one cell for each tick, and returns a ticket for `remove`. */
  addPath(path: readonly CellLike[], options?: { startTime?: number; atGoal?: AtGoal }): number {
    const { startTime = 0, atGoal } = only(options, "options", ["startTime", "atGoal"]);
    return scope(() => {
      const [cells, count] = cellsIn(path, this.size, "path");
      const time = number(startTime, "startTime");
      return numberFrom(c.wayfield_reserve_path(this.id, cells, count, time, stays(atGoal), out));
    });
  }

  /** Reserves a route from its own `startTime`, with all the cells that its agent's body covers. */
  addRoute(route: Route, options?: { atGoal?: AtGoal }): number {
    const { atGoal } = only(options, "options", ["atGoal"]);
    return scope(() =>
      numberFrom(c.wayfield_reserve_route(this.id, routeIn(route, this), stays(atGoal), out)),
    );
  }

  /** Frees what a ticket reserved, and returns whether the table held it. */
  remove(ticket: number): boolean {
    return flagFrom(c.wayfield_reservations_remove(this.id, number(ticket, "ticket"), out));
  }

  /** Whether a cell is free at a tick. */
  isFree(cell: CellLike, time: number): boolean {
    return scope(() => {
      const at = cellIn(cell, this.size, "cell");
      return flagFrom(c.wayfield_reservations_is_free(this.id, at, number(time, "time"), out));
    });
  }
}
