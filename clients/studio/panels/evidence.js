/** The inspector's sections. Each is built from one NPC's dossier. */

import { clockTime, figure, percent, plural, spaced, titled } from "../words.js";
import { Chart, shape } from "./chart.js";
import {
  aside,
  box,
  button,
  entry,
  figures,
  folded,
  keyed,
  lineLink,
  list,
  meter,
  section,
} from "./parts.js";
import { partInSiege } from "./sieges.js";

/** @typedef {(studio: import("../studio.js").Studio, dossier: any) => import("./morph.js").Part} Section */

/** @type {Section} */
export function retreatCurve(studio, { why, retreat }) {
  if (!retreat) return null;
  const { nerve, enemies } = why.facts;
  const chance = why.values.retreat_chance ?? why.values[retreat.value];
  const chart = new Chart(360, 150, retreat.span, [0, 1]);
  const isTested = enemies !== 0 && nerve !== undefined;
  const [[x, top], [, bottom]] = [1, 0].map((y) => chart.toScreen(retreat.at, y));
  const reading = isTested
    ? `At ${spaced(retreat.x)} of ${figure(retreat.at)}, its brain makes the chance of retreat ${percent(chance)}. The dot is its nerve, ${figure(nerve)}, which is drawn by lot and set against that. `
    : "It sees no enemy, so nothing tests its nerve. ";
  const tune = () => {
    studio.tabs.open("Tune");
    studio.tune.openCurve(why.brain, retreat.value, retreat.index);
  };
  return section(
    "Its place on the retreat curve",
    chart.drawn(
      "The retreat curve",
      `${spaced(retreat.x)}: outmatched on the left`,
      chart.line(retreat.line, "under", true),
      chart.line(retreat.line, "curve"),
      isTested && shape("line", { class: "plumb", x1: x, x2: x, y1: top, y2: bottom }),
      isTested && chart.dot(retreat.at, nerve, 5, "subject"),
    ),
    aside(reading, button("Tune this curve", tune, { className: "link" })),
  );
}

/** @type {Section} */
export function morale(studio, { why, morale: parts, lines }) {
  if (why.values.morale === undefined) return null;
  /** @param {string} name */
  const bar = (name, className = "") => {
    const value = why.values[name] ?? why.facts[name];
    const label = lineLink(studio, lines.values[name], titled(name)) ?? titled(name);
    return keyed(name, meter(label, value, figure(value), null, className));
  };
  return section(
    "Morale, and what it is made of",
    bar("morale", "chosen"),
    ...parts.map((/** @type {string} */ it) => bar(it)),
  );
}

/** @type {Section} */
export function learning(_, { why: { learnt, aim, expects } }) {
  if (!learnt && !aim && !expects) return null;
  const stats = Object.entries(learnt?.stats ?? {}).flatMap(
    ([name, { value, change, least, most }]) => [
      meter(titled(name), (value - least) / (most - least), figure(value)),
      aside(
        `It began at ${figure(value - change)}, and may go from ${figure(least)} to ${figure(most)}.`,
      ),
    ],
  );
  const due = expects?.in_s >= 0 ? `in ${figure(expects.in_s)} s` : "at any moment";
  return section(
    "What it has learnt",
    ...stats,
    learnt &&
      learnt.error !== null &&
      aside(`Its last try had an error of ${figure(learnt.error)}.`),
    aim &&
      box(
        "p",
        "",
        `After ${plural(aim.shots, "shot")} at this target, its ${spaced(aim.ability)} falls ${figure(aim.miss_m)} m wide.`,
      ),
    expects &&
      box(
        "p",
        "",
        `It is ${percent(expects.chance)} sure that its target will use ${spaced(expects.ability)} next, ${due}.`,
      ),
  );
}

/** How each of a choice's options weighs, heaviest first.
 * @param {any[]} all @param {string | null} chosen @param {(name: string) => import("./morph.js").Part} link */
