// The two pads, from the keyboard, gamepads and the touch controls.

/**
 * Each button in the order of its bit in `PAD`: its name, its key's position for pad 1 and for pad 2,
 * and its number in the standard gamepad layout.
 * @type {[string, string, string, number][]}
 */
const BUTTONS = [
  ["Up", "ArrowUp", "KeyI", 12],
  ["Down", "ArrowDown", "KeyK", 13],
  ["Left", "ArrowLeft", "KeyJ", 14],
  ["Right", "ArrowRight", "KeyL", 15],
  ["A", "KeyX", "KeyM", 1],
  ["B", "KeyZ", "KeyN", 0],
  ["X", "KeyS", "KeyH", 3],
  ["Y", "KeyA", "KeyG", 2],
  ["L", "KeyQ", "KeyU", 4],
  ["R", "KeyW", "KeyO", 5],
  ["Select", "ShiftRight", "KeyT", 8],
  ["Start", "Enter", "KeyY", 9],
];
const PAD_2_SHIFT = 16;

/**
 * @param {(button: (typeof BUTTONS)[number]) => boolean | undefined} isDown
 * @returns {number}
 */
function bitsOf(isDown) {
  return BUTTONS.reduce((bits, button, bit) => (isDown(button) ? bits | (1 << bit) : bits), 0);
}

/**
 * The directions that a position points in, where it is further from the middle than `threshold`.
 * @param {number} x
 * @param {number} y
 * @param {number} threshold
 * @returns {number}
 */
function directionBits(x, y, threshold) {
  return [-y, y, -x, x].reduce((bits, push, bit) => (push > threshold ? bits | (1 << bit) : bits), 0);
}

/**
 * The buttons under a finger, which may slide from one to the next.
 * @param {PointerEvent} event
 * @returns {number}
 */
function touchedBits({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY);
  const cross = element?.closest("#directions")?.getBoundingClientRect();
  if (cross) {
    const x = (clientX - cross.left) / cross.width - 0.5;
    return directionBits(x, (clientY - cross.top) / cross.height - 0.5, 1 / 6);
  }
  return bitsOf(([name]) => element?.getAttribute("data-button") === name);
}

export class Pads {
  /** @type {Map<string | number, number>} What each key and finger holds. */
  held = new Map();
  /** Buttons pressed since the last frame, so that the shortest tap is seen. */
  tapped = 0;
  /** @type {(number | undefined)[]} Each pad's gamepad, which becomes that at its first press. */
  gamepads = [undefined, undefined];

  constructor() {
    addEventListener("keydown", (event) => {
      const bits = bitsOf(([, key]) => key === event.code) | (bitsOf(([, , key]) => key === event.code) << PAD_2_SHIFT);
      if (bits && !event.ctrlKey && !event.metaKey && !event.altKey) {
        event.preventDefault();
        this.hold(event.code, bits);
      }
    });
    addEventListener("keyup", (event) => this.hold(event.code, 0));
    addEventListener("blur", () => {
      for (const source of [...this.held.keys()]) this.hold(source, 0);
    });
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      addEventListener(type, (event) => this.hold(event.pointerId, event.buttons ? touchedBits(event) : 0));
    }
  }

  /**
   * @param {string | number} source
   * @param {number} bits
   * @returns {void}
   */
  hold(source, bits) {
    this.tapped |= bits & ~(this.held.get(source) ?? 0);
    if (bits) this.held.set(source, bits);
    else if (!this.held.delete(source)) return;
    const held = this.heldBits();
    BUTTONS.forEach(([name], bit) => {
      const control = document.querySelector(`[data-button=${name}], [data-lit=${name}]`);
      control?.classList.toggle("down", (held & (1 << bit)) !== 0);
    });
  }

  /** @returns {number} */
  heldBits() {
    return [...this.held.values()].reduce((all, bits) => all | bits, 0);
  }

  /** @returns {number} */
  gamepadBits() {
    /** @type {(Gamepad | null)[]} */
    let connected = [];
    try {
      connected = [...navigator.getGamepads()];
    } catch {
      // The site around this frame has not allowed gamepads.
    }
    this.gamepads = this.gamepads.map((index) =>
      connected.some((it) => it && it.index === index) ? index : undefined,
    );
    let pads = 0;
    for (const gamepad of connected) {
      if (!gamepad) continue;
      const buttons = bitsOf(([, , , number]) => gamepad.buttons[number]?.pressed);
      const free = this.gamepads.indexOf(undefined);
      if (buttons && free >= 0 && !this.gamepads.includes(gamepad.index)) this.gamepads[free] = gamepad.index;
      const pad = this.gamepads.indexOf(gamepad.index);
      const stick = directionBits(gamepad.axes[0] ?? 0, gamepad.axes[1] ?? 0, 0.5);
      if (pad >= 0) pads |= (buttons | stick) << (pad * PAD_2_SHIFT);
    }
    return pads;
  }

  /** @returns {number} `PAD` for the next frame. */
  take() {
    const pads = this.tapped | this.heldBits() | this.gamepadBits();
    this.tapped = 0;
    return pads;
  }
}
