/** A unified diff, with its signs as well as its colours. */

import { box } from "../panels/parts.js";

const MOST_LINES = 400;
const KINDS = /** @type {Record<string, string>} */ ({
  "+": "added",
  "-": "removed",
  "@": "aside",
});

/** @param {string} diff */
export function diffOf(diff) {
  const lines = diff.split("\n").filter((it) => it && !it.startsWith("--- a/"));
  const shown = lines
    .slice(0, MOST_LINES)
    .map((it) =>
      it.startsWith("+++ b/")
        ? box("strong", "", it.slice(6))
        : box("span", KINDS[it[0]] ?? "", it),
    );
  const rest =
    lines.length > MOST_LINES &&
    box("span", "aside", `and ${lines.length - MOST_LINES} lines more`);
  return Object.assign(box("pre", "diff", ...shown, rest), { tabIndex: 0 });
}
