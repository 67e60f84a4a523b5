"""Facts about a faction as a whole, which all its managers share."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warhost.rules.views import View, fact
from warhost.strategy.forces import power_of
from warhost.strategy.realm import Realm
from warhost.tactics.tables import SHOOTER_REACH_M
from warhost.world.bodies import Stance
from warhost.world.qualities import WORLD

EVEN_FORTUNE = 1.0  # gains and losses much smaller than this leave `fortune` near 0


class FactionView(View):
    realm: Realm

    def _name(self, kind: str, index: int) -> str:
        return self.realm.theatre.world.tables.names.name(kind, index)

    @cached_property
    def _enemy_heads(self) -> NDArray[Any]:
        """By ghost: how far each counts as an enemy fighter."""
        ghosts = self.realm.intel.ghosts
        return np.asarray(ghosts["trust"] * (self.realm.intel.hostile() & (ghosts["strength"] > 0)))

    def _enemy_share(self, by_archetype: NDArray[Any]) -> float:
        heads, archetypes = self._enemy_heads, self.realm.intel.ghosts["archetype"]
        return float(heads @ by_archetype.take(archetypes) / (heads.sum() + 1))

    @fact("true/false", "The faction has this trait", "trait")
    def has_trait(self, trait: int) -> float:
        return float(self.realm.theatre.world.tables.faction_traits[self.realm.faction, trait])

    @fact("true/false", "A hook has set this flag on the world", "flag")
    def has_flag(self, flag: int) -> bool:
        return bool(self.realm.theatre.world.people.qualities.flags[WORLD, flag])

    @fact("true/false", "This is the faction's temperament", "temperament")
    def has_temperament(self, temperament: int) -> bool:
        return self.realm.ledger.temperament == self._name("temperament", temperament)

    @fact("number", "From -1 to 1: the lives and sites it has lately taken, against those lost")
    def fortune(self) -> float:
        ledger = self.realm.ledger
        return (ledger.gains - ledger.losses) / (ledger.gains + ledger.losses + EVEN_FORTUNE)

    @fact("count", "Sites that it owns")
    def camps(self) -> int:
        return len(self.realm.camps)

    @fact("count", "Sites that it believes nobody owns")
    def free_sites(self) -> int:
        return sum(owner < 0 for owner in self.realm.ledger.owners)

    @fact("count", "Sites that it believes its enemies own")
    def enemy_sites(self) -> int:
        return len(self.realm.sites_held(Stance.ENEMY.value))

    @fact("count", "Living squads that it commands")
    def army_squads(self) -> int:
        forces = self.realm.forces
        return int(np.count_nonzero(forces.of["alive"][forces.all]))

    @fact("strength", "Of those squads")
    def army_strength(self) -> float:
        return float(self.realm.forces.of["strength"][self.realm.forces.all].sum())

    @fact("power", "Of those squads, all together")
    def army_power(self) -> float:
        return self.realm.forces.power(self.realm.forces.all)

    @fact("power", "Of all the enemies that it remembers, together")
    def enemy_army_power(self) -> float:
        heads = self._enemy_heads
        return float(power_of(heads.sum(), heads @ self.realm.intel.ghosts["strength"]))

    @fact("0..1", "The share of those that have this trait", "trait")
    def enemy_share(self, trait: int) -> float:
        return self._enemy_share(self.realm.theatre.world.tables.traits[:, trait])

    @fact("0..1", "The share of them that shoot")
    def enemy_shooters(self) -> float:
        return self._enemy_share(self.realm.theatre.world.tables.kinds["reach"] > SHOOTER_REACH_M)

    @fact("0..1", "The share of them that heal")
    def enemy_healers(self) -> float:
        return self._enemy_share(self.realm.theatre.world.tables.kinds["healing"] > 0)

    @fact("true/false", "It has read this posture into one of its enemies", "posture")
    def enemy_is(self, posture: int) -> bool:
        name, stances = self._name("posture", posture), self.realm.intel.stances
        postures = self.realm.ledger.postures.items()
        return any(it == name and stances[other] == Stance.ENEMY for other, it in postures)

    @fact("count", "Its goals of this name that have squads", "goal")
    def pursuing(self, goal: int) -> int:
        name = self._name("goal", goal)
        return sum(it.name == name and bool(it.squads) for it in self.realm.ledger.goals)

    @fact("amount", "What it has of this resource", "resource")
    def stock(self, resource: int) -> float:
        return self.realm.ledger.treasury.stock.get(self._name("resource", resource), 0)

    @fact("true/false", "It has finished this research", "research")
    def knows(self, research: int) -> bool:
        return self._name("research", research) in self.realm.ledger.treasury.known

    @fact("true/false", "This policy is in force", "policy")
    def has_policy(self, policy: int) -> bool:
        return self.realm.ledger.treasury.policy == self._name("policy", policy)
