// Runs the package in Chromium: with no bundler, in a worker, and as the tutorial's game.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build, createServer, preview } from "vite";
import { browser } from "../../web/tests/browser.js";
import { blocksOf } from "./markdown.js";

const inPackage = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

/** A user's folder with these files, and with a copy of the package, as npm would install it. */
function project(files) {
  const root = mkdtempSync(join(tmpdir(), "wayfield-js-"));
  after(() => rmSync(root, { recursive: true, force: true }));
  for (const name of ["package.json", "dist"]) {
    cpSync(inPackage(name), join(root, "node_modules/wayfield", name), { recursive: true });
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  return { root, configFile: false, logLevel: "error" };
}

async function visit(context, server) {
  const page = await browser.newPage();
  context.after(() => page.close().then(() => server.close()));
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}

const pageAndWorker = (small, full) => ({
  "index.html": '<!doctype html><script type="module" src="main.js"></script>',
  "main.js": `
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.postMessage("S.#\\n..G\\n"); // Before the worker has loaded the engine.
    const answer = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data.cost)));
    import("${small}").then(
      async ({ route }) => (document.title = [route([".#.", "..."], [0, 0], [2, 0]).cost, await answer]),
      (error) => (document.title = error.message),
    );`,
  "worker.js": `
    import { readMap, route } from "${full}";
    onmessage = ({ data }) => {
      const map = readMap(data);
      postMessage(route(map, map.starts, map.goals));
    };`,
});

async function titleOf(page) {
  await page.waitForSelector("title", { state: "attached" });
  return page.title();
}

function unbundled(policy) {
  const dist = "./node_modules/wayfield/dist";
  const folder = project(pageAndWorker(`${dist}/index.js`, `${dist}/full.js`));
  const headers = { "Content-Security-Policy": policy };
  return preview({ ...folder, build: { outDir: "." }, preview: { port: 0, headers } });
}

test("a page and its worker need no bundler and no eval", async (context) => {
  const server = await unbundled("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'");
  assert.equal(await titleOf(await visit(context, server)), "4,3");
});

test("a policy that forbids WebAssembly gets an error with the way out", async (context) => {
  const page = await visit(context, await unbundled("default-src 'self'"));
  assert.match(await titleOf(page), /could not load .*wayfield\.wasm.*'wasm-unsafe-eval'/);
});

test("Vite builds a page and its worker", async (context) => {
  const folder = project(pageAndWorker("wayfield", "wayfield/full"));
  await build({ ...folder, worker: { format: "es" } });
  const server = await preview({ ...folder, preview: { port: 0 } });
  assert.equal(await titleOf(await visit(context, server)), "4,3");
});

test("the tutorial's units walk, under Vite's development server", async (context) => {
  const blocks = blocksOf(inPackage("../docs/tutorials/browser-game.md")).filter(
    ({ file }) => file,
  );
  const folder = project(Object.fromEntries(blocks.map(({ file, code }) => [file, code])));
  const server = await createServer({ ...folder, server: { port: 0 } });
  const page = await visit(context, await server.listen());
  const click = (x, y, modifiers) =>
    page.click("canvas", { position: { x: 40 * x + 20, y: 40 * y + 20 }, modifiers });

  await page.waitForFunction(() => document.querySelector("canvas").onclick);
  const units = await page.evaluateHandle('import("/units.js").then(({ units }) => units)');
  const allAt = (cell) =>
    page.waitForFunction(([all, at]) => all.every(({ path }) => `${path}` === at), [units, cell]);
  await click(7, 2);
  await allAt("7,2");
  await click(8, 2, ["Shift"]);
  await click(7, 2, ["Shift"]);
  await click(7, 4);
  await allAt("7,4");
});
