// Turns keys, the mouse and fingers into one frame's input for the camera.
import { element } from "./elements.js";

const RADIANS_A_PIXEL = 0.003;
const ARROW_RADIANS_A_SECOND = 1.2;
const PIXELS_A_NOTCH = 100;
const NOTCHES_A_DOUBLING = 4.6;
const STEERING_KEYS = /^(Key[WASDQE]|Arrow\w+|Shift\w+)$/;

/** @typedef {{x: number, y: number}} Point */

export class Steering {
  /** Keys by their place on the keyboard, and the buttons that stand for them. @type {Set<string>} */
  #held = new Set();
  /** Those pressed since the last frame, so that a slow frame loses no tap. @type {Set<string>} */
  #tapped = new Set();
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #drag = { x: 0, y: 0 };
  #stick = { x: 0, y: 0 };
  #wheel = 0;
  #pinch = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#listenToKeys();
    this.#listenToPointers(canvas);
    this.#listenToStick(element("stick", HTMLElement), element("knob", HTMLElement));
    this.#standFor("KeyE", element("rise", HTMLElement));
    this.#standFor("KeyQ", element("sink", HTMLElement));
  }

  /** @param {string} code @returns {void} */
  #press(code) {
    this.#held.add(code);
    this.#tapped.add(code);
  }

  /** @returns {void} */
  #listenToKeys() {
    addEventListener("keydown", (event) => {
      if (!isForView(event) || !STEERING_KEYS.test(event.code)) return;
      // A slider or a list keeps the arrows.
      if (event.code.startsWith("Arrow") && isWithin(event, "#panel")) return;
      event.preventDefault();
      this.#press(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
  }

  /** @param {string} code @param {HTMLElement} button @returns {void} */
  #standFor(code, button) {
    button.addEventListener("pointerdown", (event) => {
      button.setPointerCapture(event.pointerId);
      this.#press(code);
    });
    button.addEventListener("lostpointercapture", () => this.#held.delete(code));
  }

  /** @param {HTMLCanvasElement} canvas @returns {void} */
  #listenToPointers(canvas) {
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    canvas.addEventListener("pointermove", (event) => this.#movePointer(event));
    canvas.addEventListener("lostpointercapture", (event) =>
      this.#pointers.delete(event.pointerId),
    );
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
      this.#wheel -= inPixels ? event.deltaY / PIXELS_A_NOTCH : Math.sign(event.deltaY);
    });
  }

  /** @param {PointerEvent} event @returns {void} */
  #movePointer(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    const other = [...this.#pointers.values()].find((point) => point !== from);
    this.#pointers.set(event.pointerId, to);
    if (other) {
      this.#pinch += Math.log2(gapBetween(to, other) / gapBetween(from, other));
    } else {
      this.#drag.x += to.x - from.x;
      this.#drag.y += to.y - from.y;
    }
  }

  /** @param {HTMLElement} stick @param {HTMLElement} knob @returns {void} */
  #listenToStick(stick, knob) {
    /** @param {number} x @param {number} y */
    const lean = (x, y) => {
      const length = Math.max(Math.hypot(x, y), 1);
      this.#stick = { x: x / length, y: y / length };
      knob.style.translate = `${70 * this.#stick.x}% ${70 * this.#stick.y}%`;
    };
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (!stick.hasPointerCapture(event.pointerId)) return;
      const box = stick.getBoundingClientRect();
      const reach = box.width / 2;
      lean((event.clientX - box.x - reach) / reach, (event.clientY - box.y - reach) / reach);
    };
    stick.addEventListener("pointerdown", (event) => {
      stick.setPointerCapture(event.pointerId);
      follow(event);
    });
    stick.addEventListener("pointermove", follow);
    stick.addEventListener("lostpointercapture", () => lean(0, 0));
  }

  /** The arguments of page_steer, for what has happened since the last call.
   * @param {number} seconds @param {boolean} orbiting @returns {(number | boolean)[]} */
  take(seconds, orbiting) {
    /** @param {string} code */
    const down = (code) => Number(this.#held.has(code) || this.#tapped.has(code));
    const arrow = ARROW_RADIANS_A_SECOND * Math.min(seconds, 0.25);
    // Spreading two fingers comes closer. Only an orbit has a distance for the wheel to change.
    const surge = orbiting ? 0 : Math.sign(this.#pinch);
    const input = [
      down("KeyD") - down("KeyA") + this.#stick.x,
      down("KeyE") - down("KeyQ"),
      down("KeyW") - down("KeyS") - this.#stick.y + surge,
      (down("ArrowRight") - down("ArrowLeft")) * arrow + this.#drag.x * RADIANS_A_PIXEL,
      (down("ArrowUp") - down("ArrowDown")) * arrow - this.#drag.y * RADIANS_A_PIXEL,
      this.#wheel + (orbiting ? NOTCHES_A_DOUBLING * this.#pinch : 0),
      down("ShiftLeft") + down("ShiftRight") > 0,
    ];
    this.#tapped.clear();
    this.#drag = { x: 0, y: 0 };
    this.#wheel = this.#pinch = 0;
    return input;
  }
}

/** @param {Point} a @param {Point} b @returns {number} */
function gapBetween(a, b) {
  return Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
}

/** @param {Event} event @param {string} selector @returns {boolean} */
function isWithin(event, selector) {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

/** Not a shortcut of the browser's, and not typing. @param {KeyboardEvent} event
 * @returns {boolean} */
export function isForView(event) {
  return !event.ctrlKey && !event.metaKey && !event.altKey && !isWithin(event, "dialog, select");
}
