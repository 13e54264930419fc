import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { packed, ROOM, scenario } from "./harness.js";

async function assertReopens(it) {
  const [file] = await it.save("#save-map");
  const other = await it.elsewhere();
  await other.drop(basename(file), readFileSync(file));
  assert.equal(await other.cost(), await it.cost());
  assert.equal(await other.link(), await it.link());
}

async function paintTwoLayers(it) {
  await it.drop("room.txt", ROOM);
  await it.choose("tool", "cost");
  await it.drag([2, 0], [2, 3]);
  await it.choose("tool", "raise");
  await it.drag([4, 0], [4, 2]);
  await it.fill("#max-climb", 0.5);
}

scenario("a saved map reopens with its places and rules", async (it) => {
  await it.drag([66, 11], [60, 12]);
  await it.choose("moves", 16);
  await it.fill("#turn-cost", 0.25);
  await assertReopens(it);
});

scenario("a map with heights and costs reopens, from its file or the command's two", async (it) => {
  await paintTwoLayers(it);
  assert.equal(await it.cost(), 14);
  await assertReopens(it);
  const files = await it.save("#export", 2);
  await it.awaitNews(() => it.page.setInputFiles("#file", files.toReversed()));
  assert.match(await it.read([2, 1]), /^2,1 · costs 5 · height 0 /);
  assert.match(await it.read([4, 1]), /^4,1 · costs 1 · height 1 /);
  await it.agreesWithCommand();
});

scenario("the command runs the latest download, whatever was downloaded before", async (it) => {
  await it.paste({ text: ROOM });
  assert.equal((await it.agreesWithCommand()).cost, 6);
  await it.paste({ text: ROOM.replace("S.", "S#") });
  assert.equal((await it.agreesWithCommand()).cost, 8);
  await it.drag([3, 0], [3, 1]);
  assert.equal((await it.agreesWithCommand()).cost, 8);
  await it.drag([5, 0], [5, 2]);
  assert.equal((await it.agreesWithCommand()).cost, 10);
});

scenario("a painted table that counts along its edge reaches the command as cells", async (it) => {
  await it.drop("ramp.csv", "0.0,1,2,3\n7,7,7,7\n7,7,7,7\n");
  await it.answer("costs");
  await it.choose("tool", "cost");
  await it.drag([1, 1], [2, 1]);
  await it.agreesWithCommand();
});

// People keep saved files.
scenario("a file that was saved as version 2 opens whole, and a cut one says so", async (it) => {
  const fields = [
    "v=2&as=heights&nodata=-9999&from-mark=7&to=3,0&moves=4&max-climb=1.5&view=search",
    `paint=${packed("0,1,1,1,,0;1,1,2,,3,1")}&name=dem.csv&map=${packed("7,6,-9999,6\n6,6,6,6\n")}`,
  ].join("&");
  await it.drop("dem.wayfield", `wayfield playground\r\n${fields}\r\n`);
  assert.equal((await it.agreesWithCommand()).cost, 9);
  assert.match(await it.read([2, 1]), /^2,1 · costs 3 · height 7 /);
  await it.drop("cut.wayfield", `wayfield playground\n${fields.slice(0, -5)}`);
  assert.match(await it.text("#message"), /^cut\.wayfield: the file is damaged/);
});

scenario(
  "an older saved file does not displace an example's latest version, and is told from it",
  async (it, page) => {
    await it.drag([10, 10], [10, 10]);
    const [file] = await it.save("#save-map");
    await it.drag([12, 10], [13, 10]);
    const latest = await it.shown();
    for (const between of [["Cave"], []]) {
      await it.drop("old.wayfield", readFileSync(file));
      assert.notDeepEqual(await it.shown(), latest);
      for (const title of [...between, "Hill from S"]) await it.example(title);
      assert.deepEqual(await it.shown(), latest);
      assert.ok(await page.isEnabled("#undo"));
    }
    await it.drop("grid.csv", "1,2\n3,4\n");
    await it.answer("costs", { nodata: "4" });
    const rows = await Promise.all((await it.kept()).map((row) => row.textContent()));
    assert.match(rows[0], /not painted · read as costs · no-data 4 · /);
    assert.match(rows[1], /1 cell painted · from the saved file old\.wayfield · .* opened /);
    assert.match(rows[3], /3 cells painted · \d+,\d+ to .* climb limit 1.* changed /);
  },
  { hash: "#example=hill" },
);
