"""The shard's figures, for Prometheus."""

import gc
from collections.abc import Iterator
from time import perf_counter

from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

from warhost.shard.clock import Clock
from warhost.shard.shard import Shard

BUCKETS_MS = (1, 2, 3, 5, 7.5, 10, 15, 20, 25, 30, 35, 40, 50, 75, 100, 200, 500)


class Figures:
    def __init__(self, shard: Shard) -> None:
        self._shard, self._collected_at, self._collecting_s = shard, 0.0, 0.0

    def time_collector(self, phase: str, _: dict[str, int]) -> None:
        now = perf_counter()
        self._collecting_s += now - self._collected_at if phase == "stop" else 0
        self._collected_at = now

    def collect(self) -> Iterator[Metric]:
        shard, tally = self._shard, self._shard.tally
        for name, meaning, level in (
            ("npcs", "NPCs, dead or alive", shard.world.npcs),
            ("players", "Players in the world, connected or not", len(shard.roster.by_id)),
            ("players_connected", "Players with a socket", len(shard.roster.playing)),
            ("sockets_waiting", "Sockets that have yet to join", len(shard.reception.waiting)),
            ("load", "The share of a tick's time that is used", shard.governor.load),
            (
                "unsaved_ticks",
                "Ticks that the store has yet to confirm",
                shard.minutes.unsaved_beats,
            ),
            ("shedding", "How much is shed, from 0 to 3", shard.world.shedding),
        ):
            yield GaugeMetricFamily(f"warhost_{name}", meaning, level)
        for name, meaning, total in (
            ("joins", "Welcomes sent", tally.joins),
            ("inputs", "Messages from players that were taken in", tally.inputs),
            ("snapshots", "Snapshots sent", tally.snapshots),
            ("snapshots_skipped", "Snapshots that a slow client went without", tally.skipped),
            ("entities_shown", "Entities in view, over all snapshots", tally.entities_shown),
            ("sent_bytes", "Messages' bytes, less their framing", tally.bytes_sent),
            ("gc_seconds", "Time in the garbage collector", self._collecting_s),
        ):
            yield CounterMetricFamily(f"warhost_{name}", meaning, total)
        for name, meaning, label, totals in (
            ("phase_seconds", "Time in each phase of the tick", "phase", tally.phase_s),
            ("errors", "Errors sent to clients", "code", tally.errors),
        ):
            family = CounterMetricFamily(f"warhost_{name}", meaning, labels=[label])
            for value, amount in totals.items():
                family.add_metric([value], amount)
            yield family


def registry_for(shard: Shard, clock: Clock) -> CollectorRegistry:
    registry, figures = CollectorRegistry(), Figures(shard)
    buckets = [it / 1000 for it in BUCKETS_MS]
    ticks = Histogram("warhost_tick_seconds", "Each tick", registry=registry, buckets=buckets)
    clock.observers.append(ticks.observe)
    late = Histogram(
        "warhost_tick_late_seconds", "How late each tick began", registry=registry, buckets=buckets
    )
    clock.observers.append(lambda _: late.observe(clock.late_s))
    gc.callbacks.append(figures.time_collector)
    registry.register(figures)
    ProcessCollector(registry=registry)
    return registry
