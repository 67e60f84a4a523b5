/** The pieces that panels are made of. */

import { colourOf } from "../data/atlas.js";
import { titled } from "../words.js";
import { element, swatch } from "./dom.js";
import { present } from "./morph.js";

/** @typedef {import("./morph.js").Part} Part */

/** @param {string} tag @param {string} className @param {Part[]} parts @returns {HTMLElement} */
export const box = (tag, className, ...parts) =>
  element(/** @type {"div"} */ (tag), className ? { className } : {}, ...present(parts));

/** So that it is known again when the panel is next built.
 * @template {Element} Made @param {string | number} key @param {Made} made */
export function keyed(key, made) {
  made.setAttribute("data-key", String(key));
  return made;
}

/** @param {string} title @param {Part[]} parts */
export const section = (title, ...parts) =>
  keyed(title, box("section", "", box("h3", "", title), ...parts));

/** @param {string} title @param {Part[]} parts */
export const folded = (title, ...parts) =>
  keyed(title.replace(/\d+/, ""), box("details", "", box("summary", "", title), ...parts));

/** Lesser text. @param {Part[]} parts */
export const aside = (...parts) => box("p", "aside", ...parts);

/** @param {Part[]} parts */
export const row = (...parts) => box("div", "row", ...parts);

/** @param {Part} label @param {() => void} onclick @param {Partial<HTMLButtonElement>} more */
export const button = (label, onclick, more = {}) =>
  element("button", { type: "button", onclick, ...more }, ...present([label]));

/** One of a list, which leads somewhere. @param {string | number} key @param {() => void} onclick
 * @param {Part[]} parts */
export const entry = (key, onclick, ...parts) =>
  keyed(key, box("li", "", element("button", { type: "button", onclick }, ...present(parts))));

/** @param {Part[]} entries @param {string} empty what to say if there are none */
export const list = (entries, empty) =>
  entries.length ? box("ul", "entries", ...entries) : aside(empty);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) =>
  keyed(
    label,
    box("label", "field", box("span", "", label), Object.assign(control, { ariaLabel: label })),
  );

/** @param {(string | [string, string])[]} options names, or values with their labels
 * @param {string} value @param {(value: string) => void} choose */
export function choice(options, value, choose) {
  const made = options.map((it) =>
    Array.isArray(it) ? new Option(it[1], it[0]) : new Option(titled(it), it),
  );
  const select = element("select", {}, ...made);
  select.value = value;
  select.onchange = (event) => choose(/** @type {HTMLSelectElement} */ (event.target).value);
  return select;
}

/** @param {number} value @param {(value: number) => void} take
 * @param {{min?: number, max?: number, step?: number}} limits */
export function numberInput(value, take, { min = -1e9, max = 1e9, step } = {}) {
  const input = element("input", { type: "number", min: `${min}`, max: `${max}` });
  Object.assign(input, { step: `${step ?? "any"}`, value: `${value}` });
  input.onchange = (event) => {
    const typed = /** @type {HTMLInputElement} */ (event.target);
    if (typed.value && typed.reportValidity()) take(typed.valueAsNumber);
  };
  return input;
}

/** A labelled bar. @param {Part} label @param {number} share @param {string} reading
 * @param {Part} [more] */
export function meter(label, share, reading, more, className = "") {
  const bar = box("span", share < 0 ? "negative" : "");
  bar.style.width = `${Math.min(Math.abs(share), 1) * 100}%`;
  return box(
    "div",
    `meter ${className}`,
    box("span", "", label),
    box("span", "bar", bar),
    box("data", "", reading),
    more,
  );
}

/** @param {[Part, Part][]} pairs */
export const figures = (pairs) =>
  box(
    "dl",
    "figures",
    ...pairs.map(([name, value]) => box("div", "", box("dt", "", name), box("dd", "", value))),
  );

/** @param {import("../data/atlas.js").Atlas} atlas @param {string} name */
export const factionChip = (atlas, name) =>
  box("span", "chip", swatch(colourOf(atlas, name)), titled(name));

/** @param {import("../studio.js").Studio} studio @param {import("../studio.js").Line | undefined} line */
export const lineLink = (studio, line, label = "") =>
  line &&
  button(label || `${line[0].replace(/^.*\//, "")}:${line[1]}`, () => studio.openLine(line), {
    className: label ? "link" : "link source",
    title: `Open ${line[0]} at line ${line[1]}`,
  });
