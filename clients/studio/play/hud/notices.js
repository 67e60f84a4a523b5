/** Words that come and go: refusals, the start and end of a quest, and death. */

import { byId, element, setText } from "../../panels/dom.js";
import { spaced } from "../../words.js";
import { aimOf, endingOf, refusalOf, rewardOf } from "../phrases.js";
import { showIf } from "./widgets.js";

/** @import {Quest} from "../../../js/src/index.js" */

const REFUSAL_MS = 3500;
const BANNER_MS = 6000;

export class Notices {
  #timer = 0;
  /** @type {Map<number, string>} What to say once each input has been taken. */
  #awaited = new Map();
  /** @type {Set<number>} */
  #held;
  #world;
  #chat;

  /** @param {import("../world.js").World} world @param {import("./chat.js").Chat} chat */
  constructor(world, chat) {
    const { client } = world;
    this.#world = world;
    this.#chat = chat;
    this.#held = new Set(world.quests.map((it) => it.id));
    client.on("error", (error) => {
      this.#awaited.delete(error.seq ?? 0);
      if (client.isPlaying) this.refuse(refusalOf(error));
    });
    client.on("quest", (quest) => this.#announce(quest));
    // One may have ended while the socket was down.
    client.on("welcome", ({ quests }) => {
      for (const quest of quests) if (this.#held.has(quest.id)) this.#announce(quest);
    });

    let lastBlow = "";
    client.on("snapshot", ({ ack, strikes }) => {
      for (const [seq, words] of this.#awaited) {
        if (seq <= ack && this.#awaited.delete(seq)) this.#banner(words, "");
      }
      for (const { source, target, ability } of strikes) {
        const foe = target === client.id && client.entities.get(source ?? -1);
        if (!foe || world.stanceOf(foe) !== "enemy") continue;
        lastBlow = `${world.nameOf(foe)} struck the last blow, with ${spaced(ability)}. `;
      }
      this.#mourn(lastBlow);
    });
  }

  /** @param {string} why */
  refuse(why) {
    setText(byId("refusal"), why);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => setText(byId("refusal"), ""), REFUSAL_MS);
  }

  /** Say so once that input has been taken, unless it is refused.
   * @param {number | null} seq @param {string} words */
  confirm(seq, words) {
    if (seq) this.#awaited.set(seq, words);
  }

  /** @param {string} lastBlow */
  #mourn(lastBlow) {
    const isDead = this.#world.me.health === 0;
    showIf(byId("fallen"), isDead);
    byId("game").classList.toggle("dead", isDead);
    if (isDead) setText(byId("cause"), `${lastBlow}You will rise again in a moment.`);
  }

  /** @param {Quest} quest */
  #announce(quest) {
    const { id, status, title } = quest;
    if (status === "active") {
      if (!this.#held.has(id)) this.#banner(`Quest taken: ${title}`, `${aimOf(quest)}.`);
      this.#held.add(id);
      return;
    }
    this.#held.delete(id);
    const reward = rewardOf(quest);
    const [heading, detail] =
      status === "completed"
        ? [`Quest complete: ${title}`, reward && `You earn ${reward}.`]
        : [`Quest ${status}: ${title}`, endingOf(quest)];
    this.#banner(heading, detail, status);
    // A banner is easily missed in a fight.
    this.#chat.note(`${heading}. ${detail}`);
  }

  /** @param {string} heading @param {string} detail */
  #banner(heading, detail, kind = "") {
    const words = [element("strong", {}, heading), element("p", {}, detail)];
    const banner = element("div", { className: `banner panel ${kind}` }, ...words);
    byId("banners").replaceChildren(banner);
    setTimeout(() => banner.remove(), BANNER_MS);
  }
}
