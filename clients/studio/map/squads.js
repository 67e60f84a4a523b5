/** Squads: one banner each from afar; and close by, their goals, places and ways round. */

import { distance } from "../data/atlas.js";
import { spaced } from "../words.js";
import { Pictures, stamp } from "./canvas.js";
import { bannerSprite, drawArrow, drawFlank, drawSlot } from "./symbols.js";

export const MERGED_BELOW_SCALE = 4.5;
const STRAGGLES_M = 18; // any further from its squad, a member is still drawn alone
const MOST_DRAWN = 80; // more arrows than this say nothing
const MOST_NUMBERED = 120; // banners
const ARRIVED_M = 6;
const PLAYS_FROM_SCALE = 6;
const SLOTS_FROM_SCALE = 9;
const FARTHEST_SLOT_M = 15;

const banners = new Pictures(400);

/** @param {import("../data/scene.js").Squad} squad */
export function describeSquad({ goal, play, routed }) {
  return [goal, routed ? "routed" : play].flatMap((name) => (name ? spaced(name) : [])).join(" · ");
}

/** @param {import("../data/scene.js").Scene} scene @param {number} row */
export function isMerged(scene, row) {
  const squad = scene.squads.get(scene.squad[row]);
  return squad !== undefined && distance(squad, scene.place(row)) < STRAGGLES_M;
}

/** @param {import("./canvas.js").Frame} frame */
export function drawBanners({ pen, camera, scene, atlas, labels, isVeiled }) {
  const isCrowded = scene.squads.size > MOST_NUMBERED;
  for (const squad of scene.squads.values()) {
    const [colour, heads] = [atlas.colours[squad.faction], isCrowded ? 0 : squad.alive];
    const sprite = banners.get(`${colour} ${heads} ${squad.routed} ${devicePixelRatio}`, () =>
      bannerSprite(colour, heads, squad.routed),
    );
    const { x, y } = camera.toScreen(squad);
    pen.globalAlpha = isVeiled?.(squad) ? 0.25 : 1;
    stamp(pen, sprite, x, y);
    if (!isCrowded) labels.keepOff(x, y, 9);
  }
  pen.globalAlpha = 1;
}

/** @param {import("./canvas.js").Frame} frame */
export function drawSquads(frame) {
  const { pen, camera, scene, atlas, visible, radius, labels } = frame;
  // One steady member bears the marks: the middle of a scattered squad is empty ground.
  /** @type {Map<import("../data/scene.js").Squad, number>} */
  const bearers = new Map();
  for (const row of visible) {
    const squad = scene.isAlive(row) && scene.squads.get(scene.squad[row]);
    if (!squad) continue;
    const bearer = bearers.get(squad);
    if (bearer === undefined || scene.retreating[bearer] > scene.retreating[row])
      bearers.set(squad, row);
    if (bearers.size > MOST_DRAWN) return;
  }
  if (camera.scale >= SLOTS_FROM_SCALE) drawSlots(frame);
  for (const { id, way } of scene.flanks) {
    const row = scene.rows.get(id);
    if (row === undefined) continue;
    const places = [scene.place(row), ...way.map(([x, y]) => ({ x, y }))];
    drawFlank(
      pen,
      places.map((it) => camera.toScreen(it)),
      atlas.colours[scene.faction[row]],
    );
  }
  for (const [squad, row] of bearers) {
    const at = camera.toScreen(scene.place(row));
    const colour = atlas.colours[squad.faction];
    if (distance(squad, squad.to) > ARRIVED_M) {
      pen.globalAlpha = squad.goal ? 0.6 : 0.35;
      drawArrow(pen, at, camera.toScreen(squad.to), colour);
      pen.globalAlpha = 1;
    }
    const text = describeSquad(squad);
    if (!text || camera.scale < PLAYS_FROM_SCALE) continue;
    const gap = camera.scale + radius + 6;
    labels.add({ key: `squad ${squad.id}`, text, style: "squad", colour, ...at, gap });
  }
}

/** @param {import("./canvas.js").Frame} frame */
function drawSlots({ pen, camera, scene, atlas, visible, radius }) {
  for (const row of visible) {
    const [place, slot] = [scene.place(row), { x: scene.slot.x[row], y: scene.slot.y[row] }];
    if (!(scene.isAlive(row) && distance(place, slot) < FARTHEST_SLOT_M)) continue;
    const colour = atlas.colours[scene.faction[row]];
    drawSlot(pen, camera.toScreen(place), camera.toScreen(slot), radius, colour);
  }
}
