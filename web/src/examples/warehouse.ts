// A warehouse whose robots set out from the docks on both sides, each for a shelf.

import { cellsWith, scatter, sketch } from "./sketching";

const [WIDTH, HEIGHT] = [34, 19];
const ROBOTS = 60;

function isShelf(x: number, y: number): boolean {
  return x > 3 && x < WIDTH - 4 && (x - 3) % 9 > 0 && y % 3 === 2 && y < HEIGHT - 1;
}

export function warehouse(): string {
  return sketch(WIDTH, HEIGHT, (x, y) =>
    isShelf(x, y) || (isShelf(x, y - 1) && y % 6 === 3) ? "#" : ".",
  );
}

/** As many as there are robots, of the cells that pass a test, in a fixed but mixed order. */
function pick(test: (x: number, y: number) => boolean, seed: number): number[][] {
  const rows = warehouse().split("\n");
  const marked = sketch(WIDTH, HEIGHT, (x, y) => (rows[y][x] === "." && test(x, y) ? "*" : " "));
  const cells = cellsWith("*", marked);
  return Array.from({ length: cells.length / 2 }, (_, at) => [cells[2 * at], cells[2 * at + 1]])
    .sort((a, b) => scatter(a[0], a[1], seed) - scatter(b[0], b[1], seed))
    .slice(0, ROBOTS);
}

const docks = pick((x) => x < 2 || x >= WIDTH - 2, 1);
const shelves = pick((x, y) => isShelf(x, y + 1) || isShelf(x, y - 1), 2);

export const WAREHOUSE_ROBOTS = Int32Array.from(
  docks.flatMap((dock, at) => [...dock, ...shelves[at]]),
);
