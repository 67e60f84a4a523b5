/** Where the fighting is: recent strikes, gathered into places that warm up and cool down. */

import { distance } from "./atlas.js";

export const FIGHT_RADIUS_M = 10;
const GATHERS_WITHIN_M = 18;
const PLACED_BY_LAST = 10; // strikes, so that it keeps up with a running fight
const MOST_HEEDED = 400; // strikes of one scene
const MOST_KEPT = 60;
const HALF_LIFE_MS = 2000;
const OVER_AFTER_MS = 3500;

/** @typedef {{x: number, y: number, heat: number, struckMs: number}} Fight */

export class Fights {
  /** @type {Fight[]} hottest first */
  all = [];
  #cooledMs = 0;

  /** @param {import("./scene.js").Scene} scene */
  observe(scene) {
    const kept = 0.5 ** ((scene.arrivedMs - this.#cooledMs) / HALF_LIFE_MS);
    this.#cooledMs = scene.arrivedMs;
    for (const fight of this.all) fight.heat *= kept;
    if (scene.isAJump) this.all = [];
    for (const { x, y, heals } of scene.strikes.slice(0, MOST_HEEDED)) {
      if (!heals) this.#add({ x, y }, scene.arrivedMs);
    }
    this.all = this.all
      .filter((fight) => scene.arrivedMs - fight.struckMs < OVER_AFTER_MS)
      .sort((one, other) => other.heat - one.heat)
      .slice(0, MOST_KEPT);
  }

  /** @param {import("./atlas.js").Point} place @param {number} nowMs */
  #add(place, nowMs) {
    const fight = this.all.find((each) => distance(each, place) < GATHERS_WITHIN_M);
    if (!fight) {
      this.all.push({ ...place, heat: 1, struckMs: nowMs });
      return;
    }
    fight.heat += 1;
    const pull = 1 / Math.min(fight.heat, PLACED_BY_LAST);
    fight.x += (place.x - fight.x) * pull;
    fight.y += (place.y - fight.y) * pull;
    fight.struckMs = nowMs;
  }
}
