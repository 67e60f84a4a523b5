/** A small plot, in SVG. */

import { figure } from "../words.js";
import { present } from "./morph.js";

const PAD = { left: 34, right: 14, top: 10, bottom: 34 };

/** @param {string} tag @param {Record<string, string | number>} attributes
 * @param {import("./morph.js").Part[]} parts */
export function shape(tag, attributes, ...parts) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...present(parts));
  return made;
}

/** Some round numbers from one to the other. @param {number} low @param {number} high */
function marksBetween(low, high) {
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 2.5, 5].find((it) => it * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, at) => (first + at) * step + 0,
  );
}

export class Chart {
  /** @param {number} width @param {number} height @param {number[]} xs @param {number[]} ys each low and high */
  constructor(width, height, xs, ys) {
    this.width = width;
    this.height = height;
    this.xs = xs;
    this.ys = ys;
  }

  /** Whatever lies beyond an edge is put on it. @param {number} x @param {number} y */
  toScreen(x, y) {
    /** @param {number} value @param {number[]} span */
    const share = (value, [low, high]) => Math.min(Math.max((value - low) / (high - low), 0), 1);
    return [
      PAD.left + share(x, this.xs) * (this.width - PAD.left - PAD.right),
      this.height - PAD.bottom - share(y, this.ys) * (this.height - PAD.top - PAD.bottom),
    ];
  }

  /** @param {number} left @param {number} top */
  fromScreen(left, top) {
    /** @param {number} share @param {number[]} span */
    const along = (share, [low, high]) => low + Math.min(Math.max(share, 0), 1) * (high - low);
    return [
      along((left - PAD.left) / (this.width - PAD.left - PAD.right), this.xs),
      along((this.height - PAD.bottom - top) / (this.height - PAD.top - PAD.bottom), this.ys),
    ];
  }

  /** @param {number[]} heights evenly spaced @param {string} className */
  line(heights, className, isFilled = false) {
    const [low, high] = this.xs;
    const points = heights.map((y, at) =>
      this.toScreen(low + ((high - low) * at) / (heights.length - 1), y),
    );
    const foot = isFilled ? [this.toScreen(high, 0), this.toScreen(low, 0)] : [];
    return shape("polyline", { class: className, points: [...points, ...foot].join(" ") });
  }

  /** @param {number} x @param {number} y @param {number} r @param {string} className
   * @param {import("./morph.js").Part[]} parts */
  dot(x, y, r, className, ...parts) {
    const [cx, cy] = this.toScreen(x, y);
    return shape("circle", { class: className, cx, cy, r }, ...parts);
  }

  /** @param {string} label for those who cannot see it @param {string} across names the x axis
   * @param {import("./morph.js").Part[]} marks */
  drawn(label, across, ...marks) {
    const [right, bottom] = [this.width - PAD.right, this.height - PAD.bottom];
    const rules = marksBetween(this.ys[0], this.ys[1]).flatMap((value) => {
      const [, y] = this.toScreen(0, value);
      return [
        shape("line", { class: "rule", x1: PAD.left, x2: right, y1: y, y2: y }),
        shape("text", { x: PAD.left - 6, y: y + 3, "text-anchor": "end" }, figure(value)),
      ];
    });
    const steps = marksBetween(this.xs[0], this.xs[1]).map((value) =>
      shape("text", { x: this.toScreen(value, 0)[0], y: bottom + 15 }, figure(value)),
    );
    const title = shape("text", { x: (PAD.left + right) / 2, y: this.height - 4 }, across);
    const frame = {
      class: "chart",
      viewBox: `0 0 ${this.width} ${this.height}`,
      "text-anchor": "middle",
    };
    return shape(
      "svg",
      { ...frame, role: "img", "aria-label": label },
      shape("g", {}, ...rules, ...steps, title),
      ...marks,
    );
  }
}
