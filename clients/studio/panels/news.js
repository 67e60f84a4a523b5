/** What the quest givers have said, newest first. */

import { clockTime } from "../words.js";
import { byId, element, swatch } from "./dom.js";

const MOST_KEPT = 100;

/** @typedef {import("../data/scene.js").News} News */

export class NewsPanel {
  #list = byId("news");
  #lastSeq = 0;

  /** @param {import("../data/atlas.js").Atlas} atlas @param {(news: News) => void} visit */
  constructor(atlas, visit) {
    this.atlas = atlas;
    this.visit = visit;
    this.#list.replaceChildren();
  }

  /** @param {News[]} items oldest first; a reconnection brings some again */
  add(items) {
    for (const news of items.filter(({ seq }) => seq > this.#lastSeq)) {
      this.#list.prepend(this.#entry(news));
      this.#lastSeq = news.seq;
    }
    while (this.#list.children.length > MOST_KEPT) this.#list.lastChild.remove();
    byId("no-news").hidden = this.#lastSeq > 0;
  }

  /** @param {News} news */
  #entry(news) {
    const { factions, colours, tick_rate: tickRate } = this.atlas;
    const time = element("time", { title: "World time" }, clockTime(news.tick / tickRate));
    const about = swatch(colours[factions.indexOf(news.faction)]);
    const byline = element("span", { className: "byline" }, about, news.giver ?? "Rumour", time);
    const story = element("span", { className: "story" }, news.text);
    return element("li", {}, element("button", { onclick: () => this.visit(news) }, byline, story));
  }
}
