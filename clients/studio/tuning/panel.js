/** The Tune tab: four views of one draft, and under them the way to apply it. */

import { element } from "../panels/dom.js";
import { render } from "../panels/morph.js";
import { box, button, keyed, row } from "../panels/parts.js";
import { Tabs } from "../panels/tabs.js";
import { toast } from "../panels/toast.js";
import { plural } from "../words.js";
import { CurvesView } from "./curves.js";
import { Draft } from "./draft.js";
import { FilesView } from "./files.js";
import { VersionsView } from "./versions.js";
import { WhatIfView } from "./whatif.js";

export class TunePanel {
  #strip = element("div", { role: "tablist", ariaLabel: "Tuning", className: "lesser" });
  #footer = box("div", "apply");
  root = box("div", "tune", this.#strip, this.#footer);
  /** It is made when the tab is first opened, since checking takes a process. @type {Draft | undefined} */
  #draft;
  #world = "";
  #latest = 0;

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    this.views = {
      Curves: new CurvesView(studio),
      Files: new FilesView(studio.signal),
      "What if": new WhatIfView(studio),
      Versions: new VersionsView(studio, (answer) => this.#announce(answer)),
    };
    this.tabs = new Tabs(this.#strip, this.views, () => {
      if (this.tabs.current === "Versions") this.views.Versions.refresh();
      this.#draw();
    });
    render(this.views.Curves.root, box("p", "aside", "Reading the world's files…"));
  }

  questions() {
    return this.tabs.current === "Curves" ? { curve: this.views.Curves.question() } : {};
  }

  /** @param {any} answers */
  show({ curve }) {
    if (curve) this.views.Curves.show(curve);
  }

  /** @param {any} pulse */
  feel({ status, version, trial }) {
    this.views["What if"].trial = trial;
    if (this.root.hidden) return;
    if (this.#world !== status.world) this.#begin(status.world);
    if (version !== this.#latest) this.#draft?.refresh();
    if (this.tabs.current === "Versions") this.views.Versions.refresh();
    this.#latest = version;
    this.#draw();
  }

  /** @param {string} world */
  #begin(world) {
    const draft = new Draft(world, this.studio.signal, () => {
      this.#draw();
      this.studio.feed.details.hurry();
    });
    [this.#world, this.#draft, this.#latest] = [world, draft, 0];
    for (const view of Object.values(this.views)) Object.assign(view, { draft });
  }

  /** @param {import("../studio.js").Line} line */
  openLine(line) {
    this.tabs.open("Files");
    this.views.Files.open(line);
  }

  /** @param {string} brain @param {string} value @param {number} index */
  openCurve(brain, value, index) {
    this.tabs.open("Curves");
    this.views.Curves.open(brain, value, index);
  }

  /** @param {Draft} draft */
  async #apply(draft) {
    draft.isApplying = true;
    this.#draw();
    await draft.refresh();
    if (draft.isSound && !draft.isEmpty) {
      const body = { files: draft.files, based_on: draft.basedOn, write: true };
      const answer = await this.studio.command("PATCH", "content", body);
      if (answer) this.#announce(answer);
      await draft.refresh();
    }
    draft.isApplying = false;
    this.#draw();
  }

  /** @param {any} answer */
  #announce({ version, written, write_failed: failure }) {
    const saved = written.length ? `, and written to ${plural(written.length, "file")}` : "";
    const unsaved = failure ? ` It is not in the folder: ${failure}.` : "";
    toast(`Version ${version.number} is live${saved}.${unsaved}`, Boolean(failure));
    this.views.Versions.refresh();
  }

  #draw() {
    const draft = this.#draft;
    /** @type {Record<string, {draw: () => void}>} */ (this.views)[this.tabs.current].draw();
    if (!draft) return;
    const canApply = draft.isSound && !draft.isEmpty && !draft.isApplying;
    const isBad = draft.problem || (draft.isChecked && !draft.isSound);
    const unsaved =
      "This shard has no folder that it can write to. An applied edit is kept as a version, until the world's files next change.";
    render(
      this.#footer,
      ...Object.entries(draft.clashes).map(([file, { mine }]) =>
        keyed(
          file,
          row(
            box(
              "span",
              "lines bad",
              `Someone else changed the same lines of ${file}. “What if” shows what yours would replace.`,
            ),
            draft.files[file] === mine &&
              keyed(
                "theirs",
                button("Take theirs", () => draft.settle(file, "theirs"), { className: "small" }),
              ),
            button("Keep mine", () => draft.settle(file, "mine"), { className: "small" }),
          ),
        ),
      ),
      canApply && !draft.verdict?.can_write && box("p", "aside", unsaved),
      row(
        Object.assign(box("span", isBad ? "lines bad" : "lines aside", this.#state(draft)), {
          role: "status",
          id: "draft-state",
        }),
        draft.discarded
          ? button("Undo", () => draft.bringBack())
          : button(
              "Discard",
              () => {
                draft.discard();
                this.#draw();
              },
              { disabled: draft.isEmpty || draft.isApplying },
            ),
        button("Apply", () => this.#apply(draft), { className: "primary", disabled: !canApply }),
      ),
    );
  }

  /** @param {Draft} draft */
  #state({ isApplying, problem, isChecked, isEmpty, verdict, files, clashes, basedOn }) {
    if (isApplying) return "Applying…";
    if (problem) return `Not checked: ${problem}`;
    if (!isChecked) return "Checking…";
    if (verdict?.mistakes.length) return `${plural(verdict.mistakes.length, "mistake")} to mend.`;
    if (Object.keys(clashes).length) return "Choose whose lines stand.";
    if (isEmpty) return `No changes to version ${basedOn}.`;
    return `${plural(Object.keys(files).length, "file")} changed, with no mistakes.`;
  }
}
