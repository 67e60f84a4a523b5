/** Turns binary snapshots into those that a JSON client gets. */
import type { Catalogue, Snapshot } from "./messages.js";
export declare class Decoder {
    #private;
    /** @param {Catalogue} catalogue */
    constructor(catalogue: Catalogue);
    /** @param {ArrayBuffer} frame @returns {Snapshot} */
    decode(frame: ArrayBuffer): Snapshot;
}
