"""Serves a world, and calls all that a running shard offers."""

import asyncio
import json
import sys
import time
from collections import defaultdict
from dataclasses import asdict, replace
from typing import Any

from websockets.asyncio.client import connect

from benchmarks.interfaces.commands import seconds_of
from benchmarks.interfaces.decoding import Recorder, time_decoding
from benchmarks.interfaces.messages import inputs_of, send
from benchmarks.interfaces.routes import LOOK, Call, Cast, calls_about
from benchmarks.interfaces.timings import Timings, require_all
from benchmarks.interfaces.worlds import World
from benchmarks.processes import ShardProcess
from warhost.content.reading import WORLD_FILE
from warhost.core.schema import TICK_S
from warhost_client import Client

PROBED = sys.executable, "-m", f"{__package__}.probed"
PLAYED_TICKS = 40
WORKING = "working out the map's regions"
CROWD = "--users", 10, "--spawn-rate", 100, "--warm-up", 0, "--run-time", 1, "--processes", 1


def visit(world: World) -> dict[str, Timings]:
    """By kind of interface. The world stands still, but for the calls that need it to run."""
    options = world.folder, "--seed", world.seed, "--data", world.data, "--no-watch"
    with ShardProcess(world.folder / "run", *options, program=PROBED) as shard:
        shard.ask("PATCH", "/clock", {"paused": True})
        visitor = _Visitor(shard, world)
        asyncio.run(visitor.play())
        visitor.administer()
        shard.process.terminate()
        shard.process.wait()
    return dict(visitor.timings)


class _Visitor:
    def __init__(self, shard: ShardProcess, world: World) -> None:
        self._shard, self._world = shard, world
        self.timings: dict[str, Timings] = defaultdict(dict)
        self.timings["commands_s"]["serve"] = self._probe()["ready_s"]

    def _probe(self) -> Any:
        return self._shard.api.get("/probe").json()

    def _captain(self) -> Any:
        """One of the latest spawns', which is in the battle if there is one."""
        return self._shard.ask("GET", "/npcs", archetype="captain", limit=200)["npcs"][-1]

    def _put(self, player: int, beside: dict[str, Any]) -> None:
        spot = {"x": beside["x"], "y": beside["y"]}
        self._shard.ask("POST", f"/bodies/{player}/teleport", spot)

    async def _note_message(self, name: str) -> None:
        await asyncio.sleep(TICK_S)
        self.timings["message_holds_ms"][name] = self._probe()["held_ms"]

    async def play(self) -> None:
        watcher, player = Recorder(self._shard.ws, "Wen"), Client(self._shard.ws, "Pia")
        await watcher.connect()
        self._put(watcher.id, self._captain())
        await asyncio.to_thread(self._shard.ask, "POST", "/clock/step", {"ticks": PLAYED_TICKS})
        frames = list(watcher.frames)
        watcher.close()
        self._probe()
        async with connect(self._shard.ws, proxy=None, max_queue=None) as socket:
            join = {"type": "join", "name": "Jo", "scenery": True}
            await socket.send(json.dumps(join))
            friend = json.loads(await socket.recv())["id"]
            while json.loads(await socket.recv())["type"] != "snapshot":
                pass
            await self._note_message("join as JSON")
            await player.connect()
            await self._note_message("join")
            giver, start = player.catalogue["givers"][0], (player.me["x"], player.me["y"])
            self._put(player.id, giver)
            self._put(friend, giver)
            self._probe()
            for kind, fields in inputs_of(giver["name"], friend, start).items():
                await send(player, kind, fields)
                await self._note_message(kind)
        self.timings |= time_decoding(frames)

    def _cast(self) -> Cast:
        war, captain = self._shard.ask("GET", "/war"), self._captain()
        faction, realm = next(it for it in war["factions"].items() if it[1]["economy"])
        goal = {"goal": "defend", "at": realm["camps"][0]}
        return Cast(
            captain["id"],
            captain["squad"],
            captain["x"],
            captain["y"],
            faction,
            self._shard.ask("POST", f"/factions/{faction}/goals", goal)["ids"][0],
            realm["camps"][0],
            (self._world.folder / WORLD_FILE).read_text(),
        )

    def administer(self) -> None:
        calls = calls_about(cast := self._cast())
        require_all("routes", self._probe()["routes"], (it.route for it in calls))
        for call in calls:
            if call.needs_ticks:
                self._shard.ask("PATCH", "/clock", {"paused": False})
            self._probe()
            began = time.perf_counter()
            self._make(call, cast)
            self.timings["route_answers_ms"][call.name] = 1000 * (time.perf_counter() - began)
            self.timings["route_holds_ms"][call.name] = self._probe()["held_ms"]
            if call.needs_ticks:
                self._shard.ask("PATCH", "/clock", {"paused": True})
                cast = replace(cast, entity=self._captain()["id"])  # the first may have died
        self.timings["commands_s"]["crowd"] = seconds_of("crowd", self._shard.ws, *CROWD)

    def _make(self, call: Call, cast: Cast) -> None:
        method, path = call.route.format(**asdict(cast)).split(" ", 1)
        while True:
            answer = self._shard.api.request(method, path, json=call.body, params=call.query)
            if call.route != LOOK or WORKING not in answer.text:
                break
            time.sleep(TICK_S)
        if answer.is_error or ("/studio/" in path and '"problem":"' in answer.text):
            raise RuntimeError(f"{call.name} was refused: {answer.text[:500]}")
