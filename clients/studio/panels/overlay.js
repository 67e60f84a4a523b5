/** The choice of influence layer, and a line on how to read it. */

import { paintInfluence } from "../map/influence.js";
import { counted, spaced, titled } from "../words.js";
import { byId, setText } from "./dom.js";

export class OverlayPanel {
  #select = byId("overlay");
  #key = byId("overlay-key");

  /** @param {import("../data/atlas.js").Atlas} atlas @param {import("../map/painter.js").Painter} painter
   * @param {AbortSignal} signal */
  constructor(atlas, painter, signal) {
    this.atlas = atlas;
    this.painter = painter;
    const choices = atlas.layers.map((layer) => new Option(titled(layer), layer));
    this.#select.replaceChildren(new Option("Off", ""), ...choices);
    byId("overlay-choice").hidden = !choices.length;
    this.#select.addEventListener("change", () => this.#clear(), { signal });
    this.#clear();
  }

  /** @returns {string} */
  get layer() {
    return this.#select.value;
  }

  /** @param {import("../data/feed.js").Influence} influence */
  show(influence) {
    const { image, peak } = paintInfluence(this.atlas, influence);
    this.painter.showOverlay(image);
    this.#key.hidden = false;
    const reading = peak
      ? `The colour says whose. The brighter, the more: up to ${counted(Number(peak.toPrecision(2)))}.`
      : "There is none anywhere yet.";
    setText(
      this.#key,
      `Influence of ${spaced(this.layer)}, as the NPCs' rules read it. ${reading}`,
    );
  }

  #clear() {
    this.painter.showOverlay(null);
    this.#key.hidden = true;
  }
}
