/** The key under the map. */

import { newPen, stamp } from "../map/canvas.js";
import {
  drawArrow,
  drawBeacon,
  drawBlow,
  drawHeal,
  drawHealth,
  unitSprite,
} from "../map/symbols.js";
import { byId, element } from "./dom.js";

const SIZE = 28;
const RADIUS = 5;
const GREY = "#b4bec9";
const [LEFT, MIDDLE, RIGHT] = [2, SIZE / 2, SIZE - 3].map((x) => ({ x, y: SIZE / 2 }));

/** @typedef {(pen: import("../map/canvas.js").Pen) => void} Drawing */

/** @param {import("../map/symbols.js").Shape} shape @param {import("../map/symbols.js").Bearing} bearing
 * @returns {Drawing} */
const unit =
  (shape, bearing = "plain") =>
  (pen) =>
    stamp(pen, unitSprite(shape, bearing, GREY, RADIUS), MIDDLE.x, MIDDLE.y);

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
  ["Squad's goal", "Where a squad is heading", (pen) => drawArrow(pen, LEFT, RIGHT, GREY)],
];

export function showKey() {
  byId("key").replaceChildren(
    ...ENTRIES.map(([name, title, ...drawings]) => {
      const pen = newPen(SIZE, SIZE, devicePixelRatio);
      pen.canvas.style.width = `${SIZE}px`;
      for (const draw of drawings) draw(pen);
      return element("li", { title }, pen.canvas, name);
    }),
  );
}
