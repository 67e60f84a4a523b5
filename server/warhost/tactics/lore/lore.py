"""Each faction's remembered fights, and the favourite play that they give each of its squads."""

from typing import NamedTuple

import numpy as np

from warhost.core.records import Ints
from warhost.core.schema import ticks
from warhost.core.state import State
from warhost.rules.dice import Purpose, draw
from warhost.rules.program import Rulebook
from warhost.rules.weighing import weigh
from warhost.tactics.compiler import TacticsTables
from warhost.tactics.facts import Fact, squad_fact
from warhost.tactics.lore.schema import LoreSpec
from warhost.tactics.lore.scoring import note_the_sides, score
from warhost.tactics.lore.tables import AS_USUAL, FIGHT, TRIAL, Answer, Fights
from warhost.tactics.lore.tree import Tree, follow, grow
from warhost.tactics.schema import SquadSpawnSpec
from warhost.tactics.squads import NO_PLAY, Squad, Squads
from warhost.world.events import Happened, events_of
from warhost.world.world import World

MOST_BEGUN, MOST_JUDGED = 2, 8  # fights in one tick
NO_SCHOOL = -1


class School(NamedTuple):
    """Those of one faction's squads that share a tactics, and so a tree."""

    faction: str
    tactics: str
    spec: LoreSpec


def schools_in(tables: TacticsTables) -> list[School]:
    pairs = dict.fromkeys((it.faction, it.tactics) for it in tables.spawns if it.squad)
    return [School(*it, spec) for it in pairs if (spec := tables.specs[it[1]].learns)]


class Lore:
    def __init__(
        self,
        world: World,
        tables: TacticsTables,
        book: Rulebook,
        squads: Squads,
        spawns: list[SquadSpawnSpec],
    ) -> None:
        """`spawns` has one for each squad."""
        self._world, self.tables, self._book, self.squads = world, tables, book, squads
        self.schools = schools_in(tables)
        numbers = {(it.faction, it.tactics): index for index, it in enumerate(self.schools)}
        own = [numbers.get((it.faction, it.tactics), NO_SCHOOL) for it in spawns]
        self.school_of, specs = np.array(own, np.intp), [it.spec for it in self.schools]
        self.fights = np.zeros((len(specs), max(it.remembers for it in specs)), FIGHT)
        self.counts = np.zeros(len(specs), np.int32)
        self.trials = np.zeros(len(squads), TRIAL)
        self._trees: dict[int, Tree] = {}  # they follow from the fights, and so are not state
        waits = [(ticks(it.asks_after), ticks(it.judges_after)) for it in specs]
        self._asks_ticks, self._judges_ticks = np.array(waits)[self.school_of].T
        self._fewest_players = np.array([it.against == "players" for it in specs])[self.school_of]

    def remembered(self, school: int) -> Fights:
        """The newest is first."""
        return self.fights[school, : self.counts[school]]

    def remember(self, school: int, fights: Fights) -> None:
        kept = fights[: self.schools[school].spec.remembers]
        self.fights[school, : len(kept)], self.counts[school] = kept, len(kept)
        self._trees.pop(school, None)

    def tree(self, school: int) -> Tree:
        if school not in self._trees:
            spec = self.schools[school].spec
            self._trees[school] = grow(self.remembered(school), spec.remembers, spec.depth)
        return self._trees[school]

    def study(self, due: Ints) -> None:
        """Call it once the squads in `due` have chosen their plays."""
        squads, trials, tick = self.squads, self.trials, self._world.tick
        if len(busy := np.flatnonzero(trials["is_open"])):
            is_long = tick - trials["began_tick"][busy] >= self._judges_ticks[busy]
            for count, index in enumerate(busy[is_long | ~squads["engaged"][busy]].tolist()):
                if count < MOST_JUDGED:
                    self._judge(index)
                trials["is_open"][index], squads["favourite"][index] = False, AS_USUAL
        plays = squads["play"][due]
        due = due[(plays != NO_PLAY) & self.tables.plays["studied"][plays]]
        if len(due := due[(self.school_of[due] != NO_SCHOOL) & ~trials["is_open"][due]]):
            is_ready = tick - squads["engaged_tick"][due] >= self._asks_ticks[due]
            is_ready &= squads["players"][due] >= self._fewest_players[due]
            is_ready &= squads["foe_count"][due] > squads["fleeing"][due]
            is_ready &= squads["forced_until"][due] <= tick
            for index in due[is_ready][:MOST_BEGUN].tolist():
                self._begin(index)

    def _begin(self, index: int) -> None:
        world, squad, trial = self._world, self.squads[index], self.trials[index]
        school = int(self.school_of[index])
        holds = self._weigh(squad, self.tables.drills["questions"][squad["drill"]])
        trial["answers"] = trial["path"] = Answer.UNASKED
        trial["answers"][: len(holds)] = [Answer.YES if it else Answer.NO for it in holds]
        leaf, asked = follow(self.tree(school), trial["answers"])
        roll = draw(world.seed, int(squad["first_row"]), Purpose.EXPLORE.value, world.tick)
        play, explores = leaf.choose(self._open_to(squad), self.schools[school].spec.explores, roll)
        squad["favourite"], trial["is_open"], trial["began_tick"] = play, True, world.tick
        trial["path"][asked], trial["explores"] = trial["answers"][asked], explores
        trial["precedents"], _, trial["expected"] = leaf.records.get(play, (0, 0, 0))
        note_the_sides(world, squad, trial)

    def _open_to(self, squad: Squad) -> list[int]:
        drill, studied = self.tables.drills[squad["drill"]], self.tables.plays["studied"]
        barred = squad["barred"][squad["barred_until"] > self._world.tick].tolist()
        weights = enumerate(self._weigh(squad, drill["plays"]), int(drill["first_play"]))
        allowed = [play for play, weight in weights if weight > 0 and play not in barred]
        return [AS_USUAL, *(play for play in allowed if studied[play])]

    def _weigh(self, squad: Squad, program: int) -> list[float]:
        def look_up(fact: Fact, argument: int) -> float:
            return squad_fact(squad, self.tables.plays, int(fact), argument, self._world.tick)

        weights = weigh(self._book, self._book.programs[program], Fact, look_up, 1)
        return list(weights.ravel().tolist())

    def _judge(self, index: int) -> None:
        """A fight that an admin has steered, or from which it was dismissed, teaches nothing."""
        squad, trial = self.squads[index], self.trials[index]
        is_slain = index in events_of(self._world.log, Happened.WIPED_OUT)["subject"]
        if squad["forced_until"] > trial["began_tick"] or not (squad["alive"] or is_slain):
            return
        if (result := score(self._world, squad, trial)) is not None:
            school = int(self.school_of[index])
            fight = np.array([(trial["answers"], squad["favourite"], result)], FIGHT)
            self.remember(school, np.concatenate([fight, self.remembered(school)], dtype=FIGHT))

    def state(self) -> State:
        return {"fights": self.fights, "fight_counts": self.counts, "trials": self.trials}
