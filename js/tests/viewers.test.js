// What wayfield/full has for editors and viewers.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { describeAgent, describePicture, describeRoute, encodePlan } from "wayfield/full";
import { explainedPlan, fieldArrows, formatRules, Grid, inFlags, openHandles } from "wayfield/full";
import { parseRules, Pathfinder, readAgents, scatterAgents } from "wayfield/full";

const made = [];
const kept = (handle) => made[made.push(handle) - 1];
const finderOn = (source, rules) => kept(new Pathfinder(kept(new Grid(source)), rules));

afterEach(() => {
  for (const handle of made.splice(0)) handle.close();
  assert.equal(openHandles(), 0);
});

const HOPS = { walls: [[0, 0, 1, 0, 1, 1, 0]], links: [{ from: [3, 0], to: [6, 0], cost: 1 }] };
const LEAPING = { moves: 4, leaps: [[2, 0]] };

test("a route's legs tell walks, leaps and links apart", () => {
  const finder = finderOn(HOPS, LEAPING);
  const { legs } = describeRoute(finder, finder.route([0, 0], [6, 0]));
  const column = (number) => [...legs].filter((_, at) => at % 9 === number).join();
  assert.deepEqual([column(0), column(3), column(8)], ["0,1,3", "1,3,6", "0,1,2"]);
  assert.throws(() => describeRoute(finder, undefined), TypeError);
});

test("so do a field's arrows", () => {
  const { directions, moves, links } = fieldArrows(kept(finderOn(HOPS, LEAPING).fieldTo([6, 0])));
  assert.deepEqual(moves[directions[0]], { step: [1, 0], leap: false });
  assert.deepEqual(moves[directions[1]], { step: [2, 0], leap: true });
  assert.equal(moves[directions[3]], undefined);
  assert.deepEqual(links, [{ from: [3, 0], to: [6, 0], link: 0 }]);

  const knight = finderOn({ width: 3, height: 2 }, { moves: 16 });
  const arrows = fieldArrows(kept(knight.fieldTo([2, 1])));
  assert.deepEqual(arrows.moves[arrows.directions[0]], { step: [2, 1], leap: false });
});

test("an agent has headings, and a vehicle has an outline and curves", () => {
  const open = { width: 12, height: 12 };
  assert.deepEqual(describeAgent(finderOn(open, { moves: 4 })).headings, [0, 90, 180, 270]);
  const car = finderOn(open, parseRules({ turnRadius: "1", footprint: "[[1,0],[0,1],[0,-1]]" }));
  assert.equal(Math.max(...describeAgent(car).outline.map(([x]) => x)), 1);
  const { drives, length } = describeRoute(car, car.route([3, 5], [8, 5]));
  assert.deepEqual([drives.length, drives[0].reverse, drives[0].curve[0]], [1, false, [3, 5]]);
  assert.ok(Math.abs(length - 5) < 1e-6);
});

test("rules go to text and back", () => {
  const texts = { moves: "any", leaps: "1,2 2,1,3", maxClimb: "0.5", keepAway: "2,3" };
  const rules = parseRules(texts);
  assert.deepEqual(Object.keys(rules).sort(), Object.keys(texts).sort());
  assert.deepEqual([rules.moves, rules.leaps[1], rules.maxClimb], ["any", [2, 1, 3], 0.5]);
  assert.deepEqual(formatRules(rules), { ...formatRules({}), ...texts });
  assert.equal(formatRules(finderOn([[0]], { moves: 4 })).moves, "4");
  assert.throws(() => parseRules({ maxClimb: "far" }), /`maxClimb` is 'far'/);
  assert.throws(() => parseRules({ moves: 4 }), TypeError);
  assert.equal(inFlags("`maxClimb` or `leaps`"), "--max-climb or --leap");
});

test("a picture says whether it has colours", () => {
  assert.deepEqual(describePicture("P3 1 1 255 255 0 0\n"), { deep: false, coloured: true });
  assert.deepEqual(describePicture("P2 1 1 65535 300\n"), { deep: true, coloured: false });
  assert.equal(describePicture("..#\n"), undefined);
});

test("agents are read or scattered, and their plan is written or explained", () => {
  const finder = finderOn(["...#.", "...#."], { moves: 4 });
  const { starts, goals } = readAgents(finder, "from_x,from_y,to_x,to_y\n0,0,2,0\n0,1,1,1\n");
  assert.equal(JSON.stringify([starts, goals]), "[[[0,0],[0,1]],[[[2,0]],[[1,1]]]]");
  const plan = explainedPlan(finder, starts, goals, { workLimit: 0 });
  const file = JSON.parse(new TextDecoder().decode(encodePlan(finder, plan, "json")));
  assert.deepEqual([plan.why, plan.cost, file.cost], ["", 3, 3]);
  assert.match(explainedPlan(finder, [[0, 0]], [[4, 0]]).why, /^agent 0: /);
  assert.throws(() => readAgents(finder, "nothing", { name: "a.csv" }), /a\.csv/);

  const scattered = scatterAgents(finder, 6, { seed: 3 });
  assert.equal(new Set(scattered.starts.filter(([x]) => x < 3).map(String)).size, 6);
  assert.throws(() => scatterAgents(finder, 7), /room for 6 agents/);
});
