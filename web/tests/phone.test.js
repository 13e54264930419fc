import assert from "node:assert/strict";
import { ROOM, scenario } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 660 }, hasTouch: true, isMobile: true };

async function screenOf(it) {
  const screen = await it.page.context().newCDPSession(it.page);
  return async (type, ...cells) => {
    const touchPoints = await Promise.all(cells.map((cell) => it.pointOf(cell)));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await it.settle();
  };
}

scenario(
  "on a phone, a finger drags and paints, and a pinch paints nothing",
  async (it) => {
    await it.drop("room.txt", ROOM);
    const touch = await screenOf(it);
    await touch("touchStart", [6, 1]);
    await touch("touchMove", [5, 1]);
    await touch("touchEnd");
    assert.equal(await it.cost(), 5);
    await touch("touchStart", [2, 1]);
    await touch("touchMove", [2, 0]);
    assert.equal(await it.cost(), 7);
    await touch("touchStart", [2, 0], [3, 3]);
    await touch("touchMove", [1, 0], [4, 3]);
    await touch("touchEnd");
    assert.equal(await it.cost(), 5);

    // An end with a heading has a handle, which a finger turns.
    await it.page.selectOption("#start-heading", "east");
    await it.press("0");
    await it.page.evaluate(() => scrollTo(0, 0));
    await touch("touchStart", [0.9, 1]);
    await touch("touchMove", [0.2, 3]);
    await touch("touchEnd");
    assert.match(await it.text("#command"), / --start-heading 270 /);
  },
  PHONE,
);

scenario(
  "a tap reads a cell, paints nothing, and keeps the paused search",
  async (it, page) => {
    await it.drop("room.txt", ROOM);
    await it.fill("#step", 2);
    const touch = await screenOf(it);
    await touch("touchStart", [2, 1]);
    await touch("touchMove", [2.15, 1]);
    await touch("touchEnd");
    assert.equal(await it.text("#readout"), "2,1 · frontier, cost so far 2, estimate 4");
    assert.equal(await it.fact("expanded"), "2");
    const opacity = async (cell) => (await it.colourOf(cell, ".upper"))[3];
    assert.equal(await opacity([1, 1]), 255, "the search's latest cell has a solid mark");
    assert.equal(await opacity([2, 1]), 0, "the tapped cell has only an outline");
    assert.ok(await page.isDisabled("#undo"));
    await page.tap("#paint-here");
    await it.settle();
    assert.equal(await it.cost(), 8);
  },
  PHONE,
);

scenario(
  "a finger draws fences and portals, by a drag or by taps",
  async (it, page) => {
    await it.drop("room.txt", ROOM);
    const touch = await screenOf(it);
    const drag = async (from, to) => {
      await touch("touchStart", from);
      await touch("touchMove", to);
      await touch("touchEnd");
    };
    const tap = async (cell) => {
      await drag(cell, cell);
      await page.tap("#paint-here");
      await it.settle();
    };
    await it.choose("tool", "fence");
    await drag([2.5, -0.4], [2.5, 1.5]);
    assert.equal(await it.cost(), 8);
    await tap([2.35, 2]);
    assert.equal(await it.cost(), 10);
    await it.choose("tool", "portal");
    await drag([2, 0], [4, 0]);
    assert.equal(await it.cost(), 7);
    await tap([2, 1]);
    await tap([4, 1]);
    assert.equal((await it.agreesWithCommand()).cost, 5);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  PHONE,
);

scenario(
  "a phone's first screen has a wide slider, the key and the way back",
  async (it, page) => {
    await it.example("Roads and forest");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    for (const part of ["#step", "#play", "#key-costs", "#key-frontier", "#your-maps", "#share"]) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 660, part);
    }
    assert.ok((await page.locator("#step").boundingBox()).width > 300);
    await page.setViewportSize({ width: 320, height: 660 });
    for (const tool of ["cost", "fence", "portal"]) {
      await it.choose("tool", tool);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, tool);
    }
  },
  PHONE,
);

scenario(
  "a phone draws the hill's steep borders, and its key has all that is drawn",
  async (it, page) => {
    const cliffPixels = () =>
      page.locator("#first .lower").evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff26354a).length;
      });
    assert.ok((await cliffPixels()) > 500);
    assert.ok(await page.isHidden("#key-walls"));
    await it.drag([10, 10], [10, 12]);
    await it.choose("tool", "cost");
    await it.drag([12, 10], [12, 12]);
    const status = await page.locator("#status").boundingBox();
    for (const part of ["#key-walls", "#key-cliffs", "#key-dots", "#key-frontier"]) {
      const { y, height } = await page.locator(part).boundingBox();
      assert.ok(y + height <= status.y + status.height, part);
    }
    assert.ok(await page.isHidden("#key-expanded"));
    await it.fill("#max-climb", "");
    assert.equal(await cliffPixels(), 0);
    assert.ok(await page.isHidden("#key-cliffs"));
    await it.example("Pac-Man");
    assert.ok((await page.isVisible("#key-expanded")) && (await page.isHidden("#key-dots")));
  },
  { ...PHONE, hash: "#example=hill" },
);
