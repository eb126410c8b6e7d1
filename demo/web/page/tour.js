// Takes a map from its first read to its frames, a step for each frame, so that nothing waits.
import { element, write } from "./elements.js";
import { Readout, showBusy, showFailure } from "./notices.js";
import { Steering } from "./steering.js";

/** @typedef {import("./map_sources.js").MapSource} MapSource */
/** @typedef {import("./engine.js").Status} Status */

// In the order of camera_mode.
const MODES = ["fly", "orbit", "walk"];
// A phone has more pixels than its GPU can fill, and the memory budgets are for this many.
const MOST_PIXELS = 1920 * 1080;
const LONGEST_SEEK_MS = 8000;

export class Tour {
  #engine;
  #canvas;
  #steering;
  #readout = new Readout();
  /** A hidden tab can lose its context and regain it between two frames, which only this shows. */
  #hasScene = false;
  /** @type {Generator<void, void, number> | null} Each step is given the seconds since the last. */
  #steps = null;
  /** @type {MapSource | null} */
  source = null;
  /** Of the last frame; null before a map's first. @type {Status | null} */
  status = null;
  /** The mode to take at the next frame. @type {string | null} */
  wantedMode = null;

  /** @param {import("./engine.js").Engine} engine @param {HTMLCanvasElement} canvas */
  constructor(engine, canvas) {
    this.#engine = engine;
    this.#canvas = canvas;
    this.#steering = new Steering(canvas);
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this, the browser would never restore it.
      event.preventDefault();
      this.#dropScene();
    });
  }

  /** @param {MapSource} source @param {string | null} camera @returns {void} */
  open(source, camera) {
    this.source = source;
    this.status = null;
    this.#readout = new Readout();
    write("map-name", source.name);
    document.title = `${source.name} · terrain`;
    showBusy(`Opening ${source.name}`);
    this.#steps = this.#run(source, camera);
  }

  /** @returns {void} */
  stop() {
    this.#steps = null;
  }

  /** @param {number} seconds @returns {void} */
  step(seconds) {
    this.#steps?.next(seconds);
  }

  /** @param {MapSource} source @param {string | null} camera
   * @returns {Generator<void, void, number>} */
  *#run(source, camera) {
    const engine = this.#engine;
    if (camera !== null) engine.must("place_camera", camera);
    engine.beginOpening(source);
    while (!engine.call("poll_opening")) yield;
    engine.must("end_opening");
    const deadline = performance.now() + LONGEST_SEEK_MS;
    showBusy("Finding a good view");
    while (camera === null && !engine.call("seek_view") && performance.now() < deadline) yield;
    while (engine.readError?.outcome !== "changed") yield* this.#drawWhileContextLasts();
    showFailure("The map has changed", `${engine.readError.message} Open it again to go on.`);
  }

  /** @returns {boolean} */
  #isLost() {
    return this.#canvas.getContext("webgl2")?.isContextLost() ?? false;
  }

  /** @returns {Generator<void, void, number>} */
  *#drawWhileContextLasts() {
    const engine = this.#engine;
    if (this.#isLost())
      showBusy("The browser has taken the graphics away", "Wait for them, or reload the page.");
    while (this.#isLost()) yield;
    // Building holds up the page for a moment, so let it say that first.
    showBusy("Preparing rock, grass and light");
    yield;
    try {
      engine.must("open_graphics");
      engine.must("build_scene");
      this.#hasScene = true;
      for (let seconds = 0; this.#hasScene && !this.#isLost(); seconds = yield) {
        if (engine.readError?.outcome === "changed") break;
        this.#draw(seconds);
      }
    } catch (error) {
      // A context that is lost in the middle of a call makes that fail.
      if (!this.#isLost()) throw error;
    }
    this.#dropScene();
  }

  /** @returns {void} */
  #dropScene() {
    this.#hasScene = false;
    this.#engine.call("drop_scene");
  }

  /** @returns {void} */
  #fitCanvas() {
    const canvas = this.#canvas;
    const area = Math.max(canvas.clientWidth * canvas.clientHeight, 1);
    const share = element("resolution", HTMLInputElement).valueAsNumber / 100;
    const scale = share * Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / area));
    const width = Math.max(Math.round(canvas.clientWidth * scale), 1);
    const height = Math.max(Math.round(canvas.clientHeight * scale), 1);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    write("picture-size", `${width} × ${height}`);
  }

  /** @param {number} seconds @returns {void} */
  #draw(seconds) {
    const engine = this.#engine;
    if (this.wantedMode && MODES.includes(this.wantedMode))
      engine.call("set_mode", MODES.indexOf(this.wantedMode));
    this.wantedMode = null;
    this.#fitCanvas();
    engine.call("steer", ...this.#steering.take(seconds, this.status?.mode === "orbit"));
    engine.must("draw", seconds, this.#canvas.width, this.#canvas.height);
    this.status = engine.status();
    this.#readout.update(this.status, engine, seconds);
    for (const mode of MODES)
      element(mode, HTMLElement).ariaPressed = String(mode === this.status.mode);
  }
}
