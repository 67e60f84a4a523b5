/** The key to the map. */

import { newPen, stamp } from "../map/canvas.js";
import {
  bannerSprite,
  drawArrow,
  drawBeacon,
  drawBlow,
  drawFlank,
  drawHeal,
  drawHealth,
  drawMarch,
  drawSite,
  drawSlot,
  unitSprite,
} from "../map/symbols.js";
import { drawSection } from "../map/walls.js";
import { byId, element } from "./dom.js";
import { factionChip } from "./parts.js";

const SIZE = 28;
const RADIUS = 5;
const GREY = "#b4bec9";
export const [LEFT, MIDDLE, RIGHT] = [2, SIZE / 2, SIZE - 3].map((x) => ({ x, y: SIZE / 2 }));

/** @typedef {(pen: import("../map/canvas.js").Pen) => void} Drawing */

/** @param {import("../map/symbols.js").Shape} shape @param {import("../map/symbols.js").Bearing} bearing
 * @returns {Drawing} */
const unit =
  (shape, bearing = "plain") =>
  (pen) =>
    stamp(pen, unitSprite(shape, bearing, GREY, RADIUS), MIDDLE.x, MIDDLE.y);

/** @param {boolean} isRouted @returns {Drawing} */
const banner = (isRouted) => (pen) =>
  stamp(pen, bannerSprite(GREY, 8, isRouted), MIDDLE.x, MIDDLE.y);

/** @type {[string, string, ...Drawing[]][]} */
const ENTRIES = [
  ["Front line", "Fights at the front of its squad", unit("front")],
  ["Support", "Keeps behind the front: archers, villagers, grazing animals", unit("support")],
  ["Guarded", "Its squad protects it: healers and merchants", unit("ward")],
  ["Player", "A person or a bot", unit("player")],
  [
    "Hurt",
    "The bar is the health it has left",
    unit("front"),
    (pen) => drawHealth(pen, MIDDLE, RADIUS, 0.6),
  ],
  [
    "Retreating",
    "Has lost its nerve, or is withdrawing with its squad",
    unit("front", "retreating"),
  ],
  ["Flanking", "Sent round the enemy's side", unit("front", "flanking")],
  ["Dead", "A corpse, for a short while", unit("front", "dead")],
  ["Strike", "A blow or a shot", (pen) => drawBlow(pen, LEFT, RIGHT, 7, GREY, 0)],
  ["Heal", "From the healer to the healed", (pen) => drawHeal(pen, MIDDLE, MIDDLE, 7, 0)],
  ["Fight", "Seen from afar: the fiercest fights in view", (pen) => drawBeacon(pen, MIDDLE, 7, 0)],
  ["Squad", "From afar, with how many it has", banner(false)],
  ["Routed squad", "Running for home", banner(true)],
  ["Squad's goal", "Where a squad is heading", (pen) => drawArrow(pen, LEFT, RIGHT, GREY)],
  [
    "Place in formation",
    "Where its squad wants it",
    (pen) => drawSlot(pen, LEFT, { ...RIGHT, x: 20 }, 7, GREY),
  ],
  [
    "Way round a flank",
    "From the flanker to the enemy",
    (pen) => drawFlank(pen, [LEFT, RIGHT], GREY),
  ],
  ["Army's march", "The wider, the more of them", (pen) => drawMarch(pen, LEFT, RIGHT, GREY, 3)],
  ["Site", "In the colour of who holds it", (pen) => drawSite(pen, MIDDLE, 8, GREY)],
  ["Under siege", "Ringed in the besieger's colour", (pen) => drawSite(pen, MIDDLE, 7, GREY, GREY)],
  ["Wall", "Marked in its holder's colour", (pen) => drawSection(pen, LEFT, RIGHT, 7, false, GREY)],
  ["Gate", "Open to all but enemies", (pen) => drawSection(pen, LEFT, RIGHT, 7, true, GREY)],
  ["Breach", "A wall or gate that has fallen", (pen) => drawSection(pen, LEFT, RIGHT, 9, false)],
];

const CONTROLS =
  "Drag or press the arrow keys to pan. Scroll, pinch or press + and − to zoom. Click a unit to ask why; Enter on the map picks the one nearest the middle.";

/** A mark of the map's, for a key or a legend. @param {Drawing[]} drawings */
export function emblem(...drawings) {
  const pen = newPen(SIZE, SIZE, devicePixelRatio);
  pen.canvas.style.width = `${SIZE}px`;
  for (const draw of drawings) draw(pen);
  return pen.canvas;
}

export function fillKey() {
  const entries = ENTRIES.map(([name, title, ...drawings]) =>
    element("li", { title }, emblem(...drawings), name),
  );
  const colours = element("p", { id: "key-colours", className: "chips" });
  byId("key").append(
    colours,
    element("ul", {}, ...entries),
    element("p", { className: "aside" }, CONTROLS),
  );
}

/** @param {import("../data/atlas.js").Atlas} atlas */
export function showColours(atlas) {
  byId("key-colours").replaceChildren(...atlas.factions.map((name) => factionChip(atlas, name)));
}
