/** The join screen: a name or a token, then a class. */

import { byId, setText } from "../../panels/dom.js";
import { Lore } from "../lore.js";
import { troubleOf } from "../phrases.js";
import { paintBackdrop } from "./backdrop.js";
import { classCards } from "./classes.js";
import {
  comeBack,
  enter,
  knock,
  remember,
  remembered,
  stepOut,
  takeTokenFromLink,
} from "./door.js";

/**
 * @import {Client} from "../../../js/src/index.js"
 * @typedef {"knock" | "guest" | "token" | "class"} Step `class` is for the bearer of a token
 */

const BUTTONS = {
  knock: "Try again",
  guest: "Enter the world",
  token: "Continue",
  class: "Enter the world",
};
const TOKEN_TROUBLE = ["token_required", "bad_token", "token_expired"];

export class Lobby {
  /** @type {Step} */ #step = "knock";
  /** @type {(client: Client) => void} */ #letIn = () => {};
  #isBusy = false;
  #admitsGuests = false;

  /** @returns {Promise<Client>} once the player is in the world */
  async admit() {
    const token = takeTokenFromLink();
    const client = (token ? null : await comeBack()) ?? (await this.#ask(token));
    remember(client);
    return client;
  }

  /** @param {string} token @returns {Promise<Client>} */
  #ask(token) {
    byId("name").value = remembered().name ?? "";
    byId("token").value = token || (remembered().token ?? "");
    byId("join").addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      void this.#submit();
    });
    byId("have-token").addEventListener("click", () => {
      this.#complain("");
      this.#show(this.#step === "guest" ? "token" : "guest");
    });
    // Following a link that differs only in its token does not load the page again.
    addEventListener("hashchange", () => location.hash.includes("token=") && location.reload());
    if (token) this.#step = "token";
    void this.#submit();
    return new Promise((resolve) => {
      this.#letIn = resolve;
    });
  }

  async #submit() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#complain("");
    setText(byId("join-status"), "Reaching the server…");
    /** @type {Step | null} */
    let next;
    try {
      next = await this.#takeStep();
    } catch (failure) {
      const { code = "" } = /** @type {{code?: string}} */ (failure);
      this.#complain(troubleOf(failure));
      next = TOKEN_TROUBLE.includes(code) ? "token" : this.#step;
    }
    this.#isBusy = false;
    if (next) this.#show(next);
  }

  /** @returns {Promise<Step | null>} the step to show next, or null once they are in */
  async #takeStep() {
    if (this.#step === "knock") {
      this.#describe(await knock());
      this.#admitsGuests = true;
      return "guest";
    }
    const field = this.#step === "guest" ? "name" : "token";
    const proof = byId(field).value.trim();
    if (!proof) {
      this.#complain(field === "name" ? "Give yourself a name first." : "Paste your token first.");
      return this.#step;
    }
    const choice = this.#step === "token" ? "" : new FormData(byId("join")).get("class");
    const client = await enter({
      [field]: proof,
      playerClass: choice ? String(choice) : undefined,
    });
    const hasChoice = Object.keys(client.catalogue.classes).length > 0;
    // Logging out to choose a class would cost them their quests.
    const isUnderWay = [...client.quests.values()].some((it) => it.status === "active");
    if (this.#step === "token" && hasChoice && !client.sheet.class && !isUnderWay) {
      await stepOut(client);
      this.#describe(client);
      return "class";
    }
    this.#letIn(client);
    return null;
  }

  /** @param {import("../stage/land.js").Land} land */
  #describe(land) {
    setText(byId("world-name"), land.catalogue.world.name);
    byId("classes").replaceChildren(...classCards(new Lore(land.catalogue)));
    void paintBackdrop(byId("backdrop"), land);
  }

  /** @param {string} why */
  #complain(why) {
    setText(byId("join-error"), why);
    byId("join-error").hidden = !why;
  }

  /** @param {Step} step */
  #show(step) {
    this.#step = step;
    const choosesClass = (step === "guest" || step === "class") && byId("classes").hasChildNodes();
    setText(byId("join-status"), step === "class" ? "Your token is good." : "");
    setText(byId("enter"), BUTTONS[step]);
    setText(byId("have-token"), step === "guest" ? "I have a token" : "Play as a guest");
    byId("enter").hidden = false;
    byId("have-token").hidden = !this.#admitsGuests;
    byId("name-field").hidden = step !== "guest";
    byId("token-field").hidden = step !== "token";
    byId("class-field").hidden = !choosesClass;
    const first = { knock: "#enter", guest: "#name", token: "#token", class: ":checked" }[step];
    byId("join").querySelector(first)?.focus();
  }
}
