/** Text on a canvas, edged so that it can be read over any ground. */

import { INK, PAPER } from "../../palette.js";

export const SMALL = "12px system-ui, sans-serif";
export const BOLD = "bold 12px system-ui, sans-serif";

/** Centred on that point. @param {import("../../map/canvas.js").Pen} pen
 * @param {string} text @param {number} x @param {number} y */
export function write(pen, text, x, y, colour = PAPER, font = BOLD) {
  Object.assign(pen, { font, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { strokeStyle: INK, lineWidth: 3, fillStyle: colour });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/** @param {string} text @param {number} most characters */
export function clipped(text, most) {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}
