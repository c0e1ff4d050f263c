// Runs the engine by the clock, and works the page's buttons.

import { Engine } from "./engine.js";
import { Pads } from "./pads.js";
import { Screen } from "./screen.js";

/** 357,368 cycles at 21,477,270 Hz. */
const FRAME_MS = 357_368 / 21_477.27;
/** Time lost beyond this, as in a hidden tab, is skipped and not caught up. */
const LONGEST_CATCH_UP_MS = 250;
const LARGEST_HD_SCALE = 8;
/** HD gets coarser after this many frames in a row that took most of their time. */
const MOST_SLOW_FRAMES = 10;
const SLOW_FRAME_MS = 12;
const KEYS = "Arrows, X Z S A, Q W, Enter";
/** What is left of the folders in the path of a panic. */
const HIDDEN_FOLDERS = /\.{4,}[/\\]/g;

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * The bytes that an element holds as gzip in base 64.
 * @param {string} id
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function unpack(id) {
  const text = atob(element(id).textContent);
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

class Player {
  pads = new Pads();
  screen = new Screen(/** @type {HTMLCanvasElement} */ (element("screen")), element("stage"));
  isPaused = false;
  hasStopped = false;
  isHd = false;
  /** The finest HD that this device has kept up with. */
  hdLimit = LARGEST_HD_SCALE;
  slowFrames = 0;
  /** When the next frame is due. */
  due = -Infinity;
  /** The browser's number for the awaited refresh. It sends none to a hidden tab, which so rests. */
  request = 0;

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    /** @type {[string, string, () => unknown][]} Each button, its key, and what it does. */
    const commands = [
      ["pause", "Space", () => this.setPaused(!this.isPaused)],
      ["hd", "F8", () => this.switchHd()],
      ["full-screen", "", () => this.switchFullScreen()],
      ["restart", "", () => this.restart()],
    ];
    for (const [id, key, command] of commands) {
      element(id).addEventListener("click", command);
      addEventListener("keydown", (event) => {
        if (!key || event.code !== key) return;
        event.preventDefault();
        if (!event.repeat) command();
      });
    }
    element("full-screen").hidden = !document.fullscreenEnabled;
    element("message").hidden = true;
    document.body.classList.toggle("has-touch", matchMedia("(pointer: coarse)").matches);
    addEventListener("pointerdown", (event) => {
      // In a frame, the keys come only once it has the focus.
      focus();
      if (event.pointerType === "touch") document.body.classList.add("has-touch");
    });
    // A long press would open a menu in the middle of the game.
    addEventListener("contextmenu", (event) => this.pads.heldBits() && event.preventDefault());
    // A move to a monitor of another density changes no element's size.
    addEventListener("resize", () => this.fit());
    new ResizeObserver(() => this.fit()).observe(element("stage"));
    this.setPaused(false);
  }

  /** @returns {void} */
  fit() {
    this.screen.fit();
    this.engine.setScale(this.isHd ? Math.min(Math.max(Math.floor(this.screen.scale), 2), this.hdLimit) : 1);
    this.screen.draw(this.engine.picture(), this.engine.scale);
  }

  /**
   * @param {boolean} isPaused
   * @returns {void}
   */
  setPaused(isPaused) {
    this.isPaused = isPaused;
    this.due = -Infinity;
    element("pause").setAttribute("aria-pressed", String(isPaused));
    const hint = document.body.classList.contains("has-touch") ? "" : KEYS;
    element("status").textContent = isPaused ? `Paused at frame ${this.engine.frames()}` : hint;
    this.awaitRefresh();
  }

  /** @returns {void} */
  switchHd() {
    this.isHd = !this.isHd;
    element("hd").setAttribute("aria-pressed", String(this.isHd));
    this.fit();
  }

  /** @returns {Promise<void>} */
  switchFullScreen() {
    return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  }

  /** @returns {void} */
  restart() {
    this.engine.powerOn();
    this.hasStopped = false;
    element("message").hidden = true;
    this.setPaused(false);
  }

  /** @returns {void} */
  awaitRefresh() {
    cancelAnimationFrame(this.request);
    if (!this.isPaused && !this.hasStopped) this.request = requestAnimationFrame((now) => this.refresh(now));
  }

  /**
   * Runs the frames that have come due, whatever the monitor's rate.
   * @param {number} now
   * @returns {void}
   */
  refresh(now) {
    if (now - this.due > LONGEST_CATCH_UP_MS) this.due = now;
    const started = performance.now();
    let frames = 0;
    for (; this.due <= now && !this.hasStopped; this.due += FRAME_MS, frames++) {
      this.hasStopped = !this.engine.runFrame(this.pads.take());
    }
    if (frames > 0) {
      this.screen.draw(this.engine.picture(), this.engine.scale);
      this.limitHd(performance.now() - started);
    }
    if (this.hasStopped) showMessage(this.engine.reason().replace(HIDDEN_FOLDERS, "").trim(), true);
    this.awaitRefresh();
  }

  /**
   * @param {number} spentMs
   * @returns {void}
   */
  limitHd(spentMs) {
    this.slowFrames = spentMs > SLOW_FRAME_MS ? this.slowFrames + 1 : 0;
    if (this.slowFrames > MOST_SLOW_FRAMES && this.engine.scale > 2) {
      this.hdLimit = this.engine.scale - 1;
      this.slowFrames = 0;
      this.fit();
    }
  }
}

/**
 * @param {string} text
 * @param {boolean} canRestart
 * @returns {void}
 */
function showMessage(text, canRestart) {
  element("reason").textContent = text;
  element("restart").hidden = !canRestart;
  element("message").className = "";
  element("message").hidden = false;
}

Promise.all([unpack("engine"), unpack("rom")])
  .then(([wasm, rom]) => Engine.start(wasm, rom))
  .then((engine) => new Player(engine))
  .catch((error) => showMessage(`${element("reason").textContent}\n(${error})`, false));
