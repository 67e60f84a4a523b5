/** The content's versions: what each changed, and the way back to it. */

import { request } from "../data/api.js";
import { render } from "../panels/morph.js";
import { aside, box, button, keyed, row } from "../panels/parts.js";
import { diffOf } from "./diff.js";

const MOST_LISTED = 30;
const CAUSES = /** @type {Record<string, string>} */ ({
  files: "From the files",
  api: "Edited here, or through the API",
});

export class VersionsView {
  root = box("div", "panel");
  /** @type {any} */
  #listing = null;
  /** @type {{number: number, diff: string} | null} */
  #opened = null;

  /** @param {import("../studio.js").Studio} studio @param {(answer: any) => void} applied */
  constructor(studio, applied) {
    this.studio = studio;
    this.applied = applied;
  }

  async refresh() {
    this.#listing = await request("GET", "content", undefined, this.studio.signal).catch(
      () => this.#listing,
    );
    this.draw();
  }

  /** @param {number} number @param {number} before */
  async #open(number, before) {
    const isOpen = this.#opened?.number === number;
    const diff =
      !isOpen && (await this.studio.command("GET", `content/${before}/diff/${number}`, undefined));
    this.#opened = diff ? { number, diff } : null;
    this.draw();
  }

  /** @param {number} number @param {number} latest */
  async #rollBack(number, latest) {
    const answer = await this.studio.command("POST", `content/${number}/rollback`, {
      based_on: latest,
      write: true,
    });
    if (answer) this.applied(answer);
  }

  draw() {
    if (!this.#listing) return render(this.root, aside("Fetching the versions…"));
    const { versions, running, refused } = this.#listing;
    const latest = versions.at(-1);
    const entries = versions.map(
      (/** @type {any} */ { number, cause, time, digest }, /** @type {number} */ at) => {
        const when = new Date(1000 * time).toLocaleString(undefined, {
          dateStyle: "medium",
          timeStyle: "medium",
        });
        const state = digest === running ? "running" : "not yet running";
        return keyed(
          number,
          box(
            "section",
            "",
            row(
              box(
                "span",
                "lines",
                box("strong", "", `Version ${number}`, number === latest.number && ` (${state})`),
                box(
                  "span",
                  "aside",
                  `${CAUSES[cause] ?? cause.replace("rollback", "Rolled back")}, ${when}`,
                ),
              ),
              at > 0 &&
                button("Changes", () => this.#open(number, versions[at - 1].number), {
                  className: "small",
                  ariaLabel: `Changes in version ${number}`,
                }),
              digest !== latest.digest &&
                keyed(
                  "back",
                  button("Roll back", () => this.#rollBack(number, latest.number), {
                    className: "small",
                    ariaLabel: `Roll back to version ${number}`,
                  }),
                ),
            ),
            this.#opened?.number === number && diffOf(this.#opened?.diff ?? ""),
          ),
        );
      },
    );
    render(
      this.root,
      refused.length > 0 &&
        box("p", "bad", `The files as they were last saved are refused: ${refused[0].message}`),
      aside(
        "Rolling back makes a new version with the old content. What has happened in the world stays so.",
      ),
      ...entries.slice(-MOST_LISTED).reverse(),
    );
  }
}
