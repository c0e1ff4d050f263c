// Converts one picture or map away from the page's thread, for `convert` in host.js.

import initialize, { flyOver, shrink } from "./app.js";

/** @import { Conversion } from "./app.js" */
/** @typedef {{ program: WebAssembly.Module, conversion: Conversion, path: string, files: Map<string, Uint8Array> }} Job */

/** @param {MessageEvent<Job>} event */
self.onmessage = async ({ data: { program, conversion, path, files } }) => {
  try {
    await initialize({ module_or_path: program });
    postMessage({ flyOver, shrink }[conversion](path, files));
  } catch (error) {
    const isOutOfMemory = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const tooLarge = `${path} needs more memory than the browser gives; make it smaller, or use the desktop program`;
    postMessage({ error: isOutOfMemory ? tooLarge : /** @type {Error} */ (error).message });
  }
};
