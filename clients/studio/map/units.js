/** NPCs and players: faction by colour, role by shape, and more about each the closer one looks. */

import { FIRE, PAPER } from "../palette.js";
import { spaced } from "../words.js";
import { Pictures, stamp } from "./canvas.js";
import { drawHealth, unitSprite } from "./symbols.js";

const WITHDRAWING = new Set(["flee", "withdrawing", "pulling_back", "routed"]);
export const MOST_SYMBOLS = 2500; // a greater crowd is drawn as dots
const HEALTH_FROM_SCALE = 6;
const INTENTS_FROM_SCALE = 14;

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
  const { scene, visible } = frame;
  const living = visible.filter((row) => scene.isAlive(row));
  if (visible.length > MOST_SYMBOLS) {
    drawDots(frame, living);
  } else {
    for (const row of visible) if (!scene.isAlive(row)) drawSymbol(frame, row);
    for (const row of living) drawSymbol(frame, row);
    if (frame.camera.scale >= HEALTH_FROM_SCALE) for (const row of living) annotate(frame, row);
  }
  namePlayers(frame);
}

/** @param {import("./canvas.js").Frame} frame @param {number[]} rows */
function drawDots({ pen, camera, scene, atlas }, rows) {
  const size = camera.scale < 1.2 ? 2 : 3;
  atlas.colours.forEach((colour, faction) => {
    pen.fillStyle = colour;
    for (const row of rows) {
      if (scene.faction[row] !== faction) continue;
      pen.fillRect(
        Math.round(camera.screenX(scene.x[row])) - 1,
        Math.round(camera.screenY(scene.y[row])) - 1,
        size,
        size,
      );
    }
  });
}

/** @param {import("./canvas.js").Frame} frame @param {number} row */
function drawSymbol({ pen, camera, scene, atlas, radius }, row) {
  const shape = scene.players.has(scene.id[row]) ? "player" : atlas.roles[scene.archetype[row]];
  const bearing = bearingOf(atlas, scene, row);
  const colour = atlas.colours[scene.faction[row]];
  const key = `${shape} ${bearing} ${colour} ${radius} ${devicePixelRatio}`;
  const sprite = sprites.get(key, () => unitSprite(shape, bearing, colour, radius));
  stamp(pen, sprite, camera.screenX(scene.x[row]), camera.screenY(scene.y[row]));
}

/** @param {import("./canvas.js").Frame} frame @param {number} row */
function annotate({ pen, camera, scene, atlas, radius, labels }, row) {
  const at = camera.toScreen(scene.place(row));
  if (scene.health[row] < 0.995) {
    labels.keepOff(at.x, drawHealth(pen, at, radius, scene.health[row]), 2);
  }
  labels.keepOff(at.x, at.y, radius);
  const intent = atlas.intents[scene.intent[row]];
  if (camera.scale < INTENTS_FROM_SCALE || intent === "idle") return;
  if (!camera.sees(scene.x[row], scene.y[row], 0)) return;
  labels.add({
    key: `intent ${scene.id[row]}`,
    text: spaced(intent),
    ...at,
    ...(bearingOf(atlas, scene, row) !== "plain"
      ? { style: "alarm", colour: FIRE, gap: 2 * radius }
      : { style: "intent", colour: PAPER, gap: radius + 4 }),
  });
}

/** @param {import("./canvas.js").Frame} frame */
function namePlayers({ camera, scene, radius, labels }) {
  for (const [id, text] of scene.players) {
    const row = scene.rows.get(id);
    if (row === undefined || !camera.sees(scene.x[row], scene.y[row])) continue;
    const at = camera.toScreen(scene.place(row));
    labels.add({ key: `player ${id}`, text, style: "player", ...at, gap: 1.6 * radius + 2 });
  }
}
