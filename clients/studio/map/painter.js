/** Draws the layers in order: the ground on a canvas that seldom changes, the rest each frame. */

import { distance } from "../data/atlas.js";
import { FIRE, PAPER } from "../palette.js";
import { clamp } from "../view/camera.js";
import { drawArmies, drawSites } from "./armies.js";
import { Barks } from "./barks.js";
import { circle, drape, newPen, stroke } from "./canvas.js";
import { drawFights, StrikeMarks } from "./combat.js";
import { Crowd } from "./crowd.js";
import { Labels } from "./labels.js";
import { drawLandmarks } from "./landmarks.js";
import { Minimap } from "./minimap.js";
import { drawBanners, drawSquads, isMerged, MERGED_BELOW_SCALE } from "./squads.js";
import { drawBeacon, drawSelection } from "./symbols.js";
import { Terrain } from "./terrain.js";
import { drawUnits } from "./units.js";

const PIN_MS = 4000;
const POINTING_SLACK_PX = 8;
const BANNER_PX = 11;

/**
 * @typedef {import("../data/atlas.js").Point} Point
 * @typedef {{row?: number, squad?: import("../data/scene.js").Squad}} Found one or the other
 */

export class Painter {
  #strikes = new StrikeMarks();
  #barks = new Barks();
  #crowd = new Crowd();
  #labels = new Labels();
  /** @type {import("./washes.js").Wash | null} */
  #wash = null;
  /** @type {{place: Point, untilMs: number} | null} */
  #pin = null;
  /** @type {import("./canvas.js").Frame | undefined} the latest */
  #frame;
  /** What each canvas was last made for. */
  #made = { size: "", backdrop: "" };

  /**
   * @param {(name: "backdrop" | "map" | "minimap") => HTMLCanvasElement} canvasOf
   * @param {import("../data/atlas.js").Atlas} atlas
   * @param {import("../view/camera.js").Camera} camera
   */
  constructor(canvasOf, atlas, camera) {
    this.atlas = atlas;
    this.camera = camera;
    this.terrain = new Terrain(atlas);
    this.minimap = new Minimap(canvasOf("minimap"), this.terrain.overview);
    this.backdrop = newPen(1, 1, 1, canvasOf("backdrop"));
    this.pen = newPen(1, 1, 1, canvasOf("map"));
  }

  /** @param {import("./washes.js").Wash | null} wash */
  showWash(wash) {
    this.#wash = wash;
    this.#made.backdrop = "";
  }

  /** Draw attention to a place for a few seconds. @param {Point | null} place */
  pin(place) {
    this.#pin = place && { place, untilMs: performance.now() + PIN_MS };
  }

  /** @param {import("../data/scene.js").Scene} scene @param {number} worldMs */
  observe(scene, worldMs) {
    this.#strikes.observe(scene, worldMs);
    this.#barks.observe(scene, worldMs);
  }

  /** @param {import("./canvas.js").Moment} moment */
  draw(moment) {
    const { pen, camera, atlas } = this;
    const { scene, fights, selected, nowMs } = moment;
    this.#drawBackdrop();
    const merges = camera.scale < MERGED_BELOW_SCALE;
    const visible = [];
    for (let row = 0; row < scene.count; row++) {
      const isHidden = merges && scene.id[row] !== selected && isMerged(scene, row);
      if (!isHidden && camera.sees(scene.x[row], scene.y[row])) visible.push(row);
    }
    // In half pixels, so that a zoom needs few sprites.
    const radius = Math.round(2 * clamp(1.9 + 0.25 * camera.scale, 2.5, 15)) / 2;
    const [labels, isVeiled] = [this.#labels, this.#wash?.isVeiled];
    const frame = { ...moment, pen, camera, atlas, visible, radius, merges, labels, isVeiled };
    this.#frame = frame;

    pen.clearRect(0, 0, camera.width + 1, camera.height + 1);
    this.#wash?.draw?.(frame);
    drawSites(frame);
    this.#crowd.draw(frame);
    drawFights(frame, fights);
    if (this.#pin && nowMs < this.#pin.untilMs)
      drawBeacon(pen, camera.toScreen(this.#pin.place), 36, nowMs, PAPER);
    if (!this.#wash) drawArmies(frame);
    if (!merges) drawSquads(frame);
    drawUnits(frame);
    if (merges) drawBanners(frame);
    else this.#strikes.draw(frame);
    this.#barks.draw(frame);
    drawLandmarks(frame);
    labels.flush(pen);
    const chosen = scene.placeOf(selected);
    if (chosen) drawSelection(pen, camera.toScreen(chosen), 1.5 * radius + 5, FIRE);
    this.minimap.draw(frame, fights);
  }

  /** Whatever is drawn nearest a pixel. @param {Point} pixel @returns {Found | undefined} */
  find(pixel, slackPx = POINTING_SLACK_PX) {
    if (!this.#frame) return undefined;
    const { camera, scene, visible, radius, merges } = this.#frame;
    const place = camera.toWorld(pixel);
    let [nearest, found] = [slackPx, /** @type {Found | undefined} */ (undefined)];
    /** @param {Point} at @param {number} sizePx @param {Found} it */
    const consider = (at, sizePx, it) => {
      const gapPx = distance(place, at) * camera.scale - sizePx;
      if (gapPx < nearest) [nearest, found] = [gapPx, it];
    };
    for (const row of visible) if (scene.isAlive(row)) consider(scene.place(row), radius, { row });
    if (!found) for (const row of visible) consider(scene.place(row), 0, { row });
    if (merges) for (const squad of scene.squads.values()) consider(squad, BANNER_PX, { squad });
    return found;
  }

  /** @param {Found} found */
  ring({ row, squad }) {
    if (!this.#frame) return;
    const { pen, camera, scene, radius } = this.#frame;
    const { x, y } = camera.toScreen(squad ?? scene.place(row ?? 0));
    circle(pen, x, y, squad ? BANNER_PX + 4 : 1.4 * radius + 3);
    stroke(pen, PAPER, 1.5);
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
    if (this.#wash) {
      const { dimming, image, metresPerPixel } = this.#wash;
      backdrop.save();
      backdrop.globalCompositeOperation = "source-atop";
      // Dimmed, the ground's own colours are not mistaken for the wash's.
      backdrop.fillStyle = `rgb(20 24 28 / ${dimming})`;
      backdrop.fillRect(0, 0, camera.width, camera.height);
      if (image) drape(backdrop, camera, image, metresPerPixel);
      backdrop.restore();
    }
    this.#made = { size, backdrop: isFinished ? view : "" };
  }
}
