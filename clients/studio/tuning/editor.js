/** A text area, over a picture of the lines in view with their numbers, colours and mistakes. */

import { element } from "../panels/dom.js";
import { render } from "../panels/morph.js";
import { box } from "../panels/parts.js";

const LINE_PX = 18; // as in the style sheet
const KEY = /^(\s*(?:- )?)([^\s#:{[][^#:{[]*:)(?=\s|$)/;
const COMMENT = /(?:^|\s)#.*$/;

/** @typedef {import("./draft.js").Remark & {kind: string}} Remark */

/** @param {string} line */
function coloured(line) {
  const comment = line.match(COMMENT)?.[0] ?? "";
  const code = line.slice(0, line.length - comment.length);
  const [lead = "", indent = "", key = ""] = code.match(KEY) ?? [];
  return [
    indent,
    key && box("span", "key", key),
    code.slice(lead.length),
    comment && box("span", "comment", comment),
  ];
}

export class Editor {
  #picture = box("div", "picture");
  #area = element("textarea", { spellcheck: false, wrap: "off", ariaLabel: "The file's text" });
  root = box("div", "editor", this.#picture, this.#area);
  /** @type {Remark[]} */
  #remarks = [];
  #lines = [""];
  #file = "";
  #newline = "\n";
  #marked = 0;

  /** @param {(text: string) => void} edited */
  constructor(edited) {
    const area = this.#area;
    this.#picture.ariaHidden = "true";
    area.oninput = () => {
      this.#lines = area.value.split("\n");
      this.#marked = 0;
      edited(this.#lines.join(this.#newline));
    };
    area.onscroll = area.onkeyup = area.onclick = () => this.#paint();
    area.onkeydown = (event) => {
      if (event.key !== "Enter" || area.readOnly || event.isComposing) return;
      event.preventDefault();
      const before = area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
      const indent = `${before.match(/^ */)?.[0]}${before.endsWith(":") ? "  " : ""}`;
      // This is the one way to insert text that can still be undone.
      document.execCommand("insertText", false, `\n${indent}`);
    };
    new ResizeObserver(() => this.#paint()).observe(area);
  }

  /** @param {string} file @param {string} text @param {boolean} readOnly @param {Remark[]} remarks */
  show(file, text, readOnly, remarks) {
    const area = this.#area;
    const lines = text.split(/\r\n|\r|\n/);
    if (file !== this.#file || lines.join("\n") !== area.value) {
      const [caret, top] = file === this.#file ? [area.selectionStart, area.scrollTop] : [0, 0];
      area.value = lines.join("\n");
      area.setSelectionRange(caret, caret);
      area.scrollTop = top;
      this.#marked = 0;
    }
    [this.#file, this.#lines, this.#remarks, area.readOnly] = [file, lines, remarks, readOnly];
    this.#newline = text.includes("\r\n") ? "\r\n" : "\n";
    this.#paint();
  }

  /** @param {number} line from 1 */
  reveal(line) {
    const area = this.#area;
    const at = this.#lines.slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0);
    area.focus();
    area.setSelectionRange(at, at);
    area.scrollTo(0, line * LINE_PX - area.clientHeight / 3);
    this.#marked = line;
    this.#paint();
  }

  #paint() {
    const { scrollTop, scrollLeft, clientHeight, value, selectionStart } = this.#area;
    const first = Math.floor(scrollTop / LINE_PX);
    const caretLine = value.slice(0, selectionStart).split("\n").length;
    const drawn = this.#lines.slice(first, first + clientHeight / LINE_PX + 2).map((text, at) => {
      const number = first + at + 1;
      const remark = this.#remarks.find(({ line }) => line === number);
      const code = box("code", "", ...coloured(text));
      code.style.translate = `${-scrollLeft}px`;
      // A message lies over the lines below its own, and so gives way to the caret.
      const isInTheWay =
        caretLine > number && caretLine <= number + 3 && this.#area === document.activeElement;
      const message =
        remark &&
        remark.kind !== "warning" &&
        !isInTheWay &&
        box("span", "message", remark.message);
      return box(
        "div",
        remark?.kind ?? (number === this.#marked ? "marked" : ""),
        box("span", "number", `${number}`),
        code,
        message,
      );
    });
    render(this.#picture, ...drawn);
    this.#picture.style.top = `${first * LINE_PX - scrollTop}px`;
  }
}
