/** Each faction's colour, and how many of it are alive. */

import { counted, titled } from "../words.js";
import { byId, element, setText, swatch } from "./dom.js";

export class FactionsPanel {
  /** @param {import("../data/atlas.js").Atlas} atlas */
  constructor({ factions, colours }) {
    this.counts = factions.map(() => element("data"));
    byId("factions").replaceChildren(
      ...factions.map((name, index) =>
        element("li", {}, swatch(colours[index]), titled(name), this.counts[index]),
      ),
    );
  }

  /** @param {import("../data/scene.js").Scene} scene */
  show(scene) {
    const living = this.counts.map(() => 0);
    scene.faction.forEach((faction, row) => (living[faction] += Number(scene.isAlive(row))));
    this.counts.forEach((count, faction) => setText(count, counted(living[faction])));
  }
}
