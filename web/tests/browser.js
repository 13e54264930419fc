// Starts Chromium, or Firefox if WAYFIELD_BROWSER says so, and collects its downloads.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

const inFirefox = process.env.WAYFIELD_BROWSER === "firefox";
const downloadsPath = mkdtempSync(join(tmpdir(), "wayfield-downloads-"));

function program(name, variable) {
  const folders = process.env.PATH.split(delimiter);
  const path = process.env[variable] ?? folders.map((one) => join(one, name)).find(existsSync);
  assert.ok(path, `Put ${name} on the path, or name it in ${variable}.`);
  return path;
}

const UNWANTED_FEATURES = [
  // For each test's new profile, Chromium would load its address bar's popups and a spare process.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton",
  "SpareRendererForSitePerProcess,PreloadTopChromeWebUI",
  // This list replaces Playwright's own, so it repeats that.
  "AimEnabled,AutoDeElevate,AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync,BlockOriginHeaderModificationOnRedirect",
  "DestroyProfileOnBrowserClose,DialMediaRouteProvider,GlobalMediaControls,HttpsUpgrades",
  "LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding",
  "ThirdPartyStoragePartitioning,Translate",
];

export const browser = await (inFirefox
  ? firefox.launch({
      channel: "moz-firefox", // An ordinary Firefox, driven over WebDriver BiDi.
      executablePath: program("firefox-esr", "FIREFOX"),
      downloadsPath,
      // Playwright loses track of a page that Back brings out of the cache.
      firefoxUserPrefs: { "browser.sessionhistory.max_total_viewers": 0 },
    })
  : chromium.launch({
      executablePath: program("chromium", "CHROMIUM"),
      args: ["--disable-gpu", "--disable-quic", `--disable-features=${UNWANTED_FEATURES.join()}`],
    }));

after(async () => {
  await browser.close();
  rmSync(downloadsPath, { recursive: true, force: true });
});

async function fromEvents(page, selector, count) {
  const begun = [];
  const all = page.waitForEvent("download", (one) => begun.push(one) === count);
  await page.click(selector);
  await all;
  return Promise.all(
    begun.map(async (one) => [one.suggestedFilename(), readFileSync(await one.path())]),
  );
}

/** Playwright hears of no download that a script begins in Firefox, so this watches the folder. */
async function fromFolder(page, selector, count) {
  const pathOf = (name) => join(downloadsPath, name);
  const whole = (name) =>
    !name.endsWith(".part") && statSync(pathOf(name), { throwIfNoEntry: false })?.size > 0;
  await page.click(selector);
  for (; !page.isClosed(); await setTimeout(50)) {
    const names = readdirSync(downloadsPath);
    if (names.length !== count || !names.every(whole)) continue;
    const files = names.map((name) => [name, readFileSync(pathOf(name))]);
    for (const name of names) rmSync(pathOf(name));
    return files;
  }
}

/** Clicks a button, and returns the name and the content of each file that it gives. */
export const downloads = inFirefox ? fromFolder : fromEvents;
