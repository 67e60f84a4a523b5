/** A row of tabs, each with its panel. Arrow keys move along it. */

import { element } from "./dom.js";

const STEPS = /** @type {Record<string, number>} */ ({ ArrowLeft: -1, ArrowRight: 1 });

export class Tabs {
  /** @param {HTMLElement} strip @param {Record<string, {root: HTMLElement}>} panels by name
   * @param {() => void} opened */
  constructor(strip, panels, opened) {
    const names = Object.keys(panels);
    this.panels = panels;
    this.opened = opened;
    this.current = names[0];
    this.buttons = names.map((name) => {
      Object.assign(panels[name].root, { role: "tabpanel", ariaLabel: name });
      return element(
        "button",
        { type: "button", role: "tab", onclick: () => this.open(name) },
        name,
      );
    });
    strip.append(...this.buttons);
    strip.after(...names.map((name) => panels[name].root));
    strip.onkeydown = (event) => {
      if (!STEPS[event.key]) return;
      event.preventDefault();
      const next = (names.indexOf(this.current) + STEPS[event.key] + names.length) % names.length;
      this.open(names[next]);
      this.buttons[next].focus();
    };
    this.#show();
  }

  /** @param {string} name */
  open(name) {
    this.current = name;
    this.#show();
    this.opened();
  }

  #show() {
    Object.entries(this.panels).forEach(([name, { root }], at) => {
      const isOpen = name === this.current;
      root.hidden = !isOpen;
      Object.assign(this.buttons[at], { ariaSelected: `${isOpen}`, tabIndex: isOpen ? 0 : -1 });
    });
  }
}
