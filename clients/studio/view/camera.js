/** Which part of the world is on screen. Screen units are CSS pixels. */

/** @typedef {import("../data/atlas.js").Point} Point */

const CLOSEST = 64;
const GLIDE_MS = 320; // to cover about two thirds of what is left
const CLOSE_UP_M = 38;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  /** Pixels to a metre. */
  scale = 1;
  width = 0;
  height = 0;
  /** @type {(Point & {scale: number}) | null} */
  #goal = null;

  /** @param {{width: number, height: number}} world */
  constructor(world) {
    this.world = world;
    this.x = world.width / 2;
    this.y = world.height / 2;
  }

  get widest() {
    const fitting = Math.min(this.width / this.world.width, this.height / this.world.height);
    return Math.min(0.97 * fitting, CLOSEST);
  }

  get showsAll() {
    return this.scale <= this.widest * 1.01;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    if (!width || !height) return;
    const showedAll = !this.width || this.showsAll;
    Object.assign(this, { width, height });
    this.#jump(this, showedAll ? 0 : this.scale);
  }

  /** @param {number} x */
  screenX(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} y */
  screenY(y) {
    return (y - this.y) * this.scale + this.height / 2;
  }

  /** @param {Point} place */
  toScreen({ x, y }) {
    return { x: this.screenX(x), y: this.screenY(y) };
  }

  /** @param {Point} pixel */
  toWorld({ x, y }) {
    return {
      x: (x - this.width / 2) / this.scale + this.x,
      y: (y - this.height / 2) / this.scale + this.y,
    };
  }

  /** @param {number} x @param {number} y in the world @param {number} margin in pixels */
  sees(x, y, margin = 30) {
    return (
      Math.abs(x - this.x) * this.scale < this.width / 2 + margin &&
      Math.abs(y - this.y) * this.scale < this.height / 2 + margin
    );
  }

  /** @param {number} dx @param {number} dy in pixels */
  pan(dx, dy) {
    this.#jump({ x: this.x + dx / this.scale, y: this.y + dy / this.scale }, this.scale);
  }

  /** @param {number} factor @param {Point} pixel which stays where it is */
  zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const pivot = this.toWorld(pixel);
    const { scale } = this.#allowed(this, this.scale * factor);
    const kept = this.scale / scale;
    const [x, y] = [pivot.x + (this.x - pivot.x) * kept, pivot.y + (this.y - pivot.y) * kept];
    this.#jump({ x, y }, scale);
  }

  /** @param {Point} place @param {number} scale */
  glideTo(place, scale = this.scale) {
    this.#goal = this.#allowed(place, scale);
  }

  /** @param {Point} place */
  closeInOn(place) {
    this.glideTo(place, Math.min(this.width, this.height) / CLOSE_UP_M);
  }

  /** Go after something that moves, without undoing a zoom that is under way. @param {Point} place */
  keepOn(place) {
    this.glideTo(place, this.#goal?.scale);
  }

  showAll() {
    this.glideTo(this, 0);
  }

  /** @param {number} elapsedMs */
  advance(elapsedMs) {
    const goal = this.#goal;
    if (!goal) return;
    const share = stillness.matches ? 1 : 1 - Math.exp(-elapsedMs / GLIDE_MS);
    this.x += (goal.x - this.x) * share;
    this.y += (goal.y - this.y) * share;
    // Easing the span rather than the scale keeps the destination on screen while zooming in.
    this.scale = 1 / (1 / this.scale + (1 / goal.scale - 1 / this.scale) * share);
    const pixelsOff = Math.hypot(goal.x - this.x, goal.y - this.y) * this.scale;
    if (pixelsOff < 0.5 && Math.abs(goal.scale / this.scale - 1) < 0.002)
      this.#jump(goal, goal.scale);
  }

  /** @param {Point} place @param {number} scale */
  #jump(place, scale) {
    Object.assign(this, this.#allowed(place, scale));
    this.#goal = null;
  }

  /** @param {Point} place @param {number} wanted */
  #allowed({ x, y }, wanted) {
    const scale = clamp(wanted, this.widest, CLOSEST);
    // The map's edge may come a little way in, so that the controls never hide a corner for good.
    const slack = 0.5 * (1 - this.widest / scale);
    /** @param {number} at @param {number} metres @param {number} pixels */
    const within = (at, metres, pixels) => {
      const half = Math.min((pixels / scale / 2) * (1 - slack), metres / 2);
      return clamp(at, half, metres - half);
    };
    return {
      x: within(x, this.world.width, this.width),
      y: within(y, this.world.height, this.height),
      scale,
    };
  }
}
