/** How the shard is bearing up: its tick, its rules, its players, and anything that looks broken. */

import { clockTime, counted, figure, percent, plural, spaced, titled } from "../words.js";
import { render } from "./morph.js";
import { aside, box, entry, figures, keyed, lineLink, list, meter, section } from "./parts.js";

const SAMPLES = 6; // a second apart, from the first of which rates are taken
const STALE_BEATS = 200;
const MOST_ANOMALIES = 10;

export class HealthPanel {
  root = box("div", "panel");
  /** @type {any[]} */
  #samples = [];

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    render(this.root, aside("Measuring…"));
  }

  wants() {
    return { health: true };
  }

  /** @param {any} pulse */
  feel({ health, status }) {
    if (!health) return;
    const isRecent = (/** @type {any} */ { beat }) =>
      beat < health.beat && beat > health.beat - STALE_BEATS;
    this.#samples = [...this.#samples.filter(isRecent), health].slice(-SAMPLES);
    const [first] = this.#samples;
    if (first === health) return;
    render(
      this.root,
      this.#tick(first, health, status),
      this.#rules(health),
      this.#players(first, health, status),
      this.#anomalies(health, status),
      shards(health, status),
    );
  }

  /** @param {any} first @param {any} now @param {any} status */
  #tick(first, now, status) {
    const budgetMs = 1000 / this.studio.atlas.tick_rate;
    /** @type {[string, number][]} */
    const phases = Object.entries(now.phase_s).map(([name, total]) => [
      name,
      (1000 * (total - (first.phase_s[name] ?? 0))) / (now.beat - first.beat),
    ]);
    phases.sort((one, other) => other[1] - one[1]);
    const shedding =
      status.shedding && `It is overloaded, and sheds work at level ${status.shedding}.`;
    return section(
      "The tick, by phase",
      now.trouble && box("p", "bad", `It is not ready: ${now.trouble}.`),
      shedding && box("p", "bad", shedding),
      meter(
        "All of it",
        status.tick_ms / budgetMs,
        `${status.tick_ms.toFixed(2)} ms`,
        null,
        "chosen",
      ),
      aside(
        `That is ${percent(status.tick_ms / budgetMs)} of the ${budgetMs} ms that it has. The worst in five seconds took ${figure(now.worst_tick_ms)} ms.`,
      ),
      ...phases.map(([name, ms]) =>
        keyed(name, meter(titled(name), ms / (phases[0][1] || 1), `${ms.toFixed(2)} ms`)),
      ),
    );
  }

  /** @param {any} health */
  #rules({ rules }) {
    const costly = rules.filter((/** @type {any} */ it) => it.judged >= 0.5);
    return section(
      "Costliest rules",
      ...costly.map((/** @type {any} */ { brain, rule, ms, judged, fact, line }) =>
        keyed(
          `${brain} ${rule}`,
          box(
            "div",
            "",
            meter(
              lineLink(this.studio, line, `${titled(brain)}: ${rule}`),
              ms / (rules[0].ms || 1),
              `${ms.toFixed(3)} ms`,
              null,
              "wide",
            ),
            box(
              "p",
              "aside steps",
              `Run ${plural(Math.round(judged), "time")} a tick`,
              fact && `; its dearest fact is ${fact}`,
            ),
          ),
        ),
      ),
      !costly.length && aside("Nobody is thinking."),
    );
  }

  /** @param {any} first @param {any} now @param {any} status */
  #players(first, now, status) {
    /** @param {string} total */
    const rate = (total) =>
      ((now[total] - first[total]) * this.studio.atlas.tick_rate) / (now.beat - first.beat);
    const kilobytes = rate("bytes_sent") / 1000;
    const entries = now.players.map((/** @type {any} */ it) =>
      entry(
        it.id,
        () => this.studio.select(it.id, it),
        it.name,
        box(
          "span",
          "aside end",
          it.connected ? `${spaced(it.archetype)}, ${percent(it.health)}` : "disconnected",
        ),
      ),
    );
    return section(
      "Players and bandwidth",
      figures([
        ["Connected", `${counted(now.connected)} of ${counted(status.players)} in the world`],
        [
          "Sent",
          `${figure(kilobytes)} kB/s${now.connected ? `, ${figure(kilobytes / now.connected)} to each` : ""}`,
        ],
        [
          "Snapshots",
          `${counted(Math.round(rate("snapshots")))} a second, ${counted(Math.round(rate("skipped")))} skipped`,
        ],
      ]),
      list(entries, "Nobody is playing."),
    );
  }

  /** @param {any} health @param {any} status */
  #anomalies({ anomalies, watched_at_once: atOnce }, status) {
    const { studio } = this;
    const entries = anomalies
      .slice(0, MOST_ANOMALIES)
      .map((/** @type {any} */ it) =>
        entry(
          `${it.id} ${it.kind}`,
          () => studio.select(it.id, it),
          box("time", "aside", clockTime(it.tick / studio.atlas.tick_rate)),
          titled(it.archetype),
          box("span", "aside end", spaced(it.hook ? `runaway hook ${it.hook}` : it.kind)),
        ),
      );
    return section(
      "Anomalies",
      list(
        entries,
        "Nobody has been seen stuck, stacked, dithering or inside a wall since the studio was opened.",
      ),
      status.npcs > atOnce && aside(`It watches ${counted(atOnce)} NPCs at a time.`),
    );
  }
}

/** @param {any} health @param {any} status */
function shards({ shards: listings }, status) {
  /** @param {any} it */
  const state = (it) =>
    it.is_owner
      ? `${it.is_healthy ? "healthy" : "unwell"}, ${counted(it.players)} of ${counted(it.limit)} players`
      : "standing by";
  return section(
    "Shards",
    listings.length
      ? figures(
          listings.map((/** @type {any} */ it) => [
            it.shard === status.shard && it.is_owner ? `${it.shard} (this one)` : it.shard,
            `${state(it)}; ${it.url}`,
          ]),
        )
      : aside(`Only this one, ${status.shard}. Shards that share a Redis are listed here.`),
  );
}
