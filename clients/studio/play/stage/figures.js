/** What each archetype looks like. Figures face east, stand at 0, and are drawn in metres. */

import { newPen, Pictures } from "../../map/canvas.js";
import { INK } from "../../palette.js";

/**
 * @import {Lore} from "../lore.js"
 * @typedef {[path: string, paint: string]} Part
 */

export const HERO_COLOUR = "#f0c674";
const COAT = "coat"; // stands for the faction's colour
const [STEEL, WOOD, SKIN, HIDE, BONE] = ["#cfd6dc", "#8a6238", "#e9c39b", "#86a35c", "#f4f1e8"];
const DARK = "#3a3430";
const REACH_M = 1.25; // of any figure from its middle, at size 1

/** @param {number} x @param {number} y @param {number} radius */
const disc = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0` +
  `a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** @type {Record<string, Part[]>} */
const GEAR = {
  unarmed: [],
  fighter: [
    ["M.4 -.62L.72 -1.42L.85 -1.5L.87 -1.35L.53 -.57Z", STEEL],
    ["M.3 -.76L.68 -.6L.64 -.5L.26 -.66Z", WOOD],
    ["M-.62 -.92H-.08V-.58Q-.08 -.3 -.35 -.18Q-.62 -.3 -.62 -.58Z", STEEL],
  ],
  archer: [["M.42 -1.4Q1.05 -.75 .42 -.1L.4 -.2Q.8 -.75 .4 -1.3ZM.4 -1.35V-.15", WOOD]],
  healer: [
    ["M.48 0V-1.35H.6V0Z", WOOD],
    [disc(0.54, -1.45, 0.16), "#8dffd0"],
  ],
};

/** Enemies have horns, so that colour is not all that tells them.
 * @param {string} gear @param {boolean} isEnemy @returns {Part[]} */
const person = (gear, isEnemy) => [
  ["M-.24 -.35H-.04V0H-.24ZM.06 -.35H.26V0H.06Z", DARK],
  ["M-.26 -.98H.26Q.38 -.7 .4 -.26H-.4Q-.38 -.7 -.26 -.98Z", COAT],
  [
    isEnemy
      ? "M-.2 -1.2Q-.52 -1.3 -.42 -1.68L-.08 -1.35ZM.24 -1.2Q.56 -1.3 .46 -1.68L.12 -1.35Z"
      : "",
    BONE,
  ],
  [disc(0.02, -1.16, 0.27), isEnemy ? HIDE : SKIN],
  ["M-.27 -1.18A.29 .29 0 0 1 .31 -1.24Z", { fighter: STEEL, healer: COAT }[gear] ?? WOOD],
  [disc(0.16, -1.12, 0.012), INK],
  ...GEAR[gear],
];

const LEGS = "M-.52 -.45H-.34V0H-.52ZM.22 -.45H.4V0H.22Z";
const TRUNK =
  "M-.6 -.62Q-.6 -.86 -.3 -.86H.3Q.52 -.86 .52 -.6Q.52 -.34 .25 -.34H-.35Q-.6 -.34 -.6 -.62Z";

/** @type {Record<string, Part[]>} */
const CREATURES = {
  beast: [
    [LEGS, DARK],
    ["M-.52 -.78Q-.95 -.85 -1 -.4Q-.75 -.5 -.52 -.58Z", "#7d8187"],
    [TRUNK, "#7d8187"],
    ["M-.35 -.86L-.22 -1.02L-.1 -.88L.04 -1.04L.16 -.88L.26 -1L.34 -.7H-.3Z", COAT],
    ["M.3 -.7L.4 -1.24L.56 -1.04L1 -.84L.94 -.66L.55 -.56Z", "#9a9ea4"],
    [disc(0.63, -0.88, 0.012), INK],
  ],
  grazer: [
    [LEGS, DARK],
    [TRUNK, "#b08a5c"],
    ["M.5 -1.15L.34 -1.45L.6 -1.2L.68 -1.48L.7 -1.12Z", BONE],
    ["M.26 -.74L.46 -1.2H.7L.94 -.98L.88 -.86L.62 -.9L.5 -.6Z", "#c49f70"],
    [disc(0.66, -1.07, 0.012), INK],
  ],
  dragon: [
    [LEGS, DARK],
    ["M-.5 -.8Q-.9 -.6 -1.18 -.95Q-1.05 -.3 -.5 -.4Z", COAT],
    [TRUNK, COAT],
    ["M.2 -.8L-.1 -1.65L-.95 -1.4Q-.6 -1.3 -.68 -1.05Q-.35 -1.05 -.3 -.75Z", "#7a2f22"],
    ["M.55 -1.25L.32 -1.55L.72 -1.32Z", BONE],
    ["M.24 -.72L.5 -1.3L.78 -1.34L1.16 -1.12L.86 -1.04L1.08 -.92L.7 -.94L.5 -.5Z", COAT],
    [disc(0.76, -1.2, 0.015), INK],
  ],
  building: [
    ["M-.55 0V-1.05H.55V0Z", "#96938a"],
    ["M-.72 -1L0 -1.62L.72 -1Z", COAT],
    ["M-.17 0V-.4Q0 -.62 .17 -.4V0Z", DARK],
  ],
};

