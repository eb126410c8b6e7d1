// Runs browser_calls.c.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, newPage, root } from "./browser_session.js";
import { serve } from "./faulty_server.js";

test("each call does its work, or fails with a message", async (context) => {
  const server = await serve(`${root}build-web/bin`);
  const browser = await launch();
  context.after(() => browser.close().finally(server.stop));
  const page = await newPage(browser, { skipped: "none" });
  await page.route(`${server.origin}/`, (route) =>
    route.fulfill({
      contentType: "text/html",
      body: '<canvas id="view"></canvas><script src="test-web-calls.js"></script>',
    }),
  );
  const lines = [];
  page.on("console", (message) => message.type() === "log" && lines.push(message.text()));
  const ended = Promise.race([
    page.waitForEvent("console", (message) => message.text() === "done"),
    page.waitForEvent("pageerror"),
  ]);
  await page.goto(server.origin, { waitUntil: "commit" });
  await ended;
  console.log(lines.join("\n"));
  assert.deepEqual([...lines.filter((line) => !line.startsWith("ok")), ...page.complaints], ["done"]);
});
