/** The quest tracker. With nothing to track, it says whom to ask. */

import { byId, element, setText } from "../../panels/dom.js";
import { clockTime, titled } from "../../words.js";
import { distance, way } from "../geometry.js";
import { aimOf, listed } from "../phrases.js";
import { button, Meter, Rows, showIf } from "./widgets.js";

/**
 * @import {Quest} from "../../../js/src/index.js"
 * @import {Giver} from "../world.js"
 */

const GIVERS_LISTED = 3;
const HERE_M = 3;

export class Journal {
  #hero;
  /** @type {Rows<Quest>} */
  #quests = new Rows(
    byId("quests"),
    (quest) => quest.id,
    (quest) => this.#questRow(quest),
  );
  /** @type {Rows<Giver>} */
  #givers = new Rows(
    byId("givers"),
    (giver) => giver,
    (giver) => this.#giverRow(giver),
  );

  /** @param {import("../hero.js").Hero} hero */
  constructor(hero) {
    this.#hero = hero;
  }

  update() {
    const { world, client } = this.#hero;
    const { quests, givers } = world;
    this.#quests.show(quests);
    this.#givers.show(quests.length ? [] : givers.slice(0, GIVERS_LISTED));
    const advice = givers.length ? "None in hand. Ask for work:" : "Nobody here gives quests.";
    setText(byId("no-quests"), advice);
    showIf(byId("no-quests"), !quests.length);
    setText(byId("purse"), listed(client.purse) || "Empty purse");
    const standing = Object.entries(client.reputation).map(([who, it]) => `${titled(who)} ${it}`);
    setText(byId("reputation"), standing.length ? `Reputation: ${standing.join(", ")}` : "");
  }

  /** @param {import("../geometry.js").Point} place */
  #wayTo(place) {
    const { me } = this.#hero.world;
    return distance(me, place) < HERE_M ? "Here" : way(me, place);
  }

  /** @param {Quest} quest */
  #questRow({ id, title, text, aim }) {
    const hero = this.#hero;
    const [meter, where] = [new Meter("Progress", "progress"), element("small")];
    const go = button(
      "small",
      () => hero.walkTo(hero.client.quests.get(id) ?? hero.world.me),
      "Go",
    );
    const abandon = button("small", () => hero.client.abandon(id), "Abandon");
    const node = element(
      "li",
      { className: "quest", title: text },
      element("strong", {}, title),
      element("small", {}, aimOf({ aim })),
      meter.node,
      element("footer", {}, where, aim === "avoid" ? "" : go, abandon),
    );
    /** @param {Quest} quest */
    const update = (quest) => {
      const left = clockTime(Math.max(hero.world.secondsUntil(quest.ends), 0));
      meter.show(quest.progress, `${Math.round(100 * quest.progress)}% done`, `${left} left`);
      setText(where, this.#wayTo(quest));
    };
    return { node, update };
  }

  /** @param {Giver} giver */
  #giverRow(giver) {
    const hero = this.#hero;
    const [name, where] = [element("span"), element("small")];
    const update = () => {
      const hasWork = hero.world.hasWork(giver);
      setText(name, hasWork ? `! ${giver.name}` : giver.name);
      name.classList.toggle("has-work", hasWork);
      setText(where, this.#wayTo(giver));
    };
    const visit = button("giver", () => hero.visit(giver), name, where);
    return { node: element("li", {}, visit), update };
  }
}
