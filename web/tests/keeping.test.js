import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { address, ROOM, scenario } from "./harness.js";

/** Paints, moves the goal and changes a rule. Two undos then leave the usual places. */
async function work(it) {
  await it.drag([3, 0], [3, 2]);
  await it.drag([6, 1], [5, 0]);
  await it.choose("moves", 8);
  return it.shown();
}

async function assertUndoes(it) {
  await it.click("#undo");
  await it.click("#undo");
  assert.equal(await it.cost(), 6);
}

scenario(
  "a reload, Back and a new tab bring back the work and its undo history",
  async (it, page) => {
    await it.drop("room.txt", ROOM);
    const before = await work(it);
    await it.reload();
    assert.deepEqual(await it.shown(), before);
    await it.comeBack();
    assert.deepEqual(await it.shown(), before);
    await assertUndoes(it);
    await it.link();
    await page.goto(address);
    await it.settle();
    await it.click("#redo");
    await it.click("#redo");
    assert.deepEqual(await it.shown(), before);
  },
);

scenario(
  "a first stroke survives a reload that comes before the address has caught up",
  async (it, page) => {
    await it.link();
    await page.evaluate(() => {
      history.replaceState(null, "");
      history.replaceState = () => undefined;
    });
    await it.drag([5, 17], [5, 17]);
    const before = await it.shown();
    await it.reload();
    assert.deepEqual(await it.shown(), before);
    assert.ok(await page.isEnabled("#undo"));
  },
  { hash: "#example=pacman" },
);

scenario("the address follows the work, after Share too", async (it, page) => {
  await it.drop("room.txt", ROOM);
  await it.drag([1, 0], [1, 1]);
  await it.click("#share");
  const before = await work(it);
  const link = await it.link();
  await it.reload();
  assert.deepEqual(await it.shown(), before);
  assert.deepEqual(await (await it.elsewhere(link)).shown(), before);
  await it.awaitNews(() => page.evaluate(() => (location.hash = "example=moon")));
  assert.equal(await it.link(), link);
});

scenario("a map too large for a link leaves the address bare, and is kept", async (it, page) => {
  const cells = [...randomBytes(300 * 300)].map((byte, at) => byte + (at % 300 < 299 ? "," : "\n"));
  await it.drop("noise.csv", cells.join(""));
  await it.answer("costs");
  await it.choose("moves", 4);
  const before = await it.shown();
  assert.equal(await it.link(), address);
  await it.awaitNews(() => page.click("#share"));
  assert.match(await it.text("#message"), /too large for a link\. Save it/);
  await it.reload();
  assert.deepEqual(await it.shown(), before);
});

scenario(
  "another example drops nothing: its chip, Back and Your maps all return to the work",
  async (it, page) => {
    await it.drag([5, 17], [5, 17]);
    await it.fill("#turn-cost", 2);
    const before = await it.shown();
    for (const comeBack of [
      () => it.example("Pac-Man"),
      () => it.awaitNews(() => page.evaluate(() => history.back())),
      () => it.reopen("Pac-Man"),
    ]) {
      await it.example("Hill from S");
      await comeBack();
      assert.deepEqual(await it.shown(), before);
      assert.ok(await page.isEnabled("#undo"));
    }
    await it.awaitNews(() => page.click("#afresh"));
    assert.equal(await it.cost(), 61);
    await it.reopen("Pac-Man");
    assert.deepEqual(await it.shown(), before);
  },
  { hash: "#example=pacman" },
);

scenario("reading a file again keeps the paint, places, rules and undo history", async (it) => {
  await it.drop("swamp.txt", ROOM.replace("...E", "..~E"));
  await it.answer("usual", { legend: "~=1" });
  await it.drag([3, 0], [3, 2]);
  await it.choose("tool", "cost");
  await it.drag([5, 0], [5, 1]);
  await it.drag([0, 1], [0, 3]);
  await it.fill("#turn-cost", 0.5);
  assert.equal(await it.cost(), 8.5);
  await it.click("#read-as");
  await it.answer("usual", { legend: "~=wall,.=2" });
  assert.equal((await it.agreesWithCommand()).cost, 15.5);
  await it.reload();
  for (let step = 0; step < 3; step++) await it.click("#undo");
  assert.equal(await it.read([5, 1]), "5,1 · wall");
  assert.match(await it.read([5, 0]), /^5,0 · costs 2 /);
});

