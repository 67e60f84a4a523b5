/** Fighting: each blow and heal from close by, and a beacon over each fight from afar. */

import { FIGHT_RADIUS_M } from "../data/fights.js";
import { clamp } from "../view/camera.js";
import { drawBeacon, drawBlow, drawHeal } from "./symbols.js";

const BLOW_MS = 450;
const HEAL_MS = 900;
const MOST_MARKS = 150;
const MOST_BEACONS = 12;
const BEACONS_UNTIL_SCALE = 10;

export class StrikeMarks {
  /** @type {Map<number, {target: number, heals: boolean, sinceMs: number}>} by their source's id */
  #marks = new Map();

  /** @param {import("../data/scene.js").Scene} scene @param {number} worldMs */
  observe({ strikes, rows, isAJump }, worldMs) {
    for (const [source, mark] of this.#marks) {
      if (isAJump || ageOf(mark, worldMs) >= 1) this.#marks.delete(source);
    }
    for (const { source, target, heals } of strikes) {
      if (rows.has(source) && !this.#marks.has(source))
        this.#marks.set(source, { target, heals, sinceMs: worldMs });
    }
  }

  /** @param {import("./canvas.js").Frame} frame */
  draw({ pen, camera, scene, atlas, radius, worldMs }) {
    let room = MOST_MARKS;
    for (const [sourceId, mark] of this.#marks) {
      if (!room) break;
      const [source, target, age] = [
        scene.rows.get(sourceId),
        scene.rows.get(mark.target),
        ageOf(mark, worldMs),
      ];
      if (source === undefined || target === undefined || age >= 1) continue;
      if (!camera.sees(scene.x[target], scene.y[target])) continue;
      const [from, to] = [source, target].map((row) => camera.toScreen(scene.place(row)));
      pen.globalAlpha = 1 - age ** 3;
      if (mark.heals) drawHeal(pen, from, to, radius, age);
      else drawBlow(pen, from, to, radius, atlas.colours[scene.faction[source]], age);
      room--;
    }
    pen.globalAlpha = 1;
  }
}

/** @param {{heals: boolean, sinceMs: number}} mark @param {number} nowMs */
const ageOf = ({ heals, sinceMs }, nowMs) =>
  Math.max(nowMs - sinceMs, 0) / (heals ? HEAL_MS : BLOW_MS);

/** @param {import("../data/fights.js").Fight[]} fights hottest first */
export const worthMarking = (fights) => fights.slice(0, MOST_BEACONS);

/** @param {import("./canvas.js").Frame} frame @param {import("../data/fights.js").Fight[]} fights */
export function drawFights({ pen, camera, nowMs }, fights) {
  const farness = clamp((BEACONS_UNTIL_SCALE - camera.scale) / 4, 0, 1);
  if (!farness) return;
  for (const fight of worthMarking(fights.filter(({ x, y }) => camera.sees(x, y)))) {
    pen.globalAlpha = farness * clamp(fight.heat / 2, 0, 1);
    drawBeacon(pen, camera.toScreen(fight), Math.max(FIGHT_RADIUS_M * camera.scale, 11), nowMs);
  }
  pen.globalAlpha = 1;
}
