/** Where each kind of curve can be taken hold of, and what a pull there does to its numbers. */

/**
 * @typedef {Record<string, number>} Numbers
 * @typedef {{name: string, x: number, y: number, pull: (x: number, y: number) => Numbers}} Handle
 */

const STEEP_REACH = 2; // a logistic's handle is this many times 1 / steepness from its middle

/** @param {number} value @param {number} low @param {number} high */
const within = (value, low, high) => Math.min(Math.max(value, low), high);

/** The power of `base` that gives `share`. @param {number} base @param {number} share */
const exponent = (base, share) =>
  within(Math.log(within(share, 0.001, 0.999)) / Math.log(base), 0.1, 32);

/** @param {Numbers} numbers @returns {Handle[]} */
const ends = ({ start, end }) => [
  { name: "start", x: start, y: 0, pull: (x) => ({ start: x }) },
  { name: "end", x: end, y: 1, pull: (x) => ({ end: x }) },
];

/** @type {Record<string, (numbers: Numbers) => Handle[]>} by function */
export const HANDLES = {
  retreat: ({ max_pct: top, k, max_ratio: reach }) => [
    { name: "max_pct", x: 0, y: top, pull: (_, y) => ({ max_pct: y }) },
    {
      name: "k",
      x: reach / 4,
      y: top * 0.75 ** k,
      pull: (_, y) => ({ k: exponent(0.75, y / (top || 1)) }),
    },
    { name: "max_ratio", x: reach, y: 0, pull: (x) => ({ max_ratio: Math.max(x, 0.1) }) },
  ],
  linear: ends,
  power: (numbers) => [
    ...ends(numbers),
    {
      name: "k",
      x: (numbers.start + numbers.end) / 2,
      y: 0.5 ** numbers.k,
      pull: (_, y) => ({ k: exponent(0.5, y) }),
    },
  ],
  logistic: ({ mid, steepness }) => [
    { name: "mid", x: mid, y: 0.5, pull: (x) => ({ mid: x }) },
    {
      name: "steepness",
      x: mid + STEEP_REACH / steepness,
      y: 0.88,
      pull: (x) => ({ steepness: within(STEEP_REACH / (x - mid), -1e4, 1e4) }),
    },
  ],
  bell: ({ mid, width }) => [
    { name: "mid", x: mid, y: 1, pull: (x) => ({ mid: x }) },
    {
      name: "width",
      x: mid + width,
      y: 0.61,
      pull: (x) => ({ width: Math.max(x - mid, width / 100) }),
    },
  ],
  points: (numbers) =>
    Array.from({ length: Object.keys(numbers).length / 2 }, (_, at) => {
      const [before = -Infinity, after = Infinity] = [numbers[`x${at - 1}`], numbers[`x${at + 1}`]];
      return {
        name: `point ${at + 1}`,
        x: numbers[`x${at}`],
        y: numbers[`y${at}`],
        pull: (x, y) => ({ ...(x > before && x < after && { [`x${at}`]: x }), [`y${at}`]: y }),
      };
    }),
};
