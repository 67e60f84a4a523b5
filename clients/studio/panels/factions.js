/** Each faction's numbers; and for one, its managers, goals, budget and grudges. */

import { colourOf } from "../data/atlas.js";
import { clockTime, counted, figure, percent, plural, roughly, spaced, titled } from "../words.js";
import { swatch } from "./dom.js";
import { weights } from "./evidence.js";
import { loreOf } from "./lore.js";
import { render } from "./morph.js";
import {
  aside,
  box,
  entry,
  factionChip,
  figures,
  keyed,
  lineLink,
  list,
  meter,
  section,
} from "./parts.js";
import { siegeLines } from "./sieges.js";

export class FactionsPanel {
  root = box("div", "panel");
  #faction = "";
  /** The goal whose working is open, or 0. */
  #goal = 0;

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    render(this.root, aside("Loading…"));
  }

  questions() {
    return { war: true, lore: true, goal: this.#goal ? [this.#faction, this.#goal] : null };
  }

  /** @param {string} faction @param {number} goal */
  #open(faction, goal) {
    [this.#faction, this.#goal] = [faction, goal];
    this.studio.feed.hurry();
  }

  /** @param {any} answers */
  show({ war, lore, theatre, goal }) {
    const { atlas } = this.studio;
    if (!atlas.factions.includes(this.#faction))
      this.#faction = Object.keys(war.factions).at(-1) ?? atlas.factions[0];
    const entries = atlas.factions.map((name, index) => {
      const sites = Object.values(war.sites).filter((it) => it.owner === name).length;
      const holds = `${sites ? `${plural(sites, "site")}, ` : ""}${counted(theatre.living[index])} alive`;
      const made = entry(
        name,
        () => this.#open(name, 0),
        swatch(colourOf(atlas, name)),
        titled(name),
        box("span", "aside end", holds),
      );
      /** @type {HTMLElement} */ (made.firstChild).ariaCurrent = `${name === this.#faction}`;
      return made;
    });
    const realm = Object.hasOwn(war.factions, this.#faction) && war.factions[this.#faction];
    const unled = `${titled(this.#faction)} have no strategy, and so no managers, goals or grudges.`;
    render(
      this.root,
      Object.assign(list(entries, "This world has no factions."), { id: "factions" }),
      ...(realm
        ? [
            this.#summary(realm, war),
            realm.forecast && section("Foresight", box("p", "", realm.forecast.says)),
            this.#managers(realm, goal),
            budget(realm),
            this.#grudges(realm),
          ]
        : [section(titled(this.#faction), aside(unled))]),
      ...loreOf(lore, this.#faction),
    );
  }

  /** @param {any} realm @param {any} war */
  #summary({ temperament, power, camps, enemies, estimates }, { treaties }) {
    const own = treaties.filter((/** @type {any} */ it) => it.sides.includes(this.#faction));
    const deals = own.map(
      (/** @type {any} */ it) =>
        `${spaced(it.deal)} with ${it.sides.find((/** @type {string} */ side) => side !== this.#faction)}`,
    );
    const foes = enemies.map(
      (/** @type {string} */ it) =>
        `${spaced(it)}${estimates[it] ? ` (power thought ${roughly(estimates[it])})` : ""}`,
    );
    return section(
      titled(this.#faction),
      figures([
        ["Temperament", spaced(temperament ?? "none")],
        ["Power", roughly(power)],
        ["Holds", camps.join(", ") || "nothing"],
        [
          "At war with",
          foes.length
            ? box("span", "lines", ...foes.map((/** @type {string} */ it) => box("span", "", it)))
            : "nobody",
        ],
        ["Treaties", deals.join(", ") || "none"],
      ]),
    );
  }

  /** @param {any} realm @param {any} working of the goal that is open */
  #managers({ aims, goals }, working) {
    const names = new Set([
      ...Object.keys(aims),
      ...goals.map((/** @type {any} */ it) => it.manager),
    ]);
    const most = Math.max(...Object.values(aims), 1e-9);
    const managers = [...names].map((name) => {
      const own = goals.filter((/** @type {any} */ it) => it.manager === name);
      const aim = aims[name] ?? 0;
      const shown = own.flatMap((/** @type {any} */ it) => [
        this.#goalEntry(it),
        it.id === working?.id && this.#working(working),
      ]);
      return keyed(
        name,
        box(
          "div",
          "manager",
          meter(titled(name), aim / most, figure(aim)),
          own.length > 0 && box("ul", "entries", ...shown),
        ),
      );
    });
    return section(
      "Managers and their goals",
      aside(
        goals.length
          ? "The bar is how much a manager's goals count. Click a goal for its place and its working."
          : "It has no goal open just now.",
      ),
      ...managers,
    );
  }

  /** @param {any} goal */
  #goalEntry(goal) {
    const open = () => {
      this.studio.stage.visit(goal);
      this.#open(this.#faction, goal.id === this.#goal ? 0 : goal.id);
    };
    const needed = goal.needs ? ` of the ${roughly(goal.needs)} needed` : "";
    const strength = goal.squads.length
      ? `${plural(goal.squads.length, "squad")}, with a power of ${roughly(goal.has)}${needed}`
      : "no squad yet";
    return entry(
      goal.id,
      open,
      box(
        "span",
        "lines",
        box(
          "span",
          "row",
          box("strong", "", titled(goal.name)),
          goal.site,
          box("span", "aside end", clockTime(goal.seconds)),
        ),
        goal.because && box("span", "", `Because ${goal.because}.`),
        box("span", "aside", `${titled(goal.doing)}; ${strength}.`),
        ...siegeLines(goal.siege).map((line) => box("span", "aside", line)),
      ),
    );
  }

  /** @param {any} goal */
  #working({ options, plan, achieves, line, last_setback: setback, facts }) {
    return keyed(
      "working",
      box(
        "li",
        "working",
        ...weights(options, null, () => lineLink(this.studio, line)),
        aside(
          `Plan${achieves ? `, to achieve ${achieves}` : ""}: ${plan.map(spaced).join(" → ") || "none yet"}.`,
          setback && ` Last setback: ${setback}.`,
        ),
        figures(Object.entries(facts).map(([name, value]) => [name, figure(value)])),
      ),
    );
  }

  /** @param {any} realm */
  #grudges({ grudges, player_grudges: personal }) {
    /** @type {[import("./morph.js").Part, number][]} */
    const all = [
      ...Object.entries(grudges).map(([name, it]) => [factionChip(this.studio.atlas, name), it]),
      ...personal.map((/** @type {any} */ it) => [it.name ?? "A player who has left", it.grudge]),
    ];
    const most = Math.max(...all.map(([, grudge]) => grudge), 1);
    return section(
      "Grudges",
      ...all.map(([whom, grudge]) => meter(whom, grudge / most, figure(grudge))),
      !all.length && aside("It bears none."),
    );
  }
}

/** @param {any} realm */
function budget({ economy }) {
  if (!economy) return section("Budget", aside("It has no economy."));
  const { stock, income, spending, works, wishes, knows, policy } = economy;
  const total = Object.values(spending).reduce((sum, it) => sum + it, 0);
  /** @param {any[]} listed */
  const named = (listed) =>
    listed.map((it) => `${spaced(it.name)} at ${it.camp}`).join(", ") || "nothing";
  /** @type {[string, string][]} */
  const goods = Object.keys({ ...stock, ...income }).map((it) => [
    titled(it),
    `${counted(Math.round(stock[it] ?? 0))}, and ${figure(income[it] ?? 0)} a minute`,
  ]);
  return section(
    "Budget",
    ...Object.entries(spending).map(([name, it]) =>
      meter(titled(name), it / total, percent(it / total)),
    ),
    figures([
      ...goods,
      ["Making", named(works)],
      ["Saving for", named(wishes)],
      ["Knows", knows.map(spaced).join(", ") || "nothing"],
      ["Policy", spaced(policy ?? "none")],
    ]),
  );
}
