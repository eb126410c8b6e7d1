// Where a map's bytes come from: ranges of a URL, or slices of the user's own file.

/**
 * @typedef {object} MapSource
 * @property {string} name For people.
 * @property {string | null} address What opens it again from a link, if anything does.
 * @property {() => MapSource} again The same map, as it is now.
 * @property {(offset: number, count: number, signal: AbortSignal) => Promise<Slice>} read
 *
 * @typedef {{bytes: Uint8Array, fileLength: number}} Slice Short only at the file's end.
 * @typedef {"failed" | "refused" | "changed"} Outcome Only "failed" is worth another try soon.
 */

const STALL_SECONDS = 20;

export class ReadError extends Error {
  /** @param {Outcome} outcome @param {string} message */
  constructor(outcome, message) {
    super(message);
    this.outcome = outcome;
  }
}

/** @param {File} file @returns {MapSource} */
export function fileSource(file) {
  return {
    name: file.name,
    address: null,
    again: () => fileSource(file),
    async read(offset, count) {
      try {
        const bytes = new Uint8Array(await file.slice(offset, offset + count).arrayBuffer());
        return { bytes, fileLength: file.size };
      } catch {
        throw offset > 0
          ? new ReadError("changed", "The file has changed or moved since it was chosen.")
          : new ReadError("refused", "The browser cannot read it. Choose the file again.");
      }
    },
  };
}

/** Browsers tell a script nothing of why a request failed, so ask in a way that needs no consent.
 * @param {URL} url @param {AbortSignal} signal @returns {Promise<ReadError>} */
async function explainSilence(url, signal) {
  if (location.protocol === "https:" && url.protocol === "http:")
    return new ReadError("refused", "A page on https may not read from http. Use an https address.");
  const answers =
    url.origin !== location.origin &&
    (await fetch(url, { method: "HEAD", mode: "no-cors", cache: "no-store", signal }).then(
      () => true,
      () => false,
    ));
  return answers
    ? new ReadError(
        "failed",
        `${url.host} answers, but does not let this page read the reply (CORS). ` +
          `It must send the header "Access-Control-Allow-Origin: ${location.origin}".`,
      )
    : new ReadError("failed", `${url.host} cannot be reached. Check the address and the network.`);
}

/** @param {number} status @returns {ReadError} */
function explainStatus(status) {
  if (status === 200)
    return new ReadError(
      "refused",
      "The server ignores range requests, and would send the whole file. " +
        "Use a server that honours them, or download the file and drop it on this page.",
    );
  if (status === 404 || status === 410)
    return new ReadError("refused", `The server has no such file (HTTP ${status}).`);
  if (status === 401 || status === 403)
    return new ReadError("refused", `The server denies access to it (HTTP ${status}).`);
  const passing = status >= 500 || status === 408 || status === 429;
  return new ReadError(passing ? "failed" : "refused", `The server answered HTTP ${status}.`);
}

/** Takes up to `count` bytes of the body, and calls `moved` whenever some come.
 * @param {Response} reply @param {number} count @param {() => void} moved
 * @returns {Promise<Uint8Array>} */
async function takeBody(reply, count, moved) {
  const bytes = new Uint8Array(count);
  const reader = reply.body?.getReader();
  let filled = 0;
  for (let part; (part = (await reader?.read().catch(() => null))?.value); filled += part.length) {
    if (filled + part.length > count)
      throw new ReadError("refused", "The server sent more bytes than were asked for.");
    bytes.set(part, filled);
    moved();
  }
  return bytes.subarray(0, filled);
}

/** Nothing in the tiles of such a map ties them to it. @param {Uint8Array} start
 * @returns {boolean} */
function isVersion1(start) {
  return String.fromCharCode(...start.subarray(0, 9)) === "\x89TERRAIN\x01";
}

/** @implements {MapSource} */
class UrlSource {
  /** @type {{length: number, tag: string | null, date: string | null} | null} */
  #version = null;
  #url;

  /** @param {string | null} address @param {URL} url */
  constructor(address, url) {
    this.address = address;
    this.name = url.pathname.split("/").pop() || url.host;
    this.#url = url;
  }

