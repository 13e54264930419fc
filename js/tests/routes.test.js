import assert from "node:assert/strict";
import { testBoth } from "./entries.js";
import { assertCheapest, assertNear, dijkstra, editBoth, gridOf } from "./reference.js";
import { randomWorld, stepCost } from "./reference.js";

testBoth("one call finds a route, as plain data", ({ route, openHandles }) => {
  const before = openHandles();
  const found = route([".#.", "..."], [0, 0], { x: 2, y: 0 }, { moves: 4, maxCost: undefined });
  assert.equal(JSON.stringify(found.path), "[[0,0],[0,1],[1,1],[2,1],[2,0]]");
  assert.deepEqual([found.status, found.cost, found.exact], ["found", 4, true]);
  assert.deepEqual(structuredClone(found), found);
  assert.equal(route([".#."], [0, 0], [2, 0]).status, "unreachable");
  assert.equal(route([".", "#", "."], [0, 0], [0, 1]).status, "goal_blocked");
  assert.equal(openHandles(), before);
});

testBoth("every form of array gives the route that Dijkstra finds", ({ route }) => {
  for (let seed = 0; seed < 40; seed++) {
    const world = randomWorld(seed);
    const { width, costs, moves } = world;
    const each = (convert) => costs.map((row) => row.map(convert));
    const classes = each((cost) => Math.min(cost, 10));
    const classCosts = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, Infinity];
    const sources = [
      { costs },
      { width, costs: costs.flat() },
      { width, costs: Float32Array.from([7, ...costs.flat()]).subarray(1) },
      { costs: costs.map((row) => Float64Array.from(row)) },
      { width, classes: Int8Array.from(classes.flat()), classCosts },
      { tiles: classes, legend: { ...classCosts, 10: "wall" } },
    ];
    if (seed % 2) {
      const walls = each((cost) => +(cost > 1));
      sources.push(
        walls,
        each((cost) => cost > 1),
        { walls: each((cost) => (cost - 1 ? 256 : 0)) },
      );
      sources.push({ width, walls: Uint8Array.from(walls.flat()) });
      sources.push(each((cost) => (cost > 1 ? "#" : ".")).map((row) => row.join("")));
    }
    for (const source of sources) {
      const [start, goal] = [world.cell(), world.cell()];
      assertCheapest(world, start, goal, route(source, start, goal, { moves }));
    }
  }
});

testBoth("pathfinders follow edits, with and without an index", (wayfield) => {
  const { Grid, Index, Pathfinder } = wayfield;
  const buffer = new Int32Array(2000);
  for (let seed = 0; seed < 16; seed++) {
    // The small entry has an index only for plain walls, which the odd seeds give.
    const world = randomWorld("readMap" in wayfield ? seed : 2 * seed + 1);
    const grid = gridOf(world, Grid);
    const rules = { moves: world.moves };
    const finders = [new Pathfinder(grid, rules), new Pathfinder(new Index(grid, rules))];
    for (let round = 0; round < 8; round++, editBoth(world, grid)) {
      const [start, goal] = [world.cell(), world.cell()];
      for (const finder of finders) {
        const found = finder.route(start, goal);
        assertCheapest(world, start, goal, found);
        const { length, cost, status } = finder.writePath(buffer, start, goal);
        assert.deepEqual([...buffer.subarray(0, 2 * length)], found.path.flat());
        assert.deepEqual([cost, status], [found.cost, found.status]);
      }
    }
  }
});

testBoth("fields have Dijkstra's costs, and lead along them", ({ Grid, Pathfinder }) => {
  for (let seed = 0; seed < 12; seed++) {
    const world = randomWorld(seed);
    const finder = new Pathfinder(new Grid({ costs: world.costs }), { moves: world.moves });
    const place = world.cell();
    if (!finder.canStand(place)) {
      assert.equal(finder.fieldTo(place).found, false);
      continue;
    }
    const [to, from] = [finder.fieldTo(place), finder.fieldFrom([place])];
    const [toward, away] = [true, false].map((backward) =>
      dijkstra(world, place, { backward }).flat(),
    );
    to.costs().forEach((cost, at) => assertNear(cost, toward[at]));
    from.costs().forEach((cost, at) => assertNear(cost, away[at]));
    assert.equal(to.reached, toward.filter(Number.isFinite).length);
    assertNear(to.maxCost, Math.max(...toward.filter(Number.isFinite)));

    const cell = world.cell();
    const [next, at] = [to.next(cell), cell[1] * world.width + cell[0]];
    assertCheapest(world, cell, place, to.route(cell));
    assert.equal(to.nextCells()[at], next ? next[1] * world.width + next[0] : -1);
    assert.equal(to.nearest()[at], to.costAt(cell) < Infinity ? 0 : -1);
    assert.deepEqual([...to.steering().slice(2 * at, 2 * at + 2)], to.steer(cell).map(Math.fround));
    if (next) assertNear(to.costAt(cell), stepCost(world, cell, next) + to.costAt(next));
  }
});

