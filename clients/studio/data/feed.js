/** Polls a shard for three things, each at its own pace: the scene, the panels, and the present. */

import { Refused, request, Unreachable } from "./api.js";
import { updatedAtlas } from "./atlas.js";
import { Scene } from "./scene.js";

const SCENE_MS = 100;
const NPCS_AT_FULL_RATE = 20_000; // each scene is picked out between two of the shard's ticks
const DOTS_MS = 500;
const SLOW_MS = 1000; // for the rest, and for scenes that nobody is looking at
const RETRY_MS = 1500;
const SILENCE_MS = 15_000;
const STRIKES_TICKS = 6; // shown with a moment that was jumped to

/** Does something again and again, one at a time. */
class Poll {
  #wake = () => {};
  #isHurried = false;

  /** @param {() => Promise<number>} work gives the wait, from its start, until it is next due
   * @param {(error: Error) => void} fail @param {AbortSignal} signal */
  constructor(work, fail, signal) {
    (async () => {
      await null; // whoever made it has yet to finish being made
      while (!signal.aborted) {
        const startedMs = performance.now();
        this.#isHurried = false;
        try {
          const periodMs = await work();
          if (!this.#isHurried) await this.#sleep(startedMs + periodMs - performance.now());
        } catch (error) {
          if (!signal.aborted) fail(/** @type {Error} */ (error));
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        }
      }
    })();
  }

  /** @param {number} ms */
  #sleep(ms) {
    return new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, ms);
    });
  }

  hurry() {
    this.#isHurried = true;
    this.#wake();
  }
}

export class Feed {
  #page = Math.random().toString(36).slice(2);
  #isInTouch = false;
  #heard = { history: "", after_news: 0, after_tick: 0 };
  /** The past does not change, so it is asked nothing twice. @type {Record<string, string>} */
  #answered = {};

  /** @param {import("../studio.js").Studio} studio @param {(error: Error | null) => void} showLink */
  constructor(studio, showLink) {
    this.studio = studio;
    this.showLink = showLink;
    /** @param {Error} error */
    const fail = (error) => {
      const isExpected = error instanceof Unreachable || error instanceof Refused;
      if (!isExpected) reportError(error);
      this.#isInTouch = false;
      showLink(isExpected ? error : new Error("This page hit an error."));
    };
    /** @param {() => Promise<number>} work */
    const poll = (work) => new Poll(work, fail, studio.signal);
    /** @param {() => Promise<number>} work */
    const whileInTouch = (work) => poll(async () => (this.#isInTouch ? work() : SLOW_MS));
    this.scenes = poll(() => this.#fetchScene());
    this.details = whileInTouch(() => this.#fetchDetails());
    this.pulses = whileInTouch(() => this.#fetchPulse());
  }

  hurry() {
    for (const poll of [this.scenes, this.details, this.pulses]) poll.hurry();
  }

  /** @param {string} kind @param {object} questions @returns {Promise<any>} null if there is no news */
  async #look(kind, questions) {
    const { timeline, selected, signal } = this.studio;
    const asked = { page: this.#page, tick: timeline.past, followed: selected, ...questions };
    const key = asked.tick === null ? "" : JSON.stringify(asked);
    if (key && key === this.#answered[kind] && this.#isInTouch) return null;
    const answers = await request(
      "POST",
      "studio/look",
      asked,
      signal,
      key ? undefined : SILENCE_MS,
    );
    signal.throwIfAborted();
    if ((asked.tick === null) !== (timeline.past === null)) return null;
    if (answers.problem) timeline.giveUp(answers.problem);
    else if (key && kind === "scene") timeline.showProgress(answers.rebuilding ?? null);
    if (answers.tick === undefined) return null;
    this.#answered[kind] = key;
    return answers;
  }

  async #fetchScene() {
    const { studio } = this;
    const [previous, past] = [studio.stage.scene, studio.timeline.past];
    const isJump = past !== null && !studio.timeline.isPlaying;
    const afterTick = isJump ? Math.max(past - STRIKES_TICKS, 0) : (previous?.tick ?? 0);
    const answers = await this.#look("scene", {
      edition: studio.atlas?.edition ?? "",
      map: studio.atlas?.map ?? "",
      scene: { ...studio.stage.window, after_tick: afterTick },
    });
    if (!answers) return SCENE_MS;
    const isEdited = answers.atlas || answers.ground;
    if (isEdited) {
      studio.takeAtlas(await updatedAtlas(studio.atlas, answers));
      this.#answered = {}; // what came for another edition has been dropped
    }
    const scene = new Scene(answers, studio.atlas, previous);
    studio.stage.takeScene(scene);
    if (!this.#isInTouch) this.showLink(null);
    if (!this.#isInTouch || isEdited || scene.isAJump) {
      this.#isInTouch = true;
      this.details.hurry();
      this.pulses.hurry();
    }
    if (document.hidden) return SLOW_MS;
    return scene.dots ? DOTS_MS : SCENE_MS * (studio.status.npcs > NPCS_AT_FULL_RATE ? 2 : 1);
  }

  async #fetchDetails() {
    const { panel, overlay, stage, selected } = this.studio;
    const wash = overlay.question();
    const answers = await this.#look("details", {
      theatre: true,
      overlay: wash,
      ...panel.questions?.(),
    });
    if (answers?.edition === this.studio.atlas.edition && selected === this.studio.selected) {
      stage.theatre = answers.theatre;
      if (wash) await overlay.show(wash, answers.overlay);
      panel.show?.(answers);
    }
    return answers || this.studio.timeline.past === null ? SLOW_MS : 2 * SCENE_MS;
  }

  async #fetchPulse() {
    const { panel, signal } = this.studio;
    const asked = { ...this.#heard, ...panel.wants?.() };
    const pulse = await request("POST", "studio/pulse", asked, signal, SILENCE_MS);
    signal.throwIfAborted();
    const known = pulse.starts_over ? { after_news: 0, after_tick: 0 } : this.#heard;
    this.#heard = {
      history: pulse.history,
      after_news: pulse.news.at(-1)?.seq ?? known.after_news,
      after_tick: pulse.toll.at(-1)?.[0] ?? known.after_tick,
    };
    this.studio.feel(pulse);
    return SLOW_MS;
  }
}
