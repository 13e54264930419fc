// Runs each ```js block of the manual that names no file. A ```text block after it is its output.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { blocksOf } from "./markdown.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const docs = readdirSync(join(root, "docs"), { recursive: true }).map((name) => `docs/${name}`);
const pages = ["README.md", "js/README.md", ...docs.filter((name) => name.endsWith(".md"))];
const examples = pages.flatMap((page) =>
  blocksOf(join(root, page))
    .filter(({ language, file }) => language === "js" && !file)
    .map((block) => ({ page, ...block })),
);
assert.ok(examples.length > 0);

for (const { page, line, code, prints } of examples) {
  test(`${page}:${line}`, () => {
    const env = { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined };
    const settings = { cwd: root, env, input: code, encoding: "utf8", timeout: 60_000 };
    const printed = execFileSync(process.execPath, ["--input-type=module"], settings);
    if (prints !== undefined) assert.equal(printed, prints);
  });
}
