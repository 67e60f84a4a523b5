/** The war at large: who holds each site, and where each army is bound. */

import { distance } from "../data/atlas.js";
import { spaced } from "../words.js";
import { drawMarch, drawSite } from "./symbols.js";

const ARRIVED_M = 14;
const UNTIL_SCALE = 9; // any closer, each squad's own arrow says more
const MOST_NAMED = 14;

/**
 * @typedef {import("../data/atlas.js").Point} Point
 * @typedef {object} Theatre
 * @property {number[]} living by faction
 * @property {(Point & {name: string, radius: number, owner: number, besieger: number})[]} sites
 * @property {{faction: number, id: number, name: string, heads: number, from: Point, to: Point}[]} armies
 */

/** @param {import("./canvas.js").Frame} frame */
export function drawSites({ pen, camera, atlas, theatre }) {
  for (const site of theatre.sites) {
    const radius = Math.max(site.radius * camera.scale, 7);
    if (site.owner < 0 || !camera.sees(site.x, site.y, radius)) continue;
    const [owner, besieger] = [site.owner, site.besieger].map((it) => atlas.colours[it]);
    drawSite(pen, camera.toScreen(site), radius, owner, besieger);
  }
}

/** @param {import("./canvas.js").Frame} frame */
export function drawArmies({ pen, camera, atlas, theatre, labels }) {
  if (camera.scale >= UNTIL_SCALE) return;
  const marching = theatre.armies.filter(({ from, to }) => distance(from, to) > ARRIVED_M);
  marching.sort((one, other) => other.heads - one.heads);
  marching.forEach(({ faction, id, name, heads, from, to }, rank) => {
    const colour = atlas.colours[faction];
    const width = Math.min(2 + Math.sqrt(heads), 12);
    const middle = drawMarch(pen, camera.toScreen(from), camera.toScreen(to), colour, width);
    if (rank >= MOST_NAMED || distance(from, to) * camera.scale < 70) return;
    const text = spaced(name);
    labels.add({
      key: `army ${faction} ${id}`,
      text,
      style: "squad",
      colour,
      ...middle,
      gap: width,
    });
  });
}
