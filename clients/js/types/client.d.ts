/** A player on a websocket, which reconnects by itself. */
import { Player } from "./player.js";
import type { Events } from "./messages.js";
export type Options = import("./player.js").Who & {
    reconnectFor?: number;
};
export declare class DisconnectedError extends Error {
}
export declare class Client extends Player {
    #private;
    /** Where it last played. */
    url: string;
    /** @type {Error | null} Why it has ended, once it has. */
    failure: Error | null;
    /** @param {string} url @param {Options} options */
    constructor(url: string, { reconnectFor, ...who }: Options);
    /** Join, and wait for the first view. */
    connect(): Promise<void>;
    /**
     * Wait for the next event of that kind.
     * @template {keyof Events} E
     * @param {E} event
     * @returns {Promise<Events[E]>}
     */
    next<E extends keyof Events>(event: E): Promise<Events[E]>;
    /**
     * Wait for `condition`, which is tried after each snapshot, and return what it gave.
     * @template T
     * @param {() => T} condition
     * @returns {Promise<NonNullable<T>>}
     */
    until<T>(condition: () => T): Promise<NonNullable<T>>;
    /** Log out. `close` alone leaves the player in the world a while, to be resumed. */
    leave(): void;
    close(): void;
}
/** @param {string} url such as ws://127.0.0.1:8000/ws @param {Options} options */
export declare function join(url: string, options: Options): Promise<Client>;
/**
 * What a world is like, for a screen that comes before it. Nobody enters, but it takes whatever a
 * join would.
 * @param {string} url @param {{token?: string}} who
 * @returns {Promise<Pick<Player, "catalogue" | "scenery">>}
 */
export declare function lookIn(url: string, { token }?: {
    token?: string;
}): Promise<Pick<Player, "catalogue" | "scenery">>;
