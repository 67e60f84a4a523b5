/** How names and numbers from the server are shown to people. */

/** "orc_warrior" becomes "orc warrior". @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/** "orc_warrior" becomes "Orc warrior". @param {string} name */
export const titled = (name) => spaced(name).replace(/^./, (first) => first.toUpperCase());

export const counted = new Intl.NumberFormat("en").format;

export const roughly = new Intl.NumberFormat("en", { notation: "compact" }).format;

/** Three figures of a rule's value. @param {number | null} value */
export function figure(value) {
  if (value === null) return "–";
  return Math.abs(value) >= 1e9 ? "vast" : counted(Number(value.toPrecision(3)));
}

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} count @param {string} one @param {string} many */
export const plural = (count, one, many = `${one}s`) =>
  `${counted(count)} ${count === 1 ? one : many}`;

/** World time, as m:ss or h:mm:ss. @param {number} seconds */
export function clockTime(seconds) {
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = rest.map((part) => String(part).padStart(2, "0"));
  return hours ? [hours, ...padded].join(":") : `${rest[0]}:${padded[1]}`;
}
