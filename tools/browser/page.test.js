// The page that `slope7 build --out FILE.html` makes, in Chromium.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test, { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { folder, pixelsOf, rendered, slope7 } from "./support.js";

/** @import { BrowserContextOptions, Frame, Page } from "playwright-core" */

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());
slope7("build", "welcome", "--out", "welcome.html");

/** Puts the monitor's refreshes in the test's hands: `refresh(count, hertz)` makes some. */
const MANUAL_REFRESH = `{
  let [now, waiting] = [0, null];
  requestAnimationFrame = (callback) => (waiting = callback, 1);
  cancelAnimationFrame = () => (waiting = null);
  refresh = (count, hertz) => {
    for (; count > 0; count--, now += 1000 / hertz) { const callback = waiting; waiting = null; callback?.(now); }
  };
}`;

/**
 * Opens a page from disk. Any request or error in it fails the test.
 * @param {string} file
 * @param {BrowserContextOptions} options
 * @param {string} script Runs before the page's own.
 * @returns {Promise<Page>}
 */
async function open(file, options = {}, script = MANUAL_REFRESH) {
  const page = await browser.newPage({ viewport: { width: 800, height: 500 }, ...options });
  page.on("request", (request) => assert.match(request.url(), /^(file:.*\.html$|blob:|data:)/));
  page.on("pageerror", assert.ifError);
  await page.addInitScript(script);
  await page.goto(pathToFileURL(join(folder, file)).href);
  return page;
}

/**
 * @param {Page | Frame} page
 * @param {number} count
 * @returns {Promise<void>}
 */
async function runFrames(page, count) {
  await page.waitForFunction(() => document.getElementById("screen")?.style.width, null, { polling: 20 });
  // A hair slower than the machine, so that each refresh has exactly one frame due.
  await page.evaluate(`refresh(${count}, 60.09)`);
}

/**
 * Fails unless the monitor shows, pixel for pixel, what `render` draws of `script`.
 * @param {Page | Frame} page
 * @param {number} frames
 * @param {string} script
 * @param {string[]} options
 * @returns {Promise<void>}
 */
async function expectPicture(page, frames, script, ...options) {
  writeFileSync(join(folder, "pads.input"), script);
  const expected = rendered("welcome", frames, "--input", "pads.input", ...options);
  assert.ok(pixelsOf(await page.locator("#screen").screenshot()).equals(expected));
}

test("keys go by position, and the picture is sharp", async () => {
  const page = await open("welcome.html");
  await runFrames(page, 9);
  await page.keyboard.down("ArrowLeft");
  // The key to the left of X, as a German keyboard reports it.
  await page.evaluate("dispatchEvent(new KeyboardEvent('keydown', { key: 'y', code: 'KeyZ' }))");
  await runFrames(page, 10);
  await page.keyboard.up("ArrowLeft");
  await runFrames(page, 11);
  await expectPicture(page, 30, "9 left b\n19 b", "--scale", "2");
});

test("it runs 60.1 frames a second on any monitor, and rests while paused", async () => {
  for (const hertz of [30, 144]) {
    const page = await open("welcome.html");
    await runFrames(page, 0);
    await page.evaluate(`refresh(${11 * hertz + 1}, ${hertz})`);
    await page.keyboard.press("Space");
    await runFrames(page, 100);
    await page.click("#pause");
    await page.click("#pause");
    assert.equal(await page.textContent("#status"), "Paused at frame 662");
    await page.close();
  }
});

test("HD and a gamepad work, and a device becomes a pad at its first press", async () => {
  const page = await open("welcome.html");
  await runFrames(page, 0);
  await page.click("#hd");
  await runFrames(page, 4);
  await page.evaluate(`navigator.getGamepads = () => [
    { index: 0, buttons: [], axes: [1, 1] },
    { index: 1, buttons: [{}, { pressed: true }], axes: [-1, 0] },
  ]`);
  await runFrames(page, 16);
  await expectPicture(page, 20, "4 left a", "--hd", "2");
});

test("touch controls fit a phone either way up, and take two fingers", async () => {
  for (const [width, height, scale] of [
    [390, 750, 3],
    [750, 342, 2],
  ]) {
    const phone = { viewport: { width, height }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
    const page = await open("welcome.html", phone);
    await runFrames(page, 4);
    const screen = await page.locator("#screen").boundingBox();
    const touchPoints = [];
    for (const control of await page.locator(".touch b, .touch i").all()) {
      const box = await control.boundingBox();
      assert.ok(box && screen && box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height);
      assert.ok(box.y >= screen.y + screen.height || Math.abs(box.x - width / 2) >= screen.width / 2);
      if ((await control.getAttribute("data-lit")) === "Right" || (await control.textContent()) === "A") {
        touchPoints.push({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
      }
    }
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await runFrames(page, 10);
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await runFrames(page, 6);
    await expectPicture(page, 20, "4 right a\n14 -", "--scale", String(scale));
  }
});

test("it plays in a sandboxed frame, and fills the screen from there", async () => {
  const frame =
    '<iframe src="welcome.html" sandbox="allow-scripts" allowfullscreen frameborder="0" width="600" height="480">';
  writeFileSync(join(folder, "site.html"), `<!doctype html><body style="margin: 0">${frame}</iframe>`);
  const page = await open("site.html");
  const game = page.frames()[1];
  await runFrames(game, 4);
  await game.click("#screen");
  await page.keyboard.down("ArrowUp");
  await runFrames(game, 6);
  await expectPicture(game, 10, "4 up", "--scale", "2");
  await game.click("#full-screen");
  await game.waitForFunction(() => document.fullscreenElement, null, { polling: 20 });
});

test("a fault shows its reason, and the ROM's name and text stay text", async () => {
  const source = "<i onclick=x>.c";
  const print = 'for (const char *c = "<b>oops</b>"; *c; c++) *(volatile int *)0x10000000 = *c;';
  writeFileSync(join(folder, source), `int main(void) { ${print} return *(volatile int *)4096; }`);
  slope7("build", source, "--out", "fault.html");
  const page = await open("fault.html", {}, "");
  await page.waitForSelector("#restart");
  assert.match(await page.innerText("#reason"), /^<b>oops<\/b>\n.*fault/s);
  assert.equal(await page.title(), "<i onclick=x>");
});

test("a browser that cannot run it is told so", async () => {
  for (const page of [
    await open("welcome.html", {}, "delete window.WebAssembly"),
    await open("welcome.html", { javaScriptEnabled: false }, ""),
  ]) {
    await page.getByText("This browser cannot run").waitFor();
  }
});
