/** What only an edit changes. Distances are metres, and a cell is one metre. */

import { factionColours } from "../palette.js";
import { floats, inflated } from "./api.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {[number, number]} Pair
 * @typedef {{name: string, shape: "point" | "area" | "line", points: Pair[], centre: Pair}} Landmark
 *
 * @typedef {object} Atlas
 * @property {string} edition differs with each edit
 * @property {string} map differs with each edit of the map
 * @property {number} tick_rate
 * @property {number} view how far a player sees
 * @property {{name: string, width: number, height: number}} world
 * @property {Uint16Array} cells row by row: ground * 2 + blocked
 * @property {string[]} grounds
 * @property {Landmark[]} landmarks
 * @property {import("../map/walls.js").Section[]} walls
 * @property {string[]} factions
 * @property {string[]} enemies the players' own
 * @property {string[]} colours by faction
 * @property {Record<string, string[]>} doctrines the goals of each faction that has a strategy
 * @property {string[]} archetypes
 * @property {("front" | "support" | "ward")[]} roles by archetype, as is the next
 * @property {string[]} brain_of
 * @property {Record<string, string[]>} brains the actions of each that is in use
 * @property {Record<string, string[]>} tactics the plays of each
 * @property {string[]} personalities
 * @property {string[]} intents
 * @property {string[]} goals
 * @property {string[]} plays
 * @property {boolean[]} heals by ability
 * @property {string[]} layers
 * @property {{x: Float32Array, y: Float32Array}} zones
 * @property {number} zone_size
 */

/** @param {Atlas | undefined} known @param {any} answers with whatever differs from it
 * @returns {Promise<Atlas>} */
export async function updatedAtlas(known, { edition, atlas, ground }) {
  const decoded = ground && {
    cells: new Uint16Array(await inflated(ground.cells)),
    zones: { x: floats(ground.zones.x), y: floats(ground.zones.y) },
  };
  const whole = { ...known, ...atlas, ...ground, ...decoded, edition };
  return { ...whole, colours: factionColours(whole) };
}

/** @param {Atlas} atlas @param {string | null} faction */
export const colourOf = ({ factions, colours }, faction) =>
  colours[factions.indexOf(faction ?? "")] ?? "#9ba6b2";

/** @param {Atlas} atlas @param {Point} place */
export function canStandAt({ world, cells }, { x, y }) {
  const isOnMap = x >= 0 && y >= 0 && x < world.width && y < world.height;
  return isOnMap && cells[Math.floor(y) * world.width + Math.floor(x)] % 2 === 0;
}

/** @param {Point} from @param {Point} to */
export const distance = (from, to) => Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
