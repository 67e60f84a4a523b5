/** Small pieces that the panels share. */

import { element, setText } from "../../panels/dom.js";

/** A bar with words on it. */
export class Meter {
  #fill = element("div", { className: "fill" });
  #caption = element("span");
  #figure = element("span");

  /** @param {string} name @param {string} kind a class, for its colour */
  constructor(name, kind) {
    const properties = { className: `meter ${kind}`, role: "meter", ariaLabel: name };
    this.node = element("div", properties, this.#fill, this.#caption, this.#figure);
  }

  /** @param {number} share @param {string} caption @param {string} figure */
  show(share, caption, figure) {
    const percent = String(Math.round(100 * share));
    if (this.node.ariaValueNow !== percent) {
      this.node.ariaValueNow = percent;
      this.#fill.style.width = `${percent}%`;
    }
    setText(this.#caption, caption);
    setText(this.#figure, figure);
  }
}

/**
 * A list whose rows last as long as their items, so that a button keeps the focus and a click.
 * @template T
 */
export class Rows {
  /** @type {Map<unknown, {node: HTMLElement, update?: (item: T) => void}>} */
  #rows = new Map();

  /** @param {HTMLElement} list @param {(item: T) => unknown} keyOf
   * @param {(item: T) => {node: HTMLElement, update?: (item: T) => void}} make */
  constructor(list, keyOf, make) {
    this.list = list;
    this.keyOf = keyOf;
    this.make = make;
  }

  /** New ones go at the end. @param {T[]} items */
  show(items) {
    const keys = new Set(items.map(this.keyOf));
    for (const [key, { node }] of this.#rows) {
      if (keys.has(key)) continue;
      node.remove();
      this.#rows.delete(key);
    }
    for (const item of items) {
      const row = this.#rows.get(this.keyOf(item)) ?? this.make(item);
      if (!row.node.parentNode) this.list.append(row.node);
      this.#rows.set(this.keyOf(item), row);
      row.update?.(item);
    }
  }
}

/** @param {string} className @param {() => void} onclick @param {(Node | string)[]} children */
export const button = (className, onclick, ...children) =>
  element("button", { type: "button", className, onclick }, ...children);

/** @param {string} name */
export const key = (name) => element("kbd", {}, name);

/** @param {HTMLElement} node @param {unknown} isShown */
export function showIf(node, isShown) {
  if (node.hidden === Boolean(isShown)) node.hidden = !isShown;
}
