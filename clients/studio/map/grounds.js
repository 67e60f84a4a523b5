/** What each kind of ground looks like. Colours are muted so that units stand out on them. */

import { circle, fill, stroke, trace } from "./canvas.js";

/**
 * Draws on the unit square of one cell.
 * @callback Detail
 * @param {import("./canvas.js").Pen} pen
 * @param {number} chance from 0 to 1, fixed for the cell
 * @param {(dx: number, dy: number) => boolean} joins whether a neighbour is the same ground
 * @returns {void}
 *
 * @typedef {object} Ground
 * @property {string} colour
 * @property {number} [height] for shading; open ground is 0
 * @property {boolean} [built] keeps its square corners
 * @property {Detail} [detail]
 */

const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** A short stroke on some share of cells.
 * @param {number} share @param {string} colour @param {number[][]} points @returns {Detail} */
const scattered =
  (share, colour, ...points) =>
  (pen, chance) => {
    if (chance > share) return;
    const shift = (0.5 * chance) / share;
    trace(pen, ...points.map(([x, y]) => [x + shift, y + ((shift * 7) % 0.5)]));
    stroke(pen, colour, 0.07);
  };

/** @param {string} colour @returns {Detail} */
const furrowed = (colour) => (pen) => {
  pen.fillStyle = colour;
  pen.fillRect(0, 0.125, 1, 0.125);
  pen.fillRect(0, 0.625, 1, 0.125);
};

/** Lit from the north-west, and dark on the far sides. @type {Detail} */
function bevelled(pen, _chance, joins) {
  for (const [dx, dy] of SIDES) {
    if (joins(dx, dy)) continue;
    pen.fillStyle = dx + dy < 0 ? "#ffffff26" : "#00000059";
    pen.fillRect(dx > 0 ? 0.8 : 0, dy > 0 ? 0.8 : 0, dx ? 0.2 : 1, dy ? 0.2 : 1);
  }
}

/** @type {Detail} */
function tree(pen, chance) {
  const [x, y, radius] = [
    0.35 + 0.3 * chance,
    0.35 + ((chance * 9) % 0.3),
    0.6 + ((chance * 5) % 0.2),
  ];
  circle(pen, x + 0.15, y + 0.2, radius);
  fill(pen, "#0b140e80");
  circle(pen, x, y, radius);
  fill(pen, chance < 0.5 ? "#26432d" : "#2b4b30");
  circle(pen, x - 0.15, y - 0.17, radius * 0.55);
  fill(pen, "#375c3a");
}

/** @type {Detail} */
function peak(pen, chance, joins) {
  if (chance > 0.07 || !SIDES.every(([dx, dy]) => joins(dx, dy))) return;
  const size = 1.2 + chance * 18;
  trace(pen, [0.5 - size, 1], [0.5, 1 - 1.4 * size], [0.7, 1.2]);
  fill(pen, "#85837e");
  trace(pen, [0.5 + size, 1], [0.5, 1 - 1.4 * size], [0.7, 1.2]);
  fill(pen, "#4d4d4f");
}

/** @type {Detail} */
function fence(pen, _chance, joins) {
  for (const [dx, dy] of SIDES) {
    if (!joins(dx, dy)) continue;
    trace(pen, [0.5, 0.5], [0.5 + dx / 2, 0.5 + dy / 2]);
    stroke(pen, "#8f744e", 0.18);
  }
  circle(pen, 0.5, 0.5, 0.2);
  fill(pen, "#3d2f20");
}

/** @type {Detail} */
function roof(pen, chance, joins) {
  furrowed("#00000020")(pen, chance, joins);
  bevelled(pen, chance, joins);
}

/** @param {number} share @param {string} colour */
const tufts = (share, colour) => scattered(share, colour, [0, 0.1], [0.12, 0.35], [0.22, 0.05]);
const ripples = scattered(0.09, "#ffffff26", [0, 0.2], [0.2, 0.1], [0.4, 0.2], [0.6, 0.1]);
const pebbles = scattered(0.2, "#00000026", [0.1, 0.1], [0.2, 0.12]);

/** @type {Ground} */
const OPEN = { colour: "#4b5d41", detail: tufts(0.1, "#5d714f") };
/** @type {Ground} */
const BLOCKED = { colour: "#2b3133", height: 0.6, built: true, detail: bevelled };

/** @type {Record<string, Ground>} */
const PASSABLE = {
  grass: OPEN,
  road: { colour: "#80735a", detail: pebbles },
  bridge: { colour: "#7d6243", built: true, detail: furrowed("#00000030") },
  ford: { colour: "#4f7079", height: -0.3, detail: ripples },
  forest: { colour: "#384c36", detail: tufts(0.25, "#2b3d2b") },
  hills: {
    colour: "#5e6546",
    height: 1.5,
    detail: scattered(0.08, "#474d35", [0, 0.3], [0.3, 0], [0.6, 0], [0.9, 0.3]),
  },
  field: { colour: "#77713f", built: true, detail: furrowed("#00000024") },
  floor: { colour: "#67645c", built: true, detail: pebbles },
  dirt: { colour: "#605340", detail: pebbles },
  swamp: { colour: "#3b5048", height: -0.2, detail: tufts(0.35, "#66794f") },
};

/** @type {Record<string, Ground>} */
const KNOWN = {
  ...PASSABLE,
  water: { colour: "#2c4a63", height: -0.8, detail: ripples },
  trees: { colour: "#2a3f2c", height: 0.4, detail: tree },
  mountain: { colour: "#626160", height: 3, detail: peak },
  wall: { colour: "#96938a", height: 0.6, built: true, detail: bevelled },
  house: { colour: "#774d40", height: 0.6, built: true, detail: roof },
  fence: { colour: "#565c40", built: true, detail: fence },
};

/** @param {string} name @param {boolean} blocked @returns {Ground} */
export function groundFor(name, blocked) {
  // Grass that cannot be walked on has something standing on it.
  if (blocked && Object.hasOwn(PASSABLE, name)) return BLOCKED;
  if (Object.hasOwn(KNOWN, name)) return KNOWN[name];
  return blocked ? BLOCKED : OPEN;
}
