import { filled } from "./core/calls.js";
import { c } from "./core/engine.js";
import { doubles, ints, out, scope } from "./core/memory.js";
import { idOf } from "./handle.js";
import { Search } from "./search.js";

const EVENT_BYTES = 32;

/** What a watched search did, with an element in each array for each event, in order. */
export interface SearchEvents {
  /** Where it happened, as `y * width + x`, or `(z * height + y) * width + x` in a volume. */
  cells: Int32Array;
  /** 1 if the cell was expanded, and 0 if it was reached or found a cheaper way. */
  expanded: Uint8Array;
  /** The cost so far. */
  costs: Float64Array;
  /** The estimate of the cost that is still to come. */
  estimates: Float64Array;
}

/** Takes the events that a `watched` {@link Search} has recorded since the last call. */
export function takeEvents(search: Search): SearchEvents {
  const id = idOf(search, Search, "search");
  const { width, height } = search.size;
  return scope(() => {
    const [address, count] = filled(EVENT_BYTES, (to, room) =>
      c.wayfield_search_events(id, to, room, out),
    );
    const events = {
      cells: new Int32Array(count),
      expanded: new Uint8Array(count),
      costs: new Float64Array(count),
      estimates: new Float64Array(count),
    };
    const [whole, real] = [ints(), doubles()];
    for (let event = 0, at = address >> 2; event < count; event++, at += EVENT_BYTES >> 2) {
      events.cells[event] = (whole[at + 2] * height + whole[at + 1]) * width + whole[at];
      events.expanded[event] = whole[at + 3];
      events.costs[event] = real[(at >> 1) + 2];
      events.estimates[event] = real[(at >> 1) + 3];
    }
    return events;
  });
}
