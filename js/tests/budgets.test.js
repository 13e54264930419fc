import assert from "node:assert/strict";
import { testBoth } from "./entries.js";
import {
  assertCheapest,
  assertNear,
  dijkstra,
  editBoth,
  gridOf,
  randomWorld,
} from "./reference.js";

function setUp({ Grid, Pathfinder }, seed) {
  const world = randomWorld(seed);
  const grid = gridOf(world, Grid);
  return { world, grid, finder: new Pathfinder(grid, { moves: world.moves }) };
}

testBoth("a search in slices answers for the grid as it is at the end", (wayfield) => {
  let slices = 0;
  for (let seed = 0; seed < 20; seed++) {
    const { world, grid, finder } = setUp(wayfield, seed);
    const [start, goal] = [world.cell(), world.cell()];
    const search = new wayfield.Search(finder, start, goal, { algorithm: "dijkstra" });
    let route;
    for (; !(route = search.run({ expansions: 5 })); slices++) editBoth(world, grid);
    assertCheapest(world, start, goal, route);
    assert.ok(search.done);
    search.restart(goal, start);
    assertCheapest(world, goal, start, search.run());
  }
  assert.ok(slices > 20);
});

testBoth("a planner answers by priority, and settles every promise", async (wayfield) => {
  const { world, finder } = setUp(wayfield, 2);
  const planner = new wayfield.Planner(finder);
  const ends = Array.from({ length: 6 }, () => [world.cell(), world.cell()]);
  const requests = ends.map((pair, at) => planner.request(...pair, { priority: at }));
  const order = [];
  requests.forEach(({ answer }, at) => answer.then(() => order.push(at)));
  requests[0].setPriority(9);
  requests[3].cancel();
  assert.deepEqual([planner.pending, requests[0].route], [5, undefined]);
  while (!planner.run({ milliseconds: 0.01 }));

  const routes = await Promise.all(requests.map(({ answer }) => answer));
  assert.deepEqual(order, [3, 0, 5, 4, 2, 1]);
  assert.equal(routes[3].status, "cancelled");
  for (const at of order.slice(1)) assertCheapest(world, ...ends[at], requests[at].route);

  const late = planner.request(...ends[0]);
  planner.close();
  late.cancel();
  assert.equal((await late.answer).status, "cancelled");
});

testBoth("a live field mends itself", (wayfield) => {
  for (let seed = 0; seed < 8; seed++) {
    const { world, grid, finder } = setUp(wayfield, seed);
    const backward = seed % 4 < 2;
    const field = backward ? finder.liveFieldTo(world.cell()) : finder.liveFieldFrom(world.cell());
    const place = world.cell();
    field.restart(place);
    for (let round = 0; round < 4; round++, editBoth(world, grid)) {
      while (!field.run({ expansions: 20 }));
      const costs = dijkstra(world, place, { backward }).flat();
      field.costs().forEach((cost, at) => assertNear(cost, costs[at]));
    }
  }
});
