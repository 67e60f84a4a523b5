"""Two controllers fight many battles in the forward model, from starts that favour neither."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from joblib import Parallel, cpu_count, delayed

from warhost.core.compiling import Progress, prepare_kernels
from warhost.core.errors import UserError, position_of
from warhost.core.kernels import ENTRY_POINTS, routine
from warhost.core.records import Ints, IntTable
from warhost.core.schema import TICKS_PER_S
from warhost.lab.statistics import share_interval
from warhost.search.battle import FOREVER, MOST_UNITS, clear_field, enlist, is_over
from warhost.search.controllers import (
    CONTROLLERS,
    EVALUATIONS,
    SCRIPTS,
    SEARCHES,
    Searcher,
    unused_kernels,
)
from warhost.search.evaluation import Evaluation, Sandbox, worth
from warhost.search.model import Model, SearchTables
from warhost.search.scripts import follow, play

FIELD_WIDTH, FIELD_HEIGHT = 1280, 704  # these and the next two are pixels
SCATTER = 128  # of a unit about its side's centre, on each axis
STARTS = {"symmetric": ((640, 360), (640, 360)), "separated": ((400, 360), (840, 360))}
STANDARD_ARMIES = (
    "dragoon",
    "zergling",
    "dragoon+zealot",
    "dragoon+marine",
    "marine+zergling",
)
LONGEST_TICKS = 3600 * TICKS_PER_S  # after which a battle is judged as it stands
BATTLES_A_JOB = 10
FEWEST_TO_SHARE = 200  # battles with a search; fewer end before other processes could start


@dataclass(frozen=True)
class Contender:
    controller: str
    evaluation: str = "playout"
    work_limit: int | None = None  # for one decision; the search's usual one if not given

    def __post_init__(self) -> None:
        position_of("controller", self.controller, CONTROLLERS)
        position_of("evaluation", self.evaluation, EVALUATIONS)


def contender(name: str, evaluation: str, work_limit: int | None) -> Contender:
    """From a controller's name, which may bring its own evaluation, as `abcd:ltd2` does."""
    controller, _, own = name.partition(":")
    if own and controller in SCRIPTS:
        raise UserError(f"{controller} is a script, and only a search takes an evaluation")
    return Contender(controller, own or evaluation, work_limit)


@dataclass(frozen=True)
class Duel:
    model: Model
    contenders: tuple[Contender, Contender]
    armies: Sequence[Ints]  # each is one side's archetypes; they take turns
    start: str
    seed: int

    def __post_init__(self) -> None:
        position_of("start", self.start, STARTS)


class Bout(NamedTuple):
    score: float  # the first contender's: 1, 0.5 or 0
    army: int


@dataclass(frozen=True)
class Tally:
    wins: int
    draws: int
    losses: int
    score: float
    interval: tuple[float, float]  # 95%


def tally(bouts: Sequence[Bout]) -> Tally:
    """Two battles from one start mostly end alike, so the interval counts them as one trial."""
    scores = [bout.score for bout in bouts]
    score, starts = sum(scores) / len(scores), (len(scores) + 1) // 2
    interval = share_interval(score * starts, starts)
    return Tally(scores.count(1), scores.count(0.5), scores.count(0), score, interval)


def standard_armies(tables: SearchTables) -> list[str]:
    known = tables.names.known["archetype"]
    if any(name not in known for army in STANDARD_ARMIES for name in army.split("+")):
        usable = [name for name, index in known.items() if not tables.why_not(index)]
        raise UserError(
            "this world lacks the arena's units, so name an --army. "
            f"The forward model can represent: {', '.join(usable) or 'none of its archetypes'}"
        )
    return list(STANDARD_ARMIES)


def names_in_army(army: str) -> list[str]:
    return [it.strip() for it in army.split("+")]


