import { type Budget, spend } from "./budget.js";
import type { Places } from "./cell.js";
import { check, handleFrom } from "./core/calls.js";
import { flag } from "./core/checks.js";
import { c } from "./core/engine.js";
import { out, scope } from "./core/memory.js";
import { getFlag, getNumber } from "./core/properties.js";
import { queryIn } from "./core/queries.js";
import { routeFrom } from "./core/routes.js";
import { Handle, idOf } from "./handle.js";
import { Pathfinder } from "./pathfinder.js";
import type { RouteOptions } from "./query.js";
import type { Route } from "./route.js";

/** The options of a {@link Search}. */
export interface SlicedOptions extends RouteOptions {
  /** Takes no shortcuts, and records each thing that it does, for `takeEvents` to show. */
  watched?: boolean;
}

/**
 * One route that is found a little in each frame. The grid may be edited between frames. It has
 * memory of its own, so for many routes use a {@link Planner}.
 */
export class Search extends Handle {
  /** @internal */
  static override kind = "Search";
  /** @internal */
  stepCost: unknown;

  /** Makes a search, which does no work until it is `run`. */
  constructor(pathfinder: Pathfinder, start: Places, goal: Places, options?: SlicedOptions) {
    const id = scope(() => {
      const finder = idOf(pathfinder, Pathfinder, "pathfinder");
      const query = queryIn(start, goal, options, pathfinder.size, ["watched"]);
      const watched = flag(options?.watched ?? false, "watched");
      return handleFrom(c.wayfield_search_new(finder, query, watched, out));
    });
    super(id, pathfinder.size);
    this.stepCost = options?.stepCost;
  }

  /** Whether it has ended. */
  get done(): boolean {
    return getFlag(this.id, "done");
  }

  /** How many cells it has expanded so far. */
  get expanded(): number {
    return getNumber(this.id, "expanded");
  }

  /** Searches within a budget, or to the end. It returns the route once the search has ended. */
  run(budget?: Budget): Route | undefined {
    if (!spend(this.id, budget)) return undefined;
    return scope(() => routeFrom(c.wayfield_search_route(this.id, out), this.size));
  }

  /** Begins another search, with the memory that it has. */
  restart(start: Places, goal: Places, options?: RouteOptions): void {
    scope(() =>
      check(c.wayfield_search_restart(this.id, queryIn(start, goal, options, this.size))),
    );
    this.stepCost = options?.stepCost;
  }
}
