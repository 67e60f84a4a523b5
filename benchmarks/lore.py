"""What a faction's decision tree is worth, beside the same world without it."""

import random
from collections.abc import Iterator, Sequence
from functools import partial

from benchmarks.figures import Figure
from benchmarks.learning import SEEDS_A_RUN
from benchmarks.parties import Party, tank_and_spank
from benchmarks.seeds import over_seeds
from warhost.content.compiled import Content
from warhost.core.schema import TICKS_PER_S
from warhost.directing.edits import Remove
from warhost.lab.grounds import Yaml, load_yaml
from warhost.simulation import Simulation
from warhost.world.bodies import NEVER, State
from warhost.world.players import Command, Leave

LESSONS, EXAMS = 15, 6  # fights: only the last are counted
LONGEST_S = 100
SQUAD = {"captain": 1, "soldier": 4, "healer": 2}
# Three plays, with no rule for which suits whom.
UNTUNED: Yaml = {
    **dict.fromkeys(("flank", "pincer", "raid", "leapfrog", "screen")),
    "battle_line": {"allow": "front > 0 and enemies > 0"},
}


def weakest_first(party: Party) -> Iterator[Command]:
    mark = min(party.enemies(), key=lambda it: it.health)
    yield from (party.use(it, mark, "sweep") for it in party.living("tank"))
    yield from (party.use(it, mark, "aimed_shot") for it in party.living("ranged"))


PARTIES = (
    (("tank", "healer", "ranged"), tank_and_spank),
    (("tank", "ranged", "ranged"), weakest_first),
    (("tank", "tank", "tank"), weakest_first),
)


def camp(tactics: Yaml) -> Content:
    healths = {"captain": 200, "soldier": 200, "healer": 110}
    spawn = {"faction": "orcs", "at": "Camp", "respawn": "never"}
    return load_yaml(
        {
            "map": {"width": 100, "height": 60},
            "landmarks": {"Camp": {"at": [56, 30]}, "Road": {"at": [40, 30]}},
            "factions": {"orcs": {"hostile_to": "players"}},
            "players": {"respawn": "1h"},
            "archetypes": {
                name: {"health": it, "stats": {"courage": 0.5}} for name, it in healths.items()
            },
            "tactics": {"tested": tactics},
            "spawns": [spawn | {"squad": SQUAD, "tactics": "tested"}],
        }
    )


def meet(simulation: Simulation, kind: int) -> bool:
    """Whether the squad wipes out a new party. It is then replaced by a fresh one."""
    (classes, script), world = PARTIES[kind], simulation.world
    party, squad = Party(simulation, classes, "Road"), simulation.tactics.squads[0]
    party.play(script, lambda: bool(squad.engaged), LONGEST_S)
    party.play(script, lambda: not squad.engaged, LONGEST_S)
    has_won, npcs = not party.living(), world.bodies[: world.npcs]
    living = npcs["id"][npcs["state"] == State.ALIVE].tolist()
    simulation.step([*map(Leave, simulation.players.names), *map(Remove, living)])
    for respawn_ticks in (NEVER, 0):
        world.lives["respawn_ticks"][: world.npcs] = respawn_ticks
        for _ in range(TICKS_PER_S // 2):
            simulation.step()
    world.lives["respawn_ticks"][: world.npcs] = NEVER
    return has_won


def share_won(lessons: int, content: Content, seed: int) -> float:
    """The kinds of party come equally often, in any order."""
    simulation, dice = Simulation(content, seed), random.Random(seed)
    kinds, shares = range(len(PARTIES)), [EXAMS // len(PARTIES)] * len(PARTIES)
    exams = dice.sample(kinds, EXAMS, counts=shares)
    for kind in dice.choices(kinds, k=lessons):
        meet(simulation, kind)
    return sum(meet(simulation, kind) for kind in exams) / EXAMS


def measure(runs: Sequence[int]) -> dict[str, Figure]:
    run = partial(over_seeds, seeds=range(runs[0] * SEEDS_A_RUN, (runs[-1] + 1) * SEEDS_A_RUN))
    figures = {}
    for name, plays, least in (("untuned", UNTUNED, 0.1), ("standard", {}, -1)):
        tactics = {"extends": "adaptive", "plays": plays}
        learnt = run(partial(share_won, LESSONS), camp(tactics))
        # With nothing to learn, earlier fights would only take time.
        unlearnt = run(partial(share_won, 0), camp(tactics | {"learns": None}))
        figures[f"{name}_wins"], figures[f"{name}_wins_unlearnt"] = Figure(learnt), Figure(unlearnt)
        figures[f"{name}_wins_added"] = Figure(learnt - unlearnt, at_least=least)
    return figures
