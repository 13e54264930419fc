// Reads the maps and scenarios of the Moving AI benchmarks, and times work on them.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readMap } from "wayfield/full";

/** Each map of a folder that has a scenario, with about `count` queries taken evenly from it. */
export function* scenariosIn(folder, count) {
  for (const file of readdirSync(folder).sort()) {
    if (!file.endsWith(".map.scen")) continue;
    const name = file.replace(".map.scen", "");
    const map = readMap(readFileSync(join(folder, `${name}.map`)), { name });
    const lines = readFileSync(join(folder, file), "utf8").trim().split("\n").slice(1);
    const stride = Math.ceil(lines.length / count);
    const queries = lines
      .filter((_, at) => at % stride === stride >> 1)
      .map((line) => line.trim().split(/\s+/).slice(4).map(Number))
      .map(([x, y, toX, toY, cost]) => ({ start: [x, y], goal: [toX, toY], cost }));
    const walls = Uint8Array.from(map.layer("charges"), (cost) => cost === Infinity);
    yield { name, width: map.width, height: map.height, walls, queries };
    map.close();
  }
}

/** The processor time of `work` in microseconds, as the best of several rounds. */
export function timed(work, { rounds = 5, leastMicroseconds = 20_000 } = {}) {
  let best = Infinity;
  for (let round = 0; round < rounds; round++) {
    const began = process.cpuUsage();
    let [spent, calls] = [0, 0];
    do {
      work();
      const { user, system } = process.cpuUsage(began);
      [spent, calls] = [user + system, calls + 1];
    } while (spent < leastMicroseconds);
    best = Math.min(best, spent / calls);
  }
  return best;
}
