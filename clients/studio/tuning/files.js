/** The world's files, to edit; and Warhost's own, to read. */

import { request } from "../data/api.js";
import { render } from "../panels/morph.js";
import { aside, box, choice, entry, field } from "../panels/parts.js";
import { Editor } from "./editor.js";

const LIBRARY = "warhost:";
const CLASH = "Someone else has changed this too. Your lines stand in place of theirs.";
const MOST_LISTED = 50;

export class FilesView {
  #top = box("div", "");
  #remarks = box("div", "remarks");
  #editor = new Editor((text) => this.draft?.edit(this.#file, text));
  root = box("div", "panel files", this.#top, this.#editor.root, this.#remarks);
  /** @type {import("./draft.js").Draft | undefined} */
  draft;
  /** @type {Record<string, string> | null} */
  #library = null;
  #file = "";
  /** To go to, once its file has come. */
  #line = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /** @param {import("../studio.js").Line} line */
  open([file, line]) {
    [this.#file, this.#line] = [file, line];
    this.draw();
  }

  async #fetchLibrary() {
    this.#library = {};
    this.#library = await request("GET", "studio/library", undefined, this.signal).catch(
      () => null,
    );
    if (this.#library) this.draw();
  }

  draw() {
    const { draft } = this;
    if (!this.#library) this.#fetchLibrary();
    this.#editor.root.hidden = !draft?.verdict;
    if (!draft?.verdict) return render(this.#top, aside("Fetching the world's files…"));
    const own = Object.keys({ ...draft.texts, ...draft.files });
    const all = { ...this.#library, ...draft.texts, ...draft.files };
    if (!this.#file || !(this.#file in all || this.#file.startsWith(LIBRARY)))
      [this.#file, this.#line] = [own[0] ?? "", 0];
    const file = this.#file;
    const others = Object.keys(this.#library ?? {}).filter(
      (it) => it.includes(":standard/") || it === file,
    );
    /** @type {[string, string][]} */
    const options = [...own, ...others].map((it) => [
      it,
      it in draft.files ? `${it} (changed)` : it.replace(LIBRARY, "Warhost's "),
    ]);
    const isOwn = own.includes(file);
    render(
      this.#top,
      field(
        "File",
        choice(options, file, (it) => this.open([it, 0])),
      ),
      !isOwn &&
        aside(
          "This comes with Warhost, and cannot be edited. Write the same keys in one of the world's files, and they take its place.",
        ),
    );
    const remarks = [
      ...draft.verdict.mistakes.map((it) => ({ ...it, kind: "mistake" })),
      ...Object.entries(draft.clashes).flatMap(([file, { lines }]) =>
        lines.map((line) => ({ file, line, message: CLASH, kind: "mistake" })),
      ),
      ...draft.verdict.warnings.map((it) => ({ ...it, kind: "warning" })),
    ];
    this.#editor.show(
      file,
      all[file] ?? "",
      !isOwn || draft.isApplying,
      remarks.filter((it) => it.file === file),
    );
    const entries = remarks
      .slice(0, MOST_LISTED)
      .map((it, at) =>
        entry(
          at,
          () => this.open([it.file, it.line]),
          box(
            "span",
            "lines",
            box(
              "span",
              it.kind === "mistake" ? "bad" : "aside",
              `${it.file}:${it.line}, ${it.kind}`,
            ),
            it.message,
          ),
        ),
      );
    render(this.#remarks, entries.length > 0 && box("ul", "entries", ...entries));
    if (this.#line && file in all) this.#editor.reveal(this.#line);
    if (file in all) this.#line = 0;
  }
}
