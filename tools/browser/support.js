// What the tests share: the slope7 under test, and a folder to work in.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";

export const root = new URL("../../", import.meta.url).pathname;
export const folder = mkdtempSync(join(tmpdir(), "slope7-browser-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/**
 * A path that `cargo xtask browser` passes in.
 * @param {string} name
 * @returns {string}
 */
export function variable(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; run these tests with cargo xtask`);
  return value;
}

/**
 * @param {string[]} words
 * @returns {string}
 */
export function slope7(...words) {
  return execFileSync(variable("SLOPE7"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/**
 * @param {string | Buffer} file A PNG file's path or bytes.
 * @returns {Buffer} RGBA.
 */
export function pixelsOf(file) {
  return PNG.sync.read(typeof file === "string" ? readFileSync(file) : file).data;
}

/**
 * The picture that the native program draws.
 * @param {string} rom
 * @param {number} frames
 * @param {string[]} options
 * @returns {Buffer}
 */
export function rendered(rom, frames, ...options) {
  slope7("render", rom, "--frames", String(frames), "--out", "expected.png", ...options);
  return pixelsOf(join(folder, "expected.png"));
}
