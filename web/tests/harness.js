// Serves the built page on localhost, drives it in a browser, and runs the command beside it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { preview } from "vite";
import { browser, downloads } from "./browser.js";

const root = fileURLToPath(new URL("..", import.meta.url));
// The manual serves the page from a folder, so none of its addresses may be absolute.
const server = await preview({ root, base: "/manual/playground/", preview: { port: 0 } });
export const [address] = server.resolvedUrls.local;
after(() => server.close());

/** As `drawn`, for a volume whose floors stand in one row. */
function drawnOnFloors([width, height, depth], [x, y, z]) {
  const gap = Math.ceil(Math.max(width, height) / 14);
  return [
    [depth * (width + gap) - gap, height + gap],
    [z * (width + gap) + x + 0.5, gap + y + 0.5],
  ];
}

/** The size of a map, and where a cell's centre is. A fraction leads off the centre. */
function drawn(hex, size, cell) {
  if (size.length === 3) return drawnOnFloors(size, cell);
  if (hex === "none") return [size, cell.map((at) => at + 0.5)];
  const turned = (pair) => (hex.endsWith("r") ? pair : pair.toReversed());
  const [[cells, lines], [along, line]] = [turned(size), turned(cell)];
  const [pitch, radius] = [Math.sqrt(3) / 2, 1 / Math.sqrt(3)];
  const shove = Math.round(line) % 2 === Number(hex.startsWith("odd")) ? 0.5 : 0;
  return [
    turned([cells + 0.5, (lines - 1) * pitch + 2 * radius]),
    turned([along + 0.5 + shove, line * pitch + radius]),
  ];
}

class Playground {
  /** `open` makes another tab, in this browser profile or in a new one. */
  constructor(page, folder, open) {
    Object.assign(this, { page, folder, open });
  }

  newTab() {
    return this.open(address, this.page.context());
  }

  /** As someone else would, whose browser has kept nothing. */
  elsewhere(link = address) {
    return this.open(link);
  }

  /** Waits until every answer has come and has been drawn. */
  async settle() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.waitForSelector('#stage[aria-busy="false"]');
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** The address, once it and the browser's storage have caught up. */
  async link() {
    await this.page.waitForSelector('#kept[aria-busy="false"]');
    return this.page.evaluate(() => location.href);
  }

  async reload() {
    await this.link();
    await this.page.reload();
    await this.settle();
  }

  async comeBack() {
    await this.link();
    await this.page.goto("about:blank");
    await this.page.goBack({ waitUntil: "commit" });
    await this.settle();
  }

  async shown() {
    const [map, command] = [await this.text("#map-name"), await this.text("#command")];
    return { map, command, cost: await this.cost() };
  }

  /** Opens Your maps, and returns its rows. */
  async kept() {
    await this.page.click("#your-maps");
    await this.page.waitForSelector("#shelf[open]");
    return this.page.locator(".work").all();
  }

  async reopen(title) {
    await this.kept();
    await this.awaitNews(() => this.page.locator(".work", { hasText: title }).click());
  }

  /** Answers the question of how to read a file. */
  async answer(meaning, fields = {}) {
    await this.page.check(`[name="meaning"][value="${meaning}"]`);
    for (const [name, value] of Object.entries(fields)) {
      if (await this.page.isHidden(`[name="${name}"]`)) await this.page.click("#question summary");
      await this.page.fill(`[name="${name}"]`, value);
    }
    await this.awaitNews(() => this.page.click("#read"));
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settle();
  }

  choose(name, value) {
    return this.click(`input[name="${name}"][value="${value}"]`);
  }

  /** Chooses the lattice or the wrap. */
  reshape(option, value) {
    return this.awaitNews(() => this.page.selectOption(`#${option}`, value));
  }

