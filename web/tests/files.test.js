import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOM, scenario } from "./harness.js";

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
  const hiddenWidth = await page.$eval("#examples", (row) => row.scrollWidth - row.clientWidth);
  assert.equal(hiddenWidth, 0, "the way back clips no example");
  await it.example("Pac-Man");
  await it.example("Hill from S");
  for (const at of [1, 0, 1]) {
    await it.awaitNews(() => page.click("#painting"));
    assert.deepEqual(await shown(), paintings[at]);
  }
  await it.agreesWithCommand();
});