/** For archetypes whose `client` has no `figure`. @type {[string, RegExp][]} */
const BY_NAME = [
  ["dragon", /dragon|whelp|drake/],
  ["beast", /beast|wolf|hound/],
  ["grazer", /grazer|herd_animal|deer|cow$|sheep/],
  ["building", /tower|house|wall|gate/],
];

/** @param {Lore} lore @param {string} archetype @returns {string} */
function figureOf(lore, archetype) {
  const { figure } = lore.archetypes[archetype].client;
  if (Object.hasOwn(GEAR, figure) || Object.hasOwn(CREATURES, figure)) return figure;
  const named = BY_NAME.find(([, pattern]) => pattern.test(archetype));
  if (named) return named[0];
  const abilities = lore.abilitiesOf(archetype);
  if (!abilities.length) return "unarmed";
  if (abilities[0].range < 5) return "fighter";
  return abilities.some((it) => it.heals) ? "healer" : "archer";
}

/** The tougher, the larger. @param {Lore} lore @param {string} archetype */
export function sizeOf(lore, archetype) {
  const largest = Object.hasOwn(CREATURES, figureOf(lore, archetype)) ? 3 : 1.15;
  return Math.min(Math.max((lore.archetypes[archetype].health / 100) ** 0.27, 0.9), largest);
}

/** @param {string} figure @param {string} colour @param {boolean} isEnemy
 * @param {number} side in pixels @param {number} turn 1 to face east, and -1 west */
function paint(figure, colour, isEnemy, side, turn) {
  const scale = side / (2 * REACH_M);
  const pen = newPen(side, side, devicePixelRatio);
  pen.translate(side / 2, side / 2 + 0.8 * scale);
  pen.scale(turn * scale, scale);
  Object.assign(pen, { strokeStyle: INK, lineWidth: Math.max(0.045, 1.2 / scale) });
  for (const [outline, paint] of CREATURES[figure] ?? person(figure, isEnemy)) {
    const path = new Path2D(outline);
    pen.fillStyle = paint === COAT ? colour : paint;
    pen.fill(path);
    pen.stroke(path);
  }
  return pen.canvas;
}

const sprites = new Pictures(300);

/** Its middle is 0.8 m above the feet.
 * @param {Lore} lore @param {string} archetype @param {string} colour @param {boolean} isEnemy
 * @param {number} scale pixels to a metre @param {number} turn 1 to face east, and -1 west */
export function sprite(lore, archetype, colour, isEnemy, scale, turn) {
  const [figure, side] = [figureOf(lore, archetype), 2 * Math.round(REACH_M * scale)];
  const key = [figure, colour, isEnemy, side, turn, devicePixelRatio].join();
  return sprites.get(key, () => paint(figure, colour, isEnemy, side, turn));
}

/** @param {Lore} lore @param {string} archetype @param {string} colour @param {boolean} isEnemy
 * @param {number} side in pixels */
export function portrait(lore, archetype, colour, isEnemy, side) {
  const canvas = paint(figureOf(lore, archetype), colour, isEnemy, side, 1);
  canvas.className = "portrait";
  canvas.style.width = canvas.style.height = `${side}px`;
  return canvas;
}
