import assert from "node:assert/strict";
import { address, scenario } from "./harness.js";

const WALL = [45, 52, 80, 255];

scenario(
  "a building's floors are painted and linked, and go wherever the work does",
  async (it, page) => {
    assert.equal(await it.text("#map-name"), "building.3dmap · 17 × 25 × 3");
    assert.match(
      await it.text("#remarks"),
      /up from 2,2,0 to 2,2,1, then up from 14,2,1 to 14,2,2/,
    );
    assert.match(
      await it.read([2, 2, 0]),
      /^2,2,0 · the route goes up to floor 1 · portal to 2,2,1/,
    );
    await it.agreesWithCommand();

    await it.drag([2, 6, 1], [2, 6, 1]);
    assert.deepEqual(await it.colourOf([2, 6, 1]), WALL);
    assert.match(await it.text("#remarks"), /up from 15,15,0 to 15,15,2\./, "it takes the lift");
    await it.drag([2, 2, 2], [3, 22, 1]);
    await it.choose("tool", "portal");
    await it.drag([5, 22, 0], [5, 22, 1]);
    assert.match(await it.text("#command"), /\.3dmap .* --from 3,22,0 --to 3,22,1 /);
    assert.equal((await it.agreesWithCommand()).cost, 5);

    await it.choose("tool", "cost");
    await it.drag([4, 21, 1], [4, 23, 1]);
    assert.equal((await it.agreesWithCommand()).cost, 9);
    await it.choose("view", "field");
    assert.match(await it.read([5, 22, 0]), / 7 to the goal/);
    await it.press("PageUp");
    assert.match(await it.text("#readout"), /^5,22,1 .* 6 to the goal/);

    const [link, shown] = [await it.link(), await it.shown()];
    assert.match(link, /&to=3,22,1&/);
    assert.deepEqual(await (await it.elsewhere(link)).shown(), shown);
    await it.reload();
    assert.deepEqual(await it.shown(), shown);
    await it.awaitNews(() => page.goto(`${address}#example=building&from=3,22`));
    assert.match(await it.text("#message"), /from is '3,22', but must be X,Y,Z/);
  },
  { hash: "#example=building" },
);

scenario(
  "a volume's file opens if it has few floors, with the rules that suit it",
  async (it, page) => {
    const offered = () =>
      Promise.all(
        ['[name="moves"][value="26"]', "#headroom", "#climb-cost", "#hex"].map((control) =>
          page.isVisible(control),
        ),
      );
    await page.click("#more-rules summary");
    assert.deepEqual(await offered(), [false, false, false, true]);
    await it.drop("tower.3dmap", "voxel 4 4 17\n");
    assert.match(
      await it.text("#message"),
      /tower.3dmap: is a volume of 17 floors.*Use the command/,
    );

    // A slab with a step on it.
    const slab = Array.from({ length: 24 }, (_, at) => `${at % 4} ${at >> 2} 0\n`).join("");
    await it.drop("step.3dmap", `voxel 4 6 3\n${slab}3 5 1\n`);
    assert.deepEqual(await offered(), [true, true, true, false]);
    await it.fill("#climb-cost", 2);
    await it.point([0, 0, 1]);
    await it.press("s");
    await it.point([3, 5, 2]);
    await it.press("g");
    assert.match(await it.text("#command"), /--from 0,0,1 --to 3,5,2 --moves 26 --climb-cost 2/);
    await it.agreesWithCommand();
    await it.fill("#headroom", 1);
    assert.deepEqual(await offered(), [false, true, true, false]);
    await it.agreesWithCommand();
  },
);
