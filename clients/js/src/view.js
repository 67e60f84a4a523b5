/** Those in view, now and for the last second, so that they can be drawn between snapshots. */

/** @import {Entity, Snapshot} from "./messages.js" */

const KEPT = 20;
const DELAY_TICKS = 2; // so that there is nearly always a later snapshot to move toward
const SMOOTHING = 0.1;
const RESET_TICKS = 10;

export class View {
  /** @type {Map<number, Entity>} Each entity is updated in place. */
  entities = new Map();
  /** @type {Record<string, number>} The tick when each of the player's abilities is ready. */
  cooldowns = {};
  tick = 0;
  ack = 0;
  energy = 0;
  speed = 0;

  /** @type {{tick: number, spots: Map<number, [number, number]>}[]} newest first */
  #past = [];
  #offset = 0;
  #tickRate;

  /** @param {number} tickRate */
  constructor(tickRate) {
    this.#tickRate = tickRate;
  }

  /** @param {Snapshot} snapshot */
  apply({ tick, ack, energy, speed, leave, enter, change, cooldowns }) {
    Object.assign(this, {
      tick,
      ack,
      energy,
      speed,
      cooldowns: { ...this.cooldowns, ...cooldowns },
    });
    for (const id of leave) {
      this.entities.delete(id);
      for (const { spots } of this.#past) spots.delete(id); // one who enters again at once has not walked there
    }
    for (const entity of enter) this.entities.set(entity.id, entity);
    for (const fields of change) Object.assign(this.entities.get(fields.id) ?? {}, fields);

    const spots = new Map();
    for (const { id, x, y } of this.entities.values()) spots.set(id, [x, y]);
    if (tick === this.#past[0]?.tick) {
      // The world is paused. Drawing runs on to this tick and waits there, so nobody slides back.
      this.#past[0] = { tick, spots };
      this.#offset = Math.min(this.#offset, tick + DELAY_TICKS - this.#clock());
      return;
    }
    this.#past = [{ tick, spots }, ...this.#past.slice(0, KEPT - 1)];
    const error = tick - this.#clock() - this.#offset;
    this.#offset += Math.abs(error) > RESET_TICKS ? error : error * SMOOTHING;
  }

  #clock() {
    return (performance.now() / 1000) * this.#tickRate;
  }

  /**
   * Where to draw someone in view: by default, where they were two ticks ago.
   * @param {number} id
   * @returns {{x: number, y: number} | undefined}
   */
  position(id, atTick = this.#clock() + this.#offset - DELAY_TICKS) {
    const entity = this.entities.get(id);
    if (!entity) return undefined;
    let [laterTick, x, y] = [this.tick, entity.x, entity.y];
    for (const { tick, spots } of this.#past) {
      const spot = spots.get(id);
      if (!spot || laterTick <= atTick) break;
      const share = Math.min((laterTick - atTick) / Math.max(laterTick - tick, 1), 1);
      [laterTick, x, y] = [tick, x + (spot[0] - x) * share, y + (spot[1] - y) * share];
    }
    return { x, y };
  }
}
