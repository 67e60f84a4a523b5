"""One player's connection, with a live mirror of what they can see."""

import json
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, Literal

from websockets.asyncio.client import ClientConnection, connect

from warhost_protocol.messages import Join, Message, Move, Stop, Use
from warhost_protocol.mirror import Entity, Mirror, Strike

KEPT = 200  # news items, barks, and errors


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
        self.news: deque[dict[str, Any]] = deque(maxlen=KEPT)
        self.barks: deque[dict[str, Any]] = deque(maxlen=KEPT)
        self.errors: deque[dict[str, Any]] = deque(maxlen=KEPT)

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
            if message["type"] == "news":
                self.news.append(message)
            elif message["type"] == "bark":
                self.barks.append(message)
            elif message["type"] == "error":
                self.errors.append(message)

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

    async def _send(self, message: Message) -> None:
        await self._socket.send(message.model_dump_json(exclude_none=True))


@asynccontextmanager
async def join(
    url: str,
    name: str | None = None,
    *,
    player_class: str | None = None,
    resume: str | None = None,
    format: Literal["json", "binary"] = "binary",
) -> AsyncIterator[Client]:
    """Join the shard at `url`, such as ws://127.0.0.1:8000/ws, and wait for the first view."""
    request = Join.model_validate(
        {"name": name, "class": player_class, "resume": resume, "format": format}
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
