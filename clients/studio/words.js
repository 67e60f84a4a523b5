/** How names and numbers from the server are shown to people. */

/** "orc_warrior" becomes "orc warrior". @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/** "orc_warrior" becomes "Orc warrior". @param {string} name */
export const titled = (name) => spaced(name).replace(/^./, (first) => first.toUpperCase());

export const counted = new Intl.NumberFormat("en").format;

/** World time, as m:ss or h:mm:ss. @param {number} seconds */
export function clockTime(seconds) {
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = rest.map((part) => String(part).padStart(2, "0"));
  return hours ? [hours, ...padded].join(":") : `${rest[0]}:${padded[1]}`;
}
