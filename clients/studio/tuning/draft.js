/** A designer's unapplied edits. The server checks them, and lays them over anyone else's. */

import { request } from "../data/api.js";

const SETTLES_MS = 400;
const RETRY_MS = 2000;
const KEY = "warhost-draft ";

/** Whether closing this tab would lose a draft, of any world. */
export const holdsADraft = () => Object.keys(sessionStorage).some((it) => it.startsWith(KEY));

/**
 * @typedef {{file: string, line: number, message: string}} Remark
 * @typedef {{brain: string, value: string, index: number, numbers: Record<string, number>}} Bend
 */

export class Draft {
  basedOn = 0;
  /** The files of that version. @type {Record<string, string>} */
  texts = {};
  /** Those that have been changed. @type {Record<string, string>} */
  files = {};
  /** By file, where someone else changed the same lines, until the designer has chosen.
   * @type {Record<string, {lines: number[], mine: string, theirs: string}>} */
  clashes = {};
  /** What was last discarded, until something else is changed. @type {Partial<Draft> | null} */
  discarded = null;
  isApplying = false;
  /** @type {{mistakes: Remark[], warnings: Remark[], diff: string, can_write: boolean} | null} */
  verdict = null;
  /** By brain, as of the last check that passed. @type {Record<string, any[]>} */
  curves = {};
  /** Why it could not be checked. */
  problem = "";
  /** Curves that have been moved, and are not yet in the text. @type {Bend[]} */
  bends = [];
  #edits = 0;
  #checked = -1;
  #checking = Promise.resolve();
  #timer = 0;

  /** @param {string} world @param {AbortSignal} signal @param {() => void} changed */
  constructor(world, signal, changed) {
    this.key = KEY + world;
    this.signal = signal;
    this.changed = changed;
    Object.assign(this, JSON.parse(sessionStorage.getItem(this.key) ?? "{}"));
  }

  get isEmpty() {
    return !Object.keys(this.files).length && !this.bends.length;
  }

  get isChecked() {
    return this.#checked === this.#edits;
  }

  get isSound() {
    return this.isChecked && !this.verdict?.mistakes.length && !Object.keys(this.clashes).length;
  }

  /** @param {string} name @param {string} text */
  edit(name, text) {
    this.files = { ...this.files, [name]: text };
    this.#touch(SETTLES_MS);
  }

  /** @param {Bend} bend */
  bend(bend) {
    this.bends = [...this.bends, bend];
    this.#touch(0);
  }

  discard() {
    const { texts, files, clashes } = this;
    [this.files, this.clashes, this.bends] = [{}, {}, []];
    this.#touch(0);
    this.discarded = { texts, files, clashes };
  }

  bringBack() {
    Object.assign(this, this.discarded);
    this.#touch(0);
  }

  /** @param {string} name @param {"mine" | "theirs"} whose lines stand where the two clash */
  settle(name, whose) {
    const { [name]: clash, ...others } = this.clashes;
    if (whose === "theirs") this.files = { ...this.files, [name]: clash.theirs };
    this.clashes = others;
    this.#touch(0);
  }

  /** Resolves once it has been checked against the latest version, or could not be. */
  refresh() {
    this.#edits++;
    return this.#check();
  }

  /** @param {number} afterMs */
  #touch(afterMs) {
    this.#edits++;
    this.discarded = null;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), afterMs);
    this.#keep();
  }

  get #bases() {
    return Object.fromEntries(Object.entries(this.texts).filter(([name]) => name in this.files));
  }

  #keep() {
    const { files, clashes } = this;
    try {
      if (!Object.keys(files).length) sessionStorage.removeItem(this.key);
      else sessionStorage.setItem(this.key, JSON.stringify({ texts: this.#bases, files, clashes }));
    } catch {
      sessionStorage.setItem(this.key, "{}"); // too large to keep, but still worth a warning
    }
    if (!this.signal.aborted) this.changed();
  }

  #check() {
    this.#checking = this.#checking.then(async () => {
      while (!this.isChecked && !this.signal.aborted && (await this.#ask()));
    });
    return this.#checking;
  }

  /** @returns {Promise<boolean>} whether it is worth asking again at once */
  async #ask() {
    const [edits, [bend]] = [this.#edits, this.bends];
    const body = { files: this.files, bases: this.#bases, bend };
    const answer = await request("POST", "studio/draft", body, this.signal).catch((error) => {
      this.#timer = setTimeout(() => this.#check(), RETRY_MS);
      return { problem: error.message, isPassing: true };
    });
    if (edits !== this.#edits) return true;
    this.problem = answer.problem ?? "";
    if (!answer.isPassing) this.bends = this.bends.slice(1);
    if (!answer.problem) {
      Object.assign(this, { basedOn: answer.based_on, texts: answer.texts, files: answer.files });
      const clashes = Object.entries({ ...this.clashes, ...answer.clashes });
      this.clashes = Object.fromEntries(clashes.filter(([name]) => name in this.files));
      this.verdict = answer;
      this.curves = answer.curves ?? this.curves;
      if (!this.bends.length) this.#checked = edits;
    }
    this.#keep();
    return !answer.problem;
  }
}
