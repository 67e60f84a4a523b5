/** Says when the socket is lost, mended or gone for good. The SDK does the mending. */

import { byId, setText } from "../../panels/dom.js";
import { forget, stepOut } from "../joining/door.js";
import { troubleOf } from "../phrases.js";
import { showIf } from "./widgets.js";

const SILENCE_MS = 3000; // the SDK waits far longer before it gives a socket up

/** @param {import("../../../js/src/index.js").Client} client
 * @param {import("./chat.js").Chat} chat */
export function watchConnection(client, chat) {
  /** @type {"playing" | "lost" | "travelling" | "leaving"} */
  let state = "playing";
  let [id, silence] = [client.id, 0];
  /** @param {string} words */
  const say = (words) => {
    setText(byId("link"), words);
    showIf(byId("link"), words);
    byId("game").classList.toggle("adrift", words !== "");
  };

  client.on("disconnect", () => {
    clearTimeout(silence);
    if (state !== "playing") return;
    state = "lost";
    say("The connection was lost. Reconnecting…");
  });
  client.on("error", ({ code, shard }) => {
    if (code !== "moved" || state !== "playing") return;
    state = "travelling";
    say(`Travelling to ${shard}…`);
  });
  client.on("snapshot", () => {
    if (state === "leaving") return;
    if (state === "travelling") chat.note(`You have come to ${client.catalogue.world.name}.`);
    if (state === "lost") {
      chat.note(id === client.id ? "Reconnected." : "Reconnected, and entered the world afresh.");
    }
    [state, id] = ["playing", client.id];
    say("");
    clearTimeout(silence);
    silence = setTimeout(() => say("Waiting for the server…"), SILENCE_MS);
  });
  client.on("end", (why) => {
    clearTimeout(silence);
    if (state === "leaving") return;
    say("");
    setText(byId("ended-why"), troubleOf(why));
    byId("ended").showModal();
  });

  byId("ended").addEventListener("cancel", (/** @type {Event} */ event) => event.preventDefault());
  byId("rejoin").addEventListener("click", () => location.reload());
  byId("log-out").addEventListener("click", async () => {
    state = "leaving";
    say("Logging out…");
    forget();
    await stepOut(client);
    location.reload();
  });
}
