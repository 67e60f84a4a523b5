/** Text on the map. Layers ask for labels; the most important get the room, and none overlap. */

import { INK, PAPER } from "../palette.js";
import { fill, newPen, Pictures, stamp, stroke } from "./canvas.js";

const MOST_TRIED = 150;

/** In order of importance. Those marked `shy` also keep off units. */
const STYLES = {
  player: { font: "bold 12px system-ui, sans-serif", shy: false },
  bark: { font: "italic 13px Georgia, serif", shy: false },
  landmark: { font: "bold 15px Georgia, serif", shy: false },
  route: { font: "italic 14px Georgia, serif", shy: false },
  squad: { font: "11px system-ui, sans-serif", shy: true },
  alarm: { font: "bold 11px system-ui, sans-serif", shy: true },
  intent: { font: "11px system-ui, sans-serif", shy: true },
};
const ORDER = Object.keys(STYLES);
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];

/**
 * @typedef {object} Label
 * @property {string} key the same from frame to frame
 * @property {string} text
 * @property {keyof typeof STYLES} style
 * @property {number} x
 * @property {number} y
 * @property {number} gap pixels between that point and the text
 * @property {string} [colour]
 *
 * @typedef {{x: number, y: number, halfWidth: number, halfHeight: number}} Box
 */

/** @param {Box[]} boxes @param {Box} box */
const touches = (boxes, box) =>
  boxes.some(
    (other) =>
      Math.abs(other.x - box.x) < other.halfWidth + box.halfWidth &&
      Math.abs(other.y - box.y) < other.halfHeight + box.halfHeight,
  );

/** @param {string} text @param {keyof typeof STYLES} style @param {string} colour */
function letter(text, style, colour) {
  const { font } = STYLES[style];
  const ruler = Object.assign(newPen(1, 1), { font });
  const {
    width,
    fontBoundingBoxAscent: ascent,
    fontBoundingBoxDescent: descent,
  } = ruler.measureText(text);
  const size = { width: Math.ceil(width) + 10, height: Math.ceil(ascent + descent) + 4 };
  const pen = newPen(size.width, size.height, devicePixelRatio, ruler.canvas);
  Object.assign(pen, { font, strokeStyle: `${INK}cc`, lineWidth: 3 });
  if (style === "bark") {
    pen.roundRect(0.5, 0.5, size.width - 1, size.height - 1, 7);
    fill(pen, PAPER);
    stroke(pen, INK, 1);
  } else if (style === "squad") {
    pen.roundRect(0.5, 0.5, size.width - 1, size.height - 1, 4);
    fill(pen, `${INK}d9`);
    stroke(pen, colour, 1);
  } else {
    pen.strokeText(text, 5, ascent + 2);
  }
  pen.fillStyle = style === "bark" ? INK : style === "squad" ? PAPER : colour;
  pen.fillText(text, 5, ascent + 2);
  return pen.canvas;
}

export class Labels {
  #lettering = new Pictures(1000);
  /** @type {Label[]} */
  #wanted = [];
  /** @type {Box[]} */
  #units = [];
  /** Each label tries its last side first, so that it does not hop about. @type {Map<string, number[]>} */
  #sides = new Map();

  /** @param {Label} label */
  add(label) {
    this.#wanted.push(label);
  }

  /** @param {number} x @param {number} y @param {number} radius */
  keepOff(x, y, radius) {
    this.#units.push({ x, y, halfWidth: radius, halfHeight: radius });
  }

  /** @param {import("./canvas.js").Pen} pen */
  flush(pen) {
    const density = devicePixelRatio;
    /** @type {Box[]} */
    const taken = [];
    const sides = new Map();
    this.#wanted.sort((one, other) => ORDER.indexOf(one.style) - ORDER.indexOf(other.style));
    for (const { key, text, style, x, y, gap, colour = PAPER } of this.#wanted.slice(
      0,
      MOST_TRIED,
    )) {
      const sprite = this.#lettering.get(`${density} ${style} ${colour} ${text}`, () =>
        letter(text, style, colour),
      );
      const [halfWidth, halfHeight] = [
        sprite.width / density / 2 - 2,
        sprite.height / density / 2 - 2,
      ];
      for (const side of new Set([
        this.#sides.get(key) ?? SIDES[Number(style === "bark")],
        ...SIDES,
      ])) {
        const box = {
          x: x + side[0] * (gap + halfWidth),
          y: y + side[1] * (gap + halfHeight),
          halfWidth,
          halfHeight,
        };
        const isCutOff = box.x < halfWidth || box.x + halfWidth > pen.canvas.width / density;
        if (isCutOff || touches(taken, box)) continue;
        if (STYLES[style].shy && touches(this.#units, box)) continue;
        stamp(pen, sprite, box.x, box.y, density);
        taken.push(box);
        sides.set(key, side);
        break;
      }
    }
    [this.#wanted, this.#units, this.#sides] = [[], [], sides];
  }
}
