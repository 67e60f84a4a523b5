/** Everyone on screen. */

import { fill, stamp, stroke, trace } from "../../map/canvas.js";
import { drawWalls, sectionOf } from "../../map/walls.js";
import { FIRE, INK, PAPER } from "../../palette.js";
import { radians } from "../geometry.js";
import { HERO_COLOUR, sizeOf, sprite } from "./figures.js";

/**
 * @import {Entity} from "../../../js/src/index.js"
 * @import {World} from "../world.js"
 * @import {Frame} from "./stage.js"
 *
 * @typedef {object} Placed
 * @property {Entity} body
 * @property {number} x of its feet, on screen
 * @property {number} y
 * @property {number} scale pixels to a metre of its figure
 * @property {boolean} isMoving
 * @property {import("../../map/walls.js").Section} [section] of a wall, if it is one
 */

/** @param {World} world @param {Entity} body */
export const colourOf = (world, body) =>
  body === world.me ? HERO_COLOUR : world.lore.factions[body.faction].colour;

/** The scenery may come after the first snapshot. @param {World["client"]} client */
const wallsOf = (client) => client.scenery?.walls ?? [];

/** @param {World} world @param {Frame["camera"]} camera @returns {Placed[]} */
export function place({ client, lore }, camera) {
  const placed = [];
  for (const body of client.entities.values()) {
    const spot = client.view.position(body.id) ?? body;
    if (!camera.sees(spot.x, spot.y, 5 * camera.scale)) continue;
    const isMoving = Math.hypot(spot.x - body.x, spot.y - body.y) > 0.1;
    const section = sectionOf(wallsOf(client), body.archetype, body);
    const scale = camera.scale * (section ? 1 : sizeOf(lore, body.archetype));
    const { x, y } = camera.toScreen(spot);
    // A figure stands on its spot, and a section lies across its own.
    placed.push({ body, x, y: section ? y + 0.7 * scale : y, scale, isMoving, section });
  }
  return placed.sort((one, other) => one.y - other.y);
}

/** @param {Frame} frame */
export function drawBodies(frame) {
  const { pen, camera, world, hero } = frame;
  const figures = frame.placed.filter(({ section }) => !section);
  const living = figures.filter(({ body }) => body.health > 0);
  const standing = frame.placed.filter(({ section, body }) => section && body.health > 0);
  const owners = standing.map(({ section, body }) => {
    const colour = body === hero.target ? FIRE : colourOf(world, body);
    return /** @type {const} */ ([section, colour]);
  });
  drawWalls(pen, camera, wallsOf(world.client), new Map(owners));
  for (const it of figures) if (it.body.health === 0) drawCorpse(frame, it);
  for (const it of living) drawFooting(frame, it);
  for (const it of living) {
    const { body, x, y, scale, isMoving } = it;
    const bob = isMoving ? 0.1 * Math.abs(Math.sin(frame.nowMs / 95 + body.id)) : 0;
    stamp(pen, spriteOf(frame, it), x, y - (0.8 + bob) * scale);
  }
}

/** @param {Frame} frame @param {Placed} placed */
function spriteOf({ world }, { body, scale }) {
  const turn = Math.cos(radians(body.facing)) < 0 ? -1 : 1;
  const isEnemy = world.stanceOf(body) === "enemy";
  return sprite(world.lore, body.archetype, colourOf(world, body), isEnemy, scale, turn);
}

/** @param {Frame} frame @param {Placed} placed */
function drawCorpse(frame, placed) {
  const { pen } = frame;
  pen.save();
  pen.globalAlpha = 0.45;
  pen.translate(placed.x, placed.y);
  pen.rotate(-Math.PI / 2);
  stamp(pen, spriteOf(frame, placed), 0, 0);
  pen.restore();
}

/** A shadow, which for an enemy is a diamond. @param {Frame} frame @param {Placed} placed */
function drawFooting({ pen, world, hero }, { body, x, y, scale }) {
  const isEnemy = world.stanceOf(body) === "enemy";
  /** @param {number} reach in pixels */
  const outline = (reach) => {
    if (isEnemy) {
      const [wide, deep] = [1.25 * reach, 0.65 * reach];
      trace(pen, [x - wide, y], [x, y - deep], [x + wide, y], [x, y + deep]);
      pen.closePath();
    } else {
      pen.beginPath();
      pen.ellipse(x, y, reach, reach / 2, 0, 0, 2 * Math.PI);
    }
  };
  outline(0.55 * scale);
  fill(pen, `${INK}55`);
  if (isEnemy || world.isInParty(body)) stroke(pen, colourOf(world, body), 1.5);
  if (body !== hero.target) return;
  outline(0.85 * scale);
  stroke(pen, INK, 5);
  stroke(pen, isEnemy ? FIRE : PAPER, 2.5);
}
