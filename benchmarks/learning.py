"""What learning in play is worth, each technique beside the same world without it."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice

import numpy as np

from benchmarks.figures import Figure
from benchmarks.parties import LOOK_TICKS, Party, apart
from benchmarks.seeds import over_seeds
from warhost.agents.facts import Fact
from warhost.content.compiled import Content
from warhost.core.schema import TICKS_PER_S
from warhost.directing.edits import Remove, SetValues, Teleport
from warhost.lab.grounds import Yaml, load_yaml
from warhost.simulation import Simulation
from warhost.world.bodies import BEAT_TICKS, GENERATION, NEVER, State
from warhost.world.players import Command, Join, Stop, Use

SEEDS_A_RUN = 40
BATTERY_X, LINE_Y, HITS_WITHIN_M = 10, 20, 3
MOVES, MOST_SHOTS = 6, 12
TRICKS = "jab", "hook", "kick", "butt"
OPENERS, CYCLE_S = ("crippling_shot", "volley", "aimed_shot"), 12
ENCOUNTERS, LONGEST_S, REST_S = 10, 120, 35
SIDES = {"red": {"hostile_to": ["blue", "players"]}, "blue": {}}


def range_with(archetype: str, changes: Yaml, difficulty: float = 1) -> Content:
    return load_yaml(
        {
            "map": {"width": 100, "height": 40},
            "landmarks": {"Battery": {"at": [BATTERY_X, LINE_Y]}, "Butt": {"at": [25, LINE_Y]}},
            "factions": SIDES,
            "physics": {"difficulty": difficulty},
            "archetypes": {
                archetype: {"speed": 0, "brain": "turret"} | changes,
                "butt": {"brain": "sentinel", "speed": 0, "health": 1e9},
            },
            "spawns": [
                {"faction": "red", "at": "Battery", "spread": 0, "units": {archetype: 1}},
                {"faction": "blue", "at": "Butt", "spread": 0, "units": {"butt": 1}},
            ],
        }
    )


def misses(simulation: Simulation, metres: float) -> Iterator[float]:
    """Put the target so far off, between two shots, and see how wide each then falls."""
    world = simulation.world
    gunner, butt = world.bodies[:2]
    simulation.hold([Teleport(int(butt.id), float(gunner.x) + metres, float(gunner.y))])
    while True:
        simulation.step()
        for shot in world.strikes[world.strikes["flight_ticks"] > 0].copy():
            for _ in range(shot["flight_ticks"] + TICKS_PER_S):
                simulation.step()
            yield math.hypot(shot["x"] - butt.x, shot["y"] - butt.y)


def first_misses(content: Content, seed: int) -> list[float]:
    return list(islice(misses(Simulation(content, seed), random.Random(seed).uniform(8, 58)), 6))


def shots_to_recover(content: Content, seed: int) -> float:
    """Until it hits again after its target has moved, as a mean of several moves."""
    simulation, dice, counts = Simulation(content, seed), random.Random(seed), []
    for _ in range(MOVES + 1):
        wide = islice(misses(simulation, dice.uniform(8, 58)), MOST_SHOTS)
        counts.append(next((n for n, it in enumerate(wide, 1) if it < HITS_WITHIN_M), MOST_SHOTS))
    return float(np.mean(counts[1:]))


def sparring_ring() -> Content:
    trick = {"special": True, "damage": 1, "range": 20, "cooldown": 0.5}
    return load_yaml(
        {
            "map": {"width": 20, "height": 20},
            "landmarks": {"Ring": {"at": [10, 10]}},
            "players": {"start": "Ring"},
            "factions": SIDES,
            "abilities": dict.fromkeys(TRICKS, trick),
            "archetypes": {
                "adventurer": {"abilities": list(TRICKS), "health": 1e9},
                "veteran": {"health": 1e9},
            },
            "spawns": [{"faction": "red", "at": "Ring", "units": {"veteran": 1}}],
        }
    )


def share_foreseen(is_fixed: bool, content: Content, seed: int) -> float:
    """Of 40 moves, after 20. A rotation is of three to six, with any repeats that chance gives."""
    simulation, dice = Simulation(content, seed), random.Random(seed)
    player, names = int(str(simulation.step([Join("Ada")]).results[0])), content.world.names
    rotation = cycle(dice.choices(TRICKS, k=dice.randint(3, 6)))
    veteran, right = simulation.world.bodies["id"].item(0), []

    def chance_of(trick: str) -> float:
        asked = Fact.TARGET_NEXT, names.index("ability", trick)
        return float(simulation.agents.read(*asked, [0], player % GENERATION)[0])

    for _ in range(60):
        move = next(rotation) if is_fixed else dice.choice(TRICKS)
        right.append(chance_of(move) > 0)
        for tick in range(25):
            simulation.step([] if tick else [Use(player, veteran, move)])
    return float(np.mean(right[20:]))


def encounter(brain: str, health: float = 660) -> Content:
    veteran = {"health": health, "brain": brain, "stats": {"courage": 2}}
    return load_yaml(
        {
            "map": {"width": 60, "height": 40},
            "landmarks": {"Road": {"at": [20, 20]}, "Post": {"at": [36, 20]}},
            "players": {"start": "Road", "respawn": "1h"},
            "factions": SIDES,
            "archetypes": {"veteran": veteran},
            "spawns": [
                {"faction": "red", "at": "Post", "respawn": "never", "units": {"veteran": 2}}
            ],
        }
    )


def volleys(is_fixed: bool, dice: random.Random) -> Callable[[Party], Iterator[Command]]:
    """Each ranger uses each special once a cycle: always alike, or in any order at any time."""
    looks, slots = iter(range(2**30)), CYCLE_S * TICKS_PER_S // LOOK_TICKS
    plans: dict[int, dict[int, str]] = {}

    def script(party: Party) -> Iterator[Command]:
        slot = next(looks) % slots
        for body in party.living():
            if slot == 0:
                times = (0, 8, 16) if is_fixed else dice.sample(range(0, slots, 4), len(OPENERS))
                plans[int(body.id)] = dict(zip(times, OPENERS, strict=True))
            special = plans.get(int(body.id), {}).get(slot)
            mark = min(party.enemies(), key=lambda it: (it.health, apart(it, body)))
            if special or slot % 4 == 3:
                yield Use(int(body.id), int(mark.id), special)

    return script


def start_afresh(party: Party, rest_ticks: int) -> None:
    """After a rest, the same players meet new veterans, all whole and at their places."""
    simulation, lives = party.simulation, party.simulation.world.lives
    npcs = simulation.world.bodies[: simulation.world.npcs]
    # One who has surrendered goes too, or it would take heart and fall on the resting players.
    simulation.step([Remove(int(it)) for it in npcs["id"][npcs["state"] == State.ALIVE]])
    simulation.step([Stop(int(it.id)) for it in party.living()])
    first_player = simulation.world.first_player
    # Players come back first, since NPCs spare those who have only just done so.
    for some, wait_ticks in (
        (lives[first_player:], rest_ticks),
        (lives[:first_player], BEAT_TICKS),
    ):
        some["respawn_ticks"] = 0
        for _ in range(wait_ticks):
            simulation.step()
        some["respawn_ticks"] = NEVER
    for body in party.living():
        home = lives[body.id % GENERATION][["home_x", "home_y"]].item()
        simulation.hold([SetValues(int(body.id), 1, None, {}), Teleport(int(body.id), *home)])


def wins(is_fixed: bool, content: Content, seed: int) -> list[float]:
    """Of the same two rangers, in one encounter after another."""
    simulation, dice, won = Simulation(content, seed), random.Random(seed), []
    party = Party(simulation, ("ranged", "ranged"), "Road")
    for _ in range(ENCOUNTERS):
        # Or else the first would always begin at the same point in the NPCs' round of thinking.
        start_afresh(party, REST_S * TICKS_PER_S + dice.randrange(TICKS_PER_S))
        script = volleys(is_fixed, dice)
        party.play(script, lambda: not (party.living() and party.enemies()), LONGEST_S)
        won.append(float(not party.enemies()))
    return won


def measure(runs: Sequence[int]) -> dict[str, Figure]:
    run = partial(over_seeds, seeds=range(runs[0] * SEEDS_A_RUN, (runs[-1] + 1) * SEEDS_A_RUN))
    figures = {}
    for name, changes, most in (("", {}, 0.2), ("_unlearnt", {"learns": None}, math.inf)):
        wide = run(first_misses, range_with("catapult", changes)).reshape(
            len(runs), SEEDS_A_RUN, -1
        )
        medians = np.median(wide, axis=1)
        figures[f"catapult_sixth_vs_first{name}"] = Figure(
            medians[:, 5] / medians[:, 0], at_most=most
        )
    recalling, forgetting = (
        run(shots_to_recover, range_with("catapult", it)) for it in ({}, {"learns": {"gets": None}})
    )
    figures["shots_to_recover"] = Figure(recalling)
    figures["shots_saved_by_memory"] = Figure(forgetting - recalling, at_least=0.01)
    ring = sparring_ring()
    figures["rotation_foreseen"] = Figure(run(partial(share_foreseen, True), ring), at_least=0.9)
    figures["random_foreseen"] = Figure(run(partial(share_foreseen, False), ring), at_most=0.26)
    for name, is_fixed, brain, least, most in (
        ("exploit", True, "veteran", 0.3, 1),
        ("exploit_unlearnt", True, "soldier", -1, 1),
        ("varied", False, "veteran", -1, 0.1),
        ("varied_unlearnt", False, "soldier", -1, 1),
    ):
        won = run(partial(wins, is_fixed), encounter(brain))
        figures[f"{name}_first_wins"] = Figure(won[:, 0])
        figures[f"{name}_win_drop"] = Figure(won[:, 0] - won[:, -1], least, most)
    return figures
