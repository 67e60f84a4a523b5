/** Party members' health, and invitations both ways. */

import { byId, element } from "../../panels/dom.js";
import { button, key, Meter, Rows, showIf } from "./widgets.js";

/** @typedef {{id: number, name: string, ends?: number}} Member `ends` is an invitation's */

export class PartyPanel {
  /** The server has no word for "no", so a declined invitation is only put out of sight. */
  #declined = new Set();
  #hero;
  #notices;
  /** @type {Rows<Member>} */
  #members = new Rows(
    byId("members"),
    (member) => member.id,
    (member) => this.#memberRow(member),
  );
  /** @type {Rows<Member>} */
  #invitations = new Rows(byId("invitations"), keyOf, (host) => this.#invitationRow(host));

  /** @param {import("../hero.js").Hero} hero @param {import("./notices.js").Notices} notices */
  constructor(hero, notices) {
    this.#hero = hero;
    this.#notices = notices;
    byId("invite").addEventListener("click", () => this.inviteTarget());
    byId("leave-party").addEventListener("click", () => hero.client.leaveParty());
  }

  get #standing() {
    const { client } = this.#hero;
    return client.party.invitations.filter(
      (it) => it.ends > client.view.tick && !this.#declined.has(keyOf(it)),
    );
  }

  get #guest() {
    const { target, world } = this.#hero;
    return target && world.isPlayer(target) && !world.isInParty(target) ? target : null;
  }

  inviteTarget() {
    const guest = this.#guest;
    if (!guest) return this.#notices.refuse("Pick a player to invite first, with F or a click.");
    const seq = this.#hero.client.invite(guest.id);
    this.#notices.confirm(seq, `You have invited ${guest.name}.`);
  }

  acceptInvitation() {
    const [host] = this.#standing;
    if (host) this.#hero.client.joinParty(host.id);
  }

  update() {
    const { client } = this.#hero;
    const others = client.party.members.filter((it) => it.id !== client.id);
    this.#members.show(others);
    this.#invitations.show(this.#standing);
    showIf(byId("party"), others.length);
    showIf(byId("invite"), this.#guest);
  }

  /** @param {Member} member */
  #memberRow({ id, name }) {
    const hero = this.#hero;
    const meter = new Meter(name, "health");
    const pick = button("member", () => hero.pick(hero.client.entities.get(id)), meter.node);
    const update = () => {
      const health = hero.client.entities.get(id)?.health;
      if (health === undefined) meter.show(0, name, "Out of sight");
      else meter.show(health, name, health ? `${Math.ceil(100 * health)}%` : "Dead");
    };
    return { node: element("li", {}, pick), update };
  }

  /** @param {Member} host */
  #invitationRow(host) {
    const join = button("primary", () => this.#hero.client.joinParty(host.id), key("Y"), " Join");
    const decline = button("", () => this.#declined.add(keyOf(host)), "Decline");
    const words = element("p", {}, element("bdi", {}, host.name), " invites you to a party.");
    const answers = element("footer", {}, join, decline);
    return { node: element("li", { className: "panel" }, words, answers) };
  }
}

/** @param {Member} invitation */
const keyOf = ({ id, ends }) => `${id} ${ends}`;
