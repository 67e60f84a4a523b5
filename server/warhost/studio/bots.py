"""Parties of the SDK's own bots, which join as guests do, but over no socket."""

import asyncio
from collections import deque
from contextlib import suppress
from itertools import count

from warhost.core.errors import UserError
from warhost.directing.edits import Teleport
from warhost.shard.shard import Shard
from warhost.terrain.ground import are_walkable
from warhost_client.bots import ROLES, Bot, Fighter, Haunt
from warhost_client.player import Player, RefusedError
from warhost_protocol.messages import Close

MOST_PARTIES = 4  # they run beside the tick; `warhost crowd` is for more
ROAMS_M, TURN_S, READ_S, JOINS_WITHIN_S = 25, 0.5, 0.05, 10


class _Wire:
    """A session's link. What is sent is read later, so that no bot acts in the middle of a tick."""

    def __init__(self, shard: Shard, player: Player) -> None:
        self.player, self._frames = player, deque[tuple[bool, bytes]]()
        self.session = shard.connect(self, may_be_guest=True)
        player.interpolates = False
        player.connected(lambda data: self.session.receive(data.decode()))

    def read(self) -> None:
        while self._frames:
            is_text, data = self._frames.popleft()
            if not data:
                self.session.receive_pong()
            else:
                (self.player.receive_text if is_text else self.player.receive_snapshot)(data)

    def send_texts(self, messages: list[bytes]) -> None:
        self._frames += ((True, it) for it in messages)

    def send_binary(self, data: bytes) -> None:
        self._frames.append((False, data))

    def ping(self) -> None:
        self.send_binary(b"")

    def descriptor(self) -> None:
        return None

    def send_raw(self, data: bytes) -> None:
        raise AssertionError("only a link with a descriptor is sent whole frames")

    def close(self, code: int, reason: str) -> None:
        self.player.is_playing = False

    def is_backed_up(self) -> bool:
        return False


class Troupe:
    def __init__(self, shard: Shard) -> None:
        self._shard, self._numbers = shard, count(1)
        self._parties: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._parties)

    async def add_party(self, x: float, y: float) -> None:
        """It hunts round that spot until it is dismissed, or the shard stops."""
        if len(self) >= MOST_PARTIES:
            raise UserError(f"{MOST_PARTIES} parties are the most; `warhost crowd` brings more")
        if not are_walkable(self._shard.world.tables.terrain, x, y):
            raise UserError(f"nobody can stand at ({x:g}, {y:g})")
        arrived = asyncio.get_running_loop().create_future()
        party = asyncio.create_task(self._play(Haunt(hotspot=(x, y, ROAMS_M)), arrived))
        self._parties.add(party)
        party.add_done_callback(self._parties.discard)
        await asyncio.wait([party, arrived], return_when=asyncio.FIRST_COMPLETED)
        if party.done() and not party.cancelled():
            party.result()

    def dismiss(self) -> None:
        for party in self._parties:
            party.cancel()
        self._parties.clear()

    async def _play(self, haunt: Haunt, arrived: asyncio.Future[None]) -> None:
        shard, number = self._shard, next(self._numbers)
        catalogue, crew, wires = shard.board.stage.catalogue.entries, list[Bot](), list[_Wire]()
        for place, role in enumerate(ROLES):
            chosen = Fighter.choose_class(catalogue, place)
            player = Player(f"Bot {number} {role}", player_class=chosen, news=False)
            crew.append(Fighter(player, haunt, crew, number * len(ROLES) + place))
            wires.append(_Wire(shard, player))
        try:
            await self._bring_in(wires, haunt)
            arrived.set_result(None)
            with suppress(RefusedError):
                await _hunt(crew, wires)
        finally:
            for wire in wires:
                wire.session.close(Close.LEFT, "left")

    async def _bring_in(self, wires: list[_Wire], haunt: Haunt) -> None:
        try:
            async with asyncio.timeout(JOINS_WITHIN_S):
                while not all(it.player.is_playing for it in wires):
                    await _read(wires)
        except (RefusedError, TimeoutError) as error:
            raise UserError(
                f"the bots could not join: {str(error) or 'it took too long'}"
            ) from None
        assert haunt.hotspot
        avatars = (it.session.avatar for it in wires)  # a reload may have renumbered them just now
        self._shard.obey([Teleport(it.id, *haunt.hotspot[:2]) for it in avatars if it])


async def _read(wires: list[_Wire]) -> None:
    await asyncio.sleep(READ_S)
    for wire in wires:
        wire.read()


async def _hunt(crew: list[Bot], wires: list[_Wire]) -> None:
    while any(it.session.is_open for it in wires):
        for _ in range(round(TURN_S / READ_S)):
            await _read(wires)
        for bot in crew:
            if bot.player.is_playing:
                bot.act()
