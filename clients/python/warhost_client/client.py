"""One player's connection, with a live mirror of what they can see."""

import json
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, Literal

from websockets.asyncio.client import ClientConnection, connect

from warhost_protocol.messages import Join, Message, Move, Party, Quest, Stop, Talk, Use
from warhost_protocol.mirror import Entity, Mirror, Strike

KEPT = 200  # news items, gaps, barks, and errors

Data = dict[str, Any]


class RefusedError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Client:
    """Its view changes only inside `update` and `until`, so keep calling one of them."""

    def __init__(self, socket: ClientConnection, welcome: dict[str, Any]) -> None:
        self._socket, self._mirror = socket, Mirror(welcome)
        self.welcome = welcome
        self.id: int = welcome["id"]
        self.tick: int = welcome["tick"]
        self.energy = 1.0  # as a share of the full
        self.entities: dict[int, Entity] = {}
        self.strikes: list[Strike] = []  # in the latest snapshot
        self.news: deque[Data] = deque(maxlen=KEPT)
        self.gaps: deque[Data] = deque(maxlen=KEPT)  # in the news
        self.told: Data | None = None  # the answer to the latest `talk`
        self.quests: dict[int, Data] = {it["id"]: it for it in welcome["quests"]}
        self.purse: dict[str, int] = welcome["purse"]
        self.reputation: dict[str, int] = welcome["reputation"]
        self.party: Data = welcome["party"]
        self.barks: deque[Data] = deque(maxlen=KEPT)
        self.errors: deque[Data] = deque(maxlen=KEPT)

    @property
    def me(self) -> Entity:
        return self.entities[self.id]

    def enemies(self) -> list[Entity]:
        """The living enemies in view, nearest first."""
        hostile, me = self.welcome["enemies"], self.me
        found = [it for it in self.entities.values() if it["faction"] in hostile and it["health"]]
        return sorted(found, key=lambda it: (it["x"] - me["x"]) ** 2 + (it["y"] - me["y"]) ** 2)

    async def update(self) -> None:
        """Read up to and including the next snapshot."""
        while True:
            data = await self._socket.recv()
            message: Any = self._mirror.apply(data) if isinstance(data, bytes) else json.loads(data)
            if message["type"] == "snapshot":
                self.tick, self.strikes = message["tick"], message["strikes"]
                self.energy = message["energy"]
                self.entities = {entity["id"]: entity for entity in message["entities"]}
                return
            self._note(message)

    def _note(self, message: Data) -> None:
        kept = {"news": self.news, "gap": self.gaps, "bark": self.barks, "error": self.errors}
        match message["type"]:
            case kind if kind in kept:
                kept[kind].append(message)
            case "told":
                self.told = message
            case "party":
                self.party = message
            case "marker":
                self.quests[message["id"]] |= message
            case "quest":
                self.quests[message["id"]] = message
                self.purse = message.get("purse", self.purse)
                self.reputation = message.get("reputation", self.reputation)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self.update()

    async def move(self, x: float, y: float) -> None:
        await self._send(Move(x=x, y=y))

    async def stop(self) -> None:
        await self._send(Stop())

    async def use(self, target: int | None, ability: str | None = None) -> None:
        """Close on an enemy or ally, or None for oneself, and keep striking or healing them.

        A special ability is used once, and then whatever came before goes on.
        """
        await self._send(Use(target=target, ability=ability))

    async def talk(self, giver: str) -> None:
        """The answer comes to `told`."""
        self.told = None
        await self._send(Talk(giver=giver))

    async def accept(self, quest: int) -> None:
        await self._send(Quest(do="accept", id=quest))

    async def abandon(self, quest: int) -> None:
        await self._send(Quest(do="abandon", id=quest))

    async def invite(self, player: int) -> None:
        await self._send(Party(do="invite", player=player))

    async def join_party(self, inviter: int) -> None:
        await self._send(Party(do="join", player=inviter))

    async def leave_party(self) -> None:
        await self._send(Party(do="leave"))

    async def _send(self, message: Message) -> None:
        await self._socket.send(message.model_dump_json(exclude_none=True))


@asynccontextmanager
async def join(
    url: str,
    name: str | None = None,
    *,
    player_class: str | None = None,
    resume: str | None = None,
    news: bool = True,
    news_after: int | None = None,
    history: str | None = None,
    format: Literal["json", "binary"] = "binary",
) -> AsyncIterator[Client]:
    """Join the shard at `url`, such as ws://127.0.0.1:8000/ws, and wait for the first view."""
    request = Join.model_validate(
        {"name": name, "class": player_class, "resume": resume, "format": format}
        | {"news": news, "news_after": news_after, "history": history}
    )
    # With a bounded queue, unread snapshots would hide the server's answer to our close.
    async with connect(url, compression=None, proxy=None, max_queue=None) as socket:
        await socket.send(request.model_dump_json(exclude_none=True, by_alias=True))
        answer = json.loads(await socket.recv())
        if answer["type"] == "error":
            raise RefusedError(answer["code"], answer["message"])
        client = Client(socket, answer)
        await client.update()
        yield client