scenario("two tabs that change one map each keep their own", async (it) => {
  await it.drop("room.txt", ROOM);
  await it.drag([3, 0], [3, 1]);
  const first = await it.shown();
  await it.link();
  const other = await it.newTab();
  await other.click("#undo");
  await other.drag([4, 0], [4, 2]);
  const second = await other.shown();
  assert.notEqual(second.cost, first.cost);
  await other.reload();
  assert.deepEqual(await other.shown(), second);
  await it.page.bringToFront();
  await it.reload();
  assert.deepEqual(await it.shown(), first);
  await it.click("#undo");
  assert.equal(await it.cost(), 6);
  assert.equal((await it.kept()).length, 2);
});

scenario("a map is forgotten, file and all, only when its user insists", async (it, page) => {
  await it.drop("room.txt", ROOM);
  await it.drag([3, 0], [3, 1]);
  await it.example("Pac-Man");
  await it.kept();
  await it.click(".forget");
  assert.equal(await it.text(".forget"), "Forget for good?");
  await page.click(".forget");
  await page.waitForSelector("#works:empty");
  const files = await page.evaluate(async () => {
    const done = (request) => new Promise((end) => (request.onsuccess = () => end(request.result)));
    const database = await done(indexedDB.open("wayfield"));
    return done(database.transaction("files").objectStore("files").count());
  });
  assert.equal(files, 0);
});

scenario(
  "with full storage the page says so, and a reload brings nothing older",
  async (it, page) => {
    await it.drop("room.txt", ROOM);
    await it.drag([1, 0], [1, 1]);
    await it.link();
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    const before = await work(it);
    await it.link();
    assert.match(await it.text("#kept"), /storage is full/);
    await it.reload();
    assert.deepEqual(await it.shown(), before);
  },
);

scenario("with no storage, the tab holds the work and asks before it is lost", async (it, page) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await it.reload();
  await it.drop("room.txt", ROOM);
  await it.link();
  assert.match(await it.text("#message"), /store nothing.*Save it as a file/);
  await it.click("#dismiss");
  const before = await work(it);
  const asks = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await it.link();
  assert.equal(await asks(), false, "the address holds it");
  await it.example("Pac-Man");
  assert.equal(await asks(), true);
  await it.reopen("room.txt");
  assert.deepEqual(await it.shown(), before);
  await assertUndoes(it);
});

// People keep work in their browsers.
scenario("work that was stored as version 1 opens whole", async (it, page) => {
  await it.link();
  await page.evaluate(async (room) => {
    const done = (request) => new Promise((end) => (request.onsuccess = () => end(request.result)));
    await done(indexedDB.deleteDatabase("wayfield"));
    const request = indexedDB.open("wayfield", 1);
    const paint = Float64Array.of(3, 0, 1, NaN, 0, 3, 1, NaN, 2.5, 1);
    const blank = Float64Array.of(3, 0, NaN, NaN, 0, 3, 1, NaN, NaN, 0);
    request.onupgradeneeded = ({ target: { result } }) => {
      result.createObjectStore("files").put(new TextEncoder().encode(room), "a");
      const works = result.createObjectStore("works", { keyPath: "key" });
      works.createIndex("id", "id");
      works.put({
        ...{ id: "a", key: "b", time: 1, changed: true, size: [7, 4], paint },
        source: { name: "room.txt", legend: ".=2" },
        ...{ starts: Int32Array.of(1, 1), goals: Int32Array.of(5, 1) },
        rules: {
          moves: 4,
          cutCorners: "one",
          maxClimb: 3,
          agentSize: 1,
          turnCost: 1,
          smooth: false,
        },
        ...{ view: "compare", algorithms: ["dijkstra", "astar"] },
        ...{ past: [{ before: { paint: blank }, after: { paint } }], future: [] },
      });
    };
    (await done(request)).close();
  }, ROOM);
  await page.goto(address);
  await it.settle();
  assert.equal(await it.cost("#second"), 8.5);
  assert.match(
    await it.text("#command"),
    /--from 1,1 --to 5,1 --moves 4 --max-climb 3 --turn-cost 1$/,
  );
  assert.equal(await it.read([3, 0]), "3,0 · wall");
  await it.click("#undo");
  assert.equal(await it.cost(), 8);
});
