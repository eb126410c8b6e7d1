// What the page tells the user: its state, progress, figures and trouble.
import { element, write } from "./elements.js";

/** @typedef {"busy" | "failed" | "streaming" | "ready"} State */

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const metres = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** The style sheet shows and hides things by it. @param {State} state @returns {void} */
function enter(state) {
  if (document.body.dataset.state !== state) document.body.dataset.state = state;
}

/** @param {string} title @param {string} detail @returns {void} */
export function showBusy(title, detail = "") {
  enter("busy");
  write("card-title", title);
  write("card-detail", detail);
}

/** @param {string} title @param {string} detail @returns {void} */
export function showFailure(title, detail) {
  showBusy(title, detail);
  enter("failed");
}

/** Follows the frames that are drawn. */
export class Readout {
  #loadedWhenIdle = 0;
  #frameSeconds = 1 / 60;

  /** @param {import("./engine.js").Status} status @param {import("./engine.js").Engine} engine
   * @param {number} seconds @returns {void} */
  update(status, engine, seconds) {
    enter(status.settled ? "ready" : "streaming");
    if (status.pending === 0) this.#loadedWhenIdle = status.loaded;
    const come = status.loaded - this.#loadedWhenIdle;
    element("progress", HTMLProgressElement).value =
      status.pending > 0 ? come / (come + status.pending) : 1;
    this.#frameSeconds += (seconds - this.#frameSeconds) * Math.min(2 * seconds, 1);

    write("altitude", `${metres.format(status.altitude)} m up`);
    write("triangles", `${compact.format(status.triangles)} triangles`);
    write("rate", `${Math.round(1 / this.#frameSeconds)} fps`);
    const awaited = status.pending > 0 ? `, ${status.pending} tiles to come` : "";
    write("fetched", `${(engine.bytesRead / 1e6).toFixed(1)} MB read${awaited}`);
    const cause = engine.readError?.message ?? "The file is damaged there.";
    write(
      "trouble",
      status.missing > 0
        ? `Some ground is drawn coarsely, as it cannot be read. ${cause}`
        : status.budget && `Detail is held back by ${status.budget}.`,
    );
  }
}
