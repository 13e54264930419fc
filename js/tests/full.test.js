import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Grid, Index, Pathfinder, readMap, route, RULE_TABLE, Search } from "wayfield/full";
import { takeEvents, whyNoRoute } from "wayfield/full";
import { assertNear, randomWorld } from "./reference.js";

const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url));

test("a map keeps its file's places, markers and usual rules", () => {
  const map = readMap("S.~\n#.K\n#.G\n", { legend: "~=3,K=1", markers: "K", cellSize: 2 });
  assert.deepEqual([map.starts, map.goals, map.marker("K")], [[[0, 0]], [[2, 2]], [[2, 1]]]);
  assert.deepEqual([map.rules.moves, map.costAt([2, 0]), map.warnings], [4, 3, []]);
  assert.equal(route(map, map.starts, map.goals).cost, 8);
  assert.throws(() => readMap(new Uint8Array([0, 1, 2]), { name: "odd.bin" }), /odd\.bin/);
});

test("a Tiled map is read, and bad XML is refused with its line", () => {
  const map = readMap(example("level.tmx"), { wallLayer: "Walls" });
  assert.ok(map.layer("walls").includes(1));
  assert.throws(
    () => readMap('<?xml version="1.0"?>\n<map>\n</mop>', { name: "a.tmx" }),
    /a\.tmx.*\b3\b/,
  );
});

test("cells have a z in a volume", () => {
  const grid = new Grid([
    ["..", "#."],
    ["#.", ".."],
  ]);
  const finder = new Pathfinder(grid, { moves: 6 });
  const path = finder.route([0, 0, 0], { x: 0, y: 1, z: 1 }).path;
  assert.deepEqual([grid.depth, path.length, path.at(-1)], [2, 5, [0, 1, 1]]);
  const buffer = new Int32Array(15);
  finder.writePath(buffer, path[0], path[4]);
  assert.deepEqual([...buffer], path.flat());
  assert.equal(finder.route(path[0], path[4], { stepCost: ({ to }) => to.length }).cost, 12);
  assert.throws(() => grid.isBlocked([0, 0]), /\[x, y, z\]/);
});

test("routes at any angle and of vehicles are checked against edits", () => {
  for (const rules of [{ moves: "any" }, { turnRadius: 2 }]) {
    const grid = new Grid({ width: 30, height: 20 });
    const finder = new Pathfinder(grid, rules);
    const found = structuredClone(finder.route([3, 3], [25, 12]));
    const { x, y } = found.poses?.at(-1) ?? { x: found.points[1][0], y: found.points[1][1] };
    assert.deepEqual([x, y, finder.firstBlocked(found)], [25, 12, -1]);
    if (rules.moves) assertNear(found.cost, Math.hypot(22, 9));
    grid.setBlocked(found.path[10]);
    assert.ok(finder.firstBlocked(found) > 0 && finder.firstBlocked(found) <= 10);
  }
});

test("a tour gives its order", () => {
  const tour = route(["....."], [0, 0], [], {
    visit: [
      [4, 0],
      [1, 0],
    ],
    roundTrip: true,
  });
  assert.deepEqual([tour.cost, tour.lowerBound, tour.order.toSorted()], [8, 8, [0, 1]]);
});

test("an index is saved and read again, but only for its own grid", () => {
  const grid = new Grid({ costs: randomWorld(2).costs });
  const index = new Index(grid, { moves: 4 });
  const copy = Index.fromBytes(index.toBytes(), grid, { moves: 4 });
  assert.deepEqual(
    [copy.rules, copy.toBytes(), copy.outdated],
    [index.rules, index.toBytes(), false],
  );
  assert.throws(() => Index.fromBytes(index.toBytes(), new Grid([".."])), { code: "refused" });
});

test("a watched search gives its events", () => {
  const finder = new Pathfinder(new Grid(["#...", "####"]));
  const search = new Search(finder, [1, 0], [3, 0], { watched: true, algorithm: "astar" });
  search.run();
  const { cells, expanded, costs, estimates } = takeEvents(search);
  assert.deepEqual([...cells.filter((_, at) => expanded[at])].slice(0, 2), [1, 2]);
  cells.forEach((cell, at) => assert.deepEqual([costs[at], estimates[at]], [cell - 1, 3 - cell]));
});

test("a failure is explained", () => {
  const finder = new Pathfinder(new Grid(["....."]));
  assert.match(whyNoRoute(finder, [0, 0], [4, 0], { maxCost: 2 }), /`maxCost`/);
  assert.equal(whyNoRoute(finder, [0, 0], [4, 0]), "");
});

test("the table of rules lists those that a grid has", () => {
  const names = RULE_TABLE.map(({ name }) => name);
  assert.deepEqual(names, Object.keys(new Grid([".."]).rules));
  assert.ok(names.includes("cutCorners"));
});
