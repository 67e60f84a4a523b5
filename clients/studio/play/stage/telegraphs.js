/** Areas on the ground. Harmful ones are striped, and fill up as their moment nears. */

import { fill, newPen, stroke, trace } from "../../map/canvas.js";

const HARM = "#ff7a45";
const HELP = "#a5e3ff";

const stripes = (() => {
  const pen = newPen(14, 14);
  for (const shift of [-14, 0, 14]) {
    trace(pen, [shift - 2, 16], [shift + 16, -2]);
    stroke(pen, `${HARM}73`, 3);
  }
  return /** @type {CanvasPattern} */ (pen.createPattern(pen.canvas, "repeat"));
})();

/** @param {import("./stage.js").Frame} frame */
export function drawTelegraphs({ pen, camera, world }) {
  for (const area of world.areas.all) {
    const { x, y } = camera.toScreen(area);
    /** @param {number} share of its radius */
    const outline = (share) => {
      const [radius, half] = [area.radius * camera.scale * share, area.arc / 2];
      pen.beginPath();
      if (half < Math.PI) pen.moveTo(x, y);
      pen.arc(x, y, Math.max(radius, 0), area.facing - half, area.facing + half);
      pen.closePath();
    };
    outline(1);
    if (area.harms) {
      pen.fillStyle = stripes;
      pen.fill();
      stroke(pen, HARM, 3);
      outline(area.share);
      fill(pen, `${HARM}55`);
    } else {
      pen.setLineDash([6, 8]);
      stroke(pen, `${HELP}aa`, 2);
      pen.setLineDash([]);
    }
  }
}
