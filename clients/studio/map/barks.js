/** What NPCs shout, over their heads for a moment. */

const SHOWN_MS = 2800;
const FROM_SCALE = 6;
const MOST_SHOWN = 6;
const LONGEST = 60;

export class Barks {
  /** @type {Map<number, {text: string, untilMs: number}>} by the speaker's id */
  #said = new Map();

  /** @param {import("../data/scene.js").Scene} scene @param {number} worldMs */
  observe({ barks, isAJump }, worldMs) {
    for (const [id, { untilMs }] of this.#said)
      if (isAJump || untilMs < worldMs) this.#said.delete(id);
    for (const { id, text } of barks) {
      const short = text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
      this.#said.set(id, { text: short, untilMs: worldMs + SHOWN_MS });
    }
  }

  /** @param {import("./canvas.js").Frame} frame */
  draw({ camera, scene, radius, labels }) {
    if (camera.scale < FROM_SCALE) return;
    for (const [id, { text }] of [...this.#said].slice(-MOST_SHOWN)) {
      const place = scene.placeOf(id);
      if (!place || !camera.sees(place.x, place.y, 0)) continue;
      const at = camera.toScreen(place);
      labels.add({ key: `bark ${id}`, text, style: "bark", ...at, gap: 1.2 * radius + 8 });
    }
  }
}
