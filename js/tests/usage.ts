// What a TypeScript user writes. package.test.js compiles it against the built declarations.

import { type Cell, Grid, Pathfinder, Planner, route, type Rules } from "wayfield";
import { readMap, route as fullRoute } from "wayfield/full";

const rows = [
  [0, 1, 0],
  [0, 0, 0],
];
const start = [0, 0];
const rules: Rules = { moves: "any", keepAway: [2, 1], leaps: [[2, 0]], maxRun: null };

export const path: Cell[] = route(rows, start, { x: 2, y: 0 }, { moves: 4, closest: true }).path;
using grid = new Grid({ width: 3, costs: new Float32Array(6) });
using finder = new Pathfinder(grid, rules);
export const [x, y]: number[] = finder.route(path[0], path).path.map(([left, top]) => left + top);
export const walls: Uint8Array = new Grid([".#.", "..."]).layer("walls");
export const answer = await new Planner(finder).request(start, [1, 1], { priority: 2 }).answer;
fullRoute(readMap(new Uint8Array(), { as: "costs" }), start, start);

// @ts-expect-error: there is no such rule.
route(rows, start, start, { diagonal: true });
// @ts-expect-error: there is no such choice.
new Pathfinder(grid, { cutCorners: "sometimes" });
// @ts-expect-error: a rule belongs to the pathfinder.
finder.route(start, start, { moves: 4 });
// @ts-expect-error: a budget has a unit.
new Planner(finder).run(2);
// @ts-expect-error: a grid is not a pathfinder.
new Planner(grid);
