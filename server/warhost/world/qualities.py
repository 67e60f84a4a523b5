"""What sets one body apart from another: traits, stats, flags and personality."""

from typing import NamedTuple

from warhost.core.kernels import inlined
from warhost.core.records import ByteTable, FloatTable, Ints, IntTable
from warhost.rules.dice import Purpose, draw
from warhost.world.bodies import Body

NO_PERSONALITY = NOT_LEARNT = -1
MOST_LEARNT = 2  # stats, by one NPC: with more, it would wander and never find good values
UNSET = -(2.0**100)
WORLD = -1  # the line of `flags` that holds the world's own


class Qualities(NamedTuple):
    traits: FloatTable  # [archetype, trait]
    faction_traits: FloatTable
    stats: FloatTable  # [archetype, stat]
    spreads: FloatTable  # how far an individual's stat may lie to either side of that
    leanings: FloatTable  # [personality, stat]: what is added to it
    own_stats: FloatTable  # [player, stat]: what stands in place of all that, or UNSET
    learnable: IntTable  # [archetype, stat]: its column in `learnt`, or NOT_LEARNT
    learnt: FloatTable  # by row: what is added to each stat that it learns; written by agents
    personalities: Ints  # by row, written by agents
    flags: ByteTable  # [row, flag]
    seed: int


@inlined
def has_trait(qualities: Qualities, body: Body, trait: int) -> bool:
    own, shared = qualities.traits[body.archetype], qualities.faction_traits[body.faction]
    return bool(own[trait] + shared[trait] > 0)


@inlined
def stat_of(qualities: Qualities, body: Body, row: int, stat: int) -> float:
    player = row - len(qualities.personalities) + len(qualities.own_stats)
    if player >= 0 and qualities.own_stats[player, stat] != UNSET:
        return float(qualities.own_stats[player, stat])
    value = float(qualities.stats[body.archetype, stat])
    if qualities.personalities[row] != NO_PERSONALITY:
        value += qualities.leanings[qualities.personalities[row], stat]
    if qualities.learnable[body.archetype, stat] != NOT_LEARNT:
        value += qualities.learnt[row, qualities.learnable[body.archetype, stat]]
    spread = qualities.spreads[body.archetype, stat]
    if spread > 0:
        value += spread * (2 * draw(qualities.seed, body.id, Purpose.STAT, stat) - 1)
    return value
