/** Strikes as they happen: swings, missiles, and the numbers that float up from them. */

import { circle, fill, stroke, trace } from "../../map/canvas.js";
import { drawBlow, drawHeal } from "../../map/symbols.js";
import { BALM, FIRE, INK, PAPER } from "../../palette.js";
import { heading } from "../geometry.js";
import { write } from "./lettering.js";

/**
 * @import {Strike} from "../../../js/src/index.js"
 * @import {Point} from "../geometry.js"
 * @import {Frame} from "./stage.js"
 * @typedef {(frame: Frame, age: number) => void} Draw `age` goes from 0 to 1
 */

const SWING_MS = 220;
const NUMBER_MS = 1100;
const MOST_SHOWN = 300; // a hidden tab draws nothing, and so would never let any go
const HURT = "#ff9b78";

export class Blows {
  /** @type {{draw: Draw, fromMs: number, lastsMs: number}[]} */
  #shown = [];
  #numbers = 0;
  #world;

  /** @param {import("../world.js").World} world */
  constructor(world) {
    this.#world = world;
    world.client.on("snapshot", ({ strikes }) => {
      for (const strike of strikes) this.#note(strike);
    });
  }

  /** @param {Frame} frame */
  draw(frame) {
    const nowMs = performance.now();
    this.#shown = this.#shown.filter(({ fromMs, lastsMs }) => nowMs < fromMs + lastsMs);
    for (const { draw, fromMs, lastsMs } of this.#shown) draw(frame, (nowMs - fromMs) / lastsMs);
  }

  /** @param {number} lastsMs @param {Draw} draw */
  #show(lastsMs, draw) {
    this.#shown.push({ draw, lastsMs, fromMs: performance.now() });
    if (this.#shown.length > MOST_SHOWN) this.#shown.shift();
  }

  /** @param {Strike} strike */
  #note({ source, target, ability: name, flight, amount, x = 0, y = 0 }) {
    const { client, lore } = this.#world;
    const ability = lore.abilities[name];
    const [from, to] = [client.view.position(source ?? -1), client.view.position(target)];
    if (flight) {
      const goal = () => (ability.area ? null : client.view.position(target)) ?? { x, y };
      const flightMs = (1000 * flight) / client.welcome.tick_rate;
      if (from) this.#show(flightMs, missile(from, goal, ability.area !== null));
      return;
    }
    if (!to) return;
    const start = ability.projectile || !from ? to : from;
    this.#show(SWING_MS, (frame, age) => {
      const [one, other, size] = [chest(frame, start), chest(frame, to), frame.camera.scale / 3];
      if (ability.aim === "enemy") drawBlow(frame.pen, one, other, size, `${PAPER}aa`, age);
      else drawHeal(frame.pen, one, other, size, age);
    });
    if (!amount || (source !== client.id && target !== client.id)) return;
    const figure = Math.max(Math.round(amount), 1);
    if (ability.heals) this.#float(`+${figure}`, BALM, to);
    else if (target === client.id) this.#float(`−${figure}`, HURT, to);
    else this.#float(String(figure), PAPER, to);
  }

  /** @param {string} text @param {string} colour @param {Point} spot */
  #float(text, colour, spot) {
    const drift = [-1, 1, -0.6, 0.6][this.#numbers++ % 4]; // or a flurry would be one blur
    this.#show(NUMBER_MS, (frame, age) => {
      const [{ x, y }, rise] = [chest(frame, spot), Math.sqrt(age)];
      frame.pen.globalAlpha = Math.min(3 * (1 - age), 1);
      const font = "bold 19px system-ui, sans-serif";
      write(frame.pen, text, x + drift * (14 + 30 * rise), y - 30 * rise, colour, font);
      frame.pen.globalAlpha = 1;
    });
  }
}

/** @param {Frame} frame @param {Point} spot */
const chest = ({ camera }, { x, y }) => camera.toScreen({ x, y: y - 0.8 });

/** @param {Point} from @param {() => Point} goal @param {boolean} isLarge @returns {Draw} */
const missile = (from, goal, isLarge) => (frame, age) => {
  const [start, end, { pen }] = [chest(frame, from), chest(frame, goal()), frame];
  const [x, y] = [start.x + (end.x - start.x) * age, start.y + (end.y - start.y) * age];
  const angle = heading(start, end);
  trace(pen, [x, y], [x - 18 * Math.cos(angle), y - 18 * Math.sin(angle)]);
  stroke(pen, INK, 4);
  stroke(pen, PAPER, 2);
  circle(pen, x, y, isLarge ? 8 : 3);
  fill(pen, FIRE);
};
