// What a game does with blocks, costs and walls, and the tutorial's game loop.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as full from "wayfield/full";
import { testBoth } from "./entries.js";
import { blocksOf } from "./markdown.js";

const [START, GOAL] = [
  { x: 0, y: 0 },
  { x: 4, y: 0 },
];

testBoth("a block never passes for one cell", ({ Grid, Pathfinder }) => {
  const grid = new Grid({ width: 5, height: 2 });
  const finder = new Pathfinder(grid);
  const tower = { x: 2, y: -1, width: 1, height: 9 };
  for (const block of [
    { ...tower, y: 0 },
    { x: 2, y: 0, w: 1, h: 2 },
  ]) {
    for (const use of [
      () => finder.route(START, GOAL, { blocked: [block] }),
      () => finder.route(START, block),
      () => finder.fieldTo(block),
      () => finder.canStand(block),
      () => grid.isBlocked(block),
      () => grid.setBlocked([block]),
    ]) {
      assert.throws(use, /has a size. Pass grid.cellsOf/);
    }
  }
  assert.throws(() => grid.setBlocked({ x: 2, y: 0, w: 1, h: 2 }), /{ x, y, width, height }/);
  assert.throws(() => grid.setBlocked({ ...tower, z: 3 }), /the grid is flat/);
  assert.equal(finder.route(START, GOAL, { blocked: grid.cellsOf(tower) }).found, false);
  assert.throws(() => grid.setBlocked([START, [9, 9]]), /cell\[1\]/);
  grid.setBlocked(grid.cellsOf(tower));
  assert.equal(grid.layer("walls").join(""), "0010000100");
  assert.equal(finder.canStand([-1, 0]), false);
});

test("a cost reads back as it was set, however the grid was made", () => {
  const { Grid, Pathfinder, readMap } = full;
  for (const grid of [
    readMap(".~.~#\n", { legend: "~=4" }),
    new Grid({ tiles: [".~.~#"], legend: { ".": 1, "~": 4, "#": "wall" } }),
    new Grid({ classes: [[0, 1, 0, 1, 0]], classCosts: [2, 4], walls: [[0, 0, 0, 0, 1]] }),
  ]) {
    grid.setCost([1, 0], grid.costAt([1, 0]));
    assert.equal(grid.costAt([1, 0]), 4);
    grid.setCost({ x: 0, y: 0, width: 9, height: 1 }, 0.5);
    assert.deepEqual([...grid.layer("charges")], [0.5, 0.5, 0.5, 0.5, Infinity]);
    assert.equal(new Pathfinder(grid).route(START, [3, 0]).cost, 1.5);
  }
  const free = new Grid({ classes: [[0, 1]], classCosts: [1, 0] });
  assert.throws(() => free.setCost([START, [1, 0]], 2), /\[1, 0\] has a class that costs 0/);
  assert.equal(free.costAt(START), 1);
});

testBoth("opening a cell opens it, or says why not", ({ Grid }) => {
  const grid = new Grid({ costs: [[Infinity, NaN, 3]], walls: [[0, 0, 1]] });
  grid.setBlocked(START, false);
  assert.equal(grid.costAt(START), 1);
  grid.setBlocked({ ...START, width: 3, height: 1 }, false);
  assert.deepEqual([...grid.layer("charges")], [1, 1, 3]);
  grid.setHeight(START, Infinity);
  assert.throws(() => grid.setBlocked(START, false), /\[0, 0\] is still blocked by its height/);
});

test("an answer that is missing does not look like another", () => {
  const finder = new full.Pathfinder(new full.Grid([".....#."]));
  const live = finder.liveFieldTo(GOAL);
  assert.equal(live.route(START).status, "timed_out");
  live.run();
  assert.deepEqual([live.route(START).status, live.route([6, 0]).status], ["found", "unreachable"]);
  assert.equal(finder.planFleet([START], [[6, 0]]).cost, Infinity);
});

test("a likely mistake is refused with the way out", () => {
  const { Grid, Index, Pathfinder, readMap } = full;
  const source = { tiles: [".~"], legend: { ".": 1, "~": 4 } };
  const [grid, classCosts] = [new Grid(source), [1, 1]];
  for (const [message, call] of [
    [/classCosts needs/, () => new Pathfinder(grid, { classCosts })],
    [/classCosts needs/, () => new Index(grid, { classCosts })],
    [/classCosts needs/, () => new Grid({ ...source, classCosts })],
    [/one of "never"/, () => new Pathfinder(grid, { cutCorners: true })],
    [/no z, since the grid is flat/, () => grid.costAt({ ...START, z: 3 })],
    [/tiles\[1\] is empty/, () => new Grid({ tiles: "..\n".split("\n") })],
    [/content, not its name/, () => readMap("maps/level.tmx")],
    [/must be a string, a Uint8Array/, () => readMap({})],
    [/one of .*"B".*, not "base"/, () => readMap(".B", { markers: "B" }).marker("base")],
    [/no markers/, () => readMap("..").marker("base")],
  ]) {
    assert.throws(call, message);
  }
});

test("the tutorial's units never jump, enter a wall or stay in one", async () => {
  const blocks = blocksOf(new URL("../../docs/tutorials/browser-game.md", import.meta.url));
  const urlOf = (name) => {
    const code = blocks
      .find(({ file }) => file === name)
      .code.replace('"wayfield"', JSON.stringify(import.meta.resolve("wayfield")))
      .replace('"./level.js"', () => JSON.stringify(urlOf("level.js")));
    return `data:text/javascript,${encodeURIComponent(code)}`;
  };
  const { grid } = await import(urlOf("level.js"));
  const { units, send, toggleWall, update } = await import(urlOf("units.js"));
  const [unit] = units;
  const place = () => {
    const [from, to = from] = unit.path;
    return from.map((at, axis) => at + (to[axis] - at) * unit.progress);
  };
  const play = (isOver) => {
    for (let frame = 0; !isOver(); frame++) {
      assert.ok(frame < 5000, "the unit is stuck");
      const before = place();
      update(1 / 32);
      assert.ok(place().every((at, axis) => Math.abs(at - before[axis]) <= 0.25));
      assert.ok(unit.path.slice(1).every((cell) => !grid.isBlocked(cell)));
    }
  };
  const isAt = (cell) => String(unit.path) === String(cell);

  // A wall on an idle unit, and then on each end of a step that is under way.
  toggleWall([1, 1]);
  play(() => unit.path.length === 1 && !grid.isBlocked(unit.path[0]));
  toggleWall([1, 1]);
  play(() => isAt([1, 1]));
  for (const [end, goal] of [
    [14, 1],
    [1, 7],
  ].entries()) {
    send(unit, goal);
    play(() => unit.progress > 0);
    toggleWall(unit.path[end]);
    play(() => isAt(goal));
  }
});
