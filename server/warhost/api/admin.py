"""Routes behind a token. They are `async` so as to run on the loop, between two ticks."""

import asyncio
from typing import Annotated, Any

import numpy as np
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from pydantic_core import from_json, to_json

from warhost.agents.explaining import Explanation
from warhost.api.access import Access
from warhost.api.metrics import registry_for
from warhost.core.errors import UserError
from warhost.core.schema import TICK_S
from warhost.shard import overview
from warhost.shard.clock import Clock
from warhost.shard.shard import Shard
from warhost.strategy.explaining import describe_war, explain_goal, realm_named
from warhost.world.bodies import State
from warhost.world.events import Happened

LONGEST_WAIT_S = 10
LONGEST_PAGE = 200

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _json(body: Any) -> Response:
    return Response(
        to_json(body), media_type="application/json", headers={"Cache-Control": "no-store"}
    )


def figure_routes(shard: Shard, clock: Clock, access: Access) -> APIRouter:
    """Those that the read-only token opens too."""

    async def may_read(bearer: Bearer) -> None:
        if bearer is None or not access.may_read_figures(bearer.credentials):
            advice = "This needs the admin token or the read-only token."
            raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})

    router, registry = APIRouter(), registry_for(shard, clock)

    @router.get("/metrics")
    async def metrics(request: Request, bearer: Bearer) -> Response:
        if not access.trusts_as_local(request.headers):
            await may_read(bearer)
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    @router.get("/api/status", dependencies=[Depends(may_read)])
    async def status() -> Response:
        world = shard.world
        return _json(
            {
                "world": shard.catalogue.entries["world"]["id"],
                "shard": shard.name,
                "tick": world.tick,
                "tick_ms": round(clock.mean_tick_ms, 3),
                "npcs": world.npcs,
                "npcs_alive": int(
                    np.count_nonzero(
                        world.bodies["state"][: world.first_player] == State.ALIVE.value
                    )
                ),
                "players": len(shard.simulation.players.names),
                "shedding": world.shedding,
                "deaths": int(world.log.totals[Happened.DIED]),
            }
        )

    return router


def admin_routes(shard: Shard, access: Access) -> APIRouter:
    async def authorised(bearer: Bearer) -> None:
        if bearer is None or not access.is_admin(bearer.credentials):
            raise HTTPException(401, "This needs the admin token.", {"WWW-Authenticate": "Bearer"})

    router = APIRouter(prefix="/api", dependencies=[Depends(authorised)])

    @router.get("/world")
    async def atlas() -> Response:
        return _json(overview.atlas(shard))

    @router.get("/scene")
    async def scene(after_tick: int = 0, after_news: int = 0) -> Response:
        return _json(overview.scene(shard, after_tick, after_news))

    @router.get("/influence/{layer}")
    async def influence(layer: str) -> Response:
        try:
            return _json(overview.influence(shard, layer))
        except UserError as error:
            raise HTTPException(404, str(error)) from None

    @router.get("/news")
    async def news(
        after: Annotated[int, Query(ge=0)] = 0,
        limit: Annotated[int, Query(ge=1, le=LONGEST_PAGE)] = 50,
    ) -> Response:
        feed = shard.simulation.story.feed
        gap, texts = feed.page(after, limit)
        items = list(map(from_json, texts))
        cursor = items[-1]["seq"] if items else feed.published
        page = {"news": items, "gap": gap and gap._asdict(), "history": shard.post.history}
        return _json(page | {"after": cursor, "more": cursor < feed.published})

    @router.get("/war")
    async def war() -> Response:
        return _json(describe_war(shard.simulation.strategy, shard.simulation.players.names))

    @router.get("/factions/{faction:path}/goals/{goal}/why")
    async def why_goal(faction: str, goal: int) -> Response:
        try:
            return _json(explain_goal(realm_named(shard.simulation.strategy, faction), goal))
        except UserError as error:
            raise HTTPException(404, str(error)) from None

    @router.get("/npcs/{entity}/why")
    async def why(entity: int) -> Response:
        try:
            wait_s = min(
                shard.simulation.ticks_between_decisions(entity) * TICK_S + 1, LONGEST_WAIT_S
            )
        except UserError as error:
            raise HTTPException(404, str(error)) from None
        answers: asyncio.Queue[Explanation] = asyncio.Queue()
        with shard.asking_why(entity, answers.put_nowait):
            try:
                return _json(await asyncio.wait_for(answers.get(), wait_s))
            except TimeoutError:
                raise HTTPException(
                    409, f"NPC {entity} made no decision within {wait_s:g} s"
                ) from None

    return router
