"""Checks and compiles edited content in a process of its own, which keeps the map between edits."""

import io
import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warhost.content.bundles import Bundle, Summons, read_bundle
from warhost.content.compiled import Content
from warhost.core.errors import UserError
from warhost.core.files import Disk
from warhost.shard.offshoot import Offshoot
from warhost.simulation import prepare
from warhost.world.seating import Seating, seat

LARGE_BYTES = 64 * 1024  # an array of this size is sent once, however many edits leave it alone

Arrays = dict[int, NDArray[Any]]  # by their `id` in the workshop


@dataclass(frozen=True)
class Files:
    world: str
    params: dict[str, float]


@dataclass(frozen=True)
class Order:
    source: Bundle | Files
    summoned: list[Summons]
    seating: Seating
    seed: int
    needs_all: bool = False  # or else those summoned who no longer fit are left out


@dataclass(frozen=True)
class Built:
    bundle: Bundle
    content: Content
    summoned: list[Summons]
    seating: Seating


@dataclass
class Parcel:
    """It holds what was built, or why nothing was."""

    sought: set[Path]
    pickled: bytes = b""
    arrays: dict[int, NDArray[Any] | None] = field(default_factory=dict)  # None if sent before
    refusal: UserError | None = None

    def unwrap(self) -> Built:
        if self.refusal:
            raise self.refusal
        unpickler = pickle.Unpickler(io.BytesIO(self.pickled))
        unpickler.persistent_load = lambda key: self.arrays[key]  # type: ignore[method-assign]
        built: Built = unpickler.load()
        return built


class Workshop:
    def __init__(self) -> None:
        self._bench = Offshoot[Arrays](dict, "checks content", is_urgent=True)
        self._arrays: dict[int, NDArray[Any] | None] = {}

    async def build(self, order: Order) -> Parcel:
        """One at a time."""
        parcel = await self._bench.call(_fill, order)
        if not parcel.refusal:
            kept = self._arrays
            parcel.arrays = {
                key: kept[key] if it is None else it for key, it in parcel.arrays.items()
            }
            self._arrays = parcel.arrays
        return parcel

    def close(self) -> None:
        self._bench.close()


def _build(order: Order, disk: Disk) -> Built:
    source, content, summoned = order.source, None, order.summoned
    if isinstance(source, Files):
        source, content = read_bundle(source.world, source.params, disk)
    if order.needs_all:
        content = source.load(summoned)
    elif content is None or summoned:
        content, summoned = source.load_with_those_that_fit(summoned)
    prepare(content)
    atlas, sites = content.world.atlas, content.strategy.sites
    # Each is kept once it is worked out, and the shard has no time for that.
    _ = (
        source.digest,
        content.definition.warnings,
        atlas.picture,
        atlas.jumps,
        atlas.tolls,
        atlas.ways_to((it.x, it.y) for it in sites),
    )
    return Built(source, content, summoned, seat(content.world, order.seed, order.seating))


def _fill(sent: Arrays, order: Order) -> Parcel:
    """It keeps what it has sent, so that no other array can come to have the same `id`."""
    disk, large = Disk(), Arrays()

    def set_apart(value: object) -> int | None:
        if type(value) is not np.ndarray or value.nbytes < LARGE_BYTES:
            return None
        large[id(value)] = value
        return id(value)

    try:
        built = _build(order, disk)
    except UserError as error:
        return Parcel(disk.sought, refusal=error)
    pickler = pickle.Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.persistent_id = set_apart  # type: ignore[method-assign]
    pickler.dump(built)
    arrays = {key: None if key in sent else it for key, it in large.items()}
    sent.clear()
    sent |= large
    return Parcel(disk.sought, buffer.getvalue(), arrays)
