// The two modules are links of the same engine. The small one lacks some kernels, so it must give
// the same costs by others; and what it lacks altogether it must refuse by name.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as small from "wayfield";
import * as full from "wayfield/full";
import { assertNear, seeded } from "./reference.js";

/** Layers, rules and queries, in which each feature has its chance. */
function randomCase(seed) {
  const below = seeded(seed);
  const pick = (...choices) => choices[below(choices.length)];
  const sometimes = (times, options) =>
    Object.fromEntries(Object.entries(options).filter(() => below(times) === 0));
  const [width, height] = [2 * (5 + below(20)), 2 * (5 + below(20))];
  const layer = (value) => Array.from({ length: width * height }, value);
  const cell = () => [below(width), below(height)];
  const several = (make) => Array.from({ length: 1 + below(4) }, make);
  const fence = () => {
    const [x, y] = [below(width - 1), below(height)];
    return { from: [x, y], to: [x + 1, y], oneWay: below(2) === 0 };
  };
  const layers = {
    width,
    walls: layer(() => below(10) === 0),
    ...sometimes(3, { costs: layer(() => pick(1, 1, 2, 3, seed % 2 ? 0.5 : 0)) }),
    ...sometimes(7, {
      heights: layer(() => below(4) / 4),
      classes: layer(() => below(3)),
      friction: layer(() => below(2)),
      oneWay: layer(() => (below(40) ? 0 : 1)),
      hex: pick("odd-r", "even-q"),
      wrap: pick("x", "xy"),
      fences: several(fence),
      links: several(() => ({ from: cell(), to: cell(), cost: below(9) })),
    }),
  };
  const rules = {
    ...(layers.hex ? {} : { moves: pick(4, 4, 8, 8, 8, 16, 32) }),
    ...(layers.heights && sometimes(3, { walk: "tobler", maxClimb: 0.5, climbCost: 2 })),
    ...(layers.classes && { classCosts: [1, 2.5, 4] }),
    ...sometimes(8, { cutCorners: pick("one", "always"), charge: "mean", turnCost: 0.7 }),
    ...sometimes(20, { agentSize: 2, radius: 0.6, keepAway: [2, 1], leaps: [[3, 0]] }),
    ...sometimes(20, { diagonalCost: 1, angleCost: 1, maxTurn: 90, minRun: 2, maxRun: 4 }),
  };
  const queries = Array.from({ length: 4 }, () => [
    pick(cell, cell, () => several(cell))(),
    pick(cell, cell, () => several(cell))(),
    {
      ...sometimes(6, { blocked: several(cell), closest: true, smooth: true, snap: 2 }),
      ...sometimes(9, { via: [cell()], within: 2, maxCost: 20, startHeading: 0 }),
      ...sometimes(6, { algorithm: pick("astar", "dijkstra", "bfs", "jps") }),
    },
  ]);
  return { layers, rules, queries, place: cell(), edits: several(cell) };
}

/** Every status and cost that an entry gives for a case, or the words in which it refuses. */
function answers({ Grid, Pathfinder, Search, WayfieldError }, given) {
  const all = [];
  const note = (ask) => {
    try {
      all.push(ask());
    } catch (error) {
      if (!(error instanceof WayfieldError)) throw error;
      all.push([error.message]);
    }
  };
  note(() => {
    const grid = new Grid(given.layers);
    const finder = new Pathfinder(grid, given.rules);
    const live = finder.liveFieldTo(given.place);
    const costsOf = (field) => (field.found ? [...field.costs()] : [field.status]);
    const costOf = ({ status, cost }) => [status, cost];
    for (const edits of [[], given.edits]) {
      for (const cell of edits) grid.setBlocked(cell, !grid.isBlocked(cell));
      for (const query of given.queries) note(() => costOf(finder.route(...query)));
      note(() => costOf(new Search(finder, ...given.queries[0]).run()));
      note(() => costsOf(finder.fieldFrom(given.place)));
      note(() => [live.run(), ...costsOf(live)]);
    }
    return [];
  });
  return all;
}

test("the two entries give the same costs on random maps and rules", () => {
  let found = 0;
  for (let seed = 0; seed < 200; seed++) {
    const given = randomCase(seed);
    const [ours, theirs] = [small, full].map((entry) => answers(entry, given).flat());
    assert.equal(ours.length, theirs.length, `seed ${seed}`);
    ours.forEach((answer, at) => {
      if (typeof answer === "number") assertNear(answer, theirs[at]);
      else assert.equal(answer, theirs[at], `seed ${seed}`);
    });
    found += ours.filter((answer) => answer === "found").length;
  }
  assert.ok(found > 800, `only ${found} routes were found`);
});

test("the small entry refuses by name what only the full one has", () => {
  const rows = ["....", "....", "...."];
  const routeWith = (options) => (entry) => entry.route(rows, [0, 0], [3, 0], options);
  const cases = [
    [/any angle/, routeWith({ moves: "any" })],
    [/vehicles/, routeWith({ turnRadius: 0 })],
    [/visit/, routeWith({ visit: [[1, 1]] })],
    [/viaZones/, routeWith({ via: [[1, 1]], viaZones: [0] })],
    [/volumes/, ({ Grid }) => new Grid({ width: 2, height: 2, depth: 2 })],
    [/index/, ({ Grid, Index }) => new Index(new Grid({ costs: [[1, 2, 3]] }))],
    [/busy/, ({ Grid, Reservations }) => new Reservations(new Grid(rows))],
    [
      /fleets/,
      ({ Grid, Pathfinder }) => new Pathfinder(new Grid(rows)).planFleet([[0, 0]], [[1, 1]]),
    ],
  ];
  for (const [name, ask] of cases) {
    ask(full);
    assert.throws(() => ask(small), { code: "refused", message: name });
    assert.throws(() => ask(small), { message: /wayfield\/full/ });
  }
});

test("the modules export the same functions, and ask only the package for any", () => {
  const [ours, theirs] = ["wayfield.wasm", "wayfield-full.wasm"].map((name) => {
    const module = new WebAssembly.Module(
      readFileSync(new URL(`../dist/${name}`, import.meta.url)),
    );
    assert.deepEqual(
      WebAssembly.Module.imports(module).filter((one) => one.module !== "host"),
      [],
    );
    return WebAssembly.Module.exports(module)
      .map((one) => one.name)
      .sort();
  });
  assert.deepEqual(ours, theirs);
});
