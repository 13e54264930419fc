import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Grid, openHandles, Pathfinder, Search } from "wayfield";

test("objects that are never closed are freed", async () => {
  const kept = new Search(new Pathfinder(new Grid(["..."])), [0, 0], [2, 0], { stepCost: () => 3 });
  (() => {
    const finder = new Pathfinder(new Grid(["..."]));
    const search = new Search(finder, [0, 0], [2, 0], { stepCost: () => +search.closed });
    finder.fieldTo([0, 0]);
  })();
  assert.equal(openHandles(), 7);
  for (let tries = 0; tries < 100 && openHandles() > 1; tries++) {
    await setTimeout(5);
    globalThis.gc();
  }
  assert.equal(openHandles(), 1);
  assert.equal(kept.run().cost, 6);
});

test("growth of the memory spoils no answer, even in the middle of a call", () => {
  const finder = new Pathfinder(new Grid(["...."]));
  const costs = finder.fieldTo([0, 0]).costs();
  const large = [];
  const stepCost = ({ to }) => large.push(new Grid({ width: 8000, height: 8000 })) && to[0];
  const route = finder.route([0, 0], [3, 0], { stepCost });
  assert.deepEqual([route.cost, route.path.flat()], [6, [0, 0, 1, 0, 2, 0, 3, 0]]);
  assert.deepEqual([...costs], [0, 1, 2, 3]);
  large.forEach((grid) => grid.close());
});

test("running out of memory is an error, after which all still works", () => {
  const grid = new Grid({ width: 17000, height: 17000 });
  assert.throws(() => grid.setCost([0, 0], 0.1), { name: "WayfieldError", code: "out_of_memory" });
  assert.throws(() => grid.layer("charges"), { code: "out_of_memory" });
  grid.close();
  assert.equal(new Pathfinder(new Grid(["..."])).route([0, 0], [2, 0]).cost, 2);
});
