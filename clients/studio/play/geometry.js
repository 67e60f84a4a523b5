/** Metres, with x east and y south. */

/** @typedef {{x: number, y: number}} Point */

const BEARINGS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];

/** @param {Point} from @param {Point} to */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** Radians from east, through south. @param {Point} from @param {Point} to */
export const heading = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

/** @param {number} degrees */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** Such as "40 m NE". @param {Point} from @param {Point} to */
export function way(from, to) {
  const eighth = Math.round(heading(from, to) / (Math.PI / 4));
  return `${Math.round(distance(from, to))} m ${BEARINGS.at(eighth)}`;
}

/** @template {Point} T @param {Point} from @param {Iterable<T>} places */
export const nearestFirst = (from, places) =>
  [...places].sort((one, other) => distance(from, one) - distance(from, other));
