/** What is over each head: health, a cast or an intent, a name, and speech. */

import { fill, stroke, trace } from "../../map/canvas.js";
import { FIRE, INK, PAPER } from "../../palette.js";
import { titled } from "../../words.js";
import { distance } from "../geometry.js";
import { intentOf } from "../phrases.js";
import { HERO_COLOUR } from "./figures.js";
import { BOLD, clipped, SMALL, write } from "./lettering.js";

/**
 * @import {Placed} from "./bodies.js"
 * @import {Frame} from "./stage.js"
 * @typedef {{x: number, y: number, width: number, height: number}} Box by its middle
 */

const HEALTH = { enemy: "#ff8a5c", ally: "#7fc4ff", neutral: "#d8d2bd" };
const SPEECH_MS = 4000;
const LINE_PX = 15;
const MOST_CAPTIONS = 40;

export class Plates {
  /** @type {Map<number, {text: string, untilMs: number}>} by speaker */
  #speech = new Map();
  /** @type {Box[]} */
  #taken = [];

  /** @param {import("../world.js").World} world */
  constructor({ client }) {
    /** @param {{id: number, text: string}} line */
    const hear = ({ id, text }) =>
      this.#speech.set(id, { text: clipped(text, 60), untilMs: performance.now() + SPEECH_MS });
    client.on("bark", hear);
    client.on("say", hear);
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { world, hero } = frame;
    for (const [id, { untilMs }] of this.#speech) {
      if (untilMs < performance.now()) this.#speech.delete(id);
    }
    const living = frame.placed.filter(({ body }) => body.health > 0);
    for (const placed of living) drawHealth(frame, placed);

    // In a crush there is not room for every caption, so those that matter most go first.
    /** @param {Placed} placed */
    const rank = ({ body }) =>
      body === hero.target ? -1000 : distance(world.me, body) - (body.cast ? 500 : 0);
    living.sort((one, other) => rank(one) - rank(other));
    this.#taken = [];
    const tops = living.map((placed) => this.#caption(frame, placed));
    for (const [at, { body, x }] of living.entries()) {
      const speech = this.#speech.get(body.id);
      if (speech) this.#bubble(frame, speech.text, x, tops[at]);
    }
  }

  /** Take the room if it is free. @param {Box} box */
  #claim(box) {
    const isFree = this.#taken.every(
      (other) =>
        2 * Math.abs(other.x - box.x) >= other.width + box.width ||
        2 * Math.abs(other.y - box.y) >= other.height + box.height,
    );
    if (isFree) this.#taken.push(box);
    return isFree;
  }

  /** @param {Frame} frame @param {Placed} placed @returns {number} the top of what it drew */
  #caption({ pen, world, hero }, placed) {
    const { body, x } = placed;
    let top = headOf(placed) - 3;
    if (placed.section || this.#taken.length > MOST_CAPTIONS) return top;
    /** @param {string} text @param {(y: number, width: number) => void} draw */
    const line = (text, draw) => {
      pen.font = BOLD;
      const box = { x, y: top - LINE_PX / 2, width: pen.measureText(text).width, height: LINE_PX };
      if (!this.#claim(box)) return;
      draw(box.y, box.width);
      top -= LINE_PX;
    };
    const [cast, giver] = [world.castOf(body), world.giverIn(body)];
    const [isEnemy, isTarget] = [world.stanceOf(body) === "enemy", body === hero.target];
    if (cast) {
      const name = titled(cast.ability.name);
      line(name, (y, width) => {
        drawBar(pen, x, y, width + 12, LINE_PX - 3, cast.share, isEnemy ? "#b8541b" : "#33639c");
        write(pen, name, x, y + 0.5);
      });
    }
    if (isEnemy || (isTarget && !world.isPlayer(body))) {
      const intent = intentOf(body);
      line(intent, (y) => write(pen, intent, x, y, FIRE, isTarget ? BOLD : SMALL));
    }
    if (body.name !== null) {
      const name = clipped(body.name, 20);
      line(name, (y) => write(pen, name, x, y, giver || body === world.me ? HERO_COLOUR : PAPER));
    }
    if (giver) {
      const sign = world.hasWork(giver) ? "!" : "?";
      write(pen, sign, x, top - 11, HERO_COLOUR, "bold 24px Georgia, serif");
      top -= 24;
    }
    return top;
  }

  /** @param {Frame} frame @param {string} text @param {number} x @param {number} bottom */
  #bubble({ pen }, text, x, bottom) {
    Object.assign(pen, { font: SMALL, textAlign: "center", textBaseline: "middle" });
    const [width, height] = [pen.measureText(text).width + 14, 20];
    const y = [1, 2, 3]
      .map((row) => bottom + 6 - 22 * row)
      .find((y) => this.#claim({ x, y, width, height }));
    if (y === undefined) return;
    pen.beginPath();
    pen.roundRect(x - width / 2, y - height / 2, width, height, 7);
    stroke(pen, INK, 2);
    fill(pen, PAPER);
    trace(pen, [x - 4, y + 9], [x, bottom], [x + 4, y + 9]);
    fill(pen, PAPER);
    pen.fillStyle = INK;
    pen.fillText(text, x, y + 1);
  }
}

/** @param {Placed} placed */
const headOf = ({ y, scale }) => y - 1.7 * scale - 4;

/** @param {Frame} frame @param {Placed} placed */
function drawHealth({ pen, world, hero }, placed) {
  const { body, x, scale } = placed;
  if (body.health === 1 && body !== hero.target) return;
  drawBar(pen, x, headOf(placed), 1.2 * scale, 3, body.health, HEALTH[world.stanceOf(body)]);
}

/** @param {Frame["pen"]} pen @param {number} x @param {number} y of its middle
 * @param {number} width @param {number} height @param {number} share @param {string} colour */
function drawBar(pen, x, y, width, height, share, colour) {
  const [left, top] = [Math.round(x - width / 2), Math.round(y - height / 2)];
  pen.fillStyle = INK;
  pen.fillRect(left - 1, top - 1, Math.round(width) + 2, height + 2);
  pen.fillStyle = colour;
  pen.fillRect(left, top, Math.round(width * share), height);
}
