/** Every mark on the map, drawn the same way there and in its key. */

import { BALM, FIRE, INK, PAPER } from "../palette.js";
import { circle, fill, newPen, stroke, trace } from "./canvas.js";

/**
 * @typedef {import("./canvas.js").Pen} Pen
 * @typedef {import("../data/atlas.js").Point} Point
 * @typedef {keyof typeof OUTLINES} Shape
 * @typedef {"plain" | "retreating" | "flanking" | "dead"} Bearing
 */

const STAR = Array.from({ length: 10 }, (_, index) => {
  const [angle, reach] = [(index * Math.PI) / 5, index % 2 ? 0.75 : 1.6];
  return `${reach * Math.sin(angle)} ${-reach * Math.cos(angle)}`;
});

const OUTLINES = {
  front: new Path2D("M-.95 -1H.95V0Q.95 .8 0 1.2Q-.95 .8 -.95 0Z"),
  support: new Path2D("M-.85 0A.85 .85 0 1 0 .85 0A.85 .85 0 1 0 -.85 0Z"),
  ward: new Path2D("M0 -1.25L1.15 0L0 1.25L-1.15 0Z"),
  player: new Path2D(`M${STAR.join("L")}Z`),
};
const CROSS = new Path2D("M-.6 -.6L.6 .6M.6 -.6L-.6 .6");
const FLAG = new Path2D("M1.3 .6V-1.7L2.8 -1.15L1.5 -.6V.6Z");

/** @param {Shape} shape @param {Bearing} bearing @param {string} colour @param {number} radius */
export function unitSprite(shape, bearing, colour, radius) {
  const half = Math.ceil(radius * (bearing === "plain" && shape !== "player" ? 1.3 : 2.8) + 2);
  const pen = newPen(2 * half, 2 * half, devicePixelRatio);
  pen.translate(half, half);
  pen.scale(radius, radius);
  const pixel = 1 / radius;
  /** @param {Path2D} path @param {string} ink @param {number} width */
  const outline = (path, ink, width) =>
    Object.assign(pen, { strokeStyle: ink, lineWidth: width }).stroke(path);
  /** @param {Path2D} path @param {string} paint */
  const solid = (path, paint) => {
    outline(path, INK, (radius > 4 ? 3 : 2) * pixel);
    Object.assign(pen, { fillStyle: paint }).fill(path);
  };

  if (bearing === "dead") {
    pen.globalAlpha = 0.6;
    outline(CROSS, INK, 0.65);
    outline(CROSS, colour, 0.3);
  } else if (bearing === "retreating") {
    solid(OUTLINES[shape], INK);
    outline(OUTLINES[shape], colour, Math.max(0.25, 1.2 * pixel));
    solid(FLAG, PAPER);
  } else {
    solid(OUTLINES[shape], colour);
  }
  if (bearing === "flanking") {
    pen.setLineDash([0.6, 0.5]);
    circle(pen, 0, 0, 1.75);
    stroke(pen, PAPER, Math.max(0.2, 1.2 * pixel));
  }
  return pen.canvas;
}

/** @param {Pen} pen @param {Point} at the unit @param {number} radius @param {number} health
 * @returns {number} the bar's top */
export function drawHealth(pen, { x, y }, radius, health) {
  const [left, top] = [Math.round(x - radius), Math.round(y - 1.2 * radius - 5)];
  const width = Math.round(2 * radius);
  pen.fillStyle = INK;
  pen.fillRect(left - 1, top - 1, width + 2, 4);
  pen.fillStyle = health > 0.35 ? PAPER : FIRE;
  pen.fillRect(left, top, Math.ceil(width * health), 2);
  return top;
}

/** @param {Pen} pen @param {Point} from @param {Point} to @param {number} radius
 * @param {string} colour @param {number} age from 0 to 1 */
export function drawBlow(pen, from, to, radius, colour, age) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  trace(pen, [from.x + dx * age, from.y + dy * age], [to.x, to.y]);
  stroke(pen, colour, Math.max(radius / 4, 1));
  const length = Math.hypot(dx, dy) || 1;
  const [x, y] = [to.x - (dx / length) * radius, to.y - (dy / length) * radius];
  const spikes = Array.from({ length: 8 }, (_, index) => {
    const reach = radius * (index % 2 ? 0.25 : 0.7 + 0.4 * age);
    return [
      x + reach * Math.cos((index * Math.PI) / 4),
      y + reach * Math.sin((index * Math.PI) / 4),
    ];
  });
  trace(pen, ...spikes);
  fill(pen, FIRE);
}

/** @param {Pen} pen @param {Point} from @param {Point} to @param {number} radius
 * @param {number} age from 0 to 1 */
export function drawHeal(pen, from, to, radius, age) {
  trace(pen, [from.x, from.y], [to.x, to.y]);
  stroke(pen, `${BALM}88`, 1.5);
  const [x, y, arm] = [to.x, to.y - 2.5 * radius * age, 0.65 * radius];
  trace(pen, [x - arm, y], [x + arm, y], [x, y], [x, y - arm], [x, y + arm]);
  stroke(pen, INK, radius / 3 + 2);
  stroke(pen, BALM, radius / 3);
}

/** @param {Pen} pen @param {Point} from @param {Point} to @param {string} colour */
export function drawArrow(pen, from, to, colour) {
  pen.setLineDash([5, 6]);
  trace(pen, [to.x, to.y], [from.x, from.y]);
  stroke(pen, colour, 1.5);
  pen.setLineDash([]);
  drawHead(pen, from, to, 10, colour);
}

