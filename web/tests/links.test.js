import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { address, packed, ROOM, scenario } from "./harness.js";

scenario("a link brings back the map, its edits, its places and its rules", async (it, page) => {
  await it.drop("room.txt", ROOM);
  await it.drag([3, 0], [3, 2]);
  await it.drag([6, 1], [5, 0]);
  await it.choose("moves", 8);
  await it.choose("first", "dijkstra");
  const before = await it.shown();
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  await page.click("#share");
  const link = await (await page.waitForFunction(() => window.copied)).jsonValue();
  assert.match(link, /#v=2&/);
  const other = await it.elsewhere(link);
  assert.equal(await other.cost(), before.cost);
  assert.equal(await other.link(), link);
  assert.equal((await other.agreesWithCommand()).algorithm, "dijkstra");
});

scenario("wide strokes of every brush make a short link", async (it) => {
  await it.fill("#brush-size", 21);
  for (const [at, tool] of ["erase", "cost", "raise", "raise", "lower", "wall"].entries()) {
    await it.choose("tool", tool);
    await it.drag([2 + 12 * at, 1], [74 - 12 * at, 44]);
  }
  const link = await it.link();
  assert.ok(link.includes("&paint=") && link.length < 3000, link);
  assert.deepEqual(await (await it.elsewhere(link)).shown(), await it.shown());
});

scenario(
  "a link keeps the mark of the starts",
  async (it) => {
    await it.click("#read-as");
    await it.answer("heights");
    assert.equal(await (await it.elsewhere(await it.link())).cost(), 169);
    await it.drop("own.txt", "Sbcdef\naaabcE\n");
    await it.click("#read-as");
    await it.answer("usual", { startMark: "a", goalMark: "f" });
    const other = await it.elsewhere(await it.link());
    assert.match(await other.text("#command"), / --from a --to f /);
    assert.equal((await other.agreesWithCommand()).cost, 5);
  },
  { hash: "#example=hill-any-a" },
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
      [`map=${packed("\n".repeat(9 << 20))}`, /more than 8 MB/],
      [`${room}&edits=${packed(Buffer.alloc(1 << 25, "0,"))}`, /more than 8 MB/],
      [`map=${packed("P5 40000 40000 255 ab")}`, /^map\.txt: .*40000/],
      [`map=${packed("type octile\nheight 40000\nwidth 40000\nmap\n..\n")}`, /^map\.txt.*40000/],
      [`map=${packed(`S${".".repeat(20000)}E`)}`, /the page shows at most/],
      [`v=2&moves=4&paint=${packed("0,0,1,1,,0")}`, /cut short/],
      [`v=2&${room}&paint=${packed("0,0,1e9,1,,0")}`, /paints more than/],
      [`v=2&${room}&paint=${packed("0,5,3,1,,0")}`, /paints 7,0, which is off the map/],
      [`v=2&${room}&paint=${packed("0,1,1,1")}`, /six numbers/],
      [`v=3&hexagons=1&${room}`, /v is '3', but must be 1 or 2\. Open it in a later/],
      [`${room}&to=7,0`, /^7,0 in --to is outside the grid/],
      [`${room}&from=1`, /from is '1', but must be X,Y/],
      [`${room}&moves=5`, /^--moves is '5', but must be .*4, 8/],
      [`${room}&leap=2,0+1`, /^--leap is '1', but must be DX,DY/],
      [`${room}&hex=round`, /^--hex is 'round', but must be one of none, odd-r/],
      [`${room}&hex=odd-r&moves=16`, /--moves/],
      [`${room}&fences=${packed("6,0,7,0,1")}`, /paints 7,0, which is off the map/],
      [`${room}&fences=${packed("1,0,2,0")}`, /fences is .* must be x,y,x,y and 0 or 1/],
      [`${room}&links=${packed("1,0,2,0,-1")}`, /links is .* a cost of 0 or more/],
      [`${room}&edits=${packed("9,0,1,1,0")}`, /off the map/],
      [`${room}&edits=${packed("1,0,0,-2,0")}`, /negative/],
      [`${room}&max_climb=2`, /field is 'max_climb', but must be one of v, example, .*max-climb/],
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
  "a link with no view opens the search, which counts its starts",
  async (it, page) => {
    await it.awaitNews(() => page.goto(`${address}#map=${packed(ROOM)}&from=0,0,0,1,0,2`));
    assert.equal(await page.getAttribute("body", "data-view"), "search");
    assert.equal(await it.fact("best of"), "3 starts");
  },
  { hash: "#example=pacman&view=field" },
);

/** The hash in the name of a file for the command. */
const TAG = /-[0-9a-f]{8}\b/;

// People keep links.
scenario("each link of version 1 opens as it did", async (it, page) => {
  const pinned = new URL("../../tests/promises/1.0/links.json", import.meta.url);
  const stored = JSON.parse(readFileSync(pinned));
  for (const { link, ...wanted } of stored) {
    await it.awaitNews(() => page.goto(`${address}#${link}`));
    const [file] = await it.save("#export");
    const sha256 = createHash("sha256").update(readFileSync(file)).digest("hex");
    const cost = Number((await it.cost()).toFixed(6));
    const command = (await it.text("#command")).replace(TAG, "");
    assert.deepEqual({ command, cost, sha256 }, wanted, link);
  }
});

scenario("a link of version 1 keeps its map, where the file is now read anew", async (it, page) => {
  const robot = Buffer.from("P5 3 2 255\n\xfe\xcd\xfe\xfe\x00\xfe", "latin1");
  for (const [fields, file, cost] of [
    ["name=ramp.csv&as=costs&to=3,0", "0,1,2,3\n9,9,9,9\n", 6],
    ["name=frame.csv&as=costs&to=2,0", "0,1,2\n9.5,9.5,9.5\n", 3],
    ["name=narrow.txt&as=costs&to=1,0", "2 2\n7 9\n1 3\n", 2],
    ["name=points.csv&as=costs&to=2,0", "1,1,4\n1,2,9\n1,3,9\n2,1,9\n2,2,9\n2,3,9\n", 5],
    ["name=headed.csv&as=costs&to=2,0", "id,a,b\n0,1,2\n1,9,9\n2,9,9\n", 3],
    ["name=hill.txt&legend=x%3Dwall%2C*%3D1&to=2,0", "acb\naaa\n", 4],
    ["name=deep.csv&as=heights&max-climb=none&to=2,0", "5,-9999,5\n5,5,5\n", 2],
    ["name=mask.pgm&as=walls&to=2,0", "P2 3 2 255\n0 255 0\n0 0 0\n", 4],
    ["name=robot.pgm&to=2,0", robot, 2],
    ["name=lake.map&to=2,0", "type octile\nheight 2\nwidth 3\nmap\n.W.\n...\n", 4],
  ]) {
    await it.awaitNews(() => page.goto(`${address}#v=1&from=0,0&${fields}&map=${packed(file)}`));
    assert.match(await it.text("#message"), /from an earlier playground/, fields);
    assert.equal((await it.agreesWithCommand()).cost, cost, fields);
  }
});

scenario("a link's names stay text, in the page and in each shell", async (it, page) => {
  const shells = ["sh", "bash", "zsh", "fish"].filter((one) => !spawnSync(one, ["-c", ""]).error);
  const legend = "a=2,\\=3,'=4,$=5,`=6,;=7,\"=8,<=9";
  for (const [name, shown, word] of [
    ["<img src=x>.txt", "<img src=x>.txt", "_img src=x_.txt"],
    ["$(echo a) `echo b`; it's & !c.txt"],
    ["--json", "--json", "_-json"],
    ["../up\n\u001b\u202etxt.sh", "../up???txt.sh", "_._up___txt.sh"],
  ]) {
    const fields = new URLSearchParams({ name, legend, map: packed("S.a.E\n") });
    await it.awaitNews(() => page.goto(`${address}#${fields}`));
    assert.equal(await it.text("#map-name"), `${shown ?? name} · 5 × 1`);
    assert.equal(await page.locator("#map-name *, #command :not(span)").count(), 0);
    const line = (await it.text("#command")).replace(TAG, "").replace("wayfield", "printf '%s\\n'");
    for (const shell of shells) {
      const { stdout } = spawnSync(shell, ["-c", line], { cwd: it.folder, encoding: "utf8" });
      assert.deepEqual(stdout.split("\n").slice(0, 4), ["route", word ?? name, "--legend", legend]);
    }
  }
});
