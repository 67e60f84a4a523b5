/** What the server sends. docs/protocol.md says what each field means. */
export declare const PROTOCOL = 1;
export type Cast = {
    ability: string;
    ends: number;
    target: number | null;
    x: number;
    y: number;
};
export type Entity = {
    id: number;
    /**
     * of a player or a quest giver
     */
    name: string | null;
    archetype: string;
    faction: string;
    /**
     * metres east
     */
    x: number;
    /**
     * metres south
     */
    y: number;
    /**
     * degrees from east, through south
     */
    facing: number;
    /**
     * from 0, which is dead, to 1
     */
    health: number;
    intent: string;
    cast: Cast | null;
    /**
     * each with the tick when it ends, if known
     */
    effects: Record<string, number | null>;
};
export type Strike = {
    source: number | null;
    target: number;
    ability: string;
    flight?: number;
    x?: number;
    y?: number;
    amount?: number;
};
export type Snapshot = {
    type: "snapshot";
    tick: number;
    ack: number;
    energy: number;
    speed: number;
    leave: number[];
    enter: Entity[];
    change: (Partial<Entity> & {
        id: number;
    })[];
    strikes: Strike[];
    cooldowns: Record<string, number>;
};
export type Entry = {
    name: string;
    client: Record<string, any>;
};
export type Archetype = Entry & {
    health: number;
    energy: number;
    speed: number;
    abilities: string[];
};
export type Ability = Entry & {
    aim: "enemy" | "ally" | "self";
    special: boolean;
    heals: boolean;
    taunts: boolean;
    interrupts: boolean;
    range: number;
    cooldown: number;
    cast: number;
    cost: number;
    projectile: number | null;
    applies: string[];
    area: {
        radius: number;
        arc: number;
        around: "target" | "self";
    } | null;
};
export type Catalogue = {
    digest: string;
    world: {
        id: string;
        name: string;
        width: number;
        height: number;
        units: string;
        axes: {
            x: string;
            y: string;
        };
        view: number;
        linger: number;
        global_cooldown: number;
    };
    archetypes: Archetype[];
    abilities: Ability[];
    effects: (Entry & {
        speed: number;
        stun: boolean;
    })[];
    factions: (Entry & {
        stance: "ally" | "enemy" | "neutral";
    })[];
    intents: string[];
    classes: Record<string, string>;
    givers: {
        name: string;
        x: number;
        y: number;
        earshot: number;
    }[];
};
export type Scenery = {
    grounds: (string | null)[];
    /**
     * for `cellsOf`
     */
    cells: string;
    landmarks: {
        name: string;
        shape: "point" | "area" | "line";
        points: [number, number][];
        centre: [number, number];
    }[];
    walls: {
        archetype: string;
        x: number;
        y: number;
        is_gate: boolean;
        ends: [number, number][];
    }[];
    start: {
        x: number;
        y: number;
    };
};
export type Offer = {
    id: number;
    name: string;
    aim: string;
    giver: string;
    title: string;
    text: string;
    difficulty: number;
    reward: Record<string, number>;
    renown: number;
    x: number;
    y: number;
    radius: number;
    ends: number;
};
export type Quest = Offer & {
    status: string;
    reason: string | null;
    progress: number;
    purse?: Record<string, number>;
    reputation?: Record<string, number>;
};
export type Party = {
    members: {
        id: number;
        name: string;
    }[];
    invitations: {
        id: number;
        name: string;
        ends: number;
    }[];
};
export type News = {
    seq: number;
    tick: number;
    giver: string | null;
    text: string;
    kind: string;
    x: number;
    y: number;
    supersedes: number[];
    [fact: string]: any;
};
export type Sheet = {
    class: string | null;
    stats: Record<string, number>;
    abilities: string[] | null;
};
export type Welcome = {
    protocol: number;
    id: number;
    name: string;
    resume: string;
    tick: number;
    shard: string;
    doors: string[];
    sheet: Sheet;
    tick_rate: number;
    history: string;
    catalogue: string;
    quests: Quest[];
    party: Party;
    purse: Record<string, number>;
    reputation: Record<string, number>;
};
export type Events = {
    welcome: Welcome;
    catalogue: Catalogue;
    scenery: Scenery;
    snapshot: Snapshot;
    enter: Entity;
    leave: number;
    strike: Strike;
    news: News;
    gap: {
        after: number;
        next: number;
    };
    bark: {
        id: number;
        tick: number;
        text: string;
        occasion: string;
    };
    say: {
        id: number;
        name: string;
        tick: number;
        text: string;
        to: "near" | "party";
    };
    ping: {
        id: number;
        name: string;
        tick: number;
        x: number;
        y: number;
        label: string | null;
    };
    told: {
        giver: string;
        news: News[];
        offers: Offer[];
        demands: {
            goal: string;
            text: string;
            x: number;
            y: number;
        }[];
    };
    quest: Quest;
    marker: {
        id: number;
        x: number;
        y: number;
        progress: number;
    };
    party: Party;
    sheet: Sheet;
    doors: {
        doors: string[];
    };
    /**
     * the last two come with `moved`
     */
    error: {
        code: string;
        message: string;
        seq: number | null;
        url?: string;
        shard?: string;
    };
    /**
     * each time that the socket goes
     */
    disconnect: null;
    /**
     * when it will not come back
     */
    end: Error;
};
/**
 * @typedef {{ability: string, ends: number, target: number | null, x: number, y: number}} Cast
 *
 * @typedef {object} Entity
 * @property {number} id
 * @property {string | null} name of a player or a quest giver
 * @property {string} archetype
 * @property {string} faction
 * @property {number} x metres east
 * @property {number} y metres south
 * @property {number} facing degrees from east, through south
 * @property {number} health from 0, which is dead, to 1
 * @property {string} intent
 * @property {Cast | null} cast
 * @property {Record<string, number | null>} effects each with the tick when it ends, if known
 *
 * @typedef {{source: number | null, target: number, ability: string, flight?: number, x?: number,
 *   y?: number, amount?: number}} Strike
 *
 * @typedef {{type: "snapshot", tick: number, ack: number, energy: number, speed: number,
 *   leave: number[], enter: Entity[], change: (Partial<Entity> & {id: number})[],
 *   strikes: Strike[], cooldowns: Record<string, number>}} Snapshot
 *
 * @typedef {{name: string, client: Record<string, any>}} Entry
 * @typedef {Entry & {health: number, energy: number, speed: number, abilities: string[]}} Archetype
 * @typedef {Entry & {aim: "enemy" | "ally" | "self", special: boolean, heals: boolean,
 *   taunts: boolean, interrupts: boolean, range: number, cooldown: number, cast: number,
 *   cost: number, projectile: number | null, applies: string[],
 *   area: {radius: number, arc: number, around: "target" | "self"} | null}} Ability
 *
 * @typedef {object} Catalogue
 * @property {string} digest
 * @property {{id: string, name: string, width: number, height: number, units: string,
 *   axes: {x: string, y: string}, view: number, linger: number, global_cooldown: number}} world
 * @property {Archetype[]} archetypes
 * @property {Ability[]} abilities
 * @property {(Entry & {speed: number, stun: boolean})[]} effects
 * @property {(Entry & {stance: "ally" | "enemy" | "neutral"})[]} factions
 * @property {string[]} intents
 * @property {Record<string, string>} classes
 * @property {{name: string, x: number, y: number, earshot: number}[]} givers
 *
 * @typedef {object} Scenery
 * @property {(string | null)[]} grounds
 * @property {string} cells for `cellsOf`
 * @property {{name: string, shape: "point" | "area" | "line", points: [number, number][],
 *   centre: [number, number]}[]} landmarks
 * @property {{archetype: string, x: number, y: number, is_gate: boolean,
 *   ends: [number, number][]}[]} walls
 * @property {{x: number, y: number}} start
 *
 * @typedef {{id: number, name: string, aim: string, giver: string, title: string, text: string,
 *   difficulty: number, reward: Record<string, number>, renown: number, x: number, y: number,
 *   radius: number, ends: number}} Offer
 * @typedef {Offer & {status: string, reason: string | null, progress: number,
 *   purse?: Record<string, number>, reputation?: Record<string, number>}} Quest
 * @typedef {{members: {id: number, name: string}[],
 *   invitations: {id: number, name: string, ends: number}[]}} Party
 * @typedef {{seq: number, tick: number, giver: string | null, text: string, kind: string,
 *   x: number, y: number, supersedes: number[], [fact: string]: any}} News
 * @typedef {{class: string | null, stats: Record<string, number>,
 *   abilities: string[] | null}} Sheet `abilities` is null for all of its class's
 * @typedef {{protocol: number, id: number, name: string, resume: string, tick: number,
 *   shard: string, doors: string[], sheet: Sheet,
 *   tick_rate: number, history: string, catalogue: string, quests: Quest[], party: Party,
 *   purse: Record<string, number>, reputation: Record<string, number>}} Welcome
 *
 * @typedef {object} Events
 * @property {Welcome} welcome
 * @property {Catalogue} catalogue
 * @property {Scenery} scenery
 * @property {Snapshot} snapshot
 * @property {Entity} enter
 * @property {number} leave
 * @property {Strike} strike
 * @property {News} news
 * @property {{after: number, next: number}} gap
 * @property {{id: number, tick: number, text: string, occasion: string}} bark
 * @property {{id: number, name: string, tick: number, text: string, to: "near" | "party"}} say
 * @property {{id: number, name: string, tick: number, x: number, y: number,
 *   label: string | null}} ping
 * @property {{giver: string, news: News[], offers: Offer[],
 *   demands: {goal: string, text: string, x: number, y: number}[]}} told
 * @property {Quest} quest
 * @property {{id: number, x: number, y: number, progress: number}} marker
 * @property {Party} party
 * @property {Sheet} sheet
 * @property {{doors: string[]}} doors
 * @property {{code: string, message: string, seq: number | null, url?: string,
 *   shard?: string}} error the last two come with `moved`
 * @property {null} disconnect each time that the socket goes
 * @property {Error} end when it will not come back
 */
