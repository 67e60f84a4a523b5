"""Looking into a shard, which changes nothing."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from pydantic_core import from_json

from warhost.api.access import Access
from warhost.api.routes.common import LONGEST_WAIT_S, as_json, guarded
from warhost.core.errors import UserError
from warhost.core.schema import TICK_S
from warhost.shard import dossiers
from warhost.shard.host import Host
from warhost.strategy.explaining import describe_war, explain_goal, realm_named
from warhost.tactics.lore.explaining import describe_lore
from warhost.world.bodies import GENERATION

LONGEST_PAGE = 200


def inspecting_routes(host: Host, access: Access) -> APIRouter:
    router, shard = guarded(access.is_admin, "the admin token", "inspect"), host.shard

    @router.get("/npcs")
    async def npcs(
        faction: str | None = None,
        archetype: str | None = None,
        intent: str | None = None,
        retreating: bool | None = None,
        after: Annotated[int, Query(ge=0, lt=2**53, description="The last id of a page")] = 0,
        limit: Annotated[int, Query(ge=1, le=LONGEST_PAGE)] = 50,
    ) -> Response:
        """A page of the living."""
        rows = dossiers.matching(shard.simulation, faction, archetype, intent, retreating)
        page = rows[rows >= after % GENERATION + bool(after)][:limit].tolist()
        return as_json({"npcs": dossiers.in_brief(shard.simulation, page)})

    @router.get("/players")
    async def players() -> Response:
        """Everyone in this shard, connected or not."""
        return as_json({"players": dossiers.players(shard)})

    @router.get("/bodies/{entity}")
    async def body(entity: int) -> Response:
        """A living NPC or player, with its target, effects and flags."""
        try:
            return as_json(dossiers.in_full(shard.simulation, entity))
        except UserError as error:
            raise HTTPException(404, str(error)) from None

    @router.get("/news")
    async def news(
        after: Annotated[int, Query(ge=0)] = 0,
        limit: Annotated[int, Query(ge=1, le=LONGEST_PAGE)] = 50,
    ) -> Response:
        """A page of what givers have published."""
        gap, texts = shard.post.page(after, limit)
        items, published = list(map(from_json, texts)), shard.post.published
        cursor = items[-1]["seq"] if items else published
        page = {"news": items, "gap": gap and gap._asdict(), "history": shard.post.history}
        return as_json(page | {"after": cursor, "more": cursor < published})

    @router.get("/war")
    async def war() -> Response:
        """Each faction's sites, treasury, grudges and goals."""
        return as_json(describe_war(shard.simulation.strategy, shard.simulation.players.names))

    @router.get("/lore")
    async def lore() -> Response:
        """What each faction has learnt of which play works against which kind of party."""
        return as_json(describe_lore(shard.simulation.tactics.lore))

    @router.get("/factions/{faction:path}/goals/{goal}/why")
    async def why_goal(faction: str, goal: int) -> Response:
        """Why a goal weighs what it does, and how it is planned."""
        try:
            return as_json(explain_goal(realm_named(shard.simulation.strategy, faction), goal))
        except UserError as error:
            raise HTTPException(404, str(error)) from None

    @router.get("/npcs/{entity}/why")
    async def why(entity: int) -> Response:
        """Explain an NPC's next decision."""
        try:
            ticks = shard.simulation.ticks_between_decisions(entity)
        except UserError as error:
            raise HTTPException(404, str(error)) from None
        # A tick takes longer in a world that is slowed down, by an admin or by its own weight.
        tick_s = max(TICK_S, host.clock.worst_tick_ms / 1000) / min(shard.tempo.setting.speed, 1)
        wait_s = min(ticks * tick_s + 1, LONGEST_WAIT_S)
        try:
            return as_json(await shard.next_decision(entity, wait_s))
        except TimeoutError:
            raise HTTPException(
                409, f"NPC {entity} made no decision within {wait_s:.1f} s"
            ) from None

    return router
