import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { address, ROOM, scenario } from "./harness.js";

const packed = (text) => deflateSync(text).toString("base64url");

scenario("a file is dropped, chosen or pasted, as people save it", async (it, page) => {
  await it.drop(
    "it's a room.txt",
    Buffer.from(`\ufeff${ROOM.replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  assert.equal((await it.agreesWithCommand()).cost, 6);
  const hill = new URL("../../examples/hill.txt", import.meta.url);
  const file = { name: "hill.txt", mimeType: "text/plain", buffer: readFileSync(hill) };
  await it.awaitNews(() => page.setInputFiles("#file", file));
  assert.equal((await it.agreesWithCommand()).cost, 57);
  await it.awaitNews(() =>
    page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "S#E\n...\n");
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }),
  );
  assert.equal((await it.agreesWithCommand()).cost, 4);
});

scenario("an image's dark pixels are walls, as they are for the command", async (it, page) => {
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 40, height: 24 });
    const context = canvas.getContext("2d");
    for (const [style, ...box] of [
      ["white", 0, 0, 40, 24],
      ["navy", 10, 0, 2, 20],
      ["#7f7f7f", 20, 4, 2, 20],
      ["#808080", 30, 0, 2, 24],
      ["gold", 34, 0, 2, 24],
    ]) {
      context.fillStyle = style;
      context.fillRect(...box);
    }
    return canvas.toDataURL().split(",")[1];
  });
  await it.drop("plan.png", Buffer.from(png, "base64"));
  assert.equal(await it.text("#map-name"), "plan.pgm · 40 × 24");
  const { cost } = await it.agreesWithCommand();
  assert.ok(cost > 60);
  writeFileSync(join(it.folder, "plan.png"), png, "base64");
  const line = (await it.text("#command")).replace("plan.pgm", "plan.png");
  assert.equal(JSON.parse(it.shell(`${line} --json`).stdout).cost, cost);
});

scenario("a bad file gives the command's message, and leaves the map alone", async (it, page) => {
  const before = [await it.cost(), await it.text("#map-name")];
  for (const [name, content] of [
    ["empty.txt", ""],
    ["<b>ragged.txt", "S..#\n.#\n...E\n"],
    ["markup.txt", "S..#.....#.\n<img#src=x>\n.........#E\n"],
    ["cut.pgm", "P5\n4 4\n255\nab"],
    ["numbers.csv", "1,2,3\n4,5,6\n"],
  ]) {
    await it.drop(name, content);
    writeFileSync(join(it.folder, name), content);
    assert.equal(
      `wayfield: ${await it.text("#message")}\n`,
      it.shell(`wayfield info '${name}'`).stderr,
    );
    assert.equal(await page.locator("#message *").count(), 0);
    assert.deepEqual([await it.cost(), await it.text("#map-name")], before);
  }
  await it.drag([66, 11], [65, 11]);
  assert.notEqual((await it.agreesWithCommand()).cost, before[0]);
  await page.selectOption("#as", "costs");
  await it.awaitNews(() => page.click("#reread button"));
  await it.agreesWithCommand();
  assert.match(await it.text("#command"), /numbers\.csv --as costs/);
});

scenario(
  "a link brings back the map, its edits, its places and its rules",
  async (it, page) => {
    await it.drop("room.txt", ROOM);
    await it.drag([3, 0], [3, 2]);
    await it.drag([6, 1], [5, 0]);
    await it.choose("moves", 8);
    await it.choose("first", "dijkstra");
    const before = [await it.cost(), await it.text("#command")];
    await page.click("#share");
    await page.waitForSelector("#share.copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.goto("about:blank");
    await page.goto(link);
    await it.settle();
    assert.deepEqual([await it.cost(), await it.text("#command")], before);
    await it.agreesWithCommand();
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

scenario(
  "a bad link says why, and leaves the map alone",
  async (it, page) => {
    assert.match(await it.text("#message"), /no example 'moon'; they are cave, /);
    const cost = await it.cost();
    assert.ok(cost > 0);
    const room = `map=${packed(ROOM)}`;
    for (const [hash, message] of [
      [room.slice(0, -6), /damaged/],
      [`map=${packed("")}`, /^map\.txt: is empty/],
      [`map=${packed("\n".repeat(33 << 20))}`, /more than 32 MB/],
      [`${room}&to=7,0`, /^7,0 in --to is outside the grid/],
      [`${room}&from=1`, /from is '1', but must be X,Y/],
      [`${room}&moves=5`, /^--moves is 5, but must be 4, 8 or 16/],
      [`${room}&edits=${packed("9,0,1,1,0")}`, /off the map/],
      [`${room}&edits=${packed("1,0,0,-2,0")}`, /negative/],
      [`${room}&max_climb=2`, /field is 'max_climb', but must be one of example, .*max-climb/],
      [`${room}&view=<i>`, /view is '<i>', but must be one of search, /],
    ]) {
      await it.awaitNews(() => page.goto(`${address}#${hash}`));
      assert.match(await it.text("#message"), message);
      assert.equal(await it.cost(), cost);
    }
  },
  { hash: "#example=moon" },
);

scenario(
  "the picture is a PNG of both panes",
  async (it, page) => {
    const [file] = await it.save("#save-picture");
    const png = readFileSync(file);
    const { width } = await page.locator("#first .upper").boundingBox();
    assert.equal(png.toString("latin1", 1, 4), "PNG");
    assert.equal(png.readUInt32BE(16), 2 * Math.round(width));
  },
  { hash: "#example=pacman&view=compare" },
);

scenario("painted maps come back after others have replaced them", async (it, page) => {
  const shown = async () => [await it.cost(), await it.text("#map-name")];
  const paintings = [];
  assert.ok(await page.isHidden("#painting"));
  for (const [name, row] of [
    ["short.txt", 1],
    ["long.txt", 2],
  ]) {
    await it.drop(name, ROOM);
    await it.drag([3, 0], [3, row]);
    paintings.push(await shown());
    assert.ok((await it.cost()) > 6);
  }
  await it.example("Pac-Man");
  await it.example("Hill from S");
  for (const at of [1, 0, 1]) {
    await it.awaitNews(() => page.click("#painting"));
    assert.deepEqual(await shown(), paintings[at]);
  }
  await it.agreesWithCommand();
});

scenario(
  "a link with no view opens the search, which counts its starts",
  async (it, page) => {
    await it.awaitNews(() => page.goto(`${address}#map=${packed(ROOM)}&from=0,0,0,1,0,2`));
    assert.equal(await page.getAttribute("body", "data-view"), "search");
    assert.equal(await it.fact("best of"), "3 starts");
  },
  { hash: "#example=pacman&view=field" },
);
