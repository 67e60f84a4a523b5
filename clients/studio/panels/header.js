/** The world's name, its figures, and whether they are live. */

import { clockTime, counted } from "../words.js";
import { byId, element, setText } from "./dom.js";

/** @param {import("../data/atlas.js").Atlas} [atlas] */
export function showWorldName(atlas) {
  setText(byId("world-name"), atlas?.world.name ?? "");
  document.title = atlas ? `${atlas.world.name} · Warhost` : "Warhost";
  if (!atlas) byId("figures").replaceChildren();
}

/** @param {any} status @param {number} tickRate */
export function showFigures(status, tickRate) {
  const figures = [
    ["Shard", status.shard, "Of this world"],
    ["NPCs", counted(status.npcs_alive), `Alive, out of ${counted(status.npcs)}`],
    ["Players", counted(status.players), "In the world now"],
    ["Deaths", counted(status.deaths), "Since the world began"],
    ["Time", clockTime(status.tick / tickRate), "Since the world began"],
    [
      "Tick",
      `${status.tick_ms.toFixed(1)} ms`,
      `Mean cost of a tick, out of ${1000 / tickRate} ms`,
    ],
  ];
  const list = byId("figures");
  figures.forEach(([name, value, title], index) => {
    const figure =
      list.children[index] ??
      list.appendChild(element("div", { title }, element("dt", {}, name), element("dd")));
    setText(figure.lastChild, value);
  });
}

/** @param {"Live" | "Reconnecting" | ""} state */
export function showConnection(state) {
  setText(byId("connection"), state);
  byId("connection").classList.toggle("live", state === "Live");
}
