/** The one module that talks to the server. It keeps the clock, renews the session and retries what is safe. */

import { showConnection } from "./notices.js";
import { onWake, setServerTime, sleep } from "./time.js";

const PATIENCE_MS = 10_000;
const BRIEF_SECONDS = 5;
const TRIES_AT_A_FAILING_SERVER = 4;

/** A refusal or a failure. `message` is fit to show; `body` is the whole problem, with `run` on a 409. */
export class Problem extends Error {
  /**
   * @param {number} status 0 when nothing answered
   * @param {any} body
   */
  constructor(status, body) {
    super(body?.detail ?? "The tavern is having trouble. Nothing is lost: try again in a moment.");
    this.status = status;
    /** @type {string} */
    this.code = body?.code ?? "server_error";
    this.body = body ?? {};
  }
}

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal] stops the request and its retries, which then rejects with an AbortError
 * @property {boolean} [repeatable] whether sending it twice is harmless. By default a GET is, and so is a body
 *   with a `version` or a `request_id`. Such a request is retried for as long as the network is down.
 */

/** @type {(path: string, options?: Options) => Promise<any>} */
export const get = (path, options) => call("GET", path, undefined, options);

/**
 * Null if there is no such thing, or none that this player may see.
 * @param {string} path
 * @param {AbortSignal} signal
 */
export const getIfThere = (path, signal) =>
  get(path, { signal }).catch((error) => {
    if (error instanceof Problem && error.status === 404) return null;
    throw error;
  });

/** @type {(path: string, body?: object, options?: Options) => Promise<any>} */
export const post = (path, body = {}, options = {}) => call("POST", path, body, options);

/**
 * @param {string} method
 * @param {string} path under /api
 * @param {object} [body]
 * @param {Options} [options]
 * @returns {Promise<any>} the reply's JSON, or null if it has none
 */
export async function call(method, path, body, { signal, repeatable } = {}) {
  repeatable ??= !body || "version" in body || "request_id" in body;
  const request = Symbol();
  let renewed = path === "/session";
  let failures = 0;
  try {
    for (let tries = 0; ; tries++) {
      const { status, json, retryAfter } = await send(method, path, body, signal);
      if (status >= 200 && status < 300) return json;
      if (status === 401 && !renewed) {
        renewed = true;
        await openSession();
        continue;
      }
      // A brief 429 is the gateway's throttle. A long one is a daily limit, which waiting here cannot cure.
      const passing = status >= 500 || (status === 429 && !(retryAfter > BRIEF_SECONDS));
      const worthAnotherTry = status === 0 || (passing && ++failures < TRIES_AT_A_FAILING_SERVER);
      if (!repeatable || !worthAnotherTry) throw new Problem(status, json);
      showConnection(request, status === 0 ? "No connection. Retrying…" : "The tavern is busy. Retrying…");
      await backOff(Math.min(retryAfter * 1000 || 300 * 2 ** tries, BRIEF_SECONDS * 1000));
    }
  } finally {
    showConnection(request, null);
  }
}

/** @type {Promise<import("./types.js").Me> | null} */
let opening = null;

/** Keeps the cookie's player or makes a visitor. Callers share one request, so that they share one visitor. */
export function openSession() {
  opening ??= post("/session", {}, { repeatable: true }).finally(() => {
    opening = null;
  });
  return opening;
}

/** Sixteen random hex digits: a request's id, or a seed. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * @param {string} method
 * @param {string} path
 * @param {object | undefined} body
 * @param {AbortSignal | undefined} signal
 */
async function send(method, path, body, signal) {
  signal?.throwIfAborted();
  const attempt = new AbortController();
  const sentAt = Date.now();
  sleep(PATIENCE_MS, attempt.signal).then(() => attempt.abort());
  signal?.addEventListener("abort", () => attempt.abort(), { signal: attempt.signal });
  try {
    const reply = await fetch(`/api${path}`, {
      method,
      signal: attempt.signal,
      ...(body && { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } }),
    });
    const { status, headers } = reply;
    // A reply tells an old time if it sat in a cache, or waited while the device slept.
    const old = headers.get("Cache-Control")?.includes("public") || Date.now() - sentAt > PATIENCE_MS;
    if (!old) setServerTime(headers.get("Server-Time") ?? "");
    const json = status !== 204 && headers.get("Content-Type")?.includes("json") ? await reply.json() : null;
    return { status, json, retryAfter: Number(headers.get("Retry-After")) };
  } catch {
    signal?.throwIfAborted();
    return { status: 0, json: { code: "offline", detail: "No connection. Check it and try again." }, retryAfter: 0 };
  } finally {
    attempt.abort();
  }
}

/** @param {number} ms */
async function backOff(ms) {
  const waiting = new AbortController();
  onWake(waiting.signal, () => waiting.abort());
  await sleep(ms, waiting.signal);
  waiting.abort();
}
