/** Requests to the admin API, and the encodings it answers in. */

import { keptToken } from "./token.js";

const PATIENCE_MS = 10_000;

export class Refused extends Error {}
export class Unreachable extends Error {}

/** @param {string} path under /api @param {AbortSignal} signal @returns {Promise<any>} */
export async function get(path, signal) {
  const token = keptToken() ?? "";
  // fetch() throws on a header it cannot encode, which would look like an outage.
  if (!/^[ -\xff]+$/.test(token)) throw new Refused();
  let response;
  try {
    response = await fetch(`api/${path}`, {
      headers: { Authorization: `Bearer ${token}` },
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    if (response.ok) return await response.json();
  } catch {
    throw new Unreachable("The server is not answering.");
  }
  if (response.status === 401) throw new Refused();
  throw new Unreachable(`The server answered with error ${response.status}.`);
}

/** @param {string} base64 */
export function buffer(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes.buffer;
}

/** @param {string} base64 of zlib data */
export function inflated(base64) {
  const packed = new Blob([buffer(base64)]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}
