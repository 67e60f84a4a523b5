/** Where to go: rings on the ground, and arrows toward what is off screen. */

import { circle, fill, stroke, trace } from "../../map/canvas.js";
import { drawBeacon } from "../../map/symbols.js";
import { INK, PAPER } from "../../palette.js";
import { distance, heading } from "../geometry.js";
import { HERO_COLOUR } from "./figures.js";
import { clipped, write } from "./lettering.js";

/**
 * @import {Point} from "../geometry.js"
 * @import {Frame} from "./stage.js"
 */

export const CALL_COLOUR = "#a5e3ff";
const WARNING = "#ff9b78";
const PANELS_PX = { x: 350, y: 190 }; // arrows keep inside the panels at the screen's edges

/** A flag for a quest, or a cross for one that is a warning.
 * @param {Frame["pen"]} pen @param {Point} foot @param {{aim: string}} quest @param {number} size */
export function drawFlag(pen, { x, y }, { aim }, size) {
  if (aim === "avoid") return write(pen, "✕", x, y, WARNING, `bold ${size}px sans-serif`);
  trace(pen, [x, y], [x, y - size], [x + 0.7 * size, y - 0.75 * size], [x, y - 0.5 * size]);
  stroke(pen, INK, 5);
  stroke(pen, HERO_COLOUR, 2);
  fill(pen, HERO_COLOUR);
}

/** @param {Frame} frame */
export function drawGroundMarks({ pen, camera, world, hero, nowMs }) {
  for (const quest of world.quests) {
    const at = camera.toScreen(quest);
    // The radius is no part of a `defeat`, whose marker follows the band.
    if (quest.aim === "defeat") drawBeacon(pen, at, 3 * camera.scale, nowMs, HERO_COLOUR);
    else drawRing(pen, at, quest.radius * camera.scale, quest.aim === "avoid");
    drawFlag(pen, at, quest, 2 * camera.scale);
  }
  for (const call of world.calls) {
    drawBeacon(pen, camera.toScreen(call), 1.5 * camera.scale, nowMs, CALL_COLOUR);
  }
  if (hero.destination) drawBeacon(pen, camera.toScreen(hero.destination), 8, nowMs, PAPER);
}

/** @param {Frame["pen"]} pen @param {Point} at @param {number} radius @param {boolean} warns */
function drawRing(pen, { x, y }, radius, warns) {
  pen.setLineDash([14, 12]);
  circle(pen, x, y, radius);
  stroke(pen, warns ? WARNING : HERO_COLOUR, 3);
  pen.setLineDash([]);
}

/** @param {Frame} frame */
export function drawPointers(frame) {
  const { world } = frame;
  const errands = world.quests.filter((it) => it.aim !== "avoid");
  /** @type {Point[]} */
  const taken = [];
  for (const quest of errands) point(frame, taken, quest, quest.title, HERO_COLOUR);
  for (const call of world.calls) point(frame, taken, call, call.name, CALL_COLOUR);
  const giver = world.likeliestGiver;
  if (giver && !errands.length) point(frame, taken, giver, giver.name, PAPER);
}

/** @param {Frame} frame @param {Point[]} taken where the labels so far are
 * @param {Point} place @param {string} name @param {string} colour */
function point({ pen, camera, world }, taken, place, name, colour) {
  const [halfWidth, halfHeight] = [camera.width / 2, camera.height / 2];
  const wide = Math.max(halfWidth - PANELS_PX.x, 120);
  const tall = Math.max(halfHeight - PANELS_PX.y, 120);
  const at = camera.toScreen(place);
  const [dx, dy] = [at.x - halfWidth, at.y - halfHeight];
  const beyond = Math.max(Math.abs(dx) / wide, Math.abs(dy) / tall);
  if (beyond < 1.25) return;

  const [x, y, angle] = [halfWidth + dx / beyond, halfHeight + dy / beyond, heading(camera, place)];
  /** @param {number} turn @param {number} reach */
  const corner = (turn, reach) => [
    x + reach * Math.cos(angle + turn),
    y + reach * Math.sin(angle + turn),
  ];
  trace(pen, corner(0, 15), corner(2.4, 14), corner(Math.PI, 4), corner(-2.4, 14));
  pen.closePath();
  stroke(pen, INK, 4);
  fill(pen, colour);

  const step = dy > 0 ? -1 : 1;
  const label = { x: x - 30 * Math.cos(angle), y: y + 26 * step };
  while (taken.some((it) => Math.abs(it.x - label.x) < 180 && Math.abs(it.y - label.y) < 16)) {
    label.y += 16 * step;
  }
  taken.push(label);
  const text = `${clipped(name, 22)} · ${Math.round(distance(world.me, place))} m`;
  write(pen, text, label.x, label.y, colour);
}
