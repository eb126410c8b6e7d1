// Chromium with a software renderer, and what the tests do with a page in it.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const tool = (words, input = "") =>
  execFileSync(`${root}build/bin/terrain-tool`, words, { input, encoding: "utf8", stdio: "pipe" });

// No test may fail because the machine is busy.
const PATIENCE_MS = 600_000;

/** Plain shading needs no materials, so it starts in a moment. */
export const PLAIN = { "look.style": "plain" };

export function launch(...flags) {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...flags],
    timeout: PATIENCE_MS,
  });
}

/** Runs in the page. A software renderer takes long over each frame on the way to a settled one,
 * so `window.skippedDraws` leaves out "all" draws, "none", or the "picture" but not the caches. */
function letDrawsBeSkipped(skipped) {
  window.skippedDraws = skipped;
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["drawArrays", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = gl[name];
    gl[name] = function (...values) {
      const depth = [gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE];
      const fillsCache =
        this.getParameter(gl.FRAMEBUFFER_BINDING) &&
        this.getFramebufferAttachmentParameter(...depth) === gl.NONE;
      if (window.skippedDraws === "none" || (window.skippedDraws === "picture" && fillsCache))
        draw.apply(this, values);
    };
  }
}

/** `complaints` gets uncaught errors, and what WebGL has to say of wrong calls. */
export async function newPage(browser, { skipped = "picture", ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 320, height: 200 }, ...options });
  await page.addInitScript(letDrawsBeSkipped, skipped);
  page.setDefaultTimeout(PATIENCE_MS);
  page.complaints = [];
  page.on("pageerror", (error) => page.complaints.push(String(error)));
  page.on("console", (message) => {
    if (/INVALID_|Content Security/.test(message.text())) page.complaints.push(message.text());
  });
  return page;
}

export const visit = (page, origin, query) => page.goto(`${origin}/?${new URLSearchParams(query)}`);

export const useFullResolution = (page) =>
  page.evaluate(() => (document.getElementById("resolution").value = 100));

export const cardText = (page) =>
  page.evaluate(() =>
    ["card-title", "card-detail"].map((id) => document.getElementById(id).textContent).join(": "),
  );

const stateOf = (page) => page.evaluate(() => document.body.dataset.state);

export async function untilReady(page) {
  await page.waitForSelector("[data-state=ready], [data-state=failed]");
  if ((await stateOf(page)) === "failed") throw new Error(await cardText(page));
}

/** Returns what the page says went wrong. */
export async function untilFailed(page) {
  await page.waitForSelector("[data-state=ready], [data-state=failed]");
  if ((await stateOf(page)) !== "failed") throw new Error("The page did not fail.");
  return cardText(page);
}

export const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

/** The canvas alone. This frame's callback runs after the page's, before the picture is cleared. */
export async function picture(page) {
  const address = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return document.getElementById("view").toDataURL();
  });
  return PNG.sync.read(Buffer.from(address.split(",")[1], "base64"));
}

/** The mean difference of a colour channel, from 0 to 255. */
export function difference(a, b) {
  if (a.width !== b.width || a.height !== b.height) return Infinity;
  let sum = 0;
  for (let i = 0; i < a.data.length; i++) sum += i % 4 < 3 ? Math.abs(a.data[i] - b.data[i]) : 0;
  return sum / (3 * a.width * a.height);
}
