/** Those in view at one tick, as columns, and where to draw them on the way there from the last. */

import { buffer, bytes, floats } from "./api.js";

const FASTEST_M_PER_S = 30; // anything faster was put there, and should not be seen to slide
const JUMP_TICKS = 400; // more than passes between two scenes at any speed

/**
 * @typedef {import("./atlas.js").Point} Point
 * @typedef {Point & {source: number, target: number, heals: boolean}} Strike between two ids
 * @typedef {Point & {id: number, faction: number, alive: number, to: Point, goal: string | null,
 *   play: string | null, routed: boolean}} Squad
 * @typedef {{x: Uint16Array, y: Uint16Array, faction: Uint8Array, inSquad: Uint8Array,
 *   aMetre: number}} Dots a crowd too great to show one by one
 */

export class Scene {
  tick = 0;
  arrivedMs = performance.now();

  /** @param {any} answers @param {import("./atlas.js").Atlas} atlas @param {Scene} [previous] */
  constructor({ tick, scene }, atlas, previous) {
    const { entities, dots } = scene;
    const elapsed = tick - (previous?.tick ?? -JUMP_TICKS - 1);
    this.tick = tick;
    this.isAJump = elapsed < 0 || elapsed > JUMP_TICKS;
    this.id = new Float64Array(buffer(entities.id));
    this.health = floats(entities.health);
    this.archetype = new Int16Array(buffer(entities.archetype));
    this.faction = new Int16Array(buffer(entities.faction));
    this.intent = new Int16Array(buffer(entities.intent));
    this.squad = new Int32Array(buffer(entities.squad));
    this.retreating = bytes(entities.retreating);
    /** Where its formation would have each stand, or NaN. */
    this.slot = { x: floats(entities.slot_x), y: floats(entities.slot_y) };
    this.count = this.id.length;
    /** @type {Map<number, number>} by id */
    this.rows = new Map(Array.from(this.id, (id, row) => [id, row]));
    this.squads = readSquads(scene.squads, atlas);
    /** @type {Map<number, string>} names by id */
    this.players = new Map(scene.players);
    /** @type {{id: number, way: [number, number][]}[]} */
    this.flanks = scene.flanks;
    /** @type {{id: number, text: string}[]} */
    this.barks = scene.barks;
    this.strikes = readStrikes(scene.strikes, atlas.heals);
    /** @type {Dots | null} */
    this.dots = dots && {
      x: new Uint16Array(buffer(dots.x)),
      y: new Uint16Array(buffer(dots.y)),
      faction: bytes(dots.faction),
      inSquad: bytes(dots.in_squad),
      aMetre: dots.a_metre,
    };

    this.to = { x: floats(entities.x), y: floats(entities.y) };
    this.from = { x: this.to.x.slice(), y: this.to.y.slice() };
    // A little longer than the wait for the next scene, so that nobody stops between two.
    this.glideMs = previous ? Math.min(1.2 * (this.arrivedMs - previous.arrivedMs), 600) : 1;
    if (previous && !this.isAJump) this.#setOutFrom(previous, (elapsed + 1) / atlas.tick_rate);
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

  /** @param {number} id @returns {Point | undefined} */
  placeOf(id) {
    const row = this.rows.get(id);
    return row === undefined ? undefined : this.place(row);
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
}

/** @param {Record<string, string>} packed @param {import("./atlas.js").Atlas} atlas
 * @returns {Map<number, Squad>} by id */
function readSquads(packed, { goals, plays }) {
  const of = Object.fromEntries(Object.entries(packed).map(([name, it]) => [name, floats(it)]));
  return new Map(
    Array.from(of.id, (id, at) => [
      id,
      {
        id,
        faction: of.faction[at],
        alive: of.alive[at],
        x: of.x[at],
        y: of.y[at],
        to: { x: of.goal_x[at], y: of.goal_y[at] },
        goal: goals[of.goal[at]] ?? null,
        play: plays[of.play[at]] ?? null,
        routed: of.routed[at] > 0,
      },
    ]),
  );
}

/** One for each source: a fast weapon lands several times between two scenes.
 * @param {any} columns @param {boolean[]} heals @returns {Strike[]} */
function readStrikes(columns, heals) {
  const [sources, targets] = [columns.source, columns.target].map(
    (ids) => new Float64Array(buffer(ids)),
  );
  const [xs, ys, abilities] = [
    floats(columns.x),
    floats(columns.y),
    new Int16Array(buffer(columns.ability)),
  ];
  const bySource = new Map();
  sources.forEach((source, at) => {
    bySource.set(source, {
      source,
      target: targets[at],
      x: xs[at],
      y: ys[at],
      heals: heals[abilities[at]],
    });
  });
  return [...bySource.values()];
}
