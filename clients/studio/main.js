/** Decides which screen is up: the token form, a notice, or the world. */

import { runFeed } from "./data/feed.js";
import { forgetToken, keepToken, keptToken, takeTokenFromLink } from "./data/token.js";
import { byId, setText } from "./panels/dom.js";
import { showConnection } from "./panels/header.js";
import { Studio } from "./studio.js";

const REFUSED = "The server did not accept that token. A generated one changes at each start.";

/** @type {Studio | undefined} */
let studio;
let feed = new AbortController();

/** @param {"gate" | "notice" | "studio"} screen */
function show(screen) {
  for (const id of ["gate", "notice", "studio"]) byId(id).hidden = id !== screen;
  byId("outage").hidden = true;
  showConnection(screen === "studio" ? "Live" : "");
  if (screen !== "studio") closeStudio();
}

function closeStudio() {
  studio?.close();
  studio = undefined;
}

/** @param {string} title @param {string} text */
function showNotice(title, text) {
  show("notice");
  setText(byId("notice-title"), title);
  setText(byId("notice-text"), text);
}

function askForToken(complaint = "") {
  forgetToken();
  show("gate");
  setText(byId("gate-error"), complaint);
  byId("token").focus();
}

/** @type {import("./data/feed.js").Host} */
const host = {
  connected(atlas) {
    // After a mere gap in the network, the camera and the news stay as they were.
    if (studio?.atlas.run !== atlas.run) closeStudio();
    show("studio");
    return (studio ??= new Studio(atlas));
  },
  disconnected(reason) {
    if (!studio) return showNotice("Waiting for the server", `${reason} Trying again…`);
    showConnection("Reconnecting");
    setText(byId("outage"), `${reason} This is the last picture it sent. Trying again…`);
    byId("outage").hidden = false;
  },
  refused: () => askForToken(REFUSED),
};

function start() {
  feed.abort();
  if (!keptToken()) return askForToken();
  showNotice("Loading", "Fetching the map and everyone on it…");
  feed = new AbortController();
  runFeed(host, feed.signal);
}

byId("gate").addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  keepToken(byId("token").value);
  byId("gate").reset();
  start();
});
// A fresh link pasted into this tab changes only the fragment, and loads nothing.
addEventListener("hashchange", () => takeTokenFromLink() && start());
takeTokenFromLink();
start();
