/** Overlays: from the server's answer to a wash over the ground, and marks over that. */

import { buffer, bytes, floats, inflated } from "../data/api.js";
import { ABOVE, BELOW, FIRE, PAPER } from "../palette.js";
import { channels, circle, fill, newPen, stroke } from "./canvas.js";
import { drawChokepoint, drawGhost } from "./symbols.js";

const MOST_OPAQUE = 0.8;
const IN_SIGHT_S = 1;
export const FOG = { remembered: 0.5, unknown: 0.82 }; // how dark
export const REGION_TINTS = ["#7fb2ff", "#e8e2b0", "#c9a0dc", "#8fd6c8", "#d0d6dc"];
export const DEAD_END_TINT = "#f26a21";

/**
 * @typedef {import("../data/atlas.js").Atlas} Atlas
 * @typedef {object} Wash
 * @property {number} dimming of the ground, from 0 to 1
 * @property {HTMLCanvasElement} [image]
 * @property {number} [metresPerPixel]
 * @property {(frame: import("./canvas.js").Frame) => void} [draw]
 * @property {(place: import("../data/atlas.js").Point) => boolean} [isVeiled]
 */

/** @param {ImageData} image */
function canvasOf(image) {
  const pen = newPen(image.width, image.height);
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}

/** A pixel to each square of the map. A wall can split one into two zones; the stronger shows.
 * @param {Atlas} atlas @param {(zone: number, rgba: number[]) => void} colour fills `rgba` in */
function paintZones({ world, zones, zone_size: size }, colour) {
  const image = new ImageData(Math.ceil(world.width / size), Math.ceil(world.height / size));
  const [{ data, width }, rgba] = [image, [0, 0, 0, 0]];
  for (let zone = 0; zone < zones.x.length; zone++) {
    const at = 4 * (Math.floor(zones.y[zone] / size) * width + Math.floor(zones.x[zone] / size));
    colour(zone, rgba);
    if (rgba[3] > data[at + 3]) for (let part = 0; part < 4; part++) data[at + part] = rgba[part];
  }
  return image;
}

/** @param {Atlas} atlas @param {ImageData} image @returns {Wash} */
const byZone = (atlas, image) => ({
  dimming: 0.55,
  image: canvasOf(image),
  metresPerPixel: atlas.zone_size,
});

/** The factions' hues, mixed by their share of each zone. @param {Atlas} atlas @param {any} answer */
function factions(atlas, { shares }) {
  const roots = Object.values(shares).map(bytes);
  const hues = Object.keys(shares).map((faction) => channels(atlas.colours[Number(faction)]));
  const image = paintZones(atlas, (zone, rgba) => {
    let [total, red, green, blue] = [0, 0, 0, 0];
    for (let line = 0; line < roots.length; line++) {
      const amount = roots[line][zone] ** 2;
      total += amount;
      red += amount * hues[line][0];
      green += amount * hues[line][1];
      blue += amount * hues[line][2];
    }
    rgba[0] = red / total;
    rgba[1] = green / total;
    rgba[2] = blue / total;
    rgba[3] = MOST_OPAQUE * Math.sqrt(total);
  });
  return byZone(atlas, image);
}

/** @param {Atlas} atlas @param {any} answer */
function scale(atlas, answer) {
  const values = new Int8Array(buffer(answer.values));
  const [above, below] = [channels(ABOVE), channels(BELOW)];
  const image = paintZones(atlas, (zone, rgba) => {
    const hue = values[zone] < 0 ? below : above;
    for (let part = 0; part < 3; part++) rgba[part] = hue[part];
    rgba[3] = 255 * MOST_OPAQUE * Math.sqrt(Math.abs(values[zone]) / 127);
  });
  return byZone(atlas, image);
}

/** @param {Atlas} atlas @param {any} answer @returns {Wash} */
function fog(atlas, answer) {
  const unseenS = bytes(answer.unseen_s);
  // Painted as light and then turned over, so that what has no zone is as dark as the unknown.
  const image = paintZones(atlas, (zone, rgba) => {
    const age = unseenS[zone];
    const dark = age <= IN_SIGHT_S ? 0 : age < 255 ? FOG.remembered : FOG.unknown;
    rgba[3] = 255 * (1 - dark);
  });
  const { data, width } = image;
  for (let at = 3; at < data.length; at += 4)
    data[at] = Math.min(255 - data[at], 255 * FOG.unknown);
  const [xs, ys, sides, trusts] = ["x", "y", "faction", "trust"].map((it) =>
    floats(answer.ghosts[it]),
  );
  const size = atlas.zone_size;
  return {
    ...byZone(atlas, image),
    dimming: 0,
    isVeiled: ({ x, y }) => data[4 * (Math.floor(y / size) * width + Math.floor(x / size)) + 3] > 0,
    draw({ pen, camera, radius }) {
      xs.forEach((x, at) => {
        if (!camera.sees(x, ys[at])) return;
        pen.globalAlpha = 0.3 + 0.7 * trusts[at];
        drawGhost(pen, camera.toScreen({ x, y: ys[at] }), radius + 1, atlas.colours[sides[at]]);
      });
      pen.globalAlpha = 1;
    },
  };
}

/** @param {Atlas} _ @param {any} answer @returns {Promise<Wash>} */
async function regions(_, { step, width, region_at, dead_ends: deadEnds, chokepoints }) {
  const cells = new Int16Array(await inflated(region_at));
  const image = new ImageData(width, cells.length / width);
  const [tints, deadEnd] = [REGION_TINTS.map(channels), channels(DEAD_END_TINT)];
  const { data } = image;
  for (let at = 0; at < cells.length; at++) {
    const region = cells[at];
    if (region < 0) continue;
    const [right, below] = [(at + 1) % width ? cells[at + 1] : -1, cells[at + width] ?? -1];
    const isBorder = (right >= 0 && right !== region) || (below >= 0 && below !== region);
    const tint = deadEnds[region] ? deadEnd : tints[region % tints.length];
    for (let part = 0; part < 3; part++) data[4 * at + part] = isBorder ? 255 : tint[part];
    data[4 * at + 3] = isBorder ? 220 : 95;
  }
  return {
    dimming: 0.5,
    image: canvasOf(image),
    metresPerPixel: step,
    draw({ pen, camera }) {
      for (const { x, y, ends } of chokepoints) {
        if (!camera.sees(x, y)) continue;
        const [from, to] = ends.map((/** @type {number[]} */ [x, y]) => camera.toScreen({ x, y }));
        drawChokepoint(pen, from, to, FIRE);
      }
    },
  };
}

/** @param {Atlas} atlas @param {any} answer @returns {Wash} */
function players({ world, view }, answer) {
  const [xs, ys] = [floats(answer.x), floats(answer.y)];
  const metresPerPixel = Math.max(world.width, world.height) / 512;
  const pen = newPen(world.width, world.height, 1 / metresPerPixel);
  xs.forEach((x, at) => {
    circle(pen, x, ys[at], view);
    fill(pen, `${PAPER}${xs.length > 50 ? "0c" : "26"}`);
    if (xs.length <= 50) stroke(pen, PAPER, metresPerPixel);
  });
  return { dimming: 0.5, image: pen.canvas, metresPerPixel };
}

/** @type {Record<string, (atlas: Atlas, answer: any) => Wash | Promise<Wash>>} by the answer's kind */
export const WASHES = { factions, scale, fog, regions, players };
