// Times the one-page player's engine in Chromium on the demos and the worst cases, beside `slope7 bench`.
// Run it with SLOPE7 set to a release build: `SLOPE7=$PWD/target/release/slope7 node tools/browser/speed.js`

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { root, slope7 } from "./support.js";

const ROUNDS = 7;
const programs = join(root, "tools/bench/programs");
const demos = slope7("list").match(/^(?!test-)\S+/gm) ?? [];
const worstCases = readdirSync(programs).filter((name) => /^worst-.*\.elf$/.test(name));
const player = join(root, "crates/page/player");
const script = `data:text/javascript;base64,${readFileSync(join(player, "engine.js"), "base64")}`;
const wasm = gunzipSync(readFileSync(join(player, "engine.wasm.gz"))).toString("base64");

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage();

/**
 * @param {string} path
 * @param {number} frames
 * @returns {Promise<number>} Frames a second.
 */
function inChromium(path, frames) {
  return page.evaluate(
    async ({ script, files, frames }) => {
      const [wasm, rom] = files.map((file) => Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0)));
      const { Engine } = await import(script);
      const [warmUp, engine] = [await Engine.start(wasm, rom), await Engine.start(wasm, rom)];
      // The browser optimises code only after it has run for a while.
      for (let frame = 0; frame < frames; frame++) warmUp.runFrame(0);
      const start = performance.now();
      for (let frame = 0; frame < frames; frame++) engine.runFrame(0);
      return (1000 * frames) / (performance.now() - start);
    },
    { script, files: [wasm, readFileSync(path, "base64")], frames },
  );
}

console.log("| ROM | frames a second in Chromium | of `slope7 bench` |\n| --- | ---: | ---: |");
for (const [path, frames] of /** @type {[string, number][]} */ ([
  ...demos.map((name) => [join(root, `roms/${name}.elf`), 1000]),
  ...worstCases.map((name) => [join(programs, name), 100]),
])) {
  let [native, web] = [0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const report = slope7("bench", path, "--frames", String(frames));
    native = Math.max(native, Number(report.match(/([\d.]+) frames\/s/)?.[1]));
    web = Math.max(web, await inChromium(path, frames));
  }
  console.log(`| \`${basename(path, ".elf")}\` | ${web.toFixed(0)} | ${((100 * web) / native).toFixed(0)}% |`);
}
await browser.close();
