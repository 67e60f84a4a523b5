/** One shard on screen: what is selected, which moment is shown, and what the panels may do. */

import { Rejected, request } from "./data/api.js";
import { Feed } from "./data/feed.js";
import { DirectPanel } from "./panels/direct.js";
import { byId } from "./panels/dom.js";
import { FactionsPanel } from "./panels/factions.js";
import { showConnection, showFigures, showWorldName } from "./panels/header.js";
import { HealthPanel } from "./panels/health.js";
import { Inspector } from "./panels/inspector.js";
import { NewsPanel } from "./panels/news.js";
import { OverlayControls } from "./panels/overlay.js";
import { Tabs } from "./panels/tabs.js";
import { Timeline } from "./panels/timeline.js";
import { toast } from "./panels/toast.js";
import { TunePanel } from "./tuning/panel.js";
import { Stage } from "./view/stage.js";

/**
 * @typedef {import("./data/atlas.js").Point} Point
 * @typedef {[file: string, line: number]} Line
 *
 * @typedef {object} Panel
 * @property {HTMLElement} root
 * @property {() => object} [questions] about the moment that is shown
 * @property {(answers: any) => void} [show]
 * @property {() => object} [wants] of the present
 * @property {(pulse: any) => void} [feel] called whether or not it is in view
 */

export class Studio {
  #closing = new AbortController();
  /** These are there once the first scene has come. @type {import("./data/atlas.js").Atlas} */
  atlas = /** @type {any} */ (undefined);
  /** @type {any} */
  status = { tick: 0, paused: false, speed: 1 };
  /** An id, or 0. */
  selected = 0;

  /** @param {(error: Error | null) => void} showLink */
  constructor(showLink) {
    const { signal } = this.#closing;
    byId("studio").replaceChildren(byId("workspace").content.cloneNode(true));
    this.signal = signal;
    this.stage = new Stage(this);
    this.overlay = new OverlayControls(this);
    this.news = new NewsPanel(this);
    this.timeline = new Timeline(this);
    this.tune = new TunePanel(this);
    this.direct = new DirectPanel(this);
    /** @type {Record<string, Panel>} */
    this.panels = {
      Inspect: new Inspector(this),
      Factions: new FactionsPanel(this),
      News: this.news,
      Tune: this.tune,
      Direct: this.direct,
      Health: new HealthPanel(this),
    };
    this.feed = new Feed(this, showLink);
    this.tabs = new Tabs(byId("tabs"), this.panels, () => this.feed.hurry());
  }

  close() {
    this.#closing.abort();
    byId("studio").replaceChildren();
    showWorldName();
    showConnection("");
  }

  /** @returns {Panel} */
  get panel() {
    return this.panels[this.tabs.current];
  }

  /** @param {import("./data/atlas.js").Atlas} atlas */
  takeAtlas(atlas) {
    this.atlas = atlas;
    showWorldName(atlas);
    this.stage.takeAtlas(atlas);
    this.overlay.draw();
  }

  /** @param {any} pulse */
  feel(pulse) {
    this.status = pulse.status;
    showFigures(pulse.status, this.atlas.tick_rate);
    for (const panel of Object.values(this.panels)) panel.feel?.(pulse);
    this.timeline.feel(pulse);
  }

  /** @param {number} id @param {Point} [place] to go to */
  select(id, place) {
    this.selected = id;
    if (place) this.stage.visit(place, false);
    this.stage.follow(Boolean(place && id));
    if (id && this.tabs.current !== "Direct") this.tabs.open("Inspect");
    this.feed.hurry();
  }

  /** @param {Line} line */
  openLine(line) {
    this.tabs.open("Tune");
    this.tune.openLine(line);
  }

  /** Change the shard, and say how it went.
   * @param {string} method @param {string} path @param {object | undefined} body
   * @returns {Promise<any>} its answer, or undefined if it failed */
  async command(method, path, body, done = "") {
    try {
      const answer = await request(method, path, body, this.signal);
      if (answer.problem) throw new Rejected(answer.problem);
      if (done) toast(done);
      return answer;
    } catch (error) {
      if (!this.signal.aborted) toast(/** @type {Error} */ (error).message, true);
    } finally {
      this.feed.hurry();
    }
  }
}
