"""For the game's own backend: what players have earned, and what their characters are."""

import asyncio
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from pydantic_core import from_json

from warhost.api.access import Access, bearer_of
from warhost.api.routes.common import (
    LONGEST_WAIT_S,
    Body,
    Label,
    as_json,
    audit,
    guarded,
    require_saving,
    until_saved,
)
from warhost.core.errors import UserError, unknown_name
from warhost.directing.characters import Outfit, Progress, shown
from warhost.shard.host import Host
from warhost.shard.shard import Shard
from warhost.storage.characters import Record, key_for, record_in
from warhost.storage.packing import pack
from warhost.storage.store import EVENTS, Held, Store, StoreError
from warhost.world.sheets import Sheet
from warhost_protocol.messages import Name

LONGEST_PAGE = 1000
EARNINGS = {"kill", "reward"}

Account = Annotated[str, Field(min_length=1, max_length=200)]


class Page(Body):
    events: list[dict[str, Any]]
    after: str = Field(description="The cursor for the next page")
    more: bool
    gap: bool = Field(description="The cursor is no longer kept, so this starts from the oldest")


class Who(Body):
    account: Account
    character: Name


class Kit(Who):
    stats: dict[Label, Annotated[float, Field(ge=-1e9, le=1e9)]] = Field({})
    abilities: list[Label] | None = Field(
        None, max_length=100, description="Those of its class that it may use; null for all"
    )


def _page(store: Store, cursor: str, limit: int) -> Page:
    span, after = store.span(EVENTS), int(cursor.partition("-")[0] or 0)
    found = store.read(EVENTS, after - 1, 1) if after in span else []
    gap = bool(cursor) and [from_json(it.data)["id"] for it in found] != [cursor]
    entries = store.read(EVENTS, 0 if gap else after, limit + 1)
    events = [from_json(it.data) for it in entries[:limit]]
    last = events[-1]["id"] if events else "" if gap else cursor
    return Page(events=events, after=last, more=len(entries) > limit, gap=gap)


def backend_routes(host: Host, access: Access) -> APIRouter:
    needs, shard = "the admin token or the backend's token", host.shard
    router = guarded(access.is_backend, needs, "backend")

    @router.get("/events")
    async def events(
        request: Request,
        after: Annotated[str, Query(pattern=r"^([0-9]{1,15}-[0-9a-f]{1,32})?$")] = "",
        limit: Annotated[int, Query(ge=1, le=LONGEST_PAGE)] = 200,
        wait: Annotated[float, Query(ge=0, le=LONGEST_WAIT_S, description="Seconds, for news")] = 0,
    ) -> Page:
        """This shard's kills and quest rewards, oldest first; and for an admin, its edits."""
        deadline = asyncio.get_running_loop().time() + wait
        while True:
            seen, page = (
                shard.minutes.saved_event,
                await asyncio.to_thread(_page, host.store, after, limit),
            )
            if page.events or page.gap or asyncio.get_running_loop().time() >= deadline:
                break
            while (
                seen == shard.minutes.saved_event and asyncio.get_running_loop().time() < deadline
            ):
                await host.clock.lull()
        if access.is_admin(bearer_of(request.headers)):
            return page
        return page.model_copy(
            update={"events": [it for it in page.events if it["kind"] in EARNINGS]}
        )

    @router.get("/character")
    async def character(who: Annotated[Who, Query()]) -> Response:
        """A character as it was last saved, wherever it is."""
        (held,) = await asyncio.to_thread(host.store.peek, [key_for(who.account, who.character)])
        if (record := held and record_in(held)) is None:
            return as_json({"detail": "That character has never played."}, 404)
        standing = record.progress.standing
        return as_json(
            {
                "shard": held and (held.holder or None),
                "whereabouts": record.whereabouts,
                **shown(record.progress.sheet),
                "purse": standing.purse,
                "reputation": standing.reputation,
            }
        )

    @router.put("/character")
    async def outfit(request: Request, kit: Kit) -> Response:
        """Set a character's stats and abilities, playing or not. 409 names another shard to ask."""
        require_saving(host)
        _check_names(shard, kit)
        try:
            holder = await asyncio.wait_for(_outfit(host, kit), LONGEST_WAIT_S)
        except TimeoutError:
            raise StoreError(f"the character could not be fetched: {host.keeper.trouble}") from None
        if holder != shard.name:
            return as_json(
                {"detail": f"Shard {holder} holds that character.", "shard": holder}, 409
            )
        audit(host, request, "outfit", kit.model_dump())
        await until_saved(host)
        return as_json({"tick": shard.world.tick})

    return router


def _check_names(shard: Shard, kit: Kit) -> None:
    defined = shard.simulation.content.definition
    classes = defined.players.archetype, *defined.players.classes.values()
    usable = dict.fromkeys(it for name in classes for it in defined.archetypes[name].abilities)
    for kind, given, known in (
        ("stat", kit.stats, defined.names.known["stat"]),
        ("ability of a class", kit.abilities or (), usable),
    ):
        for name in (it for it in given if it not in known):
            raise UserError(unknown_name(kind, name, known))


async def _outfit(host: Host, kit: Kit) -> str:
    """Returns the shard that holds the character. Unless that is this one, nothing has changed."""
    shard, key = host.shard, key_for(kit.account, kit.character)
    while key in shard.registry.busy:
        await host.clock.lull()
    if avatar := shard.roster.by_key.get(key):
        shard.obey([Outfit(avatar.id, kit.stats, kit.abilities)])
        return shard.name
    holder: asyncio.Future[str] = asyncio.Future()

    def change(held: Held) -> None:
        if not holder.cancelled():  # or else the request has been refused already
            try:
                held = held._replace(data=pack(_outfitted(record_in(held), kit, shard.name)))
                holder.set_result(held.holder)
            except UserError as error:
                holder.set_exception(error)
        shard.registry.put_back(key, held)

    shard.registry.claim(key, change)
    return await holder


def _outfitted(record: Record | None, kit: Kit, shard: str) -> Record:
    blank = Progress(kit.character, Sheet(key=key_for(kit.account, kit.character)))
    record = record or Record(kit.account, blank, shard, "away")
    sheet = replace(record.progress.sheet, stats=kit.stats, abilities=kit.abilities)
    progress = replace(record.progress, sheet=sheet)
    return replace(record, progress=progress, revision=record.revision + 1)
