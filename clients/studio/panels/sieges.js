/** A goal's siege, in words. */

import { percent, plural, spaced, titled } from "../words.js";

/**
 * @typedef {{tactic: string | null, state: string, is_gate: boolean, x: number, y: number,
 *   soundness: number, squads: number[]}} Lane
 * @typedef {{lanes: Lane[], reserve: number[], inside: number[]} | null} Siege
 */

/** @param {Lane} lane */
const nameOf = ({ tactic, is_gate: isGate, x, y }) =>
  `${spaced(tactic ?? "gap")} at the ${isGate ? "gate" : "wall"} (${Math.floor(x)}, ${Math.floor(y)})`;

/** @param {Siege} siege @returns {string[]} */
export function siegeLines(siege) {
  if (!siege) return [];
  const lanes = siege.lanes.map((lane) => {
    const left = lane.soundness ? `${percent(lane.soundness)} sound` : "fallen";
    const squads = lane.squads.length ? `, ${plural(lane.squads.length, "squad")}` : "";
    return `${titled(nameOf(lane))}, ${left}: ${lane.state}${squads}.`;
  });
  return [
    ...lanes,
    `${plural(siege.reserve.length, "squad")} in reserve, ${siege.inside.length} inside.`,
  ];
}

/** @param {Siege} siege @param {number} squad */
export function partInSiege(siege, squad) {
  if (!siege) return "";
  if (siege.inside.includes(squad)) return " This squad is inside.";
  const lane = siege.lanes.find((it) => it.squads.includes(squad));
  return lane ? ` Its lane is ${nameOf(lane)}: ${lane.state}.` : " This squad is in reserve.";
}
