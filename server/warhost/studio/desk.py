"""A shard's side of the studio. While no page is open, it costs a tick next to nothing."""

import asyncio
from contextlib import suppress
from functools import partial
from time import monotonic

from pydantic_core import from_json

from warhost.agents.explaining import Explanation
from warhost.core.errors import UserError
from warhost.core.schema import TICK_S
from warhost.shard import dossiers
from warhost.shard.host import Host
from warhost.shard.offshoot import Offshoot
from warhost.simulation import Simulation
from warhost.storage.shelf import Shelf
from warhost.studio import atlas
from warhost.studio.answering import answer
from warhost.studio.archive import Archive, key_of
from warhost.studio.bots import Troupe
from warhost.studio.drafts import Draft, Proofreader
from warhost.studio.health import Health
from warhost.studio.lay import Lay
from warhost.studio.lookout import Lookout
from warhost.studio.questions import Asked, Name, Questions, Whole
from warhost.studio.sight import Answer, Sight
from warhost.studio.toll import Toll
from warhost.studio.trials import Plan, Trial

CLOSED_AFTER_S, IDLE_S, TIDY_S = 90, 120, 5  # a hidden tab asks once a minute
LONGEST_WAIT_S = 1.1  # for an NPC's next decision
MOST_ARCHIVES, MOST_NEWS, MOST_QUESTS = 3, 200, 100


class Pulse(Asked):
    history: Name = ""
    after_news: Whole = 0
    after_tick: Whole = 0
    quests: bool = False
    health: bool = False


class Desk:
    def __init__(self, host: Host) -> None:
        self._host, self._shard = host, host.shard
        self._lookout, self._toll, self._health = Lookout(), Toll(), Health(host)
        self.troupe = Troupe(host.shard)
        self.trial: Trial | None = None
        self._archives: dict[str, tuple[Offshoot[Archive], float]] = {}  # by page; and last used
        self._proofreader: Offshoot[Proofreader] | None = None
        self._lay: tuple[str, asyncio.Task[Lay]] | None = None
        self._shelf, self._first_tick, self._shelf_turn = Shelf(host.store), 0, asyncio.Lock()
        self._asked_at = self._shelf_read_at = -float("inf")
        host.shard.onlookers.append(self._notice)
        host.further_duties.append(self._keep_tidy)

    def _notice(self, simulation: Simulation) -> None:
        self._toll.look(simulation)
        if monotonic() - self._asked_at < CLOSED_AFTER_S:
            self._lookout.look(simulation)
            self._health.look(simulation)

    async def _keep_tidy(self) -> None:
        """For ever. Each of its processes holds a whole world."""
        try:
            while True:
                await asyncio.sleep(TIDY_S)
                self._put_away(monotonic() - IDLE_S)
        finally:
            self._put_away(float("inf"))
            self.troupe.dismiss()

    def _put_away(self, unused_since: float) -> None:
        for page, (_, used_at) in list(self._archives.items()):
            if used_at < unused_since:
                self._archives.pop(page)[0].close()
        if self._asked_at < unused_since:
            self._lookout = Lookout()
            self._health.rest()
            if self._proofreader:
                self._proofreader.close()
                self._proofreader = None
            if self.trial:
                self.trial.stop()

    async def look(self, asked: Questions) -> Answer:
        self._asked_at = monotonic()
        if asked.tick is not None:
            return await self._archive(asked.page).call(Archive.look, asked)
        decision = await self._next_decision(asked.followed) if asked.dossier else None
        simulation, edition = self._shard.simulation, key_of(self._shard.edition)
        return answer(Sight(simulation, edition, self._lookout, self._lay_now, decision), asked)

    def _archive(self, page: str) -> Offshoot[Archive]:
        if page not in self._archives and len(self._archives) >= MOST_ARCHIVES:
            idlest = min(self._archives, key=lambda it: self._archives[it][1])
            if monotonic() - self._archives[idlest][1] < TIDY_S:
                raise UserError(
                    f"{MOST_ARCHIVES} other pages are in the past, and that is the most"
                )
            self._archives.pop(idlest)[0].close()
        fresh = Offshoot(partial(Archive, self._host.store), "rebuilds the past")
        archive = self._archives[page][0] if page in self._archives else fresh
        self._archives[page] = archive, monotonic()
        return archive

    async def _next_decision(self, entity: int) -> Explanation | None:
        """None if it would be long in coming."""
        shard, tempo = self._shard, self._shard.tempo.setting
        with suppress(UserError, TimeoutError):
            wait_s = shard.simulation.ticks_between_decisions(entity) * TICK_S / tempo.speed
            if wait_s < LONGEST_WAIT_S and not tempo.paused:
                edition, why = shard.edition, await shard.next_decision(entity, 2 * wait_s + 0.2)
                return why if shard.edition is edition else None
        return None

    def _reader(self) -> Offshoot[Proofreader]:
        self._asked_at = monotonic()
        world = self._shard.simulation.content.definition.header.id
        make = partial(Proofreader, self._host.store, world)
        self._proofreader = self._proofreader or Offshoot(make, "checks drafts")
        return self._proofreader

    def _lay_now(self) -> Lay:
        key = atlas.map_key(self._shard.simulation.content)
        if self._lay is None or self._lay[0] != key:
            asking = self._reader().call(Proofreader.lay_of_land, self._shard.edition.digest)
            self._lay = key, asyncio.create_task(asking)
        if not (task := self._lay[1]).done():
            raise UserError("working out the map's regions…")
        if task.exception():
            self._lay = None
        return task.result()

    async def check(self, draft: Draft) -> Answer:
        checked = await self._reader().call(Proofreader.check, draft)
        return checked | {"can_write": self._host.reloader.can_write}

    async def begin_trial(self, plan: Plan, tick: int) -> Answer:
        """From a tick that has been saved."""
        if self.trial and not self.trial.is_over:
            raise UserError("another what-if is running; wait for it, or stop it")
        self.trial = Trial(self._host.store, tick, plan)
        return self.trial.report()

    async def pulse(self, asked: Pulse) -> Answer:
        """What is always of the present."""
        self._asked_at = monotonic()
        latest = await asyncio.to_thread(self._host.reloader.versions.latest)
        await self._find_first_tick()
        shard, quests = self._shard, self._shard.simulation.story.quests
        is_same = asked.history == shard.post.history and asked.after_news <= shard.post.published
        after = max(asked.after_news * is_same, shard.post.published - MOST_NEWS, 0)
        return {
            "status": dossiers.status(shard) | {"tick_ms": self._host.clock.mean_tick_ms},
            "history": shard.post.history,
            "starts_over": not is_same,
            "news": list(map(from_json, shard.post.page(after, MOST_NEWS)[1])),
            "toll": [it for it in self._toll.spells if it.tick > asked.after_tick * is_same],
            "first_tick": self._first_tick,
            "version": latest and latest.number,
            "bot_parties": len(self.troupe),
            "trial": self.trial and self.trial.report(),
            "quests": quests.overview(MOST_QUESTS) if asked.quests else None,
            "health": self._health.report() if asked.health else None,
        }

    async def _find_first_tick(self) -> None:
        async with self._shelf_turn:
            if monotonic() - self._shelf_read_at > TIDY_S:
                labels = await asyncio.to_thread(self._shelf.replayable)
                self._first_tick = labels[0].tick if labels else self._shard.world.tick
                self._shelf_read_at = monotonic()
