// The picture, at a whole number of the monitor's pixels for each of the machine's.

import { HEIGHT, WIDTH } from "./engine.js";

export class Screen {
  /** How many of the monitor's pixels a dot is wide. */
  scale = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} stage The room that it has.
   */
  constructor(canvas, stage) {
    this.canvas = canvas;
    this.stage = stage;
  }

  /** @returns {void} */
  fit() {
    const room = this.stage.getBoundingClientRect();
    const density = devicePixelRatio;
    // Half a pixel of slack absorbs the rounding of the room into CSS pixels.
    const fitting = Math.min((room.width * density + 0.5) / WIDTH, (room.height * density + 0.5) / HEIGHT);
    this.scale = fitting < 1 ? fitting : Math.floor(fitting);
    const [width, height] = [(WIDTH * this.scale) / density, (HEIGHT * this.scale) / density];
    /** @type {(start: number, spare: number) => number} */
    const centred = (start, spare) => Math.round((start + spare / 2) * density) / density - start;
    const [left, top] = [centred(room.left, room.width - width), centred(room.top, room.height - height)];
    this.canvas.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  }

  /**
   * @param {Uint8ClampedArray<ArrayBuffer>} rgba
   * @param {number} samples How many pixels of `rgba` a dot is wide.
   * @returns {void}
   */
  draw(rgba, samples) {
    const picture = new ImageData(rgba, WIDTH * samples);
    if (this.canvas.width !== picture.width) {
      this.canvas.width = picture.width;
      this.canvas.height = picture.height;
    }
    this.canvas.style.imageRendering = this.scale % samples === 0 ? "" : "auto";
    this.canvas.getContext("2d", { alpha: false })?.putImageData(picture, 0, 0);
  }
}
