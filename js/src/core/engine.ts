// The WebAssembly module. Each entry of the package is bundled with its own copy of this file.

import type { Functions } from "../generated/functions.js";

/** The functions of wayfield.h, and what the module exports beside them. */
export interface Engine extends Functions {
  memory: WebAssembly.Memory;
  malloc(bytes: number): number;
  free(address: number): void;
  host_step_rule(): number;
  _initialize(): void;
}

export let c: Engine;

interface NodeGlobals {
  process?: { getBuiltinModule(name: "fs"): { readFileSync(file: URL): BufferSource } };
}

async function compile(file: URL): Promise<WebAssembly.Module> {
  const { process } = globalThis as NodeGlobals;
  if (process && file.protocol === "file:") {
    return new WebAssembly.Module(process.getBuiltinModule("fs").readFileSync(file));
  }
  // A worker drops the messages that come while its imports wait, so there this must not wait.
  if ("WorkerGlobalScope" in globalThis && "XMLHttpRequest" in globalThis) {
    const request = new XMLHttpRequest();
    request.open("GET", file, false);
    request.responseType = "arraybuffer";
    request.send();
    return new WebAssembly.Module(request.response as ArrayBuffer);
  }
  return WebAssembly.compile(await (await fetch(file)).arrayBuffer());
}

/** Loads the module, and gives it the functions that it may call. */
export async function load(file: URL, host: WebAssembly.ModuleImports): Promise<void> {
  try {
    const imports = { host: { now: () => performance.now(), ...host } };
    c = new WebAssembly.Instance(await compile(file), imports).exports as unknown as Engine;
  } catch (cause) {
    const help = "It must be served there, and a content security policy needs 'wasm-unsafe-eval'";
    throw new Error(`wayfield could not load ${file.href}. ${help}`, { cause });
  }
  c._initialize();
}
