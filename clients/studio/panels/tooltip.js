/** Who is under the pointer, and what they are doing. */

import { describeSquad } from "../map/squads.js";
import { spaced, titled } from "../words.js";
import { byId, element } from "./dom.js";

const OFFSET_PX = 16;

/** @param {import("../data/atlas.js").Atlas} atlas @param {import("../data/scene.js").Scene} scene
 * @param {import("../map/painter.js").Found} found @returns {string[]} a heading, then lines */
export function describe(atlas, scene, { row = 0, squad }) {
  if (!squad) return describeUnit(atlas, scene, row);
  const heading = `${titled(atlas.factions[squad.faction])}: a squad of ${squad.alive}`;
  return [heading, titled(describeSquad(squad)), "Click to look closer"].filter(Boolean);
}

/** @param {import("../data/atlas.js").Atlas} atlas @param {import("../data/scene.js").Scene} scene
 * @param {number} row */
function describeUnit(atlas, scene, row) {
  const name = scene.players.get(scene.id[row]) ?? titled(atlas.archetypes[scene.archetype[row]]);
  const faction = titled(atlas.factions[scene.faction[row]]);
  if (!scene.isAlive(row)) return [name, `${faction}, dead`];
  const squad = scene.squads.get(scene.squad[row]);
  return [
    name,
    `${faction}, ${Math.ceil(100 * scene.health[row])}% health`,
    `Intent: ${spaced(atlas.intents[scene.intent[row]])}`,
    ...(squad
      ? [[`Squad of ${squad.alive}`, describeSquad(squad)].filter(Boolean).join(": ")]
      : []),
  ];
}

/** @param {string[]} description @param {import("../data/atlas.js").Point} pointer */
export function showTooltip([heading, ...lines], pointer) {
  const tooltip = byId("tooltip");
  tooltip.hidden = false;
  if (tooltip.textContent !== heading + lines.join("")) {
    tooltip.replaceChildren(
      element("strong", {}, heading),
      ...lines.map((line) => element("p", {}, line)),
    );
  }
  /** @param {number} at @param {number} size @param {number} room */
  const beside = (at, size, room) =>
    at + OFFSET_PX + size > room ? Math.max(at - OFFSET_PX - size, 0) : at + OFFSET_PX;
  const x = beside(pointer.x, tooltip.offsetWidth, tooltip.parentElement.clientWidth);
  const y = beside(pointer.y, tooltip.offsetHeight, tooltip.parentElement.clientHeight);
  tooltip.style.translate = `${x}px ${y}px`;
}

export function hideTooltip() {
  byId("tooltip").hidden = true;
}
