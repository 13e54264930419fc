import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { address, ROOM, scenario } from "./harness.js";

const packed = (text) => deflateSync(text).toString("base64url");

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
    assert.match(link, /#v=1&/);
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
      [`map=${packed("\n".repeat(9 << 20))}`, /more than 8 MB/],
      [`${room}&edits=${packed(Buffer.alloc(1 << 28, "0,"))}`, /more than 8 MB/],
      [`map=${packed("P5 40000 40000 255 ab")}`, /^map\.txt: .*40000/],
      [`map=${packed("type octile\nheight 40000\nwidth 40000\nmap\n..\n")}`, /^map\.txt.*40000/],
      [`map=${packed(`S${".".repeat(20000)}E`)}`, /the page shows at most/],
      [`v=2&hexagons=1&${room}`, /v is '2', but must be 1\. Open it in a later/],
      [`${room}&to=7,0`, /^7,0 in --to is outside the grid/],
      [`${room}&from=1`, /from is '1', but must be X,Y/],
      [`${room}&moves=5`, /^--moves is 5, but must be 4, 8 or 16/],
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

// People keep links.
scenario("each link of version 1 opens as it did", async (it, page) => {
  const pinned = new URL("../../tests/promises/1.0/links.json", import.meta.url);
  const stored = JSON.parse(readFileSync(pinned));
  for (const { link, ...wanted } of stored) {
    await it.awaitNews(() => page.goto(`${address}#${link}`));
    const [file] = await it.save("#save-map");
    const sha256 = createHash("sha256").update(readFileSync(file)).digest("hex");
    const cost = Number((await it.cost()).toFixed(6));
    assert.deepEqual({ command: await it.text("#command"), cost, sha256 }, wanted, link);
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
    const line = (await it.text("#command")).replace("wayfield", "printf '%s\\n'");
    for (const shell of shells) {
      const { stdout } = spawnSync(shell, ["-c", line], { cwd: it.folder, encoding: "utf8" });
      assert.deepEqual(stdout.split("\n").slice(0, 4), ["route", word ?? name, "--legend", legend]);
    }
  }
});
