/** A picture for each kind of ability. */

const SVG = "http://www.w3.org/2000/svg";
const OUTLINES = {
  blade: "M20 4v4L10 18l-4-4L16 4zM4 12l8 8M8 16l-4 4",
  arrow: "M4 20L20 4M13 4h7v7M4 16h4v4M7 13h4v4",
  aimed: "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6",
  snare: "M12 3c4 5 6 8 6 11a6 6 0 0 1-12 0c0-3 2-6 6-11z",
  burst: "M12 2l2 6 6-3-3 6 5 3-6 1 1 7-5-5-5 5 1-7-6-1 5-3-3-6 6 3z",
  bolt: "M14 2L5 14h6l-1 8 9-12h-6z",
  shout: "M3 10v4h4l6 5V5l-6 5zM16 9q2 3 0 6M19 6q4 6 0 12",
  cross: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  shield: "M12 3l8 3v6q0 6-8 9-8-3-8-9V6z",
};

/** @param {import("../../../js/src/index.js").Ability} it @returns {keyof typeof OUTLINES} */
function kindOf(it) {
  if (it.heals) return "cross";
  if (it.aim !== "enemy") return "shield";
  if (it.taunts) return "shout";
  if (it.interrupts) return "bolt";
  if (it.area) return "burst";
  if (it.applies.length) return "snare";
  if (it.cast) return "aimed";
  return it.range > 5 ? "arrow" : "blade";
}

/** @param {import("../../../js/src/index.js").Ability} ability */
export function iconFor(ability) {
  const [icon, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.setAttribute("class", `icon ${ability.aim}`);
  icon.ariaHidden = "true";
  path.setAttribute("d", OUTLINES[kindOf(ability)]);
  icon.append(path);
  return icon;
}
