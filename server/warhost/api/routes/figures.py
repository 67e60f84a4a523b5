"""What the read-only token opens too."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from warhost.api.access import Access, bearer_of
from warhost.api.metrics import registry_for
from warhost.api.routes.common import as_json, guarded, unauthorised
from warhost.shard import dossiers
from warhost.shard.host import Host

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
        return as_json(dossiers.status(shard) | {"tick_ms": round(host.clock.mean_tick_ms, 3)})

    @router.get("/shards")
    async def shards() -> Response:
        """Every process that serves this world on Redis, with its population and health."""
        return as_json({"shards": shard.directory.listings})

    return router
