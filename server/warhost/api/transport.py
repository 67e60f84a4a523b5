"""A websocket that the tick can use without ever waiting.

ASGI offers no send that cannot block and no way to drop a stalled client, and passing each
message through it costs twice what this does. This is the only module that knows uvicorn's insides.
"""

import socket
from collections.abc import Callable

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

EXTENSION = "warhost.link"
# The system's own buffer would hide minutes of backlog from us, and send it all stale.
SEND_BUFFER_BYTES = 16 * 1024
CLOSE_WITHIN_S = 5


class GameSocket(WebSocketsSansIOProtocol):
    """Offers itself, as a `Link`, in the ASGI scope's extensions."""

    _on_message: Callable[[bytes], None] | None = None

    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"link": self}
        await super().run_asgi()

    def deliver_to(self, on_message: Callable[[bytes], None]) -> None:
        """Hand messages straight to `on_message`. ASGI then hears only of the disconnection."""
        self._on_message = on_message
        raw = self.transport.get_extra_info("socket")
        if raw is not None and not self.transport.is_closing():
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        if self._on_message is not None:
            self._on_message(data)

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
