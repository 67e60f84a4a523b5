/** Those in view, now and for the last second, so that they can be drawn between snapshots. */
import type { Entity, Snapshot } from "./messages.js";
export declare class View {
    #private;
    /** @type {Map<number, Entity>} Each entity is updated in place. */
    entities: Map<number, Entity>;
    /** @type {Record<string, number>} The tick when each of the player's abilities is ready. */
    cooldowns: Record<string, number>;
    tick: number;
    ack: number;
    energy: number;
    speed: number;
    /** @param {number} tickRate */
    constructor(tickRate: number);
    /** @param {Snapshot} snapshot */
    apply({ tick, ack, energy, speed, leave, enter, change, cooldowns }: Snapshot): void;
    /**
     * Where to draw someone in view: by default, where they were two ticks ago.
     * @param {number} id
     * @returns {{x: number, y: number} | undefined}
     */
    position(id: number, atTick?: number): {
        x: number;
        y: number;
    } | undefined;
}
