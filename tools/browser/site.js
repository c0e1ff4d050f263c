// Serving the site, and driving it in Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";
import { folder, variable } from "./support.js";

/** @import { AddressInfo } from "node:net" */
/** @import { Page } from "playwright-core" */

const BELOW = "/any/path/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

// The tests' own folder is served beside the site, with no header but the type.
const server = createServer((request, response) => {
  const path = new URL(request.url ?? "", "http://localhost").pathname.slice(BELOW.length) || "index.html";
  const file = [variable("SITE"), folder].map((it) => join(it, path)).find(existsSync);
  response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
  response.end(file && readFileSync(file));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const address = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}${BELOW}`;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => browser.close().then(() => server.close()));

/** @type {WeakMap<Page, string[]>} */
const logs = new WeakMap();

/**
 * Opens the site with empty storage. An error in it, or a request to another site, fails the test.
 * @param {string} link What follows the page's address.
 * @param {string} script Runs before the page's own.
 * @returns {Promise<Page>}
 */
export async function open(link, script = "") {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, hasTouch: true, permissions });
  page.setDefaultTimeout(60_000);
  logs.set(page, []);
  page.on("console", (message) => logs.get(page)?.push(message.text()));
  page.on("request", (request) => assert.ok(request.url().replace("blob:", "").startsWith(new URL(address).origin)));
  // Listening starts to intercept the dialog, which must be so before a key opens it.
  page.on("filechooser", () => {});
  page.on("pageerror", assert.ifError);
  await page.addInitScript(script);
  await page.goto(address + link);
  await page.locator("progress").waitFor({ state: "hidden" });
  await page.locator("#cover").waitFor({ state: script.includes("getContext") ? "visible" : "hidden" });
  return page;
}

/**
 * @param {() => Promise<string[]>} texts
 * @param {RegExp} pattern
 * @returns {Promise<void>} Once one of the texts matches.
 */
async function eventually(texts, pattern) {
  for (const deadline = Date.now() + 60_000; !(await texts()).some((text) => pattern.test(text));) {
    assert.ok(Date.now() < deadline, `${pattern} is not in ${await texts()}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** @type {(page: Page, pattern: RegExp) => Promise<void>} The title names the ROM, and where it is paused. */
export const expectTitle = (page, pattern) => eventually(async () => [await page.title()], pattern);

/** @type {(page: Page, pattern: RegExp) => Promise<void>} Each error that is shown is logged too. */
export const logged = (page, pattern) => eventually(async () => logs.get(page) ?? [], pattern);

/**
 * Presses each key, and lets the page draw after it.
 * @param {Page} page
 * @param {string[]} keys
 * @returns {Promise<void>}
 */
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/**
 * @param {Page} page
 * @param {string} key
 * @returns {Promise<{ name: string, bytes: Buffer }>} The file that the key downloads.
 */
export async function download(page, key) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press(key)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}
