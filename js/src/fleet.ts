import type { Cell, CellLike, Places } from "./cell.js";
import { check, type Filler, handleFrom, intFrom } from "./core/calls.js";
import { cellIn, cellsFrom, cellsIn } from "./core/cells.js";
import { flag, number, only, whole } from "./core/checks.js";
import { c } from "./core/engine.js";
import { out, scope } from "./core/memory.js";
import { arrayFrom, getCells, getList, getNumber } from "./core/properties.js";
import type { FleetLimits } from "./fleet-plan.js";
import { Handle, idOf } from "./handle.js";
import { Pathfinder } from "./pathfinder.js";

/**
 * A fleet that never stops. Each tick moves every agent by one step or wait, and no two collide.
 * Between ticks, give agents new goals and edit the grid. It needs `wayfield/full`.
 */
export class Fleet extends Handle {
  /** @internal */
  static override kind = "Fleet";

  /** Makes a fleet whose agents are numbered as their starts are, and have no goals yet. */
  constructor(pathfinder: Pathfinder, starts: readonly CellLike[], options?: { seed?: number }) {
    const { seed = 0 } = only(options, "options", ["seed"]);
    const id = scope(() => {
      const finder = idOf(pathfinder, Pathfinder, "pathfinder");
      const [cells, count] = cellsIn(starts, pathfinder.size, "starts");
      return handleFrom(c.wayfield_fleet_new(finder, cells, count, number(seed, "seed"), out));
    });
    super(id, pathfinder.size);
  }

  /** The number of ticks so far. */
  get time(): number {
    return getNumber(this.id, "time");
  }

  /** Where each agent is, by its number. One that was removed is `undefined`. */
  cells(): (Cell | undefined)[] {
    return getCells(this.id, "cells", this.size).map((cell) => (cell[0] < 0 ? undefined : cell));
  }

  /**
   * Moves every agent by one step or wait, and returns `cells()`. The moves are safe however low
   * the limits are, since an agent whose way is not yet known waits.
   */
  tick(limits?: FleetLimits): (Cell | undefined)[] {
    const known = ["timeLimit", "workLimit"];
    const given = only(limits, "limits", known);
    const [time, work] = known.map((name) => number(given[name] ?? Infinity, name));
    check(c.wayfield_fleet_tick(this.id, time, work));
    return this.cells();
  }

  /** Adds an agent on a free cell, and returns its number. */
  addAgent(start: CellLike): number {
    return scope(() =>
      intFrom(c.wayfield_fleet_add_agent(this.id, cellIn(start, this.size, "start"), out)),
    );
  }

  /** Removes an agent. The others keep their numbers. */
  removeAgent(agent: number): void {
    check(c.wayfield_fleet_remove_agent(this.id, whole(agent, "agent")));
  }

  /** Gives an agent a goal, or several of which any will do. With `[]` it only makes way. */
  setGoal(agent: number, goal: Places): void {
    scope(() => {
      const [cells, count] = cellsIn(goal, this.size, "goal");
      check(c.wayfield_fleet_set_goals(this.id, whole(agent, "agent"), cells, count));
    });
  }

  /** An agent's goals. It has none once it has arrived. */
  goals(agent: number): Cell[] {
    const fill: Filler = (to, capacity) =>
      c.wayfield_fleet_get_goals(this.id, whole(agent, "agent"), to, capacity, out);
    return cellsFrom(fill, this.size);
  }

  /** Keeps an agent on its cell, so that the others go round it, or with `false` lets it go. */
  hold(agent: number, held = true): void {
    check(c.wayfield_fleet_hold(this.id, whole(agent, "agent"), flag(held, "held")));
  }

  /**
   * Says that an agent did not make its last move. It is put back, and so are the agents that
   * followed it closely. It returns all that were put back.
   */
  undoMove(agent: number): number[] {
    check(c.wayfield_fleet_undo_move(this.id, whole(agent, "agent")));
    return getList(this.id, "putBack");
  }

  /** The agents that reached a goal in the last tick. */
  arrived(): number[] {
    return getList(this.id, "arrived");
  }

  /** The agents that could reach none of their goals even alone. */
  unreachable(): number[] {
    return getList(this.id, "unreachable");
  }

  /** The agents that only held agents keep from their goals. */
  shutIn(): number[] {
    return getList(this.id, "shutIn");
  }

  /** The agents that have got no nearer to their goals for so many ticks. */
  stalled(ticks: number): number[] {
    const fill: Filler = (to, capacity) =>
      c.wayfield_fleet_stalled(this.id, number(ticks, "ticks"), to, capacity, out);
    return [...arrayFrom(Int32Array, fill)];
  }
}
