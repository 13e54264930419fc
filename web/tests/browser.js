// Starts Chromium, or Firefox if WAYFIELD_BROWSER says so.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

function program(name, variable) {
  const folders = process.env.PATH.split(delimiter);
  const path = process.env[variable] ?? folders.map((one) => join(one, name)).find(existsSync);
  assert.ok(path, `Put ${name} on the path, or name it in ${variable}.`);
  return path;
}

export function launch() {
  // This channel drives an ordinary Firefox, over WebDriver BiDi.
  return process.env.WAYFIELD_BROWSER === "firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath: program("firefox-esr", "FIREFOX") })
    : chromium.launch({
        executablePath: program("chromium", "CHROMIUM"),
        args: ["--disable-gpu", "--disable-quic"],
      });
}
