"""An admin and a few players who do things at random, to a world and to its restored twin."""

from collections import Counter
from random import Random

from warhost.directing import edits
from warhost.simulation import Simulation
from warhost.storage.snapshots import Snapshot, unpacked
from warhost.story import errands
from warhost.world import players
from warhost.world.bodies import GENERATION, State


class Meddler:
    def __init__(self, simulation, seed):
        self._simulation, self._world, self._dice = simulation, simulation.world, Random(seed)

    def _name(self, kind):
        return self._dice.choice([*self._world.tables.names.known.get(kind, ())] or ["none"])

    def _body(self):
        """Of any archetype alike, and now and then a dead one."""
        bodies = self._world.bodies
        living = bodies[bodies["state"] == State.ALIVE.value]
        if not len(living) or self._dice.random() < 0.05:
            return int(self._dice.choice(bodies["id"]))
        archetype = self._dice.choice(sorted(set(living["archetype"])))
        return int(self._dice.choice(living["id"][living["archetype"] == archetype]))

    def _spot(self):
        """Anywhere, at the map's edge, or just where somebody stands."""
        dice, (height, width) = self._dice, self._world.tables.terrain.cost.shape
        kind = dice.randrange(4)
        if kind == 0:
            return dice.choice([0, width - 1e-6, width - 0.01]), dice.uniform(0, height)
        if kind == 1:
            return dice.uniform(0, width), dice.uniform(0, height)
        body = self._world.bodies[self._body() % GENERATION]
        return float(body.x), float(body.y)

    def command(self):
        dice, name, body, spot = self._dice, self._name, self._body, self._spot
        seconds, flags = dice.choice([1e-9, 0.5, 5, 86400]), {name("flag"): dice.random() < 0.5}
        present, book = [*self._simulation.players.names], self._simulation.story.quests.book
        if not present or (len(present) < 4 and dice.random() < 0.1):
            return players.Join("Ada", dice.choice([*self._world.tables.players.classes]))
        me, other = dice.choice(present), dice.choice(present)
        squads = len(self._simulation.tactics.squads)
        return dice.choice(
            [
                edits.Remove(body()),
                edits.Teleport(body(), *spot()),
                edits.Teleport(me, *spot()),
                edits.SetValues(body(), dice.choice([0.001, 1]), dice.choice([-1, 1]), {}),
                edits.SetValues(body(), None, None, flags),
                edits.SetFlags(flags),
                edits.SetStock(name("faction"), {name("resource"): dice.choice([0, 1e9])}),
                edits.SetOwner(name("site"), dice.choice([None, name("faction")])),
                *(edits.ForceAction(body(), name("action"), seconds) for _ in range(4)),
                edits.ForcePersonality(name("personality"), name("action"), seconds),
                edits.Possess(body(), dice.choice([None, spot()]), None, seconds),
                edits.Possess(body(), None, body(), seconds),
                edits.Release(body()),
                *(edits.ForcePlay(dice.randint(0, squads), name("play"), seconds) for _ in "ab"),
                edits.ForceGoal(name("faction"), name("goal"), name("place"), seconds),
                edits.ForceGoal(name("faction"), name("goal"), spot(), seconds),
                players.Move(me, *spot()),
                players.Use(me, body(), dice.choice([None, name("ability")])),
                players.Leave(me) if dice.random() < 0.2 else players.Stop(me),
                errands.Talk(me, name("giver")),
                errands.Accept(me, dice.choice([0, *book.quests])),
                errands.Invite(me, other),
                errands.JoinParty(me, other),
            ]
        )


def meddle(content, seed, rounds):
    """Returns how often each kind of command was obeyed."""
    dice, simulation, obeyed = Random(seed), Simulation(content, seed), Counter()
    meddler = Meddler(simulation, seed)
    for number in range(rounds):
        if number % 10 == 0:
            twin = unpacked(Snapshot.of(simulation).packed(), "it").opened(content)
        for _ in range(6):
            command, is_held = meddler.command(), dice.random() < 0.6
            one, other = ((it.hold if is_held else it.step)([command]) for it in (simulation, twin))
            assert one.results == other.results, command
            obeyed[type(command)] += not isinstance(one.results[0], players.Refusal)
        for _ in range(dice.choice([0, 1, 20])):
            assert simulation.step().news == twin.step().news
        if number % 10 == 9:
            assert simulation.digest() == twin.digest()
    return obeyed
