import assert from "node:assert/strict";
import { address, packed, ROOM, scenario } from "./harness.js";

function assertDiffer(colours) {
  colours.forEach((colour, at) => {
    for (const other of colours.slice(at + 1)) {
      const apart = Math.hypot(...colour.map((part, channel) => part - other[channel]));
      assert.ok(apart > 25, `${colour} is too like ${other}`);
    }
  });
}

scenario("costs under 1 and over it can be seen, with heights and without", async (it) => {
  await it.drop("room.txt", ROOM);
  await it.choose("tool", "cost");
  for (const [x, cost] of [
    [1, 0.5],
    [2, 2],
    [3, 5],
  ]) {
    await it.fill("#brush-cost", cost);
    await it.drag([x, 3], [x, 3]);
  }
  const assertVisible = async () => {
    for (let theme = 0; theme < 2; theme++) {
      assertDiffer(await Promise.all([0, 1, 2, 3].map((x) => it.colourOf([x + 0.38, 3.38]))));
      await it.click("#theme");
    }
  };
  await assertVisible();
  await it.choose("tool", "raise");
  await it.drag([5, 0], [5, 0]);
  await assertVisible();
  assert.equal(await it.text("#key-costs span"), "0.5 to 5");
  assert.equal(await it.text("#key-heights span"), "0 to 1");
});

scenario("the body is drawn at the start and the goal, even with no route", async (it) => {
  await it.drop("room.txt", ROOM);
  const covered = async (cell) => (await it.colourOf(cell, ".upper"))[3] > 0;
  assert.equal(await covered([1.3, 2.3]), false);
  await it.fill("#agent-size", 2);
  assert.equal(await it.fact("no route"), "the body does not fit at the goal");
  assert.deepEqual([await covered([1.3, 2.3]), await covered([1.7, 2.3])], [true, false]);
  assert.ok(await covered([6.3, 2.3]));
});

scenario("the page says why a search runs backward, or expands a cell twice", async (it, page) => {
  assert.equal(await it.text("#remarks"), "");
  await it.awaitNews(() => page.goto(`${address}#map=${packed(ROOM)}&to=6,0,6,3`));
  assert.match(await it.text("#remarks"), /^A\* runs backward, from the 2 goals, because /);
  await it.choose("first", "dijkstra");
  assert.equal(await it.text("#remarks"), "");
  await it.fill("#turn-cost", 1);
  const expanded = await it.fact("expanded");
  assert.ok(expanded > 28);
  assert.match(await it.text("#remarks"), RegExp(`cells ${expanded} times .* for each heading`));
});

scenario(
  "a click on S keeps every start, and a drag says what it replaced",
  async (it, page) => {
    const cell = (await it.agreesWithCommand()).path[0];
    const { x, y } = await it.pointOf(cell);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 1, y);
    await page.mouse.up();
    await it.drag(cell, [cell[0] + 0.4, cell[1]]);
    assert.equal(await it.fact("best of"), "273 starts");
    assert.ok(await page.isDisabled("#undo"));
    await it.drag(cell, [3, 35]);
    assert.match(await it.text("#message"), /273 starts\. Undo brings them back/);
    await it.click("#undo");
    assert.equal(await it.cost(), 169);
  },
  { hash: "#example=hill-any-a" },
);

scenario(
  "a narrow window has room for the tools, the readout and the key, in either theme",
  async (it, page) => {
    await it.drag([10, 10], [10, 12]);
    await it.choose("tool", "cost");
    await it.drag([12, 10], [12, 12]);
    const main = await page.locator("main").boundingBox();
    for (const part of ["#zoom", "#key li:last-child"]) {
      const { x, width } = await page.locator(part).boundingBox();
      assert.ok(x + width <= main.width, part);
    }
    assert.ok((await page.locator("#readout").boundingBox()).width > 400);
    const well = () =>
      page.locator("#status").evaluate((bar) => getComputedStyle(bar).backgroundColor);
    assert.equal(await well(), "rgb(236, 238, 243)");
    await it.click("#theme");
    assert.equal(await well(), "rgb(13, 16, 25)");
  },
  { hash: "#example=hill", viewport: { width: 900, height: 700 } },
);
