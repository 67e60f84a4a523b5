/** What does not change while a shard runs. Distances are metres, and a cell is one metre. */

import { factionColours } from "../palette.js";
import { buffer, inflated } from "./api.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {[number, number]} Pair
 * @typedef {{name: string, shape: "point" | "area" | "line", points: Pair[], centre: Pair}} Landmark
 *
 * @typedef {object} Atlas
 * @property {string} run differs each time the server starts
 * @property {string} shard
 * @property {number} tick_rate
 * @property {{name: string, width: number, height: number}} world
 * @property {Uint16Array} cells row by row: ground * 2 + blocked
 * @property {string[]} grounds
 * @property {Landmark[]} landmarks
 * @property {string[]} factions
 * @property {string[]} colours by faction
 * @property {string[]} archetypes
 * @property {("front" | "support" | "ward")[]} roles by archetype
 * @property {string[]} intents
 * @property {boolean[]} heals by ability
 * @property {string[]} layers
 * @property {{x: Float32Array, y: Float32Array}} zones
 * @property {number} zone_size
 */

/** @param {any} body of /api/world @returns {Promise<Atlas>} */
export async function readAtlas(body) {
  return {
    ...body,
    cells: new Uint16Array(await inflated(body.cells)),
    colours: factionColours(body),
    zones: { x: new Float32Array(buffer(body.zones.x)), y: new Float32Array(buffer(body.zones.y)) },
  };
}

/** @param {Point} from @param {Point} to */
export const distance = (from, to) => Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
