/** What a player can do. Each returns the input's `seq`, or null if there is no socket just now. */

export class Commands {
  /** Whether inputs are being taken. */
  isPlaying = false;
  /** @protected @type {((text: string) => void) | null} */
  transmit = null;
  #seq = 0;

  /** @param {{type: string, [field: string]: unknown}} message */
  send(message) {
    if (!this.transmit || !this.isPlaying) return null;
    this.transmit(JSON.stringify({ ...message, seq: ++this.#seq }));
    return this.#seq;
  }

  /** Walk there by the best way. @param {number} x @param {number} y */
  move(x, y) {
    return this.send({ type: "move", x, y });
  }

  /**
   * Walk that way until told otherwise. A direction shorter than one is a slower pace.
   * @param {number} dx @param {number} dy
   */
  steer(dx, dy) {
    return this.send({ type: "move", dx, dy });
  }

  stop() {
    return this.send({ type: "stop" });
  }

  /**
   * Close on an enemy or ally, or null for oneself, and keep striking or healing them.
   * @param {number | null} target @param {string} [ability]
   */
  use(target, ability) {
    return this.send({ type: "use", target, ability });
  }

  /** @param {string} giver */
  talk(giver) {
    return this.send({ type: "talk", giver });
  }

  /** @param {number} id */
  accept(id) {
    return this.send({ type: "quest", do: "accept", id });
  }

  /** @param {number} id */
  abandon(id) {
    return this.send({ type: "quest", do: "abandon", id });
  }

  /** @param {number} player */
  invite(player) {
    return this.send({ type: "party", do: "invite", player });
  }

  /** @param {number} player the inviter */
  joinParty(player) {
    return this.send({ type: "party", do: "join", player });
  }

  leaveParty() {
    return this.send({ type: "party", do: "leave" });
  }

  /** @param {string} text @param {"near" | "party"} to */
  say(text, to = "near") {
    return this.send({ type: "say", text, to });
  }

  /** Mark a spot on the party's maps. @param {number} x @param {number} y @param {string} [label] */
  ping(x, y, label) {
    return this.send({ type: "ping", x, y, label });
  }
}
