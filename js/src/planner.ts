import { type Budget, spend } from "./budget.js";
import type { Places } from "./cell.js";
import { check, handleFrom, numberFrom } from "./core/calls.js";
import { number } from "./core/checks.js";
import { c } from "./core/engine.js";
import { doubles, out, scope } from "./core/memory.js";
import { queryIn } from "./core/queries.js";
import { routeFrom } from "./core/routes.js";
import { Handle, idOf } from "./handle.js";
import { Pathfinder } from "./pathfinder.js";
import type { RouteOptions } from "./query.js";
import type { Route } from "./route.js";

/** The options of a request to a {@link Planner}. */
export interface RequestOptions extends RouteOptions {
  /** The highest priority goes first, and of equals the oldest. It is 0 if left out. */
  priority?: number;
}

/** A route that has been asked of a {@link Planner}. */
export interface RouteRequest {
  /** The route, once a call of {@link Planner.run} has found it or the request was cancelled. */
  readonly route: Route | undefined;
  /** A promise of that route, which is never rejected. */
  readonly answer: Promise<Route>;
  /** Changes its priority. It does nothing once the request is answered. */
  setPriority(priority: number): void;
  /** Answers it with the status `"cancelled"`. It does nothing once the request is answered. */
  cancel(): void;
}

interface Waiting {
  settle(route: Route): void;
  /** The engine may call it until the request is answered. */
  stepCost: unknown;
}

const cancelled = (): Route => ({
  found: false,
  status: "cancelled",
  cost: Infinity,
  path: [],
  exact: true,
  algorithm: "auto",
  expanded: 0,
  seconds: 0,
});

/**
 * A queue of routes that are found a little in each frame, while the grid may be edited. Nothing
 * happens until you call `run`.
 */
export class Planner extends Handle {
  /** @internal */
  static override kind = "Planner";
  private readonly waiting = new Map<number, Waiting>();

  /** Makes an empty queue. The pathfinder stays free for other queries. */
  constructor(pathfinder: Pathfinder) {
    const finder = idOf(pathfinder, Pathfinder, "pathfinder");
    super(handleFrom(c.wayfield_planner_new(finder, out)), pathfinder.size);
  }

  /** How many requests have no answer yet. */
  get pending(): number {
    return this.waiting.size;
  }

  /** Queues a route. The arguments are those of {@link Pathfinder.route}. */
  request(start: Places, goal: Places, options?: RequestOptions): RouteRequest {
    const ticket = scope(() => {
      const query = queryIn(start, goal, options, this.size, ["priority"]);
      const priority = number(options?.priority ?? 0, "priority");
      return numberFrom(c.wayfield_planner_request(this.id, 0, 0, query, priority, out));
    });
    const request = {
      route: undefined as Route | undefined,
      answer: new Promise<Route>((resolve) => {
        const settle = (route: Route): void => resolve((request.route = route));
        this.waiting.set(ticket, { settle, stepCost: options?.stepCost });
      }),
      setPriority: (priority: number): void => {
        number(priority, "priority");
        if (!request.route) check(c.wayfield_planner_set_priority(this.id, ticket, priority, out));
      },
      cancel: (): void => {
        if (request.route) return;
        check(c.wayfield_planner_cancel(this.id, ticket, out));
        this.settle(ticket, cancelled());
      },
    };
    return request;
  }

  /** Works within a budget, or to the end, and returns whether every request is answered. */
  run(budget?: Budget): boolean {
    try {
      return spend(this.id, budget);
    } finally {
      while (!this.closed && this.collect());
    }
  }

  /** Frees it, and answers each pending request with the status `"cancelled"`. */
  override close(): void {
    super.close();
    for (const ticket of this.waiting.keys()) this.settle(ticket, cancelled());
  }

  private collect(): boolean {
    const code = c.wayfield_planner_collect(this.id, out + 8, out);
    check(code);
    const ticket = doubles()[(out >> 3) + 1];
    if (ticket) scope(() => this.settle(ticket, routeFrom(code, this.size)));
    return ticket > 0;
  }

  private settle(ticket: number, route: Route): void {
    this.waiting.get(ticket)?.settle(route);
    this.waiting.delete(ticket);
  }
}
