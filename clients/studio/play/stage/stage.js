/** The picture of the world, with the player in the middle of it. */

import { circle, fill, newPen } from "../../map/canvas.js";
import { INK } from "../../palette.js";
import { byId } from "../../panels/dom.js";
import { Camera, clamp } from "../../view/camera.js";
import { distance } from "../geometry.js";
import { Blows } from "./blows.js";
import { drawBodies, place } from "./bodies.js";
import { terrainOf } from "./land.js";
import { drawGroundMarks, drawPointers } from "./markers.js";
import { Plates } from "./plates.js";
import { drawSanctuary } from "./sanctuary.js";
import { drawTelegraphs } from "./telegraphs.js";

/**
 * @typedef {object} Frame What each layer draws from.
 * @property {import("../../map/canvas.js").Pen} pen in CSS pixels
 * @property {Camera} camera
 * @property {import("../hero.js").Hero} hero
 * @property {import("../world.js").World} world
 * @property {import("./bodies.js").Placed[]} placed those on screen, from north to south
 * @property {number} nowMs
 */

const SCALES = [12, 16, 20, 24, 32, 40, 48]; // pixels to a metre
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  /** @type {HTMLCanvasElement} */
  canvas = byId("stage");
  /** @type {Frame["placed"]} */
  #placed = [];
  #pen = newPen(1, 1, 1, this.canvas);
  #zoom = SCALES.indexOf(24);
  #hero;
  /** @type {import("../../map/terrain.js").Terrain | undefined} */
  terrain;
  #layers;

  /** @param {import("../hero.js").Hero} hero */
  constructor(hero) {
    const { client, world } = hero;
    this.#hero = hero;
    this.#layers = {
      blows: new Blows(world),
      plates: new Plates(world),
    };
    this.camera = new Camera(client.grid);
    const survey = async () => {
      this.terrain = await terrainOf(client);
    };
    void survey();
    client.on("scenery", survey); // after a portal, or a designer's edit
    const animate = (/** @type {number} */ nowMs) => {
      if (!client.failure) requestAnimationFrame(animate);
      this.#draw(nowMs);
    };
    requestAnimationFrame(animate);
  }

  /** @param {number} steps in, or out if below 0 */
  zoom(steps) {
    this.#zoom = clamp(this.#zoom + steps, 0, SCALES.length - 1);
  }

  /** The living body under a pixel, other than the player's own.
   * @param {import("../geometry.js").Point} pixel */
  bodyAt(pixel) {
    const hits = this.#placed
      .filter(({ body }) => body.health > 0 && body !== this.#hero.world.me)
      .map(({ body, x, y, scale }) => ({
        body,
        off: distance(pixel, { x, y: y - 0.7 * scale }) / scale,
      }))
      .filter(({ off }) => off < 1);
    return hits.sort((one, other) => one.off - other.off)[0]?.body;
  }

  #fit() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const isSharp = this.canvas.width === Math.round(width * devicePixelRatio);
    if (isSharp && width === this.camera.width && height === this.camera.height) return;
    this.#pen = newPen(width, height, devicePixelRatio, this.canvas);
    this.camera.resize(width, height);
  }

  /** @param {number} nowMs */
  #draw(nowMs) {
    this.#fit();
    const [pen, hero, camera] = [this.#pen, this.#hero, this.camera];
    const { client, world } = hero;
    const { blows, plates } = this.#layers;
    // Pinned rather than eased: the position is smooth already, and a lagging camera spoils aim.
    const scale = SCALES[Math.round(this.#zoom)];
    Object.assign(camera, client.view.position(client.id), { scale });
    this.#placed = place(world, camera);
    /** @type {Frame} */
    const frame = {
      ...{ pen, camera, hero, world },
      placed: this.#placed,
      nowMs: stillness.matches ? 0 : nowMs,
    };

    pen.fillStyle = INK;
    pen.fillRect(0, 0, camera.width, camera.height);
    this.terrain?.draw(pen, camera);
    drawSanctuary(frame);
    drawFog(frame);
    drawGroundMarks(frame);
    drawTelegraphs(frame);
    drawBodies(frame);
    plates.draw(frame);
    blows.draw(frame);
    drawPointers(frame);
  }
}

/** Beyond the view, ground that looks empty may not be. @param {Frame} frame */
function drawFog({ pen, camera: { width, height, scale }, world }) {
  const radius = world.lore.catalogue.world.view * scale;
  if (radius > Math.hypot(width, height) / 2) return;
  circle(pen, width / 2, height / 2, radius);
  pen.rect(width, 0, -width, height); // wound the other way, which makes the circle a hole
  fill(pen, `${INK}59`);
}
