import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { ROOM, scenario } from "./harness.js";

/** Each pixel is a grey of 16 bits, or a list of red, green and blue. */
function png(rows) {
  const chunk = (type, data) => {
    const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    framed.writeUInt32BE(data.length);
    framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
    return framed;
  };
  const coloured = Array.isArray(rows[0][0]);
  const header = [0, 0, 0, rows[0].length, 0, 0, 0, rows.length, ...(coloured ? [8, 2] : [16, 0])];
  const bytes = (pixel) => (coloured ? pixel : [pixel >> 8, pixel & 255]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.from([...header, 0, 0, 0])),
    chunk("IDAT", deflateSync(Buffer.from(rows.flatMap((row) => [0, ...row.flatMap(bytes)])))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

scenario("a file is dropped, chosen or pasted, as people save it", async (it, page) => {
  await it.drop(
    "it's a room.txt",
    Buffer.from(`\ufeff${ROOM.replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  assert.equal((await it.agreesWithCommand()).cost, 6);
  const hill = new URL("../../examples/hill.txt", import.meta.url);
  const file = { name: "hill.txt", mimeType: "text/plain", buffer: readFileSync(hill) };
  writeFileSync(join(it.folder, file.name), file.buffer);
  await it.awaitNews(() => page.setInputFiles("#file", file));
  assert.equal((await it.agreesWithCommand()).cost, 57);
  await it.paste({ text: "S#E\n...\n" });
  assert.equal((await it.agreesWithCommand()).cost, 4);
});

scenario("a picture's colours are priced by a legend, and mark places", async (it) => {
  const [white, blue, red, green] = [
    [255, 255, 255],
    [0, 0, 255],
    [255, 0, 0],
    [0, 255, 0],
  ];
  await it.drop("lake.png", png([[red, white, blue, white, green]]));
  assert.match(await it.text("#message"), /^Dark pixels were taken for walls.*Read another way/);
  await it.click("#read-as");
  assert.ok(await it.page.isVisible('[name="legend"]'));
  await it.answer("usual", { legend: "#0000ff=7,*=1", startMark: "#ff0000", goalMark: "#00ff00" });
  assert.ok(await it.page.isHidden("#notice"));
  assert.match(await it.text("#command"), / lake\.png /);
  assert.equal((await it.agreesWithCommand()).cost, 10);
  // The blue pixel is dark, and is open only because it is a mark.
  await it.click("#read-as");
  await it.answer("usual", { legend: "", startMark: "#0000ff", goalMark: "#ff0000" });
  await it.drag([2, 0], [3, 0]);
  assert.equal((await it.agreesWithCommand()).cost, 3);
});

scenario(
  "a dark picture is asked about, and the page's own places are chosen again",
  async (it) => {
    await it.drop("low.pgm", "P2 5 1 255\n1 2 3 4 5\n");
    assert.equal(await it.text("#problem"), "It is dark all over.");
    await it.answer("usual");
    assert.equal(await it.fact("no route"), "the start is blocked");
    await it.reload();
    await it.click("#read-as");
    await it.answer("heights");
    assert.equal((await it.agreesWithCommand()).cost, 4);
    await it.drag([0, 0], [1, 0]);
    await it.click("#read-as");
    await it.answer("heights");
    assert.equal(await it.cost(), 3, "the place that the user moved stays");
  },
);

scenario("a PNG of 16 bits is asked about, and keeps its heights", async (it) => {
  await it.drop("dem.png", png([[40000, 40001, 40003, 40004]]));
  assert.equal(await it.text("#question h2"), "What do the numbers in dem.png mean?");
  assert.equal(await it.text("#problem"), "It has 16-bit pixels, as heights often do.");
  await it.answer("heights");
  assert.match(await it.read([2, 0]), /^2,0 · height 40,003 /);
  assert.match(await it.text("#remarks"), /heights do not count until you set a climb limit/);
  assert.equal((await it.agreesWithCommand()).cost, 3);
});

scenario(
  "a coloured picture's heights are asked for, as a channel or a packing",
  async (it, page) => {
    await it.drop(
      "tile.png",
      png([
        [
          [128, 130, 128],
          [128, 200, 128],
          [128, 255, 0],
        ],
      ]),
    );
    await it.click("#read-as");
    await it.answer("heights");
    assert.match(await it.text("#problem"), /For an elevation tile, set the packing to /);
    await page.selectOption('[name="rgbHeights"]', "terrarium");
    await it.answer("heights");
    assert.match(await it.read([1, 0]), /^1,0 · height 200.5 /);
    await it.agreesWithCommand();
    await it.click("#read-as");
    await page.selectOption('[name="rgbHeights"]', "none");
    await page.selectOption('[name="band"]', "green");
    await it.answer("costs");
    assert.match(await it.read([1, 0]), /^1,0 · costs 200 /);
    await it.agreesWithCommand();
  },
);

scenario("a JPEG gives the command's answer", async (it, page) => {
  const jpeg = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 40, height: 24 });
    const context = canvas.getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, 40, 24);
    context.fillStyle = "black";
    context.fillRect(16, 0, 8, 16);
    return canvas.toDataURL("image/jpeg").split(",")[1];
  });
  await it.drop("plan.jpg", Buffer.from(jpeg, "base64"));
  assert.ok(await page.isHidden("#notice"));
  assert.equal(await it.read([20, 8]), "20,8 · wall");
  await it.agreesWithCommand();
});

scenario("pasted cells are a table, though the clipboard has their picture too", async (it) => {
  const picture = png([[65535, 65535, 0, 65535, 65535]]);
  await it.paste({ text: "1\t2\t3\r\n4\t5\t6\r\n", picture });
  await it.answer("costs");
  assert.equal(await it.text("#map-name"), "pasted.txt · 3 × 2");
  await it.paste({ text: "https://example.org/plan", picture });
  await it.answer("usual");
  assert.equal(await it.text("#map-name"), "image.png · 5 × 1");
});

scenario("what a table's numbers mean is a plain choice", async (it, page) => {
  await it.drop("grid.csv", "1,1,0\n1,0,0\n1,1,1\n");
  assert.ok(await page.isHidden("#notice"));
  assert.equal(await it.text("#question h2"), "What do the numbers in grid.csv mean?");
  assert.doesNotMatch(await it.text("#question"), /--/);
  await it.answer("walls");
  assert.equal(await it.read([0, 1]), "0,1 · wall");
  await it.click("#read-as");
  await it.answer("zero");
  assert.equal(await it.read([1, 1]), "1,1 · wall");
  assert.ok((await it.agreesWithCommand()).cost > 0);
});

scenario("the page offers the way out that a reader names", async (it, page) => {
  await it.drop("dem.csv", "5,-9999,7\n5,6,7\n");
  await it.answer("heights");
  assert.match(await it.text("#problem"), /-9999 looks like the mark of a missing value/);
  assert.doesNotMatch(await it.text("#question"), /--/);
  await it.answer("heights", { nodata: "none of them" });
  assert.match(await it.text("#problem"), /^The no-data number must be a number/);
  await it.answer("heights", { nodata: "-9999" });
  assert.equal(await it.read([1, 0]), "1,0 · wall");
  await it.agreesWithCommand();
  await it.drop("swamp.txt", "S..~..E\n");
  assert.match(await it.text("#problem"), /'~' has no meaning\. Give one with the legend/);
  await page.click("#cancel");
  assert.equal(await it.text("#map-name"), "dem.csv · 3 × 2");
});

scenario("a bad file gives the command's message, and leaves the map alone", async (it, page) => {
  const before = [await it.cost(), await it.text("#map-name")];
  for (const [name, content] of [
    ["empty.txt", ""],
    ["<b>ragged.txt", "S..#\n.#\n...E\n"],
    ["cut.pgm", "P5\n4 4\n255\nab"],
  ]) {
    await it.drop(name, content);
    assert.equal(
      `wayfield: ${await it.text("#message")}\n`,
      it.shell(`wayfield info '${name}'`).stderr,
    );
    assert.equal(await page.locator("#message *").count(), 0);
    assert.deepEqual([await it.cost(), await it.text("#map-name")], before);
  }
  await it.drag([66, 11], [65, 11]);
  assert.notEqual((await it.agreesWithCommand()).cost, before[0]);
  await it.drop("<b>markup.txt", "S..#.....#.\n<img#src=x>\n.........#E\n");
  assert.equal(await page.locator("#question :is(h2, p) *").count(), 0);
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
