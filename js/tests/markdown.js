import { readFileSync } from "node:fs";

/** The fenced blocks of a page, as tests/docs/examples.py describes them. */
export function blocksOf(page) {
  const text = readFileSync(page, "utf8");
  const fence = /^```(\w*) *(\S*)\n(.*?)^```$(?:\s*^```text\n(.*?)^```$)?/gms;
  return [...text.matchAll(fence)].map(({ 1: language, 2: file, 3: code, 4: prints, index }) => {
    return { language, file, code, prints, line: text.slice(0, index).split("\n").length };
  });
}
