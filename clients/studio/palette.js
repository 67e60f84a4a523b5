/** Faction colours. They differ in lightness as well as hue, and avoid the terrain's greens. */

const WHITE = "#ffffff";
const BLUE = "#5b8cff";
const SKY = "#a5e3ff";
const VERMILION = "#f26a21";
const PINK = "#e592c3";
const YELLOW = "#f0e442";
const TEAL = "#14a88a";

export const INK = "#0e1216";
export const PAPER = "#f4f1e8";
export const FIRE = "#ffd27a";
export const BALM = "#8dffd0";
export const ABOVE = "#ffb547"; // zero, as the next is below it
export const BELOW = "#4f9dff";

const BY_NAME = new Map([
  ["players", WHITE],
  ["red", VERMILION],
  ["blue", BLUE],
]);
const SPARE = [YELLOW, BLUE, VERMILION, SKY, PINK, TEAL];

/**
 * The players' allies are cool and their enemies warm, for as long as colours last.
 * @param {{factions: string[], allies: string[], enemies: string[]}} world
 * @returns {string[]} by faction
 */
export function factionColours({ factions, allies, enemies }) {
  const chosen = new Map([...BY_NAME].filter(([name]) => factions.includes(name)));
  /** @param {string[]} names @param {string[]} colours */
  const deal = (names, colours) => {
    const free = colours.filter((colour) => ![...chosen.values()].includes(colour));
    const waiting = names.filter((name) => !chosen.has(name)).slice(0, free.length);
    for (const [index, name] of waiting.entries()) chosen.set(name, free[index]);
  };
  deal(enemies, [VERMILION, PINK]);
  deal(allies, [SKY, BLUE]);
  deal(factions, SPARE);
  return factions.map((name, index) => chosen.get(name) ?? `hsl(${index * 137.5} 70% 68%)`);
}
