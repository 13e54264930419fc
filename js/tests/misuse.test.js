import assert from "node:assert/strict";
import { test } from "node:test";
import * as small from "wayfield";
import * as full from "wayfield/full";
import { testBoth } from "./entries.js";

const ROWS = [".#.", "..."];
const [START, GOAL] = [
  [0, 0],
  [2, 0],
];

testBoth("a wrong argument is an error that names it", (wayfield) => {
  const { Grid, Pathfinder, Planner, Index, route, WayfieldError } = wayfield;
  const grid = new Grid(ROWS);
  const finder = new Pathfinder(grid);
  const [planner, index] = [new Planner(finder), new Index(grid)];
  const fleet = new full.Fleet(new full.Pathfinder(new full.Grid(ROWS)), [START]);
  const withOptions = (options) => () => route(ROWS, START, GOAL, options);
  const to = (goal) => () => finder.route(START, goal);
  const from = (source) => () => new Grid(source);
  const cases = [
    [
      TypeError,
      /unknown key "allowDiagonal". It takes moves/,
      withOptions({ allowDiagonal: true }),
    ],
    [TypeError, /Did you mean maxCost/, withOptions({ max_cost: 3 })],
    [TypeError, /options must be a plain object, not 4/, withOptions(4)],
    [TypeError, /closest must be true or false, not 1/, withOptions({ closest: 1 })],
    [RangeError, /maxCost must be a number, not NaN/, withOptions({ maxCost: NaN })],
    [RangeError, /cutCorners must be one of "never"/, withOptions({ cutCorners: "no" })],
    [TypeError, /leaps\[0\] must be \[x, y, length\?\]/, withOptions({ leaps: [2, 1] })],
    [WayfieldError, /`moves`/, withOptions({ moves: 5 })],
    [WayfieldError, /`agentSize`/, withOptions({ agentSize: 1.5 })],
    [TypeError, /via\[1\] must be a cell/, withOptions({ via: [START, null] })],
    [TypeError, /busy must be of the class Reservations/, withOptions({ busy: grid })],
    [TypeError, /result of stepCost must be a number/, withOptions({ stepCost: () => true })],
    [TypeError, /moves is a rule/, () => finder.route(START, GOAL, { moves: 4 })],
    [RangeError, /goal \[0, 2\] is outside .* column first/, to([0, 2])],
    [RangeError, /goal \[-1, 0\] is outside/, to([-1, 0])],
    [RangeError, /goal \[4294967296, 0\] is outside/, to([2 ** 32, 0])],
    [RangeError, /goal must be in whole numbers, not \[0.5, 1\]/, to({ x: 0.5, y: 1 })],
    [RangeError, /goal must be in whole numbers, not \[NaN, 1\]/, to([NaN, 1])],
    [TypeError, /goal must be a cell \[x, y\], not \["1", "1"\]/, to(["1", "1"])],
    [TypeError, /goal must be a cell \[x, y\] with no z/, to([1, 1, 1])],
    [TypeError, /start must be a cell/, () => finder.route(0, 0, 2, 0)],
    [WayfieldError, /goal/, to([])],
    [RangeError, /rows\[1\] has a length of 2, but the grid needs 3/, from([".#.", ".."])],
    [RangeError, /costs\[1\] has a length of 1/, from({ costs: [[1, 1], [1]] })],
    [RangeError, /heights has a length of 1/, from({ tiles: ROWS, heights: [[1, 1, 1]] })],
    [RangeError, /at \[1, 0\] of rows is 5, .* \{ costs \}/, from([[1, 5]])],
    [RangeError, /is "T", which the legend lacks/, from({ tiles: [".T"], legend: { ".": 1 } })],
    [
      TypeError,
      /walls at \[1, 0\] must be a number, not undefined/,
      from({ walls: [[0, undefined]] }),
    ],
    [TypeError, /costs at \[0, 0\] must be a number, not "1"/, from({ costs: [["1"]] })],
    [TypeError, /a flat array needs its width/, from({ walls: new Uint8Array(4) })],
    [TypeError, /for a flat array/, from(new Uint8Array(4))],
    [RangeError, /walls has a length of 5/, from({ width: 2, walls: new Uint8Array(5) })],
    [TypeError, /the grid must be an array of rows/, from([])],
    [TypeError, /the grid must be an array of rows/, from(10)],
    [WayfieldError, /cost/, from({ costs: [[-1]] })],
    [WayfieldError, /classes/, from({ classes: [[70000]] })],
    [WayfieldError, /hex/, from({ tiles: ROWS, hex: "odd" })],
    [WayfieldError, /./, from({ width: 2e6, height: 2e6 })],
    [TypeError, /grid must be of the class Grid/, () => new Pathfinder(ROWS)],
    [TypeError, /give them to new Index/, () => new Pathfinder(index, { moves: 4 })],
    [TypeError, /blocked must be true or false/, () => grid.setBlocked(START, "no")],
    [
      TypeError,
      /a block must be { x, y, width, height }/,
      () => grid.setCost({ x: 0, y: 0, width: 1 }, 2),
    ],
    [TypeError, /link.cost must be a number/, () => grid.addLink({ from: START, to: GOAL })],
    [TypeError, /budget must be \{ milliseconds \}/, () => planner.run(2)],
    [TypeError, /give either/, () => planner.run({})],
    [RangeError, /agent must be a whole number/, () => fleet.hold(0.5)],
    [WayfieldError, /agent/, () => fleet.hold(7)],
    [RangeError, /needs 10/, () => finder.writePath(new Int32Array(9), START, GOAL)],
    [RangeError, /needs 10/, () => finder.writePath(new Int32Array(0), START, GOAL)],
  ];
  const open = wayfield.openHandles();
  for (const [Kind, message, misuse] of cases) assert.throws(misuse, { name: Kind.name, message });
  assert.equal(wayfield.openHandles(), open);
  assert.equal(finder.route(START, GOAL).cost, 4);
});

