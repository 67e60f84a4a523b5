/** Where each squad is going, and what it means to do. */

import { distance } from "../data/atlas.js";
import { spaced } from "../words.js";
import { drawArrow } from "./symbols.js";

const MOST_DRAWN = 80; // more arrows than this say nothing
const ARRIVED_M = 6;
const PLAYS_FROM_SCALE = 6;

/** @param {import("../data/scene.js").Squad} squad */
export function describeSquad({ goal, play, routed }) {
  return [goal, routed ? "routed" : play].flatMap((name) => (name ? spaced(name) : [])).join(" · ");
}

/** @param {import("./canvas.js").Frame} frame */
export function drawSquads({ pen, camera, scene, atlas, visible, radius, labels }) {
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
  for (const [squad, row] of bearers) {
    const at = camera.toScreen(scene.place(row));
    const goal = { x: squad.goal_x, y: squad.goal_y };
    const colour = atlas.colours[squad.faction];
    if (distance(squad, goal) > ARRIVED_M) {
      pen.globalAlpha = squad.goal ? 0.6 : 0.35;
      drawArrow(pen, at, camera.toScreen(goal), colour);
      pen.globalAlpha = 1;
    }
    const text = describeSquad(camera.scale < PLAYS_FROM_SCALE ? { ...squad, play: null } : squad);
    if (!text) continue;
    const gap = camera.scale + radius + 6;
    labels.add({ key: `squad ${squad.id}`, text, style: "squad", colour, ...at, gap });
  }
}
