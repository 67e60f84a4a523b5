/** A player on a websocket, which reconnects by itself. */

import { Player, RefusedError } from "./player.js";

/** @import {Events} from "./messages.js" */
/** @typedef {import("./player.js").Who & {reconnectFor?: number}} Options `reconnectFor` is in seconds */

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;
const BRISK_RETRY_MS = 1000;
const BRISK_FOR_MS = 10_000; // a standby takes over within this
const MOST_HOPS = 4;
const OPEN_WITHIN_MS = 10_000; // a frozen process's port still takes connections
const SILENCE_MS = 15_000; // after which a socket is given up, since a dead link may never close
const MESSAGE_TOO_BIG = 1009;
const PASSING = ["full", "overloaded", "too_slow", "unavailable"]; // refusals that are worth another try
const FINAL = ["replaced", "too_fast"]; // errors after which coming back would only repeat the trouble

export class DisconnectedError extends Error {}

/** Node 20 has no WebSocket of its own. @returns {Promise<typeof WebSocket>} */
async function socketClass() {
  // The cast keeps the types of ws, and so all of Node's, out of a browser's type check.
  return globalThis.WebSocket ?? (await import(/** @type {string} */ ("ws"))).WebSocket;
}

/** @param {string} url */
const isEncrypted = (url) => /^(wss|https):/i.test(url);

export class Client extends Player {
  /** @type {Error | null} Why it has ended, once it has. */
  failure = null;
  #reconnectForMs;
  #firstUrl;
  /** @type {string | undefined} Where a portal leads, once it has walked into one. */ #sentTo;
  #drop = () => {};
  #wake = () => {};

  /** @param {string} url @param {Options} options */
  constructor(url, { reconnectFor = 120, ...who }) {
    super(who);
    /** Where it last played. */
    this.url = url;
    this.#firstUrl = url;
    this.#reconnectForMs = reconnectFor * 1000;
    this.on("error", (error) => FINAL.includes(error.code) && this.#end(new RefusedError(error)));
    this.on("error", (error) => {
      if (error.code !== "moved") return;
      this.#sentTo = error.url;
      this.#drop();
    });
  }

  /** Join, and wait for the first view. */
  async connect() {
    this.failure = null;
    await this.#follow(this.url);
    await this.grid.ready;
  }

  /** Join there, or wherever it says to go instead. @param {string} url */
  async #follow(url) {
    let from = this.url;
    for (let hop = 0; hop < MOST_HOPS; hop++) {
      const allowed = isEncrypted(from) ? "wss:" : "ws:";
      if (url !== this.#firstUrl && !url.startsWith("wss:") && !url.startsWith(allowed)) {
        throw new DisconnectedError(`a shard pointed to ${url}, which is not a ${allowed}// URL`);
      }
      try {
        return await this.#open(url);
      } catch (error) {
        if (!(error instanceof RefusedError && error.url)) throw error;
        [from, url] = [url, error.url];
      }
    }
    throw new DisconnectedError("the shards keep pointing to each other");
  }

  /** @param {string} url @returns {Promise<void>} */
  async #open(url) {
    const Socket = await socketClass();
    if (this.failure) throw this.failure;
    const socket = new Socket(url);
    socket.binaryType = "arraybuffer";
    return new Promise((resolve, reject) => {
      let isHeard = false;
      const giveUp = () => {
        lose();
        /** @type {any} */ (socket).terminate?.(); // or Node would wait for an answer to the close
      };
      const opening = setTimeout(giveUp, OPEN_WITHIN_MS);
      const watchdog = setInterval(() => {
        if (!isHeard) giveUp();
        isHeard = false;
      }, SILENCE_MS);
      /** @param {Error} why */
      const lose = (why = new DisconnectedError(`no game socket answers at ${url}`)) => {
        const wasPlaying = this.isPlaying;
        clearTimeout(opening);
        clearInterval(watchdog);
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
        this.#drop = () => {};
        this.disconnected();
        reject(why);
        if (wasPlaying && !this.failure) void this.#reconnect();
      };
      this.#drop = () => lose(this.failure ?? undefined);
      socket.onopen = () => {
        clearTimeout(opening);
        this.connected((text) => socket.send(text));
      };
      socket.onerror = () => {}; // a close follows
      socket.onclose = ({ code }) => {
        if (code !== MESSAGE_TOO_BIG) return lose();
        this.#end(
          new RefusedError({ code: "too_large", message: "a message was over 4096 bytes" }),
        );
      };
      socket.onmessage = ({ data }) => {
        isHeard = true;
        try {
          this.receive(data);
        } catch (error) {
          if (!(error instanceof RefusedError)) throw error;
          lose(error);
        } finally {
          if (this.isPlaying) {
            this.url = url;
            resolve();
          }
        }
      };
    });
  }

  async #reconnect() {
    const [lostAt, sentTo] = [performance.now(), this.#sentTo ? [this.#sentTo] : []];
    const lostFor = () => performance.now() - lostAt;
    // One door comes before its last address, where a frozen process would keep it waiting.
    const urls = new Set([
      ...sentTo,
      ...this.doors.slice(0, 1),
      this.url,
      ...this.doors,
      this.#firstUrl,
    ]);
    let cause = "reconnecting is turned off";
    /** Whether that was the last try, for better or worse. @param {string} url */
    const settles = async (url) => {
      try {
        await this.#follow(url);
      } catch (error) {
        const why = /** @type {Error} */ (error);
        cause = why.message;
        if (!this.failure && !(why instanceof RefusedError && !PASSING.includes(why.code)))
          return false;
        this.#end(why);
      }
      return true;
    };
    this.#sentTo = undefined;
    queueMicrotask(() => this.emit("disconnect", null));
    for (const url of sentTo) if (await settles(url)) return;
    for (let wait = FIRST_RETRY_MS; lostFor() < this.#reconnectForMs; ) {
      await new Promise((resolve) => {
        const timer = setTimeout(resolve, Math.random() * wait); // or all would return at once
        this.#wake = () => resolve(clearTimeout(timer));
      });
      for (const url of urls) {
        if (await settles(url)) return;
        if (lostFor() >= this.#reconnectForMs) break;
      }
      const isBrisk = this.doors.length > 0 && lostFor() < BRISK_FOR_MS;
      wait = Math.min(2 * wait, isBrisk ? BRISK_RETRY_MS : LONGEST_RETRY_MS);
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
      /** @template T @param {(outcome: T) => void} settle */
      const once = (settle) => (/** @type {T} */ outcome) => {
        for (const forget of undo) forget();
        settle(outcome);
      };
      const undo = [this.on(event, once(resolve)), this.on("end", once(reject))];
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

/**
 * What a world is like, for a screen that comes before it. Nobody enters, but it takes whatever a
 * join would.
 * @param {string} url @param {{token?: string}} who
 * @returns {Promise<Pick<Player, "catalogue" | "scenery">>}
 */
export async function lookIn(url, { token } = {}) {
  const visitor = new Player({ name: "Visitor", token, scenery: true, enter: false });
  const socket = new (await socketClass())(url);
  return new Promise((resolve, reject) => {
    visitor.on("scenery", () => resolve(visitor));
    socket.onopen = () => visitor.connected((text) => socket.send(text));
    socket.onerror = socket.onclose = () =>
      reject(new DisconnectedError(`no game socket answers at ${url}`));
    socket.onmessage = ({ data }) => {
      try {
        visitor.receive(data);
      } catch (error) {
        reject(error);
      }
    };
  }).finally(() => socket.close());
}
