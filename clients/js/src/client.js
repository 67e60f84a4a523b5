/** A player on a websocket, which reconnects by itself. */

import { Player, RefusedError } from "./player.js";

/** @import {Events} from "./messages.js" */
/** @typedef {import("./player.js").Who & {reconnectFor?: number}} Options `reconnectFor` is in seconds */

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;
const SILENCE_MS = 15_000; // after which a socket is given up, since a dead link may never close
const MESSAGE_TOO_BIG = 1009;
const PASSING = ["full", "overloaded", "too_slow"]; // refusals that are worth another try
const FINAL = ["replaced", "too_fast"]; // errors after which coming back would only repeat the trouble

export class DisconnectedError extends Error {}

/** Node 20 has no WebSocket of its own. @returns {Promise<typeof WebSocket>} */
async function socketClass() {
  return globalThis.WebSocket ?? /** @type {any} */ ((await import("ws")).WebSocket);
}

export class Client extends Player {
  /** @type {Error | null} Why it has ended, once it has. */
  failure = null;
  #reconnectForMs;
  #drop = () => {};
  #wake = () => {};

  /** @param {string} url @param {Options} options */
  constructor(url, { reconnectFor = 120, ...who }) {
    super(who);
    this.url = url;
    this.#reconnectForMs = reconnectFor * 1000;
    this.on("error", (error) => FINAL.includes(error.code) && this.#end(new RefusedError(error)));
  }

  /** Join, and wait for the first view. */
  async connect() {
    this.failure = null;
    await this.#open();
    await this.grid.ready;
  }

  /** @returns {Promise<void>} */
  async #open() {
    const Socket = await socketClass();
    if (this.failure) throw this.failure;
    const socket = new Socket(this.url);
    socket.binaryType = "arraybuffer";
    return new Promise((resolve, reject) => {
      let isHeard = false;
      const watchdog = setInterval(() => (isHeard ? (isHeard = false) : lose()), SILENCE_MS);
      /** @param {Error} why */
      const lose = (why = new DisconnectedError(`no game socket answers at ${this.url}`)) => {
        const wasPlaying = this.isPlaying;
        clearInterval(watchdog);
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
        this.#drop = () => {};
        this.disconnected();
        reject(why);
        if (wasPlaying && !this.failure) void this.#reconnect();
      };
      this.#drop = () => lose(this.failure ?? undefined);
      socket.onopen = () => this.connected((text) => socket.send(text));
      socket.onerror = () => {}; // a close follows
      socket.onclose = ({ code }) => {
        if (code !== MESSAGE_TOO_BIG) return lose();
        this.#end(new RefusedError({ code: "too_large", message: "a message was over 4096 bytes" }));
      };
      socket.onmessage = ({ data }) => {
        isHeard = true;
        try {
          this.receive(data);
        } catch (error) {
          if (!(error instanceof RefusedError)) throw error;
          lose(error);
        } finally {
          if (this.isPlaying) resolve();
        }
      };
    });
  }

  async #reconnect() {
    const deadline = performance.now() + this.#reconnectForMs;
    let cause = "reconnecting is turned off";
    queueMicrotask(() => this.emit("disconnect", null));
    for (let wait = FIRST_RETRY_MS; performance.now() < deadline; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
      await new Promise((resolve) => {
        const timer = setTimeout(resolve, Math.random() * wait); // or all would return at once
        this.#wake = () => resolve(clearTimeout(timer));
      });
      try {
        return await this.#open();
      } catch (error) {
        const why = /** @type {Error} */ (error);
        if (this.failure || (why instanceof RefusedError && !PASSING.includes(why.code))) return this.#end(why);
        cause = why.message;
      }
    }
    this.#end(new DisconnectedError(`the socket was lost: ${cause}`));
  }

  /** @param {Error} why */
  #end(why) {
    if (this.failure) return;
    this.failure = why;
    this.#drop();
    this.#wake();
    this.emit("end", why);
  }

  /**
   * Wait for the next event of that kind.
   * @template {keyof Events} E
   * @param {E} event
   * @returns {Promise<Events[E]>}
   */
  next(event) {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      const forget = () => undo.forEach((each) => each());
      const undo = [
        this.on(event, (detail) => (forget(), resolve(detail))),
        this.on("end", (why) => (forget(), reject(why))),
      ];
    });
  }

  /**
   * Wait for `condition`, which is tried after each snapshot, and return what it gave.
   * @template T
   * @param {() => T} condition
   * @returns {Promise<NonNullable<T>>}
   */
  async until(condition) {
    for (;;) {
      const result = condition();
      if (result) return result;
      await this.next("snapshot");
    }
  }

  /** Log out. `close` alone leaves the player in the world a while, to be resumed. */
  leave() {
    this.send({ type: "leave" });
    this.who.resume = undefined;
    this.close();
  }

  close() {
    this.#end(new DisconnectedError("this client was closed"));
  }
}

/** @param {string} url such as ws://127.0.0.1:8000/ws @param {Options} options */
export async function join(url, options) {
  const client = new Client(url, options);
  await client.connect();
  return client;
}
