"""An admin's edits of the running world. Each is answered once it is saved."""

import asyncio
from dataclasses import asdict, replace
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Request
from pydantic import Field

from warhost.api.access import Access
from warhost.api.routes.common import (
    Body,
    Coordinate,
    Label,
    audit,
    guarded,
    require_saving,
    until_saved,
)
from warhost.core.errors import UserError
from warhost.directing import edits
from warhost.shard.host import Host
from warhost.shard.tempo import FASTEST, SLOWEST, TEMPO
from warhost.world.players import Refusal

Seconds = Annotated[float, Field(gt=0, le=86400, description="For how long it is forced")]
Headcount = Annotated[int, Field(ge=1, le=1000)]


class Spot(Body):
    x: Coordinate
    y: Coordinate


class Spawn(Spot):
    """As in a world's `spawns`, with either `units` or `squad`."""

    faction: Label
    units: dict[Label, Headcount] | None = None
    squad: dict[Label, Headcount] | None = None
    count: Annotated[int, Field(ge=1, le=100)] = 1
    spread: Annotated[float, Field(ge=0, le=200)] | None = None
    tactics: Label | None = None
    called: Label | None = None


class Flags(Body):
    flags: dict[Label, bool] = Field({})


class Values(Flags):
    health: Annotated[float, Field(ge=0.001, le=1, description="A share")] | None = None
    morale: Annotated[float, Field(ge=-1, le=1, description="A shift, which fades")] | None = None


class Stock(Body):
    stock: dict[Label, Annotated[float, Field(ge=0, le=1e9)]]


class Owner(Body):
    owner: Label | None


class Action(Body):
    action: Label
    seconds: Seconds = 10


class Possession(Body):
    to: Spot | None = None
    target: Annotated[int, Field(ge=1, lt=2**53, description="An enemy's id")] | None = None
    seconds: Seconds = 300


class Play(Body):
    play: Label
    seconds: Seconds = 30


class Goal(Body):
    goal: Label
    at: Label | tuple[Coordinate, Coordinate] = Field(description="A place, or an x and y")
    seconds: Seconds = 300


class Tempo(Body):
    paused: bool | None = None
    speed: Annotated[float, Field(ge=SLOWEST, le=FASTEST)] | None = None


class Steps(Body):
    ticks: Annotated[int, Field(ge=1, le=100)] = 1


class Done(Body):
    tick: int
    ids: list[int] = Field([], description="Of the NPCs or the goal that it made")


