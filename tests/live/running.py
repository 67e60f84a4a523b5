"""A shard's host and its API, in the test's own process."""

import asyncio
from contextlib import asynccontextmanager

import httpx2

from tests.live.lodging import crash
from warhost.api.access import Access
from warhost.api.app import create_app
from warhost.shard.host import Host, Upkeep
from warhost.storage.shelf import Shelf
from warhost.storage.versions import Versions


@asynccontextmanager
async def running(shard, **upkeep):
    """Its host has an `api`, and an event that will `stop` it and so make it `ended`."""
    store = shard.store
    host = Host(shard, store, Versions(store), Shelf(store), Upkeep(**upkeep))
    app = create_app(host, Access("token", "127.0.0.1"))
    async with (
        asyncio.timeout(60),
        httpx2.AsyncClient(
            transport=httpx2.ASGITransport(app, raise_app_exceptions=False),
            base_url="http://127.0.0.1/api",
            headers={"Authorization": "Bearer token"},
        ) as host.api,
    ):
        host.stop = asyncio.Event()
        host.ended = asyncio.create_task(host.run(host.stop.wait))
        await host.clock.lull()
        try:
            yield host
        finally:
            host.stop.set()
            await asyncio.wait([host.ended])
            crash(shard)
