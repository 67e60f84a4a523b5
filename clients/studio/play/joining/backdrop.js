/** The land where players start, behind the join screen. */

import { newPen } from "../../map/canvas.js";
import { Camera } from "../../view/camera.js";
import { terrainOf } from "../stage/land.js";

const PIXELS_A_METRE = 16;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("../../../js/src/index.js").Grid} grid
 * @param {import("../geometry.js").Point} start
 */
export function paintBackdrop(canvas, grid, { x, y }) {
  const [terrain, camera] = [terrainOf(grid), new Camera(grid)];
  const pen = newPen(innerWidth, innerHeight, devicePixelRatio, canvas);
  camera.resize(innerWidth, innerHeight);
  Object.assign(camera, { x, y, scale: PIXELS_A_METRE });
  const paint = () => {
    if (canvas.isConnected && !terrain.draw(pen, camera)) requestAnimationFrame(paint);
  };
  paint();
}
