/** Light and shade for the terrain, from each ground's height and a gentle roll of its own. */

import { newPen } from "./canvas.js";

const MOST_SAMPLES = 512; // along a side
const ROLL_SAMPLES = 11;

/** From 0 to 1, and always the same for one cell. @param {number} x @param {number} y */
export function chanceAt(x, y) {
  let bits = Math.imul(x, 0x2c1b3c6d) ^ Math.imul(y, 0x297a2d39);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return (Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

/** @param {number} x @param {number} y */
function roll(x, y) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  /** @param {number} from @param {number} to @param {number} share */
  const ease = (from, to, share) => from + (to - from) * share * share * (3 - 2 * share);
  /** @param {number} line */
  const along = (line) => ease(chanceAt(left, line), chanceAt(left + 1, line), x - left);
  return ease(along(top), along(top + 1), y - top);
}

/**
 * @param {{width: number, height: number}} world
 * @param {(x: number, y: number) => number} heightAt which must accept cells off the map
 * @returns {{image: HTMLCanvasElement, step: number}} translucent, with `step` metres to a pixel
 */
export function shadeRelief(world, heightAt) {
  const step = Math.ceil(Math.max(world.width, world.height) / MOST_SAMPLES);
  const image = new ImageData(Math.ceil(world.width / step), Math.ceil(world.height / step));
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      const [cellX, cellY] = [x * step, y * step];
      let rise = 0;
      for (let reach = 1; reach <= 3; reach++) {
        rise +=
          (heightAt(cellX + reach, cellY + reach) - heightAt(cellX - reach, cellY - reach)) / reach;
      }
      const swell = roll(x / ROLL_SAMPLES, y / ROLL_SAMPLES) - 0.5;
      const light = 0.04 * rise + swell * (0.1 + 0.1 * Math.max(heightAt(cellX, cellY), 0));
      const at = 4 * (y * image.width + x);
      image.data.fill(light > 0 ? 255 : 0, at, at + 3);
      image.data[at + 3] = 255 * Math.abs(light) * (light > 0 ? 0.5 : 1.3);
    }
  }
  const pen = newPen(image.width, image.height);
  pen.putImageData(image, 0, 0);
  return { image: pen.canvas, step };
}
