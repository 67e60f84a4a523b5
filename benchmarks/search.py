"""The forward model's speed, and each controller's strength, beside figures from SparCraft."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from time import process_time

from benchmarks.figures import Figure
from warhost.content.compiled import load_content
from warhost.lab import duels
from warhost.search.battle import FOREVER
from warhost.search.controllers import CONTROLLERS, SCRIPTS, SEARCHES, Searcher
from warhost.search.model import SearchTables, compile_search

UNITS = 8
STATES = 20  # that playouts are timed on
TIMED_S = 0.5
# SparCraft's scores against NOK-AV, from symmetric and from separated starts.
SPARCRAFT = {
    "random": (0.0, 0.0),
    "attack_closest": (0.06, 0.07),
    "attack_weakest": (0.16, 0.35),
    "kiting": (0.06, 0.01),
    "attack_value": (0.16, 0.34),
    "nok_av": (0.5, 0.5),
    "kiting_av": (0.08, 0.13),
}
TOLERANCE = 0.1
# Battles a run, from each kind of start. The five armies take turns.
SCRIPT_BATTLES, SEARCH_BATTLES, ROUND_ROBIN_BATTLES = 1000, 30, 5


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    content = load_content("arena")
    tables = compile_search(content.world, content.book)

    def scores(a: str, b: str, starts: Sequence[str], battles: int) -> list[float]:
        return [
            fmean(_score(tables, a, b, start, battles, seed) for start in starts) for seed in seeds
        ]

    figures = {
        "playouts_per_s": Figure([_playouts_per_s(tables, UNITS, it) for it in seeds], 56_000),
        "playouts_per_s_at_32": Figure([_playouts_per_s(tables, 32, it) for it in seeds]),
    }
    for name, theirs in SPARCRAFT.items():
        for start, expected in zip(duels.STARTS, theirs, strict=True):
            leeway = 0 if name == "nok_av" else TOLERANCE
            samples = scores(name, "nok_av", [start], SCRIPT_BATTLES)
            figures[f"{name}_{start}"] = Figure(
                samples, max(expected - leeway, 0), expected + leeway
            )
    for name in SEARCHES:
        for start in duels.STARTS:
            samples = scores(name, "nok_av", [start], SEARCH_BATTLES)
            figures[f"{name}_{start}"] = Figure(samples, at_least=0.85)
    for b, a in combinations(CONTROLLERS, 2):
        if b == "nok_av" and a in SEARCHES:  # fought above, and at greater length
            by_start = (figures[f"{a}_{start}"].samples for start in duels.STARTS)
            figures[f"{a}_v_{b}"] = Figure(list(map(fmean, zip(*by_start, strict=True))))
            continue
        battles = SCRIPT_BATTLES if a in SCRIPTS else ROUND_ROBIN_BATTLES
        figures[f"{a}_v_{b}"] = Figure(scores(a, b, list(duels.STARTS), battles))
    return figures


def _score(tables: SearchTables, a: str, b: str, start: str, battles: int, seed: int) -> float:
    armies = [duels.muster(tables, army, UNITS) for army in duels.standard_armies(tables)]
    duel = duels.Duel(tables.model, (duels.Contender(a), duels.Contender(b)), armies, start, seed)
    # A start's two battles mostly end alike, so one is fought, and sides swap from run to run.
    return duels.tally(list(duels.fight_all(duel, range(seed % 2, 2 * battles, 2)))).score


def _playouts_per_s(tables: SearchTables, units: int, seed: int) -> float:
    """NOK-AV against itself to the end. Each is set up afresh, and called from Python."""
    box, army = Searcher(tables.model).box, duels.muster(tables, "dragoon", units)
    states = [duels.starting_spots("symmetric", units, seed, it) for it in range(STATES)]
    scripts = SCRIPTS["nok_av"], SCRIPTS["nok_av"]

    def play_each() -> None:
        for spots in states:
            duels.line_up(box, army, spots, scripts, seed)
            duels.play_until_due(box, (FOREVER, FOREVER))

    play_each()  # loads the kernels
    started, playouts = process_time(), 0
    while (spent := process_time() - started) < TIMED_S:
        play_each()
        playouts += STATES
    return playouts / spent
