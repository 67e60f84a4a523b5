/** Reads frames as JSON, and prints the microseconds that each took in each of so many passes. */

import { json } from "node:stream/consumers";
import { Player } from "../../clients/js/src/index.js";

const sent = await json(process.stdin);
const frames = sent.map((it) => (typeof it === "string" ? it : Uint8Array.from(it).buffer));

function pass() {
  const player = new Player({ name: "Ada" });
  return frames.map((frame) => {
    const began = performance.now();
    player.receive(frame);
    return 1000 * (performance.now() - began);
  });
}

console.log(JSON.stringify(Array.from({ length: Number(process.argv[2]) }, pass)));
