/** The bar under the map: the shard's clock, and the way into its past. */

import { clockTime, percent, plural } from "../words.js";
import { byId, element } from "./dom.js";
import { render } from "./morph.js";
import { box, button, choice, keyed } from "./parts.js";
import { toast } from "./toast.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10, 20];
/** @type {[string, string][]} in seconds */
const SPANS = [
  ["300", "5 min"],
  ["3600", "1 hour"],
  ["Infinity", "All"],
];
const MOST_BARS = 120;
const REDRAW_MS = 250;

export class Timeline {
  /** The tick that is shown, or null for the present. @type {number | null} */
  #tick = null;
  /** When it was last set going in the past. @type {number | null} */
  #playedMs = null;
  #firstTick = 0;
  #spanS = SPANS[0][0];
  /** While the thumb is held, the scale must not slide under it. @type {number[] | null} */
  #heldEnds = null;
  /** @type {number | null} how much of the past has been rebuilt, while that is awaited */
  #progress = null;

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    const timer = setInterval(() => this.isPlaying && this.#playOn(), REDRAW_MS);
    studio.signal.addEventListener("abort", () => clearInterval(timer));
    addEventListener("pointerup", () => this.#release(), { signal: studio.signal });
  }

  get past() {
    if (this.#tick === null || this.#playedMs === null) return this.#tick;
    const played = ((performance.now() - this.#playedMs) * this.studio.atlas.tick_rate) / 1000;
    return this.#tick + Math.floor(played);
  }

  get isPlaying() {
    return this.#playedMs !== null;
  }

  get isStill() {
    return this.#tick === null ? this.studio.status.paused : !this.isPlaying;
  }

  /** @param {any} pulse */
  feel(pulse) {
    this.#firstTick = pulse.first_tick;
    if (pulse.starts_over) this.#tick = this.#playedMs = null;
    this.#draw();
  }

  /** @param {number | null} tick null for the present */
  goTo(tick) {
    const now = Math.max(
      this.studio.status.tick,
      this.#tick === null ? (this.studio.stage.scene?.tick ?? 0) : 0,
    );
    if (tick !== null && tick < this.#firstTick - this.studio.atlas.tick_rate * 5)
      return toast("That moment is no longer kept.", true);
    if (this.#tick === null) this.#progress = 0;
    this.#tick = tick === null || tick > now ? null : Math.max(tick, this.#firstTick);
    this.#playedMs = null;
    if (this.#tick !== null) this.studio.stage.send(null);
    this.studio.feed.hurry();
    this.#draw();
  }

  /** @param {number | null} share null once it is there */
  showProgress(share) {
    if (share !== null && this.isPlaying) [this.#tick, this.#playedMs] = [this.past, null];
    this.#progress = share;
    this.#draw();
  }

  /** @param {string} problem */
  giveUp(problem) {
    toast(`The past cannot be shown: ${problem}.`, true);
    this.goTo(null);
  }

  #playOn() {
    if ((this.past ?? 0) >= this.studio.status.tick) this.goTo(null);
    else this.#draw();
  }

  #release() {
    this.#heldEnds = null;
  }

  #togglePlaying() {
    [this.#tick, this.#playedMs] = [this.past, this.isPlaying ? null : performance.now()];
    this.#draw();
  }

  /** The first and last ticks of the scale. */
  get #ends() {
    const last = this.studio.status.tick;
    const first = Math.max(
      last - Number(this.#spanS) * this.studio.atlas.tick_rate,
      this.#firstTick,
    );
    return this.#heldEnds ?? [Math.min(first, this.past ?? first), last];
  }

  #draw() {
    const { atlas, status } = this.studio;
    const [past, [first, last]] = [this.past, this.#ends];
    /** @param {number} tick */
    const time = (tick) => clockTime(tick / atlas.tick_rate);
    const span = choice(SPANS, this.#spanS, (value) => {
      this.#spanS = value;
      this.#draw();
    });
    render(
      byId("timeline"),
      box(
        "div",
        "row transport",
        ...(past === null ? this.#clockControls() : this.#replayControls(past)),
      ),
      box("span", "lines aside pips", box("span", "pip", "news"), box("span", "deaths", "deaths")),
      box("time", "aside", time(first)),
      box(
        "div",
        "track",
        box("div", "marks", ...this.#marks(first, last)),
        this.#scrubber(first, last, time(past ?? last)),
      ),
      box("time", "aside", time(last)),
      Object.assign(span, { ariaLabel: "How much the timeline shows" }),
      button("Live", () => this.goTo(null), {
        ariaPressed: `${past === null}`,
        title: "Show the present",
      }),
    );
    byId("stage").classList.toggle("in-the-past", past !== null);
    byId("past").hidden = past === null && !status.paused;
    if (past === null) return render(byId("past"), "The shard is paused, for its players too.");
    const meanwhile = status.paused ? "The shard is paused." : "The shard runs on.";
    const waiting =
      this.#progress !== null && `Rebuilding ${time(past)}… ${percent(this.#progress)}`;
    render(
      byId("past"),
      box("span", "", waiting || `This is the past, at ${time(past)}. ${meanwhile}`),
      button("Back to live", () => this.goTo(null)),
    );
  }

  #clockControls() {
    const { studio } = this;
    const { paused, speed } = studio.status;
    const speeds = [...new Set([...SPEEDS, speed])].sort((one, other) => one - other);
    const pace = choice(
      speeds.map((it) => /** @type {[string, string]} */ ([`${it}`, `${it}×`])),
      `${speed}`,
      (value) => studio.command("PATCH", "clock", { speed: Number(value) }),
    );
    const step = () => studio.command("POST", "clock/step", { ticks: 1 });
    return [
      button(
        paused ? "Resume" : "Pause",
        () => studio.command("PATCH", "clock", { paused: !paused }),
        { title: "The shard itself, for everyone in it" },
      ),
      button("Step", step, { disabled: !paused, title: "One tick of a paused shard" }),
      Object.assign(pace, { ariaLabel: "The shard's speed" }),
    ];
  }

  /** @param {number} past */
  #replayControls(past) {
    const second = this.studio.atlas.tick_rate;
    return [
      button(this.isPlaying ? "Stop" : "Replay", () => this.#togglePlaying(), {
        title: "Only what you see",
      }),
      button("−1 s", () => this.goTo(Math.max(past - second, this.#firstTick))),
      button("+1 s", () => this.goTo(past + second)),
    ];
  }

  /** @param {number} first @param {number} last @param {string} reading */
  #scrubber(first, last, reading) {
    const second = this.studio.atlas.tick_rate;
    const [min, max] = [Math.floor(first / second), Math.ceil(last / second)];
    const range = element("input", {
      type: "range",
      min: `${min}`,
      max: `${max}`,
      ariaLabel: "Moment shown",
      ariaValueText: reading,
    });
    range.value = `${this.past === null ? max : Math.round(this.past / second)}`;
    range.onpointerdown = () => {
      this.#heldEnds = [first, last];
    };
    range.oninput = (event) => {
      const seconds = /** @type {HTMLInputElement} */ (event.target).valueAsNumber;
      this.goTo(seconds >= max ? null : seconds * second);
    };
    return range;
  }

  /** A bar for the deaths in each stretch, and a pip for each piece of news. The News tab lists
   * both for the keyboard. @param {number} first @param {number} last */
  #marks(first, last) {
    const { news, stage } = this.studio;
    /** @param {string} key @param {number} tick @param {string} title @param {() => void} onclick */
    const mark = (key, tick, title, onclick) => {
      const made = button("", onclick, {
        className: key.split(" ")[0],
        title,
        ariaLabel: title,
        tabIndex: -1,
      });
      made.style.left = `${(100 * (tick - first)) / Math.max(last - first, 1)}%`;
      return keyed(key, made);
    };
    /** @param {{tick: number}} it */
    const isShown = ({ tick }) => tick >= first && tick <= last;
    const stretch = 2 ** Math.ceil(Math.log2(Math.max(last - first, 1) / MOST_BARS));
    /** @type {Map<number, import("./news.js").Spell>} */
    const worst = new Map();
    for (const spell of news.toll.filter(isShown)) {
      const at = Math.floor(spell.tick / stretch);
      if (spell.deaths > (worst.get(at)?.deaths ?? 0)) worst.set(at, spell);
    }
    const most = Math.max(...[...worst.values()].map((it) => it.deaths), 4);
    const bars = [...worst.values()].map((spell) => {
      const bar = mark(
        `deaths ${spell.tick}`,
        spell.tick,
        `${plural(spell.deaths, "death")}. Click to watch.`,
        () => news.revisit(spell),
      );
      bar.style.height = `${4 + (14 * spell.deaths) / most}px`;
      return bar;
    });
    const pips = news.items.filter(isShown).map((it) =>
      mark(`pip ${it.seq}`, it.tick, it.text, () => {
        toast(it.text);
        if (it.x !== null) stage.visit(it);
      }),
    );
    return [...bars, ...pips];
  }
}
