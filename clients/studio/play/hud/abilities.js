/** The ability bar. A slot that cannot be used says why. */

import { byId, element, setText } from "../../panels/dom.js";
import { titled } from "../../words.js";
import { distance } from "../geometry.js";
import { purposeOf, termsOf } from "../phrases.js";
import { iconFor } from "./icons.js";
import { button, key, Rows } from "./widgets.js";

/** @import {Ability} from "../../../js/src/index.js" */

export class AbilityBar {
  #hero;
  /** @type {Rows<Ability>} */
  #slots = new Rows(
    byId("abilities"),
    (ability) => ability,
    (ability) => this.#slot(ability),
  );

  /** @param {import("../hero.js").Hero} hero */
  constructor(hero) {
    this.#hero = hero;
  }

  get #abilities() {
    const { lore, me } = this.#hero.world;
    return lore.abilitiesOf(me.archetype);
  }

  update() {
    this.#slots.show(this.#abilities);
  }

  /** @param {Ability} ability */
  #slot(ability) {
    const name = titled(ability.name);
    const [number, state] = [key(""), element("small")];
    const tip = element(
      "span",
      { className: "tip panel" },
      element("b", {}, name),
      element("span", {}, `${purposeOf(ability)}.`),
      element("small", {}, termsOf(ability)),
    );
    const label = element("span", { className: "name" }, name);
    const use = () => this.#hero.use(ability);
    const node = button("slot", use, number, iconFor(ability), label, state, tip);
    const update = () => {
      const { hindrance, waiting = 0 } = this.#stateOf(ability);
      setText(number, String(this.#abilities.indexOf(ability) + 1));
      setText(state, hindrance ?? (ability.cost ? `${ability.cost} energy` : "Free"));
      node.classList.toggle("hindered", hindrance !== undefined);
      node.style.setProperty("--waiting", waiting.toFixed(2));
    };
    return { node, update };
  }

  /** @param {Ability} ability @returns {{hindrance?: string, waiting?: number}} */
  #stateOf(ability) {
    const hero = this.#hero;
    const { world, client } = hero;
    if (hero.isLocked(ability)) return { hindrance: "Locked", waiting: 1 };
    const left = world.secondsUntil(client.view.cooldowns[ability.name] ?? 0);
    if (left > 0) {
      const waiting = Math.min(left / ability.cooldown, 1);
      return { hindrance: `${left.toFixed(left < 10 ? 1 : 0)} s`, waiting };
    }
    const energy = client.view.energy * world.lore.archetypes[world.me.archetype].energy;
    if (energy < ability.cost) return { hindrance: `Needs ${ability.cost}` };
    const { target } = hero;
    const isAimed = target && target === hero.markFor(ability.aim);
    return isAimed && distance(world.me, target) > ability.range ? { hindrance: "Too far" } : {};
  }
}
