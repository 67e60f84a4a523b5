/** What every layer of the map shares. */

/**
 * @typedef {CanvasRenderingContext2D} Pen
 *
 * @typedef {object} Moment
 * @property {import("../data/scene.js").Scene} scene
 * @property {import("./armies.js").Theatre} theatre
 * @property {import("../data/fights.js").Fight[]} fights hottest first
 * @property {number} selected an id, or 0
 * @property {number} nowMs
 * @property {number} worldMs it stands still while the world does
 *
 * @typedef {Moment & Easel} Frame
 * @typedef {object} Easel
 * @property {Pen} pen in CSS pixels
 * @property {import("../view/camera.js").Camera} camera
 * @property {import("../data/atlas.js").Atlas} atlas
 * @property {number[]} visible rows of the scene
 * @property {number} radius of a unit, in pixels
 * @property {import("./labels.js").Labels} labels
 * @property {boolean} merges whether a squad is drawn as one
 * @property {(place: import("../data/atlas.js").Point) => boolean} [isVeiled] by the fog of war
 */

/** Size a canvas, which also clears it, and return a pen that draws in units of `density` pixels.
 * @param {number} width @param {number} height */
export function newPen(width, height, density = 1, canvas = document.createElement("canvas")) {
  canvas.width = Math.max(Math.round(width * density), 1);
  canvas.height = Math.max(Math.round(height * density), 1);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(density, density);
  pen.lineJoin = pen.lineCap = "round";
  return pen;
}

/** Draw a canvas that was made at the screen's density, about its middle.
 * @param {Pen} pen @param {HTMLCanvasElement} sprite @param {number} x @param {number} y */
export function stamp(pen, sprite, x, y, density = devicePixelRatio) {
  const [width, height] = [sprite.width / density, sprite.height / density];
  // On whole pixels it is copied rather than resampled, which is sharper and far quicker.
  const left = Math.round((x - width / 2) * density) / density;
  const top = Math.round((y - height / 2) * density) / density;
  pen.drawImage(sprite, left, top, width, height);
}

/** Draw an image over this many metres, from the world's corner.
 * @param {Pen} pen @param {import("../view/camera.js").Camera} camera
 * @param {HTMLCanvasElement} image @param {number} metresPerPixel */
export function drape(pen, camera, image, metresPerPixel = 1) {
  const scale = camera.scale * metresPerPixel;
  pen.drawImage(
    image,
    camera.screenX(0),
    camera.screenY(0),
    image.width * scale,
    image.height * scale,
  );
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius */
export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Begin a path through these points. @param {Pen} pen @param {number[][]} points */
export function trace(pen, ...points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

/** @param {Pen} pen @param {string} colour */
export function fill(pen, colour) {
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} width */
export function stroke(pen, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** Red, green and blue of any CSS colour. @param {string} colour */
export function channels(colour) {
  const pen = newPen(1, 1);
  pen.fillStyle = colour;
  return [1, 3, 5].map((at) => parseInt(String(pen.fillStyle).slice(at, at + 2), 16));
}

/** Pictures that are slow to draw, kept until they are the least recently used. */
export class Pictures {
  /** @type {Map<string, HTMLCanvasElement>} */
  #kept = new Map();

  /** @param {number} most */
  constructor(most) {
    this.most = most;
  }

  /** @param {string} key */
  has(key) {
    return this.#kept.has(key);
  }

  /** @param {string} key @param {() => HTMLCanvasElement} draw */
  get(key, draw) {
    const picture = this.#kept.get(key) ?? draw();
    this.#kept.delete(key);
    this.#kept.set(key, picture);
    if (this.#kept.size > this.most) this.#kept.delete(this.#kept.keys().next().value ?? "");
    return picture;
  }
}
