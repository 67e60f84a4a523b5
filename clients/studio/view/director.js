/** "Follow the action": keeps the camera on a fight, and leaves it only for a much better one. */

import { distance } from "../data/atlas.js";

const OPENING_MS = 2500; // of the whole map, so that a newcomer has their bearings
const SHORTEST_STAY_MS = 12_000;
const AFTERMATH_MS = 3000;
const GIVE_UP_MS = 8000;
const MUCH_HOTTER = 1.8;
const DRIFT_M = 4; // a camera that tracked every step would never be still

export class Director {
  /** @type {import("../data/fights.js").Fight | undefined} */
  #fight;
  #stayUntilMs = performance.now() + OPENING_MS;
  #lastActionMs = 0;
  /** @type {import("../data/atlas.js").Point | undefined} */
  #aim;
  following = true;

  /** @param {import("./camera.js").Camera} camera */
  constructor(camera) {
    this.camera = camera;
  }

  /** @param {boolean} following */
  follow(following) {
    this.following = following;
    this.#fight = this.#aim = undefined;
    this.#stayUntilMs = 0;
  }

  /** @param {import("../data/fights.js").Fight[]} fights hottest first @param {number} nowMs */
  direct(fights, nowMs) {
    if (!this.following) return;
    if (this.#fight && !fights.includes(this.#fight)) {
      this.#stayUntilMs = this.#fight.struckMs + AFTERMATH_MS;
      this.#fight = undefined;
    }
    const [hottest] = fights;
    if (nowMs >= this.#stayUntilMs && hottest?.heat > MUCH_HOTTER * (this.#fight?.heat ?? 0)) {
      this.#fight = hottest;
      this.#stayUntilMs = nowMs + SHORTEST_STAY_MS;
    }
    if (this.#fight) {
      this.#lastActionMs = nowMs;
      if (this.#aim && distance(this.#aim, this.#fight) < DRIFT_M) return;
      this.#aim = { x: this.#fight.x, y: this.#fight.y };
      this.camera.closeInOn(this.#aim);
    } else if (this.#aim && nowMs - this.#lastActionMs > GIVE_UP_MS) {
      this.#aim = undefined;
      this.camera.showAll();
    }
  }
}
