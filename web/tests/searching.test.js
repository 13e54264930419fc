import assert from "node:assert/strict";
import { ROOM, scenario } from "./harness.js";

scenario("every example opens solved, at the command's cost", async (it, page) => {
  await it.agreesWithCommand();
  const titles = await page.locator("#examples button").allTextContents();
  const costs = {};
  // A fleet's cost depends on the time that it is given.
  for (const title of titles.slice(1).filter((one) => one !== "Warehouse")) {
    await it.example(title);
    costs[title] = (await it.agreesWithCommand()).cost;
  }
  assert.ok(costs["Hill from any a"] < costs["Hill from S"]);
});

scenario("each rule changes the cost as it does for the command", async (it) => {
  const seen = [await it.cost()];
  for (const change of [
    () => it.choose("cut-corners", "always"),
    () => it.choose("moves", 16),
    () => it.fill("#agent-size", 2),
    () => it.fill("#turn-cost", 1.5),
    () => it.choose("moves", 4),
  ]) {
    await change();
    seen.push((await it.agreesWithCommand()).cost);
  }
  assert.equal(new Set(seen).size, seen.length);
  await it.click("#smooth");
  assert.ok((await it.agreesWithCommand()).waypoints.length > 1);
});

scenario("an algorithm that cannot be exact is disabled, with the reason", async (it, page) => {
  assert.ok(await page.isDisabled("#first-bfs"));
  assert.match(await it.text("#about-bfs"), /moves differ in length/);
  await it.choose("first", "jps");
  assert.equal((await it.agreesWithCommand()).algorithm, "jps");
  await it.fill("#turn-cost", 1);
  assert.ok(await page.isDisabled("#first-jps"));
  assert.match(await it.text("#about-jps"), /turn cost/);
  assert.equal((await it.agreesWithCommand()).algorithm, "astar");
});

scenario("a search is stepped, scrubbed and played", async (it, page) => {
  await it.drop("room.txt", ROOM);
  const picture = () => page.locator("#first .lower").evaluate((canvas) => canvas.toDataURL());
  const whole = await picture();
  await it.fill("#step", 0);
  await it.click("#forward");
  const early = await picture();
  assert.notEqual(early, whole);
  assert.equal(await it.fact("expanded"), "1");
  await it.point([1, 1]);
  assert.equal(await it.text("#readout"), "1,1 · frontier, cost so far 1, estimate 5");
  await it.point([4, 1]);
  assert.equal(await it.text("#readout"), "4,1 · not reached");
  await it.click("#forward");
  await it.click("#back");
  assert.equal(await picture(), early);

  await page.click("#play");
  await page.waitForSelector("#play:not(.playing)");
  await it.point([4, 1]);
  await it.settle();
  assert.equal(await it.text("#readout"), "4,1 · expanded, cost so far 4, estimate 2");
  assert.equal(await picture(), whole);
});

scenario("two algorithms side by side have the command's counts", async (it) => {
  await it.choose("view", "compare");
  const answers = await it.ask();
  for (const [pane, algorithm] of [
    ["#first", "astar"],
    ["#second", "dijkstra"],
  ]) {
    const { cost, expanded } = answers.find((answer) => answer.algorithm === algorithm);
    assert.equal(await it.cost(pane), cost);
    assert.equal(await it.fact("expanded", pane), expanded.toLocaleString("en"));
  }
});

scenario("the field has the command's costs", async (it) => {
  await it.drop("room.txt", ROOM.replace("S..", "S.#"));
  await it.choose("view", "field");
  const [{ reached, max_cost }] = await it.ask();
  assert.equal(await it.fact("cells reached"), String(reached));
  assert.equal(await it.text("#field-most"), String(max_cost));
  await it.point([1, 1]);
  assert.equal(await it.text("#readout"), "1,1 · 7 to the goal");
});

scenario("a long search leaves the page working, and gives way to the next", async (it, page) => {
  await it.example("A million cells");
  const cost = await it.cost();
  await it.choose("first", "dijkstra");
  await page.fill("#turn-cost", "3");
  await page.click("#theme");
  assert.equal(await page.getAttribute("#stage", "aria-busy"), "true");
  await it.fill("#turn-cost", 0);
  assert.ok(Math.abs((await it.cost()) - cost) < 1e-6);
  await it.drag([912, 825], [540, 470]);
  assert.ok((await it.agreesWithCommand()).cost < cost);
});

scenario("a long field gives way to new rules, and to a new map", async (it, page) => {
  // The route is one step, so all the time goes to the field.
  const open = `${".".repeat(2000)}\n`.repeat(2000).replace("..", "SE");
  const file = { name: "plain.txt", mimeType: "text/plain", buffer: Buffer.from(open) };
  await it.awaitNews(() => page.setInputFiles("#file", file));
  await it.choose("moves", 8);
  await it.choose("view", "field");
  const interrupt = async (act) => {
    const [worker] = page.workers();
    const ended = new Promise((resolve) => worker.once("close", resolve));
    await page.fill("#turn-cost", "3");
    await page.waitForSelector('#first dt:text-is("cells reached")', { state: "detached" });
    await act();
    await ended;
  };
  await interrupt(() => it.fill("#turn-cost", 0));
  assert.equal(await it.fact("cells reached"), "4,000,000");
  assert.equal(await it.text("#field-most"), "2,826.6");
  await interrupt(() => it.example("Pac-Man"));
  assert.equal(await it.fact("cells reached"), String((await it.ask())[0].reached));
});
