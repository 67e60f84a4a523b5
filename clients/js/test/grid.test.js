import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Grid } from "../src/grid.js";

const line = (bits) => ({ y: 0, data: deflateSync(Uint8Array.of(bits)).toString("base64") });

test("safe cells are kept apart from blocked ones", async () => {
  const grid = new Grid(3, 1);
  grid.add({ type: "grid", ...line(0b001) });
  grid.add({ type: "safe", ...line(0b010) });
  await grid.ready;
  const xs = [0, 1, 2, 3];
  assert.deepEqual(
    xs.filter((x) => grid.isBlocked(x, 0)),
    [0, 3],
  );
  assert.deepEqual(
    xs.filter((x) => grid.isSafe(x, 0)),
    [1],
  );
});
