/** The server's names and codes, in words for a player. */

import { counted, spaced, titled } from "../words.js";

/** @import {Ability, Entity, Quest} from "../../js/src/index.js" */

/** The standard brains' intents whose names do not say enough. */
const INTENTS = new Map(
  Object.entries({
    bounding: "Advancing under cover",
    breathe: "Drawing breath",
    berserk: "Going berserk",
    call_for_help: "Calling for help",
    charge: "Charging",
    covering: "Covering the others",
    fall_back: "Falling back",
    fight: "Fighting",
    find_cover: "Running for cover",
    flee: "Fleeing",
    give_ground: "Giving ground",
    go_home: "Going home",
    graze: "Grazing",
    guard: "On guard",
    heal: "Healing",
    investigate: "Investigating",
    kite: "Keeping its distance",
    migrate: "Migrating",
    press: "Pressing the attack",
    raiding: "Going for the weak",
    rally: "Rallying",
    rest: "Resting",
    run_for_help: "Running for help",
    search: "Searching",
    shadow: "Stalking",
    shoot: "Shooting",
    special: "Winding up",
    stare: "Staring",
    stroll: "Strolling",
    surrender: "Surrendering",
    take_cover: "Taking cover",
    watch: "Watching",
  }),
);

const REFUSALS = new Map(
  Object.entries({
    dead: "You cannot do that until you rise again.",
    unreachable: "There is no way to get there.",
    no_target: "Your target is dead, or out of sight.",
    too_chatty: "Wait a second before you say more.",
  }),
);

const DOORMEN = new Map(
  Object.entries({
    token_required: "This server admits no guests. Paste a player token from whoever runs it.",
    token_expired: "That token has expired. Ask for a new one.",
    full: "The world is full. Try again in a while.",
    overloaded: "The server is too busy for newcomers. Try again in a while.",
    replaced: "This character is now being played in another window.",
  }),
);

const ENDINGS = new Map(
  Object.entries({
    done_by_others: "Others did the work.",
    gone: "They have gone.",
    too_far: "You were too far away at the end.",
    site_fell: "The place has fallen.",
    ward_lost: "Those in your care are dead.",
    came_too_near: "You came too near.",
    out_of_time: "Time ran out.",
  }),
);

const AIMS = new Map(
  Object.entries({
    defeat: "Kill them, or put them to flight",
    drive_off: "Kill them, or drive them away",
    clear: "Clear the ring of enemies, and hold it",
    scout: "Go into the ring, and stay a while",
    escort: "Keep inside the ring as they travel",
    avoid: "Stay outside the ring",
  }),
);

/** @param {string} text */
const sentence = (text) => `${titled(text)}.`;

/** @param {Entity} body */
export const intentOf = ({ intent }) => INTENTS.get(intent) ?? titled(intent);

/** @param {{aim: string}} quest */
export const aimOf = ({ aim }) => AIMS.get(aim) ?? titled(aim);

/** @param {Quest} quest */
export const endingOf = ({ reason }) => ENDINGS.get(reason ?? "") ?? "";

/** Of an input. @param {{code: string, message: string}} error */
export const refusalOf = ({ code, message }) =>
  REFUSALS.get(code) ?? sentence(message.replace(/(\d\.\d)\d s$/, "$1 s"));

/** Why the server could not be joined, or stayed with. @param {unknown} failure */
export function troubleOf(failure) {
  const { code, message } = /** @type {Error & {code?: string}} */ (failure);
  if (!code) return "The server does not answer. It may have stopped, or your network may be down.";
  return DOORMEN.get(code) ?? sentence(message);
}

/** Such as "25 gold, 3 pelts". @param {Record<string, number>} amounts */
export const listed = (amounts) =>
  Object.entries(amounts)
    .filter(([, amount]) => amount)
    .map(([name, amount]) => `${counted(amount)} ${spaced(name)}`)
    .join(", ");

/** @param {{reward: Record<string, number>, renown: number}} offer */
export const rewardOf = ({ reward, renown }) =>
  [listed(reward), listed({ reputation: renown })].filter(Boolean).join(", ");

/** The catalogue does not say how hard an ability hits, only what kind it is. @param {Ability} it */
export function purposeOf(it) {
  const effects = it.applies.map(spaced).join(" and ");
  const whom = it.area ? `within ${it.area.radius} m` : "";
  if (it.taunts) return "Draws an enemy onto you";
  if (it.heals)
    return it.aim === "self" ? "Heals you" : `Heals ${whom ? `all ${whom}` : "a friend"}`;
  if (it.aim !== "enemy") {
    const helped = whom ? `friends ${whom}` : it.aim === "self" ? "you" : "a friend";
    return effects ? `Leaves ${helped} ${effects}` : `Helps ${helped}`;
  }
  if (it.interrupts) return `Breaks a cast${effects && `, and leaves them ${effects}`}`;
  const blow = whom
    ? `Hits all ${whom}`
    : it.range > 5
      ? `Hits from ${it.range} m`
      : "Hits up close";
  return blow + (effects && `, and leaves them ${effects}`);
}

/** @param {Ability} it */
export const termsOf = (it) =>
  [
    it.aim !== "self" && `${it.range} m range`,
    it.cast && `${it.cast} s standing still`,
    it.cost && `${it.cost} energy`,
    it.special ? `${it.cooldown} s cooldown` : "repeats by itself",
  ]
    .filter(Boolean)
    .join(" · ");
