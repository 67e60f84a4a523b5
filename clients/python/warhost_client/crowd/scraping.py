"""The server's own figures, from its /metrics."""

import http.client
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic, sleep
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from prometheus_client.parser import text_string_to_metric_families

from warhost_client.crowd.plan import CrowdError

TIMEOUT_S = 3
CALM_WITHIN_S = 60
LARGEST_PAGE = 1 << 20


class Reading(NamedTuple):
    at: float
    values: dict[tuple[str, str], float]  # by name, and the value of its label if it has one

    def of(self, name: str) -> float:
        return self.values.get((name, ""), 0)

    def labelled(self, name: str) -> dict[str, float]:
        return {label: it for (each, label), it in self.values.items() if each == name}


def scrape(socket_url: str, read_token: str) -> Reading:
    url = urlsplit(socket_url)
    kind = http.client.HTTPSConnection if url.scheme == "wss" else http.client.HTTPConnection
    connection = kind(url.hostname or "", url.port, timeout=TIMEOUT_S)
    headers = {"Authorization": f"Bearer {read_token}".encode()} if read_token else {}
    try:
        connection.request("GET", url.path.rpartition("/")[0] + "/metrics", headers=headers)
        response = connection.getresponse()
        at, page = monotonic(), response.read(LARGEST_PAGE).decode()
        if response.status != 200:
            hint = "; set WARHOST_READ_TOKEN as the shard has it" * (response.status == 401)
            raise CrowdError(f"/metrics answered {response.status}{hint}")
        samples = [it for family in text_string_to_metric_families(page) for it in family.samples]
    except (OSError, http.client.HTTPException, ValueError) as error:
        raise CrowdError(f"/metrics could not be read: {type(error).__name__}") from None
    finally:
        connection.close()
    return Reading(at, {(it.name, "".join(it.labels.values())): it.value for it in samples})


def await_calm(socket_url: str, read_token: str) -> None:
    """A shard takes back what it shed only slowly, and the next try must not be blamed for it."""
    with suppress(CrowdError):
        for _ in range(CALM_WITHIN_S):
            if not scrape(socket_url, read_token).of("warhost_shedding"):
                return
            sleep(1)


def server_figures(readings: Sequence[Reading]) -> dict[str, Any]:
    """Between the first and the last. Each is None if there are too few."""
    keys = "tick_rate", "tick_ms", "tick_p99_ms", "cpu_ms", "gc_ms", "in_view", "shedding"
    if len(readings) < 2:
        return dict.fromkeys(keys) | {"phase_ms": {}}
    first, last = readings[0], readings[-1]
    rise = Reading(
        last.at - first.at, {k: it - first.values.get(k, 0) for k, it in last.values.items()}
    )
    ticks = rise.of("warhost_tick_seconds_count")
    buckets = rise.labelled("warhost_tick_seconds_bucket")
    bounds = [float(it) for it, count in buckets.items() if count >= 0.99 * ticks and it != "+Inf"]

    def a_tick(seconds: float) -> float | None:
        return round(1000 * seconds / ticks, 2) if ticks > 0 else None

    shown, snapshots = rise.of("warhost_entities_shown_total"), rise.of("warhost_snapshots_total")
    return {
        "tick_rate": round(max(ticks, 0) / rise.at, 2),
        "tick_ms": a_tick(rise.of("warhost_tick_seconds_sum")),
        "tick_p99_ms": 1000 * min(bounds) if bounds and ticks > 0 else None,
        "cpu_ms": a_tick(rise.of("process_cpu_seconds_total")) or None,  # Linux alone reports it
        "gc_ms": a_tick(rise.of("warhost_gc_seconds_total")),
        "in_view": round(shown / snapshots, 1) if snapshots > 0 else None,
        "shedding": max(it.of("warhost_shedding") for it in readings),
        "phase_ms": {
            phase: a_tick(it) for phase, it in rise.labelled("warhost_phase_seconds_total").items()
        },
    }
