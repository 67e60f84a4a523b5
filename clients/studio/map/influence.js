/** An influence layer as a wash of colour: the factions' hues, mixed by their share of each zone. */

import { channels, newPen } from "./canvas.js";

const MOST_OPAQUE = 0.75;

/**
 * @param {import("../data/atlas.js").Atlas} atlas
 * @param {import("../data/feed.js").Influence} influence
 * @returns {{image: HTMLCanvasElement, peak: number}} a pixel to a square of `zone_size`
 */
export function paintInfluence({ world, zones, zone_size: size, factions, colours }, influence) {
  const image = new ImageData(Math.ceil(world.width / size), Math.ceil(world.height / size));
  const layers = [...influence].map(([name, values]) => ({
    values,
    hue: channels(colours[factions.indexOf(name)]),
  }));
  const totals = zones.x.map((_, zone) =>
    layers.reduce((sum, { values }) => sum + values[zone], 0),
  );
  const peak = totals.reduce((most, total) => Math.max(most, total), 0);
  totals.forEach((total, zone) => {
    const at =
      4 * (Math.floor(zones.y[zone] / size) * image.width + Math.floor(zones.x[zone] / size));
    // The root keeps a patrol visible beside a town.
    const opacity = 255 * MOST_OPAQUE * Math.sqrt(total / peak);
    // A wall can split a square into two zones. The stronger one shows.
    if (!(opacity > image.data[at + 3])) return;
    for (let channel = 0; channel < 3; channel++) {
      image.data[at + channel] =
        layers.reduce((sum, { values, hue }) => sum + values[zone] * hue[channel], 0) / total;
    }
    image.data[at + 3] = opacity;
  });
  const pen = newPen(image.width, image.height);
  pen.putImageData(image, 0, 0);
  return { image: pen.canvas, peak };
}
