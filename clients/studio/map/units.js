/** NPCs and players: faction by colour, role by shape, and more about each the closer one looks. */

import { FIRE, PAPER } from "../palette.js";
import { spaced } from "../words.js";
import { Pictures, stamp } from "./canvas.js";
import { drawHealth, unitSprite } from "./symbols.js";
import { drawWalls, sectionOf } from "./walls.js";

const WITHDRAWING = new Set(["flee", "withdrawing", "pulling_back", "routed"]);
const MOST_ANNOTATED = 500;
const HEALTH_FROM_SCALE = 6;
const INTENTS_FROM_SCALE = 14;
const MOST_NAMED = 40; // players
const SHAPES = ["front", "support", "ward", "player"];
const BEARINGS = ["plain", "retreating", "flanking", "dead"];

const sprites = new Pictures(600);

/**
 * @param {import("../data/atlas.js").Atlas} atlas
 * @param {import("../data/scene.js").Scene} scene
 * @param {number} row
 * @returns {import("./symbols.js").Bearing}
 */
function bearingOf(atlas, scene, row) {
  if (!scene.isAlive(row)) return "dead";
  const intent = atlas.intents[scene.intent[row]];
  if (scene.retreating[row] || WITHDRAWING.has(intent)) return "retreating";
  return intent === "flanking" ? "flanking" : "plain";
}

/** @param {import("./canvas.js").Frame} frame */
export function drawUnits(frame) {
  const { pen, camera, scene, atlas, visible, radius, isVeiled } = frame;
  const living = visible.filter((row) => scene.isAlive(row));
  const masonry = drawMasonry(frame);
  /** @type {Map<number, HTMLCanvasElement>} a number is far quicker to make than a name */
  const used = new Map();
  for (const row of [...visible.filter((row) => !scene.isAlive(row)), ...living]) {
    if (masonry.has(row)) continue;
    const shape = scene.players.has(scene.id[row]) ? "player" : atlas.roles[scene.archetype[row]];
    const bearing = bearingOf(atlas, scene, row);
    const look = 16 * scene.faction[row] + 4 * SHAPES.indexOf(shape) + BEARINGS.indexOf(bearing);
    const sprite =
      used.get(look) ?? spriteOf(shape, bearing, atlas.colours[scene.faction[row]], radius);
    used.set(look, sprite);
    if (isVeiled) pen.globalAlpha = isVeiled(scene.place(row)) ? 0.25 : 1;
    stamp(pen, sprite, camera.screenX(scene.x[row]), camera.screenY(scene.y[row]));
  }
  pen.globalAlpha = 1;
  if (camera.scale >= HEALTH_FROM_SCALE && living.length <= MOST_ANNOTATED)
    for (const row of living) annotate(frame, row);
  namePlayers(frame);
}

/** @param {import("./canvas.js").Frame} frame @returns {Set<number>} the rows that are sections */
function drawMasonry({ pen, camera, scene, atlas }) {
  const [rows, owners] = [new Set(), new Map()];
  const built = new Set(atlas.walls.map((it) => it.archetype));
  for (let row = 0; built.size && row < scene.count; row++) {
    const archetype = atlas.archetypes[scene.archetype[row]];
    const section = built.has(archetype) && sectionOf(atlas.walls, archetype, scene.place(row));
    if (section) rows.add(row);
    if (section && scene.isAlive(row)) owners.set(section, atlas.colours[scene.faction[row]]);
  }
  drawWalls(pen, camera, atlas.walls, owners);
  return rows;
}

/** @type {typeof unitSprite} */
function spriteOf(shape, bearing, colour, radius) {
  const key = `${shape} ${bearing} ${colour} ${radius} ${devicePixelRatio}`;
  return sprites.get(key, () => unitSprite(shape, bearing, colour, radius));
}

/** @param {import("./canvas.js").Frame} frame @param {number} row */
function annotate({ pen, camera, scene, atlas, radius, labels, selected }, row) {
  const at = camera.toScreen(scene.place(row));
  if (scene.health[row] < 0.995) {
    labels.keepOff(at.x, drawHealth(pen, at, radius, scene.health[row]), 2);
  }
  labels.keepOff(at.x, at.y, radius);
  const intent = atlas.intents[scene.intent[row]];
  if (camera.scale < INTENTS_FROM_SCALE || intent === "idle") return;
  if (!camera.sees(scene.x[row], scene.y[row], 0)) return;
  const isAlarming = bearingOf(atlas, scene, row) !== "plain";
  labels.add({
    key: `intent ${scene.id[row]}`,
    text: spaced(intent),
    ...at,
    ...(isAlarming ? { style: "alarm", colour: FIRE } : { style: "intent", colour: PAPER }),
    gap: scene.id[row] === selected ? 1.5 * radius + 8 : isAlarming ? 2 * radius : radius + 4,
  });
}

/** @param {import("./canvas.js").Frame} frame */
function namePlayers({ camera, scene, radius, labels }) {
  if (scene.players.size > MOST_NAMED) return;
  for (const [id, text] of scene.players) {
    const row = scene.rows.get(id);
    if (row === undefined || !camera.sees(scene.x[row], scene.y[row])) continue;
    const at = camera.toScreen(scene.place(row));
    labels.add({ key: `player ${id}`, text, style: "player", ...at, gap: 1.6 * radius + 2 });
  }
}
