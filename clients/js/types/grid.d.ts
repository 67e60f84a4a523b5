/** Which cells of the map are blocked, and which are safe. A cell is one metre. */
/** Line by line: twice each cell's place in `grounds`, plus 1 if it is blocked.
 * @param {import("./messages.js").Scenery} scenery */
export declare const cellsOf: ({ cells }: import("./messages.js").Scenery) => Promise<Uint16Array<ArrayBuffer>>;
export declare class Grid {
    #private;
    width: number;
    height: number;
    /** @type {Promise<unknown>} Settles when all that has been added is inflated. */
    ready: Promise<unknown>;
    /** @param {number} width @param {number} height */
    constructor(width: number, height: number);
    /** @param {{type: "grid" | "safe", y: number, data: string}} band */
    add({ type, y, data }: {
        type: "grid" | "safe";
        y: number;
        data: string;
    }): void;
    /** Off the map counts as blocked. @param {number} x @param {number} y */
    isBlocked(x: number, y: number): boolean;
    /** Nobody can fight there, or from there. @param {number} x @param {number} y */
    isSafe(x: number, y: number): boolean;
}
