// The wasm module, whose calls are in ../page_calls.c, and the reads that it asks for.
import { ReadError } from "./map_sources.js";
import loadWasm from "./terrain.js";

/**
 * @typedef {object} Status
 * @property {string} mode
 * @property {number[]} camera The eye, and then what it looks at.
 * @property {number} altitude Metres over the ground.
 * @property {number} triangles
 * @property {number} loaded Tiles, since the map was opened.
 * @property {number} pending
 * @property {number} missing
 * @property {boolean} settled
 * @property {string} budget One that is costing detail, or empty.
 *
 * @typedef {object} Setting
 * @property {string} help
 * @property {string} initial
 * @property {number} low
 * @property {number} high
 * @property {boolean} whole
 * @property {string[]} words
 *
 * @typedef {import("./map_sources.js").MapSource} MapSource
 */

// As in terrain/core.h.
const READ_RESULTS = { done: 0, failed: 1, refused: 2, changed: 3 };
const ERROR_MEMORY = 2;
// Texts cross on the module's stack.
const LONGEST_TEXT = 1000;

/** A call failed in an orderly way, so the module can still be used. */
export class EngineError extends Error {}

export class Engine {
  /** @type {import("./terrain.js").Wasm | null} */
  #wasm = null;
  /** @type {Map<number, AbortController>} */
  #reads = new Map();
  /** @type {Setting} */
  #setting = { help: "", initial: "", low: 0, high: 0, whole: false, words: [] };
  /** @type {MapSource | null} */
  #source = null;
  bytesRead = 0;
  /** The latest failure to read the map. A change of the file stays. @type {ReadError | null} */
  readError = null;

  /** @returns {Promise<void>} */
  async load() {
    this.#wasm = await loadWasm({
      beginRead: (read, offset, count, bytes) => void this.#read(read, offset, count, bytes),
      forgetRead: (read) => this.#reads.get(read)?.abort(),
      takeSetting: (help, initial, low, high, whole) => {
        this.#setting = { help, initial, low, high, whole: whole !== 0, words: [] };
      },
      takeWord: (spellings) => this.#setting.words.push(spellings.split("|")[0]),
    }).catch((/** @type {unknown} */ cause) => {
      throw new Error(`terrain.wasm could not be loaded: ${String(cause)}`);
    });
    this.must("start");
  }

  /** @returns {import("./terrain.js").Wasm} */
  get #loaded() {
    if (!this.#wasm) throw new Error("terrain.wasm is not loaded.");
    return this.#wasm;
  }

  /** @param {string} name @param {(string | number | boolean)[]} values @returns {number} */
  call(name, ...values) {
    if (values.some((value) => typeof value === "string" && value.length > LONGEST_TEXT))
      throw new EngineError(`A name or a value has more than ${LONGEST_TEXT} characters.`);
    const types = values.map((value) => typeof value);
    return this.#loaded.ccall(`page_${name}`, "number", types, values);
  }

  /** @param {string} name @param {string[]} values @returns {string} */
  text(name, ...values) {
    const types = values.map(() => "string");
    return this.#loaded.ccall(`page_${name}`, "string", types, values);
  }

  /** Throws if the call fails.
   * @param {string} name @param {(string | number | boolean)[]} values @returns {void} */
  must(name, ...values) {
    if (this.call(name, ...values)) return;
    const advice =
      this.call("error_code") === ERROR_MEMORY
        ? " Close other tabs, or lower streaming.ram_mb and the other budgets in the address."
        : "";
    throw new EngineError(this.text("error_message") + advice);
  }

  /** @param {string} name @returns {Setting} */
  describe(name) {
    this.must("describe", name);
    return this.#setting;
  }

  /** @returns {Status} */
  status() {
    return JSON.parse(this.text("status"));
  }

  /** @param {MapSource} source @returns {void} */
  beginOpening(source) {
    this.call("close_map");
    this.#source = source;
    this.bytesRead = 0;
    this.readError = null;
    this.must("begin_opening", source.name);
  }

  /** @param {number} read @param {number} offset @param {number} count @param {number} bytes
   * @returns {Promise<void>} */
  async #read(read, offset, count, bytes) {
    const request = new AbortController();
    request.signal.addEventListener("abort", () => this.#reads.delete(read));
    this.#reads.set(read, request);
    const result = await this.#source?.read(offset, count, request.signal).catch(asReadError);
    // A cancelled read is finished already, and its memory may be another's.
    if (!result || request.signal.aborted) return;
    this.#reads.delete(read);
    if (result instanceof ReadError) {
      if (this.readError?.outcome !== "changed") this.readError = result;
      this.call("finish_read", read, READ_RESULTS[result.outcome], 0, result.message);
    } else {
      this.#loaded.HEAPU8.set(result.bytes, bytes);
      this.bytesRead += result.bytes.length;
      this.call("finish_read", read, READ_RESULTS.done, result.fileLength, "");
    }
  }
}

/** @param {unknown} error @returns {ReadError} */
function asReadError(error) {
  return error instanceof ReadError ? error : new ReadError("failed", String(error));
}