/** @param {Pen} pen @param {Point} from @param {Point} to @param {number} size @param {string} colour */
function drawHead(pen, from, to, size, colour) {
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const barbs = [heading - 0.45, heading + 0.45];
  trace(
    pen,
    [to.x, to.y],
    ...barbs.map((angle) => [to.x - size * Math.cos(angle), to.y - size * Math.sin(angle)]),
  );
  fill(pen, colour);
}

/** An army's broad, bowed arrow.
 * @param {Pen} pen @param {Point} from @param {Point} to @param {string} colour @param {number} width
 * @returns {Point} its middle */
export function drawMarch(pen, from, to, colour, width) {
  const [dx, dy, head] = [to.x - from.x, to.y - from.y, 2 * width + 7];
  const bow = { x: from.x + dx / 2 - dy / 8, y: from.y + dy / 2 + dx / 8 };
  const short = (0.85 * head) / (Math.hypot(to.x - bow.x, to.y - bow.y) || 1);
  pen.save();
  Object.assign(pen, { globalAlpha: 0.7, lineCap: "butt" });
  trace(pen, [from.x, from.y]);
  pen.quadraticCurveTo(bow.x, bow.y, to.x + (bow.x - to.x) * short, to.y + (bow.y - to.y) * short);
  stroke(pen, `${INK}88`, width + 2);
  stroke(pen, colour, width);
  pen.globalAlpha = 0.9;
  drawHead(pen, bow, to, head, colour);
  pen.restore();
  return { x: from.x + dx / 2 - dy / 16, y: from.y + dy / 2 + dx / 16 };
}

/** @param {Pen} pen @param {Point[]} way @param {string} colour */
export function drawFlank(pen, way, colour) {
  trace(pen, ...way.map(({ x, y }) => [x, y]));
  stroke(pen, `${INK}88`, 4.5);
  pen.setLineDash([0.1, 5]);
  stroke(pen, colour, 3);
  pen.setLineDash([]);
  drawHead(pen, way[way.length - 2], way[way.length - 1], 11, colour);
}

/** @param {Pen} pen @param {Point} unit @param {Point} slot @param {number} radius @param {string} colour */
export function drawSlot(pen, unit, slot, radius, colour) {
  pen.globalAlpha = 0.55;
  trace(pen, [unit.x, unit.y], [slot.x, slot.y]);
  pen.rect(slot.x - 0.6 * radius, slot.y - 0.6 * radius, 1.2 * radius, 1.2 * radius);
  stroke(pen, colour, 1);
  pen.globalAlpha = 1;
}

/** A whole squad. @param {string} colour @param {number} heads 0 for a small one with no number
 * @param {boolean} isRouted */
export function bannerSprite(colour, heads, isRouted) {
  const [half, pen] = [heads ? 9 : 3, newPen(26, 26, devicePixelRatio)];
  const path = new Path2D();
  path.roundRect(13 - half, 13 - 0.85 * half, 2 * half, 1.7 * half, half / 3);
  Object.assign(pen, { strokeStyle: INK, lineWidth: heads ? 4 : 2 }).stroke(path);
  Object.assign(pen, { fillStyle: isRouted ? INK : colour }).fill(path);
  if (isRouted) Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 }).stroke(path);
  Object.assign(pen, { font: "bold 11px system-ui, sans-serif", textAlign: "center" });
  pen.fillStyle = isRouted ? PAPER : INK;
  if (heads) pen.fillText(String(heads), 13, 17);
  return pen.canvas;
}

/** @param {Pen} pen @param {Point} at @param {number} radius @param {string} owner
 * @param {string} [besieger] */
export function drawSite(pen, { x, y }, radius, owner, besieger) {
  circle(pen, x, y, radius);
  stroke(pen, `${INK}55`, 3.5);
  pen.globalAlpha = 0.75;
  stroke(pen, owner, 1.5);
  pen.globalAlpha = 1;
  if (!besieger) return;
  pen.setLineDash([6, 7]);
  circle(pen, x, y, radius + 4);
  stroke(pen, besieger, 3);
  pen.setLineDash([]);
}

/** @param {Pen} pen @param {Point} at @param {number} size @param {string} colour */
export function drawSelection(pen, { x, y }, size, colour) {
  pen.beginPath();
  for (const [dx, dy] of [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ]) {
    pen.moveTo(x + 0.4 * size * dx, y + size * dy);
    pen.lineTo(x + size * dx, y + size * dy);
    pen.lineTo(x + size * dx, y + 0.4 * size * dy);
  }
  stroke(pen, INK, 5);
  stroke(pen, colour, 2.5);
}

/** Where an enemy was last seen. @param {Pen} pen @param {Point} at @param {number} radius
 * @param {string} colour */
export function drawGhost(pen, { x, y }, radius, colour) {
  circle(pen, x, y, radius);
  stroke(pen, colour, 1.5);
}

/** @param {Pen} pen @param {Point} from @param {Point} to @param {string} colour */
export function drawChokepoint(pen, from, to, colour) {
  trace(pen, [from.x, from.y], [to.x, to.y]);
  stroke(pen, INK, 7);
  stroke(pen, colour, 4);
}

/** A ring with a ripple going out from it.
 * @param {Pen} pen @param {Point} at @param {number} radius @param {number} nowMs */
export function drawBeacon(pen, { x, y }, radius, nowMs, colour = FIRE) {
  const phase = (nowMs / 1200) % 1;
  circle(pen, x, y, radius);
  fill(pen, `${colour}22`);
  stroke(pen, colour, 2);
  const opacity = pen.globalAlpha;
  pen.globalAlpha *= 1 - phase;
  circle(pen, x, y, radius * (1 + 0.6 * phase));
  stroke(pen, colour, 1.5);
  pen.globalAlpha = opacity;
}
