/** All that one player knows. It owns no socket: frames go in, and messages come out. */

import { Commands } from "./commands.js";
import { Decoder } from "./decoder.js";
import { Grid } from "./grid.js";
import { PROTOCOL } from "./messages.js";
import { View } from "./view.js";

/** @import {Catalogue, Entity, Events, News, Party, Quest, Scenery, Sheet, Welcome} from "./messages.js" */

/**
 * @typedef {{name?: string, token?: string, playerClass?: string, resume?: string, party?: string,
 *   news?: boolean, newsAfter?: number, history?: string, scenery?: boolean, enter?: boolean}} Who
 */

const NEWS_KEPT = 200;
/** @type {any} For what is there from the first snapshot. */
const NOT_YET = undefined;

export class RefusedError extends Error {
  /** @param {{code: string, message: string, url?: string}} error */
  constructor({ code, message, url }) {
    super(message);
    this.code = code;
    /** Where to go instead, if the code is `moved`. */
    this.url = url;
  }
}

export class Player extends Commands {
  id = 0;
  /** @type {Welcome} */ welcome = NOT_YET;
  /** @type {Catalogue} */ catalogue = NOT_YET;
  /** @type {Grid} */ grid = NOT_YET;
  /** @type {Scenery} It is there only if it was asked for. */ scenery = NOT_YET;
  /** @type {View} */ view = NOT_YET;
  /** @type {Party} */ party = NOT_YET;
  /** @type {Sheet} */ sheet = NOT_YET;
  /** @type {string[]} Other places to ask for this shard. */ doors = [];
  /** @type {Map<number, Quest>} */ quests = new Map();
  /** @type {Record<string, number>} */ purse = {};
  /** @type {Record<string, number>} */ reputation = {};
  /** @type {News[]} */ news = [];

  /** @type {Map<string, Set<(detail: any) => void>>} */ #handlers = new Map();
  /** @type {Decoder | null} null until the first snapshot of a view */ #decoder = null;
  /** @type {string | undefined} */ #digest;
  #parts = "";

  /** @param {Who} who It is kept up to date, and says who joins at each reconnection. */
  constructor(who) {
    super();
    this.who = { ...who };
  }

  get entities() {
    return this.view.entities;
  }

  get me() {
    return /** @type {Entity} */ (this.entities.get(this.id));
  }

  /** The living enemies in view, nearest first. */
  enemies() {
    const hostile = this.catalogue.factions
      .filter((it) => it.stance === "enemy")
      .map((it) => it.name);
    /** @param {Entity} it */
    const distance = (it) => Math.hypot(it.x - this.me.x, it.y - this.me.y);
    const found = [...this.entities.values()].filter(
      (it) => it.health > 0 && hostile.includes(it.faction),
    );
    return found.sort((one, other) => distance(one) - distance(other));
  }

  /**
   * @template {keyof Events} E
   * @param {E} event @param {(detail: Events[E]) => void} handler
   * @returns {() => void} how to undo this
   */
  on(event, handler) {
    const handlers = this.#handlers.get(event) ?? new Set();
    this.#handlers.set(event, handlers.add(handler));
    return () => void handlers.delete(handler);
  }

  /** @protected @param {string} event @param {unknown} detail */
  emit(event, detail) {
    for (const handler of [...(this.#handlers.get(event) ?? [])]) handler(detail);
  }

  /** @param {(text: string) => void} transmit */
  connected(transmit) {
    const { name, token, resume, playerClass, party, news, newsAfter, history, scenery, enter } =
      this.who;
    const known = { catalogue: this.#digest, news, news_after: newsAfter, history };
    const who = resume ? { resume } : { name, token, class: playerClass };
    [this.transmit, this.#parts] = [transmit, ""];
    transmit(
      JSON.stringify({
        type: "join",
        protocol: PROTOCOL,
        format: "binary",
        ...who,
        party,
        scenery,
        enter,
        ...known,
      }),
    );
  }

  disconnected() {
    [this.transmit, this.isPlaying] = [null, false];
  }

  /**
   * Throws RefusedError if it says that this socket will not get a player.
   * @param {string | ArrayBuffer} frame
   */
  receive(frame) {
    if (typeof frame !== "string") return this.#takeSnapshot(frame);
    const message = JSON.parse(frame);
    if (message.type === "part") {
      const text = this.#parts + message.text;
      this.#parts = message.more ? text : "";
      if (!message.more) this.receive(text);
    } else {
      this.#note(message);
      this.emit(message.type, message);
    }
  }

  /** @param {ArrayBuffer} frame */
  #takeSnapshot(frame) {
    const forgotten = this.#decoder ? [] : [...(this.view?.entities.keys() ?? [])];
    if (!this.#decoder) {
      [this.#decoder, this.view] = [new Decoder(this.catalogue), new View(this.welcome.tick_rate)];
      [this.id, this.#digest, this.isPlaying] = [this.welcome.id, this.catalogue.digest, true];
    }
    const snapshot = this.#decoder.decode(frame);
    this.view.apply(snapshot);
    for (const id of [...forgotten, ...snapshot.leave]) this.emit("leave", id);
    for (const entity of snapshot.enter) this.emit("enter", entity);
    for (const strike of snapshot.strikes) this.emit("strike", strike);
    this.emit("snapshot", snapshot);
  }

  /** @param {any} message */
  #note(message) {
    switch (message.type) {
      case "welcome":
        [this.welcome, this.who.resume, this.#decoder] = [message, message.resume, null];
        [this.party, this.purse, this.reputation] = [
          message.party,
          message.purse,
          message.reputation,
        ];
        [this.sheet, this.doors] = [message.sheet, message.doors];
        this.quests = new Map(this.welcome.quests.map((quest) => [quest.id, quest]));
        break;
      case "catalogue":
        [this.catalogue, this.#digest, this.#decoder] = [message, undefined, null];
        this.grid = new Grid(message.world.width, message.world.height);
        break;
      case "grid":
      case "safe":
        this.grid.add(message);
        break;
      case "scenery":
        this.scenery = message;
        break;
      case "news":
      case "gap":
        if (message.type === "news") this.news = [...this.news.slice(1 - NEWS_KEPT), message];
        [this.who.newsAfter, this.who.history] = [
          message.seq ?? message.next - 1,
          this.welcome.history,
        ];
        break;
      case "party":
        this.party = message;
        break;
      case "sheet":
        this.sheet = { class: message.class, stats: message.stats, abilities: message.abilities };
        break;
      case "doors":
        this.doors = message.doors;
        break;
      case "marker":
      case "quest":
        this.quests.set(message.id, { ...this.quests.get(message.id), ...message });
        [this.purse, this.reputation] = [
          message.purse ?? this.purse,
          message.reputation ?? this.reputation,
        ];
        break;
      case "error":
        if (message.code === "moved" && this.welcome && this.welcome.shard !== message.shard) {
          this.who.newsAfter = this.who.history = undefined; // each shard has its own news
        }
        // One who resumes on their way into a portal may hear of that before any snapshot.
        if (this.isPlaying || !this.transmit || message.code === "portal_closed") break;
        if (message.code !== "unknown_resume" || !(this.who.name || this.who.token))
          throw new RefusedError(message);
        this.who.resume = undefined;
        this.connected(this.transmit);
    }
  }
}
