"""The same bots as Locust users. Import it only from a locustfile: Locust patches the process."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, ClassVar

from locust import User, constant, task
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from warhost_client.bots import Bot, Fighter, Haunt
from warhost_client.crowd.running import socket_url
from warhost_client.crowd.samples import Unanswered
from warhost_client.player import Data, Player, RefusedError
from warhost_protocol.messages import JOIN_WITHIN_S
from warhost_protocol.tokens import secret_key, sign

SILENCE_S = 30
TOKEN_LASTS_S = 600


class _TimedPlayer(Player):
    def __init__(self, name: str, **who: Any) -> None:
        super().__init__(name, **who)
        self.unanswered, self.turn_due = Unanswered(), 0.0

    def send(self, kind: str, **fields: object) -> int | None:
        if seq := super().send(kind, **fields):
            self.unanswered.inputs.append((seq, self.turn_due))
        return seq


class WarhostUser(User):
    """Reports each `join` and `input` as a request, timed from when it was due."""

    abstract = True
    wait_time = constant(1)  # before it joins again, if its socket is lost

    bot: ClassVar[type[Bot]] = Fighter
    haunt: ClassVar[Haunt] = Haunt()
    input_rate: ClassVar[float] = 2

    _catalogues: ClassVar[dict[str, Data]] = {}  # by URL
    _crews: ClassVar[dict[type, list[Bot]]] = {}  # the one that is filling, for each class of user

    def token(self, name: str, player_class: str | None) -> str | None:
        """Override it to ask your own login service."""
        secret = os.environ.get("WARHOST_TOKEN_SECRET", "").strip()
        return sign(secret_key(secret), name, name, player_class, TOKEN_LASTS_S) if secret else None

    @task
    def play(self) -> None:
        url, stage = socket_url(self.host or ""), "join"
        try:
            bot, player = self._enlist(url)
            due = monotonic()
            with _playing(url, player) as socket:
                self._tell("join", monotonic() - due)
                stage = "socket"
                self._take_turns(bot, player, socket)
        except (OSError, WebSocketException, RefusedError) as error:
            self._tell(stage, None, error)

    def _newcomer(self, player_class: str | None) -> _TimedPlayer:
        name = f"Bot {secrets.token_hex(6)}"  # other machines are making them too
        return _TimedPlayer(name, token=self.token(name, player_class), player_class=player_class)

    def _enlist(self, url: str) -> tuple[Bot, _TimedPlayer]:
        if url not in self._catalogues:
            with _playing(url, scout := self._newcomer(None)):
                self._catalogues[url] = scout.catalogue
        crew = self._crews.setdefault(type(self), [])
        if len(crew) >= self.bot.crew_size:
            crew = self._crews[type(self)] = []
        player = self._newcomer(self.bot.choose_class(self._catalogues[url], len(crew)))
        crew.append(self.bot(player, self.haunt, crew, secrets.randbits(32)))
        return crew[-1], player

    def _take_turns(self, bot: Bot, player: _TimedPlayer, socket: ClientConnection) -> None:
        player.turn_due = monotonic()
        try:
            while True:
                _receive(player, socket, SILENCE_S)
                now = monotonic()
                for waited_s in player.unanswered.answered_by(player.entities.ack, now):
                    self._tell("input", waited_s)
                while player.turn_due <= now:
                    bot.act()
                    player.turn_due += 1 / self.input_rate
        except (OSError, WebSocketException) as error:
            for waited_s in player.unanswered.give_up(monotonic()):
                self._tell("input", waited_s, error)
            raise

    def _tell(self, name: str, seconds: float | None, error: Exception | None = None) -> None:
        self.environment.events.request.fire(
            request_type="WS",
            name=name,
            response_time=seconds and 1000 * seconds,
            response_length=0,
            exception=error,
            context={},
        )


def _receive(player: Player, socket: ClientConnection, within_s: float) -> None:
    data = socket.recv(within_s)
    if isinstance(data, bytes):
        player.receive_snapshot(data)
    else:
        player.receive_text(data)


@contextmanager
def _playing(url: str, player: Player) -> Iterator[ClientConnection]:
    with connect(url, compression=None, proxy=None, max_queue=None, close_timeout=1) as socket:
        player.connected(lambda data: socket.send(data, text=True))
        try:
            while not player.is_playing:
                _receive(player, socket, JOIN_WITHIN_S)
            yield socket
        finally:
            with suppress(OSError, WebSocketException):
                player.send("leave")
            player.disconnected()
