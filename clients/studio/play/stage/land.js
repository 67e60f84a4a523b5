/** The ground, drawn as the studio draws it. */

import { cellsOf } from "../../../js/src/index.js";
import { Terrain } from "../../map/terrain.js";

/** @typedef {Pick<import("../../../js/src/index.js").Player, "catalogue" | "scenery">} Land */

/** @param {Land} land */
export async function terrainOf({ catalogue: { world }, scenery }) {
  const cells = await cellsOf(scenery);
  return new Terrain(/** @type {any} */ ({ world, cells, grounds: scenery.grounds }));
}