  /** @returns {MapSource} */
  again() {
    return new UrlSource(this.address, this.#url);
  }

  /** The browser's cache could hold an older file's ranges.
   * @param {RequestInit & {signal: AbortSignal}} request @returns {Promise<Response>} */
  async #ask(request) {
    try {
      return await fetch(this.#url, { ...request, cache: "no-store" });
    } catch {
      throw await explainSilence(this.#url, request.signal);
    }
  }

  /** Another origin's Content-Range is hidden unless the server exposes it.
   * @param {AbortSignal} signal @returns {Promise<number>} */
  async #askLength(signal) {
    const reply = await this.#ask({ method: "HEAD", signal });
    const length = Number(reply.headers.get("Content-Length"));
    if (reply.ok && length > 0) return length;
    throw new ReadError(
      "refused",
      "The server does not tell the file's length. It must send the header " +
        '"Access-Control-Expose-Headers: Content-Range, ETag".',
    );
  }

  /** @param {Response} reply @param {number} offset @param {AbortSignal} signal
   * @returns {Promise<number>} The file's length. */
  async #checkVersion(reply, offset, signal) {
    const range = /^bytes (\d+)-\d+\/(\d+)$/.exec(reply.headers.get("Content-Range") ?? "");
    if (range && Number(range[1]) !== offset)
      throw new ReadError("refused", "The server sent another range than was asked for.");
    const length = range ? Number(range[2]) : this.#version?.length;
    const now = {
      length: length ?? (await this.#askLength(signal)),
      tag: reply.headers.get("ETag")?.replace(/^W\//, "") ?? null,
      date: reply.headers.get("Last-Modified"),
    };
    const first = (this.#version ??= now);
    const same = first.tag && now.tag ? first.tag === now.tag : first.date === now.date;
    if (!same || first.length !== now.length) throw this.#changed();
    return now.length;
  }

  /** @returns {ReadError} */
  #changed() {
    return new ReadError("changed", "The file has changed on the server since it was opened.");
  }

  /** @param {number} offset @param {number} count @param {AbortSignal} signal
   * @param {() => void} moved @returns {Promise<Slice>} */
  async #fetchRange(offset, count, signal, moved) {
    const headers = { Range: `bytes=${offset}-${offset + count - 1}` };
    const reply = await this.#ask({ headers, signal });
    const nothing = reply.status === 200 && reply.headers.get("Content-Length") === "0";
    if (reply.status === 416 || nothing) {
      if (this.#version) throw this.#changed();
      return { bytes: new Uint8Array(), fileLength: 0 };
    }
    if (reply.status === 200 && reply.headers.get("Content-Type")?.startsWith("text/html"))
      throw new ReadError("refused", "The server sent a web page, and not a .terrain file.");
    if (reply.status !== 206) throw explainStatus(reply.status);
    const fileLength = await this.#checkVersion(reply, offset, signal);
    const bytes = await takeBody(reply, count, moved);
    if (bytes.length !== Math.min(count, fileLength - offset))
      throw new ReadError("failed", "The server's reply was cut short.");
    if (offset === 0 && isVersion1(bytes) && !this.#version?.tag && !this.#version?.date)
      throw new ReadError(
        "refused",
        "The server shows this page no ETag or Last-Modified, so a change to the file would go " +
          "unnoticed. Have it send one, or bake the map again with this release.",
      );
    return { bytes, fileLength };
  }

  /** @param {number} offset @param {number} count @param {AbortSignal} signal
   * @returns {Promise<Slice>} */
  async read(offset, count, signal) {
    const request = new AbortController();
    signal.addEventListener("abort", () => request.abort());
    let timer = 0;
    const moved = () => {
      clearTimeout(timer);
      timer = setTimeout(() => request.abort(), 1000 * STALL_SECONDS);
    };
    moved();
    try {
      return await this.#fetchRange(offset, count, request.signal, moved);
    } catch (error) {
      const stalled = request.signal.aborted;
      // Or a server that ignores ranges would go on sending the whole file.
      request.abort();
      throw stalled
        ? new ReadError("failed", `The server has sent nothing for ${STALL_SECONDS} s.`)
        : error;
    } finally {
      clearTimeout(timer);
    }
  }
}

/** A query may be a signature, so one that was typed stays out of links and the browser's history.
 * @param {string} address Absolute, or from the page's own. @param {boolean} typed
 * @returns {MapSource} */
export function urlSource(address, typed = false) {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : null;
  if (!url || !["http:", "https:"].includes(url.protocol))
    throw new Error(`"${address}" is not an http or https address.`);
  if (url.username || url.password)
    throw new Error("Browsers do not fetch an address that holds a name or a password.");
  return new UrlSource(typed && url.search ? null : address, url);
}
