// Dialogs, drops, downloads, requests and workers, for `src/browser/host.rs`.

/** @import { Host, Listing } from "./app.js" */

const MAX_FILES = 20_000;
/** Hidden folders, and Cargo's and npm's, which are large and hold nothing to open. */
const SKIPPED_FOLDER = /^(\..*|target|node_modules)$/;

/**
 * @param {WebAssembly.Module} program
 * @returns {Host}
 */
export function createHost(program) {
  return {
    choose() {
      const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
      input.click();
      return new Promise((resolve) => {
        input.onchange = input.oncancel = () => resolve(new Map([...(input.files ?? [])].map((it) => [it.name, it])));
      });
    },

    async fetch(paths) {
      return new Map(await Promise.all(paths.map(fetchFromSite)));
    },

    download(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },

    async convert(conversion, path, files) {
      const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      worker.postMessage({ program, conversion, path, files });
      try {
        return await new Promise((resolve, reject) => {
          worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data));
          worker.onerror = () => reject(`${path} was not converted, as worker.js did not run; reload the page`);
        });
      } finally {
        worker.terminate();
      }
    },
  };
}

/**
 * @param {string} path
 * @returns {Promise<[string, Blob]>}
 */
async function fetchFromSite(path) {
  const address = new URL(path, location.href);
  if (address.origin !== location.origin) throw `${path} is on another site; put the file on this one`;
  const response = await fetch(address, { mode: "same-origin" }).catch(() => null);
  if (response?.ok) return [path, await response.blob()];
  throw `${path} is no built-in ROM, and the site did not give it (${response?.status ?? "no answer"}); check the link`;
}

/**
 * The files that were dropped, with those in dropped folders.
 * @param {DataTransfer} transfer
 * @returns {Promise<Listing>}
 */
export async function listDropped(transfer) {
  /** @type {Listing} */
  const files = new Map();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  // The items are gone once this function first waits.
  for (const item of transfer.items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) entries.push(entry);
    else if (file) files.set(file.name, file);
  }
  // The loop also visits the entries that it adds.
  for (const entry of entries) {
    if (entries.length > MAX_FILES) throw `the folder has more than ${MAX_FILES} files; drop a smaller one`;
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      files.set(entry.fullPath.slice(1), await new Promise((resolve, reject) => file.file(resolve, reject)));
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {FileSystemEntry[]} */
    let batch;
    do {
      batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      entries.push(...batch.filter((it) => it.isFile || !SKIPPED_FOLDER.test(it.name)));
    } while (batch.length > 0);
  }
  return files;
}
