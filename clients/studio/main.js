/** Decides which screen is up: the token form, a notice, or the world. */

import { Refused } from "./data/api.js";
import { forgetToken, keepToken, keptToken, takeTokenFromLink } from "./data/token.js";
import { byId, setText } from "./panels/dom.js";
import { showConnection } from "./panels/header.js";
import { Studio } from "./studio.js";
import { holdsADraft } from "./tuning/draft.js";

const REFUSED = "The server did not accept that token. A generated one changes at each start.";

/** @type {Studio | undefined} */
let studio;

/** @param {"gate" | "notice" | "studio"} screen */
function show(screen) {
  for (const id of ["gate", "notice", "studio"]) byId(id).hidden = id !== screen;
}

/** @param {string} title @param {string} text */
function showNotice(title, text) {
  show("notice");
  setText(byId("notice-title"), title);
  setText(byId("notice-text"), text);
}

function askForToken(complaint = "") {
  forgetToken();
  studio?.close();
  show("gate");
  setText(byId("gate-error"), complaint);
  byId("token").focus();
}

/** @param {Error | null} error null once it is in touch */
function showLink(error) {
  if (error instanceof Refused) return askForToken(REFUSED);
  if (error && !studio?.atlas)
    return showNotice("Waiting for the server", `${error.message} Trying again…`);
  show("studio");
  showConnection(error ? "Reconnecting" : "Live");
  byId("outage").hidden = !error;
  if (error) setText(byId("outage"), `${error.message} This is its last picture. Trying again…`);
}

function start() {
  if (!keptToken()) return askForToken();
  studio?.close();
  showNotice("Loading", "Fetching the map and everyone on it…");
  studio = new Studio(showLink);
}

byId("gate").addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  keepToken(byId("token").value);
  byId("gate").reset();
  start();
});
// A fresh link pasted into this tab changes only the fragment, and loads nothing.
addEventListener("hashchange", () => takeTokenFromLink() && start());
addEventListener("beforeunload", (event) => holdsADraft() && event.preventDefault());
takeTokenFromLink();
start();
