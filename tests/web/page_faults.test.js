// The page says what went wrong, and recovers where it can.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { PLAIN, frames, launch, newPage, root, tool } from "./browser_session.js";
import { untilFailed, untilReady, visit } from "./browser_session.js";
import { sendRange, serve } from "./faulty_server.js";

const scratch = mkdtempSync(`${tmpdir()}/terrain-web-`);
tool(["bake", "generated:1025", "-o", `${scratch}/map.terrain`]);
const map = readFileSync(`${scratch}/map.terrain`);
const oldMap = readFileSync(`${root}tests/fixtures/v1.terrain`);
const [home, elsewhere] = [await serve(`${root}build-web/site`), await serve(scratch)];
const browser = await launch();
const page = await newPage(browser);
after(async () => {
  await browser.close();
  home.stop();
  elsewhere.stop();
  rmSync(scratch, { recursive: true });
  assert.deepEqual(page.complaints, []);
});

const HIGH = { ...PLAIN, camera: "4000,30000,9000,4000,0,4000" };
const FOREIGN = { ...HIGH, map: `${elsewhere.origin}/map.terrain` };
const MARKUP = '<img src=x id=planted>"&amp;';
const sending = (bytes, headers) => (request, reply) => sendRange(request, reply, bytes, headers);
const answering = (status, headers, body) => (_, reply) => reply.writeHead(status, headers).end(body);

async function open(answer, query = HIGH) {
  home.answerMap = elsewhere.answerMap = answer;
  await visit(page, home.origin, query);
}

const refusals = {
  "a 404": [answering(404), /world\.terrain.*no such file \(HTTP 404\)/],
  "a 403": [answering(403), /denies access.*403/],
  "a 503": [answering(503), /HTTP 503/],
  "a server that ignores ranges": [answering(200, {}, map), /ignores range requests/],
  "a web page": [answering(200, { "Content-Type": "text/html" }, "<p>Log in"), /a web page/],
  "a dropped connection": [(request) => request.socket.destroy(), /cannot be reached/],
  "a file of another kind": [sending(readFileSync(`${root}data/jacksboro.tif`)), /not a \.?terrain/],
  "an empty file": [sending(Buffer.alloc(0)), /empty|not a \.?terrain/],
  "half of a file": [sending(map.subarray(0, map.length / 2)), /cut short|damaged|incomplete/],
  "version 1 with no sign of change": [sending(oldMap), /no ETag or Last-Modified/],
  "no CORS": [sending(map), /CORS.*Access-Control-Allow-Origin/, FOREIGN],
  "multisampling": [sending(map), /scene\.msaa/, { ...HIGH, "scene.msaa": 4 }],
  "a bad setting": [sending(map), /edge_pixels/, { "tessellation.edge_pixels": -1 }],
  "a bad camera": [sending(map), /six numbers/, { camera: "1,2,nan,4,5,6" }],
  "a script as the address": [sending(map), /not an http/, { map: "javascript:alert(1)" }],
};
for (const [name, [answer, message, query]] of Object.entries(refusals))
  test(`${name} is explained`, async () => {
    await open(answer, query);
    assert.match(await untilFailed(page), message);
  });

test("no WebGL 2 is explained", async (context) => {
  const limited = await launch("--disable-webgl2");
  context.after(() => limited.close());
  const own = await newPage(limited);
  await visit(own, home.origin, HIGH);
  assert.match(await untilFailed(own), /does not offer WebGL 2/);
});

test("too little memory is explained", async () => {
  const own = await newPage(browser);
  await own.addInitScript(() => {
    WebAssembly.Memory.prototype.grow = () => {
      throw new RangeError("Unable to grow instance memory.");
    };
  });
  home.answerMap = sending(map);
  await visit(own, home.origin, { camera: HIGH.camera });
  assert.match(await untilFailed(own), /Out of memory.*Close other tabs/);
  await own.close();
});

test("a stalled server is given up", async () => {
  const own = await newPage(browser);
  await own.clock.install();
  const asked = new Promise((resolve) => (home.answerMap = resolve));
  await visit(own, home.origin, HIGH);
  await asked;
  await own.clock.fastForward(21_000);
  assert.match(await untilFailed(own), /sent nothing for 20 s/);
  await own.close();
});

test("a user's text stays text", async () => {
  await open(answering(404), { camera: MARKUP });
  assert.ok((await untilFailed(page)).includes(MARKUP));
  await page.setInputFiles("#file", { name: MARKUP, mimeType: "", buffer: Buffer.from("höhe") });
  await frames(page, 1);
  assert.ok((await untilFailed(page)).includes(MARKUP));
  assert.equal(await page.textContent("#map-name"), MARKUP);
  assert.equal(await page.locator("#planted").count(), 0);
});

test("another origin needs only Access-Control-Allow-Origin", async () => {
  await open(answering(404));
  await untilFailed(page);
  elsewhere.answerMap = sending(map, { "Access-Control-Allow-Origin": "*" });
  await page.click("#open-another");
  await page.fill("#address", ` ${FOREIGN.map} `);
  await page.press("#address", "Enter");
  await untilReady(page);
});

test("a signed address that is typed stays out of the page's own", async () => {
  await open(answering(404));
  await untilFailed(page);
  home.answerMap = sending(oldMap, { ETag: '"1"' });
  await page.click("#open-another");
  await page.fill("#address", "private.terrain?signature=s3cret");
  await page.press("#address", "Enter");
  await untilReady(page);
  await page.waitForFunction(() => !location.search.includes("30000"));
  assert.doesNotMatch(page.url(), /s3cret/);
});

test("a changed file is not mixed with the old, and opens again", async () => {
  await open(sending(map, { ETag: '"old"' }));
  await untilReady(page);
  home.answerMap = sending(map, { ETag: '"new"' });
  await page.keyboard.press("3");
  await page.waitForSelector("[data-state=failed]");
  assert.match(await untilFailed(page), /changed on the server/);
  await page.click("#retry");
  await untilReady(page);
});

test("replies that are cut short cost detail only until they stop", async () => {
  await open(sending(map));
  await untilReady(page);
  home.answerMap = (request, reply) => {
    const end = reply.end.bind(reply);
    reply.end = (bytes) => end(bytes.subarray(1));
    sendRange(request, reply, map);
  };
  await page.keyboard.press("3");
  await page.getByText(/drawn coarsely.*cut short/).waitFor();
  home.answerMap = sending(map);
  await untilReady(page);
  assert.equal(await page.textContent("#trouble"), "");
});

test("a dropped file is read by slices", async () => {
  await open(answering(404));
  await untilFailed(page);
  await page.setInputFiles("#file", `${scratch}/map.terrain`);
  await untilReady(page);
  const session = await page.context().newCDPSession(page);
  writeFileSync(`${scratch}/höhe 山.terrain`, map);
  const data = { items: [], files: [`${scratch}/höhe 山.terrain`], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
  await page.waitForSelector("#map-name:text('höhe 山.terrain')", { state: "attached" });
  await untilReady(page);
  const megabytes = parseFloat(await page.textContent("#fetched"));
  assert.ok(megabytes > 0 && megabytes < map.length / 1e6, `${megabytes} MB`);
});
