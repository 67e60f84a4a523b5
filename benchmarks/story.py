"""Is the news true, whole and bearable? An hour of Greenvale, and five minutes of a vast battle."""

import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from time import process_time
from typing import Any

from joblib import Parallel, delayed

from benchmarks.figures import Figure
from benchmarks.theatres import write
from benchmarks.truth import Checker, News
from warhost.content.compiled import Content, load_content
from warhost.core.schema import ticks
from warhost.simulation import Simulation, prepare

HOUR_S, BATTLE_S = 3600, 300
IN_TIME_S = 180  # for a turn in the war to be told
GREAT_TURNS = {"captured", "razed", "agreed", "declared", "lapsed"}


def battlefield(npcs: int) -> dict[str, Any]:
    """Squads of two sides all over one plain, with a giver in each quarter."""
    towns = {f"Town {n}": {"at": [200 + 400 * (n % 2), 200 + 400 * (n // 2)]} for n in range(4)}
    squads = {"at": "anywhere", "count": npcs // 16, "squad": {"soldier": 8}, "respawn": 20}
    return {
        "map": {"width": 800, "height": 800},
        "landmarks": towns,
        "factions": {"orcs": {"hostile_to": ["wardens", "players"]}, "wardens": {}},
        "archetypes": {"crier": {"health": 1e9}},
        "spawns": [squads | {"faction": it} for it in ("orcs", "wardens")],
        "givers": {f"Crier of {it}": {"faction": "wardens", "at": it} for it in towns},
    }


def repeats(feed: list[News]) -> int:
    """Sentences said again within five minutes."""
    by_text = sorted((it["text"], it["tick"]) for it in feed if it["giver"])
    return sum(a[0] == b[0] and b[1] - a[1] <= ticks(300) for a, b in pairwise(by_text))


def most_in_a_minute(feed: list[News]) -> int:
    """By any one giver."""
    windows = (
        Counter(it["giver"] for it in feed if 0 <= it["tick"] - first["tick"] < ticks(60))
        for first in feed
    )
    return max((max(it.values()) for it in windows), default=0)


def listen(content: Content, seed: int, seconds: float) -> dict[str, float]:
    simulation = Simulation(content, seed)
    checker, feed, turns, false = Checker(simulation), list[News](), [], 0
    for _ in range(ticks(seconds)):
        told = simulation.step().news
        checker.watch()
        feed += told
        turns += [it for it in simulation.strategy.annals.fresh if _is_great(it)]
        for news in told:
            if faults := checker.faults(news):
                print(f"seed {seed}: {news['text']} {faults}", file=sys.stderr)
                false += 1
    due = [it for it in turns if it["tick"] <= ticks(seconds - IN_TIME_S)]
    return {
        "messages": len(feed),
        "false_messages": false,
        "repeats": repeats(feed),
        "most_in_a_minute": most_in_a_minute(feed),
        "great_turns": len(due),
        "missed_turns": sum(not any(_tells_of(news, it) for news in feed) for it in due),
    }


def _is_great(turn: dict[str, Any]) -> bool:
    """Of a camp that the orcs found, the givers may rightly know nothing."""
    return turn["turn"] in GREAT_TURNS or (turn["turn"], turn["faction"]) == ("founded", "wardens")


def _tells_of(news: News, turn: dict[str, Any]) -> bool:
    same = (news["kind"], news["site"] or news["deal"]) == (turn["turn"], turn["what"])
    return same and 0 <= news["tick"] - turn["tick"] <= ticks(IN_TIME_S)


def _greenvale(seed: int) -> dict[str, float]:
    prepare(content := load_content("greenvale"))
    return listen(content, seed, HOUR_S)


def battle(seed: int, npcs: int, seconds: float) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        prepare(content := load_content(write(battlefield(npcs), Path(folder))))
    simulation, spent = Simulation(content, seed), []
    report = simulation.story.report

    def timed() -> list[News]:
        started = process_time()
        told = report()
        spent.append(1000 * (process_time() - started))
        return told

    simulation.story.report = timed  # type: ignore[method-assign]
    feed = [news for _ in range(ticks(seconds)) for news in simulation.step().news]
    return {
        "battle.messages": len(feed),
        "battle.repeats": repeats(feed),
        "battle.most_in_a_minute": most_in_a_minute(feed),
        "battle.mean_ms": sum(spent) / len(spent),
        "battle.p999_ms": sorted(spent)[-len(spent) // 1000],
    }


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    hours = Parallel(-1)(delayed(_greenvale)(seed) for seed in seeds)
    runs = [hour | battle(seed, 10_000, BATTLE_S) for hour, seed in zip(hours, seeds, strict=True)]
    most = {"false_messages": 0, "repeats": 0, "missed_turns": 0, "most_in_a_minute": 3}
    return {
        key: Figure([run[key] for run in runs], at_most=most.get(key.split(".")[-1], float("inf")))
        for key in runs[0]
    }
