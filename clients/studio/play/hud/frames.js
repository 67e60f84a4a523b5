/** The player's own state, and their target's. */

import { byId, element, setText } from "../../panels/dom.js";
import { counted, titled } from "../../words.js";
import { distance } from "../geometry.js";
import { intentOf } from "../phrases.js";
import { colourOf } from "../stage/bodies.js";
import { portrait } from "../stage/figures.js";
import { Meter, Rows, showIf } from "./widgets.js";

/**
 * @import {Entity} from "../../../js/src/index.js"
 * @import {World} from "../world.js"
 */

const STANCES = { enemy: "◆ Enemy", ally: "● Friend", neutral: "○ Neutral" };
const LONGEST_COUNTDOWN_S = 60;

/** @param {number} share @param {number} full */
const outOf = (share, full) => `${counted(Math.ceil(share * full))} / ${counted(full)}`;

/** What the two frames have in common. */
class BodyFrame {
  note = element("small");
  health = new Meter("Health", "health");
  cast = new Meter("Cast", "cast");
  effects = element("ul", { className: "effects" });
  #name = element("strong");
  #picture = element("div", { className: "picture" });
  #pictured = "";
  #world;
  /** @type {Rows<[string, number | null]>} */
  #effectRows = new Rows(
    this.effects,
    ([name]) => name,
    ([name]) => {
      const node = element("li");
      const update = (/** @type {[string, number | null]} */ [, ends]) => {
        const left = Math.ceil(ends === null ? Infinity : this.#world.secondsUntil(ends));
        setText(node, titled(name) + (left > LONGEST_COUNTDOWN_S ? "" : ` ${Math.max(left, 0)} s`));
      };
      return { node, update };
    },
  );

  /** @param {World} world @param {HTMLElement} node */
  constructor(world, node) {
    this.#world = world;
    this.node = node;
    const title = element("div", { className: "title" }, this.#name, this.note);
    node.append(element("header", {}, this.#picture, title), this.health.node);
  }

  /** @param {Entity} body */
  show(body) {
    const world = this.#world;
    const [colour, stance, cast] = [
      colourOf(world, body),
      world.stanceOf(body),
      world.castOf(body),
    ];
    const look = [body.archetype, colour, stance, world.lore.catalogue.digest].join();
    if (look !== this.#pictured) {
      this.#pictured = look;
      this.node.dataset.stance = stance;
      const picture = portrait(world.lore, body.archetype, colour, stance === "enemy", 48);
      this.#picture.replaceChildren(picture);
    }
    setText(this.#name, world.nameOf(body));
    const full = world.lore.archetypes[body.archetype].health;
    this.health.show(body.health, body.health ? "Health" : "Dead", outOf(body.health, full));
    this.#effectRows.show(Object.entries(body.effects));
    showIf(this.cast.node, cast);
    if (!cast) return;
    const isAtMe = cast.target === world.me.id && body !== world.me;
    const caption = titled(cast.ability.name) + (isAtMe ? ", at you" : "");
    this.cast.show(cast.share, caption, `${cast.left.toFixed(1)} s`);
  }
}

export class Frames {
  #energy = new Meter("Energy", "energy");
  #intent = element("b", { id: "intent" });
  #hero;
  #self;
  #target;

  /** @param {import("../hero.js").Hero} hero */
  constructor(hero) {
    this.#hero = hero;
    this.#self = new BodyFrame(hero.world, byId("self"));
    this.#self.node.append(this.#energy.node, this.#self.effects);
    byId("casting").append(this.#self.cast.node);

    this.#target = new BodyFrame(hero.world, byId("target"));
    const intent = element("p", { className: "intent" }, "Intent ", this.#intent, byId("invite"));
    this.#target.node.append(intent, this.#target.cast.node, this.#target.effects);
  }

  update() {
    const { world, client, target } = this.#hero;
    const { me, lore } = world;
    this.#self.show(me);
    setText(this.#self.note, titled(me.archetype));
    const { energy } = client.view;
    this.#energy.show(energy, "Energy", outOf(energy, lore.archetypes[me.archetype].energy));
    showIf(byId("danger"), me.health > 0 && world.areas.threaten(me));

    showIf(this.#target.node, target);
    if (!target) return;
    this.#target.show(target);
    const side = titled(world.isPlayer(target) ? target.archetype : target.faction);
    const far = `${Math.round(distance(me, target))} m`;
    setText(this.#target.note, `${STANCES[world.stanceOf(target)]} · ${side} · ${far}`);
    setText(this.#intent, target.health ? intentOf(target) : "None");
  }
}