def directing_routes(host: Host, access: Access) -> APIRouter:
    router, shard = guarded(access.is_admin, "the admin token", "direct"), host.shard

    async def record(request: Request, action: str, facts: dict[str, Any], *ids: int) -> Done:
        audit(host, request, action, facts)
        done = Done(tick=shard.world.tick, ids=list(ids))
        await until_saved(host)
        return done

    async def obey(request: Request, action: str, command: edits.Command) -> Done:
        require_saving(host)
        (result,) = shard.obey([command])
        if isinstance(result, Refusal):
            raise UserError(result.message)
        return await record(request, action, asdict(command), *([result] if result else []))

    @router.post("/npcs")
    async def spawn(request: Request, body: Spawn) -> Done:
        """Put NPCs in this shard. They do not respawn, and are no part of the world's content."""
        require_saving(host)
        facts = body.model_dump(exclude_none=True, exclude={"x", "y"})
        ids = await host.reloader.summon(body.x, body.y, facts)
        return await record(request, "spawn", body.model_dump(exclude_none=True), *ids)

    @router.delete("/npcs/{entity}")
    async def remove(request: Request, entity: int) -> Done:
        """Take an NPC out, with no death. It returns if its spawn has a `respawn`."""
        return await obey(request, "remove", edits.Remove(_id(entity)))

    @router.post("/bodies/{entity}/teleport")
    async def teleport(request: Request, entity: int, body: Spot) -> Done:
        """Move an NPC or a player."""
        return await obey(request, "teleport", edits.Teleport(_id(entity), body.x, body.y))

    @router.patch("/bodies/{entity}")
    async def set_values(request: Request, entity: int, body: Values) -> Done:
        """Set an NPC's or a player's health, morale or flags."""
        return await obey(
            request, "set", edits.SetValues(_id(entity), body.health, body.morale, body.flags)
        )

    @router.patch("/flags")
    async def set_flags(request: Request, body: Flags) -> Done:
        """Set or clear flags on the whole world."""
        return await obey(request, "set", edits.SetFlags(body.flags))

    @router.patch("/factions/{faction:path}")
    async def set_stock(request: Request, faction: str, body: Stock) -> Done:
        """Set how much a faction has of these resources."""
        return await obey(request, "set", edits.SetStock(faction, body.stock))

    @router.patch("/sites/{site:path}")
    async def set_owner(request: Request, site: str, body: Owner) -> Done:
        """Give a site to a faction, or to nobody."""
        return await obey(request, "set", edits.SetOwner(site, body.owner))

    @router.post("/npcs/{entity}/action")
    async def force_action(request: Request, entity: int, body: Action) -> Done:
        """Make an NPC choose one of its brain's actions, whatever its rules say."""
        return await obey(
            request, "force", edits.ForceAction(_id(entity), body.action, body.seconds)
        )

    @router.post("/personalities/{personality:path}/action")
    async def force_personality(request: Request, personality: str, body: Action) -> Done:
        """Force an action on all the living who have a personality, and whose brains have it."""
        return await obey(
            request, "force", edits.ForcePersonality(personality, body.action, body.seconds)
        )

    @router.put("/npcs/{entity}/possession")
    async def possess(request: Request, entity: int, body: Possession) -> Done:
        """Take an NPC from its brain: send it `to` a spot or at a `target`, or have it stand."""
        if body.to and body.target:
            raise UserError("give `to` or `target`, and not both")
        spot = (body.to.x, body.to.y) if body.to else None
        return await obey(
            request, "possess", edits.Possess(_id(entity), spot, body.target, body.seconds)
        )

    @router.delete("/npcs/{entity}/possession")
    async def release(request: Request, entity: int) -> Done:
        """Give an NPC back to its brain, from a possession or a forced action."""
        return await obey(request, "release", edits.Release(_id(entity)))

    @router.post("/squads/{squad}/play")
    async def force_play(request: Request, squad: int, body: Play) -> Done:
        """Make a squad run one of its plays whenever it is in a fight."""
        return await obey(request, "force", edits.ForcePlay(_id(squad), body.play, body.seconds))

    @router.post("/factions/{faction:path}/goals")
    async def force_goal(request: Request, faction: str, body: Goal) -> Done:
        """Give a faction one of its strategy's goals, which outranks those that it chose."""
        return await obey(
            request, "force", edits.ForceGoal(faction, body.goal, body.at, body.seconds)
        )

    @router.patch("/clock")
    async def set_clock(request: Request, body: Tempo) -> Done:
        """Pause the world or change its speed. Players stay connected."""
        require_saving(host)
        shard.tempo.setting = replace(shard.tempo.setting, **body.model_dump(exclude_none=True))
        shard.minutes.keep(TEMPO, shard.tempo.setting)
        return await record(request, "clock", asdict(shard.tempo.setting))

    @router.post("/clock/step")
    async def step(request: Request, body: Steps) -> Done:
        """Let so many ticks pass in a paused world."""
        require_saving(host)
        if not shard.tempo.setting.paused or shard.tempo.is_stepping:
            raise HTTPException(409, "The world must be paused, and not in the middle of a step.")
        shard.tempo.step(body.ticks, (stepped := asyncio.Event()).set)
        await stepped.wait()
        return await record(request, "step", {"ticks": body.ticks})

    @router.delete("/shards/{name}")
    async def retire(request: Request, name: str) -> Done:
        """Let go of the characters that a stopped shard holds, so that they can play on others."""
        count = await asyncio.to_thread(host.store.retire, name)
        if count is None:
            raise HTTPException(409, f"Shard {name} is running.")
        return await record(request, "retire", {"retired": name, "characters": count})

    return router


def _id(number: int) -> int:
    if not 0 <= number < 2**53:
        raise UserError("no id is that large, or negative")
    return number
