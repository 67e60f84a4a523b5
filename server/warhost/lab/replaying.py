"""A shard's past: any tick that is kept, the reasons at it, and other futures from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from joblib import Parallel, cpu_count, delayed

from warhost.agents.explaining import Explanation
from warhost.content.compiled import Content
from warhost.core.errors import UserError
from warhost.core.schema import TICKS_PER_S
from warhost.core.state import digest
from warhost.lab.headless import Run, run
from warhost.simulation import Simulation
from warhost.storage.journal import Batch
from warhost.storage.packing import unpack
from warhost.storage.playback import DivergedError, Playback
from warhost.storage.shelf import Label, Shelf
from warhost.storage.snapshots import Snapshot, unpacked
from warhost.storage.store import JOURNAL, Store
from warhost.storage.versions import Edition, Versions

LOOKS_BACK_TICKS = 10 * TICKS_PER_S  # for the decision that an NPC was acting on


@dataclass(frozen=True)
class Past:
    simulation: Simulation
    edition: Edition
    kept: tuple[int, int]  # the first tick that can be rebuilt, and the last
    since: int
    verified: int  # snapshots on the way, whose digests the replay matched
    explanation: Explanation | None


def rebuild(store: Store, tick: int | None, since: int | None, why: int | None) -> Past:
    shelf = Shelf(store)
    labels = shelf.replayable() or shelf.kept()  # with none, playback says why
    lasts = store.entries(JOURNAL, max(store.last(JOURNAL) - 1, 0))
    last = max([labels[-1].tick, *(unpack(Batch, it.data, "a batch").tick for it in lasts)])
    tick = last if tick is None else tick
    if not labels[0].tick <= tick <= last:
        raise UserError(f"the ticks that are kept are {labels[0].tick:,} to {last:,}")
    wanted = min(tick if since is None else since, tick - LOOKS_BACK_TICKS * (why is not None))
    start = next((it for it in reversed(labels) if it.tick <= wanted), labels[0])
    playback, later = (
        Playback(store, shelf, Versions(store), start),
        labels[labels.index(start) + 1 :],
    )
    on_the_way, verified, explanation = {it.position.batch: it for it in later}, 0, None

    def asking(at: int) -> list[int]:
        return [why] if why is not None and at > tick - LOOKS_BACK_TICKS else []

    for outcome in playback.steps(tick, asking):
        if outcome:
            explanation = next(iter(outcome.explanations), explanation)
        elif label := on_the_way.get(playback.batch):
            _verify(playback.simulation, shelf, label)
            verified += 1
    if why is not None and explanation is None:
        raise UserError(
            f"no NPC with the id {why} decided anything in the 10 s up to tick {tick:,}"
        )
    kept = labels[0].tick, last
    return Past(playback.simulation, playback.edition, kept, start.tick, verified, explanation)


def _verify(simulation: Simulation, shelf: Shelf, label: Label) -> None:
    if simulation.digest() != digest(shelf.open(label).state):
        raise DivergedError(f"the replay does not match {label}, of tick {label.tick:,}")


def forks(
    past: Simulation, contents: Sequence[Content], seeds: range, seconds: float
) -> Iterator[Run]:
    """Each content's runs in turn, in order of seed. Players keep to their last orders."""
    saved = Snapshot.of(past).packed()
    jobs = [delayed(fork)(saved, it, seed, seconds) for it in contents for seed in seeds]
    yield from Parallel(min(cpu_count(), len(jobs)), return_as="generator", max_nbytes=None)(jobs)


def fork(saved: bytes, content: Content, seed: int, seconds: float) -> Run:
    simulation = unpacked(saved, "the past").opened(content, seed)
    simulation.world.log.totals[:] = simulation.world.shedding = 0  # count what happens from here
    return run(simulation, seconds)
