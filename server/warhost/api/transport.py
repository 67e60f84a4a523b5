"""A websocket that the tick can use without ever waiting.

ASGI offers no send that cannot block and no way to drop a stalled client, and passing each
message through it costs twice what this does. Only this and `doorway` know uvicorn's insides.
"""

import os
import socket
from typing import Protocol

from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.protocol import OPEN

from warhost.shard.framing import BINARY, PING, TEXT, framed, plain_frame
from warhost_protocol.messages import LARGEST_MESSAGE

EXTENSION = "warhost.link"
# The system's own buffer would hide minutes of backlog from us, and send it all stale.
SEND_BUFFER_BYTES = 16 * 1024
CLOSE_WITHIN_S = 5
SLICE_BYTES = 1024


class Listener(Protocol):
    def receive(self, data: bytes) -> None: ...

    def receive_pong(self) -> None: ...

    def count_frame(self) -> None: ...

    def leave_express_lane(self) -> None: ...

    def lose(self) -> None: ...


class GameSocket(WebSocketsSansIOProtocol):
    """Offers itself, as a `Link`, in the ASGI scope's extensions."""

    _listener: Listener | None = None
    _descriptor: int | None = None
    _unwanted_bytes = 0  # received while nobody is listening
    _all_plain = True  # so far, which means that the library's parser is between two frames

    async def run_asgi(self) -> None:
        """The socket outlives the call: thousands of waiting tasks would slow the collector."""
        self.scope["extensions"][EXTENSION] = {"link": self}
        try:
            await self.app(self.scope, self.receive, self.send)
        except ClientDisconnected:
            pass
        finally:
            self.scope.clear()  # type: ignore[attr-defined]
            del self.request, self.response
            if self._listener is None:
                self.transport.close()

    def deliver_to(self, listener: Listener) -> None:
        self._listener = listener
        if self.disconnected:
            listener.lose()
        elif not self.transport.is_closing():
            raw = self.transport.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
            self._descriptor = raw.fileno() if os.name == "posix" else None

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._listener is not None:
            self._listener.lose()
            self._listener = None

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        if self._listener is not None:
            self._listener.receive(data)

    def data_received(self, data: bytes) -> None:
        start, listener = 0, self._listener
        while listener and self._all_plain and start < len(data) and not self.close_sent:
            if (frame := plain_frame(data, start, LARGEST_MESSAGE)) is None:
                break
            kind, payload, start = frame
            if kind == TEXT:
                listener.receive(payload)
            else:
                listener.receive_pong()
        if start < len(data):
            self._all_plain &= not self.handshake_initiated
            self._parse(data[start:])
            if listener:
                listener.leave_express_lane()  # the library may have written an answer

    def _parse(self, data: bytes) -> None:
        """A slice at a time: one read can hold enough tiny frames to stall the tick for long."""
        for start in range(0, len(data), SLICE_BYTES):
            if self.transport.is_closing():
                return
            if self.handshake_initiated and (self._listener is None or self.close_sent):
                self._unwanted_bytes += min(len(data) - start, SLICE_BYTES)
                if self._unwanted_bytes > 2 * SLICE_BYTES:
                    self._stop_reading()
                    return
            super().data_received(data[start : start + SLICE_BYTES])

    def _stop_reading(self) -> None:
        if self.close_sent:
            self.transport.pause_reading()  # it has a while yet to read why it was closed
        else:
            self.transport.abort()

    # Frames that are not messages count toward the rate limit too.

    def handle_ping(self) -> None:
        super().handle_ping()
        self._count_frame()

    def handle_pong(self, event: Frame) -> None:
        if self._listener is not None:
            self._listener.receive_pong()

    def handle_cont(self, event: Frame) -> None:
        if event.data or event.fin:
            super().handle_cont(event)
        self._count_frame()

    def _count_frame(self) -> None:
        if self._listener is not None:
            self._listener.count_frame()

    def send_texts(self, messages: list[bytes]) -> None:
        self.send_raw(b"".join([framed(TEXT, it) for it in messages]))

    def send_binary(self, data: bytes) -> None:
        self.send_raw(framed(BINARY, data))

    def ping(self) -> None:
        self.send_raw(framed(PING, b""))

    def send_raw(self, data: bytes) -> None:
        if self._is_open():
            self.transport.write(data)

    def descriptor(self) -> int | None:
        """It stays ours until `connection_lost` has returned, by when the listener knows."""
        return self._descriptor if self._is_open() and not self.is_backed_up() else None

    def is_backed_up(self) -> bool:
        return self.transport.get_write_buffer_size() > 0

    def close(self, code: int, reason: str) -> None:
        if self._is_open():
            self.conn.send_close(code, reason)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.close_timer = self.loop.call_later(CLOSE_WITHIN_S, self.transport.abort)

    def shutdown(self) -> None:
        if self._listener is not None:
            self._listener.lose()
        super().shutdown()
        if self.is_backed_up():  # it would hold the server up for as long as it does not read
            self.transport.abort()

    def _is_open(self) -> bool:
        return self.conn.state is OPEN and not self.transport.is_closing()
