// Turns the events of a watched search into a form that can be replayed to any step.

import type { SearchEvents } from "wayfield/full";
import type { Trace } from "./types";

const NEVER = 2 ** 32 - 1;

/** A typed array that grows, since a search may have tens of millions of events. */
class Column<T extends Int32Array | Uint32Array | Float32Array> {
  length = 0;
  private values: T;

  constructor(private readonly Type: new (length: number) => T) {
    this.values = new Type(1024);
  }

  push(value: number): void {
    if (this.length === this.values.length) {
      const full = this.values;
      this.values = new this.Type(2 * this.length);
      this.values.set(full);
    }
    this.values[this.length++] = value;
  }

  toArray(): T {
    return this.values.slice(0, this.length) as T;
  }
}

export class Recorder {
  private readonly expansions = new Column(Int32Array);
  // For each cell.
  private readonly reachedAt: Uint32Array;
  private readonly expandedAt: Uint32Array;
  private readonly best: Float32Array;
  // For each time that a cell was found a cheaper way.
  private readonly cells = new Column(Int32Array);
  private readonly steps = new Column(Uint32Array);
  private readonly costs = new Column(Float32Array);
  private readonly estimates = new Column(Float32Array);

  constructor(cellCount: number) {
    this.reachedAt = new Uint32Array(cellCount).fill(NEVER);
    this.expandedAt = new Uint32Array(cellCount).fill(NEVER);
    this.best = new Float32Array(cellCount);
  }

  record({ cells, expanded, costs, estimates }: SearchEvents): void {
    const { expansions, reachedAt, expandedAt, best } = this;
    for (let event = 0; event < cells.length; event++) {
      const cell = cells[event];
      if (expanded[event]) expansions.push(cell);
      const step = expansions.length;
      if (expanded[event] && expandedAt[cell] === NEVER) expandedAt[cell] = step;

      const cost = Math.fround(costs[event]);
      if (reachedAt[cell] === NEVER) reachedAt[cell] = step;
      else if (cost >= best[cell]) continue;
      best[cell] = cost;
      this.cells.push(cell);
      this.steps.push(step);
      this.costs.push(cost);
      this.estimates.push(estimates[event]);
    }
  }

  toTrace(): Omit<Trace, "algorithm"> {
    return {
      expansions: this.expansions.toArray(),
      reachedAt: this.reachedAt,
      expandedAt: this.expandedAt,
      cells: this.cells.toArray(),
      steps: this.steps.toArray(),
      costs: this.costs.toArray(),
      estimates: this.estimates.toArray(),
    };
  }
}
