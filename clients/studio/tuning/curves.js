/** A brain's curves, to be dragged about beside those who live by them. */

import { bytes, floats } from "../data/api.js";
import { Chart, shape } from "../panels/chart.js";
import { render } from "../panels/morph.js";
import { aside, box, choice, field, keyed, lineLink, numberInput, row } from "../panels/parts.js";
import { figure, percent, plural, spaced } from "../words.js";
import { HANDLES } from "./handles.js";

const [WIDTH, HEIGHT] = [460, 270];

/** @typedef {import("./handles.js").Numbers} Numbers */

/** @param {any} curve */
const keyOf = ({ value, index }) => `${value} ${index}`;

/** @param {any} curve */
function nameOf({ value, when, shape, x }) {
  const [test, holds] = when.at(-1) ?? [];
  const branch = test ? `, ${holds ? "if" : "unless"} ${test}` : "";
  return `${value}: ${shape.function}(${x})${branch}`;
}

/** To about a hundredth of an axis. @param {number} value @param {number[]} span */
const rounded = (value, [low, high]) =>
  Number(value.toFixed(Math.min(Math.max(Math.ceil(2 - Math.log10(high - low)), 0), 9)));

export class CurvesView {
  root = box("div", "panel");
  /** @type {import("./draft.js").Draft | undefined} */
  draft;
  #brain = "";
  #key = "";
  /** @type {Numbers | null} while a handle is held */
  #held = null;
  /** What was last asked, and its answer. @type {{about: string, answer: any}} */
  #seen = { about: "", answer: null };
  #askedAbout = "";

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
  }

  /** @param {string} brain @param {string} value @param {number} index */
  open(brain, value, index) {
    [this.#brain, this.#key] = [brain, keyOf({ value, index })];
    this.draw();
    this.studio.feed.details.hurry();
  }

  get #brains() {
    return Object.keys(this.draft?.curves ?? {}).filter((it) => this.draft?.curves[it].length);
  }

  /** The one that is shown, with the numbers that it has been given. */
  get #chosen() {
    const brains = this.#brains;
    const brain = [this.#brain, "soldier", brains[0]].find((it) => brains.includes(it));
    if (!brain || !this.draft) return null;
    const all = this.draft.curves[brain];
    const curve =
      all.find((it) => keyOf(it) === this.#key) ??
      all.findLast((it) => it.shape.function === "retreat") ??
      all[0];
    const pending = this.draft.bends.findLast(
      (it) => it.brain === brain && keyOf(it) === keyOf(curve),
    );
    /** @type {Numbers} */
    const numbers = this.#held ?? pending?.numbers ?? curve.shape.numbers;
    return {
      all,
      curve,
      about: `${brain} ${keyOf(curve)}`,
      bend: { brain, value: curve.value, index: curve.index, numbers },
    };
  }

  question() {
    this.#askedAbout = this.#chosen?.about ?? "";
    return this.#chosen?.bend;
  }

  /** @param {any} answer */
  show(answer) {
    this.#seen = { about: this.#askedAbout, answer };
    this.draw();
  }

  draw() {
    const chosen = this.#chosen;
    if (!chosen) {
      const none =
        "No brain in use has a curve with plain numbers, such as logistic(health, mid=0.6), among its values.";
      const why = this.draft?.verdict?.mistakes.length
        ? "Mend the mistakes under Files first."
        : none;
      return render(this.root, aside(this.draft?.verdict ? why : "Reading the world's files…"));
    }
    const { all, curve, about, bend } = chosen;
    const answer = this.#seen.about === about ? this.#seen.answer : null;
    /** @param {string} key */
    const openCurve = (key) => {
      const { value, index } = all.find((it) => keyOf(it) === key);
      this.open(bend.brain, value, index);
    };
    const isFaulty = Boolean(this.draft?.verdict?.mistakes.length);
    const isLocked = isFaulty || Boolean(this.draft?.isApplying);
    const inputs = Object.entries(bend.numbers).map(([name, value]) => {
      const input = numberInput(value, (it) =>
        this.#commit({ ...this.#chosen?.bend.numbers, [name]: it }),
      );
      return field(name, Object.assign(input, { disabled: isLocked }));
    });
    render(
      this.root,
      row(
        field(
          "Brain",
          choice(this.#brains, bend.brain, (it) => this.open(it, curve.value, curve.index)),
        ),
        Object.assign(
          field(
            "Curve",
            choice(
              all.map((it) => /** @type {[string, string]} */ ([keyOf(it), nameOf(it)])),
              keyOf(curve),
              openCurve,
            ),
          ),
          { className: "field double" },
        ),
      ),
      keyed(
        "plot",
        box(
          "div",
          "plot",
          ...(answer?.line
            ? this.#plot(curve, bend.numbers, answer, isLocked)
            : [aside(answer?.problem ?? "Asking the living…")]),
        ),
      ),
      keyed("numbers", box("div", "row wraps", ...inputs)),
      isFaulty && box("p", "bad", "Mend the mistakes under Files before you move a curve."),
      aside(
        "Drag a ring, or type a number. It is written at ",
        lineLink(this.studio, curve.line),
        curve.line[0].startsWith("warhost:")
          ? ", in the standard library, so a change goes into the world's own file."
          : ".",
      ),
    );
  }

  /** @param {any} curve @param {Numbers} numbers @param {any} answer @param {boolean} isLocked */
  #plot(curve, numbers, { span, line, tried, xs, ys, breaks, users, counted, means }, isLocked) {
    const kind = curve.shape.function;
    const room = kind === "points" ? 1.25 : 1;
    const chart = new Chart(WIDTH, HEIGHT, span, [
      Math.min(0, ...line) * room,
      Math.max(1, ...line) * room,
    ]);
    const [heights, broken] = [floats(ys), bytes(breaks)];
    const living = Array.from(floats(xs), (x, at) =>
      chart.dot(x, heights[at], 3, kind !== "retreat" || broken[at] ? "living" : "living hollow"),
    );
    const handles = (isLocked ? [] : HANDLES[kind](numbers)).map((handle) => {
      const ring = keyed(
        handle.name,
        chart.dot(handle.x, handle.y, 7, "handle", shape("title", {}, handle.name)),
      );
      ring.onpointerdown = (event) => this.#drag(event, chart, handle, numbers);
      return ring;
    });
    const isRetreat = kind === "retreat";
    const [now, then] = (means ?? []).map(isRetreat ? percent : figure);
    const who = `Of the ${plural(users, "NPC")} with this brain, the dots are the ${figure(counted)}`;
    const dots = isRetreat
      ? `${who} on this curve who see an enemy. Each is at the height of its nerve, and filled if that is below the chance that its brain makes of the curve. Any beyond the edge are on it.`
      : `${who} to whom it now applies.`;
    const mean = `${isRetreat ? "Their mean chance of retreat" : "Its mean for them"} is ${now}`;
    return [
      chart.drawn(
        nameOf(curve),
        spaced(curve.x),
        chart.line(tried, "under", true),
        chart.line(line, "running"),
        chart.line(tried, "curve"),
        shape("g", {}, ...living),
        ...handles,
      ),
      box(
        "p",
        "",
        means
          ? `${mean}${now === then ? "." : ` as it ${this.studio.timeline.past === null ? "runs" : "ran then"} (dashed), and would be ${then}.`}`
          : "Nobody is on this curve just now.",
      ),
      means && aside(dots),
    ];
  }

  /** @param {PointerEvent} start @param {Chart} chart @param {import("./handles.js").Handle} handle
   * @param {Numbers} numbers */
  #drag(start, chart, handle, numbers) {
    const picture = /** @type {SVGElement} */ (start.target).ownerSVGElement;
    const dragging = new AbortController();
    const listening = { signal: AbortSignal.any([dragging.signal, this.studio.signal]) };
    /** @param {PointerEvent} event */
    const move = ({ clientX, clientY }) => {
      const at = new DOMPoint(clientX, clientY).matrixTransform(picture?.getScreenCTM()?.inverse());
      const [x, y] = chart.fromScreen(at.x, at.y);
      const pulled = Object.entries(handle.pull(rounded(x, chart.xs), rounded(y, chart.ys)));
      this.#held = {
        ...numbers,
        ...Object.fromEntries(pulled.map(([name, it]) => [name, Number(it.toPrecision(3))])),
      };
      this.draw();
      this.studio.feed.details.hurry();
    };
    const drop = () => {
      dragging.abort();
      if (this.#held) this.#commit(this.#held);
    };
    start.preventDefault();
    addEventListener("pointermove", move, listening);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, drop, listening);
  }

  /** @param {Numbers} numbers */
  #commit(numbers) {
    const bend = this.#chosen?.bend;
    this.#held = null;
    if (bend) this.draft?.bend({ ...bend, numbers });
    this.studio.feed.details.hurry();
  }
}
