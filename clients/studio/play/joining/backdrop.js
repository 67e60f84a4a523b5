/** The land where players start, behind the join screen. */

import { newPen } from "../../map/canvas.js";
import { Camera } from "../../view/camera.js";
import { terrainOf } from "../stage/land.js";

const PIXELS_A_METRE = 16;

/** @param {HTMLCanvasElement} canvas @param {import("../stage/land.js").Land} land */
export async function paintBackdrop(canvas, land) {
  const [terrain, camera] = [await terrainOf(land), new Camera(land.catalogue.world)];
  const pen = newPen(innerWidth, innerHeight, devicePixelRatio, canvas);
  camera.resize(innerWidth, innerHeight);
  Object.assign(camera, land.scenery.start, { scale: PIXELS_A_METRE });
  const paint = () => {
    if (canvas.isConnected && !terrain.draw(pen, camera)) requestAnimationFrame(paint);
  };
  paint();
}
