/** Finding the way between shards, against sockets that follow a script. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { join } from "../src/index.js";

const file = process.env.VECTORS ?? new URL("../../../docs/vectors.json", import.meta.url);
const { frames } = JSON.parse(readFileSync(file, "utf8")).cases[0];
const opening = frames.slice(0, frames.findIndex((it) => it.binary) + 1).map(({ text, binary }) => {
  return text
    ? JSON.parse(text)
    : Uint8Array.from(Buffer.from(binary.replaceAll(" ", ""), "hex")).buffer;
});

const seat = (shard, doors = []) =>
  opening.map((it) => (it.type === "welcome" ? { ...it, shard, doors } : it));
const refusal = (code, more) => ({ type: "error", code, message: code, seq: null, ...more });
const moved = (url, shard) => refusal("moved", { url, shard });

/** Each join is answered with the next list of messages. Returns the sockets, as they are opened. */
function script(...answers) {
  const sockets = [];
  globalThis.WebSocket = class {
    constructor(url) {
      this.url = url;
      sockets.push(this);
      setImmediate(() => this.onopen?.());
    }
    send(text) {
      this.join = JSON.parse(text);
      setImmediate(() => {
        for (const message of answers.shift()) this.tell(message);
      });
    }
    tell(message) {
      this.onmessage?.({ data: message.type ? JSON.stringify(message) : message });
    }
    close() {}
  };
  return sockets;
}

async function joined(t, url, options) {
  const client = await join(url, { name: "Ada", ...options });
  t.after(() => client.close());
  return client;
}

test("a closed portal before the first snapshot is no refusal to join", async (t) => {
  script(seat("north").toSpliced(-1, 0, refusal("portal_closed")));
  assert.equal((await joined(t, "ws://north/ws")).welcome.shard, "north");
});

test("a join that is moved goes on with its party", async (t) => {
  const sockets = script([moved("ws://south/ws", "south")], seat("south"));
  const ada = await joined(t, "ws://north/any", { party: "friends" });
  assert.equal(ada.url, "ws://south/ws");
  assert.deepEqual(
    sockets.map((it) => it.join.party),
    ["friends", "friends"],
  );
});

test("shards that point to each other are given up", async () => {
  const sockets = script(...Array(9).fill([moved("ws://south/ws", "south")]));
  await assert.rejects(join("ws://north/ws", { name: "Ada" }), /keep pointing/);
  assert.equal(sockets.length, 4);
});

test("it is never moved off an encrypted socket", async () => {
  const sockets = script([moved("wss://south/ws", "south")], [moved("ws://east/ws", "east")]);
  await assert.rejects(join("ws://north/ws", { name: "Ada" }), /not a wss/);
  assert.equal(sockets.length, 2);
});

test("a lost socket is tried at encrypted doors and the first URL, while they are unavailable", async (t) => {
  const closed = [refusal("unavailable")];
  const doors = ["ws://plain/ws", "wss://standby/ws"];
  const sockets = script(
    [moved("wss://north/ws", "north")],
    seat("north", doors),
    closed,
    closed,
    closed,
    seat("north"),
  );
  const ada = await joined(t, "wss://first/any");
  sockets[1].onclose({ code: 1006 });
  await ada.next("snapshot");
  assert.deepEqual(
    sockets.slice(2).map((it) => new URL(it.url).host),
    ["north", "standby", "first", "north"],
  );
});

for (const [shard, cursor] of [
  ["north", 7],
  ["south", undefined],
]) {
  test(`moved from north to ${shard} while playing, its news cursor is ${cursor}`, async (t) => {
    const sockets = script(seat("north"), seat(shard));
    const ada = await joined(t, "ws://north/ws", { reconnectFor: 0 });
    sockets[0].tell({ type: "news", seq: 7 });
    sockets[0].tell(moved("ws://other/ws", shard));
    await ada.next("snapshot");
    const { url, join } = sockets[1];
    assert.deepEqual(
      [url, join.resume, join.news_after],
      ["ws://other/ws", ada.welcome.resume, cursor],
    );
  });
}

test("a welcome with a new id and no catalogue starts the view afresh", async (t) => {
  const sockets = script(seat("north"));
  const ada = await joined(t, "ws://north/ws");
  const [before, ids, left] = [ada.view, [...ada.entities.keys()], []];
  const id = ids.find((it) => it !== ada.id);
  ada.on("leave", (it) => left.push(it));
  sockets[0].tell({ ...ada.welcome, id });
  sockets[0].tell(opening.at(-1));
  assert.notEqual(ada.view, before);
  assert.deepEqual([ada.me.id, left], [id, ids]);
});
