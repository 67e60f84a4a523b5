"""Bots that play for rewards, and keep their own account of all that they were told is done."""

import asyncio
import json
import random
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import httpx2

from benchmarks.processes import SECRET, ShardProcess
from warhost_client import Client
from warhost_protocol.tokens import secret_key, sign

TAMPERED = (sys.executable, "-P", Path(__file__).with_name("tampered.py"))
TURN_S = 0.25

Data = dict[str, Any]


def errand_yard(folder: Path, **more: object) -> Path:
    """A world with a quest every two seconds, and no end of things to kill."""
    errand: Data = {"on": ["marching", "fighting", "wiped_out", "home", "gathered"], "aim": "scout"}
    errand |= {"radius": 200, "takes": 1, "offered_for": "8s", "title": "Look", "text": "Go"}
    quests = {
        f"errand_{n}": errand | {"reward": {"gold": 1 + n}, "reputation": 1} for n in range(40)
    }
    spots = {"Fort": [30, 30], "Camp": [60, 30], "Far": [110, 30], "Dock": [30, 10]}
    world = {
        "id": "yard",
        "params": {"hardiness": 40},
        "map": {"width": 120, "height": 60},
        "landmarks": {name: {"at": it} for name, it in spots.items()}
        | {
            f"To {it}": {"at": [10, y], "radius": 2, "portal": {"shard": it, "at": "Dock"}}
            for it, y in (("north", 20), ("south", 40))
        },
        "players": {"start": "Fort"},
        "factions": {
            "town": {"allied_with": "players"},
            "orcs": {"hostile_to": ["players", "town"]},
        },
        "archetypes": {
            "orc": {"extends": "soldier", "health": "$(hardiness)", "brain": "fearless"},
            "crier": {"health": 1e6, "sight": 100},
            "adventurer": {"health": 1e5, "stats": {"rank": 0}},
        },
        "spawns": [
            {
                "faction": "orcs",
                "at": "Camp",
                "count": 3,
                "squad": {"orc": 3},
                "respawn": 4,
                "patrol": ["Fort", "Far"],
            }
        ],
        "voices": {"herald": {"pause": 2, "repeat_after": 5}},
        "quests": quests,
        "givers": {
            "Crier": {"faction": "town", "at": "Fort", "earshot": 200, "quests": list(quests)}
        },
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "world.yaml").write_text(json.dumps(world | more, indent=1))
    return folder


def token_for(name: str) -> str:
    return sign(secret_key(SECRET), f"account of {name}", name, None, 86400)


class Witness:
    """One bot, and what it has been told."""

    def __init__(self, url: str, name: str) -> None:
        self.name, self._url = name, url
        self.accepted: set[int] = set()
        self.rewards: dict[int, int] = {}  # gold, by quest
        self.ended: set[int] = set()
        self.news: dict[int, str] = {}
        self.gold = self.rank = 0
        self.lost: set[str] = set()
        self.doubled: set[str] = set()
        self.start_afresh()

    def start_afresh(self) -> None:
        """With a client that knows nothing, and has yet to connect."""
        self.client = Client(self._url, token=token_for(self.name), reconnect_for=600)
        self.client.interpolates = False
        for event in ("welcome", "quest", "news", "told"):
            self.client.on(event, getattr(self, f"_on_{event}"))

    @property
    def latest_tick(self) -> int:
        return self.client.tick

    @property
    def rank_due(self) -> int:
        """The least that a welcome may show."""
        return self.rank

    def _on_welcome(self, welcome: Data) -> None:
        listed = {it["id"]: it for it in welcome["quests"]}
        self.lost |= {
            f"{self.name}'s quest {it}" for it in self.accepted - self.ended - listed.keys()
        }
        if (gold := welcome["purse"].get("gold", 0)) < self.gold:
            self.lost.add(f"{self.name}'s purse of {self.gold}")
        if welcome["sheet"]["stats"].get("rank", 0) < self.rank_due:
            self.lost.add(f"{self.name}'s rank {self.rank_due}")
        self.gold = gold
        for entry in listed.values():
            if entry["status"] == "active" and entry["id"] in self.ended:
                self.lost.add(f"the end of {self.name}'s quest {entry['id']}")
            self._note(entry)

    def _on_quest(self, entry: Data) -> None:
        if entry["status"] == "completed" and entry["id"] in self.rewards:
            self.doubled.add(f"{self.name}'s reward {entry['id']}")
        self.gold = entry.get("purse", {}).get("gold", self.gold)
        self._note(entry)

    def _note(self, entry: Data) -> None:
        (self.accepted if entry["status"] == "active" else self.ended).add(entry["id"])
        if entry["status"] == "completed":
            self.rewards[entry["id"]] = entry["reward"].get("gold", 0)

    def _on_news(self, item: Data) -> None:
        if self.news.setdefault(item["seq"], item["text"]) != item["text"]:
            self.lost.add(f"news {item['seq']}")

    def _on_told(self, told: Data) -> None:
        for offer in told["offers"]:
            self.client.accept(offer["id"])

    async def play(self) -> None:
        client = self.client
        while True:
            await asyncio.sleep(TURN_S * random.uniform(0.5, 1.5))
            if client.is_playing:
                client.talk("Crier")
                for enemy in client.enemies(most=1):
                    client.use(enemy["id"])


