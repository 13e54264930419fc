// Serves the built page on localhost, drives it in Chromium, and runs the command beside it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

const root = fileURLToPath(new URL("..", import.meta.url));
const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
assert.ok(executablePath, "Put chromium on the path, or name it in CHROMIUM.");

const server = await preview({ root, preview: { port: 0 } });
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
export const [address] = server.resolvedUrls.local;
after(() => Promise.all([browser.close(), server.close()]));

class Playground {
  folder = mkdtempSync(join(tmpdir(), "wayfield-"));

  constructor(page) {
    this.page = page;
  }

  /** Waits until every answer has come and has been drawn. */
  async settle() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.waitForSelector('#stage[aria-busy="false"]');
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settle();
  }

  choose(name, value) {
    return this.click(`input[name="${name}"][value="${value}"]`);
  }

  async fill(selector, value) {
    await this.page.fill(selector, String(value));
    await this.settle();
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  /** Does something that brings a new map, or a new message. */
  async awaitNews(act) {
    const news = await this.page.evaluateHandle(() => ({
      seen: new Promise((resolve) => {
        const observer = new MutationObserver(resolve);
        for (const id of ["map-name", "message"]) {
          observer.observe(document.getElementById(id), { childList: true });
        }
      }),
    }));
    await act();
    await news.evaluate(({ seen }) => seen.then(() => true));
    await this.settle();
  }

  drop(name, content) {
    return this.awaitNews(() =>
      this.page.evaluate(
        ([name, bytes]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        },
        [name, [...Buffer.from(content)]],
      ),
    );
  }

  example(title) {
    return this.awaitNews(() => this.page.getByRole("button", { name: title }).click());
  }

  /** Where a cell's centre is on the screen, while the whole map is in view. */
  async pointOf([x, y]) {
    const size = (await this.text("#map-name")).split(" · ")[1].replaceAll(",", "");
    const [width, height] = size.split(" × ").map(Number);
    const box = await this.page.locator("#first .upper").boundingBox();
    const scale = Math.min((box.width - 28) / width, (box.height - 28) / height, 96);
    return {
      x: box.x + box.width / 2 + (x + 0.5 - width / 2) * scale,
      y: box.y + box.height / 2 + (y + 0.5 - height / 2) * scale,
    };
  }

  async point(cell, steps = 1) {
    const { x, y } = await this.pointOf(cell);
    await this.page.mouse.move(x, y, { steps });
  }

  async drag(from, to) {
    await this.point(from);
    await this.page.mouse.down();
    await this.point(to, 3);
    await this.page.mouse.up();
    await this.settle();
  }

  async cost(pane = "#first") {
    return Number(await this.page.getAttribute(pane, "data-cost"));
  }

  fact(label, pane = "#first") {
    return this.text(`${pane} dt:text-is("${label}") + dd`);
  }

  /** Runs a shell command in the scratch folder, with the built command on the path. */
  shell(line) {
    const PATH = join(root, "../build") + delimiter + process.env.PATH;
    return spawnSync(line, { shell: true, cwd: this.folder, env: { PATH }, encoding: "utf8" });
  }

  async save(selector, count = 1) {
    const downloads = [];
    const all = this.page.waitForEvent("download", (one) => downloads.push(one) === count);
    await this.page.click(selector);
    await all;
    const paths = downloads.map((one) => join(this.folder, one.suggestedFilename()));
    await Promise.all(downloads.map((one, i) => one.saveAs(paths[i])));
    return paths;
  }

  /** Saves the map, runs the line that the page shows, and returns the command's answers. */
  async ask(files = 1) {
    await this.save("#save-map", files);
    const line = await this.text("#command");
    const { stdout, stderr } = this.shell(`${line} --json`);
    assert.equal(stderr, "", line);
    return stdout
      .trim()
      .split("\n")
      .map((answer) => JSON.parse(answer));
  }

  async agreesWithCommand(files = 1) {
    const [answer] = await this.ask(files);
    assert.equal(answer.status, "found");
    assert.equal(await this.cost(), answer.cost);
    return answer;
  }
}

/** A test on a fresh page, which must raise no error and ask nothing of another address. */
export function scenario(name, act, { hash = "", ...options } = {}) {
  test(name, { timeout: 120_000 }, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      ...options,
    });
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on("request", (sent) => sent.url().startsWith(address) || faults.push(sent.url()));
    const playground = new Playground(page);
    try {
      await page.goto(address + hash);
      await playground.settle();
      await act(playground, page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
      rmSync(playground.folder, { recursive: true });
    }
  });
}

/** S at 0,1 and E at 6,1, with nothing between them. */
export const ROOM = ".......\nS.....E\n.......\n.......\n";
