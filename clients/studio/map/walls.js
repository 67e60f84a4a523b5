/** Walls and gates, for the studio and the game. Each section is a body, drawn as its masonry. */

import { INK } from "../palette.js";
import { stroke, trace } from "./canvas.js";

/**
 * @typedef {import("../data/atlas.js").Point} Point
 * @typedef {import("../../js/src/messages.js").Scenery["walls"][number]} Section
 */

const [STONE, TIMBER, RUBBLE] = ["#b9b4a6", "#8a6238", "#6b665c"];

/** @type {WeakMap<Section[], Map<string, Section>>} */
const indexes = new WeakMap();

/** @param {string} archetype @param {Point} place */
const keyOf = (archetype, { x, y }) => `${archetype} ${Math.floor(x)} ${Math.floor(y)}`;

/** The section that a body is, if any.
 * @param {Section[]} sections @param {string} archetype @param {Point} place */
export function sectionOf(sections, archetype, place) {
  if (!sections.length) return undefined;
  if (!indexes.has(sections))
    indexes.set(sections, new Map(sections.map((it) => [keyOf(it.archetype, it), it])));
  return indexes.get(sections)?.get(keyOf(archetype, place));
}

/** @param {import("./canvas.js").Pen} pen @param {Point} from @param {Point} to
 * @param {number} width @param {boolean} isGate @param {string} [owner] a colour, if it stands */
export function drawSection(pen, from, to, width, isGate, owner) {
  pen.save();
  trace(pen, [from.x, from.y], [to.x, to.y]);
  pen.lineCap = "butt";
  if (owner) {
    stroke(pen, INK, width + 2);
    stroke(pen, isGate ? TIMBER : STONE, width);
    if (!isGate) pen.setLineDash([width / 2, width / 2]);
    stroke(pen, owner, width / 3);
  } else {
    pen.setLineDash([width / 3, width / 2]);
    stroke(pen, RUBBLE, width / 2);
  }
  pen.restore();
}

/** Those that are not seen to stand are rubble.
 * @param {import("./canvas.js").Pen} pen @param {import("../view/camera.js").Camera} camera
 * @param {Section[]} sections @param {Map<Section | undefined, string>} owners colours */
export function drawWalls(pen, camera, sections, owners) {
  for (const it of sections) {
    if (!camera.sees(it.x, it.y, 12 * camera.scale)) continue;
    const [from, to] = it.ends.map(([x, y]) => camera.toScreen({ x, y }));
    drawSection(pen, from, to, Math.max(camera.scale, 3), it.is_gate, owners.get(it));
  }
}
