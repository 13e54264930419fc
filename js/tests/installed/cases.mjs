// Usage: node cases.mjs, in a folder where the package is installed and answers.py has written.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as small from "wayfield";
import * as full from "wayfield/full";

const FLAGS = ["closest", "smooth", "roundTrip"];
const CELL_LISTS = ["via", "visit"];

const table = (file, between) =>
  readFileSync(file, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split(between));
const words = (text) => text.split(" ").filter(Boolean);

function cellsOf(text, { isVolume }) {
  const cells = text.match(/\d+,\d+,\d+/g) ?? [];
  return cells.map((cell) => cell.split(",", isVolume ? 3 : 2).map(Number));
}

function optionsOf(text, grid) {
  const pairs = words(text).map((option) => {
    const [key, value] = option.split("=");
    const name = key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    if (FLAGS.includes(name)) return [name, value === "1"];
    if (CELL_LISTS.includes(name)) return [name, cellsOf(value, grid)];
    return [
      name,
      value.includes(",") ? value.split(",").map(Number) : isNaN(value) ? value : +value,
    ];
  });
  return Object.fromEntries(pairs);
}

function answer({ Pathfinder }, grid, { kind, rules, query, ...places }) {
  const finder = new Pathfinder(grid, optionsOf(rules, grid));
  const [starts, goals] = [places.starts, places.goals].map((cells) => cellsOf(cells, grid));
  const options = optionsOf(query, grid);
  if (kind === "field") {
    const field = finder.fieldTo(goals, options);
    return [field.status, field.maxCost, field.reached];
  }
  const found = finder[kind === "fleet" ? "planFleet" : "route"](starts, goals, options);
  return [found.status, found.cost, found.makespan ?? found.path.length];
}

function compare(expected, [status, cost, count]) {
  const wanted = expected.cost === "inf" ? Infinity : +expected.cost;
  const agrees = status === expected.status && count === +expected.count;
  const near = cost === wanted || Math.abs(cost / wanted - 1) <= 1e-9;
  assert.ok(agrees && near, `${[status, cost, count]} for ${JSON.stringify(expected)}`);
}

const [heading, ...lines] = table("cases.tsv", "\t");
const counts = { full: 0, small: 0, example: 0 };
for (const line of lines) {
  const one = Object.fromEntries(heading.map((column, at) => [column, line[at]]));
  const { as, ...shape } = optionsOf(one.load);
  compare(
    one,
    answer(full, full.readMap(readFileSync(one.map), { name: one.map, as, ...shape }), one),
  );
  counts.full++;

  if (one.map.endsWith(".csv")) {
    const layer = table(one.map, ",").map((row) => row.map(Number));
    try {
      compare(one, answer(small, new small.Grid({ [as]: layer, ...shape }), one));
      counts.small++;
    } catch (error) {
      if (!error.message.includes("wayfield/full")) throw error;
    }
  }
  if (one.map.startsWith("marked") && !one.rules) {
    const printed = execFileSync(process.execPath, ["route.mjs", one.map], { encoding: "utf8" });
    compare(one, [one.status, Number(printed), +one.count]);
    counts.example++;
  }
}
assert.ok(counts.small > counts.full / 2 && counts.example > 0);
console.log(`The installed package agrees with the command: ${JSON.stringify(counts)}`);
