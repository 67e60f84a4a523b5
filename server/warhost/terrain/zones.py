"""The map at a coarser grain: a zone is a connected patch of one square block of cells.

A wall through a block leaves two zones with no link, so what spreads by links never crosses it.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from warhost.core.kernels import inlined
from warhost.core.records import Ints, IntTable, record
from warhost.terrain.ground import Terrain

BLOCK = 8
SPLIT = -1

ZONE = record(x=np.float32, y=np.float32, island=np.int32)  # a walkable spot near its middle
LINK = record(zone=np.int32, metres=np.float32)


class Zones(NamedTuple):
    zone_at: IntTable  # [y, x]; -1 where blocked
    sole: IntTable  # [line, column]: a block's only zone, or SPLIT
    spots: Annotated[NDArray[Any], ZONE]
    link_starts: Ints  # zone z has links[link_starts[z] : link_starts[z + 1]]
    links: Annotated[NDArray[Any], LINK]


def build_zones(terrain: Terrain) -> Zones:
    blocks, count = _label_blocks(terrain.island > 0)
    height, width = terrain.island.shape
    cells = blocks.transpose(0, 2, 1, 3).reshape(blocks.shape[0] * BLOCK, -1)
    zone_at = np.ascontiguousarray(cells[:height, :width])
    spots = _central_spots(blocks, count)
    spots["island"] = terrain.island[spots["y"].astype(int), spots["x"].astype(int)]
    source, target = _touching(zone_at, count)
    links = np.zeros(len(source), LINK)
    links["zone"] = target
    links["metres"] = np.hypot(*(spots[axis][source] - spots[axis][target] for axis in "xy"))
    starts = np.searchsorted(source, np.arange(count + 1)).astype(np.int32)
    return Zones(zone_at, _sole_zones(blocks), spots, starts, links)


@inlined
def zone_under(zones: Zones, x: float, y: float) -> int:
    """For a walkable spot. On a large map `sole` stays in cache, and `zone_at` does not."""
    column, line = np.uint32(x), np.uint32(y)
    sole = zones.sole[line // BLOCK, column // BLOCK]
    return int(zones.zone_at[line, column] if sole == SPLIT else sole)


@inlined
def are_joined(zones: Zones, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether any way leads from one walkable spot to another."""
    one, other = zone_under(zones, x0, y0), zone_under(zones, x1, y1)
    return bool(zones.spots[one].island == zones.spots[other].island)


def zones_by_block(zones: Zones) -> IntTable:
    """[line, column]: the first zone at or after each block. One more column ends each line."""
    lines, columns = (-(-side // BLOCK) for side in zones.zone_at.shape)
    ys, xs = (zones.spots[axis].astype(np.int32) // BLOCK for axis in "yx")
    firsts = np.searchsorted(ys * (columns + 1) + xs, np.arange(lines * (columns + 1)))
    return firsts.astype(np.int32).reshape(lines, columns + 1)


def _label_blocks(walkable: NDArray[np.bool_]) -> tuple[NDArray[np.int32], int]:
    """Zone numbers as [block y, block x, y, x], and how many there are."""
    padded = np.pad(walkable, [(0, -side % BLOCK) for side in walkable.shape])
    blocks = padded.reshape(-1, BLOCK, padded.shape[1] // BLOCK, BLOCK).transpose(0, 2, 1, 3)
    # Stacked with a blocked line between them, all the blocks are labelled in one pass.
    stacked = np.pad(blocks, [(0, 0), (0, 0), (0, 1), (0, 0)])
    labels = np.zeros(stacked.shape, np.int32)
    ndimage.label(stacked.reshape(-1, BLOCK), output=labels.reshape(-1, BLOCK))
    return labels[:, :, :BLOCK] - 1, int(labels.max())


def _sole_zones(blocks: NDArray[np.int32]) -> IntTable:
    """Zones are numbered block by block, so each block adds its own to the highest so far."""
    last = blocks.max(axis=(2, 3))
    counts = np.diff(np.maximum.accumulate(last.ravel()), prepend=-1).reshape(last.shape)
    return np.where(counts == 1, last, np.int32(SPLIT))


def _central_spots(blocks: NDArray[np.int32], count: int) -> NDArray[Any]:
    spots = np.zeros(count, ZONE)
    middle = (BLOCK - 1) / 2
    for y, x in sorted(
        np.ndindex(BLOCK, BLOCK), key=lambda at: -np.hypot(*np.subtract(at, middle))
    ):
        block_y, block_x = np.nonzero(blocks[:, :, y, x] >= 0)
        zones = blocks[block_y, block_x, y, x]
        spots["x"][zones], spots["y"][zones] = block_x * BLOCK + x + 0.5, block_y * BLOCK + y + 0.5
    return spots


def _touching(zone_at: IntTable, count: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each pair of zones that a step joins, both ways round, sorted by the first."""
    before, after = slice(BLOCK - 1, -1, BLOCK), slice(BLOCK, None, BLOCK)
    corners = np.stack([zone_at[ys, xs] for ys in (before, after) for xs in (before, after)])
    corners = corners[:, (corners >= 0).all(axis=0)]  # where four blocks meet on open ground
    sides = [(cells[before], cells[after]) for cells in (zone_at, zone_at.T)]
    keys = []
    for one, other in (*sides, (corners[0], corners[3]), (corners[1], corners[2])):
        joined = (one >= 0) & (other >= 0)
        ends = one[joined].astype(np.int64), other[joined].astype(np.int64)
        keys += [ends[0] * count + ends[1], ends[1] * count + ends[0]]
    ordered = np.sort(np.concatenate(keys))
    return np.divmod(ordered[np.diff(ordered, prepend=-1) > 0], max(count, 1))
