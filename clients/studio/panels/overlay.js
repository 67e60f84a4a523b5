/** The choice of overlay, and the legend that says how to read it. */

import { drawChokepoint, drawGhost } from "../map/symbols.js";
import { DEAD_END_TINT, FOG, REGION_TINTS, WASHES } from "../map/washes.js";
import { ABOVE, BELOW, FIRE, PAPER } from "../palette.js";
import { figure, plural, spaced, titled } from "../words.js";
import { byId, element, swatch } from "./dom.js";
import { emblem, LEFT, MIDDLE, RIGHT } from "./key.js";
import { render } from "./morph.js";
import { aside, box, choice, factionChip, field, keyed } from "./parts.js";

const LAYER = "layer:";
const LONGEST_FORMULA = 300;

/** @typedef {{kind: string, text: string, faction: string}} Asked */

export class OverlayControls {
  #chosen = "";
  #formula = "";
  #faction = "";
  /** The latest answer to what is chosen. @type {any} */
  #answer = null;
  /** The map whose regions are shown: they never change. */
  #surveyed = "";

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
  }

  /** Whose eyes it may be seen through. */
  get #viewers() {
    const { factions, doctrines } = this.studio.atlas;
    return this.#chosen === "fog" ? Object.keys(doctrines) : factions;
  }

  /** @returns {Asked} */
  get #asked() {
    const led = Object.keys(this.studio.atlas.doctrines).at(-1) ?? this.#viewers.at(-1) ?? "";
    const faction = this.#viewers.includes(this.#faction) ? this.#faction : led;
    if (this.#chosen.startsWith(LAYER))
      return { kind: "layer", text: this.#chosen.slice(LAYER.length), faction };
    return { kind: this.#chosen, text: this.#chosen === "formula" ? this.#formula : "", faction };
  }

  question() {
    const isKnown = this.#chosen === "regions" && this.#surveyed === this.studio.atlas.map;
    return this.#chosen && !isKnown ? this.#asked : null;
  }

  /** @param {Asked} asked @param {any} answer */
  async show(asked, answer) {
    const { atlas, stage } = this.studio;
    const wash = answer.problem ? null : await WASHES[answer.kind](atlas, answer);
    if (JSON.stringify(asked) !== JSON.stringify(this.#asked)) return;
    this.#answer = answer;
    this.#surveyed = answer.kind === "regions" ? atlas.map : "";
    stage.painter.showWash(wash);
    this.draw();
  }

  /** @param {() => void} change */
  #changed(change) {
    change();
    this.#surveyed = "";
    this.studio.feed.hurry();
    this.draw();
  }

  /** @param {string} chosen */
  #choose(chosen) {
    const { layers } = this.studio.atlas;
    const layer = layers.includes("strength") ? "strength" : layers[0];
    this.#formula ||= layer
      ? `enemy_influence(${layer}) - ally_influence(${layer})`
      : "chokepoint_distance < 10";
    [this.#chosen, this.#answer] = [chosen, null];
    this.studio.stage.painter.showWash(null);
  }

  draw() {
    const { layers, doctrines } = this.studio.atlas;
    /** @type {[string, string][]} */
    const options = [
      ["", "None"],
      ["regions", "Regions and chokepoints"],
      ["fog", "Fog of war"],
      ["players", "Players"],
      ["formula", "An expression…"],
      ...layers.map(
        (it) => /** @type {[string, string]} */ ([LAYER + it, `Influence: ${spaced(it)}`]),
      ),
    ];
    const offered = options.filter(([it]) => it !== "fog" || Object.keys(doctrines).length);
    if (!offered.some(([it]) => it === this.#chosen)) this.#choose("");
    const select = choice(offered, this.#chosen, (it) => this.#changed(() => this.#choose(it)));
    render(byId("overlay-choice"), field("Overlay", select));
    byId("legend").hidden = !this.#chosen;
    if (!this.#chosen) return;
    const title = options.find(([it]) => it === this.#chosen)?.[1].replace("…", "");
    const answer = this.#answer;
    const viewer = choice(this.#viewers, this.#asked.faction, (it) =>
      this.#changed(() => {
        this.#faction = it;
      }),
    );
    const hasViewer = ["fog", "formula"].includes(this.#chosen) || answer?.is_a_view;
    const reading = answer?.kind
      ? this.#reading(answer)
      : [aside(titled(answer?.problem ?? "Loading…"))];
    render(
      byId("legend"),
      box("strong", "", title),
      this.#chosen === "formula" && this.#formulaField(),
      hasViewer && field("As seen by", viewer),
      keyed(
        answer?.kind ?? "problem",
        box("div", "reading", ...(answer?.problem ? [box("p", "aside", answer.problem)] : reading)),
      ),
    );
  }

  #formulaField() {
    const input = element("input", {
      value: this.#formula,
      maxLength: LONGEST_FORMULA,
      spellcheck: false,
      className: "code",
    });
    input.onchange = (event) =>
      this.#changed(() => {
        this.#formula = /** @type {HTMLInputElement} */ (event.target).value;
      });
    return field("Expression", input);
  }

  /** @param {any} answer @returns {import("./morph.js").Part[]} */
  #reading(answer) {
    const { atlas } = this.studio;
    /** @param {Node} mark @param {string} text */
    const chip = (mark, text) => box("span", "chip", mark, text);
    /** @param {number} darkness */
    const shade = (darkness) => swatch(`color-mix(in srgb, #6b8f55, black ${100 * darkness}%)`);
    switch (answer.kind) {
      case "factions":
        if (!answer.peak) return [aside("There is none anywhere yet.")];
        return [
          box(
            "p",
            "chips",
            ...Object.keys(answer.shares).map((it) =>
              factionChip(atlas, atlas.factions[Number(it)]),
            ),
          ),
          ramp(["transparent", PAPER], 0, answer.peak),
          aside("The colour says whose, and the brighter, the more. Rules read the same values."),
        ];
      case "scale": {
        const reach = Math.max(-answer.low, answer.high);
        if (!reach) return [aside("It is 0 everywhere, or else vast.")];
        return [
          answer.low < 0
            ? ramp([BELOW, "transparent", ABOVE], -reach, reach)
            : ramp(["transparent", ABOVE], 0, reach),
        ];
      }
      case "fog":
        return [
          box(
            "p",
            "chips",
            chip(shade(0), "In sight"),
            chip(shade(FOG.remembered), "Seen lately"),
            chip(shade(FOG.unknown), "Unknown"),
            chip(
              emblem((pen) => drawGhost(pen, MIDDLE, 5, PAPER)),
              "Where it last saw an enemy",
            ),
          ),
          aside("Those whom it cannot see are faint."),
        ];
      case "regions":
        return [
          box(
            "p",
            "chips",
            chip(swatch(REGION_TINTS[0]), plural(answer.dead_ends.length, "region")),
            chip(swatch(DEAD_END_TINT), "Dead end"),
            chip(
              emblem((pen) => drawChokepoint(pen, LEFT, RIGHT, FIRE)),
              plural(answer.chokepoints.length, "chokepoint"),
            ),
          ),
        ];
      default:
        return [
          aside(
            answer.x
              ? `Each disc is the ${atlas.view} m that a player sees. The brighter, the more of them.`
              : "Nobody is playing. The Direct tab can bring a party of bots.",
          ),
        ];
    }
  }
}

/** @param {string[]} colours @param {number} low @param {number} high */
function ramp(colours, low, high) {
  const bar = box("span", "");
  bar.style.background = `linear-gradient(to right, ${colours.join(", ")})`;
  return box("p", "ramp", figure(low), bar, figure(high));
}
