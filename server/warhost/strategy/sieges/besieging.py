"""A siege's commander: opens lanes, judges them, and commits the reserve."""

from collections import Counter

from warhost.core.records import Floats
from warhost.strategy.annals import Turn
from warhost.strategy.ledger import NO_SITE, Goal
from warhost.strategy.realm import Realm
from warhost.strategy.sieges.deploying import deploy, has_formed
from warhost.strategy.sieges.facts import LaneView
from warhost.strategy.sieges.ground import main_ward, walls_of, ways_in
from warhost.strategy.sieges.lanes import Lane, Siege
from warhost.strategy.sieges.schema import SiegeRule


def conduct(realm: Realm, goal: Goal, rule: SiegeRule) -> None:
    """One turn. Once most of the army is through one wall, the next is a new siege."""
    layout, ward = walls_of(realm).layout, main_ward(realm, goal.squads)
    keep = layout.ward_at(*goal.spot[:2])
    if goal.siege is None or 0 < layout.hops[keep, ward] < layout.hops[keep, goal.siege.ward]:
        goal.siege = Siege(ward)
    turn = _Turn(realm, goal, goal.siege, rule, ways_in(layout, goal.siege.ward, keep).tolist())
    turn.judge_lanes()
    turn.note_gaps()
    turn.commit_reserve()
    turn.sound_the_attack()
    deploy(realm, goal, goal.siege, rule)


class _Turn:
    def __init__(
        self, realm: Realm, goal: Goal, siege: Siege, rule: SiegeRule, sections: list[int]
    ) -> None:
        self._realm, self._goal, self._siege, self._rule = realm, goal, siege, rule
        self._sections, self._walls = sections, walls_of(realm)
        self._standing = self._walls.standing

    def _weigh(
        self, program: int, sections: list[int], squads: list[int], lane: Lane | None = None
    ) -> Floats:
        view = LaneView(self._realm, self._goal, self._siege, sections, squads, lane)
        return view.weigh(self._realm.theatre.book, program)

    def _verdicts(self, lane: Lane) -> list[bool]:
        program = self._rule.verdicts[str(lane.tactic)]
        return [it > 0 for it in self._weigh(program, [lane.section], lane.squads, lane)[:, 0]]

    def _record(self, turn: Turn, lane: Lane) -> None:
        realm, site = self._realm, self._goal.spot.site
        what = self._goal.name if site == NO_SITE else realm.theatre.sites.all[site].name
        x, y = self._walls.layout.sections[["x", "y"]][lane.section].item()
        realm.theatre.annals.record(turn, realm.faction, what, at=(x, y))

    def judge_lanes(self) -> None:
        for lane in self._siege.that_are("forming", "attacking", "open"):
            lane.squads = [it for it in lane.squads if it in self._goal.squads]
            if not self._standing[lane.section]:
                opens, fails = True, False
            elif lane.tactic is None or not lane.squads:  # rebuilt, or lost to a man
                opens, fails = False, True
            else:
                _, opens, fails = self._verdicts(lane)
            if fails:
                lane.state, lane.squads = "failed", []
                self._record(Turn.GAVE_UP_LANE, lane)
            elif opens and lane.state != "open":
                lane.state = "open"
                self._record(Turn.FORCED_ENTRY, lane)

    def note_gaps(self) -> None:
        """A fallen section is an entry, whoever brought it down."""
        known = {it.section for it in self._siege.that_are("open")}
        for section in self._sections:
            has_room = len(self._siege.lanes) < self._rule.spec.most_lanes or not known
            if has_room and not self._standing[section] and section not in known:
                self._siege.lanes.append(Lane(None, section, self._realm.tick, "open"))
                known.add(section)

    def commit_reserve(self) -> None:
        """To an entry; with none, to a new lane in the place of one that has failed."""
        siege, spec = self._siege, self._rule.spec
        if entries := siege.that_are("open"):
            for squad in siege.reserve(self._goal.squads):
                weights = self._weigh(self._rule.entry, [it.section for it in entries], [squad])[0]
                if weights.max() > 0:
                    self._send(squad, entries[int(weights.argmax())])
            return
        reserve, running = siege.reserve(self._goal.squads), siege.that_are("forming", "attacking")
        kept = int(spec.reserve * len(self._goal.squads)) if running or not siege.lanes else 0
        spare = sorted(reserve, key=lambda it: -self._realm.forces.power([it]))
        spare = spare[: max(len(reserve) - kept, 0 if running else 1)]
        room = min(spec.lanes - len(running), spec.most_lanes - len(siege.lanes), len(spare))
        fresh = self._open_lanes(room, spare)
        for squad in spare if (lanes := fresh or running) else ():
            self._send(squad, min(lanes, key=self._fullness))

    def _fullness(self, lane: Lane) -> float:
        share = self._rule.spec.tactics[str(lane.tactic)].share
        return self._realm.forces.heads(lane.squads) / share

    def _send(self, squad: int, lane: Lane) -> None:
        lane.squads.append(squad)
        lane.most_heads += self._realm.forces.heads([squad])

    def _open_lanes(self, count: int, squads: list[int]) -> list[Lane]:
        """The heaviest pair of a tactic and a section, and then the next in the light of that."""
        siege, spec, first = self._siege, self._rule.spec, len(self._siege.lanes)
        if count <= 0 or not self._sections:
            return []
        names = list(spec.tactics)
        for _ in range(count):
            weights = self._weigh(self._rule.tactics, self._sections, squads)
            counts = Counter(it.tactic for it in siege.that_are("forming", "attacking"))
            weights[[counts[name] >= it.most for name, it in spec.tactics.items()]] = 0
            if weights.max() == 0:
                break
            tactic, column = divmod(int(weights.argmax()), len(self._sections))
            name, section = names[tactic], self._sections[column]
            siege.lanes.append(
                Lane(name, section, self._realm.tick, climbs=spec.tactics[name].climbs)
            )
        return siege.lanes[first:]

    def sound_the_attack(self) -> None:
        """No lane goes until all have formed up, or the defenders would meet them one by one."""
        realm, siege, spec = self._realm, self._siege, self._rule.spec
        forming = siege.that_are("forming")
        if siege.began_tick is None and all(
            realm.since(it.tick) >= spec.waits or has_formed(realm, it, spec) for it in forming
        ):
            siege.began_tick = realm.tick
        for lane in forming if siege.began_tick is not None else ():
            if self._verdicts(lane)[0]:
                lane.state, lane.tick = "attacking", realm.tick
