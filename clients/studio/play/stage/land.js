/**
 * Terrain from the grid. The protocol says only which cells are blocked, so what blocks them is
 * guessed from its shape. A wrong guess changes the picture, and never where one can walk.
 */

import { Terrain } from "../../map/terrain.js";

/**
 * @import {Grid} from "../../../js/src/index.js"
 * @typedef {{area: number, edge: number, width: number, height: number}} Shape in cells
 */

const GROUNDS = /** @type {const} */ ([
  "grass",
  "forest",
  "hills",
  "dirt",
  "bridge",
  "trees",
  "mountain",
  "house",
  "wall",
  "water",
]);
/** @typedef {(typeof GROUNDS)[number]} Ground */

/** The open ground that lies around each obstacle, and how far. Later ones are laid over earlier.
 * @type {[Ground, Ground, number][]} */
const SURROUNDS = [
  ["trees", "forest", 4],
  ["mountain", "hills", 7],
  ["wall", "dirt", 1],
  ["house", "dirt", 3],
];
const LONGEST_BRIDGE = 8;

/** A cell as the studio's terrain takes it. @param {Ground} ground @param {boolean} isBlocked */
const cellOf = (ground, isBlocked) => 2 * GROUNDS.indexOf(ground) + Number(isBlocked);
const UNKNOWN = cellOf("grass", true);

/** @param {Shape} shape @returns {Ground} */
function guess({ area, edge, width, height }) {
  const [length, thickness] = [Math.max(width, height), (2 * area) / edge];
  if (area === width * height && area >= 12 && thickness > 1.6 && length <= 20) return "house";
  if (length <= 5) return "trees";
  if (thickness < 2 || (thickness < 3 && area < (width * height) / 2)) return "wall";
  if (length >= 30 && area / length <= 10) return "water";
  return area > 300 ? "mountain" : "trees";
}

/** Give each connected piece of blocked cells its ground.
 * @param {Uint16Array} cells @param {Grid} grid */
function nameObstacles(cells, grid) {
  const { width } = grid;
  const piece = new Int32Array(cells.length);
  for (let first = cells.indexOf(UNKNOWN); first >= 0; first = cells.indexOf(UNKNOWN, first)) {
    let [area, edge, left, right, bottom] = [1, 0, width, 0, 0];
    [piece[0], cells[first]] = [first, 0];
    /** @param {number} x @param {number} y */
    const reach = (x, y) => {
      if (!grid.isBlocked(x, y)) edge++;
      if (x < 0 || x >= width || cells[y * width + x] !== UNKNOWN) return;
      cells[y * width + x] = 0;
      piece[area++] = y * width + x;
    };
    for (let next = 0; next < area; next++) {
      const [x, y] = [piece[next] % width, Math.floor(piece[next] / width)];
      [left, right, bottom] = [Math.min(left, x), Math.max(right, x), Math.max(bottom, y)];
      reach(x - 1, y);
      reach(x + 1, y);
      reach(x, y - 1);
      reach(x, y + 1);
    }
    const size = { width: right - left + 1, height: bottom - Math.floor(first / width) + 1 };
    const cell = cellOf(guess({ area, edge, ...size }), true);
    for (const at of piece.subarray(0, area)) cells[at] = cell;
  }
}

/** Call `visit` for each cell of an obstacle that has open ground beside it.
 * @param {Uint16Array} cells @param {Grid} grid @param {Ground} obstacle
 * @param {(x: number, y: number) => void} visit */
function alongEdges(cells, grid, obstacle, visit) {
  const cell = cellOf(obstacle, true);
  for (let at = cells.indexOf(cell); at >= 0; at = cells.indexOf(cell, at + 1)) {
    const [x, y] = [at % grid.width, Math.floor(at / grid.width)];
    const isWithin =
      grid.isBlocked(x - 1, y) &&
      grid.isBlocked(x + 1, y) &&
      grid.isBlocked(x, y - 1) &&
      grid.isBlocked(x, y + 1);
    if (!isWithin) visit(x, y);
  }
}

/** @param {Uint16Array} cells @param {Grid} grid */
function laySurrounds(cells, grid) {
  for (const [obstacle, ground, reach] of SURROUNDS) {
    const cell = cellOf(ground, false);
    alongEdges(cells, grid, obstacle, (x, y) => {
      for (let dy = -reach; dy <= reach; dy++) {
        for (let dx = -reach; dx <= reach; dx++) {
          if (dx * dx + dy * dy > reach * (reach + 1) || grid.isBlocked(x + dx, y + dy)) continue;
          cells[(y + dy) * grid.width + x + dx] = cell;
        }
      }
    });
  }
}

/** A short way between two waters is a bridge. @param {Uint16Array} cells @param {Grid} grid */
function layBridges(cells, grid) {
  const [water, bridge] = [cellOf("water", true), cellOf("bridge", false)];
  alongEdges(cells, grid, "water", (x, y) => {
    for (const dx of [0, 1]) {
      const dy = 1 - dx;
      const span = [];
      let [farX, farY] = [x + dx, y + dy];
      for (; !grid.isBlocked(farX, farY) && span.length <= LONGEST_BRIDGE; farX += dx, farY += dy) {
        span.push(farY * grid.width + farX);
      }
      if (farX >= grid.width || cells[farY * grid.width + farX] !== water) continue;
      // A notch in one bank has water at its back, and leads nowhere.
      if (grid.isBlocked(x + dx + dy, y + dy + dx) || grid.isBlocked(x + dx - dy, y + dy - dx))
        continue;
      for (const at of span) cells[at] = bridge;
    }
  });
}

/** @param {Grid} grid one that is ready */
export function terrainOf(grid) {
  const { width, height } = grid;
  const cells = new Uint16Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (grid.isBlocked(x, y)) cells[y * width + x] = UNKNOWN;
  }
  nameObstacles(cells, grid);
  laySurrounds(cells, grid);
  layBridges(cells, grid);
  return new Terrain(/** @type {any} */ ({ world: { width, height }, cells, grounds: GROUNDS }));
}
