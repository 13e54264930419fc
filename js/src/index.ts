/**
 * Exact shortest paths on grids: the part that a game needs. Importing it loads the engine.
 * @module wayfield
 */

import { load } from "./core/engine.js";
import { openArena } from "./core/memory.js";
import { priceStep } from "./core/step-rule.js";

export * from "./common.js";

// Bundlers know this form of URL, and copy the file.
await load(new URL("./wayfield.wasm", import.meta.url), { step_rule: priceStep });
openArena();
