// The page as demo/web/run serves it: its picture, its size, and its controls.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { once } from "node:events";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { PLAIN, difference, frames, launch, newPage, picture } from "./browser_session.js";
import { root, tool, untilReady, useFullResolution, visit } from "./browser_session.js";

const MIB = 2 ** 20;
const [MEADOW_X, MEADOW_Z] = [7150, 6750];
// The mean difference of a colour channel, of 255. Leaving out any one part of the scene is more.
const TOLERANCE = 2;
const site = `${root}build-web/site`;
const map = `${site}/world.terrain`;

async function startServer() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();
  const server = spawn(`${root}demo/web/run`, { env: { ...process.env, PORT: port } });
  let said = "";
  server.stderr.on("data", (text) => (said += text));
  await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  server.origin = `http://127.0.0.1:${port}`;
  while (server.exitCode === null && !(await fetch(server.origin).catch(() => null)))
    await sleep(100);
  assert.equal(server.exitCode, null, said);
  return server;
}

const server = await startServer();
const browser = await launch();
after(() => browser.close().finally(() => server.kill()));

async function open(context, query, { density = 1, ...options } = {}) {
  const page = await newPage(browser, options);
  context.after(() => page.close().then(() => assert.deepEqual(page.complaints, [])));
  await page.addInitScript({ path: `${root}tests/web/memory_meter.js` });
  // Only the page is told, so that the browser has no large window to paint.
  await page.addInitScript((ratio) => (window.devicePixelRatio = ratio), density);
  await visit(page, server.origin, query);
  await page.waitForSelector("#map-name:not(:empty)", { state: "attached" });
  await useFullResolution(page);
  await frames(page, 2);
  await untilReady(page);
  return page;
}

const groundAt = (x, z) => Number(tool(["sample", map], `${x} ${z}`));

function overMeadow() {
  const height = groundAt(MEADOW_X, MEADOW_Z) + 4;
  return [MEADOW_X, height, MEADOW_Z, MEADOW_X + 100, height - 30, MEADOW_Z].join();
}

function drawNatively(camera, settings) {
  const numbers = camera.split(",");
  const path = `${root}build-web/native.png`;
  const sets = Object.entries({ ...settings, "tessellation.backend": "vertex" });
  tool(["render", map, "--size", "320x200", "-o", path, "--eye", numbers.slice(0, 3).join(),
    "--at", numbers.slice(3).join(), ...sets.flatMap((pair) => ["--set", pair.join("=")])]);
  return PNG.sync.read(readFileSync(path));
}

/** The eye, and the direction in which it looks, once the address has caught up. */
async function cameraOf(page) {
  const numbers = await page.evaluate(async () => {
    for (let before = null; before !== location.search; ) {
      before = location.search;
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve, 600));
    }
    return new URLSearchParams(location.search).get("camera");
  });
  const [x, y, z, ...at] = numbers.split(",").map(Number);
  return { x, y, z, east: at[0] - x, up: at[1] - y, north: z - at[2] };
}

test("the wasm is under 1.5 MB, compressed", () => {
  const bytes = gzipSync(readFileSync(`${site}/terrain.wasm`)).length;
  console.log(`The wasm is ${bytes} bytes with gzip.`);
  assert.ok(bytes < 1.5e6);
});

test("it draws what terrain-tool draws, and again after a lost context", async (context) => {
  const camera = overMeadow();
  // The relief is exaggerated, so that it shows in so small a picture.
  const settings = {
    "plants.wind": 0,
    "plants.detail": 0.3,
    "look.quality": "high",
    "surface.relief": 8,
  };
  const page = await open(context, { ...settings, camera });
  // Shadow maps follow the ground at leisure, but are drawn anew with any setting.
  const settled = async () => {
    await page.evaluate(() => {
      window.skippedDraws = "none";
      document.getElementById("scene.shadows").dispatchEvent(new Event("change"));
    });
    const drawn = await picture(page);
    await page.evaluate(() => (window.skippedDraws = "picture"));
    return drawn;
  };
  const shown = await settled();
  writeFileSync(`${root}build-web/browser.png`, PNG.sync.write(shown));
  for (const part of ["scene.plants=off", "scene.shadows=off", "surface.relief=0"]) {
    const lacking = drawNatively(camera, { ...settings, ...Object.fromEntries([part.split("=")]) });
    console.log(`From terrain-tool's with ${part}: ${difference(shown, lacking).toFixed(2)}`);
    assert.ok(difference(shown, lacking) > TOLERANCE, part);
  }
  const native = drawNatively(camera, settings);
  console.log(`From terrain-tool's picture: ${difference(shown, native).toFixed(2)} of 255`);
  assert.ok(difference(shown, native) < TOLERANCE);
  const megabytes = parseFloat(await page.textContent("#fetched"));
  assert.ok(megabytes > 0 && 1e6 * megabytes < 0.75 * statSync(map).size, `${megabytes} MB`);

  await page.evaluate(() => {
    const context = document.querySelector("#view").getContext("webgl2");
    window.loser = context.getExtension("WEBGL_lose_context");
    window.loser.loseContext();
  });
  await page.getByText("taken the graphics away").waitFor();
  await page.evaluate(() => window.loser.restoreContext());
  await untilReady(page);
  assert.ok(difference(await settled(), native) < TOLERANCE);
});

