/** What the client knows, in the terms that the game asks about it. */

import { titled } from "../words.js";
import { Areas } from "./areas.js";
import { distance, nearestFirst } from "./geometry.js";
import { Lore } from "./lore.js";

/**
 * @import {Catalogue, Client, Entity, Events, News} from "../../js/src/index.js"
 * @typedef {Catalogue["givers"][number]} Giver
 */

const OFFER_STANDS_S = 240; // the standard library's; news does not say when an offer ends
const CALL_LASTS_S = 30;

export class World {
  /** @type {Map<string, number>} The tick until which each giver is thought to have work. */
  #workUntil = new Map();
  /** @type {Map<number, Events["ping"]>} */
  #calls = new Map();

  /** @param {Client} client */
  constructor(client) {
    this.client = client;
    this.lore = new Lore(client.catalogue);
    // A new catalogue is taken up with the view that it describes, and not when it arrives.
    client.on("snapshot", () => {
      if (this.lore.catalogue !== client.catalogue) this.lore = new Lore(client.catalogue);
    });
    this.areas = new Areas(this);
    for (const news of client.news) this.#hear(news);
    client.on("news", (news) => this.#hear(news));
    client.on("told", ({ giver, offers }) => {
      this.#workUntil.set(giver, Math.max(0, ...offers.map((it) => it.ends)));
    });
    client.on("quest", ({ giver, status }) => {
      if (status === "active") this.#workUntil.delete(giver);
    });
    client.on("ping", (call) => this.#calls.set(call.id, call));
  }

  /** @param {News} news */
  #hear({ quest, tick }) {
    if (!quest) return;
    this.#workUntil.set(quest.giver, tick + OFFER_STANDS_S * this.client.welcome.tick_rate);
  }

  get me() {
    return this.client.me;
  }

  get quests() {
    return [...this.client.quests.values()].filter((it) => it.status === "active");
  }

  /** Nearest first. */
  get givers() {
    return nearestFirst(this.me, this.lore.catalogue.givers);
  }

  /** Whom to ask for a quest. */
  get likeliestGiver() {
    return this.givers.find((it) => this.hasWork(it)) ?? this.givers.at(0);
  }

  /** Party members' recent calls. */
  get calls() {
    return [...this.#calls.values()].filter((it) => this.secondsUntil(it.tick) > -CALL_LASTS_S);
  }

  /** @param {number} tick */
  secondsUntil(tick) {
    return (tick - this.client.view.tick) / this.client.welcome.tick_rate;
  }

  /** @param {Giver} giver */
  hasWork(giver) {
    return (this.#workUntil.get(giver.name) ?? 0) > this.client.view.tick;
  }

  /** Where a giver stands now, if in view, or else their post. @param {Giver} giver */
  spotOf(giver) {
    return [...this.client.entities.values()].find((it) => this.giverIn(it) === giver) ?? giver;
  }

  /** @param {Giver} giver */
  canHear(giver) {
    return distance(this.me, this.spotOf(giver)) <= giver.earshot;
  }

  /** @param {Entity} body */
  isPlayer(body) {
    return body.name !== null && body.faction === this.me.faction;
  }

  /** A player may take a giver's name, so the name alone does not tell. @param {Entity} body */
  giverIn(body) {
    if (body.name === null || this.isPlayer(body)) return undefined;
    return this.lore.catalogue.givers.find((it) => it.name === body.name);
  }

  /** @param {Entity} body */
  isInParty(body) {
    return this.client.party.members.some((it) => it.id === body.id);
  }

  /** @param {Entity} body */
  stanceOf(body) {
    return this.lore.factions[body.faction].stance;
  }

  /** @param {Entity} body */
  nameOf(body) {
    return body.name ?? titled(body.archetype);
  }

  /** What it is casting, and how far along, from 0 to 1. @param {Entity} body */
  castOf({ cast, health }) {
    if (!cast || health === 0) return null;
    const ability = this.lore.abilities[cast.ability];
    const left = Math.max(this.secondsUntil(cast.ends), 0);
    return { ...cast, ability, left, share: Math.max(1 - left / (ability.cast || 1), 0) };
  }
}
