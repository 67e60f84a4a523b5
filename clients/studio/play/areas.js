/** The patches of ground on which something is about to land. */

import { distance, heading, radians } from "./geometry.js";

/**
 * @import {Ability, Entity} from "../../js/src/index.js"
 * @import {Point} from "./geometry.js"
 *
 * @typedef {object} Area
 * @property {number} x
 * @property {number} y
 * @property {number} radius
 * @property {number} facing in radians, as is `arc`
 * @property {number} arc
 * @property {boolean} harms the player
 * @property {number} share of its warning that has gone, from 0 to 1
 */

export class Areas {
  /** @type {{area: Area, lands: number, flight: number}[]} in ticks */
  #flying = [];
  #world;

  /** @param {import("./world.js").World} world */
  constructor(world) {
    this.#world = world;
    const { client } = world;
    // A projectile's area stays dangerous after its cast has ended.
    client.on("snapshot", ({ tick, strikes }) => {
      this.#flying = this.#flying.filter(({ lands }) => lands > tick);
      for (const { source, ability, flight, x = 0, y = 0 } of strikes) {
        if (!flight) continue;
        const user = client.entities.get(source ?? -1);
        const area = this.#areaOf(world.lore.abilities[ability], user, { x, y }, 0);
        if (area) this.#flying.push({ area, lands: tick + flight, flight });
      }
    });
    client.on("welcome", () => {
      this.#flying = [];
    });
  }

  get all() {
    const { entities, view } = this.#world.client;
    const cast = [...entities.values()].flatMap((body) => {
      const cast = this.#world.castOf(body);
      return (cast && this.#areaOf(cast.ability, body, cast, cast.share)) ?? [];
    });
    const flying = this.#flying.map(({ area, lands, flight }) => ({
      ...area,
      share: 1 - (lands - view.tick) / flight,
    }));
    return [...cast, ...flying];
  }

  /** @param {Point} spot */
  threaten(spot) {
    return this.all.some(
      (area) =>
        area.harms &&
        distance(area, spot) <= area.radius &&
        Math.cos(heading(area, spot) - area.facing) >= Math.cos(area.arc / 2),
    );
  }

  /** @param {Ability} ability @param {Entity | undefined} user @param {Point} middle
   * @param {number} share @returns {Area | null} */
  #areaOf({ area, aim }, user, { x, y }, share) {
    if (!area) return null;
    const harms = aim === "enemy" && (!user || this.#world.stanceOf(user) === "enemy");
    const [facing, arc] = [radians(user?.facing ?? 0), radians(area.arc)];
    return { x, y, radius: area.radius, facing, arc, harms, share };
  }
}
