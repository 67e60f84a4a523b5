/** Requests to the admin API, and the encodings it answers in. */

import { keptToken } from "./token.js";

const PATIENCE_MS = 120_000; // an edit of a vast map takes a while

/** The token is wrong. */
export class Refused extends Error {}
/** The request is. */
export class Rejected extends Error {}
export class Unreachable extends Error {}

/**
 * @param {string} method @param {string} path under /api @param {object | undefined} body
 * @param {AbortSignal} signal @returns {Promise<any>}
 */
export async function request(method, path, body, signal, patienceMs = PATIENCE_MS) {
  const token = keptToken() ?? "";
  // fetch() throws on a header it cannot encode, which would look like an outage.
  if (!/^[ -\xff]+$/.test(token)) throw new Refused();
  let response, answer;
  try {
    response = await fetch(`api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.any([signal, AbortSignal.timeout(patienceMs)]),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    answer = await (isJson ? response.json() : response.text());
  } catch {
    throw new Unreachable("The server is not answering.");
  }
  if (response.ok) return answer;
  if (response.status === 401) throw new Refused("The token is no longer accepted.");
  const Failure = response.status < 500 ? Rejected : Unreachable;
  throw new Failure(answer.detail ?? `The server answered with error ${response.status}.`);
}

/** @param {string} base64 */
export function buffer(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes.buffer;
}

/** @param {string} base64 */
export const floats = (base64) => new Float32Array(buffer(base64));

/** @param {string} base64 */
export const bytes = (base64) => new Uint8Array(buffer(base64));

/** @param {string} base64 of zlib data */
export function inflated(base64) {
  const packed = new Blob([buffer(base64)]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}
