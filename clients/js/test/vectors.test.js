import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Player } from "../src/index.js";

const file = process.env.VECTORS ?? new URL("../../../docs/vectors.json", import.meta.url);
const { cases } = JSON.parse(readFileSync(file, "utf8"));

for (const { name, frames, blocked, open, positions } of cases) {
  test(name, async () => {
    const player = new Player({ name: "Ada" });
    let latest;
    player.on("snapshot", (snapshot) => (latest = snapshot));
    for (const { text, binary, snapshot, view } of frames) {
      player.receive(
        text ?? Uint8Array.from(Buffer.from(binary.replaceAll(" ", ""), "hex")).buffer,
      );
      if (text) continue;
      assert.deepEqual(latest, snapshot);
      assert.deepEqual(
        [...player.entities.values()].sort((one, other) => one.id - other.id),
        view,
      );
    }
    await player.grid.ready;
    for (const cell of blocked) assert.equal(player.grid.isBlocked(...cell), true, `${cell}`);
    for (const cell of open) assert.equal(player.grid.isBlocked(...cell), false, `${cell}`);
    for (const { id, tick, x, y } of positions)
      assert.deepEqual(player.view.position(id, tick), { x, y });
  });
}
