import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { address, packed, ROOM, scenario } from "./harness.js";

const WALL = [45, 52, 80, 255];

/** The command, a link, a saved file and a reload must all give what the page shows. */
async function assertTravels(it) {
  const { cost } = await it.agreesWithCommand();
  const link = await it.link();
  const other = await it.elsewhere(link);
  assert.deepEqual([await other.cost(), await other.link()], [cost, link]);
  const [file] = await it.save("#save-map");
  await other.example("Pac-Man");
  await other.drop(basename(file), readFileSync(file));
  assert.deepEqual([await other.cost(), await other.link()], [cost, link]);
  await it.reload();
  assert.deepEqual([await it.cost(), await it.link()], [cost, link]);
}

scenario("each kind of hexagon is picked where it is drawn", async (it, page) => {
  await it.drop("room.txt", ROOM);
  for (const hex of ["odd-r", "even-r", "odd-q", "even-q"]) {
    await it.reshape("hex", hex);
    assert.ok(await page.isChecked('[name="moves"][value="6"]'));
    await it.drag([3, 1], [3, 1]);
    // The first is near the hexagon's tip. The second is in the box around it, but outside it.
    const turned = ([a, b]) => (hex.endsWith("r") ? [3 + a, 1 + b] : [3 + b, 1 + a]);
    const [inside, outside] = [turned([0, 0.49]), turned([0.45, 0.49])];
    assert.deepEqual(await it.colourOf(inside), WALL, hex);
    assert.notDeepEqual(await it.colourOf(outside), WALL, hex);
    assert.equal(await it.read(inside), "3,1 · wall");
    assert.doesNotMatch(await it.read(outside), /^3,1 /);
    await it.agreesWithCommand();
    await it.click("#undo");
  }
  await it.reshape("hex", "none");
  assert.equal(await it.text("#command"), "wayfield route room.txt --moves 4 --algorithm astar");
});

scenario(
  "painted hexagons keep their shape wherever they go",
  async (it) => {
    const cost = await it.cost();
    await it.drag([17, 0], [12, 23]);
    assert.equal(await it.fact("no route"), "the goal is unreachable", "a stroke leaves no gap");
    await it.reshape("wrap", "x");
    assert.ok((await it.cost()) < cost);
    await assertTravels(it);
    await it.fill("#agent-size", 2);
    assert.match(await it.text("#message"), /--agent-size/);
  },
  { hash: "#example=hexagons" },
);

scenario("a wrap that the hexagons do not allow is refused", async (it, page) => {
  await it.drop("room.txt", ROOM);
  await it.reshape("hex", "odd-q");
  await it.reshape("wrap", "x");
  assert.match(await it.text("#message"), /even/);
  assert.equal(await page.inputValue("#wrap"), "none");
  await it.agreesWithCommand();
});

scenario("a route over a wrapped edge runs off the map, and not across it", async (it) => {
  await it.drop("room.txt", ROOM.replace("S.....E", ".S...E."));
  await it.reshape("wrap", "x");
  assert.equal((await it.agreesWithCommand()).cost, 3);
  const covered = async (x) => (await it.colourOf([x, 1], ".upper"))[3] > 0;
  assert.deepEqual(await Promise.all([-0.45, 3, 6.45].map(covered)), [true, false, true]);
  await it.choose("tool", "fence");
  await it.drag([6.4, 1], [6.4, 1]);
  assert.match(await it.read([0, 1]), /fenced west/);
  assert.equal((await it.agreesWithCommand()).cost, 4);
  await it.reshape("wrap", "none");
  assert.match(await it.text("#message"), /fences lie on no side/);
  await assertTravels(it);
  await it.reshape("wrap", "x");
  assert.equal(await it.cost(), 4, "the fence returns with its edge");
});

scenario("fences are drawn, taken away, undone and made one-way", async (it, page) => {
  await it.drop("room.txt", ROOM);
  await it.choose("tool", "fence");
  await it.drag([2.5, -0.45], [2.5, 2.5]);
  assert.equal(await it.cost(), 10);
  assert.deepEqual(await it.colourOf([2.5, 1]), WALL);
  assert.match(await it.text("#command"), / room\.txt --fences room-\w+-fences\.csv /);
  await assertTravels(it);
  await it.choose("tool", "fence");
  await it.drag([2.4, 0], [2.4, 0]);
  assert.equal((await it.agreesWithCommand()).cost, 8);
  await it.click("#undo");
  await it.click("#undo");
  assert.equal(await it.cost(), 6);
  assert.ok((await page.isEnabled("#first-jps")) && (await page.isHidden("#key-fences")));

  await page.check("#one-way");
  await it.drag([2.6, 1], [2.6, 1]);
  assert.equal((await it.agreesWithCommand()).cost, 6, "only the clicked cell cannot be left");
  await it.drag([3.4, 1], [3.4, 1]);
  assert.equal((await it.agreesWithCommand()).cost, 8);
  await it.choose("tool", "erase");
  await it.drag([3, 1], [3, 1]);
  assert.equal(await it.text("#command"), "wayfield route room.txt --moves 4 --algorithm astar");
});

scenario("a fence follows the zigzag between hexagons", async (it) => {
  await it.drop("room.txt", ROOM);
  await it.reshape("hex", "odd-r");
  await it.choose("tool", "fence");
  await it.drag([2.45, -0.3], [2.45, 2.4]);
  assert.ok((await it.agreesWithCommand()).path.some(([, y]) => y === 3));
});

