/** The catalogue, by name. */

import { factionColours } from "../palette.js";

/** @import {Catalogue} from "../../js/src/index.js" */

/** @template {{name: string}} T @param {T[]} entries @returns {Record<string, T>} */
const byName = (entries) => Object.fromEntries(entries.map((it) => [it.name, it]));

export class Lore {
  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.catalogue = catalogue;
    this.archetypes = byName(catalogue.archetypes);
    this.abilities = byName(catalogue.abilities);
    this.effects = byName(catalogue.effects);

    /** @param {string} [stance] */
    const named = (stance) =>
      catalogue.factions.filter((it) => !stance || it.stance === stance).map((it) => it.name);
    const colours = factionColours({
      factions: named(),
      allies: named("ally"),
      enemies: named("enemy"),
    });
    this.factions = byName(catalogue.factions.map((it, at) => ({ ...it, colour: colours[at] })));
  }

  /** @param {string} archetype */
  abilitiesOf(archetype) {
    return this.archetypes[archetype].abilities.map((name) => this.abilities[name]);
  }
}
