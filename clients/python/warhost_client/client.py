"""A player on an asyncio socket, which reconnects by itself."""

import asyncio
import random
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from ssl import SSLContext
from time import monotonic
from typing import Any

from picows import WSCloseCode, WSError, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from warhost_client.player import Data, Player, RefusedError
from warhost_protocol.messages import JOIN_WITHIN_S, LARGEST_MESSAGE

FIRST_RETRY_S, LONGEST_RETRY_S = 0.5, 10
BRISK_FOR_S = 10  # a standby takes over within this, so until then retries stay a second apart
MOST_HOPS = 4
USUAL_URL = "ws://127.0.0.1:8000/ws"
SILENCE_S = 10  # after which it pings the server, and after as long again gives the socket up
PASSING = {"full", "overloaded", "too_slow", "unavailable"}  # refusals that are worth another try
FINAL = {"replaced", "too_fast", "too_large"}  # coming back would only repeat the trouble
TOO_LARGE = {"code": "too_large", "message": f"a message was over {LARGEST_MESSAGE} bytes"}
TEXT, BINARY = WSMsgType.TEXT, WSMsgType.BINARY


class DisconnectedError(ConnectionError):
    pass


class Receiver(WSListener):
    __slots__ = "_client", "_is_wanted", "_kind", "_pieces", "_transport"

    def __init__(self, client: "Client") -> None:
        self._client, self._kind, self._pieces = client, BINARY, b""
        self._transport: WSTransport | None = None
        self._is_wanted = True

    def abandon(self) -> None:
        """A socket outlives the cancelling of the call that opens it, and would go on to join."""
        self._is_wanted = False
        if self._transport:
            self._transport.disconnect(graceful=False)

    def on_ws_connected(self, transport: WSTransport) -> None:
        """At once, since a refusal may come in the same packet as the handshake."""
        self._transport = transport
        if self._is_wanted:
            self._client.connected(partial(transport.send, TEXT))
        else:
            self.abandon()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind = frame.msg_type
        if kind is BINARY and frame.fin:
            self._client.take(frame.get_payload_as_bytes(), True)
        elif kind is WSMsgType.CLOSE:
            if frame.get_close_code() == WSCloseCode.MESSAGE_TOO_BIG:
                self._client.end_if_final(TOO_LARGE)
            transport.send_close(WSCloseCode.OK)
            transport.disconnect()
        elif kind in (TEXT, BINARY, WSMsgType.CONTINUATION):  # a proxy may send it in pieces
            self._kind = self._kind if kind is WSMsgType.CONTINUATION else kind
            self._pieces += frame.get_payload_as_bytes()
            if frame.fin:
                whole, self._pieces = self._pieces, b""
                self._client.take(whole, self._kind is BINARY)


