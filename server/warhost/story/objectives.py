"""How a quest stands: where its marker is, how far each holder has got, and for whom it is over."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warhost.story.bands import NEAR_HOME_M
from warhost.story.parties import Parties
from warhost.story.quest_schema import FOLLOWING_AIMS, QuestSpec
from warhost.story.questbook import Ending, Holding, Quest
from warhost.story.tales import Kind
from warhost.strategy.sites import Sites
from warhost.tactics.squads import Squads, Task
from warhost.world.bodies import GENERATION, Stance, State
from warhost.world.neighbours import gather_rows
from warhost.world.world import World

NEARLY = 0.99  # the most progress that a quest shows before it is done


class Objective:
    """One quest at one moment."""

    def __init__(
        self, world: World, squads: Squads, sites: Sites, quest: Quest, spec: QuestSpec
    ) -> None:
        self._world, self._squads, self._sites = world, squads, sites
        self._quest, self._tale, self._spec = quest, quest.tale, spec
        ids = np.array(quest.targets, np.int64)
        bodies = world.all_bodies[ids % GENERATION]
        self._living = bodies[(bodies["id"] == ids) & (bodies["state"] == State.ALIVE.value)]
        if len(self._living):
            xs, ys = self._living["x"], self._living["y"]
            # Their middle may be a spot where nobody stands.
            central = np.hypot(xs - np.median(xs), ys - np.median(ys)).argmin()
            quest.marker = xs.item(central), ys.item(central)
        self.settled = self._settled()

    def _their(self, field: str) -> NDArray[Any]:
        """Of the squad of each living target who has one."""
        squads = self._living["squad"]
        return np.asarray(self._squads[field][squads[squads >= 0]])

    def _settled(self) -> Ending | None:
        """How it ends for everyone, if nothing is left to do."""
        spec, tale, living = self._spec, self._tale, self._living
        if tale.kind == Kind.BESIEGING and self._sites.owners[tale.site] != tale.against:
            return Ending.SITE_FELL
        if spec.aim not in FOLLOWING_AIMS:
            return None
        if spec.aim == "escort":
            unarmed = self._world.tables.kinds["dps"][living["archetype"]] == 0
            has_wards = unarmed.any() or (len(living) and not tale.unarmed)
            return (
                (None if self._is_on_the_road() else Ending.GONE) if has_wards else Ending.WARD_LOST
            )
        few = len(living) <= (1 - spec.share) * len(tale.members) + 1e-9
        routed = tale.kind != Kind.ROUTED and 2 * self._their("routed").sum() > len(living)
        away = spec.aim == "drive_off" and self._strayed_m() > spec.radius
        return Ending.DONE if few or routed or away else None

    def _strayed_m(self) -> float:
        return math.dist(self._quest.marker, (self._tale.x, self._tale.y))

    def advance(self, parties: Parties) -> dict[int, Ending | None]:
        """Call it once a second. Each holder, and how it ends for them if it now does."""
        spec = self._spec
        if spec.aim in ("defeat", "drive_off"):
            endings = self._fight(parties)
        elif spec.aim == "avoid":
            endings = {it: self.settled or self._keep_away(it) for it in self._quest.holders}
        else:
            # An escort's band is gone, once it has halted, for all who did not see it in.
            lost = None if self.settled == Ending.GONE else self.settled
            busy = self._can_be_worked_at()
            endings = {
                it: lost or self._spend_time(parties.of(it), holding, busy) or self.settled
                for it, holding in self._quest.holders.items()
            }
        for player, ending in endings.items():
            if ending == Ending.DONE and spec.aim != "avoid" and not self._was_there(player):
                endings[player] = Ending.TOO_FAR
        return endings

    def _was_there(self, player: int) -> bool:
        """The marker may have leapt to some far survivor, so the scene of the fight counts too."""
        spot = self._world.spot_of(player)
        gap_m = min(math.dist(spot, it) for it in (self._quest.marker, self._quest.scene))
        return gap_m <= max(self._spec.shared_within, self._spec.radius)

    def _fight(self, parties: Parties) -> dict[int, Ending | None]:
        """If the holders did enough between them, each whose party struck a blow has earned it."""
        quest, worn = self._quest, self._worn()
        for holding in quest.holders.values():
            holding.progress = worn
        if self.settled != Ending.DONE:
            return dict.fromkeys(quest.holders, self.settled)
        dealt = {it: share for it, share in quest.dealt.items() if self._serves(parties.of(it))}
        enough = sum(dealt.values()) >= self._spec.credit * quest.stake
        earners = {member for it in dealt for member in parties.of(it)} if enough else ()
        otherwise = Ending.GONE if self._is_whole() else Ending.DONE_BY_OTHERS
        return {it: Ending.DONE if it in earners else otherwise for it in quest.holders}

    def _serves(self, party: list[int]) -> bool:
        return any(it in self._quest.holders for it in party)

    def _is_whole(self) -> bool:
        return len(self._living) == len(self._tale.members) and not self._their("routed").any()

    def health_left(self) -> float:
        """Of the targets, in whole healths."""
        full = self._world.tables.kinds["max_health"][self._living["archetype"]]
        return float((self._living["health"] / full).sum())

    def _worn(self) -> float:
        lost = 1 - self.health_left() / max(len(self._quest.targets), 1)
        return min(lost / self._spec.share, NEARLY)

    def _gap_m(self, player: int) -> float:
        body = self._world.all_bodies[player % GENERATION]
        return math.dist((body.x, body.y), self._quest.marker) if body.health > 0 else math.inf

    def _is_on_the_road(self) -> bool:
        loose = self._living[self._living["squad"] < 0]
        homes = self._world.lives[loose["id"] % GENERATION]
        roaming = np.hypot(loose["x"] - homes["home_x"], loose["y"] - homes["home_y"]) > NEAR_HOME_M
        marching = ~self._their("arrived") | (self._their("task") == Task.PATROL.value)
        return bool(marching.any() or roaming.any())

    def _can_be_worked_at(self) -> bool:
        if self._spec.aim == "escort":
            return self._is_on_the_road()
        if self._spec.aim != "clear":
            return True
        world, tables = self._world, self._world.tables
        near = world.bodies[
            gather_rows(world.grid, *self._quest.marker, self._spec.radius, world.found)
        ]
        stances = world.stances[tables.players_faction]
        armed = tables.kinds["dps"][near["archetype"]] > 0
        return not (armed & (stances[near["faction"]] == Stance.ENEMY.value)).any()

    def _spend_time(self, party: list[int], holding: Holding, busy: bool) -> Ending | None:
        spec = self._spec
        there = min(map(self._gap_m, party)) <= spec.radius
        holding.spent_s += there and busy
        holding.progress = min(holding.spent_s / max(spec.takes, 1), NEARLY)
        # One that patrols never arrives, so the time alone must do.
        delivered = spec.aim != "escort" or not busy or Task.PATROL.value in self._their("task")
        return (
            Ending.DONE if there and delivered and holding.spent_s >= max(spec.takes, 1) else None
        )

    def _keep_away(self, player: int) -> Ending | None:
        holding = self._quest.holders[player]
        if self._gap_m(player) <= self._spec.radius:
            return Ending.CAME_TOO_NEAR
        holding.spent_s += 1
        holding.progress = min(holding.spent_s / max(self._spec.takes, 1), NEARLY)
        return Ending.DONE if holding.spent_s >= self._spec.takes else None
