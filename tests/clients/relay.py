"""A stretch of network that a test can cut."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    def __init__(self, port):
        self.port, self.url, self._writers = port, None, []

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def carry(self, reader, writer):
        if self.port is None:
            writer.close()
            return
        with suppress(OSError):
            self._writers.append(writer)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
            self._writers.append(far_writer)
            await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))
        writer.close()


async def _copy(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()


@asynccontextmanager
async def relay_to(server):
    relay = Relay(server.port)
    listener = await asyncio.start_server(relay.carry, "127.0.0.1", 0)
    relay.url = f"ws://127.0.0.1:{listener.sockets[0].getsockname()[1]}/ws"
    try:
        yield relay
    finally:
        listener.close()
        relay.cut()
