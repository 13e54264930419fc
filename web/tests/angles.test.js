import assert from "node:assert/strict";
import { ROOM, scenario } from "./harness.js";

const WALL = ".......\n...#...\n...#...\nS..#..E\n";

scenario("any angle draws its legs, and says how much longer steps are", async (it, page) => {
  await it.drop("wall.txt", WALL);
  const byMoves = {};
  for (const moves of [4, 8, 16]) {
    await it.choose("moves", moves);
    byMoves[moves] = await it.cost();
  }
  await it.click("#smooth");
  await it.choose("moves", "any");
  assert.ok(await page.isDisabled("#smooth"));
  const { cost, waypoints } = await it.agreesWithCommand();
  assert.deepEqual(waypoints.flat(), [0, 3, 2.5, 0.5, 3.5, 0.5, 6, 3]);
  assert.equal(await it.fact("legs"), "3");
  const covered = async (cell) => (await it.colourOf(cell, ".upper"))[3] > 0;
  assert.deepEqual([await covered([3, 0.5]), await covered([3, 0])], [true, false]);

  const shares = Object.entries(byMoves).map(
    ([moves, other]) => `${moves} moves +${+(100 * (other / cost - 1)).toFixed(1)}%`,
  );
  assert.equal(
    (await it.text("#excesses")).replaceAll(/\s/g, " "),
    `By steps: ${shares.join(" · ")}`,
  );

  const other = await it.elsewhere(await it.link());
  assert.equal(await other.cost(), cost);
  assert.match(await other.text("#command"), / --moves any /);
  await it.choose("moves", 8);
  assert.equal(await it.text("#excesses"), "");
});

scenario("any angle follows paint, breaks at a wrapped edge, and has a field", async (it) => {
  await it.drop("room.txt", ROOM);
  await it.choose("moves", "any");
  await it.choose("tool", "cost");
  await it.drag([3, 0], [3, 1]);
  assert.equal((await it.agreesWithCommand()).exact, false);
  assert.match(await it.text("#remarks"), /not proven/);

  await it.reshape("wrap", "x");
  assert.deepEqual((await it.agreesWithCommand()).breaks, [1]);
  assert.equal((await it.colourOf([2, 1], ".upper"))[3], 0);

  await it.choose("view", "field");
  assert.match(await it.read([4, 3]), /2\.8\d to the goal/);
});