scenario("portals are made by a drag or two clicks, and taken away by one", async (it, page) => {
  await it.drop("room.txt", ROOM);
  await it.choose("tool", "portal");
  await it.drag([1, 1], [5, 1]);
  assert.equal((await it.agreesWithCommand()).links.length, 1);
  assert.match(await it.read([5, 1]), /portal to 1,1 for 1/);
  assert.equal(await it.cost(), 3);
  await it.drag([5, 1], [5, 1]);
  assert.equal(await it.cost(), 6);

  await page.check("#one-way");
  await it.fill("#portal-cost", 0.5);
  await it.drag([4, 1], [1, 1]);
  assert.equal(await it.cost(), 6);
  await it.drag([1, 0], [1, 0]);
  await it.drag([6, 1], [6, 1]);
  assert.equal(await it.cost(), 2.5, "a portal may end under a pin");
  await assertTravels(it);
  await it.click("#undo");
  assert.equal((await it.agreesWithCommand()).cost, 6);
});

scenario("the keyboard puts fences and portals", async (it) => {
  await it.drop("room.txt", ROOM);
  await it.choose("tool", "fence");
  await it.press("ArrowRight", "ArrowRight", "r", "r");
  assert.match(await it.text("#readout"), /^2,1 · west side/);
  await it.press("Enter");
  assert.equal(await it.cost(), 8);
  await it.choose("tool", "portal");
  await it.press("ArrowUp", "Enter", "Escape", "ArrowLeft", "Enter", "Shift+ArrowRight", "Enter");
  assert.equal((await it.agreesWithCommand()).cost, 4);
  await it.press("Control+z", "Control+z");
  assert.equal(await it.cost(), 6);
});

scenario(
  "an example's own fences and portals can be taken away",
  async (it) => {
    const { cost, links } = await it.agreesWithCommand();
    assert.ok(links.length > 0);
    await it.choose("tool", "portal");
    for (const cell of [
      [4, 2],
      [15, 8],
    ])
      await it.drag(cell, cell);
    assert.ok((await it.cost()) > cost);
    await assertTravels(it);
    await it.choose("tool", "erase");
    await it.drag([2, 1], [20, 11]);
    assert.ok((await it.cost()) < 50);
    await assertTravels(it);
  },
  { hash: "#example=portals" },
);

scenario("one-way cells stay so when their map is painted", async (it, page) => {
  const fields = new URLSearchParams({
    v: 2,
    legend: "<=west,~=4",
    map: packed("S.<.E\n..~..\n.....\n"),
  });
  await it.awaitNews(() => page.goto(`${address}#${fields}`));
  assert.match(await it.read([2, 0]), /one way west/);
  assert.ok(await page.isVisible("#key-one-way"));
  assert.equal((await it.agreesWithCommand()).cost, 8);
  await it.drag([2, 2], [2, 2]);
  assert.equal((await it.agreesWithCommand()).cost, 9);
  await it.choose("tool", "raise");
  await it.drag([0, 2], [0, 2]);
  assert.equal((await it.agreesWithCommand()).cost, 9);
  await it.choose("tool", "cost");
  await it.fill("#brush-cost", 2);
  await it.drag([2, 0], [2, 0]);
  assert.equal((await it.agreesWithCommand()).cost, 5, "a cost takes the place of the direction");
});

const TILES = [0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];
const TILED = {
  orientation: "hexagonal",
  width: 4,
  height: 3,
  tilewidth: 28,
  tileheight: 32,
  hexsidelength: 16,
  staggeraxis: "y",
  staggerindex: "even",
};

function tmx(tileset) {
  const attributes = Object.entries(TILED).map(([name, value]) => `${name}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\r\n<map ${attributes.join(" ")}>\r\n${tileset}
    <layer name="Rocks &amp; trees" width="4" height="3"><data encoding="csv">\r\n${TILES}\r\n</data></layer></map>`;
}

scenario("a Tiled map of hexagons opens, in either syntax", async (it, page) => {
  const layer = { type: "tilelayer", name: "Rocks & trees", width: 4, height: 3, data: TILES };
  const tileset = { firstgid: 1, name: "t", tilewidth: 28, tileheight: 32, tilecount: 1 };
  for (const [name, content] of [
    [
      "level.tmx",
      tmx('<tileset firstgid="1" name="t" tilewidth="28" tileheight="32" tilecount="1"/>'),
    ],
    ["level.tmj", JSON.stringify({ ...TILED, type: "map", layers: [layer], tilesets: [tileset] })],
  ]) {
    await it.drop(name, content);
    assert.match(await it.text("#problem"), /Rocks & trees/);
    assert.ok(await page.isHidden('[name="meaning"][value="costs"]'), "the reader would refuse it");
    await it.answer("usual", { wallLayer: "Rocks & trees" });
    assert.equal(await page.inputValue("#hex"), "even-r");
    assert.equal(await it.read([1, 1]), "1,1 · wall");
    await it.agreesWithCommand();
  }
  await it.drag([2, 1], [2, 1]);
  await assertTravels(it);
  await it.drop("cut.tmx", tmx("").slice(0, -9));
  assert.match(await it.text("#message"), /^cut\.tmx, line \d: is not valid XML/);
  await it.drop("apart.tmx", tmx('<tileset firstgid="1" source="t.tsx"/>'));
  assert.match(await it.text("#message"), /'t\.tsx' is a second file.*Embed it/);
});
