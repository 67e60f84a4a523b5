/** All that one player knows. It owns no socket: frames go in, and messages come out. */
import { Commands } from "./commands.js";
import { Grid } from "./grid.js";
import { View } from "./view.js";
import type { Catalogue, Entity, Events, News, Party, Quest, Scenery, Sheet, Welcome } from "./messages.js";
export type Who = {
    name?: string;
    token?: string;
    playerClass?: string;
    resume?: string;
    party?: string;
    news?: boolean;
    newsAfter?: number;
    history?: string;
    scenery?: boolean;
    enter?: boolean;
};
export declare class RefusedError extends Error {
    code: string;
    /** Where to go instead, if the code is `moved`. */
    url: string | undefined;
    /** @param {{code: string, message: string, url?: string}} error */
    constructor({ code, message, url }: {
        code: string;
        message: string;
        url?: string;
    });
}
export declare class Player extends Commands {
    #private;
    who: {
        name?: string;
        token?: string;
        playerClass?: string;
        resume?: string;
        party?: string;
        news?: boolean;
        newsAfter?: number;
        history?: string;
        scenery?: boolean;
        enter?: boolean;
    };
    id: number;
    /** @type {Welcome} */ welcome: Welcome;
    /** @type {Catalogue} */ catalogue: Catalogue;
    /** @type {Grid} */ grid: Grid;
    /** @type {Scenery} It is there only if it was asked for. */ scenery: Scenery;
    /** @type {View} */ view: View;
    /** @type {Party} */ party: Party;
    /** @type {Sheet} */ sheet: Sheet;
    /** @type {string[]} Other places to ask for this shard. */ doors: string[];
    /** @type {Map<number, Quest>} */ quests: Map<number, Quest>;
    /** @type {Record<string, number>} */ purse: Record<string, number>;
    /** @type {Record<string, number>} */ reputation: Record<string, number>;
    /** @type {News[]} */ news: News[];
    /** @param {Who} who It is kept up to date, and says who joins at each reconnection. */
    constructor(who: Who);
    get entities(): Map<number, Entity>;
    get me(): Entity;
    /** The living enemies in view, nearest first. */
    enemies(): Entity[];
    /**
     * @template {keyof Events} E
     * @param {E} event @param {(detail: Events[E]) => void} handler
     * @returns {() => void} how to undo this
     */
    on<E extends keyof Events>(event: E, handler: (detail: Events[E]) => void): () => void;
    /** @protected @param {string} event @param {unknown} detail */
    protected emit(event: string, detail: unknown): void;
    /** @param {(text: string) => void} transmit */
    connected(transmit: (text: string) => void): void;
    disconnected(): void;
    /**
     * Throws RefusedError if it says that this socket will not get a player.
     * @param {string | ArrayBuffer} frame
     */
    receive(frame: string | ArrayBuffer): void;
}
