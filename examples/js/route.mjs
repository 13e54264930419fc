// Usage: node route.mjs MAP
// Prints the cost of the cheapest route from the map's start to its goal.

import { readFileSync } from "node:fs";
import { Pathfinder, readMap, whyNoRoute } from "wayfield/full";

function fail(message, status) {
  console.error(message);
  process.exit(status);
}

if (process.argv.length !== 3) fail("Usage: node route.mjs MAP", 2);
const name = process.argv[2];

try {
  const map = readMap(readFileSync(name), { name });
  for (const warning of map.warnings) console.error(warning);

  const finder = new Pathfinder(map);
  const route = finder.route(map.starts, map.goals);
  if (!route.found) fail(whyNoRoute(finder, map.starts, map.goals), 1);
  console.log(route.cost);
} catch (error) {
  fail(error.message, 2);
}
