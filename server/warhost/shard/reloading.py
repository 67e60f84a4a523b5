"""Edits of a running shard's content: each is applied whole between two ticks, or not at all."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from warhost.content.bundles import Bundle, Summons
from warhost.content.reading import STANDARD_LIBRARY
from warhost.core.errors import UserError
from warhost.shard.clock import Clock
from warhost.shard.folder import Folder, write_whole
from warhost.shard.scenery import Scenery
from warhost.shard.shard import Shard, refusing_on_failure
from warhost.shard.sideline import on_the_side
from warhost.shard.workshop import Built, Files, Order, Workshop
from warhost.simulation import Simulation, prepare
from warhost.storage.store import DeposedError, StoreError
from warhost.storage.versions import Edition, Version, Versions
from warhost.terrain.ground import are_walkable
from warhost.world.bodies import State

POLL_S, SETTLES_S = 0.05, 0.02  # a save is read once its files have stayed the same for the second
FOLLOW_S = 0.5
PAGE_BYTES, PAGES_AT_ONCE = 4096, 512
MOST_SUMMONS = 200

logger = logging.getLogger(__name__)


class Reloader:
    def __init__(self, shard: Shard, clock: Clock, versions: Versions) -> None:
        self._shard, self._clock, self.versions = shard, clock, versions
        self.workshop, self._turn = Workshop(), asyncio.Lock()
        self.refused: list[dict[str, Any]] = []  # the mistakes in the files as they now lie
        self._folder: Folder | None = None  # this and the next are once it watches
        self._params: dict[str, float] = {}
        self._unusable: str | None = None  # the digest of a version that could not be applied

    async def edit(
        self, change: Callable[[], Bundle], cause: str, by: str | None, write: bool = False
    ) -> tuple[Version, list[Path]]:
        """`change` is called off the loop, once no other edit is under way.

        Returns the files that it wrote too, which are none unless it watches a writable folder.
        """
        async with self._turn:
            built, scenery = await self._prepare(self._order(await asyncio.to_thread(change)))
            version, written = await asyncio.to_thread(self._publish, built.bundle, cause, write)
            await self._switch(built, scenery, version, by)
            return version, written

    @property
    def can_write(self) -> bool:
        return bool(self._folder and self._folder.is_writable)

    def _publish(self, bundle: Bundle, cause: str, write: bool) -> tuple[Version, list[Path]]:
        if not (write and self._folder and self.can_write):
            return self.versions.publish(bundle, cause), []
        try:
            changes = self._folder.changes_for(bundle, self.versions.has_file)
            for path, data in changes.items():
                write_whole(path, data)
        except OSError as error:
            raise UserError(f"cannot write {error.filename}: {error.strerror}") from None
        version = self.versions.publish(bundle, cause)
        self.versions.note_files(replace(bundle, params=self._params))
        return version, list(changes)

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

    async def _prepare(self, order: Order) -> tuple[Built, Scenery]:
        built = await on_the_side(self._clock, (await self.workshop.build(order)).unwrap)
        return built, await self._stage(built)

    async def _stage(self, built: Built) -> Scenery:
        was, now = (
            it.definition.header.id for it in (self._shard.simulation.content, built.content)
        )
        if now != was:
            raise UserError(f"the world's `id` is {was!r}, and an edit cannot make it {now!r}")
        with refusing_on_failure():
            return await on_the_side(self._clock, partial(_staged, built, self._shard.world.seed))

    async def _switch(
        self, built: Built, scenery: Scenery, version: Version | None, by: str | None = None
    ) -> None:
        shard, edition = self._shard, Edition(built.bundle.digest, built.summoned)
        if edition == shard.edition:
            return
        await self._clock.free_lull()
        retired = shard.board.scenery
        shard.switch(scenery, edition)
        if version:
            facts = {"version": version.number, "cause": version.cause}
            audited = {"action": "content", "by": by, "asked": facts}
            shard.minutes.note_event(shard.world.tick, "edit", audited)
            warnings = list(map(str, built.content.definition.warnings))
            logger.info("edit applied", extra=facts | {"warnings": warnings or None})
        await self._clock.free_lull()
        del retired  # freeing a large world takes some milliseconds too

    async def watch(self, files: Files, sought: Iterable[Path], warm_up: bool) -> None:
        """For ever. It polls, since a container's mounts and network drives may not notify."""
        paths, self._params = _editable(sought), files.params
        self._folder = Folder(Path(files.world), paths)
        taken = last = None if warm_up else _stamps(paths)
        while True:
            await asyncio.sleep(POLL_S if last == taken else SETTLES_S)
            earlier, last = last, await asyncio.to_thread(_stamps, paths)
            if last != earlier or last == taken:
                continue
            try:
                paths, taken = _editable(await self._take_files(files)) or paths, last
                self._folder.read = paths
            except StoreError:
                await asyncio.sleep(1)

    async def _take_files(self, files: Files) -> set[Path]:
        """Returns those that were read, or looked for."""
        async with self._turn:
            sought: set[Path] = set()
            try:
                sought = (parcel := await self.workshop.build(self._order(files))).sought
                built, self.refused = await on_the_side(self._clock, parcel.unwrap), []
                if await asyncio.to_thread(self.versions.is_an_edit, built.bundle):
                    scenery = await self._stage(built)
                    if version := await asyncio.to_thread(self.versions.take_files, built.bundle):
                        await self._switch(built, scenery, version)
                else:
                    await asyncio.to_thread(self.versions.take_files, built.bundle)
            except (StoreError, DeposedError):
                raise
            except UserError as error:
                self.refused = error.details()
                logger.error("edit refused", extra={"errors": self.refused})
            return sought


def _staged(built: Built, seed: int) -> Scenery:
    prepare(built.content)
    simulation = Simulation(built.content, seed, built.seating)
    for value in simulation.state().values():
        if isinstance(value, np.ndarray):
            _touch_pages(value)
    return Scenery.around(simulation)


def _touch_pages(array: np.ndarray[Any, Any]) -> None:
    """The system hands memory out when it is first written, which the switch has no time for."""
    pages = array.reshape(-1).view(np.uint8)[::PAGE_BYTES]
    for some in np.array_split(pages, len(pages) // PAGES_AT_ONCE + 1):
        _rewrite(some)


def _rewrite(values: np.ndarray[Any, Any]) -> None:
    """A call of its own, since only at a call can work on the side give way."""
    values[:] = values.copy()


def _editable(paths: Iterable[Path]) -> list[Path]:
    return sorted(it for it in paths if it.parent != STANDARD_LIBRARY.parent)


def _stamps(paths: list[Path]) -> dict[Path, object]:
    stamps: dict[Path, object] = {}
    for path in paths:
        try:
            status = path.stat()
        except OSError:
            continue
        stamps[path] = status.st_ino, status.st_size, status.st_mtime_ns
    return stamps
