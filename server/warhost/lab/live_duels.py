"""A duel of many battles in the live world."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from joblib import Parallel, cpu_count, delayed

from warhost.content.compiled import Content
from warhost.content.definition import read_definition
from warhost.core.errors import UserError, unknown_name
from warhost.lab.battles import CLASSIC, UNMANAGED, duel_worlds, fight
from warhost.lab.duels import Bout
from warhost.search.controllers import CONTROLLERS
from warhost.tactics.squads import MOST_MEMBERS

USUAL_ARMY = "captain+soldier+soldier+archer+soldier+healer+soldier+archer"
STARTS_A_JOB = 10

Pair = list[Content]  # with the first contender in the west, and in the east


def set_up(
    first: str, second: str, armies: Sequence[str], units: int, home: str | None
) -> list[Pair]:
    """An army's archetypes are taken in turn, until there are enough."""
    known = read_definition(home or "arena")
    if not 1 <= units <= MOST_MEMBERS:
        raise UserError(f"--units must be from 1 to {MOST_MEMBERS}")
    contenders = [CLASSIC, UNMANAGED, *CONTROLLERS, *known.tactics]
    for name in {first, second} - {*contenders}:
        raise UserError(unknown_name("controller or tactics", name, contenders))
    rosters = [Counter(islice(cycle(army.split("+")), units)) for army in armies]
    for name in {it for roster in rosters for it in roster} - known.archetypes.keys():
        raise UserError(unknown_name("archetype", name, known.archetypes))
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
        Bout(abs(swapped - fight(content, seed + start)), start % len(pairs), 0)
        for start in starts
        for swapped, content in enumerate(pairs[start % len(pairs)])
    ]
