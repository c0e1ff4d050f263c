// The site that `cargo xtask web` makes, in Chromium, from a plain file server and below a path.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { PNG } from "pngjs";
import { download, expectTitle, logged, open, press } from "./site.js";
import { folder, pixelsOf, rendered, root, slope7 } from "./support.js";

/** @import { Page } from "playwright-core" */

const GAME = "volatile int score;\nint main(void) {\n  for (;;)\n    score++;\n}\n";
const LEVEL = join(root, "crates/assets/tests/level");

/**
 * Gives files to the Open dialog.
 * @param {Page} page
 * @param {string[]} paths
 * @returns {Promise<void>}
 */
async function choose(page, ...paths) {
  const [dialog] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("F3")]);
  await dialog.setFiles(paths);
}

/**
 * Drops files or folders on the page, as the system does.
 * @param {Page} page
 * @param {string[]} files
 * @returns {Promise<void>}
 */
async function drop(page, ...files) {
  const devtools = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await devtools.send("Input.dispatchDragEvent", {
      type,
      x: 600,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/**
 * Pauses, and fails unless a screenshot has the pixels that `render` gives of `rom` at that frame.
 * @param {Page} page
 * @param {string} rom
 * @returns {Promise<void>}
 */
async function expectToPlay(page, rom) {
  await press(page, "Period", "Period");
  const { name, bytes } = await download(page, "F12");
  assert.ok(pixelsOf(bytes).equals(rendered(rom, Number(name.match(/(\d+)\.png$/)?.[1]))), name);
}

test("the canvas shows the picture of render, pixel for pixel, after keys by position", async () => {
  const page = await open("?rom=welcome");
  await expectTitle(page, /^welcome - /);
  await press(page, "Space", "r");
  await page.keyboard.down("ArrowLeft");
  // The key to the left of X, as a German keyboard reports it.
  await page.evaluate("dispatchEvent(new KeyboardEvent('keydown', { key: 'y', code: 'KeyZ' }))");
  await press(page, ...Array(20).fill("Period"), "F9");
  const recording = await download(page, "F9");
  assert.match(recording.bytes.toString(), /\n1 left b\n$/);
  writeFileSync(join(folder, recording.name), recording.bytes);
  await expectTitle(page, /frame 20\)/);
  // The messages over the picture last a few seconds.
  const expected = rendered("welcome", 20, "--input", recording.name, "--scale", "2");
  const clip = { x: 384, y: 126, width: 512, height: 448 };
  for (let tries = 0; !pixelsOf(await page.screenshot({ clip })).equals(expected); tries++) {
    assert.ok(tries < 40, "the canvas differs");
    await page.waitForTimeout(500);
  }
});

test("a link names a ROM, a frame and a panel, and a state from there runs on the desktop", async () => {
  const page = await open("?rom=racer&frame=90&panel=mode7");
  await expectTitle(page, /^racer \(paused at frame 89, line 224/);
  const state = await download(page, "F5");
  writeFileSync(join(folder, state.name), state.bytes);
  assert.ok(rendered(state.name, 30).equals(rendered("racer", 120)));
  await press(page, "Shift+Digit1", "Shift+Digit2");
  await expectTitle(page, /frame 88, line 223/);
  await press(page, "F7");
  await expectTitle(page, /frame 89, line 224/);
});

test("the link that the debugger copies leads to the same picture", async () => {
  const page = await open("?rom=welcome&frame=5");
  await expectTitle(page, /frame 4, line 224/);
  await page.keyboard.down("ArrowRight");
  await press(page, ...Array(10).fill("Period"));
  await page.keyboard.up("ArrowRight");
  const before = await download(page, "F12");
  await page.mouse.click(1022, 14, { delay: 100 });
  const copied = await page.waitForFunction(() => navigator.clipboard.readText());
  const link = new URL(await copied.jsonValue());
  assert.match(link.hash, /right/);
  const other = await open(link.search + link.hash);
  await expectTitle(other, /frame 14, line 224/);
  assert.deepEqual(await download(other, "F12"), before);
});

test("a ROM on the same site opens with its source, and breakpoints and keys survive a reload", async () => {
  mkdirSync(join(folder, "course"), { recursive: true });
  writeFileSync(join(folder, "course/game.c"), GAME);
  slope7("build", "course/game.c", "--debug");
  const page = await open("?rom=course/game.elf&with=course/game.c&panel=breakpoints");
  await expectTitle(page, /^game \(paused at frame 0, line 0, dot 0/);
  await page.mouse.click(300, 588, { delay: 100 });
  await page.keyboard.type("game.c:4 if score == 500", { delay: 30 });
  await press(page, "Enter");
  await page.waitForFunction(() => localStorage["slope7/debugger.json"]?.includes("score == 500"));
  await page.evaluate(() => localStorage.setItem("slope7/keys.toml", 'version = 2\npause = "P"'));
  await page.reload();
  await expectTitle(page, /dot 0/);
  await press(page, "p");
  await expectTitle(page, /paused at frame 0, line [1-9]/);
});

test("an ELF file, a project's folder, a picture and a map with its tilesets open", async () => {
  const page = await open("");
  await choose(page, join(root, "roms/sway.elf"));
  await expectTitle(page, /^sway/);
  await expectToPlay(page, "sway");

  slope7("new", "dropped", "--lang", "c");
  slope7("build", "dropped");
  await drop(page, join(folder, "dropped"));
  await expectTitle(page, /^dropped/);
  await expectToPlay(page, "dropped");

  await drop(page, join(LEVEL, "tiles.png"));
  await expectTitle(page, /^tiles/);
  await expectToPlay(page, join(LEVEL, "tiles.png"));

  await choose(page, join(LEVEL, "level.tmx"));
  await logged(page, /tiles\.tsx: it is not among the files/);
  await drop(page, join(root, "roms/demos/platformer/art"));
  await expectTitle(page, /^world/);
  await expectToPlay(page, join(root, "roms/demos/platformer/art/world.tmx"));
});

test("the page goes on answering while a large picture is converted", async () => {
  const noise = new PNG({ width: 3000, height: 2000 });
  for (let at = 0; at < noise.data.length; at++) noise.data[at] = at % 4 === 3 ? 255 : (at * at) % 251;
  writeFileSync(join(folder, "noise.png"), PNG.sync.write(noise, { deflateLevel: 1, filterType: 0 }));
  const page = await open("?rom=hello-c");
  await expectTitle(page, /^hello-c/);
  const started = page.waitForEvent("worker");
  await choose(page, join(folder, "noise.png"));
  await started;
  await press(page, "Space");
  await expectTitle(page, /^hello-c \(paused/);
  await expectTitle(page, /^noise/);
});

test("a bad file, a bad link and refused storage each give a message, and a ROM runs on", async () => {
  writeFileSync(join(folder, "<b>cut.elf"), readFileSync(join(root, "roms/sway.elf")).subarray(0, 5000));
  const page = await open("?rom=missing.elf", "Storage.prototype.setItem = () => { throw new Error('quota'); }");
  await logged(page, /missing\.elf is no built-in ROM.*404/);
  await choose(page, join(folder, "<b>cut.elf"));
  await logged(page, /^error: <b>cut\.elf: /);
  await press(page, "F8");
  await logged(page, /storage refused window\.toml.*quota/);
  await press(page, "F8");
  await expectToPlay(page, "welcome");
  await logged(await open("?rom=//elsewhere.invalid/game.elf"), /on another site/);
});

test("the lab takes a touch and a picture, and its link holds the settings", async () => {
  const page = await open("#lab=");
  await expectTitle(page, /^The lab/);
  const copyLink = async (/** @type {Page} */ from) => {
    await from.evaluate(() => navigator.clipboard.writeText(""));
    await from.mouse.click(1118, 20, { delay: 100 });
    return new URL(await (await from.waitForFunction(() => navigator.clipboard.readText())).jsonValue()).hash;
  };
  assert.match(await copyLink(page), /^#lab=1_mode7_/);
  await page.touchscreen.tap(115, 20);
  const link = await copyLink(page);
  assert.match(link, /^#lab=1_trapezoid_/);
  const other = await open(link);
  await expectTitle(other, /^The lab/);
  assert.equal(await copyLink(other), link);
  writeFileSync(join(folder, "text.png"), "no picture");
  await drop(other, join(folder, "text.png"));
  await logged(other, /^error: text\.png: /);
});

test("it shows progress while it loads, and says so if it cannot run", async () => {
  const page = await open("", "HTMLCanvasElement.prototype.getContext = () => null");
  await page.getByText("It needs WebGL 2").waitFor();
  const [value, max] = await page
    .locator("progress")
    .evaluate((/** @type {HTMLProgressElement} */ bar) => [bar.value, bar.max]);
  assert.ok(value > 1e6 && value === max);
});
