/** The whole world in a corner, with the fights and the part that is on screen. */

import { PAPER } from "../palette.js";
import { newPen } from "./canvas.js";
import { worthMarking } from "./combat.js";
import { drawBeacon } from "./symbols.js";

const LONGER_SIDE_PX = 140;

export class Minimap {
  /** @param {HTMLCanvasElement} canvas @param {HTMLCanvasElement} overview a pixel to a metre */
  constructor(canvas, overview) {
    this.scale = LONGER_SIDE_PX / Math.max(overview.width, overview.height);
    this.width = overview.width * this.scale;
    this.height = overview.height * this.scale;
    this.pen = newPen(this.width, this.height, devicePixelRatio, canvas);
    canvas.style.width = `${Math.round(this.width) + 2}px`;
    this.ground = newPen(this.width, this.height, devicePixelRatio);
    this.ground.imageSmoothingQuality = "high";
    this.ground.drawImage(overview, 0, 0, this.width, this.height);
  }

  /** @param {MouseEvent} event */
  placeUnder(event) {
    return { x: event.offsetX / this.scale, y: event.offsetY / this.scale };
  }

  /** @param {import("./canvas.js").Frame} frame @param {import("../data/fights.js").Fight[]} fights */
  draw({ camera, nowMs }, fights) {
    const { pen, scale } = this;
    pen.canvas.hidden = camera.showsAll;
    if (camera.showsAll) return;
    pen.drawImage(this.ground.canvas, 0, 0, this.width, this.height);
    for (const { x, y } of worthMarking(fights))
      drawBeacon(pen, { x: x * scale, y: y * scale }, 4, nowMs);
    const corner = camera.toWorld({ x: 0, y: 0 });
    const shrink = scale / camera.scale;
    Object.assign(pen, { strokeStyle: PAPER, lineWidth: 1 });
    pen.strokeRect(
      corner.x * scale,
      corner.y * scale,
      camera.width * shrink,
      camera.height * shrink,
    );
  }
}
