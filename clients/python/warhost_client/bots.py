"""Bots, which learn a world from its catalogue. Subclass one, and override `act`."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from warhost_client.player import Data, Player
from warhost_protocol.snapshots import Entity

Point = tuple[float, float]

ROAMS_M, ARRIVED_M, FOLLOWS_M = 60, 4, 8
PATIENCE = 60  # turns, for one journey or errand
HEALS_BELOW = 0.7
ROLES = ("tank", "healer", "damage")


@dataclass(frozen=True)
class Haunt:
    """Where bots go. With neither setting, they roam from where they appear."""

    spread: bool = False  # over the whole map
    hotspot: tuple[float, float, float] | None = None  # x, y and radius


class Bot:
    crew_size: ClassVar[int] = 1
    needs_view: ClassVar[bool] = True

    def __init__(self, player: Player, haunt: Haunt, crew: Sequence["Bot"], seed: int) -> None:
        """`crew` is those who play together, this one included. The first leads."""
        self.player, self.haunt, self.crew, self.dice = player, haunt, crew, random.Random(seed)
        self._goal: Point | None = None
        self._patience = 0

    @classmethod
    def choose_class(cls, catalogue: Data, place_in_crew: int) -> str | None:
        return None

    def act(self) -> None:
        """Take one turn, by calling commands on `self.player`."""
        raise NotImplementedError

    def distance_to(self, spot: Data | Entity) -> float:
        me = self.player.me
        return math.hypot(spot["x"] - me["x"], spot["y"] - me["y"])

    def is_safe(self, spot: Data | Entity) -> bool:
        return self.player.grid.is_safe(spot["x"], spot["y"])

    def roam(self) -> None:
        """Walk on toward somewhere in the haunt."""
        me, self._patience = self.player.me, self._patience - 1
        here = me["x"], me["y"]
        if self._goal is None or self._patience < 0 or math.dist(here, self._goal) < ARRIVED_M:
            self._goal, self._patience = self._somewhere(here), PATIENCE
        self.player.move(*self._goal)

    def _somewhere(self, here: Point) -> Point:
        grid = self.player.grid
        x, y, radius = self.haunt.hotspot or (*here, ROAMS_M)
        for _ in range(50):
            angle, far = self.dice.uniform(0, math.tau), radius * math.sqrt(self.dice.random())
            spot = x + far * math.cos(angle), y + far * math.sin(angle)
            if self.haunt.spread:
                spot = self.dice.uniform(0, grid.width), self.dice.uniform(0, grid.height)
            if not grid.is_blocked(*spot):
                return spot
        return x, y


class Wanderer(Bot):
    """Turns a little on each turn, and never fights."""

    needs_view = False
    _heading: float | None = None

    def act(self) -> None:
        if self.haunt.spread or self.haunt.hotspot:
            return self.roam()
        if self._heading is None:
            self._heading = self.dice.uniform(0, math.tau)
        self._heading += self.dice.uniform(-1, 1) * math.pi / 4
        self.player.steer(math.cos(self._heading), math.sin(self._heading))
        return None


def _abilities_of(catalogue: Data, archetype: str) -> list[Data]:
    own = next(it["abilities"] for it in catalogue["archetypes"] if it["name"] == archetype)
    return [it for it in catalogue["abilities"] if it["name"] in own]


def _role_of(abilities: list[Data]) -> str:
    if any(it["taunts"] for it in abilities):
        return "tank"
    return "healer" if any(it["heals"] and not it["special"] for it in abilities) else "damage"


class Fighter(Bot):
    """Hunts in a party of a tank, a healer and a damage dealer, if the world has such classes."""

    crew_size = len(ROLES)
    target: int | None = None

    @classmethod
    def choose_class(cls, catalogue: Data, place_in_crew: int) -> str | None:
        roles = {
            _role_of(_abilities_of(catalogue, archetype)): name
            for name, archetype in catalogue["classes"].items()
        }
        return roles.get(ROLES[place_in_crew % len(ROLES)])

    @cached_property
    def abilities(self) -> list[Data]:
        return _abilities_of(self.player.catalogue, self.player.me["archetype"])

    def act(self) -> None:
        if self.player.me["health"] and not (self.muster() or self.heal() or self.fight()):
            self.travel()

    def muster(self) -> bool:
        player, leader = self.player, self.crew[0].player
        members = {it["id"] for it in player.party["members"]}
        if leader is player:
            absent = [it.player for it in self.crew if it.player.is_playing]
            absent = [it for it in absent if it.id not in members and not it.party["invitations"]]
            return bool(absent and player.invite(absent[0].id))
        invited = [it["id"] for it in player.party["invitations"]]
        return bool(invited and player.join_party(invited[-1]))

    def heal(self) -> bool:
        view = self.player.entities
        if _role_of(self.abilities) != "healer":
            return False
        party = [view[it["id"]] for it in self.player.party["members"] if it["id"] in view]
        hurt = [it for it in party if 0 < it["health"] < HEALS_BELOW]
        return bool(hurt and self.use_on(min(hurt, key=lambda it: it["health"]), "ally"))

    def fight(self) -> bool:
        """The leader's target if it is in view, or else its own last, or else the nearest."""
        if not any(it["aim"] == "enemy" for it in self.abilities):
            return False
        wanted = getattr(self.crew[0], "target", None), self.target
        known = [self.player.entities[it] for it in wanted if it and it in self.player.entities]
        foes = [it for it in known if it["health"]] or self.player.enemies(most=1)
        foes = [it for it in foes if not self.is_safe(it)]
        if spot := self.haunt.hotspot:
            reach = spot[2] + self.player.catalogue["world"]["view"]
            foes = [it for it in foes if math.dist(spot[:2], (it["x"], it["y"])) < reach]
        self.target = foes[0]["id"] if foes else None
        if foes and self.is_safe(self.player.me):
            return bool(self.player.move(foes[0]["x"], foes[0]["y"]))
        return bool(foes and self.use_on(foes[0], "enemy"))

    def use_on(self, other: Entity, aim: str) -> int | None:
        player, far = self.player, self.distance_to(other)
        cooldowns, specials = player.entities.cooldowns, []
        if player.entities.energy > 0.5 and not player.me["cast"]:
            specials = [
                it["name"]
                for it in self.abilities
                if it["special"] and it["aim"] == aim and far <= it["range"]
                if cooldowns.get(it["name"], 0) <= player.tick
            ]
        return player.use(other["id"], self.dice.choice([None, *specials]))

    def travel(self) -> None:
        leader = self.crew[0].player
        if leader is self.player or not leader.is_playing:
            self.roam()
        else:
            x, y = (leader.me["x"], leader.me["y"])
            self.player.move(*(it + self.dice.uniform(-1, 1) * FOLLOWS_M / 2 for it in (x, y)))