class Ledger:
    """Inside an `async with`, its bots play and a backend promotes them."""

    def __init__(self, shard: ShardProcess, bots: int) -> None:
        self.shard, self.witnesses = shard, [Witness(shard.ws, f"Bot {n}") for n in range(bots)]
        self.promotions: set[tuple[str, int]] = set()
        self.events: dict[str, Data] = {}  # as a backend read them on the way

    async def __aenter__(self) -> Self:
        await asyncio.gather(*(it.client.connect() for it in self.witnesses))
        jobs = self._promote(), self._follow(), *(it.play() for it in self.witnesses)
        self._tasks = list(map(asyncio.create_task, jobs))
        return self

    async def __aexit__(self, *_: object) -> None:
        self._stop()
        for witness in self.witnesses:
            witness.client.close()

    def _stop(self) -> None:
        for task in self._tasks:
            if task.done() and not task.cancelled():
                task.result()
            task.cancel()

    async def _ask(self, *arguments: Any, **params: Any) -> Any:
        await asyncio.sleep(TURN_S)
        with suppress(httpx2.TransportError, RuntimeError):
            return await asyncio.to_thread(self.shard.ask, *arguments, **params)

    async def _promote(self) -> None:
        for rank in range(1, 10**9):
            witness = random.choice(self.witnesses)
            kit = {"account": f"account of {witness.name}", "character": witness.name}
            if await self._ask("PUT", "/character", kit | {"stats": {"rank": rank}}):
                witness.rank = rank
                self.promotions.add((witness.name, rank))

    async def _follow(self) -> None:
        cursor = ""
        while True:
            if page := await self._ask("GET", "/events", after=cursor):
                self.events |= {it["id"]: it for it in page["events"]}
                cursor = page["after"]

    @property
    def acknowledgements(self) -> int:
        """To players, and to the backend for its edits. An item of news counts once."""
        news = {seq for it in self.witnesses for seq in it.news}
        quests = sum(len(it.accepted) + len(it.rewards) for it in self.witnesses)
        return quests + len(news) + len(self.promotions)

    @property
    def latest_tick(self) -> int:
        return max(it.latest_tick for it in self.witnesses)

    async def all_playing(self) -> None:
        for witness in self.witnesses:
            await witness.client.next("snapshot")

    async def audit(self) -> tuple[set[str], set[str]]:
        """What was acknowledged and is lost, and what was granted twice. The bots stop playing."""
        await self.all_playing()
        self._stop()
        await asyncio.sleep(3)  # for the last quests to end
        return self._reconcile({it["id"]: it for it in self.shard.events()})

    def _reconcile(self, events: dict[str, Data]) -> tuple[set[str], set[str]]:
        granted = [it for it in events.values() if it["kind"] == "reward"]
        counts = Counter((it["character"], it["quest"]) for it in granted)
        doubled = {f"{name}'s reward {quest}" for (name, quest), it in counts.items() if it > 1}
        lost = {f"event {key}" for key, it in self.events.items() if events.get(key) != it}
        outfits = (it["asked"] for it in events.values() if it.get("action") == "outfit")
        audited = {(it["character"], it["stats"]["rank"]) for it in outfits}
        lost |= {f"{name}'s rank {rank}" for name, rank in self.promotions - audited}
        feed, oldest = self._feed()
        for witness in self.witnesses:
            name = witness.name
            kept = self.shard.ask("GET", "/character", account=f"account of {name}", character=name)
            owed = sum(it["reward"].get("gold", 0) for it in granted if it["character"] == name)
            if (gold := kept["purse"].get("gold", 0)) != owed:
                (lost if gold < owed else doubled).add(f"{name}'s purse of {gold}, for {owed}")
            if kept["stats"].get("rank", 0) < witness.rank:
                lost.add(f"{name}'s rank {witness.rank}")
            lost |= {f"{name}'s reward {it}" for it in witness.rewards if (name, it) not in counts}
            told = ((seq, it) for seq, it in witness.news.items() if seq >= oldest)
            lost |= {f"news {seq}" for seq, it in told if feed.get(seq) != it} | witness.lost
            doubled |= witness.doubled
        return lost, doubled

    def _feed(self) -> tuple[dict[int, str], int]:
        feed: dict[int, str] = {}
        page: Data = {"after": 0, "more": True}
        while page["more"]:
            page = self.shard.ask("GET", "/news", after=page["after"], limit=200)
            feed |= {it["seq"]: it["text"] for it in page["news"]}
        return feed, min(feed) if len(feed) >= 1000 else 1
