/** What givers have said and asked, and where there was dying: each a click from its place. */

import { colourOf } from "../data/atlas.js";
import { clockTime, percent, plural } from "../words.js";
import { swatch } from "./dom.js";
import { render } from "./morph.js";
import { aside, box, button, entry, list, section } from "./parts.js";

const MOST_KEPT = 200;
const MOST_TOLL = 1440;
const MOST_LISTED = 50;
const MOST_FIGHTS = 6;
const LEAD_UP_TICKS = 40; // before a fight's first death

/**
 * @typedef {import("../data/atlas.js").Point} Point
 * @typedef {Point & {seq: number, tick: number, giver: string | null, text: string,
 *   faction: string | null}} News
 * @typedef {Point & {tick: number, deaths: number}} Spell of a few seconds
 */

export class NewsPanel {
  root = box("div", "panel");
  /** Oldest first, as is the next. @type {News[]} */
  items = [];
  /** @type {Spell[]} */
  toll = [];

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    render(this.root, aside("Loading…"));
  }

  wants() {
    return { quests: true };
  }

  /** @param {any} pulse */
  feel({ starts_over: startsOver, news, toll, quests }) {
    const spells = toll.map((/** @type {number[]} */ [tick, deaths, x, y]) => ({
      tick,
      deaths,
      x,
      y,
    }));
    this.items = [...(startsOver ? [] : this.items), ...news].slice(-MOST_KEPT);
    this.toll = [...(startsOver ? [] : this.toll), ...spells].slice(-MOST_TOLL);
    if (!quests) return;
    const quiet =
      "No news yet. Givers speak when they have something to report; a world without them stays quiet.";
    render(
      this.root,
      section(
        "Quests",
        list(
          quests.map((/** @type {any} */ it) => this.#quest(it)),
          "None is on offer. They are made of the news.",
        ),
      ),
      section(
        "Bloodiest fights",
        list(this.#fights(), "Nobody has died since the server started."),
      ),
      Object.assign(
        section(
          "News",
          list(
            this.items
              .slice(-MOST_LISTED)
              .reverse()
              .map((it) => this.#news(it)),
            quiet,
          ),
        ),
        { id: "news" },
      ),
    );
  }

  /** @param {Spell} spell */
  revisit(spell) {
    this.studio.stage.visit(spell);
    this.studio.timeline.goTo(spell.tick - LEAD_UP_TICKS);
  }

  /** @param {number} tick */
  #time(tick) {
    return clockTime(tick / this.studio.atlas.tick_rate);
  }

  /** @param {News} news */
  #news(news) {
    const { atlas, stage, timeline } = this.studio;
    const visit = () => news.x !== null && stage.visit(news);
    const byline = box(
      "span",
      "row aside",
      swatch(colourOf(atlas, news.faction)),
      news.giver ?? "Rumour",
    );
    const made = entry(
      news.seq,
      visit,
      box("span", "lines", byline, box("span", "story", news.text)),
    );
    const rewind = () => {
      visit();
      timeline.goTo(news.tick);
    };
    made.append(
      button(`↶ ${this.#time(news.tick)}`, rewind, {
        className: "link rewind",
        title: "Go back to that moment",
      }),
    );
    return made;
  }

  /** @param {any} quest */
  #quest(quest) {
    const taken = `${plural(quest.holders, "player")} on it, ${percent(quest.progress)} done`;
    const state = quest.holders ? taken : `on offer until ${this.#time(quest.ends)}`;
    return entry(
      quest.id,
      () => this.studio.stage.visit(quest),
      box(
        "span",
        "lines",
        box("strong", "", quest.title),
        box("span", "aside", `${quest.giver}; ${state}`),
      ),
    );
  }

  #fights() {
    const worst = this.toll.toSorted(
      (one, other) => other.deaths - one.deaths || other.tick - one.tick,
    );
    return worst
      .slice(0, MOST_FIGHTS)
      .sort((one, other) => other.tick - one.tick)
      .map((spell) =>
        entry(
          spell.tick,
          () => this.revisit(spell),
          box("time", "aside", this.#time(spell.tick)),
          `${plural(spell.deaths, "death")}${this.#near(spell)}`,
          box("span", "aside end", "↶ watch"),
        ),
      );
  }

  /** @param {Point} place */
  #near({ x, y }) {
    const gap = (/** @type {import("../data/atlas.js").Landmark} */ { centre }) =>
      Math.hypot(centre[0] - x, centre[1] - y);
    const [nearest] = this.studio.atlas.landmarks
      .filter((it) => it.shape !== "line")
      .sort((one, other) => gap(one) - gap(other));
    return nearest ? ` near ${nearest.name}` : "";
  }
}
