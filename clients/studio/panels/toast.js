/** A passing word over the map, on how a command went. */

import { byId, setText } from "./dom.js";

const SHOWN_MS = { done: 4000, failed: 9000 };

let timer = 0;

/** @param {string} text */
export function toast(text, hasFailed = false) {
  const shown = byId("toast");
  setText(
    shown,
    text.replace(/^./, (first) => first.toUpperCase()),
  );
  shown.classList.toggle("bad", hasFailed);
  shown.hidden = false;
  clearTimeout(timer);
  const hide = () => Object.assign(shown, { hidden: true });
  timer = setTimeout(hide, hasFailed ? SHOWN_MS.failed : SHOWN_MS.done);
}
