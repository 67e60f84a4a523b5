/** A vast crowd, a few pixels to each. It is drawn afresh only when it or the camera moves. */

import { channels, newPen } from "./canvas.js";

export class Crowd {
  #pen = newPen(1, 1);
  #image = new ImageData(1, 1);
  /** @type {{dots: object | null, view: string}} */
  #made = { dots: null, view: "" };

  /** @param {import("./canvas.js").Frame} frame */
  draw(frame) {
    const { pen, camera, scene } = frame;
    if (!scene.dots) return;
    const view = `${camera.width} ${camera.height} ${camera.x} ${camera.y} ${camera.scale}`;
    if (this.#made.dots !== scene.dots || this.#made.view !== view) this.#paint(frame, scene.dots);
    this.#made = { dots: scene.dots, view };
    pen.drawImage(this.#pen.canvas, 0, 0);
  }

  /** @param {import("./canvas.js").Frame} frame @param {import("../data/scene.js").Dots} dots */
  #paint({ camera, atlas, scene, merges }, { x, y, faction, inSquad, aMetre }) {
    const [width, height] = [Math.ceil(camera.width), Math.ceil(camera.height)];
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#pen = newPen(width, height);
      this.#image = new ImageData(width, height);
    }
    const rgba = Uint8Array.from(atlas.colours.flatMap((colour) => [...channels(colour), 255]));
    const inks = new Uint32Array(rgba.buffer);
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0);
    const size = camera.scale < 0.6 ? 1 : camera.scale < 2 ? 2 : 3;
    const [left, top, scale] = [camera.screenX(0), camera.screenY(0), camera.scale / aMetre];
    const hasBanners = merges && scene.squads.size > 0;
    for (let dot = 0; dot < x.length; dot++) {
      const [column, line] = [Math.floor(left + x[dot] * scale), Math.floor(top + y[dot] * scale)];
      if (column < 0 || line < 0 || column + size > width || line + size > height) continue;
      if (hasBanners && inSquad[dot]) continue;
      for (let down = 0; down < size; down++) {
        for (let across = 0; across < size; across++)
          pixels[(line + down) * width + column + across] = inks[faction[dot]];
      }
    }
    this.#pen.putImageData(this.#image, 0, 0);
  }
}
