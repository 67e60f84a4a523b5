/** Draws the layers in order: the ground on a canvas that seldom changes, the rest each frame. */

import { distance } from "../data/atlas.js";
import { PAPER } from "../palette.js";
import { clamp } from "../view/camera.js";
import { circle, drape, newPen, stroke } from "./canvas.js";
import { drawFights, StrikeMarks } from "./combat.js";
import { Labels } from "./labels.js";
import { drawLandmarks } from "./landmarks.js";
import { Minimap } from "./minimap.js";
import { drawSquads } from "./squads.js";
import { drawBeacon } from "./symbols.js";
import { Terrain } from "./terrain.js";
import { drawUnits } from "./units.js";

const PIN_MS = 6000;
const POINTING_SLACK_PX = 8;

/** @typedef {import("../data/atlas.js").Point} Point */

export class Painter {
  strikes = new StrikeMarks();
  #labels = new Labels();
  /** @type {HTMLCanvasElement | null} */
  #overlay = null;
  /** @type {{place: Point, untilMs: number} | null} */
  #pin = null;
  /** What each canvas was last made for. */
  #made = { size: "", backdrop: "" };

  /**
   * @param {Record<"backdrop" | "map" | "minimap", HTMLCanvasElement>} canvases
   * @param {import("../data/atlas.js").Atlas} atlas
   * @param {import("../view/camera.js").Camera} camera
   */
  constructor(canvases, atlas, camera) {
    this.atlas = atlas;
    this.camera = camera;
    this.terrain = new Terrain(atlas);
    this.minimap = new Minimap(canvases.minimap, this.terrain.overview);
    this.backdrop = newPen(1, 1, 1, canvases.backdrop);
    this.pen = newPen(1, 1, 1, canvases.map);
  }

  /** @param {HTMLCanvasElement | null} image a pixel to a zone */
  showOverlay(image) {
    this.#overlay = image;
    this.#made.backdrop = "";
  }

  /** Draw attention to a place for a few seconds. @param {Point} place */
  pin(place) {
    this.#pin = { place, untilMs: performance.now() + PIN_MS };
  }

  /**
   * @param {import("../data/scene.js").Scene} scene
   * @param {import("../data/fights.js").Fight[]} fights
   * @param {Point | null} pointer
   * @param {number} nowMs
   * @returns {number | undefined} the row under the pointer
   */
  draw(scene, fights, pointer, nowMs) {
    const { pen, camera, atlas } = this;
    this.#drawBackdrop();
    const visible = [];
    for (let row = 0; row < scene.count; row++) {
      if (camera.sees(scene.x[row], scene.y[row])) visible.push(row);
    }
    // In half pixels, so that a zoom needs few sprites.
    const radius = Math.round(2 * clamp(1.9 + 0.25 * camera.scale, 2.5, 15)) / 2;
    const frame = { pen, camera, atlas, scene, visible, radius, labels: this.#labels, nowMs };

    pen.clearRect(0, 0, camera.width + 1, camera.height + 1);
    drawFights(frame, fights);
    if (this.#pin && nowMs < this.#pin.untilMs)
      drawBeacon(pen, camera.toScreen(this.#pin.place), 36, nowMs, PAPER);
    drawSquads(frame);
    drawUnits(frame);
    this.strikes.draw(frame);
    drawLandmarks(frame);
    this.#labels.flush(pen);
    this.minimap.draw(frame, fights);
    return pointer ? ringNearest(frame, pointer) : undefined;
  }

  #drawBackdrop() {
    const { backdrop, camera } = this;
    const size = `${camera.width} ${camera.height} ${devicePixelRatio}`;
    if (size !== this.#made.size) {
      for (const { canvas } of [backdrop, this.pen])
        newPen(camera.width, camera.height, devicePixelRatio, canvas);
    }
    const view = `${size} ${camera.x} ${camera.y} ${camera.scale}`;
    if (view === this.#made.backdrop) return;
    backdrop.clearRect(0, 0, camera.width + 1, camera.height + 1);
    const isFinished = this.terrain.draw(backdrop, camera);
    if (this.#overlay) {
      backdrop.save();
      backdrop.globalCompositeOperation = "source-atop";
      // Dimmed, the ground's own colours are not mistaken for a faction's.
      backdrop.fillStyle = "#14181c80";
      backdrop.fillRect(0, 0, camera.width, camera.height);
      drape(backdrop, camera, this.#overlay, this.atlas.zone_size);
      backdrop.restore();
    }
    this.#made = { size, backdrop: isFinished ? view : "" };
  }
}

/** @param {import("./canvas.js").Frame} frame @param {Point} pointer */
function ringNearest({ pen, camera, scene, visible, radius }, pointer) {
  const place = camera.toWorld(pointer);
  let reach = (radius + POINTING_SLACK_PX) / camera.scale;
  let nearest;
  for (const row of visible) {
    const gap = distance(place, scene.place(row));
    if (gap < reach) [nearest, reach] = [row, gap];
  }
  if (nearest === undefined) return undefined;
  circle(pen, camera.screenX(scene.x[nearest]), camera.screenY(scene.y[nearest]), 1.4 * radius + 3);
  stroke(pen, PAPER, 1.5);
  return nearest;
}
