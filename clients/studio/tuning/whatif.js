/** The draft's changes, and what would come of them over many seeds. */

import { element } from "../panels/dom.js";
import { render } from "../panels/morph.js";
import {
  aside,
  box,
  button,
  field,
  keyed,
  meter,
  numberInput,
  row,
  section,
} from "../panels/parts.js";
import { plural, titled } from "../words.js";
import { diffOf } from "./diff.js";

/** @param {{mean: number, margin: number | null}} estimate */
const shown = ({ mean, margin }, sign = "") =>
  `${mean > 0 ? sign : ""}${mean.toFixed(1)}${sign && margin !== null ? ` ± ${margin.toFixed(1)}` : ""}`;

export class WhatIfView {
  root = box("div", "panel");
  /** @type {import("./draft.js").Draft | undefined} */
  draft;
  #plan = { seeds: 10, seconds: 30 };
  /** The shard's latest, whoever began it. @type {any} */
  trial = null;
  /** The one that this page began, and of which changes. */
  #own = { id: "", diff: "" };

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
  }

  async #begin() {
    const { basedOn, files, verdict } = /** @type {import("./draft.js").Draft} */ (this.draft);
    const trial = await this.studio.command("POST", "studio/trial", {
      based_on: basedOn,
      files,
      ...this.#plan,
    });
    if (trial) [this.trial, this.#own] = [trial, { id: trial.id, diff: verdict?.diff ?? "" }];
    this.draw();
  }

  draw() {
    const { draft, trial } = this;
    const diff = draft?.verdict?.diff;
    const isRunning = trial && !trial.is_over;
    /** @param {string} label @param {"seeds" | "seconds"} key @param {number} min @param {number} max */
    const setting = (label, key, min, max) =>
      field(
        label,
        numberInput(this.#plan[key], (it) => Object.assign(this.#plan, { [key]: it }), {
          min,
          max,
          step: 1,
        }),
      );
    const stop = () => this.studio.command("DELETE", "studio/trial", undefined);
    render(
      this.root,
      section(
        "Try it first",
        aside(
          "The shard is copied as it stands and run on, with and without your changes, on the same seeds. The real one is not touched.",
        ),
        row(
          setting("Seeds", "seeds", 2, 200),
          setting("Seconds of each", "seconds", 1, 1800),
          isRunning
            ? button("Stop", stop)
            : button("Run the what-if", () => this.#begin(), {
                disabled: !diff || !draft?.isSound,
              }),
        ),
        ...(trial?.id === this.#own.id
          ? this.#results(trial, diff)
          : [isRunning && aside("Another page's what-if is running.")]),
      ),
      section(
        "Your changes",
        diff ? diffOf(diff) : aside("There are none yet. Drag a curve, or edit a file."),
      ),
    );
  }

  /** @param {any} trial @param {string | undefined} diff */
  #results({ done, seeds, seconds, is_over: isOver, problem, outcomes }, diff) {
    /** @param {"th" | "td"} tag @param {string[]} texts */
    const cells = (tag, texts) => texts.map((it) => element(tag, {}, it));
    const lines = Object.entries(outcomes).map(([name, it]) =>
      box(
        "tr",
        it.differs ? "differs" : "",
        ...cells("td", [
          titled(name),
          shown(it.world),
          shown(it.other),
          shown(it.difference, "+"),
          it.differs ? (it.difference.mean > 0 ? "▲" : "▼") : "",
        ]),
      ),
    );
    return [
      !isOver &&
        keyed(
          "progress",
          meter(done ? "Running" : "Copying…", done / seeds, `${done} of ${seeds}`),
        ),
      problem && box("p", "bad", problem),
      done > 0 &&
        box(
          "table",
          "",
          box("tr", "", ...cells("th", ["", "As it is", "Changed", "Difference", ""])),
          ...lines,
        ),
      done > 0 &&
        aside(
          `Means of ${plural(done, "seed")}, ${seconds} s each, with 95% intervals. An arrow marks a difference that is beyond its interval.`,
          diff !== this.#own.diff && " These are of an earlier draft.",
        ),
    ];
  }
}
