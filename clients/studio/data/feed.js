/** Polls a shard, one request at a time, and starts over whenever it goes away or restarts. */

import { buffer, get, Refused, Unreachable } from "./api.js";
import { readAtlas } from "./atlas.js";
import { Scene } from "./scene.js";

const SCENE_MS = 100;
const UNITS_AT_FULL_RATE = 5000; // each scene is built between two of the shard's ticks
const SLOW_MS = 1000; // for status and influence, and for scenes that nobody is looking at
const RETRY_MS = 1500;

/**
 * @typedef {{tick: number, tick_ms: number, npcs: number, npcs_alive: number, players: number,
 *   deaths: number}} Status
 * @typedef {Map<string, Float32Array>} Influence by faction's name, then by zone
 *
 * @typedef {object} Watcher
 * @property {(scene: Scene) => void} showScene
 * @property {(status: Status) => void} showStatus
 * @property {string} layer the influence it wants, or ""
 * @property {(influence: Influence) => void} showInfluence
 *
 * @typedef {object} Host
 * @property {(atlas: import("./atlas.js").Atlas) => Watcher} connected
 * @property {(reason: string) => void} disconnected
 * @property {() => void} refused
 */

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs until the token is refused or `signal` aborts.
 * @param {Host} host @param {AbortSignal} signal */
export async function runFeed(host, signal) {
  while (!signal.aborted) {
    try {
      const atlas = await readAtlas(await get("world", signal));
      signal.throwIfAborted();
      await pollUntilRestart(atlas, host.connected(atlas), signal);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Refused) return host.refused();
      if (!(error instanceof Unreachable)) reportError(error);
      host.disconnected(error instanceof Unreachable ? error.message : "This page hit an error.");
      await sleep(RETRY_MS);
    }
  }
}

/** @param {import("./atlas.js").Atlas} atlas @param {Watcher} watcher @param {AbortSignal} signal */
async function pollUntilRestart(atlas, watcher, signal) {
  /** @type {Scene | undefined} */
  let scene;
  let [lastNews, slowDueMs, layer] = [0, 0, ""];
  for (;;) {
    const startedMs = performance.now();
    const body = await get(`scene?after_tick=${scene?.tick ?? 0}&after_news=${lastNews}`, signal);
    if (body.run !== atlas.run) return;
    scene = new Scene(body, atlas, scene);
    lastNews = scene.news.at(-1)?.seq ?? lastNews;
    watcher.showScene(scene);

    if (startedMs >= slowDueMs || layer !== watcher.layer) {
      slowDueMs = startedMs + SLOW_MS;
      watcher.showStatus(await get("status", signal));
      layer = watcher.layer;
      const influence = layer && (await getInfluence(layer, signal));
      if (influence && layer === watcher.layer) watcher.showInfluence(influence);
    }
    const periodMs = SCENE_MS * Math.max(scene.count / UNITS_AT_FULL_RATE, 1);
    await sleep(startedMs + Math.max(periodMs, document.hidden ? SLOW_MS : 0) - performance.now());
  }
}

/** @param {string} layer @param {AbortSignal} signal @returns {Promise<Influence>} */
async function getInfluence(layer, signal) {
  const { factions } = await get(`influence/${encodeURIComponent(layer)}`, signal);
  return new Map(
    Object.entries(factions).map(([name, values]) => [name, new Float32Array(buffer(values))]),
  );
}