class Client(Player):
    """Its view keeps up by itself. It also emits `disconnect`, each time that its socket goes."""

    def __init__(
        self,
        url: str,
        name: str | None = None,
        *,
        reconnect_for: float = 120,
        ssl: SSLContext | None = None,
        **who: Any,
    ) -> None:
        super().__init__(name, **who)
        self.url, self._reconnect_for_s, self._ssl = url, reconnect_for, ssl
        self._first_url, self._dialled, self._sent_to = url, url, ""
        self.socket: WSTransport | None = None
        self._waiters: dict[asyncio.Future[Any], Callable[[], object]] = {}
        self._failure: Exception | None = None
        self._keeper: asyncio.Task[None] | None = None
        self.on("error", self.end_if_final)
        self.on("welcome", self._note_address)

    def _note_address(self, _: Data) -> None:
        """Before any handler of the user's, which may read it."""
        self.url = self._dialled

    def end_if_final(self, error: Data) -> None:
        self._sent_to = error.get("url", self._sent_to)
        if error["code"] in FINAL:
            self._failure = RefusedError(error["code"], error["message"])

    async def connect(self) -> None:
        """Join, and wait for the first view. Raises RefusedError or OSError."""
        await self._follow(self.url)
        self._keeper = asyncio.create_task(self._stay_connected())

    def new_receiver(self) -> Receiver:
        return Receiver(self)

    async def _follow(self, url: str) -> None:
        """Join there, or wherever it says to go instead."""
        source = self.url
        for _ in range(MOST_HOPS):
            if source.startswith("wss:") and not url.startswith("wss:"):
                raise DisconnectedError(f"a shard pointed to {url}, which is not encrypted")
            try:
                return await self._open(url)
            except RefusedError as error:
                if error.url is None:
                    raise
                source, url = url, error.url
        raise DisconnectedError("the shards keep pointing to each other")

    async def _open(self, url: str) -> None:
        self._failure, self._dialled, self._sent_to = None, url, ""
        receiver = self.new_receiver()
        try:
            socket, _ = await ws_connect(
                lambda: receiver,
                url,
                ssl_context=self._ssl,
                websocket_handshake_timeout=JOIN_WITHIN_S,
                enable_auto_ping=True,
                auto_ping_idle_timeout=SILENCE_S,
                auto_ping_reply_timeout=SILENCE_S,
                read_buffer_init_size=2048,
                use_aiofastnet=False,  # under uvloop it is slower
                max_redirects=0,  # a token goes only where it was meant to
            )
        except WSError as error:
            hint = "" if re.match(r"wss?://[^/]+/.", url) else f". One looks like {USUAL_URL}"
            raise DisconnectedError(f"no game socket at that URL: {error}{hint}") from error
        except asyncio.CancelledError:
            receiver.abandon()
            raise
        self.socket = socket
        playing = asyncio.get_running_loop().create_future()
        self._waiters[playing] = lambda: self.is_playing
        lost = asyncio.create_task(self._lost(socket))
        try:
            await asyncio.wait([playing, lost], return_when=asyncio.FIRST_COMPLETED)
            if not playing.done():
                raise self._failure or DisconnectedError("the socket closed before the first view")
            playing.result()
        except BaseException:
            self._drop()
            raise
        finally:
            lost.cancel()
            playing.cancel()
            del self._waiters[playing]

    async def _lost(self, socket: WSTransport) -> None:
        with suppress(OSError, WSError):
            await socket.wait_disconnected()

    async def _stay_connected(self) -> None:
        try:
            while self.socket:
                await self._lost(self.socket)
                self._drop()
                self.emit("disconnect", self._failure)
                if self._failure:
                    raise self._failure
                await self._reconnect()
        except Exception as error:
            self._fail(error)

    async def _reconnect(self) -> None:
        wait_s, cause = 0 if self._sent_to else FIRST_RETRY_S, "reconnecting is turned off"
        # One door comes before its last address, where a frozen process would keep it waiting.
        urls = filter(
            None, [self._sent_to, *self.doors[:1], self.url, *self.doors, self._first_url]
        )
        urls_in_turn = list(dict.fromkeys(urls))
        lost_at = monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(
                max(self._reconnect_for_s, JOIN_WITHIN_S * bool(self._sent_to))
            ):
                while True:
                    await asyncio.sleep(random.uniform(0, wait_s))  # or all would return at once
                    is_brisk = self.doors and monotonic() - lost_at < BRISK_FOR_S
                    wait_s = min(2 * wait_s or FIRST_RETRY_S, 1 if is_brisk else LONGEST_RETRY_S)
                    for url in urls_in_turn:
                        try:
                            return await self._follow(url)
                        except (OSError, RefusedError) as error:
                            if isinstance(error, RefusedError) and error.code not in PASSING:
                                raise
                            cause = str(error)
        raise DisconnectedError(f"the socket was lost: {cause}")

    def take(self, data: bytes, is_snapshot: bool) -> None:
        """An error here, as from a handler, ends the client and is raised by `until`."""
        try:
            if is_snapshot:
                self.receive_snapshot(data)
            else:
                self.receive_text(data)
        except Exception as error:
            self._failure = self._failure or error
            if self.socket:
                self.socket.disconnect(graceful=False)
            return
        for waiter, condition in self._waiters.items():
            if not waiter.done():
                try:
                    if result := condition():
                        waiter.set_result(result)
                except Exception as error:
                    waiter.set_exception(error)

    async def until(self, condition: Callable[[], Any]) -> Any:
        """Wait for `condition`, which is tried after each message, and return what it gave."""
        if result := condition():
            return result
        if self._keeper is None or self._keeper.done():
            raise self._failure or DisconnectedError("this client is not connected")
        waiter = asyncio.get_running_loop().create_future()
        self._waiters[waiter] = condition
        try:
            return await waiter
        finally:
            del self._waiters[waiter]

    async def next(self, event: str) -> Any:
        """Wait for the next event of that kind, such as `snapshot` or `told`."""
        seen: list[Any] = []
        remove = self.on(event, seen.append)
        try:
            return (await self.until(lambda: seen))[0]
        finally:
            remove()

    def leave(self) -> None:
        """Log out. `close` alone leaves the player in the world a while, to be resumed."""
        self.send("leave")
        self.resume = None
        self.close()

    def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
        if self.socket:
            self.socket.send_close(WSCloseCode.OK)
        self._drop()
        self._keeper = None
        self._fail(DisconnectedError("this client was closed"))

    def _drop(self) -> None:
        if self.socket:
            self.socket.disconnect()
        self.socket = None
        self.disconnected()

    def _fail(self, error: Exception) -> None:
        self._failure = error
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_exception(error)


@asynccontextmanager
async def join(url: str, name: str | None = None, **options: Any) -> AsyncIterator[Client]:
    """Join the shard at `url`, such as ws://127.0.0.1:8000/ws. `options` are those of Client."""
    client = Client(url, name, **options)
    await client.connect()
    try:
        yield client
    finally:
        client.close()
