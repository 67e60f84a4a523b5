"""A websocket that the tick can use without ever waiting.

ASGI offers no send that cannot block and no way to drop a stalled client, and passing each
message through it costs twice what this does. This is the only module that knows uvicorn's insides.
"""

import socket
from typing import Protocol

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.protocol import State

EXTENSION = "warhost.link"
# The system's own buffer would hide minutes of backlog from us, and send it all stale.
SEND_BUFFER_BYTES = 16 * 1024
CLOSE_WITHIN_S = 5
SLICE_BYTES = 1024


class Listener(Protocol):
    def receive(self, data: bytes) -> None: ...

    def count_frame(self) -> None: ...


class GameSocket(WebSocketsSansIOProtocol):
    """Offers itself, as a `Link`, in the ASGI scope's extensions."""

    _listener: Listener | None = None
    _unwanted_bytes = 0  # received while nobody is listening

    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"link": self}
        await super().run_asgi()

    def deliver_to(self, listener: Listener) -> None:
        """Hand messages straight to `listener`. ASGI then hears only of the disconnection."""
        self._listener = listener
        raw = self.transport.get_extra_info("socket")
        if raw is not None and not self.transport.is_closing():
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        if self._listener is not None:
            self._listener.receive(data)

    def data_received(self, data: bytes) -> None:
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
            self.abort()

    # Frames that are not messages count toward the rate limit too.

    def handle_ping(self) -> None:
        super().handle_ping()
        self._count_frame()

    def handle_pong(self, event: Frame) -> None:
        super().handle_pong(event)
        self._count_frame()

    def handle_cont(self, event: Frame) -> None:
        if event.data or event.fin:
            super().handle_cont(event)
        self._count_frame()

    def _count_frame(self) -> None:
        if self._listener is not None:
            self._listener.count_frame()

    def send_text(self, data: bytes) -> None:
        if self._is_open():
            self.conn.send_text(data)
            self._flush()

    def send_binary(self, data: bytes) -> None:
        if self._is_open():
            self.conn.send_binary(data)
            self._flush()

    def is_backed_up(self) -> bool:
        return self.transport.get_write_buffer_size() > 0

    def close(self, code: int, reason: str) -> None:
        if self._is_open():
            self.conn.send_close(code, reason)
            self._flush()
            self.close_sent = True
            self.close_timer = self.loop.call_later(CLOSE_WITHIN_S, self.abort)

    def abort(self) -> None:
        self.transport.abort()

    def shutdown(self) -> None:
        super().shutdown()
        if self.is_backed_up():  # it would hold the server up for as long as it does not read
            self.abort()

    def _is_open(self) -> bool:
        return self.conn.state is State.OPEN and not self.transport.is_closing()

    def _flush(self) -> None:
        self.transport.write(b"".join(self.conn.data_to_send()))