testBoth("a step rule prices steps, and may make calls of its own", (wayfield) => {
  const price = (world, from, to) => stepCost(world, from, to) + (to[0] > from[0] ? to[1] : 0);
  for (let seed = 0; seed < 6; seed++) {
    const world = randomWorld(seed);
    const grid = new wayfield.Grid({ costs: world.costs });
    const rule = ({ from, to, length, cost, way, link }) => {
      assertNear(cost, length * grid.costAt(to));
      assert.deepEqual([way, link], [[to[0] - from[0], to[1] - from[1]], undefined]);
      return cost + (way[0] > 0 ? to[1] : 0);
    };
    const [start, goal] = [world.cell(), world.cell()];
    const found = wayfield.route(grid, start, goal, { moves: world.moves, stepCost: rule });
    assertCheapest(world, start, goal, found, price);
  }
});

testBoth("each option of a route has its effect", ({ route }) => {
  const ask = (options, goal = [4, 0]) =>
    route([".....", "...#.", "....."], [0, 0], goal, { moves: 4, ...options });
  assert.equal(ask({ maxCost: 3 }).status, "beyond_max_cost");
  assert.equal(ask({ blocked: [[3, 0]] }).cost, 8);
  assert.equal(ask({ via: [[0, 1]] }).cost, 6);
  assert.equal(ask({ within: 2 }).cost, 2);
  assert.equal(ask({ closest: true }, [3, 1]).status, "closest");
  assert.equal(ask({ algorithm: "dijkstra", shortcuts: false }).algorithm, "dijkstra");
  assert.equal(
    ask({}, [
      [4, 2],
      [1, 0],
    ]).cost,
    1,
  );
  assert.deepEqual(ask({ smooth: true }).waypoints, [
    [0, 0],
    [4, 0],
  ]);
  assert.equal(
    ask({
      leaps: [
        [4, 0, 1.5],
        [0, 2],
      ],
    }).cost,
    1.5,
  );
});

testBoth("a grid reads back its edits, fences and links", ({ Grid, Pathfinder }) => {
  const grid = new Grid({ width: 4, height: 2, cellSize: [2, 3], wrap: "none" });
  const finder = new Pathfinder(grid, { moves: 4 });
  const cost = () => finder.route([0, 0], [3, 0]).cost;
  const path = finder.route([0, 0], [3, 0]);
  const copy = grid.clone();
  assert.deepEqual(
    [grid.width, grid.height, grid.cellSize, grid.hex, cost()],
    [4, 2, [2, 3], "none", 6],
  );
  assert.equal(finder.firstBlocked(path), -1);

  const fence = { from: [1, 0], to: [2, 0], oneWay: true };
  grid.addFence(fence);
  assert.deepEqual([grid.fences(), cost(), finder.firstBlocked(path.path)], [[fence], 12, 2]);
  grid.removeFence(fence);
  grid.setOneWay([1, 0], "west");
  assert.deepEqual([grid.oneWayAt([1, 0]), cost()], ["west", 12]);
  grid.setBlocked({ x: 2, y: -5, width: 1, height: 50 });
  assert.deepEqual([...grid.layer("walls")], [0, 0, 1, 0, 0, 0, 1, 0]);
  assert.deepEqual([grid.isBlocked([2, 1]), copy.isBlocked([2, 1])], [true, false]);
  assert.deepEqual([cost(), finder.lineOfSight([0, 1], [3, 1])], [Infinity, false]);

  const link = { from: [0, 0], to: [3, 0], cost: 7, oneWay: false };
  const number = grid.addLink({ ...link, cost: 9 });
  grid.setLink(number, link);
  assert.deepEqual([grid.links(), cost()], [[link], 7]);
  assert.deepEqual(finder.route([0, 0], [3, 0]).links, [{ step: 0, link: number }]);
  grid.removeLink(number);
  assert.equal(cost(), Infinity);

  grid.setHeight([0, 1], 2.5);
  grid.setClass([0, 1], 300);
  grid.setFriction([0, 1], 4);
  assert.deepEqual(
    [grid.heightAt([0, 1]), grid.classAt([0, 1]), grid.frictionAt([0, 1])],
    [2.5, 300, 4],
  );
  assert.ok(grid.revision > copy.revision);
});

testBoth("rules of every form are read back, and can be given again", ({ Grid, Pathfinder }) => {
  const grid = new Grid({ width: 9, height: 9 });
  const given = {
    moves: 4,
    charge: "mean",
    keepAway: [2, 1],
    leaps: [
      [2, 0],
      [0, 2, 5],
    ],
    maxRun: null,
  };
  const { rules } = new Pathfinder(grid, given);
  assert.deepEqual(rules, { ...grid.rules, ...given });
  assert.deepEqual(new Pathfinder(grid, rules).rules, rules);
});
