import assert from "node:assert/strict";
import { test } from "node:test";

import { View } from "../src/index.js";

/** Someone walks a metre a tick. Returns where they are drawn, five times for each snapshot. */
function drawn(t, view, ticks) {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  return ticks.flatMap((tick, index) => {
    const walker = [{ id: 1, x: tick, y: 0 }];
    view.apply({ tick, leave: [], enter: index ? [] : walker, change: walker, cooldowns: {} });
    return Array.from({ length: 5 }, () => {
      now += 10;
      return view.position(1).x;
    });
  });
}

const from = (first, count) => Array.from({ length: count }, (_, index) => first + index);

test("through a pause nobody slides back, and after it they are soon drawn between snapshots", (t) => {
  const xs = drawn(t, new View(20), [...from(100, 20), ...Array(100).fill(119), ...from(120, 12)]);
  assert.deepEqual(
    xs,
    xs.toSorted((one, other) => one - other),
  );
  assert.deepEqual(new Set(xs.slice(5 * 23, 5 * 120)), new Set([119]));
  assert.equal(new Set(xs.slice(-5)).size, 5);
});

test("a pause does not push the past out", (t) => {
  const view = new View(20);
  drawn(t, view, [...from(100, 20), ...Array(100).fill(119)]);
  assert.deepEqual(view.position(1, 110.5), { x: 110.5, y: 0 });
});
