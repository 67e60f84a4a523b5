"""Edits of a running shard's content: each is applied whole between two ticks, or not at all."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from warhost.content.bundles import Bundle, Summons
from warhost.core.errors import UserError
from warhost.shard.clock import Clock
from warhost.shard.folder import Folder
from warhost.shard.shard import Shard
from warhost.shard.sideline import on_the_side
from warhost.shard.stage import Stage, refusing_on_failure, set_stage
from warhost.shard.workshop import Built, Files, Order, Workshop
from warhost.storage.store import DeposedError, StoreError
from warhost.storage.versions import Edition, OvertakenError, Version, Versions
from warhost.terrain.ground import are_walkable
from warhost.world.bodies import State

FOLLOW_S = 0.5
MOST_SUMMONS = 200

logger = logging.getLogger(__name__)


class Edited(NamedTuple):
    version: Version
    written: list[Path]
    failure: str | None = None  # why none was


class Reloader:
    def __init__(self, shard: Shard, clock: Clock, versions: Versions) -> None:
        self._shard, self._clock, self.versions = shard, clock, versions
        self.workshop, self._turn = Workshop(), asyncio.Lock()
        self.refused: list[dict[str, Any]] = []  # the mistakes in the files as they now lie
        self._folder: Folder | None = None  # this and the next are once it watches
        self._params: dict[str, float] = {}
        self._unusable: str | None = None  # the digest of a version that could not be applied
        self._clearing: asyncio.Task[None] | None = None

    async def edit(
        self, change: Callable[[int], Bundle], cause: str, by: str | None, write: bool = False
    ) -> Edited:
        """`change` is given the latest version off the loop; again if another shard gets in first.

        It writes no file unless it watches a writable folder.
        """
        async with self._turn:
            while True:
                base = await asyncio.to_thread(self.versions.latest)
                assert base is not None
                bundle = await asyncio.to_thread(change, base.number)
                built, stage = await self._prepare(self._order(bundle))
                publish = partial(self._publish, built, cause, base.number, write)
                try:
                    edited = await asyncio.to_thread(publish)
                except OvertakenError:
                    continue
                await self._switch(built, stage, edited.version, by)
                return edited

    @property
    def can_write(self) -> bool:
        return bool(self._folder and self._folder.is_writable)

    def _publish(self, built: Built, cause: str, base: int, write: bool) -> Edited:
        bundle = built.bundle
        if not (write and self._folder and self.can_write):
            return Edited(self.versions.publish(bundle, cause, base), [])
        as_written, version = bundle.as_found_in_a_folder(built.content, self._params), None
        try:
            # In this order, or the files of a refused edit would be taken up.
            with self._folder.writing_after(bundle, self.versions.has_file) as changes:
                version = self.versions.publish(bundle, cause, base, as_written.digest)
        except UserError as error:
            if version is None:
                raise
            with suppress(StoreError):
                self.versions.note_unwritten()
            return Edited(version, [], str(error))
        with suppress(StoreError):  # the folder is watched, and so will be taken later
            self.versions.note_files(as_written, time.time())
        return Edited(version, list(changes))

    async def follow(self) -> None:
        """For ever: take up a version that another shard published, or that an outage held up."""
        while True:
            await asyncio.sleep(FOLLOW_S)
            with suppress(StoreError):
                await self._take_latest()

    async def _take_latest(self) -> None:
        async with self._turn:
            latest = await asyncio.to_thread(self.versions.latest)
            if latest is None or latest.digest in (self._shard.edition.digest, self._unusable):
                return
            bundle = await asyncio.to_thread(self.versions.bundle, latest.number)
            try:
                await self._switch(*await self._prepare(self._order(bundle)), latest)
            except StoreError:
                raise
            except UserError as error:
                self._unusable = latest.digest
                logger.error("edit refused", extra={"errors": error.details()})

    async def summon(self, x: float, y: float, spawn: dict[str, Any]) -> list[int]:
        """Returns the newcomers' ids."""
        async with self._turn:
            shard, living = self._shard, self._still_summoned()
            if not are_walkable(shard.world.tables.terrain, x, y):
                raise UserError(f"nobody can stand at ({x:g}, {y:g})")
            if len(living) >= MOST_SUMMONS:
                raise UserError(f"a shard holds the living of {MOST_SUMMONS} such spawns at most")
            number = 1 + max((it.number for it in shard.edition.summoned), default=0)
            bundle = await asyncio.to_thread(self.versions.bundle_of, shard.edition.digest)
            summoned = [*living, Summons(number, x, y, spawn)]
            order = Order(bundle, summoned, shard.world.seating, shard.world.seed, needs_all=True)
            await self._switch(*await self._prepare(order), None)
            return self._living(summoned[-1])

    def _living(self, summons: Summons) -> list[int]:
        world = self._shard.world
        groups = world.seating.groups([it.at == summons.place for it in world.tables.spawns])
        bodies = world.bodies[[row for it in groups for row in it.rows]]
        return list(map(int, bodies["id"][bodies["state"] == State.ALIVE.value]))

    def _still_summoned(self) -> list[Summons]:
        return list(filter(self._living, self._shard.edition.summoned))

    def _order(self, source: Bundle | Files) -> Order:
        world = self._shard.world
        return Order(source, self._still_summoned(), world.seating, world.seed)

    async def _prepare(self, order: Order) -> tuple[Built, Stage]:
        built = await on_the_side(self._clock, (await self.workshop.build(order)).unwrap)
        return built, await self._stage(built)

    async def _stage(self, built: Built) -> Stage:
        was, now = (
            it.definition.header.id for it in (self._shard.simulation.content, built.content)
        )
        if now != was:
            raise UserError(f"the world's `id` is {was!r}, and an edit cannot make it {now!r}")
        with refusing_on_failure():
            setting = partial(set_stage, built.content, self._shard.world.seed, built.seating)
            return await on_the_side(self._clock, setting)

    async def _switch(
        self, built: Built, stage: Stage, version: Version | None, by: str | None = None
    ) -> None:
        shard, edition = self._shard, Edition(built.bundle.digest, built.summoned)
        if edition == shard.edition:
            return
        await self._clock.free_lull()
        retired = shard.board.stage
        shard.switch(stage, edition)
        if version:
            facts = {"version": version.number, "cause": version.cause}
            audited = {"action": "content", "by": by, "asked": facts}
            shard.minutes.note_event(shard.world.tick, "edit", audited)
            warnings = list(map(str, built.content.definition.warnings))
            logger.info("edit applied", extra=facts | {"warnings": warnings or None})
        # Apart, so that the caller's record of it is saved with the switch.
        self._clearing = asyncio.create_task(self._free(retired))

    async def _free(self, retired: Stage) -> None:
        await self._clock.free_lull()
        del retired  # which takes some milliseconds in a large world

    async def watch(self, files: Files, sought: Iterable[Path], warm_up: bool) -> None:
        """For ever: take up the world's files when they are saved."""
        self._folder, self._params = Folder(Path(files.world), sought), files.params
        await self._folder.poll(partial(self._take_files, files, self._folder), warm_up)

    async def _take_files(self, files: Files, folder: Folder) -> set[Path]:
        """Returns those that were read or looked for, unless a mistake may have hidden some."""
        async with self._turn:
            versions, now = self.versions, time.time()
            try:
                parcel = await self.workshop.build(self._order(files))
                await folder.confirm_whole(parcel.sought)
                built, self.refused = await on_the_side(self._clock, parcel.unwrap), []
                if await asyncio.to_thread(versions.is_an_edit, built.bundle, now):
                    stage = await self._stage(built)
                    if version := await asyncio.to_thread(versions.take_files, built.bundle, now):
                        await self._switch(built, stage, version)
                else:
                    await asyncio.to_thread(versions.take_files, built.bundle, now)
            except (StoreError, DeposedError):
                raise
            except UserError as error:
                self.refused = error.details()
                logger.error("edit refused", extra={"errors": self.refused})
                return set()
            return parcel.sought
