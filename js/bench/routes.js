// Usage: node js/bench/routes.js [FOLDER]
// Times routes on a folder of Moving AI maps and scenarios, with their paths delivered.

import assert from "node:assert/strict";
import { Grid, Index, Pathfinder } from "wayfield";
import { scenariosIn, timed } from "./movingai.js";

const QUERIES = 200;
const buffer = new Int32Array(1 << 16);
const rows = {};

for (const { name, width, walls, queries } of scenariosIn(process.argv[2] ?? "examples", QUERIES)) {
  const each = (ask) => +(timed(() => queries.forEach(ask)) / queries.length).toFixed(1);
  const grid = new Grid({ width, walls });
  for (const moves of [8, 4]) {
    let index;
    const build = () => (index = new Index(grid, { moves }));
    const building = timed(build, { rounds: 1, leastMicroseconds: 0 });
    const [plain, indexed] = [new Pathfinder(grid, { moves }), new Pathfinder(index)];
    for (const { start, goal, cost } of queries) {
      // A scenario's costs are for 8 moves, and have only a few digits.
      const costs = [plain, indexed].map((finder) => finder.route(start, goal).cost);
      const expected = moves === 8 ? cost : costs[0];
      assert.ok(costs.every((found) => Math.abs(found - expected) <= 1e-5 * expected + 0.01));
    }
    if (!Object.keys(rows).length) {
      // The first calls run before the compiler has optimised them, and share their time with it.
      const both = ({ start, goal }) => [plain, indexed].map((finder) => finder.route(start, goal));
      timed(() => queries.forEach(both), { rounds: 1, leastMicroseconds: 1e6 });
    }
    rows[`${name}, ${moves} moves`] = {
      "route, µs": each(({ start, goal }) => plain.route(start, goal)),
      "with an index": each(({ start, goal }) => indexed.route(start, goal)),
      "and writePath": each(({ start, goal }) => indexed.writePath(buffer, start, goal)),
      "building, ms": Math.round(building / 1000),
    };
    for (const object of [plain, indexed, index]) object.close();
  }
  grid.close();
}
console.table(rows);
