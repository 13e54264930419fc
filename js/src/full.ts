/**
 * The whole engine, with the readers of map files. It has the same classes as `wayfield`, but an
 * object of one entry cannot be passed to the other.
 * @module wayfield/full
 */

import { load } from "./core/engine.js";
import { openArena } from "./core/memory.js";
import { priceStep } from "./core/step-rule.js";
import { readXml } from "./core/xml.js";

export { type Agents, encodePlan, explainedPlan, type PlanParts } from "./agents.js";
export { readAgents, scatterAgents } from "./agents.js";
export * from "./common.js";
export type { AgentDescription, FieldArrows, RouteDescription } from "./describe.js";
export { describeAgent, describeRoute, fieldArrows } from "./describe.js";
export { type SearchEvents, takeEvents } from "./events.js";
export { RULE_TABLE } from "./generated/rule-table.js";
export { GridMap, readMap, type ReadOptions, whyNoRoute } from "./maps.js";
export { describePicture, type FileContent, type PictureDescription } from "./maps.js";
export type { RuleInfo } from "./rule-info.js";
export { formatRules, inFlags, parseRules, type RuleTexts } from "./words.js";

await load(new URL("./wayfield-full.wasm", import.meta.url), {
  step_rule: priceStep,
  read_xml: readXml,
});
openArena();
