/** Everyone at one tick, as columns, and where to draw them on the way there from the last. */

import { buffer } from "./api.js";

const FASTEST_M_PER_S = 30; // anything faster was put there, and should not be seen to slide

/**
 * @typedef {{source: number, target: number, heals: boolean}} Strike between two rows
 * @typedef {{id: number, faction: number, alive: number, x: number, y: number, goal_x: number,
 *   goal_y: number, goal: string | null, play: string | null, routed: boolean}} Squad
 * @typedef {{seq: number, tick: number, giver: string | null, text: string, faction: string,
 *   x: number, y: number}} News
 */

export class Scene {
  tick = 0;
  arrivedMs = performance.now();

  /**
   * @param {any} body of /api/scene
   * @param {import("./atlas.js").Atlas} atlas
   * @param {Scene} [previous]
   */
  constructor({ tick, entities, strikes, squads, players, news }, atlas, previous) {
    this.tick = tick;
    this.id = new Float64Array(buffer(entities.id));
    this.health = new Float32Array(buffer(entities.health));
    this.archetype = new Int16Array(buffer(entities.archetype));
    this.faction = new Int16Array(buffer(entities.faction));
    this.intent = new Int16Array(buffer(entities.intent));
    this.squad = new Int32Array(buffer(entities.squad));
    this.retreating = new Uint8Array(buffer(entities.retreating));
    this.count = this.id.length;
    /** @type {Map<number, number>} by id */
    this.rows = new Map();
    this.id.forEach((id, row) => this.rows.set(id, row));
    /** @type {Map<number, Squad>} by id */
    this.squads = new Map(squads.map((/** @type {Squad} */ squad) => [squad.id, squad]));
    /** @type {Map<number, string>} names by id */
    this.players = new Map(players.map((/** @type {any} */ player) => [player.id, player.name]));
    /** @type {News[]} */
    this.news = news;
    this.strikes = this.#readStrikes(strikes, atlas.heals);

    this.to = { x: new Float32Array(buffer(entities.x)), y: new Float32Array(buffer(entities.y)) };
    this.from = { x: this.to.x.slice(), y: this.to.y.slice() };
    // A little longer than the wait for the next scene, so that nobody stops between two.
    this.glideMs = previous ? Math.min(1.2 * (this.arrivedMs - previous.arrivedMs), 1000) : 1;
    if (previous) this.#setOutFrom(previous, (tick - previous.tick + 1) / atlas.tick_rate);
    this.x = this.from.x.slice();
    this.y = this.from.y.slice();
  }

  /** Bring `x` and `y` up to a frame's time. @param {number} nowMs */
  advance(nowMs) {
    const share = Math.min(Math.max((nowMs - this.arrivedMs) / this.glideMs, 0), 1);
    const { from, to, x, y } = this;
    for (let row = 0; row < this.count; row++) {
      x[row] = from.x[row] + (to.x[row] - from.x[row]) * share;
      y[row] = from.y[row] + (to.y[row] - from.y[row]) * share;
    }
  }

  /** @param {number} row */
  place(row) {
    return { x: this.x[row], y: this.y[row] };
  }

  /** @param {number} row */
  isAlive(row) {
    return this.health[row] > 0;
  }

  /** @param {Scene} previous @param {number} elapsedS */
  #setOutFrom(previous, elapsedS) {
    previous.advance(this.arrivedMs);
    for (let row = 0; row < this.count; row++) {
      const before = previous.rows.get(this.id[row]);
      if (before === undefined) continue;
      const dx = this.to.x[row] - previous.to.x[before];
      const dy = this.to.y[row] - previous.to.y[before];
      if (dx * dx + dy * dy > (FASTEST_M_PER_S * elapsedS) ** 2) continue;
      this.from.x[row] = previous.x[before];
      this.from.y[row] = previous.y[before];
    }
  }

  /** One for each source: a fast weapon lands several times between two scenes.
   * @param {any} columns @param {boolean[]} heals @returns {Strike[]} */
  #readStrikes(columns, heals) {
    const targets = new Float64Array(buffer(columns.target));
    const abilities = new Int16Array(buffer(columns.ability));
    const bySource = new Map();
    new Float64Array(buffer(columns.source)).forEach((id, index) => {
      const [source, target] = [this.rows.get(id), this.rows.get(targets[index])];
      if (source === undefined || target === undefined) return;
      bySource.set(source, { source, target, heals: heals[abilities[index]] });
    });
    return [...bySource.values()];
  }
}
