/** What a player can do. Each returns the input's `seq`, or null if there is no socket just now. */
export declare class Commands {
    #private;
    /** Whether inputs are being taken. */
    isPlaying: boolean;
    /** @protected @type {((text: string) => void) | null} */
    protected transmit: ((text: string) => void) | null;
    /** @param {{type: string, [field: string]: unknown}} message */
    send(message: {
        type: string;
        [field: string]: unknown;
    }): number | null;
    /** Walk there by the best way. @param {number} x @param {number} y */
    move(x: number, y: number): number | null;
    /**
     * Walk that way until told otherwise. A direction shorter than one is a slower pace.
     * @param {number} dx @param {number} dy
     */
    steer(dx: number, dy: number): number | null;
    stop(): number | null;
    /**
     * Close on an enemy or ally, or null for oneself, and keep striking or healing them.
     * @param {number | null} target @param {string} [ability]
     */
    use(target: number | null, ability?: string): number | null;
    /** @param {string} giver */
    talk(giver: string): number | null;
    /** @param {number} id */
    accept(id: number): number | null;
    /** @param {number} id */
    abandon(id: number): number | null;
    /** @param {number} player */
    invite(player: number): number | null;
    /** @param {number} player the inviter */
    joinParty(player: number): number | null;
    leaveParty(): number | null;
    /** @param {string} text @param {"near" | "party"} to */
    say(text: string, to?: "near" | "party"): number | null;
    /** Mark a spot on the party's maps. @param {number} x @param {number} y @param {string} [label] */
    ping(x: number, y: number, label?: string): number | null;
}
