import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { address, packed, scenario } from "./harness.js";

/** The plan that the page saves, checked for collisions, and then its paths as texts of cells. */
async function savedPaths(it) {
  const plan = JSON.parse(readFileSync((await it.save("#plan-json"))[0], "utf8"));
  const paths = plan.paths.map((path) => path.map(String));
  const at = (tick) => paths.map((path) => path[tick] ?? path.at(-1));
  for (let tick = 0; tick <= plan.makespan; tick++) {
    const [now, next] = [at(tick), at(tick + 1)];
    assert.equal(new Set(now).size, paths.length);
    const sides = now.map((cell, agent) => [cell, next[agent]].sort().join(" "));
    assert.equal(new Set(sides).size, paths.length);
  }
  assert.equal(plan.cost, paths.flat().length - paths.length);
  return paths;
}

scenario(
  "a fleet is played, and a wall mends only the paths that it cuts",
  async (it, page) => {
    assert.equal(await it.text("#first h2"), "60 agents");
    await page.selectOption("#speed", "slowest");
    await it.fill("#step", 6);
    // While it plays, the plan is not improved.
    await it.press(".", " ");
    const before = await savedPaths(it);
    assert.equal(await it.cost(), before.flat().length - 60);

    const ends = before.flatMap((path) => [path[0], path.at(-1)]);
    const users = (cell) => before.filter((path) => path.includes(cell)).length;
    const passed = [...new Set(before.flat())].filter((cell) => !ends.includes(cell));
    const [wall] = passed.sort((a, b) => users(a) - users(b));
    const cell = wall.split(",").map(Number);
    await it.drag(cell, cell);
    const after = await savedPaths(it);
    assert.ok(!after.flat().includes(wall));
    const changed = after.filter((path, agent) => String(path) !== String(before[agent])).length;
    assert.ok(changed < 30, `${changed} paths changed`);
    assert.match(await it.text("#remarks"), new RegExp(`^Mending changed ${changed} of 60 paths`));
    assert.equal(await it.text("#play span"), "Pause");
    const tick = Number(await page.inputValue("#step"));
    assert.ok(tick >= 7, `the slider went back to ${tick}`);

    await it.fill("#step", 3);
    assert.match(await it.read(after[5][3].split(",").map(Number)), / · agent 5, arriving at/);
    const start = before[2][0].split(",").map(Number);
    await it.drag(start, start);
    assert.match(await it.text("#remarks"), new RegExp(`Agent 2: the start ${start} is in a wall`));
    assert.equal(await page.inputValue("#step"), "3");
  },
  { hash: "#example=warehouse" },
);

scenario(
  "agents are added, read and scattered, and go wherever the work does",
  async (it, page) => {
    // A link from before there were fleets has no agents, and keeps its moves for its route.
    await it.choose("view", "fleet");
    assert.equal(await it.text("#first h2"), "No agents");
    await it.choose("tool", "agent");
    await it.drag([0, 0], [4, 0]);
    await it.point([3, 0]);
    await it.press("Enter", "ArrowLeft", "ArrowLeft", "Enter");
    await page.waitForSelector('#fleet[aria-busy="false"]');
    assert.equal(await it.fact("proven"), "yes");
    assert.match(await it.text("#command"), /^wayfield fleet \S+ \S+agents.csv --moves 4$/);
    await it.agreesWithCommand();

    await it.drag([4, 0], [3, 0]);
    const [link, { command }] = [await it.link(), await it.shown()];
    await it.press("Delete");
    assert.equal(await it.text("#first h2"), "1 agent");
    await it.reload();
    await it.click("#undo");
    assert.equal(await it.text("#command"), command);

    await it.drop("robots.csv", "from_x,from_y,to_x,to_y\n0,0,1,0\n2,0,1,0\n");
    assert.match(await it.text("#message"), /^robots.csv, lines 2 and 3: two agents have the goal/);
    await it.fill("#agent-count", 1);
    await page.click("#scatter");
    await page.waitForSelector('#first h2:text-is("1 agent")');
    await it.fill("#agent-count", 7);
    await it.awaitNews(() => page.click("#scatter"));
    assert.match(await it.text("#message"), /room for 6 agents/);
    await it.drop("robots.csv", "from_x,from_y,to_x,to_y\n0,0,4,0\n1,0,3,0\n");
    await it.choose("tool", "wall");
    await it.drag([2, 1], [2, 1]);
    assert.equal(await it.fact("no plan"), "there is proven to be none");
    await it.choose("moves", 16);
    assert.match(await it.text("#remarks"), /but moves has knight's moves/);
    await it.choose("view", "search");
    assert.ok(await page.isChecked('[name="moves"][value="8"]'));

    await it.awaitNews(() => page.goto(link));
    assert.equal(await it.text("#command"), command);
    const twins = `${link.replace(/&agents=[^&]*/, "")}&agents=${packed("0,0,4,0,0,0,3,0")}`;
    await it.awaitNews(() => page.goto(twins));
    assert.equal(await it.fact("no plan"), "two agents share a cell");
    await it.awaitNews(() => page.goto(`${address}#example=cave&agents=${packed("0,0,999,0")}`));
    assert.equal(await it.text("#message"), "the link's agent 0 is off the map");
  },
  { hash: `#v=2&moves=8&name=bay.txt&map=${packed("S...E\n##.##\n")}` },
);
