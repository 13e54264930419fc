// Builds the package into dist, from the two modules that scripts/wasm has built.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "rolldown";

const MODULES = "../build-web/engine";
const run = (command, ...words) => execFileSync(command, words, { stdio: "inherit" });

run(process.execPath, "tools/generate.js", `${MODULES}/wayfield-full.wasm`);
rmSync("dist", { recursive: true, force: true });
run("tsc");

// The lines stay short, since Node prints the whole line that threw an uncaught error.
const minify = { compress: true, mangle: true, codegen: { removeWhitespace: false } };

// Each entry is one file with its own copy of the classes, which are tied to its own module.
for (const entry of ["index", "full"]) {
  await build({
    input: `src/${entry}.ts`,
    output: { file: `dist/${entry}.js`, minify, keepNames: true, comments: false },
  });
}
for (const name of ["wayfield.wasm", "wayfield-full.wasm"]) {
  copyFileSync(`${MODULES}/${name}`, `dist/${name}`);
}

const parser = readFileSync("../node_modules/@rgrove/parse-xml/LICENSE", "utf8");
const licence = readFileSync("../LICENSE", "utf8");
writeFileSync("dist/LICENSE", `${licence}\nfull.js contains @rgrove/parse-xml:\n\n${parser}`);
