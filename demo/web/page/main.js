// Starts the page, and ties its buttons, dropped files and address to the tour.
import { element } from "./elements.js";
import { Engine, EngineError } from "./engine.js";
import { fileSource, urlSource } from "./map_sources.js";
import { showBusy, showFailure } from "./notices.js";
import { SettingsPanel } from "./settings_panel.js";
import { isForView } from "./steering.js";
import { Tour } from "./tour.js";

const DEFAULT_MAP = "world.terrain";
/** @type {Record<string, string | undefined>} */
const BUTTON_KEYS = { Digit1: "fly", Digit2: "orbit", Digit3: "walk" };

const engine = new Engine();
const tour = new Tour(engine, element("view", HTMLCanvasElement));
const query = new URLSearchParams(location.search);
const opener = element("opener", HTMLDialogElement);
/** After anything but an orderly failure, only a new module can be trusted. */
let usable = false;

/** @param {string} title @param {unknown} error @returns {void} */
function fail(title, error) {
  tour.stop();
  element("open-another", HTMLElement).hidden = !usable;
  showFailure(title, error instanceof Error ? error.message : String(error));
}

/** @param {string} name @param {string | null} value @returns {void} */
function remember(name, value) {
  if (value === null) query.delete(name);
  else query.set(name, value);
}

/** Keeps the address a link to what is shown. @returns {void} */
function updateAddress() {
  if (tour.status && tour.source?.address) {
    remember("camera", tour.status.camera.join(","));
    remember("mode", tour.status.mode === "walk" ? "walk" : null);
  }
  const search = query.size > 0 ? `?${query.toString().replaceAll("%2C", ",")}` : "";
  if (search !== location.search) history.replaceState(null, "", location.pathname + search);
}

/** @param {() => import("./map_sources.js").MapSource} choose @param {string | null} camera
 * @returns {void} */
function open(choose, camera = null) {
  opener.close();
  if (!usable) return;
  try {
    const source = choose();
    remember("map", source.address === DEFAULT_MAP ? null : source.address);
    remember("camera", camera);
    if (camera === null) remember("mode", null);
    tour.wantedMode = query.get("mode");
    tour.open(source, camera);
  } catch (error) {
    fail("The map cannot be opened", error);
  }
}

/** @param {FileList | null | undefined} files @returns {void} */
function openFiles(files) {
  const [file, another] = files ?? [];
  if (another) fail("The map cannot be opened", "Drop one .terrain file at a time.");
  else if (file) open(() => fileSource(file));
}

/** @param {string} id @param {() => void} act @returns {void} */
function onClick(id, act) {
  element(id, HTMLElement).addEventListener("click", act);
}

/** @returns {void} */
function listenToButtons() {
  for (const mode of ["fly", "orbit", "walk"]) onClick(mode, () => (tour.wantedMode = mode));
  addEventListener("keydown", (event) => {
    const button = isForView(event) && BUTTON_KEYS[event.code];
    if (button) element(button, HTMLElement).click();
  });
  onClick("detail", () => {
    const panel = element("panel", HTMLElement);
    panel.hidden = !panel.hidden;
    element("detail", HTMLElement).ariaExpanded = String(!panel.hidden);
  });
  onClick("retry", () => {
    const source = tour.source;
    if (usable && source) open(() => source.again(), tour.status?.camera.join(",") ?? null);
    else location.reload();
  });
}

/** @returns {void} */
function listenForMaps() {
  const chooser = element("file", HTMLInputElement);
  onClick("open", () => opener.showModal());
  onClick("open-another", () => opener.showModal());
  onClick("close-opener", () => opener.close());
  onClick("choose", () => chooser.click());
  chooser.addEventListener("change", () => {
    openFiles(chooser.files);
    chooser.value = "";
  });
  element("address-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    open(() => urlSource(element("address", HTMLInputElement).value.trim(), true));
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    openFiles(event.dataTransfer?.files);
  });
}

/** @param {number} before @param {number} now Both in milliseconds. @returns {void} */
function animate(before, now) {
  requestAnimationFrame((next) => animate(now, next));
  try {
    tour.step((now - before) / 1000);
  } catch (error) {
    usable = error instanceof EngineError;
    fail(tour.status ? "The map cannot be drawn" : "The map cannot be opened", error);
  }
}

/** @returns {Promise<void>} */
async function start() {
  showBusy("Loading");
  listenToButtons();
  listenForMaps();
  await engine.load();
  if (engine.call("is_software")) element("resolution", HTMLInputElement).value = "50";
  for (const [name, value] of query) if (name.includes(".")) engine.must("set", name, value);
  new SettingsPanel(engine, remember);
  usable = true;
  open(() => urlSource(query.get("map") ?? DEFAULT_MAP), query.get("camera"));
  requestAnimationFrame((now) => animate(now, now));
  setInterval(updateAddress, 500);
}

start().catch((/** @type {unknown} */ error) => fail("The page cannot start", error));
