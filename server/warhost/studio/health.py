"""How a shard is bearing up. Totals only grow, and the page works out their rates."""

from collections import deque
from dataclasses import asdict

from warhost.core.schema import TICKS_PER_S
from warhost.lab.anomalies import MOST_LISTED, Anomaly, Watcher
from warhost.shard import dossiers
from warhost.shard.host import Host
from warhost.simulation import Simulation
from warhost.studio.costs import Costs
from warhost.studio.sight import Answer

WATCHED_AT_ONCE, WATCH_TICKS = 5000, 30 * TICKS_PER_S
MOST_PLAYERS_LISTED = 50


class Health:
    def __init__(self, host: Host) -> None:
        self._host, self._costs = host, Costs()
        self._anomalies: deque[Anomaly] = deque(maxlen=MOST_LISTED)
        self._watcher: Watcher | None = None

    def look(self, simulation: Simulation) -> None:
        """After each tick. A vast world is watched a part at a time."""
        npcs, watcher = simulation.world.first_player, self._watcher
        is_time_up = npcs > WATCHED_AT_ONCE and simulation.world.tick % WATCH_TICKS == 0
        if watcher is None or watcher.simulation is not simulation or is_time_up:
            first = watcher.rows.stop if is_time_up and watcher and watcher.rows.stop < npcs else 0
            rows = range(first, min(first + WATCHED_AT_ONCE, npcs))
            self._watcher = watcher = Watcher(simulation, rows)
        watcher.look()
        self._anomalies += watcher.anomalies
        watcher.anomalies.clear()

    def rest(self) -> None:
        self._watcher = None

    def report(self) -> Answer:
        host, shard = self._host, self._host.shard
        return {
            "beat": shard.board.beat,
            "phase_s": shard.tally.phase_s,
            "bytes_sent": shard.tally.bytes_sent,
            "snapshots": shard.tally.snapshots,
            "skipped": shard.tally.skipped,
            "worst_tick_ms": host.clock.worst_tick_ms,
            "load": shard.governor.load,
            "trouble": host.unreadiness,
            "rules": self._costs.measure(shard.simulation),
            "connected": len(shard.roster.playing),
            "players": dossiers.players(shard, MOST_PLAYERS_LISTED),
            "anomalies": list(map(asdict, reversed(self._anomalies))),
            "watched_at_once": WATCHED_AT_ONCE,
            "shards": shard.directory.listings,
        }