function makeAll() {
  const { Grid, Pathfinder, Index, Search, Planner, Fleet, Reservations } = full;
  const grid = new Grid(ROWS);
  const finder = new Pathfinder(grid);
  const fields = [finder.fieldTo(GOAL), finder.liveFieldTo(GOAL)];
  const sliced = [new Search(finder, START, GOAL), new Planner(finder), new Fleet(finder, [START])];
  return [grid, finder, new Index(grid), new Reservations(grid), ...fields, ...sliced];
}

function methodsOf(object) {
  const parent = Object.getPrototypeOf(object);
  if (Object.hasOwn(parent, "closed")) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(parent));
  const names = own.filter(
    ([name, { value }]) => value && !["constructor", "close"].includes(name),
  );
  return [...names.map(([name]) => name), ...methodsOf(parent)];
}

test("no arguments crash any method", () => {
  const values = [undefined, null, NaN, -1, 0, 1e300, "x", 1n, Symbol(), {}, [], START, [GOAL]];
  for (const object of makeAll()) {
    for (const method of methodsOf(object)) {
      for (const [at, value] of values.entries()) {
        for (const rest of [[], [value, value], [GOAL, value], [values.at(-at)]]) {
          try {
            object[method](value, ...rest);
            object[method](START, ...rest);
          } catch (error) {
            assert.match(error.name, /^(Type|Range|Wayfield)Error$/, `${method}: ${error.stack}`);
          }
        }
      }
    }
  }
});

test("a closed object is an error, and others outlive it", () => {
  const all = makeAll();
  const [grid, finder, index, busy, field, live, search, planner, fleet] = all;
  grid.close();
  assert.equal(finder.route(START, GOAL).cost, 4);
  finder[Symbol.dispose]();
  assert.equal(search.run().cost, 4);
  all.forEach((object) => object.close());
  const uses = {
    Grid: () => new full.Pathfinder(grid),
    Pathfinder: () => finder.route(START, GOAL),
    Index: () => new full.Pathfinder(index),
    Reservations: () => full.route(ROWS, START, GOAL, { busy }),
    Field: () => field.next(START),
    LiveField: () => live.run(),
    Search: () => search.run(),
    Planner: () => planner.request(START, GOAL),
    Fleet: () => fleet.tick(),
  };
  for (const [kind, use] of Object.entries(uses)) {
    assert.throws(use, { code: "closed", message: `this ${kind} is closed` });
  }
});

testBoth("what a step rule throws reaches the caller", ({ Grid, Pathfinder, Planner }) => {
  const grid = new Grid(ROWS);
  const finder = new Pathfinder(grid);
  const stepCost = () => assert.fail("from the rule");
  assert.throws(() => finder.route(START, GOAL, { stepCost }), /from the rule/);
  assert.throws(() => finder.fieldTo(GOAL, { stepCost }), /from the rule/);
  const editing = () => grid.setBlocked(START);
  assert.throws(() => finder.route(START, GOAL, { stepCost: editing }), { code: "in_use" });

  const planner = new Planner(finder);
  const requests = [{ stepCost }, {}].map((options) => planner.request(START, GOAL, options));
  assert.throws(() => planner.run(), /from the rule/);
  planner.run();
  assert.deepEqual(
    requests.map(({ route }) => route.status),
    ["invalid_query", "found"],
  );

  const closing = ({ cost }) => (finder.close(), cost);
  assert.equal(finder.route(START, GOAL, { stepCost: closing }).cost, 4);
});

testBoth("a step rule that throws spoils no other request", ({ Grid, Pathfinder, Planner }) => {
  const grid = new Grid(ROWS);
  const planner = new Planner(new Pathfinder(grid));
  const rules = [() => assert.fail("from the rule"), ({ to }) => 2 * grid.costAt(to)];
  const [bad, good] = rules.map((stepCost) => planner.request(START, GOAL, { stepCost }));
  assert.throws(() => planner.run(), /from the rule/);
  assert.deepEqual([bad.route.status, good.route.cost], ["invalid_query", 8]);
});

testBoth("options count when they are inherited or getters", ({ Grid, Pathfinder, route }) => {
  class Nimble {
    get cutCorners() {
      return "always";
    }
  }
  class Near {
    get maxCost() {
      return 1;
    }
  }
  for (const rules of [new Nimble(), Object.create({ cutCorners: "always" })]) {
    assert.equal(route(ROWS, START, GOAL, rules).path.length, 3);
    assert.equal(new Pathfinder(new Grid(ROWS), rules).rules.cutCorners, "always");
  }
  const finder = new Pathfinder(new Grid(ROWS));
  assert.equal(finder.route(START, GOAL, new Near()).status, "beyond_max_cost");
});

test("the small entry names the full one for what it lacks", () => {
  const volume = [ROWS, ROWS];
  assert.throws(() => new small.Pathfinder(new small.Grid(volume)), /wayfield\/full/);
  assert.throws(() => small.route(ROWS, START, GOAL, { turnRadius: 1 }), /wayfield\/full/);
  const finder = new small.Pathfinder(new small.Grid(ROWS));
  assert.throws(() => new small.Fleet(finder, [START]), /fleets.*wayfield\/full/s);
  assert.throws(() => small.route(new full.Grid(ROWS), START, GOAL), /another entry/);
});
