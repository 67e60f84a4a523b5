/** A card for each class in the catalogue. */

import { element } from "../../panels/dom.js";
import { titled } from "../../words.js";
import { iconFor } from "../hud/icons.js";
import { purposeOf, termsOf } from "../phrases.js";
import { HERO_COLOUR, portrait } from "../stage/figures.js";

/** @param {import("../../../js/src/index.js").Ability} ability */
function abilityRow(ability) {
  const row = element("li", { title: termsOf(ability) });
  const name = element("b", {}, titled(ability.name));
  row.append(iconFor(ability), element("span", {}, name, purposeOf(ability)));
  return row;
}

/** @param {import("../lore.js").Lore} lore */
export function classCards(lore) {
  return Object.entries(lore.catalogue.classes).map(([name, archetype], index) => {
    const { health, energy } = lore.archetypes[archetype];
    const abilities = lore.abilitiesOf(archetype).map(abilityRow);
    const [card, choice] = [document.createElement("label"), document.createElement("input")];
    Object.assign(choice, { type: "radio", name: "class", value: name, checked: index === 0 });
    choice.ariaLabel = `${titled(archetype)}, ${name}`;
    card.className = "class";
    card.append(
      choice,
      portrait(lore, archetype, HERO_COLOUR, false, 84),
      element("strong", {}, titled(archetype)),
      element("small", {}, `${titled(name)} · ${health} health · ${energy} energy`),
      element("ul", {}, ...abilities),
    );
    return card;
  });
}
