/** The names of places. */

const ROUTE_COLOUR = "#d5d2c4";

/** @param {import("./canvas.js").Frame} frame */
export function drawLandmarks({ atlas, camera, labels, theatre, merges }) {
  // From afar, a site is full of banners, so its name goes outside its ring.
  const rings = new Map(theatre.sites.map((it) => [it.name, it.owner < 0 ? 0 : it.radius]));
  for (const { name, shape, points, centre } of atlas.landmarks) {
    // The middle of a road or a river is often a crossing, which has a name of its own.
    const [x, y] = shape === "line" ? points[Math.floor(points.length / 4)] : centre;
    if (!camera.sees(x, y)) continue;
    labels.add({
      key: `place ${name}`,
      text: name,
      ...camera.toScreen({ x, y }),
      gap: ((merges && rings.get(name)) || (shape === "area" ? 0 : 3)) * camera.scale + 2,
      ...(shape === "line" ? { style: "route", colour: ROUTE_COLOUR } : { style: "landmark" }),
    });
  }
}
