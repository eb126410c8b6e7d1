// Sliders and lists for some settings. Their ranges, words and help come from terrain's own table.
import { element, make, write } from "./elements.js";
import { EngineError } from "./engine.js";

/** @typedef {import("./engine.js").Setting} Setting */

const GROUPS = {
  Ground: {
    "tessellation.max_error_pixels": "Error, in pixels",
    "tessellation.edge_pixels": "Longest edge, in pixels",
    "tessellation.max_triangles": "Most triangles",
    "streaming.texel_pixels": "Pixels a texel",
  },
  "Relief and plants": {
    "surface.relief": "Relief",
    "tessellation.relief_pixels": "Relief's edges, in pixels",
    "plants.detail": "Plants' detail",
    "scene.plants": "Plants",
  },
  Light: {
    "light.sun_azimuth": "Sun's bearing",
    "light.sun_elevation": "Sun's height",
    "scene.shadows": "Shadows",
    "look.quality": "Quality",
  },
  "See how it works": {
    "look.style": "Style",
    "debug.view": "Colour by",
    "debug.wireframe": "Wireframe",
    "debug.freeze": "Freeze detail",
  },
};

/** Between a slider's travel, from 0 to 1, and a number. Small numbers get most of the travel.
 * @param {Setting} setting
 * @returns {{toNumber: (travel: number) => number, toTravel: (number: number) => number}} */
function scaleOf({ low, high }) {
  if (low > 0)
    return {
      toNumber: (travel) => low * (high / low) ** travel,
      toTravel: (number) => Math.log(number / low) / Math.log(high / low),
    };
  const power = low === 0 ? 4 : 1;
  return {
    toNumber: (travel) => low + (high - low) * travel ** power,
    toTravel: (number) => ((number - low) / (high - low)) ** (1 / power),
  };
}

export class SettingsPanel {
  #engine;
  #changed;
  /** Each makes one control show its setting's value. @type {(() => void)[]} */
  #refreshers = [];
  /** @type {Map<string, string>} */
  #initials = new Map();

  /** @param {import("./engine.js").Engine} engine
   * @param {(name: string, value: string | null) => void} changed Null is the default. */
  constructor(engine, changed) {
    this.#engine = engine;
    this.#changed = changed;
    for (const [title, rows] of Object.entries(GROUPS))
      element("settings", HTMLElement).append(
        make("h3", {}, title),
        ...Object.entries(rows).map(([name, label]) => this.#makeRow(name, label)),
      );
    element("reset", HTMLElement).addEventListener("click", () => {
      for (const [name, initial] of this.#initials)
        if (engine.text("get", name) !== initial) this.#set(name, initial);
    });
    this.refresh();
  }

  /** @returns {void} */
  refresh() {
    for (const refresh of this.#refreshers) refresh();
  }

  /** @param {string} name @param {string} value @returns {void} */
  #set(name, value) {
    try {
      this.#engine.must("set", name, value);
      this.#changed(name, value === this.#initials.get(name) ? null : value);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      write("setting-help", error.message);
    }
    this.refresh();
  }

  /** @param {string} name @param {string} label @returns {HTMLElement} */
  #makeRow(name, label) {
    const setting = this.#engine.describe(name);
    this.#initials.set(name, setting.initial);
    const controls =
      setting.low < setting.high ? this.#makeSlider(name, setting) : this.#makeList(name, setting);
    const row = make("label", { htmlFor: name }, make("span", {}, label), ...controls);
    const help = `${name}: ${setting.help.replaceAll("`", "")}`;
    for (const type of ["pointerenter", "focusin"])
      row.addEventListener(type, () => write("setting-help", help));
    return row;
  }

  /** @param {string} name @param {Setting} setting @returns {HTMLElement[]} */
  #makeSlider(name, setting) {
    const scale = scaleOf(setting);
    const slider = make("input", { id: name, type: "range", min: "0", max: "1", step: "0.005" });
    const shown = make("output", {});
    slider.addEventListener("input", () => {
      const rounded = Number(scale.toNumber(slider.valueAsNumber).toPrecision(3));
      const number = setting.whole ? Math.round(rounded) : rounded;
      this.#set(name, String(Math.min(Math.max(number, setting.low), setting.high)));
    });
    this.#refreshers.push(() => {
      const value = this.#engine.text("get", name);
      shown.value = slider.ariaValueText = value;
      // The only word that these sliders take is the relief's `auto`, which is 1 here.
      slider.valueAsNumber = scale.toTravel(Number.isNaN(Number(value)) ? 1 : Number(value));
    });
    return [shown, slider];
  }

  /** @param {string} name @param {Setting} setting @returns {HTMLElement[]} */
  #makeList(name, setting) {
    const options = setting.words.map((word) => new Option(word.replaceAll("_", " "), word));
    const list = make("select", { id: name }, ...options);
    list.addEventListener("change", () => this.#set(name, list.value));
    this.#refreshers.push(() => (list.value = this.#engine.text("get", name)));
    return [list];
  }
}
