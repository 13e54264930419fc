import assert from "node:assert/strict";
import { address, packed, ROOM, scenario } from "./harness.js";

scenario("each flag of a rule in the command's help has a control", async (it, page) => {
  const help = it.shell("wayfield route --help").stdout;
  const groups = help
    .split(/\n{2,}/)
    .filter((part) => /^(Moves|Heights|The agent's body|Turns and runs|Vehicles)/.test(part));
  const flags = groups.flatMap((part) =>
    [...part.matchAll(/^ {2,6}--([\w-]+)/gm)].map(([, flag]) => flag),
  );
  assert.ok(flags.length >= 15, help);
  const controls = await page
    .locator(".rule > :last-child")
    .evaluateAll((all) => all.map(({ id }) => id));
  assert.deepEqual(controls.sort(), [...flags, "smooth"].sort());
});

scenario("the further rules reach the command, a link and the kept work", async (it, page) => {
  await it.example("Roads and forest");
  await it.choose("tool", "raise");
  await it.fill("#brush-size", 21);
  await it.drag([70, 0], [70, 79]);
  await it.choose("tool", "wall");
  await it.drag([40, 45], [40, 50]);
  await page.click("#more-rules summary");
  const seen = [await it.cost()];
  for (const change of [
    () => it.fill("#diagonal-cost", 1.75),
    () => it.choose("charge", "mean"),
    () => it.choose("walk", "naismith"),
    () => it.fill("#z-scale", 0.25),
    () => it.fill("#keep-away", "30, 2"),
  ]) {
    await change();
    seen.push((await it.agreesWithCommand()).cost);
  }
  assert.equal(new Set(seen).size, seen.length);
  const shown = await it.shown();
  const other = await it.elsewhere(await it.link());
  assert.deepEqual(await other.shown(), shown);
  assert.ok(await other.page.isVisible("#keep-away"), "a rule that is in force is in view");
  await it.reload();
  assert.deepEqual(await it.shown(), shown);
});

scenario("a rule that is refused says why, and goes back", async (it, page) => {
  await it.choose("moves", 16);
  const shown = await it.shown();
  await it.fill("#diagonal-cost", 1.5);
  assert.match(await it.text("#message"), /--diagonal-cost/);
  assert.equal(await page.inputValue("#diagonal-cost"), "");
  await it.fill("#leap", "2,0 far");
  assert.match(await it.text("#message"), /^--leap is 'far', but must be DX,DY/);
  await it.reload();
  assert.deepEqual(await it.shown(), shown);
});

scenario("leaps cross walls, and are drawn as curves", async (it, page) => {
  await it.drop("room.txt", ROOM);
  await it.drag([3, 0], [3, 3]);
  await it.fill("#leap", "2, 0; -2,0,9");
  assert.match(await it.text("#command"), / --leap 2,0 --leap -2,0,9 /);
  assert.equal((await it.agreesWithCommand()).cost, 6);
  const covered = async (cell) => (await it.colourOf(cell, ".upper"))[3] > 0;
  assert.deepEqual([await covered([3, 1]), await covered([3, 0.78])], [false, true]);

  const knight = "1,2+2,1+-1,2+-2,1+1,-2+2,-1+-1,-2+-2,-1".replaceAll(/\d(?=\+|$)/g, "$&,1");
  await it.awaitNews(() => page.goto(`${address}#v=2&moves=0&leap=${knight}&map=${packed(ROOM)}`));
  assert.equal((await it.agreesWithCommand()).cost, 4);
});

scenario("0 moves begins with a knight's leaps, and ends with the last leap", async (it, page) => {
  await it.drop("room.txt", ROOM);
  const walking = await it.shown();
  await it.choose("moves", 0);
  assert.equal((await it.agreesWithCommand()).path.length, 5);
  assert.match(await it.text("#about-jps"), /there are leaps\.$/);
  await it.choose("moves", 4);
  assert.deepEqual(await it.shown(), walking, "the leaps that the page added go again");

  await it.choose("moves", 0);
  await it.fill("#leap", "3,0,1");
  assert.equal((await it.agreesWithCommand()).cost, 2);
  await it.fill("#leap", "");
  assert.deepEqual(await it.shown(), walking);
  assert.ok(await page.isHidden("#notice"));
});
