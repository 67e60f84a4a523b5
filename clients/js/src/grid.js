/** Which cells of the map are blocked, and which are safe. A cell is one metre. */

/** @param {string} base64 of zlib data */
function inflated(base64) {
  const deflated = new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))]);
  return new Response(
    deflated.stream().pipeThrough(new DecompressionStream("deflate")),
  ).arrayBuffer();
}

/** Line by line: twice each cell's place in `grounds`, plus 1 if it is blocked.
 * @param {import("./messages.js").Scenery} scenery */
export const cellsOf = async ({ cells }) => new Uint16Array(await inflated(cells));

export class Grid {
  /** @type {Promise<unknown>} Settles when all that has been added is inflated. */
  ready = Promise.resolve();
  #bits;
  #stride;

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.#stride = Math.ceil(width / 8);
    const cells = () => new Uint8Array(this.#stride * height);
    this.#bits = { grid: cells(), safe: cells() };
  }

  /** @param {{type: "grid" | "safe", y: number, data: string}} band */
  add({ type, y, data }) {
    const filled = inflated(data).then((bits) =>
      this.#bits[type].set(new Uint8Array(bits), y * this.#stride),
    );
    this.ready = Promise.all([this.ready, filled]);
  }

  /** Off the map counts as blocked. @param {number} x @param {number} y */
  isBlocked(x, y) {
    return this.#bit("grid", x, y) !== 0;
  }

  /** Nobody can fight there, or from there. @param {number} x @param {number} y */
  isSafe(x, y) {
    return this.#bit("safe", x, y) === 1;
  }

  /** Null off the map. @param {"grid" | "safe"} type @param {number} x @param {number} y */
  #bit(type, x, y) {
    if (!(x >= 0 && x < this.width && y >= 0 && y < this.height)) return null;
    return (this.#bits[type][Math.floor(y) * this.#stride + (x >> 3)] >> (x & 7)) & 1;
  }
}
