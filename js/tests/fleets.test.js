import assert from "node:assert/strict";
import { test } from "node:test";
import { Fleet, Grid, Pathfinder, Reservations } from "wayfield/full";

function assertApart(before, after) {
  assert.equal(new Set(after.map(String)).size, after.length);
  const moves = new Set(after.map((cell, agent) => `${before[agent]}>${cell}`));
  after.forEach(([x, y], agent) => {
    const distance = Math.abs(x - before[agent][0]) + Math.abs(y - before[agent][1]);
    assert.ok(distance === 0 || (distance === 1 && !moves.has(`${[x, y]}>${before[agent]}`)));
  });
}

const PASSAGE = [".....", "##.##"];
const ENDS = [
  [0, 0],
  [4, 0],
];

test("a fleet's plan lets two agents pass in a corridor", () => {
  const finder = new Pathfinder(new Grid(PASSAGE), { moves: 4 });
  const plan = finder.planFleet(ENDS, ENDS.toReversed(), { workLimit: 50, seed: 1 });
  assert.deepEqual([plan.found, plan.cost, plan.makespan], [true, 11, 6]);
  const at = (tick) => plan.paths.map((path) => path[tick] ?? path.at(-1));
  for (let tick = 0; tick < plan.makespan; tick++) assertApart(at(tick), at(tick + 1));
  assert.deepEqual([at(0), at(6)], [ENDS, ENDS.toReversed()]);

  const again = finder.planFleet(ENDS, ENDS.toReversed(), { workLimit: 0, previous: plan.paths });
  assert.deepEqual(again.paths, plan.paths);
  assert.equal(finder.planFleet(ENDS, ENDS.toReversed(), { anyGoal: true }).cost, 0);
  assert.equal(
    finder.planFleet(ENDS, [
      [
        [2, 1],
        [1, 0],
      ],
      [3, 0],
    ]).cost,
    2,
  );
});

test("an endless fleet brings its agents to their goals", () => {
  const fleet = new Fleet(new Pathfinder(new Grid(PASSAGE), { moves: 4 }), [ENDS[0]], { seed: 2 });
  assert.equal(fleet.addAgent(ENDS[1]), 1);
  ENDS.forEach((cell, agent) => fleet.setGoal(1 - agent, cell));
  fleet.hold(1);
  fleet.tick();
  assert.deepEqual([fleet.cells()[1], fleet.goals(1), fleet.shutIn()], [ENDS[1], [ENDS[0]], [0]]);
  fleet.hold(1, false);
  fleet.tick({ workLimit: 100 });
  assert.deepEqual([fleet.undoMove(1), fleet.cells()[1]], [[1], ENDS[1]]);

  const arrived = [];
  while (arrived.length < 2 && fleet.time < 50) {
    assertApart(fleet.cells(), fleet.tick());
    arrived.push(...fleet.arrived());
  }
  assert.deepEqual(arrived.sort(), [0, 1]);
  fleet.removeAgent(0);
  fleet.setGoal(1, [0, 1]);
  for (let tick = 0; tick < 5; tick++) fleet.tick();
  assert.deepEqual(
    [fleet.cells()[0], fleet.unreachable(), fleet.stalled(3)],
    [undefined, [1], [1]],
  );
});

test("a route waits for busy cells", () => {
  const grid = new Grid(PASSAGE);
  const [finder, busy] = [new Pathfinder(grid, { moves: 4 }), new Reservations(grid)];
  const ticket = busy.addCell([1, 0], 0, 5);
  assert.deepEqual([busy.isFree([1, 0], 5), busy.isFree([1, 0], 6)], [false, true]);
  const waiting = finder.route(...ENDS, { busy, startTime: 2, waitCost: 10 });
  assert.deepEqual([waiting.cost, waiting.path.length, waiting.startTime], [34, 8, 2]);
  assert.deepEqual([busy.remove(ticket), busy.remove(ticket)], [true, false]);

  busy.remove(busy.addPath(waiting.path));
  busy.addRoute(waiting, { atGoal: "leave" });
  assert.deepEqual(
    [9, 10].map((tick) => busy.isFree(ENDS[1], tick)),
    [false, true],
  );
});

test("a reserved route takes all that its body covers", () => {
  const grid = new Grid({ width: 6, height: 2 });
  const busy = new Reservations(grid);
  const route = new Pathfinder(grid, { agentSize: 2 }).route([0, 0], [4, 0], { busy });
  const ticket = busy.addRoute(structuredClone(route));
  assert.deepEqual([busy.isFree([1, 1], 0), busy.isFree([5, 1], 999)], [false, false]);
  busy.remove(ticket);
  assert.ok(busy.isFree([5, 1], 999));
});
