/** The ways into the world, and what this tab remembers so that a reload comes back to it. */

import { join, lookIn } from "../../../js/src/index.js";

/**
 * @import {Client} from "../../../js/src/index.js"
 * @typedef {{name?: string, token?: string, playerClass?: string}} Who
 */

const KEY = "warhost-player";
const SOCKET = new URL("ws", location.href).href.replace(/^http/, "ws");

/** Take the token out of the link, where it could be bookmarked or shared by accident. */
export function takeTokenFromLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) history.replaceState(null, "", location.pathname + location.search);
  return token?.trim() ?? "";
}

/** @param {Who} who */
export const enter = (who) => join(SOCKET, { ...who, scenery: true });

export const knock = () => lookIn(SOCKET);

/** Log out, and wait until the server has taken it in. @param {Client} client */
export async function stepOut(client) {
  if (client.send({ type: "leave" })) await client.next("disconnect").catch(() => {});
  client.close();
}

/** @param {Client} client */
export function remember(client) {
  const keep = () => {
    const { name, token, playerClass, resume } = client.who;
    sessionStorage.setItem(KEY, JSON.stringify({ name, token, playerClass, resume }));
  };
  client.on("welcome", keep);
  keep();
}

export const forget = () => sessionStorage.removeItem(KEY);

/** @returns {Who & {resume?: string}} */
export const remembered = () => JSON.parse(sessionStorage.getItem(KEY) ?? "{}");

/** The player that this tab had, if they are still in the world. */
export async function comeBack() {
  const { resume, ...who } = remembered();
  const client = resume ? await join(SOCKET, { resume, scenery: true }).catch(() => null) : null;
  if (client) Object.assign(client.who, who);
  return client;
}
