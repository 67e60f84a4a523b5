/** The ground: a pixel a cell from afar, and detailed tiles, painted as they are needed, close up. */

import { clamp } from "../view/camera.js";
import { channels, drape, fill, newPen, Pictures, trace } from "./canvas.js";
import { groundFor } from "./grounds.js";
import { chanceAt, shadeRelief } from "./relief.js";

const TILE_PX = 256;
const COARSEST_DETAIL = 4; // pixels to a cell
const FINEST_DETAIL = 64;
const PAINTING_MS = 6; // a frame
const OVERHANG = 3; // cells that a tree or a peak may reach beyond its own
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

export class Terrain {
  #tiles = new Pictures(0);

  /** @param {import("../data/atlas.js").Atlas} atlas */
  constructor({ world, cells, grounds }) {
    this.world = world;
    this.cells = cells;
    this.grounds = grounds.flatMap((name) => [groundFor(name, false), groundFor(name, true)]);
    this.relief = shadeRelief(world, (x, y) => this.#at(x, y).height ?? 0);
    this.flat = this.#paintFlat();
    const pen = newPen(world.width, world.height);
    pen.drawImage(this.flat, 0, 0);
    this.#shade(pen);
    this.overview = pen.canvas;
  }

  /**
   * @param {import("./canvas.js").Pen} pen @param {import("../view/camera.js").Camera} camera
   * @returns {boolean} whether every tile was ready
   */
  draw(pen, camera) {
    const density = devicePixelRatio;
    const detail = Math.min(2 ** Math.ceil(Math.log2(camera.scale * density)), FINEST_DETAIL);
    const tiles = detail < COARSEST_DETAIL ? [] : this.#tilesInView(camera, detail);
    if (!tiles.length || !tiles.every(({ key }) => this.#tiles.has(key)))
      drape(pen, camera, this.overview);

    this.#tiles.most = Math.max(this.#tiles.most, 3 * tiles.length);
    const deadline = performance.now() + PAINTING_MS;
    /** Tiles meet on whole pixels, or seams show. @param {number} pixels */
    const snap = (pixels) => Math.round(pixels * density) / density;
    const span = TILE_PX / detail;
    for (const { key, left, top } of tiles) {
      if (!this.#tiles.has(key) && performance.now() > deadline) continue;
      const tile = this.#tiles.get(key, () => this.#paintTile(left, top, detail));
      const [x, right] = [left, left + span].map((edge) => snap(camera.screenX(edge)));
      const [y, bottom] = [top, top + span].map((edge) => snap(camera.screenY(edge)));
      pen.drawImage(tile, x, y, right - x, bottom - y);
    }
    return tiles.every(({ key }) => this.#tiles.has(key));
  }

  /** @param {import("../view/camera.js").Camera} camera @param {number} detail */
  #tilesInView(camera, detail) {
    const span = TILE_PX / detail;
    const first = camera.toWorld({ x: 0, y: 0 });
    const last = camera.toWorld({ x: camera.width, y: camera.height });
    /** @param {number} metres */
    const start = (metres) => Math.max(Math.floor(metres / span), 0) * span;
    const tiles = [];
    for (let top = start(first.y); top < Math.min(last.y, this.world.height); top += span) {
      for (let left = start(first.x); left < Math.min(last.x, this.world.width); left += span) {
        tiles.push({ key: `${detail} ${left} ${top}`, left, top });
      }
    }
    return tiles;
  }

  /** @param {number} x @param {number} y */
  #at(x, y) {
    const { width, height } = this.world;
    return this.grounds[this.cells[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)]];
  }

  #paintFlat() {
    const bytes = this.grounds.flatMap(({ colour }) => [...channels(colour), 255]);
    const colours = new Uint32Array(Uint8Array.from(bytes).buffer);
    const image = new ImageData(this.world.width, this.world.height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let at = 0; at < pixels.length; at++) pixels[at] = colours[this.cells[at]];
    const pen = newPen(image.width, image.height);
    pen.putImageData(image, 0, 0);
    return pen.canvas;
  }

  /** @param {import("./canvas.js").Pen} pen in metres */
  #shade(pen) {
    const { image, step } = this.relief;
    pen.imageSmoothingEnabled = true;
    pen.drawImage(image, 0, 0, image.width * step, image.height * step);
  }

  /** @param {number} left @param {number} top @param {number} detail */
  #paintTile(left, top, detail) {
    const span = TILE_PX / detail;
    const pen = newPen(span, span, detail);
    /** @param {(x: number, y: number) => void} paint on the unit square */
    const eachCell = (paint) => {
      for (let y = top - OVERHANG; y < top + span + OVERHANG; y++) {
        for (let x = left - OVERHANG; x < left + span + OVERHANG; x++) {
          pen.setTransform(detail, 0, 0, detail, (x - left) * detail, (y - top) * detail);
          paint(x, y);
        }
      }
      pen.setTransform(detail, 0, 0, detail, -left * detail, -top * detail);
    };
    pen.translate(-left, -top);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.flat, 0, 0);
    pen.globalCompositeOperation = "source-atop"; // nothing spills over the edge of the map
    eachCell((x, y) => this.#cutCorners(pen, x, y));
    eachCell((x, y) => {
      const ground = this.#at(x, y);
      ground.detail?.(pen, chanceAt(x, y), (dx, dy) => this.#at(x + dx, y + dy) === ground);
    });
    this.#shade(pen);
    return pen.canvas;
  }

  /** Turn the staircase along a shore or a road into a slope.
   * @param {import("./canvas.js").Pen} pen @param {number} x @param {number} y */
  #cutCorners(pen, x, y) {
    const own = this.#at(x, y);
    if (own.built) return;
    for (const [dx, dy] of CORNERS) {
      const other = this.#at(x + dx, y);
      if (other === own || other.built) continue;
      if (other !== this.#at(x, y + dy) || other !== this.#at(x + dx, y + dy)) continue;
      const [cornerX, cornerY] = [0.5 + dx / 2, 0.5 + dy / 2];
      trace(pen, [cornerX, cornerY], [0.5, cornerY], [cornerX, 0.5]);
      fill(pen, other.colour);
    }
  }
}
