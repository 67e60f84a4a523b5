"""Small worlds for tests, run through the real loader and the real simulation."""

import math
import textwrap
from functools import cache

import numpy as np

from warhost.agents.facts import Fact
from warhost.content.compiled import load_content
from warhost.simulation import Simulation
from warhost.world.bodies import GENERATION, NO_ROW, State
from warhost.world.players import Join

# Red fights blue and the players. A dummy neither moves nor strikes.
ARENA = """
factions:
  red: {hostile_to: [blue, players]}
  blue: {allied_with: players}
archetypes:
  dummy: {brain: sentinel, speed: 0, recovery: 0}
defaults:
  spawns: {respawn: never}
"""


def write_world(folder, text, grid=None):
    """`grid` is a text map, as an array of characters."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "arena.yaml").write_text(ARENA)
    header = "include: arena.yaml\n"
    if grid is not None:
        (folder / "map.txt").write_text("\n".join("".join(line) for line in grid))
        header += "map: map.txt\n"
    (folder / "world.yaml").write_text(header + textwrap.dedent(text), "utf-8")
    return folder


def open_ground(width, height):
    return np.full((height, width), ".")


@cache
def greenvale():
    return load_content("greenvale")


class Game:
    def __init__(self, content, seed=1):
        self.take(Simulation(content, seed))

    def take(self, simulation):
        self.content, self.simulation = simulation.content, simulation
        self.world, self.squads = self.simulation.world, self.simulation.tactics.squads
        self.news, self.barks, self.notices = [], [], []

    @property
    def bodies(self):
        return self.world.bodies

    def with_seed(self, seed):
        return Game(self.content, seed)

    def step(self, *commands):
        outcome = self._advance(commands)
        return outcome.results[0] if commands else None

    def _advance(self, commands, why=()):
        outcome = self.simulation.step(commands, why)
        self.news += outcome.news
        self.notices += outcome.notices
        speech = self.simulation.story.speech
        self.barks += (
            speech.in_words(it, self.simulation.world.tick) for it in speech.utterances()
        )
        return outcome

    def run(self, seconds):
        for _ in range(round(seconds * 20)):
            self.step()

    def run_until(self, condition, within_seconds):
        for _ in range(round(within_seconds * 20)):
            self.step()
            if condition():
                return
        raise AssertionError(f"it did not happen within {within_seconds} s")

    def join(self, name="Ada"):
        return self.bodies_by_id(self.step(Join(name)))

    def bodies_by_id(self, entity):
        return self.bodies[entity % GENERATION]

    def all_of(self, archetype=None, faction=None):
        """Live views of the matching bodies, dead or alive."""
        wanted = self.bodies["state"] != State.FREE
        for kind, name in (("archetype", archetype), ("faction", faction)):
            if name:
                wanted &= self.bodies[kind] == self.content.world.names.index(kind, name)
        return [self.bodies[row] for row in np.flatnonzero(wanted)]

    def the(self, archetype=None, faction=None):
        (body,) = self.all_of(archetype, faction)
        return body

    def intent(self, body):
        return self.content.intents[body.intent]

    def target_of(self, body):
        return self.simulation.agents.minds[body.id % GENERATION].target

    def facts(self, bodies, word, *names, target=NO_ROW):
        fact, rows = Fact[word.upper()], [body.id % GENERATION for body in bodies]
        argument = self.content.world.names.packed(fact.takes, names)
        return self.simulation.agents.read(fact, argument, rows, target)

    def fact(self, body, word, *names):
        return float(self.facts([body], word, *names)[0])

    def has_effect(self, body, effect):
        return bool(self.fact(body, "has_effect", effect))

    def threat(self, body, enemy):
        return float(self.facts([body], "target_threat", target=enemy.id % GENERATION)[0])

    def why(self, body):
        while not (explanations := self._advance((), [int(body.id)]).explanations):
            pass
        return explanations[0]

    def in_walls(self):
        alive = self.bodies[self.bodies["state"] == State.ALIVE]
        room = self.content.world.terrain.room
        return int((room[alive["y"].astype(int), alive["x"].astype(int)] == 0).sum())


def at(body):
    return float(body.x), float(body.y)


def apart(one, other):
    return math.dist(*(each if isinstance(each, tuple) else at(each) for each in (one, other)))


def is_alive(body):
    return body.state == State.ALIVE
