// The emulator, which is the crate slope7-player built for WebAssembly.

export const WIDTH = 256;
export const HEIGHT = 224;

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} rom_buffer
 * @property {() => number} power_on
 * @property {(pads: number) => number} run_frame
 * @property {() => number} frames
 * @property {() => number} cycles
 * @property {(scale: number) => void} set_scale
 * @property {() => number} picture
 * @property {() => number} write_reason
 * @property {() => number} reason
 */

export class Engine {
  /**
   * @param {BufferSource} wasm
   * @param {Uint8Array} rom
   * @returns {Promise<Engine>}
   */
  static async start(wasm, rom) {
    const { instance } = await WebAssembly.instantiate(wasm);
    const engine = new Engine(/** @type {Exports} */ (/** @type {unknown} */ (instance.exports)));
    engine.bytes(engine.exports.rom_buffer(rom.length), rom.length).set(rom);
    engine.powerOn();
    return engine;
  }

  /** @param {Exports} exports */
  constructor(exports) {
    this.exports = exports;
    this.scale = 1;
  }

  /** @returns {void} */
  powerOn() {
    if (!this.exports.power_on()) throw new Error("the ROM in this page is damaged");
    this.setScale(this.scale);
  }

  /**
   * Runs to the next complete picture. Returns false once the ROM has exited or faulted.
   * @param {number} pads
   * @returns {boolean}
   */
  runFrame(pads) {
    return this.exports.run_frame(pads) !== 0;
  }

  /** @returns {number} */
  frames() {
    return this.exports.frames();
  }

  /**
   * Draws at this many times the resolution from now on.
   * @param {number} scale
   * @returns {void}
   */
  setScale(scale) {
    this.scale = scale;
    this.exports.set_scale(scale);
  }

  /** @returns {Uint8ClampedArray<ArrayBuffer>} RGBA, valid until the next call to the engine. */
  picture() {
    return this.bytes(this.exports.picture(), WIDTH * HEIGHT * this.scale ** 2 * 4);
  }

  /** @returns {string} The end of the ROM's console, and why it stopped. */
  reason() {
    const length = this.exports.write_reason();
    return new TextDecoder().decode(this.bytes(this.exports.reason(), length));
  }

  /**
   * @param {number} address
   * @param {number} length
   * @returns {Uint8ClampedArray<ArrayBuffer>}
   */
  bytes(address, length) {
    return new Uint8ClampedArray(this.exports.memory.buffer, address >>> 0, length);
  }
}
