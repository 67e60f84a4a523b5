/** The log of what was said and heard, and the line to speak on. */

import { byId, element } from "../../panels/dom.js";

const LINES_KEPT = 120;
const NEWS_AT_FIRST = 3;

export class Chat {
  /** @param {import("../world.js").World} world */
  constructor(world) {
    const { client } = world;
    /** @param {import("../../../js/src/index.js").News} news */
    const tell = ({ giver, text }) => this.#add("news", giver ?? "News", text);
    this.note(`Welcome to ${client.catalogue.world.name}, ${client.welcome.name}.`);
    client.news.slice(-NEWS_AT_FIRST).forEach(tell);
    client.on("news", tell);
    client.on("say", ({ name, text, to }) => {
      this.#add(to, to === "party" ? `[Party] ${name}` : `[Near] ${name}`, text);
    });
    client.on("ping", ({ name, label }) => {
      this.#add("party", `[Party] ${name}`, label ?? "Come to my mark!");
    });

    let { members } = client.party;
    client.on("party", (party) => {
      if (party.members.length !== members.length) {
        const names = party.members.map((it) => it.name).join(", ");
        this.note(party.members.length > 1 ? `Party: ${names}.` : "You are alone again.");
      }
      members = party.members;
    });

    byId("speak").addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      const text = byId("line").value.trim();
      // With no socket just now, the line is kept to be sent again.
      if (text && client.say(text, byId("audience").value) === null) return;
      byId("line").value = "";
      byId("stage").focus();
    });
  }

  /** A line from the game itself. @param {string} text */
  note(text) {
    this.#add("note", "", text);
  }

  focus() {
    byId("line").focus();
  }

  /** @param {string} kind @param {string} speaker @param {string} text */
  #add(kind, speaker, text) {
    const log = byId("log");
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
    const who = speaker ? [element("b", {}, element("bdi", {}, speaker), ": ")] : [];
    log.append(element("p", { className: kind }, ...who, element("bdi", {}, text)));
    if (log.children.length > LINES_KEPT) log.firstChild.remove();
    if (isAtEnd) log.scrollTop = log.scrollHeight;
  }
}
