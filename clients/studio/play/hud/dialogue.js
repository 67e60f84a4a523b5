/** Talking to a giver: their news, and the work that they offer. */

import { byId, element, setText } from "../../panels/dom.js";
import { way } from "../geometry.js";
import { aimOf, rewardOf } from "../phrases.js";
import { button, Rows, showIf } from "./widgets.js";

/** @import {Events, Offer} from "../../../js/src/index.js" */

const CANNOT_TALK = ["dead", "no_giver", "too_far"];
const ASK_AGAIN_MS = 2000; // offers come and go while one listens

/** @param {number} players who would be an even match */
function dangerOf(players) {
  return players < 1.5 ? "Fit for one" : `Fit for a party of ${Math.round(players)}`;
}

export class Dialogue {
  /** @type {Events["told"] | null} */
  #told = null;
  /** Whether the next answer is one that the player did not ask for. */
  #isRefreshing = false;
  #askedMs = 0;
  #hero;
  /** @type {Rows<Offer>} */
  #offers = new Rows(
    byId("offers"),
    (offer) => offer.id,
    (offer) => this.#offerRow(offer),
  );

  /** @param {import("../hero.js").Hero} hero */
  constructor(hero) {
    this.#hero = hero;
    const { client } = hero;
    client.on("told", (told) => this.#hear(told));
    client.on("error", ({ code }) => CANNOT_TALK.includes(code) && this.#giveUp());
    client.on("welcome", () => this.#giveUp());
    byId("farewell").addEventListener("click", () => this.close());
    byId("talk").addEventListener("click", () => hero.talk());
  }

  get isOpen() {
    return this.#told !== null;
  }

  close() {
    if (byId("dialogue").contains(document.activeElement)) byId("stage").focus();
    this.#told = null;
    byId("dialogue").hidden = true;
  }

  #giveUp() {
    this.#isRefreshing = false;
    this.close();
  }

  /** @param {Events["told"]} told */
  #hear(told) {
    const wasAskedFor = !this.#isRefreshing;
    [this.#isRefreshing, this.#askedMs] = [false, performance.now()];
    if (!wasAskedFor && told.giver !== this.#told?.giver) return;
    this.#told = told;
    // News is worded afresh at each telling, and must not change under the reader's eyes.
    if (wasAskedFor || !byId("tidings").hasChildNodes()) {
      const lines = [...told.news, ...told.demands].map(({ text }) => element("li", {}, text));
      byId("tidings").replaceChildren(...lines);
      showIf(byId("no-tidings"), !lines.length);
    }
    if (!wasAskedFor) return;
    setText(byId("speaker"), told.giver);
    byId("dialogue").hidden = false;
    this.update();
    if (document.activeElement?.matches("input")) return;
    (byId("offers").querySelector("button") ?? byId("dialogue")).focus();
  }

  update() {
    const { world, client } = this.#hero;
    const near = world.me.health > 0 ? world.givers.filter((it) => world.canHear(it)) : [];
    if (this.#told && !near.some((it) => it.name === this.#told?.giver)) this.close();
    showIf(byId("talk"), near.length && !this.#told);
    if (near.length) setText(byId("talk-to"), `Talk to ${near[0].name}`);
    if (!this.#told) return;

    const { giver, offers } = this.#told;
    this.#offers.show(offers);
    showIf(byId("no-offers"), !offers.length);
    if (!this.#isRefreshing && performance.now() > this.#askedMs + ASK_AGAIN_MS) {
      this.#isRefreshing = client.talk(giver) !== null;
    }
  }

  /** @param {Offer} offer */
  #offerRow(offer) {
    const take = () => {
      this.#hero.client.accept(offer.id);
      this.close();
    };
    const reward = element("b", {}, rewardOf(offer) || "No reward");
    const terms = offer.aim === "avoid" ? aimOf(offer) : dangerOf(offer.difficulty);
    const where = way(this.#hero.world.me, offer);
    const small = element("small", {}, reward, element("br"), `${terms} · ${where}`);
    const footer = element("footer", {}, small, button("primary", take, "Accept"));
    const words = [element("strong", {}, offer.title), element("p", {}, offer.text)];
    return { node: element("li", {}, ...words, footer) };
  }
}
