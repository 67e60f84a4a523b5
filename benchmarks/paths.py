"""Shortest paths on the Moving AI scenarios beside PyPI's grid pathfinders, and map analysis."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from benchmarks.figures import Figure
from warhost.core.errors import UserError
from warhost.terrain.formats import read_map
from warhost.terrain.formats.scenarios import read_scenario
from warhost.terrain.ground import build_terrain
from warhost.terrain.mapfile import MapFile
from warhost.terrain.pathfinder import Cell, Pathfinder
from warhost.terrain.regions import analyse

MAPS = Path(__file__).parents[2] / "shared" / "maps" / "movingai"
OURS = "warhost"

Grid = NDArray[np.bool_]
Finder = Callable[[Cell, Cell], Any]


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    if not MAPS.is_dir():
        raise UserError(f"this benchmark needs the Moving AI maps in {MAPS}")
    grids = {path.stem: read_map(path).blocked for path in sorted(MAPS.glob("*.map"))}
    return _measure_paths(grids, seeds) | _measure_analysis(grids, seeds)


def _warhost(blocked: Grid) -> Finder:
    return Pathfinder(
        build_terrain(MapFile(blocked, np.zeros(blocked.shape, np.uint8)), {})
    ).cheapest


def _peers() -> dict[str, Callable[[Grid], Finder]]:
    """Each at its fastest. Only w9 can be told not to cut corners; the others are let off."""
    try:
        import pyastar2d
        import tcod.path
        from w9_pathfinding import envs, pf
    except ImportError:
        raise UserError("this benchmark needs its peers: pip install -e '.[bench]'") from None

    def with_tcod(blocked: Grid) -> Finder:
        finder = tcod.path.AStar(np.ascontiguousarray(~blocked.T, np.int8), diagonal=math.sqrt(2))
        return lambda start, goal: finder.get_path(*start, *goal)

    def with_pyastar2d(blocked: Grid) -> Finder:
        weights = np.where(blocked, np.inf, 1).astype(np.float32)
        return lambda start, goal: pyastar2d.astar_path(
            weights, start[::-1], goal[::-1], allow_diagonal=True
        )

    def with_w9(search: Any) -> Callable[[Grid], Finder]:
        def build(blocked: Grid) -> Finder:
            grid = envs.Grid(np.where(blocked, -1, 1).tolist())
            grid.diagonal_movement = envs.DiagonalMovement.only_when_no_obstacle
            grid.diagonal_movement_cost_multiplier = math.sqrt(2)
            find: Finder = search(grid).find_path
            return find

        return build

    return {
        "tcod": with_tcod,
        "pyastar2d": with_pyastar2d,
        "w9": with_w9(pf.AStar),
        "w9_both_ends": with_w9(pf.BiAStar),
    }


def _measure_paths(grids: dict[str, Grid], seeds: Sequence[int]) -> dict[str, Figure]:
    """Each scenario's lines are shuffled and dealt out among the runs, so all are timed once."""
    builders = {OURS: _warhost, **_peers()}
    _warhost(np.zeros((2, 2), bool))((0, 0), (1, 1))  # loads the kernels
    spent = {name: np.zeros((len(grids), len(seeds))) for name in builders}
    preparing: dict[str, NDArray[np.float64]] = defaultdict(lambda: np.zeros(len(seeds)))
    asked = np.zeros(len(seeds))
    for index, (title, blocked) in enumerate(grids.items()):
        queries = read_scenario(MAPS / f"{title}.map.scen", *blocked.shape[::-1])
        hands = np.array_split(
            np.random.default_rng(seeds[0]).permutation(len(queries)), len(seeds)
        )
        for run, hand in enumerate(hands):
            ends = [queries[line][:2] for line in hand]
            asked[run] += len(ends)
            for name, build in builders.items():
                started = process_time()
                find = build(blocked)
                ready = process_time()
                paths = [find(start, goal) for start, goal in ends]
                spent[name][index, run] = process_time() - ready
                preparing[name][run] += 1000 * (ready - started) / len(grids)
                assert all(path is not None for path in paths), f"{name} lost its way on {title}"
    ours = spent.pop(OURS)
    fastest = np.min(list(spent.values()), axis=0)  # whichever peer does best on each map
    return {
        "vs_peer": Figure((fastest.sum(axis=0) / ours.sum(axis=0)).tolist(), at_least=2),
        "vs_peer_on_worst_map": Figure((fastest / ours).min(axis=0).tolist()),
        **{
            f"{name}_per_s": Figure((asked / it.sum(axis=0)).tolist())
            for name, it in {OURS: ours, **spent}.items()
        },
        **{f"{name}_preparing_ms": Figure(it.tolist()) for name, it in preparing.items()},
    }


def _measure_analysis(grids: dict[str, Grid], seeds: Sequence[int]) -> dict[str, Figure]:
    """The slowest of the real 512 x 512 maps, and the slowest of three kinds at 2048 x 2048."""
    real = [blocked for blocked in grids.values() if blocked.shape == (512, 512)]
    analyse(real[0][:50, :50])
    small, large = [], []
    for seed in seeds:
        random = np.random.default_rng(seed)
        mosaic = np.block(
            [[real[index] for index in row] for row in random.integers(len(real), size=(4, 4))]
        )
        caves = ndimage.gaussian_filter(random.normal(size=(2048, 2048)), 4) > 0.02
        forest = random.random((2048, 2048)) < 0.3
        small.append(max(map(_seconds_to_analyse, real)))
        large.append(max(map(_seconds_to_analyse, (mosaic, caves, forest))))
    return {
        "analysis_512_s": Figure(small, at_most=1),
        "analysis_2048_s": Figure(large, at_most=16),
    }


def _seconds_to_analyse(blocked: Grid) -> float:
    started = process_time()
    analyse(blocked)
    return process_time() - started
