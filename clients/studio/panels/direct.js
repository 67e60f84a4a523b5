/** The game master's controls. Each changes the running shard, and goes in its event log. */

import { canStandAt } from "../data/atlas.js";
import { plural, spaced, titled } from "../words.js";
import { render } from "./morph.js";
import { aside, box, button, choice, field, keyed, numberInput, row, section } from "./parts.js";
import { toast } from "./toast.js";

const MOST_KINDS = 6;
const LARGEST_SQUAD = 64;

/** @typedef {import("../data/atlas.js").Point} Point */

export class DirectPanel {
  root = box("div", "panel");
  /** What has been chosen, by the label of its field. @type {Record<string, string>} */
  #chosen = {};
  /** @type {{archetype: string, heads: number}[]} */
  #roster = [{ archetype: "soldier", heads: 6 }];
  #seconds = 30;
  #botParties = 0;
  /** @type {any} */
  #dossier = null;

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    render(this.root, aside("Loading…"));
  }

  questions() {
    return { dossier: this.studio.selected > 0 };
  }

  /** @param {any} pulse */
  feel(pulse) {
    this.#botParties = pulse.bot_parties;
  }

  /** @param {any} answers */
  show({ dossier }) {
    this.#dossier = dossier?.why ? dossier : null;
    this.#draw();
  }

  #draw() {
    const { timeline } = this.studio;
    if (timeline.past !== null) {
      const back = button("Back to live", () => timeline.goTo(null));
      return render(this.root, box("p", "lead", "The past cannot be directed."), row(back));
    }
    render(
      this.root,
      this.#spawning(),
      this.#bots(),
      this.#selected(),
      this.#personality(),
      this.#goal(),
      this.#duration(),
    );
  }

  /** A field, and what it now holds. @param {string} label @param {string[]} options
   * @returns {[HTMLElement, string]} */
  #pick(label, options, usual = options[0]) {
    const value = options.includes(this.#chosen[label]) ? this.#chosen[label] : usual;
    const select = choice(options, value, (it) => {
      this.#chosen[label] = it;
      this.#draw();
    });
    return [field(label, select), value];
  }

  #spawning() {
    const { atlas, stage } = this.studio;
    const [factionField, faction] = this.#pick("Faction", atlas.factions, atlas.enemies[0]);
    const [tacticsField, tactics] = this.#pick("Tactics", Object.keys(atlas.tactics), "warband");
    /** @param {Point} place */
    const spawn = (place) => {
      const squad = new Map();
      for (const { archetype, heads } of this.#roster)
        squad.set(archetype, (squad.get(archetype) ?? 0) + heads);
      toast("Mustering them…");
      const body = { ...place, faction, tactics, squad: Object.fromEntries(squad) };
      this.studio.command("POST", "npcs", body, `A squad of ${spaced(faction)} has arrived.`);
    };
    const add = () => {
      this.#roster.push({ archetype: "archer", heads: 2 });
      this.#draw();
    };
    return section(
      "Spawn a squad",
      row(factionField, tacticsField),
      ...this.#roster.map((_, at) => this.#rosterLine(at)),
      row(
        button("Add a kind", add, { disabled: this.#roster.length >= MOST_KINDS }),
        button("Place the squad", () => stage.askForSpot("the squad should appear", spawn), {
          className: "end primary",
        }),
      ),
    );
  }

  /** @param {number} at */
  #rosterLine(at) {
    const [line, { archetypes }] = [this.#roster[at], this.studio.atlas];
    if (!archetypes.includes(line.archetype)) line.archetype = archetypes[0];
    const kind = choice(archetypes.toSorted(), line.archetype, (archetype) =>
      Object.assign(line, { archetype }),
    );
    const heads = numberInput(line.heads, (heads) => Object.assign(line, { heads }), {
      min: 1,
      max: LARGEST_SQUAD,
      step: 1,
    });
    const remove = () => {
      this.#roster.splice(at, 1);
      this.#draw();
    };
    return keyed(
      `kind ${at}`,
      row(
        Object.assign(heads, { ariaLabel: `How many of kind ${at + 1}` }),
        Object.assign(kind, { ariaLabel: `Kind ${at + 1}`, className: "grows" }),
        this.#roster.length > 1 && button("×", remove, { ariaLabel: `Remove kind ${at + 1}` }),
      ),
    );
  }

  #bots() {
    const { studio } = this;
    /** @param {Point} place */
    const add = (place) =>
      studio.command("POST", "studio/bots", place, "A party of bots has joined.");
    const dismiss = () =>
      studio.command("DELETE", "studio/bots", undefined, "The bots have logged out.");
    return section(
      "Bots",
      aside("A tank, a healer and a damage dealer join as players, and hunt round the spot."),
      row(
        this.#botParties > 0 &&
          keyed(
            "dismiss",
            button(`Dismiss ${plural(this.#botParties, "party", "parties")}`, dismiss),
          ),
        button("Add a party", () => studio.stage.askForSpot("the party should hunt", add), {
          className: "end",
        }),
      ),
    );
  }

  #selected() {
    const { studio } = this;
    if (!this.#dossier)
      return section(
        "The selected NPC",
        aside("Click an NPC on the map to force an action on it, or to possess it."),
      );
    const { id, archetype, brain, squad, forced, sentence } = this.#dossier.why;
    const [actionField, action] = this.#pick("Action", studio.atlas.brains[brain]);
    const plays = squad ? studio.atlas.tactics[squad.tactics] : [];
    const [playField, play] = this.#pick("Its squad's play", plays);
    return section(
      "The selected NPC",
      aside(`${titled(archetype)}. ${sentence}`),
      row(
        actionField,
        button("Force the action", () => this.#force(`npcs/${id}/action`, { action })),
      ),
      plays.length > 0 &&
        keyed(
          "play",
          row(
            playField,
            button("Force the play", () => this.#force(`squads/${squad.id}/play`, { play })),
          ),
        ),
      keyed(
        "possess",
        row(
          forced &&
            keyed(
              "release",
              button("Release", () => this.#release(id)),
            ),
          button("Possess", () => this.#possess(id, spaced(archetype)), { className: "end" }),
        ),
      ),
    );
  }

  /** @param {string} path @param {object} body */
  #force(path, body) {
    const done = `${titled(Object.values(body)[0])} is forced for ${this.#seconds} s.`;
    this.studio.command("POST", path, { ...body, seconds: this.#seconds }, done);
  }

  /** @param {number} id */
  #release(id) {
    this.studio.command(
      "DELETE",
      `npcs/${id}/possession`,
      undefined,
      "It thinks for itself again.",
    );
  }

  /** @param {number} id @param {string} name */
  async #possess(id, name) {
    const { studio } = this;
    /** @param {object} order */
    const drive = (order) => studio.command("PUT", `npcs/${id}/possession`, order);
    const isAlive = () => {
      const { scene } = studio.stage;
      return scene?.isAlive(scene.rows.get(id) ?? -1);
    };
    studio.stage.send(null);
    if (!(await drive({}))) return;
    studio.stage.follow(true);
    studio.stage.send({
      prompt: `You are the ${name}. Click the ground to walk, or an enemy to attack. Enter aims at the middle of the view.`,
      ending: "Release",
      take: (to, target) => {
        if (!isAlive()) studio.stage.send(null);
        else if (target) drive(target === id ? {} : { target });
        else if (canStandAt(studio.atlas, to)) drive({ to });
      },
      end: () => (isAlive() ? this.#release(id) : toast(`The ${name} is dead.`)),
    });
  }

  #personality() {
    const { personalities, brains } = this.studio.atlas;
    const actions = [...new Set(Object.values(brains).flat())].sort();
    if (!personalities.length || !actions.length) return null;
    const [whoField, who] = this.#pick("Personality", personalities);
    const [actionField, action] = this.#pick(
      "Their action",
      actions,
      actions.find((it) => it === "flee"),
    );
    const force = () => this.#force(`personalities/${encodeURIComponent(who)}/action`, { action });
    return section(
      "A whole personality",
      row(whoField, actionField, button("Force on all", force)),
    );
  }

  #goal() {
    const { atlas, stage } = this.studio;
    const led = Object.keys(atlas.doctrines);
    if (!led.length) return null;
    const [factionField, faction] = this.#pick("Whose", led, led.at(-1));
    const [goalField, goal] = this.#pick("Goal", atlas.doctrines[faction]);
    /** @param {Point} place */
    const force = ({ x, y }) =>
      this.#force(`factions/${encodeURIComponent(faction)}/goals`, { goal, at: [x, y] });
    return section(
      "A faction's goal",
      row(
        factionField,
        goalField,
        button("Place the goal", () => stage.askForSpot("the goal should lead", force)),
      ),
    );
  }

  #duration() {
    const seconds = numberInput(
      this.#seconds,
      (value) => {
        this.#seconds = value;
      },
      { min: 1, max: 86400 },
    );
    return keyed(
      "duration",
      box(
        "section",
        "",
        row(
          box("span", "aside", "Whatever is forced lasts for"),
          Object.assign(seconds, { ariaLabel: "Seconds that it lasts" }),
          box("span", "aside", "seconds."),
        ),
      ),
    );
  }
}