export function weights(all, chosen, link) {
  const allowed = all.filter((it) => it.allowed).sort((one, other) => other.weight - one.weight);
  return allowed.map(({ name, weight, base, modifiers }) => {
    const steps = modifiers.map((/** @type {any} */ it) => {
      const change = ["add", "factor"].flatMap((key) =>
        key in it ? `${key === "add" ? "+" : "×"} ${it[key]}` : [],
      );
      const text = `${change.join(" ")}${"when" in it ? ` when ${it.when}` : ""}`;
      return box(
        "li",
        "",
        box("code", "", text),
        it.holds ? ` → ${figure(it.weight)}` : " does not hold",
      );
    });
    const label = `${titled(name)}${name === chosen ? " ✓" : ""}`;
    return keyed(
      name,
      box(
        "div",
        "",
        meter(
          label,
          weight / (allowed[0].weight || 1),
          figure(weight),
          link(name),
          name === chosen ? "chosen linked" : "linked",
        ),
        steps.length > 0 &&
          box("ul", "aside steps", box("li", "", `From ${figure(base)}:`), ...steps),
      ),
    );
  });
}

/** @type {Section} */
export function options(studio, { why, rules, lines }) {
  /** @param {string} name */
  const link = (name) => lineLink(studio, lines.actions[name]);
  const barred = why.options.filter((/** @type {any} */ it) => !it.allowed);
  const reasons = barred.map((/** @type {any} */ { name }) =>
    keyed(
      name,
      box(
        "div",
        "barred",
        box("div", "row", titled(name), link(name)),
        box("code", "aside", `allow: ${rules[name]}`),
      ),
    ),
  );
  return section(
    "What it could do, by weight",
    ...weights(why.options, why.action, link),
    barred.length > 0 && folded(`${barred.length} that are not allowed`, ...reasons),
  );
}

/** @type {Section} */
export function chainOfCommand(studio, { why, body, lines }) {
  const { squad, order, faction_goal: goal } = why;
  if (!squad)
    return section("Chain of command", aside("It is in no squad, and takes orders from nobody."));
  /** @param {string} level @param {import("./morph.js").Part[]} parts */
  const link = (level, ...parts) =>
    box("li", "", box("strong", "", level), box("span", "", ...parts));
  /** @param {import("./morph.js").Part} named @param {string | null} because */
  const since = (named, because) => [named, because ? `, because ${because}.` : "."];
  const play = squad.play && lineLink(studio, lines.play, spaced(squad.play));
  const control = squad.control && ` In a fight, ${spaced(squad.control.using)} controls it.`;
  const seen = squad.odds;
  const odds =
    seen &&
    (seen.chance === null
      ? ` It goes by Lanchester's law and not its network, since ${seen.because}.`
      : ` Its network gives it a ${Math.round(100 * seen.chance)}% chance: a power of ${seen.power}, where Lanchester's law says ${seen.lanchester}.`);
  return section(
    "Chain of command",
    box(
      "ol",
      "chain",
      link("Order", order ? `${titled(order.kind)}.` : "None just now."),
      link(
        "Squad",
        `Its task is to ${squad.task}`,
        ...(play
          ? [". It runs the play ", ...since(play, squad.because)]
          : [", and it runs no play."]),
        control,
        odds,
      ),
      squad.advice && link("Lesson", squad.advice.sentence),
      link(
        titled(body.faction),
        ...(goal
          ? [
              `Its ${goal.manager} manager has the goal `,
              ...since(lineLink(studio, lines.goal, spaced(goal.name)), goal.because),
              ` Now: ${spaced(goal.doing)}.`,
              partInSiege(goal.siege, squad.id),
              goal.forecast && ` ${goal.forecast.says}`,
            ]
          : ["None of the faction's goals has a claim on this squad."]),
      ),
    ),
  );
}

/** @type {Section} */
export function recentDecisions(studio, { decisions }) {
  const entries = decisions.map(
    (/** @type {[number, string | null, number?]} */ [tick, action, health]) =>
      entry(
        tick,
        () => studio.timeline.goTo(tick),
        box("time", "aside", clockTime(tick / studio.atlas.tick_rate)),
        titled(action ?? "nothing"),
        !!health && box("span", "aside end", `at ${percent(health)} health`),
      ),
  );
  return section(
    "Recent decisions",
    list(entries, "None has been seen."),
    entries.length > 0 && aside("Click one to go back to it."),
  );
}

/** @type {Section} */
export function workings(studio, { why, lines }) {
  /** @param {Record<string, number>} named @param {Record<string, any>} where */
  const table = (named, where = {}) =>
    figures(
      Object.entries(named).map(([name, value]) => [
        lineLink(studio, where[name], name) ?? name,
        figure(value),
      ]),
    );
  return section(
    `All that the ${spaced(why.brain)} brain read`,
    folded(`${Object.keys(why.values).length} values`, table(why.values, lines.values)),
    folded(`${Object.keys(why.facts).length} facts`, table(why.facts)),
  );
}
