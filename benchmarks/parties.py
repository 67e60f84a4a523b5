"""Scripted parties of players. They send ordinary commands, and look twice a second."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from warhost.core.schema import TICKS_PER_S
from warhost.simulation import Simulation
from warhost.world.bodies import GENERATION, State
from warhost.world.players import Command, Join, Move, Use

LOOK_TICKS = 10
SEES_M = 30

Body = Any


def apart(one: Body, other: Body) -> float:
    return float(np.hypot(one.x - other.x, one.y - other.y))


class Party:
    """What its members could see on their screens."""

    def __init__(self, simulation: Simulation, classes: Sequence[str], place: str) -> None:
        self.simulation, self._world = simulation, simulation.world
        ids = simulation.step([Join(it, it, place) for it in classes]).results
        self._members = [
            (it, self._world.bodies[int(str(id_)) % GENERATION])
            for it, id_ in zip(classes, ids, strict=True)
        ]

    def living(self, *classes: str) -> list[Body]:
        wanted = [body for it, body in self._members if it in classes or not classes]
        return [body for body in wanted if body.state == State.ALIVE]

    def enemies(self) -> list[Body]:
        npcs = self._world.bodies[: self._world.npcs]
        return [it for it in npcs if it.state == State.ALIVE and not it.surrendered]

    def health(self, body: Body) -> float:
        return float(body.health / self._world.tables.kinds[body.archetype].max_health)

    def heals(self, body: Body) -> bool:
        return bool(self._world.tables.kinds[body.archetype].healing > 0)

    def attackers(self, body: Body) -> list[Body]:
        fighters = self._world.fighters
        return [it for it in self.enemies() if fighters[it.id % GENERATION].target == body.id]

    def use(self, body: Body, target: Body, *abilities: str) -> Use:
        """The first of these specials that is ready, or else the usual attack or heal."""
        names, people, row = self._world.tables.names, self._world.people, body.id % GENERATION
        kind = people.kinds[body.archetype]
        own = kind.abilities[: kind.ability_count].tolist()
        for name in abilities:
            index = names.index("ability", name)
            rested = people.cooldowns[own.index(index), row] <= self._world.tick
            if (
                rested
                and people.energies[row].spent < kind.max_energy - people.abilities[index].cost
            ):
                return Use(int(body.id), int(target.id), name)
        return Use(int(body.id), int(target.id))

    def play(self, script: "Script", over: Callable[[], bool], seconds: float) -> float:
        """Until it is over, or for so long. Returns the seconds that it took."""
        for tick in range(int(seconds * TICKS_PER_S)):
            if over():
                return tick / TICKS_PER_S
            looks = tick % LOOK_TICKS == 0 and self.enemies() and self.living()
            self.simulation.step(list(script(self)) if looks else [])
        return seconds


Script = Callable[[Party], Iterator[Command]]


def _nearest(bodies: list[Body], to: Body) -> Body:
    return min(bodies, key=lambda it: apart(it, to))


def go_for_the_caster(party: Party) -> Iterator[Command]:
    for caster in filter(party.heals, party.enemies()):
        yield from (party.use(it, caster) for it in party.living())


def bait(party: Party) -> Iterator[Command]:
    """Shoot the nearest, and back away west from any who comes."""
    for body in party.living():
        foe = _nearest(party.enemies(), body)
        near = apart(body, foe) < 14
        yield Move(int(body.id), float(body.x) - 6, float(body.y)) if near else party.use(body, foe)


def _heal_the_worst_hurt(party: Party, *specials: str) -> Iterator[Command]:
    for healer in party.living("healer"):
        patient = min(party.living(), key=party.health)
        yield party.use(healer, patient, *specials[: 2 * (party.health(patient) < 0.8)])


def tank_and_spank(party: Party) -> Iterator[Command]:
    """The tank gathers what it can, the rest shoot its target, and the healer heals."""
    puller = (party.living("tank") or party.living())[0]
    mark = _nearest(party.enemies(), puller)
    for tank in party.living("tank"):
        hurt = party.health(tank) < 0.5
        yield party.use(tank, mark, *("shield_wall",) * hurt, "sweep", "shield_bash", "taunt")
    yield from (party.use(it, mark, "aimed_shot", "volley") for it in party.living("ranged"))
    yield from _heal_the_worst_hurt(party, "ward", "renew")


def cover_each_other(party: Party) -> Iterator[Command]:
    """The same abilities, but all turn on whoever is on the weakest, who runs to the tank."""
    weak = sorted(party.living("healer", "ranged"), key=party.health)
    pressed = [it for it in weak if any(apart(it, foe) < 5 for foe in party.attackers(it))]
    anchor = (party.living("tank") or party.living())[0]
    ward = (pressed or party.living("healer") or [anchor])[0]
    near = [it for it in party.enemies() if apart(it, ward) < 6 and not it.retreating]
    mark = min(near, key=lambda it: it.health) if near else _nearest(party.enemies(), ward)
    for tank in party.living("tank"):
        hurt = party.health(tank) < 0.5
        loose = [it for each in weak for it in party.attackers(each) if apart(it, tank) < 14]
        peeled = party.use(tank, _nearest(loose, tank), "taunt") if loose else None
        if peeled and peeled.ability:
            yield peeled
        else:
            yield party.use(tank, mark, *("shield_wall",) * hurt, "sweep", "shield_bash")
    for ranger in party.living("ranged"):
        yield party.use(ranger, mark, *("crippling_shot",) * bool(pressed), "aimed_shot", "volley")
    yield from _heal_the_worst_hurt(party, "ward", "renew")
    for body in pressed:
        foe = _nearest(party.attackers(body), body)
        away = np.array([body.x - foe.x, body.y - foe.y]) / max(apart(body, foe), 0.1)
        back = np.array([anchor.x - body.x, anchor.y - body.y]) / 8
        x, y = np.array([body.x, body.y]) + 5 * (away + back)
        yield Move(int(body.id), float(x), float(y))
