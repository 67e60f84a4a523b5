/** One NPC: why it is doing that, and then the evidence. */

import { clockTime, figure, percent, plural, spaced, titled } from "../words.js";
import {
  chainOfCommand,
  learning,
  morale,
  options,
  recentDecisions,
  retreatCurve,
  workings,
} from "./evidence.js";
import { Finder } from "./finder.js";
import { render } from "./morph.js";
import { aside, box, button, factionChip, keyed, lineLink, meter, row } from "./parts.js";

export class Inspector {
  root = box("div", "panel");
  /** The one that is selected, as it was last seen alive. @type {{body: any, tick: number} | null} */
  #lastSeen = null;

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    this.finder = new Finder(studio);
    render(this.root, aside("Loading…"));
  }

  questions() {
    return this.studio.selected ? { dossier: true } : { search: this.finder.question() };
  }

  /** @param {any} answers */
  show({ dossier, search, tick }) {
    if (!dossier) return render(this.root, ...this.finder.parts(search));
    if (dossier.body) this.#lastSeen = { body: dossier.body, tick };
    else if (this.#lastSeen?.body.id !== dossier.id) this.#lastSeen = null;
    const parts = dossier.why ? this.#npc(dossier) : dossier.body ? [] : this.#gone(dossier);
    render(this.root, this.#heading(dossier), ...parts);
  }

  /** @param {any} dossier */
  #heading({ body, corpse, why, lines }) {
    const { studio } = this;
    const known = body ?? this.#lastSeen?.body ?? corpse;
    const name = known ? (known.name ?? titled(known.archetype)) : "Nobody";
    const traits = [
      body?.name && spaced(body.archetype),
      why?.personality,
      why?.phase && `${why.phase} phase`,
      ...(body?.effects ?? []),
    ];
    return keyed(
      "heading",
      box(
        "section",
        "",
        row(
          box("h2", "", name),
          button("Find another", () => studio.select(0), { className: "end small" }),
        ),
        known &&
          box(
            "p",
            "chips",
            factionChip(studio.atlas, known.faction),
            ...traits.map((it) => it && box("span", "tag", spaced(it))),
            lineLink(studio, lines?.archetype),
          ),
        body && meter("Health", body.health, percent(body.health)),
        body?.name && aside("This is a player. Whoever plays it decides what it does."),
      ),
    );
  }

  /** @param {any} dossier */
  #npc(dossier) {
    const { studio } = this;
    const { why, is_a_decision: isADecision } = dossier;
    const { allies, enemies } = why.facts;
    const sees =
      enemies > 0 &&
      `It sees ${plural(enemies, "enemy", "enemies")}${allies ? ` and ${plural(allies - 1, "ally", "allies")}` : ""}. `;
    const target = why.targets.find((/** @type {any} */ it) => it.chosen);
    const weighed = target && `Of ${figure(why.targets.length)} that it weighed, its target is `;
    const when = clockTime(why.tick / studio.atlas.tick_rate);
    return [
      keyed(
        "why",
        box(
          "section",
          "",
          Object.assign(box("p", "lead why", why.sentence), { id: "why" }),
          aside(
            sees,
            weighed,
            target &&
              button(`this ${spaced(target.archetype)}`, () => studio.select(target.id), {
                className: "link",
              }),
            target && ". ",
            isADecision
              ? `Decided at ${when}.`
              : `These are its rules as they stand at ${when}, between two decisions.`,
          ),
        ),
      ),
      retreatCurve(studio, dossier),
      morale(studio, dossier),
      learning(studio, dossier),
      options(studio, dossier),
      chainOfCommand(studio, dossier),
      recentDecisions(studio, dossier),
      workings(studio, dossier),
    ];
  }

  /** @param {any} dossier */
  #gone(dossier) {
    const { studio } = this;
    const tick = dossier.decisions[0]?.[0] ?? this.#lastSeen?.tick;
    const isPast = studio.timeline.past !== null;
    return [
      box(
        "p",
        "lead",
        isPast ? "It is not alive at this moment." : "It has died, or left the world.",
      ),
      tick && row(button("Go back to when it lived", () => studio.timeline.goTo(tick))),
      recentDecisions(studio, dossier),
    ];
  }
}