test("keys, the mouse and the sliders work", async (context) => {
  const page = await open(context, { ...PLAIN, camera: "8000,4000,8000,8000,4000,7000" });
  await page.keyboard.press("w");
  const flown = await cameraOf(page);
  assert.ok(flown.z < 8000 && flown.x === 8000 && flown.y === 4000);

  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(200, 130);
  await page.mouse.up();
  const turned = await cameraOf(page);
  assert.ok(turned.east > 200 && turned.up < -50 && turned.z === flown.z);

  await page.click("#walk");
  await page.keyboard.press("d");
  await frames(page, 2);
  await untilReady(page);
  const standing = await cameraOf(page);
  assert.ok(standing.x > 8000);
  assert.ok(Math.abs(standing.y - groundAt(standing.x, standing.z) - 1.7) < 0.05);

  const triangles = await page.textContent("#triangles");
  await page.setViewportSize({ width: 320, height: 480 });
  await page.click("#detail");
  await page.getByLabel("Longest edge").press("End");
  assert.match(await page.textContent("#setting-help"), /no segment is longer on screen/);
  await page.waitForURL(/tessellation\.edge_pixels=4096/);
  await page.setViewportSize({ width: 320, height: 200 });
  await frames(page, 2);
  await untilReady(page);
  assert.notEqual(await page.textContent("#triangles"), triangles);
});

test("fingers work on a phone", async (context) => {
  const phone = { viewport: { width: 320, height: 560 }, hasTouch: true, isMobile: true };
  const page = await open(context, { ...PLAIN, camera: "8000,4000,8000,8000,4000,7000" }, phone);
  const session = await page.context().newCDPSession(page);
  const touch = async (...stages) => {
    for (const [i, points] of [...stages, []].entries()) {
      const type = i === 0 ? "touchStart" : points.length > 0 ? "touchMove" : "touchEnd";
      const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await frames(page, 2);
    }
    return cameraOf(page);
  };
  const stick = await page.locator("#stick").boundingBox();
  const pushed = await touch([[stick.x + stick.width / 2, stick.y + 5]]);
  assert.ok(pushed.z < 8000 && pushed.y === 4000);
  const spread = await touch([[140, 200], [180, 200]], [[100, 200], [220, 200]]);
  assert.ok(spread.z < pushed.z && Math.abs(spread.east) < 1);
  await page.tap("#rise");
  assert.ok((await cameraOf(page)).y > 4000);
  assert.ok((await touch([[200, 200]], [[100, 200]])).east < -200);
});

test("it stays under 512 MiB on a large screen, with everything on", async (context) => {
  const camera = overMeadow();
  const query = { camera, "look.quality": "high", "scene.shadows": "on" };
  const page = await open(context, query, { density: 12, skipped: "all" });
  const bytes = await page.evaluate(() => window.memoryMeter.read());
  const session = await page.context().newCDPSession(page);
  bytes.script = (await session.send("Runtime.getHeapUsage")).totalSize;
  const parts = Object.entries(bytes).map(([name, count]) => `${name} ${(count / MIB).toFixed(0)}`);
  console.log(`MiB: ${parts.join(", ")}`);
  assert.ok(Object.values(bytes).every((count) => count > MIB));
  assert.ok(Object.values(bytes).reduce((sum, count) => sum + count) < 512 * MIB);
});
