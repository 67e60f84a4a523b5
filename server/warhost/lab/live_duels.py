"""A duel of many battles in the live world."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from joblib import Parallel, cpu_count, delayed

from warhost.content.compiled import Content
from warhost.content.definition import read_definition
from warhost.core.errors import UserError, position_of
from warhost.lab.battles import CLASSIC, UNMANAGED, duel_worlds, fight
from warhost.lab.duels import Bout, names_in_army
from warhost.lab.grounds import defined_by
from warhost.search.controllers import CONTROLLERS
from warhost.tactics.squads import MOST_MEMBERS

USUAL_ARMY = "captain+soldier+soldier+archer+soldier+healer+soldier+archer"
STARTS_A_JOB = 10

Pair = list[Content]  # with the first contender in the west, and in the east


def set_up(
    first: str, second: str, armies: Sequence[str], units: int, home: str | None
) -> list[Pair]:
    """An army's archetypes are taken in turn, until there are enough."""
    known = read_definition(home) if home else defined_by({"map": {"width": 1, "height": 1}})
    if not 1 <= units <= MOST_MEMBERS:
        raise UserError(f"--units must be from 1 to {MOST_MEMBERS}")
    contenders = [CLASSIC, UNMANAGED, *CONTROLLERS, *known.tactics]
    for name in (first, second):
        position_of("controller or tactics", name, contenders)
    rosters = [Counter(islice(cycle(names_in_army(army)), units)) for army in armies]
    for name in (it for roster in rosters for it in roster):
        position_of("archetype", name, known.archetypes)
    return [duel_worlds(first, second, roster, home) for roster in rosters]


def fight_on_every_core(pairs: Sequence[Pair], seed: int, battles: int) -> Iterator[Bout]:
    """Each seed is fought from both sides."""
    starts = range(battles // 2)
    shares = [starts[at : at + STARTS_A_JOB] for at in starts[::STARTS_A_JOB]]
    pool = Parallel(min(cpu_count(), len(shares)), return_as="generator", mmap_mode="c")
    for bouts in pool(delayed(_fight_share)(pairs, seed, share) for share in shares):
        yield from bouts


def _fight_share(pairs: Sequence[Pair], seed: int, starts: range) -> list[Bout]:
    return [
        Bout(abs(swapped - fight(content, seed + start)), start % len(pairs))
        for start in starts
        for swapped, content in enumerate(pairs[start % len(pairs)])
    ]
