/** Looks for NPCs by what they are and what they are doing, for when none is selected. */

import { colourOf } from "../data/atlas.js";
import { percent, plural, spaced, titled } from "../words.js";
import { swatch } from "./dom.js";
import { aside, box, choice, entry, field, list, row, section } from "./parts.js";

const RETREATING = "(retreating)";

export class Finder {
  #wanted = { faction: "", archetype: "", doing: "" };

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
  }

  question() {
    const { factions, archetypes, intents } = this.studio.atlas;
    const { faction, archetype, doing } = this.#wanted;
    return {
      faction: factions.includes(faction) ? faction : null,
      archetype: archetypes.includes(archetype) ? archetype : null,
      intent: intents.includes(doing) ? doing : null,
      retreating: doing === RETREATING || null,
    };
  }

  /** @param {any} found */
  parts({ count = 0, npcs = [] }) {
    const { atlas } = this.studio;
    /** @param {string} label @param {"faction" | "archetype" | "doing"} key
     * @param {(string | [string, string])[]} options */
    const filter = (label, key, options) =>
      field(
        label,
        choice([["", "Any"], ...options], this.#wanted[key], (value) => {
          this.#wanted[key] = value;
          this.studio.feed.hurry();
        }),
      );
    const entries = npcs.map((/** @type {any} */ npc) =>
      entry(
        npc.id,
        () => this.studio.select(npc.id, npc),
        swatch(colourOf(atlas, npc.faction)),
        titled(npc.archetype),
        box("span", "aside end", `${spaced(npc.intent)}, ${percent(npc.health)}`),
      ),
    );
    return [
      box("p", "lead", "Click anyone on the map to read why they are doing what they are."),
      section(
        "Or find one",
        row(
          filter("Faction", "faction", atlas.factions),
          filter("Kind", "archetype", atlas.archetypes.toSorted()),
          filter("Doing", "doing", [[RETREATING, "Any retreat"], ...atlas.intents.toSorted()]),
        ),
        count > npcs.length &&
          aside(`Some of ${plural(count, "NPC")}, with what each is doing and its health.`),
        list(entries, "Nobody is like that just now. The list keeps looking."),
      ),
    ];
  }
}