  async press(...keys) {
    await this.page.focus("#first .upper");
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  async fill(selector, value) {
    // In Firefox, Playwright's fill adds to the number that a field holds.
    await this.page.locator(selector).evaluate((field, text) => {
      field.value = text;
      field.dispatchEvent(new Event(field.type === "text" ? "change" : "input"));
    }, String(value));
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
        for (const id of ["map-name", "message", "question-title"]) {
          observer.observe(document.getElementById(id), { childList: true });
        }
      }),
    }));
    await act();
    await news.evaluate(({ seen }) => seen.then(() => true));
    await this.settle();
  }

  drop(name, content) {
    writeFileSync(join(this.folder, name), content);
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

  /** Firefox empties the clipboard of an event that a script makes, so it is added afterward. */
  paste({ text, picture }) {
    return this.awaitNews(() =>
      this.page.evaluate(
        ([text, bytes]) => {
          const value = new DataTransfer();
          value.setData("text/plain", text);
          const type = "image/png";
          if (bytes) value.items.add(new File([Uint8Array.from(bytes)], "image.png", { type }));
          dispatchEvent(Object.defineProperty(new Event("paste"), "clipboardData", { value }));
        },
        [text, picture && [...picture]],
      ),
    );
  }

  example(title) {
    return this.awaitNews(() => this.page.getByRole("button", { name: title }).click());
  }

  /** Where a cell's centre is on the screen, while the whole map is in view. */
  async pointOf(cell) {
    const size = (await this.text("#map-name")).split(" · ")[1].replaceAll(",", "");
    const hex = await this.page.inputValue("#hex");
    const [[width, height], centre] = drawn(hex, size.split(" × ").map(Number), cell);
    const box = await this.page.locator("#first .upper").boundingBox();
    const scale = Math.min((box.width - 28) / width, (box.height - 28) / height, 96);
    return {
      x: box.x + box.width / 2 + (centre[0] - width / 2) * scale,
      y: box.y + box.height / 2 + (centre[1] - height / 2) * scale,
    };
  }

  async point(cell, steps = 1) {
    const { x, y } = await this.pointOf(cell);
    await this.page.mouse.move(x, y, { steps });
  }

  async read(cell) {
    await this.point(cell);
    await this.settle();
    return this.text("#readout");
  }

  /** Red, green, blue and opacity. */
  async colourOf(cell, layer = ".lower") {
    return this.page.locator(`#first ${layer}`).evaluate(
      (canvas, { x, y }) => {
        const { left, top } = canvas.getBoundingClientRect();
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(canvas, Math.round(left - x), Math.round(top - y));
        return [...copy.getImageData(0, 0, 1, 1).data];
      },
      await this.pointOf(cell),
    );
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
    const files = await downloads(this.page, selector, count);
    return files.map(([name, content]) => {
      let path = join(this.folder, name);
      // A browser leaves a file that has the name already, and gives the new one another.
      for (let copy = 1; existsSync(path); copy++) {
        path = join(this.folder, name.replace(/(?=\.\w+$)/, ` (${copy})`));
      }
      writeFileSync(path, content);
      return path;
    });
  }

  /** Gets the files, runs the line that the page shows, and returns the command's answers. */
  async ask() {
    const files = Number(/\d+/.exec(await this.text("#export")) ?? 1);
    if (await this.page.isVisible("#export")) await this.save("#export", files);
    const line = await this.text("#command");
    const { stdout, stderr } = this.shell(`${line} --json`);
    assert.equal(stderr, "", line);
    return stdout
      .trim()
      .split("\n")
      .map((answer) => JSON.parse(answer));
  }

  async agreesWithCommand() {
    const [answer] = await this.ask();
    assert.equal(answer.status, "found");
    assert.equal(await this.cost(), answer.cost);
    return answer;
  }
}

/** A test on a fresh page, which must raise no error and ask nothing of another address. */
export function scenario(name, act, { hash = "", ...options } = {}) {
  test(name, { timeout: 300_000 }, async () => {
    const folder = mkdtempSync(join(tmpdir(), "wayfield-"));
    const [contexts, faults] = [[], []];
    const newProfile = async () => {
      const viewport = { width: 1280, height: 800 };
      const context = await browser.newContext({ viewport, ...options });
      context.setDefaultTimeout(60_000);
      context.on("request", (sent) => sent.url().startsWith(address) || faults.push(sent.url()));
      contexts.push(context);
      return context;
    };
    const open = async (link, context) => {
      const page = await (context ?? (await newProfile())).newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
      const playground = new Playground(page, folder, open);
      await page.goto(link);
      await playground.settle();
      return playground;
    };
    try {
      const playground = await open(address + hash);
      await act(playground, playground.page);
      assert.deepEqual(faults, []);
    } finally {
      for (const context of contexts) await context.close();
      rmSync(folder, { recursive: true });
    }
  });
}

export const packed = (text) => deflateSync(text).toString("base64url");

/** S at 0,1 and E at 6,1, with nothing between them. */
export const ROOM = ".......\nS.....E\n.......\n.......\n";
