import assert from "node:assert/strict";
import { ROOM, scenario } from "./harness.js";

scenario("the route follows the goal while it is dragged", async (it, page) => {
  await it.drop("room.txt", ROOM);
  assert.equal(await it.cost(), 6);
  await it.point([6, 1]);
  await page.mouse.down();
  await it.point([2, 3]);
  await it.settle();
  assert.equal(await it.cost(), 4);
  await page.mouse.up();
  await it.drag([0, 1], [6, 0]);
  const { path } = await it.agreesWithCommand();
  assert.deepEqual(
    [path[0], path.at(-1)],
    [
      [6, 0],
      [2, 3],
    ],
  );
  await it.click("#undo");
  assert.equal(await it.cost(), 4);
});

scenario("walls are painted, undone and redone", async (it, page) => {
  await it.drop("room.txt", ROOM);
  await it.drag([3, 0], [3, 2]);
  assert.equal((await it.agreesWithCommand()).cost, 10);
  await it.drag([3, 3], [3, 3]);
  assert.equal(await it.fact("no route"), "the goal is unreachable");
  await it.click("#undo");
  await page.keyboard.press("Control+z");
  await it.settle();
  assert.equal(await it.cost(), 6);
  assert.match(await it.text("#command"), / room\.txt /);
  await it.click("#redo");
  assert.equal(await it.cost(), 10);
});

scenario("costs and heights are painted, and reach the command as two layers", async (it, page) => {
  await it.drop("room.txt", ROOM);
  await it.choose("tool", "cost");
  await it.drag([2, 0], [2, 3]);
  assert.equal((await it.agreesWithCommand()).cost, 10);
  assert.ok(await page.isDisabled("#max-climb"));
  await it.choose("tool", "raise");
  await it.drag([4, 0], [4, 2]);
  await it.fill("#max-climb", 0.5);
  assert.equal((await it.agreesWithCommand()).cost, 14);
  await it.click("#undo");
  await it.click("#undo");
  assert.equal(await it.cost(), 6);
  assert.ok(await page.isEnabled("#first-bfs"));
});

scenario("painting replaces the cost that a legend gave", async (it) => {
  await it.drop("swamp.txt", "S.~T.E\n");
  await it.answer("usual", { legend: "~=3,T=wall" });
  await it.choose("tool", "erase");
  await it.drag([3, 0], [3, 0]);
  assert.equal(await it.cost(), 7);
  await it.choose("tool", "cost");
  await it.drag([2, 0], [2, 0]);
  assert.equal((await it.agreesWithCommand()).cost, 9);
});

scenario("the keyboard moves the goal and paints", async (it, page) => {
  await it.drop("room.txt", ROOM);
  await page.focus("#first .upper");
  for (const key of ["ArrowRight", "Enter", "ArrowRight", "g"]) await page.keyboard.press(key);
  await it.settle();
  assert.deepEqual((await it.agreesWithCommand()).path.at(-1), [2, 1]);
  assert.equal(await it.cost(), 4);
});

scenario("the wheel zooms about the pointer, and the map pans", async (it, page) => {
  await it.point([20, 20]);
  await page.mouse.wheel(0, -200);
  await it.settle();
  await it.point([20, 20]);
  assert.match(await it.text("#readout"), /^20,20 /);
  await it.point([35, 20]);
  assert.match(await it.text("#readout"), /^30,20 /);
  await it.click("#zoom-fit");
  await it.choose("tool", "pan");
  await it.drag([30, 20], [40, 25]);
  await it.point([45, 30]);
  assert.match(await it.text("#readout"), /^35,25 /);
});
