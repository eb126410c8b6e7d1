// A static server on loopback, whose handling of the map a test can replace.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Answers as an object store does. */
export function sendRange(request, reply, bytes, headers = {}) {
  const range = /^bytes=(\d+)-(\d+)$/.exec(request.headers.range ?? "");
  if (!range) return reply.writeHead(200, { "Content-Length": bytes.length, ...headers }).end(bytes);
  const [first, last] = [Number(range[1]), Math.min(Number(range[2]), bytes.length - 1)];
  if (first > last) return reply.writeHead(416, headers).end();
  const place = { "Content-Range": `bytes ${first}-${last}/${bytes.length}` };
  return reply.writeHead(206, { ...place, ...headers }).end(bytes.subarray(first, last + 1));
}

export async function serve(folder) {
  const server = createServer((request, reply) => {
    const name = basename(request.url.split("?")[0]) || "index.html";
    if (name.endsWith(".terrain")) return server.answerMap(request, reply);
    if (!existsSync(`${folder}/${name}`)) return reply.writeHead(404).end();
    reply.writeHead(200, { "Content-Type": TYPES[extname(name)] });
    return reply.end(readFileSync(`${folder}/${name}`));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.origin = `http://127.0.0.1:${server.address().port}`;
  server.stop = () => {
    server.closeAllConnections();
    server.close();
  };
  return server;
}
