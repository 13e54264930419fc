// Seeded random maps, and a plain Dijkstra to check the package's answers against.

import assert from "node:assert/strict";

/** Returns a function that gives whole numbers below its argument. */
export function seeded(seed) {
  let state = seed * 7919 + 1;
  return (below) => (state = (state * 48271) % 2147483647) % below;
}

/** A small map that is never square, so that swapping x and y shows. Walls cost Infinity. */
export function randomWorld(seed) {
  const random = seeded(seed);
  const width = 4 + random(12);
  const height = width + 1 + random(5);
  const dearest = seed % 2 ? 1 : 9;
  const cost = () => (random(5) ? 1 + random(dearest) : Infinity);
  const costs = Array.from({ length: height }, () => Array.from({ length: width }, cost));
  const cell = () => [random(width), random(height)];
  return { width, height, costs, cell, random, moves: random(2) ? 4 : 8 };
}

/** The cost of a step, which is Infinity if it is not a legal one. */
export function stepCost({ costs, moves }, [x, y], [toX, toY]) {
  const [across, down] = [Math.abs(toX - x), Math.abs(toY - y)];
  const corners = [costs[y]?.[x], costs[y]?.[toX], costs[toY]?.[x], costs[toY]?.[toX]];
  if (Math.max(across, down) !== 1 || (moves === 4 && across === down)) return Infinity;
  return corners.every(Number.isFinite) ? Math.hypot(across, down) * costs[toY][toX] : Infinity;
}

/** The cost from the start to each cell, by rows; or with `backward`, from each cell to it. */
export function dijkstra(world, start, { backward = false, price = stepCost } = {}) {
  const best = world.costs.map((row) => row.map(() => Infinity));
  const frontier = [];
  const reach = (cost, [x, y]) => {
    if (cost < best[y]?.[x]) frontier.push({ cost: (best[y][x] = cost), x, y });
  };
  if (world.costs[start[1]][start[0]] < Infinity) reach(0, start);
  while (frontier.length) {
    const { cost, x, y } = frontier.sort((a, b) => b.cost - a.cost).pop();
    if (cost > best[y][x]) continue;
    for (let way = 0; way < 9; way++) {
      const next = [x + (way % 3) - 1, y + Math.floor(way / 3) - 1];
      reach(cost + (backward ? price(world, next, [x, y]) : price(world, [x, y], next)), next);
    }
  }
  return best;
}

export function assertNear(actual, expected) {
  const near = actual === expected || Math.abs(actual / expected - 1) <= 1e-9;
  assert.ok(near, `${actual} is not ${expected}`);
}

/** Checks that a route is legal, has the cost that it claims, and is a cheapest one. */
export function assertCheapest(world, start, goal, route, price = stepCost) {
  const least = dijkstra(world, start, { price })[goal[1]][goal[0]];
  assertNear(route.cost, least);
  assert.equal(route.found, least < Infinity);
  if (!route.found) return assert.deepEqual(route.path, []);
  assert.deepEqual([route.path[0], route.path.at(-1)], [start, goal]);
  const steps = route.path.slice(1).map((cell, at) => price(world, route.path[at], cell));
  assertNear(
    steps.reduce((sum, step) => sum + step, 0),
    least,
  );
}

/** Walls a random cell or opens it, in both the world and the grid. */
export function editBoth(world, grid) {
  const [x, y] = world.cell();
  world.costs[y][x] = world.random(2) ? Infinity : 1;
  grid.setBlocked([x, y], world.costs[y][x] === Infinity);
  if (grid.layer("costs").length) grid.setCost([x, y], 1);
}

export function gridOf({ costs }, Grid) {
  const legend = Object.fromEntries(costs.flat().map((cost) => [cost, cost]));
  return new Grid({ tiles: costs, legend });
}
