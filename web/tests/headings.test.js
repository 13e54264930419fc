import assert from "node:assert/strict";
import { ROOM, scenario } from "./harness.js";

scenario(
  "a car is carried and turned, backs into its bay, and says why it cannot",
  async (it, page) => {
    const parked = await it.agreesWithCommand();
    assert.ok(parked.reversed > 0);
    assert.equal(await it.fact("length"), String(+parked.length.toFixed(2)));
    assert.ok(await page.isDisabled("#first-jps"));
    const first = await it.shown();

    // The car is taken by its bonnet, and its goal by the handle past its nose.
    await it.drag([10, 42], [14, 41]);
    await it.drag([34, 12.3], [44, 4]);
    assert.match(await it.text("#command"), / --from 9,41 --start-heading 0 --goal-heading 0 /);
    assert.equal(await it.fact("no route"), "the vehicle does not fit at the goal");
    assert.match(await it.text("#remarks"), /the footprint overlaps .* at the heading \d+/);
    await it.click("#undo");
    await it.click("#undo");
    assert.deepEqual(await it.shown(), first);

    await it.press("a");
    await it.fill("#footprint", "[ (5, 1.5), (5, -1.5), (-1, 0) ]");
    assert.equal((await it.agreesWithCommand()).poses[0][2].toFixed(2), "26.57");
    await it.fill("#footprint", "[[0,0],[2,2],[2,0],[0,2]]");
    assert.match(await it.text("#message"), /^--footprint crosses/);

    // Without a turn radius it steps, and its other rules wait.
    await it.fill("#turn-radius", "");
    assert.ok(await page.isHidden("#footprint"));
    assert.match(await it.text("#command"), / --start-heading 0 --goal-heading 270 --moves 4 /);
    const other = await it.elsewhere(await it.link());
    assert.deepEqual(await other.shown(), await it.shown());
  },
  { hash: "#example=car" },
);

scenario("a stepping agent has headings, runs and a field", async (it, page) => {
  await it.drop("room.txt", ROOM);
  await page.selectOption("#start-heading", "south");
  await it.press("j", "j");
  await it.fill("#angle-cost", 10);
  assert.equal((await it.agreesWithCommand()).cost, 8 + 2 * 10);

  // The 1 of this 10 is less than the least run, and must not be put back under the typist's hands.
  await page.click("#more-rules summary");
  await it.fill("#min-run", 2);
  await page.type("#max-run", "1");
  await it.settle();
  await page.keyboard.type("0");
  await it.settle();
  assert.match(await it.text("#command"), / --min-run 2 --max-run 10 /);
  const { cost } = await it.agreesWithCommand();
  await it.choose("view", "field");
  assert.match(await it.read([0, 1]), RegExp(` ${cost} to the goal`));

  // Work that a vehicle refuses must still open, so that it can be mended.
  await it.fill("#turn-radius", 1);
  await it.choose("tool", "portal");
  await it.drag([2, 3], [4, 3]);
  await it.reload();
  assert.match(await it.text("#message"), /^--turn-radius makes a vehicle.* --links/);
  await it.click("#undo");
  assert.ok(await page.isHidden("#notice"));
  assert.match(await it.text("#command"), / --start-heading 270 --goal-heading 90 /);
});

scenario(
  "places are visited in the command's order, and one out of reach is named",
  async (it, page) => {
    assert.match(await it.text("#command"), / --visit \. --moves/);
    await page.selectOption("#ending", "start");
    await it.choose("tool", "visit");
    await it.drag([1, 1], [1, 1]);
    await it.drag([19, 1], [17, 1]);
    const { order, visit, path } = await it.agreesWithCommand();
    assert.deepEqual(path.at(-1), path[0]);
    assert.match(await it.read(visit[order[2]].cell), /number 3 in the order/);
    assert.deepEqual(visit.at(-1).cell, [17, 1]);
    assert.equal(await it.fact("places"), "12");
    const other = await it.elsewhere(await it.link());
    assert.deepEqual(await other.shown(), await it.shown());

    await it.drag([0, 0], [0, 0]);
    assert.equal(await it.fact("no route"), "1 place out of reach");
    assert.match(await it.text("#remarks"), /visit 0,0 is blocked/);
  },
  { hash: "#example=dots" },
);
