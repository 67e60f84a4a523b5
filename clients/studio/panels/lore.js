/** What a faction has learnt from its fights, as a tree of questions about the enemy. */

import { plural, spaced, titled } from "../words.js";
import { aside, box, keyed, meter, section } from "./parts.js";

/** A section for each of its tactics that learns. @param {any} lore @param {string} faction */
export function loreOf({ trees }, faction) {
  const own = trees.filter((/** @type {any} */ it) => it.faction === faction);
  return own.map((/** @type {any} */ { tactics, fights, tree }) =>
    section(
      `What its squads have learnt: ${spaced(tactics)}`,
      aside(
        fights
          ? `From ${plural(fights, "fight")}. A score is the share that the enemy lost, less the squad's own.`
          : "They have no fight to learn from yet.",
      ),
      fights > 0 && box("div", "lore", ...branch(tree, true)),
    ),
  );
}

/** @param {any} tree @returns {import("./morph.js").Part[]} */
function branch(tree, isRoot = false) {
  if (tree.plays)
    return [isRoot && aside("It does not yet tell kinds of party apart."), ...tree.plays.map(play)];
  return ["yes", "no"].map((answer) => {
    const label = box("p", "", `${titled(tree.question)}? `, box("strong", "", titled(answer)));
    return keyed(
      answer,
      box(
        "div",
        "",
        Object.assign(label, { title: tree.rule }),
        box("div", "branch", ...branch(tree[answer])),
      ),
    );
  });
}

/** @param {any} record @param {number} rank */
function play({ play: name, score, fights }, rank) {
  const label = `${titled(name ?? "as usual")}${rank ? "" : " ✓"}`;
  const reading = `${score < 0 ? "−" : "+"}${Math.abs(score).toFixed(2)}`;
  const count = box("span", "source", plural(fights, "fight"));
  return keyed(name ?? "", meter(label, score, reading, count, rank ? "" : "chosen"));
}
