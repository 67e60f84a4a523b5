"""Trains a network on a world's own fights, and checks it on armies that it has not seen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from warhost.content.compiled import Content
from warhost.content.definition import Definition
from warhost.content.networks import archetype_stamp, fighters_of, rules_stamp
from warhost.core.errors import UserError, unknown_name
from warhost.lab.training import fitting
from warhost.lab.training.armies import CLOSE, WIDE, Army, Match, draw_matches
from warhost.lab.training.proving import fielding, proving_ground, to_the_end
from warhost.lab.training.trials import APART_M, Array, Samples, fight_on_every_core
from warhost.tactics.odds.schema import MOST_ARCHETYPES
from warhost.tactics.tables import SHOOTER_REACH_M
from warhost.world.kinds import Kinds

OVERRULES = 4
LOPSIDED = 0.25  # the share of training fights that need not be close

Counter = Callable[[int], None]  # told of fights as they are fought


@dataclass(frozen=True)
class School:
    home: Definition
    tactics: str
    ground: Definition
    fighters: list[str]  # archetypes; of any that fight alike, just one
    kinds: Kinds  # theirs

    @property
    def strengths(self) -> dict[str, float]:
        strengths = self.kinds["max_health"] * self.kinds["output"]
        return dict(zip(self.fighters, strengths.tolist(), strict=True))

    @property
    def sample_content(self) -> Content:
        """It needs every kernel that any of the fights does."""
        lone = [Army(((it, 1),), (1,)) for it in self.fighters]
        return fielding(self.ground, list(zip(lone[::2], [*lone[1::2], lone[0]], strict=False)))

    def fight(self, matches: list[Match], dice: np.random.Generator, fought: Counter) -> Samples:
        seed = int(dice.integers(2**50))
        samples = fight_on_every_core(self.ground, self.fighters, matches, seed, fought)
        if (decided := (samples.seconds == 0).sum()) < len(matches) / 2:
            raise UserError(
                f"only {decided} of {len(matches)} fights had a winner. "
                f"Do this world's archetypes attack, under the tactics {self.tactics!r}?"
            )
        return samples


def open_school(content: Content, tactics: str | None) -> School:
    home = content.definition
    tactics = tactics or str(home.document["defaults"]["spawns"].get("tactics"))
    kinds = content.world.kinds
    if tactics not in home.tactics:
        raise UserError(f"--tactics: {unknown_name('tactics', tactics, home.tactics)}")
    if not (drill := to_the_end(home.tactics[tactics])).plays:
        raise UserError(f"--tactics: {tactics!r} has no play that stands and fights")
    fielded = fighters_of(home.spawns, home.factions, home.economies, home.archetypes, kinds)
    stamps = {archetype_stamp(home.document, it): it for it in reversed(fielded)}
    fighters = [it for it in fielded if it in stamps.values()]
    if not fighters:
        raise UserError("this world spawns and recruits nobody who can both walk and fight")
    if len(fighters) > MOST_ARCHETYPES:
        raise UserError(
            f"a network knows up to {MOST_ARCHETYPES} archetypes, and {len(fighters)} fight here"
        )
    rows = [home.names.index("archetype", it) for it in fighters]
    ground = proving_ground(home, [drill, drill], APART_M)
    return School(home, tactics, ground, fighters, kinds[rows])


def train(school: School, fights: int, seed: int, fought: Counter) -> fitting.Weights:
    dice, lopsided = np.random.default_rng([seed, 0]), round(fights * LOPSIDED)
    matches = draw_matches(school.strengths, fights - lopsided, CLOSE, False, dice)
    matches += draw_matches(school.strengths, lopsided, WIDE, False, dice)
    health, dps, healing = (
        school.kinds[it].astype(float) for it in ("max_health", "dps", "healing")
    )
    rate, shoots = dps + healing, school.kinds["reach"] > SHOOTER_REACH_M
    stats = np.column_stack([np.ones(len(dps)), health, dps, health * rate, healing, rate * shoots])
    return fitting.fit(fitting.first_weights(stats, dice), school.fight(matches, dice, fought))


def unseen(school: School, fights: int, within: float, seed: int, fought: Counter) -> Samples:
    dice = np.random.default_rng([seed, 1])
    return school.fight(draw_matches(school.strengths, fights, within, True, dice), dice, fought)


def marks(weights: fitting.Weights, samples: Samples) -> dict[str, Array]:
    """For each evaluator and sample: 1 if it named the winner, 0 the loser, and a half neither."""
    leads = {
        "network": fitting.lead(weights, samples, OVERRULES),
        "lanchester": samples.lanchester,
        "ltd2": samples.ltd2,
    }
    return {
        name: (1 + np.sign(it.round(9)) * (2 * samples.won - 1)) / 2 for name, it in leads.items()
    }


def as_content(school: School, weights: fitting.Weights) -> dict[str, Any]:
    """An entry of `networks`."""

    def plain(values: Array) -> list[float]:
        return [float(f"{it:.5g}") for it in values.tolist()]

    document, drill = school.home.document, school.home.tactics[school.tactics]
    worths = zip(school.fighters, np.exp(weights.alive), np.exp(weights.healthy), strict=True)
    layers = weights.ours, weights.theirs, plain(weights.bias), plain(weights.output)
    return {
        "overrules": OVERRULES,
        "tactics": school.tactics,
        "stamp": rules_stamp(document, school.tactics, drill, school.fighters),
        "certainty": plain(np.exp(weights.certainty))[0],
        "archetypes": {
            name: {
                "stamp": archetype_stamp(document, name),
                "alive": plain(alive),
                "healthy": plain(healthy),
            }
            for name, alive, healthy in worths
        },
        "direct": plain(weights.direct),
        "neurons": [
            {"ours": plain(ours), "theirs": plain(theirs), "bias": bias, "output": output}
            for ours, theirs, bias, output in zip(*layers, strict=True)
        ],
    }