def muster(tables: SearchTables, army: str, units: int) -> Ints:
    """The archetypes of a side of so many units, shared evenly among those in `a+b`."""
    if not 1 <= units <= MOST_UNITS:
        raise UserError(f"a side has from 1 to {MOST_UNITS} units, not {units}")
    known, archetypes = tables.names.known["archetype"], []
    for name in names_in_army(army):
        if objection := tables.why_not(position_of("archetype", name, known)):
            raise UserError(f"the forward model cannot represent this army: {objection}")
        archetypes.append(known[name])
    return np.array(archetypes, np.int32)[np.arange(units) * len(archetypes) // units]


def starting_spots(start: str, units: int, seed: int, layout: int) -> IntTable:
    """A line for each unit: its x and y, and then those of its twin on the other side."""
    offsets = np.random.default_rng([seed, layout]).integers(-SCATTER, SCATTER, (units, 2))
    ours, theirs = np.array(STARTS[start])
    return np.hstack([ours + offsets, theirs - offsets], dtype=np.int32)


@routine
def line_up(box: Sandbox, army: Ints, spots: IntTable, scripts: tuple[int, int], seed: int) -> None:
    battle = box.battles[0]
    clear_field(battle, FIELD_WIDTH, FIELD_HEIGHT, seed)
    for side in range(2):
        for index in range(len(army)):
            x, y = spots[index, 2 * side], spots[index, 2 * side + 1]
            enlist(box.model, battle, side, army[index], x, y)
        follow(battle, side, scripts[side])


@routine
def play_until_due(box: Sandbox, due: tuple[int, int]) -> tuple[int, bool, bool]:
    """Play until a side is free at or after its tick in `due`. Returns the tick, and which are."""
    battle = box.battles[0]
    play(box.model, battle, min(due[0], due[1], LONGEST_TICKS), FOREVER)
    while not is_over(battle) and battle.now < LONGEST_TICKS:
        first = battle.free_at[0] == battle.now >= due[0]
        second = battle.free_at[1] == battle.now >= due[1]
        if first or second:
            return int(battle.now), first, second
        play(box.model, battle, FOREVER, battle.rounds + 1)
    return int(battle.now), False, False


@routine
def first_sides_lead(box: Sandbox) -> float:
    model, battle = box.model, box.battles[0]
    return worth(model, battle, 0, Evaluation.LTD2) - worth(model, battle, 1, Evaluation.LTD2)


def fight(duel: Duel, number: int, searcher: Searcher) -> Bout:
    """Battles go in pairs, which share a start and swap sides."""
    layout, swapped = divmod(number, 2)
    army, box = layout % len(duel.armies), searcher.box
    sides = duel.contenders[::-1] if swapped else duel.contenders
    first, second = (SCRIPTS.get(it.controller, SCRIPTS["nok_av"]) for it in sides)
    spots = starting_spots(duel.start, len(duel.armies[army]), duel.seed, layout)
    line_up(box, duel.armies[army], spots, (first, second), duel.seed ^ number << 32)
    due = [0 if it.controller in SEARCHES else FOREVER for it in sides]
    while True:
        now, *asked = play_until_due(box, (due[0], due[1]))
        if not any(asked):
            break
        for side, it in enumerate(sides):
            if asked[side]:
                search = SEARCHES[it.controller]
                limit = search.usual_work if it.work_limit is None else it.work_limit
                searcher.search(it.controller, it.evaluation, side, limit)
                due[side] = now + search.lasts_ticks
    lead = first_sides_lead(box) * (-1 if swapped else 1)
    return Bout(0.5 if lead == 0 else float(lead > 0), army)


def prepare(duel: Duel, progress: Progress) -> None:
    """Compile what these two contenders need, and nothing of the live world."""
    needed = ("warhost.search.", __name__)
    others = [it.name for it in ENTRY_POINTS if not it.name.startswith(needed)]
    unused = unused_kernels([it.controller for it in duel.contenders])
    prepare_kernels([*others, *unused, "warhost.search.advising."], progress)


def fight_all(duel: Duel, numbers: range) -> Iterator[Bout]:
    searcher = Searcher(duel.model)
    return (fight(duel, number, searcher) for number in numbers)


def fight_on_every_core(duel: Duel, battles: int) -> Iterator[Bout]:
    """The same battles as `fight_all`, in the same order."""
    numbers = range(battles)
    if battles < FEWEST_TO_SHARE or all(it.controller in SCRIPTS for it in duel.contenders):
        yield from fight_all(duel, numbers)
        return
    shares = (numbers[at : at + BATTLES_A_JOB] for at in numbers[::BATTLES_A_JOB])
    pool = Parallel(cpu_count(), return_as="generator", mmap_mode="c")
    for bouts in pool(delayed(_fight_share)(duel, share) for share in shares):
        yield from bouts


def _fight_share(duel: Duel, numbers: range) -> list[Bout]:
    return list(fight_all(duel, numbers))
