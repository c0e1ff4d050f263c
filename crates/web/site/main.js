// Loads the program, starts it, and passes on the events that it cannot get by itself.

import initialize, { start } from "./app.js";
import { createHost, listDropped } from "./host.js";
import initializeUnpacker, { unpack } from "./unpack.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));

/**
 * Covers the app with `text`.
 * @param {string} text
 * @returns {void}
 */
function stop(text) {
  message.textContent = text;
  cover.hidden = false;
  progress.hidden = true;
}

/** @returns {Promise<Uint8Array>} The packed program. */
async function download() {
  const file = progress.dataset.file ?? "";
  const response = await fetch(file);
  if (!response.ok || !response.body) throw new Error(`the server answers ${response.status} for ${file}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/**
 * @param {string} file
 * @returns {Promise<{ module_or_path: ArrayBuffer }>} Its bytes, whatever type the server gives them.
 */
async function bytesOf(file) {
  return { module_or_path: await (await fetch(file)).arrayBuffer() };
}

/** @returns {Promise<void>} */
async function run() {
  message.textContent = "Loading";
  progress.hidden = false;
  const [packed] = await Promise.all([download(), bytesOf("unpack.wasm").then(initializeUnpacker)]);
  const program = await WebAssembly.compile(/** @type {Uint8Array<ArrayBuffer>} */ (unpack(packed)));
  await initialize({ module_or_path: program });
  const app = await start(canvas, createHost(program));
  cover.hidden = true;
  canvas.focus();

  // These listeners capture, so that they come before eframe's.
  /** @type {(event: KeyboardEvent) => void} */
  const takeKey = (event) => {
    const isUsed = app.key(event);
    if (isUsed) event.stopPropagation();
    if (isUsed || ((event.ctrlKey || event.metaKey) && event.key === "f")) event.preventDefault();
  };
  addEventListener("keydown", takeKey, true);
  addEventListener("keyup", takeKey, true);
  /** @type {(event: DragEvent) => void} */
  const takeDrop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop" && event.dataTransfer) app.openDropped(listDropped(event.dataTransfer));
  };
  addEventListener("dragover", takeDrop, true);
  addEventListener("drop", takeDrop, true);
  addEventListener("beforeunload", (event) => app.isRecording() && event.preventDefault());
  // A link that differs only after the # does not load the page again by itself.
  addEventListener("hashchange", () => location.reload());
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) stop(`Slope7 has stopped: ${error.message}. Reload the page.`);
  });
  canvas.addEventListener("webglcontextlost", () => stop("The browser took WebGL away. Reload the page."));
}

run().catch((error) =>
  stop(`Slope7 could not start: ${error.message ?? error}\n\nIt needs WebGL 2 and WebAssembly with SIMD.`),
);
