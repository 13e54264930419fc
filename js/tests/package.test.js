import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import ts from "typescript";

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

test("the part that a game needs is under 250 kB compressed", (context) => {
  const files = ["../dist/index.js", "../dist/wayfield.wasm"];
  const sizes = files.map((name) => gzipSync(readFileSync(path(name)), { level: 9 }).length);
  context.diagnostic(`${sizes[0]} bytes of script and ${sizes[1]} of WebAssembly`);
  assert.ok(sizes[0] + sizes[1] < 250_000);
});

test("the package has the library's version", () => {
  const header = readFileSync(path("../../include/wayfield/version.hpp"), "utf8");
  const version = [...header.matchAll(/^#define \w+ (\d+)$/gm)].map((line) => line[1]).join(".");
  assert.equal(JSON.parse(readFileSync(path("../package.json"))).version, version);
});

const program = ts.createProgram([path("usage.ts")], {
  strict: true,
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.es2022.d.ts"],
  types: [],
});

test("the types accept good calls and refuse bad ones", () => {
  const problems = ts.getPreEmitDiagnostics(program).map(({ file, messageText }) => {
    return `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  });
  assert.deepEqual(problems, []);
});

test("every public name has a comment", () => {
  const checker = program.getTypeChecker();
  const entry = checker.getSymbolAtLocation(program.getSourceFile(path("../dist/full.d.ts")));
  const symbols = checker
    .getExportsOfModule(entry)
    .map((alias) => checker.getAliasedSymbol(alias))
    .flatMap((symbol) => [symbol, ...(symbol.members?.values() ?? [])]);
  const exempt = ({ flags, declarations: [first] }) =>
    flags & ts.SymbolFlags.TypeParameter ||
    ts.getCombinedModifierFlags(first) & ts.ModifierFlags.Private;
  const bare = symbols.filter(
    (one) => !exempt(one) && !one.getDocumentationComment(checker).length,
  );
  assert.ok(symbols.length > 200);
  assert.deepEqual(
    bare.map(({ name }) => name),
    [],
  );
});
