"""What if? The shard is forked as it stands, with and without a draft, on seed after seed."""

import asyncio
import secrets
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Annotated

from joblib import cpu_count
from pydantic import Field

from warhost.core.errors import UserError
from warhost.lab.batch import compare
from warhost.lab.headless import Run
from warhost.lab.replaying import fork, rebuild
from warhost.shard.offshoot import Offshoot
from warhost.simulation import prepare
from warhost.storage.snapshots import Snapshot
from warhost.storage.store import Store
from warhost.storage.versions import Versions
from warhost.studio.drafts import Texts, drafted
from warhost.studio.questions import Asked, Whole
from warhost.studio.sight import Answer

MOST_WORKERS = 4


class Plan(Asked):
    based_on: Whole
    files: Texts
    seeds: Annotated[int, Field(ge=2, le=200)]
    seconds: Annotated[float, Field(ge=1, le=1800)]


class Bench:
    """It lives in a process of its own."""

    def __init__(self, store: Store, tick: int, plan: Plan) -> None:
        self._store, self._tick, self._plan = store, tick, plan

    def set_up(self) -> None:
        past = rebuild(self._store, self._tick, None, None)
        bundle = drafted(Versions(self._store).bundle(self._plan.based_on), self._plan.files)
        draft, _ = bundle.load_with_those_that_fit(past.edition.summoned)
        prepare(draft)
        self._saved = Snapshot.of(past.simulation).packed()
        self._contents = past.simulation.content, draft

    def play(self, seed: int) -> list[Run]:
        return [fork(self._saved, it, seed, self._plan.seconds) for it in self._contents]


class Trial:
    def __init__(self, store: Store, tick: int, plan: Plan) -> None:
        self.id, self._plan = secrets.token_hex(4), plan
        self._pairs: list[list[Run]] = []
        self._problem: str | None = None
        # One core is left to the shard.
        workers = min(max(cpu_count() - 1, 1), MOST_WORKERS, plan.seeds)
        make = partial(Bench, store, tick, plan)
        self._benches = [Offshoot(make, "tries a draft") for _ in range(workers)]
        first = secrets.randbelow(2**30)
        seeds = iter(range(first, first + plan.seeds))
        self._work = asyncio.gather(*(self._work_on(it, seeds) for it in self._benches))

    async def _work_on(self, bench: Offshoot[Bench], seeds: Iterator[int]) -> None:
        try:
            await bench.call(Bench.set_up)
            for seed in seeds:
                self._pairs.append(await bench.call(Bench.play, seed))
        except UserError as error:
            self._problem = self._problem or str(error)
        finally:
            bench.close()

    @property
    def is_over(self) -> bool:
        return self._work.done()

    def stop(self) -> None:
        self._problem = self._problem or ("" if self.is_over else "It was stopped.")
        for bench in self._benches:
            bench.close()

    def report(self) -> Answer:
        outcomes = compare(*zip(*self._pairs, strict=True)) if self._pairs else {}
        return {
            "id": self.id,
            "done": len(self._pairs),
            "seeds": self._plan.seeds,
            "seconds": self._plan.seconds,
            "is_over": self.is_over,
            "problem": self._problem or None,
            "outcomes": {
                name: asdict(it) | {"differs": bool(it.difference and it.difference.excludes_zero)}
                for name, it in outcomes.items()
            },
        }
