/** Safe ground, where nobody can fight: a pale wash with a line round it. */

import { fill, stroke } from "../../map/canvas.js";

const PEACE = "#cfe8ff";

/** @param {import("./stage.js").Frame} frame */
export function drawSanctuary({ pen, camera, hero }) {
  const { grid } = hero.client;
  const first = camera.toWorld({ x: 0, y: 0 });
  const last = camera.toWorld({ x: camera.width, y: camera.height });
  const { scale } = camera;
  /** @type {number[][]} */
  const borders = [];
  pen.beginPath();
  for (let y = Math.floor(first.y); y <= last.y; y++) {
    let westEnd = Math.floor(first.x);
    for (let x = westEnd; x <= last.x + 1; x++) {
      const [left, top, safe] = [camera.screenX(x), camera.screenY(y), grid.isSafe(x, y)];
      const wasSafe = grid.isSafe(x - 1, y);
      if (safe !== grid.isSafe(x, y - 1)) borders.push([left, top, left + scale, top]);
      if (safe !== wasSafe) borders.push([left, top, left, top + scale]);
      if (!wasSafe) westEnd = x;
      else if (!safe || x > last.x) pen.rect(left, top, (westEnd - x) * scale, scale);
    }
  }
  fill(pen, `${PEACE}1f`);
  pen.beginPath();
  for (const [fromX, fromY, toX, toY] of borders) {
    pen.moveTo(fromX, fromY);
    pen.lineTo(toX, toY);
  }
  stroke(pen, `${PEACE}99`, 2);
}
