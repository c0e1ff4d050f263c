// The committed engine and a new build of its source both do what the native program does.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gunzipSync } from "node:zlib";
import { Engine } from "../../crates/page/player/engine.js";
import { folder, pixelsOf, rendered, root, slope7, variable } from "./support.js";

const ENGINES = {
  "the committed engine (rebuild it with `cargo xtask player`)": gunzipSync(
    readFileSync(join(root, "crates/page/player/engine.wasm.gz")),
  ),
  "the new engine": readFileSync(variable("NEW_ENGINE")),
};
const CONFORMANCE = process.env.CONFORMANCE ?? join(root, "../shared/conformance");

/**
 * Plays a ROM in each engine, with `pads` held from frame 10, and hands the result to `check`.
 * @param {string} rom
 * @param {{ frames: number, scale?: number, pads?: number }} run
 * @param {(engine: Engine, what: string) => void} check
 * @returns {Promise<void>}
 */
async function inEachEngine(rom, { frames, scale = 1, pads = 0 }, check) {
  for (const [name, wasm] of Object.entries(ENGINES)) {
    const engine = await Engine.start(wasm, readFileSync(rom));
    engine.setScale(scale);
    while (engine.frames() < frames && engine.runFrame(engine.frames() < 10 ? 0 : pads));
    check(engine, `${rom} in ${name}`);
  }
}

test("the built-in ROMs look as render draws them, and the demos in HD too", async () => {
  writeFileSync(join(folder, "held.input"), "10 up a");
  for (const line of slope7("list").trim().split("\n")) {
    const name = line.split(" ")[0];
    for (const scale of name.startsWith("test-") ? [1] : [1, 2]) {
      const expected = rendered(name, 30, "--input", "held.input", ...(scale > 1 ? ["--hd", String(scale)] : []));
      await inEachEngine(join(root, `roms/${name}.elf`), { frames: 30, scale, pads: 0x11 }, (engine, what) =>
        assert.ok(expected.equals(Buffer.from(engine.picture())), `${what} at ${scale} times`),
      );
    }
  }
});

test("the conformance cases match", { skip: !existsSync(CONFORMANCE) && `there is no ${CONFORMANCE}` }, async () => {
  const rows = readFileSync(join(CONFORMANCE, "cycles.tsv"), "utf8").trim().split("\n");
  const cases = rows.map((row) => row.split("\t")).filter(([, cycles]) => /^\d+$/.test(cycles));
  assert.ok(cases.length > 0);
  for (const [name, cycles] of cases) {
    const stem = join(CONFORMANCE, name.replace(/\.elf$/, ""));
    const printed = existsSync(`${stem}.txt`) ? readFileSync(`${stem}.txt`, "utf8").trimEnd() : "";
    await inEachEngine(`${stem}.elf`, { frames: 60 }, (engine, what) => {
      assert.ok(pixelsOf(`${stem}.png`).equals(Buffer.from(engine.picture())), what);
      const [, console, exit] = /** @type {string[]} */ (engine.reason().match(/^(.*)\n([^\n]*)$/s));
      assert.ok(printed.endsWith(console) && !printed === !console, what);
      // A run that does not exit stops at its last picture here, and at that frame's end in the table.
      assert.equal(exit ? engine.exports.cycles() : 60 * 357_368, Number(cycles), what);
    });
  }
});
