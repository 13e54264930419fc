import { test } from "node:test";
import * as small from "wayfield";
import * as full from "wayfield/full";

/** Runs a test on each entry of the package. */
export function testBoth(name, body) {
  test(`${name} (wayfield)`, () => body(small));
  test(`${name} (wayfield/full)`, () => body(full));
}
