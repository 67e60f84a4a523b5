/** A designer's unapplied edits. The server checks them, and lays them over anyone else's. */

import { request } from "../data/api.js";

const SETTLES_MS = 400;
const RETRY_MS = 2000;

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
  /** Where someone else changed the same lines. They stay until the designer has chosen.
   * @type {Remark[]} */
  clashes = [];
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
    this.key = `warhost-draft ${world}`;
    this.signal = signal;
    this.changed = changed;
    Object.assign(this, JSON.parse(sessionStorage.getItem(this.key) ?? "{}"));
    addEventListener("beforeunload", (event) => this.isEmpty || event.preventDefault(), { signal });
  }

  get isEmpty() {
    return !Object.keys(this.files).length && !this.bends.length;
  }

  get isChecked() {
    return this.#checked === this.#edits;
  }

  get isSound() {
    return this.isChecked && !this.verdict?.mistakes.length && !this.clashes.length;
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

  /** @param {string} [name] one file, or else all */
  discard(name) {
    /** @param {string} file */
    const isKept = (file) => name !== undefined && file !== name;
    this.files = Object.fromEntries(Object.entries(this.files).filter(([file]) => isKept(file)));
    this.clashes = this.clashes.filter(({ file }) => isKept(file));
    this.bends = [];
    this.#touch(0);
  }

  /** @param {string} name */
  keepMine(name) {
    this.clashes = this.clashes.filter(({ file }) => file !== name);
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
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), afterMs);
    this.#keep();
  }

  #keep() {
    const { basedOn, files, clashes } = this;
    try {
      sessionStorage.setItem(this.key, JSON.stringify({ basedOn, files, clashes }));
    } catch {
      // It is too large to outlast a reload, which the browser will warn of.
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
    const body = { based_on: this.basedOn, files: this.files, bend };
    const answer = await request("POST", "studio/draft", body, this.signal).catch((error) => {
      this.#timer = setTimeout(() => this.#check(), RETRY_MS);
      return { problem: error.message, isPassing: true };
    });
    if (edits !== this.#edits) return true;
    this.problem = answer.problem ?? "";
    if (!answer.isPassing) this.bends = this.bends.slice(1);
    if (!answer.problem) {
      Object.assign(this, { basedOn: answer.based_on, texts: answer.texts, files: answer.files });
      this.clashes = [...this.clashes, ...answer.clashes].filter(({ file }) => file in this.files);
      this.verdict = answer;
      this.curves = answer.curves ?? this.curves;
      if (!this.bends.length) this.#checked = edits;
    }
    this.#keep();
    return !answer.problem;
  }
}