class Quester(Fighter):
    """Its party goes from giver to giver, takes what is offered, and follows the marker."""

    _giver: Data | None = None
    _errand_turns = 0

    def travel(self) -> None:
        player = self.player
        if self.crew[0] is not self or not player.catalogue["givers"]:
            return super().travel()
        held = [it for it in player.quests.values() if it["status"] == "active"]
        if wanted := [it for it in held if it["aim"] != "avoid"]:
            player.move(wanted[0]["x"], wanted[0]["y"])
        elif player.told:
            offers = [it for it in player.told["offers"] if it["id"] not in player.quests]
            player.told = self._giver = None
            if offers:
                player.accept(self.dice.choice(offers)["id"])
        else:
            self._seek_a_giver()
        return None

    def _seek_a_giver(self) -> None:
        self._errand_turns += 1
        if self._giver is None or self._errand_turns > 4 * PATIENCE:
            self._giver, self._errand_turns = self.dice.choice(self.player.catalogue["givers"]), 0
        assert self._giver
        if self.distance_to(self._giver) < self._giver["earshot"] / 2:
            self.player.talk(self._giver["name"])
        else:
            self.player.move(self._giver["x"], self._giver["y"])


KINDS: dict[str, type[Bot]] = {"wander": Wanderer, "fight": Fighter, "quest": Quester}
