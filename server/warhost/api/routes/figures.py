"""What the read-only token opens too."""

import numpy as np
from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from warhost.api.access import Access, bearer_of
from warhost.api.metrics import registry_for
from warhost.api.routes.common import as_json, guarded, unauthorised
from warhost.shard.host import Host
from warhost.world.bodies import State
from warhost.world.events import Happened

NEEDS = "the admin token or the read-only token"


def metric_routes(host: Host, access: Access) -> APIRouter:
    router, registry = APIRouter(), registry_for(host.shard, host.clock)

    @router.get("/metrics", include_in_schema=False)
    async def metrics(request: Request) -> Response:
        headers = request.headers
        if not (access.trusts_as_local(headers) or access.may_read_figures(bearer_of(headers))):
            raise unauthorised(NEEDS)
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return router


def figure_routes(host: Host, access: Access) -> APIRouter:
    router, shard = guarded(access.may_read_figures, NEEDS, "figures"), host.shard

    @router.get("/status")
    async def status() -> Response:
        """The shard's tick, population and load."""
        world = shard.world
        states = world.bodies["state"][: world.first_player]
        return as_json(
            {
                "world": shard.simulation.content.definition.header.id,
                "shard": shard.name,
                "content": shard.edition.digest,
                "tick": world.tick,
                "tick_ms": round(host.clock.mean_tick_ms, 3),
                "paused": shard.tempo.setting.paused,
                "speed": shard.tempo.setting.speed,
                "npcs": world.npcs,
                "npcs_alive": int(np.count_nonzero(states == State.ALIVE.value)),
                "players": len(shard.simulation.players.names),
                "shedding": world.shedding,
                "deaths": int(world.log.totals[Happened.DIED]),
            }
        )

    @router.get("/shards")
    async def shards() -> Response:
        """Every process that serves this world on Redis, with its population and health."""
        return as_json({"shards": shard.directory.listings})

    return router
