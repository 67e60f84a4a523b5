"""What squad tactics are worth in the live world, with equal stats on both sides."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from joblib import Parallel, cpu_count, delayed

from benchmarks import parties, situations
from benchmarks.figures import Figure
from benchmarks.situations import MIXED, TESTED, without
from warhost.agents.minds import Ordered
from warhost.content.compiled import Content
from warhost.lab.battles import CLASSIC, UNMANAGED, Yaml, duel_worlds, fight, load_yaml
from warhost.simulation import Simulation, prepare
from warhost.world.bodies import State

SEEDS_A_RUN = 40
PARTY = ("tank", "healer", "ranged", "ranged")
ENCOUNTER = {"captain": 1, "soldier": 4, "archer": 1}
VETERAN = {"health": 450, "stats": {"courage": 0.5}}
HUNTERS = ("tank", "ranged")
LONGEST_HUNT_S, LONGEST_ENCOUNTER_S = 60, 180


def measure(runs: Sequence[int]) -> dict[str, Figure]:
    seeds = range(runs[0] * SEEDS_A_RUN, (runs[-1] + 1) * SEEDS_A_RUN)

    def over_seeds(trial: Callable[[Content, int], float], content: Content) -> list[float]:
        prepare(content)
        shares = np.array_split(seeds, cpu_count())
        done = Parallel(cpu_count(), mmap_mode="c")(
            delayed(_each)(trial, content, it) for it in shares
        )
        return [value for share in done for value in share]

    def against(rival: str) -> list[float]:
        first, swapped = (over_seeds(fight, it) for it in duel_worlds("warband", rival, MIXED))
        return [(won + 1 - lost) / 2 for won, lost in zip(first, swapped, strict=True)]

    screened, bare = (over_seeds(_caster_lifetime, _hunt(it)) for it in (None, "screen"))
    figures = {
        "vs_classic": Figure(against(CLASSIC), at_least=0.85),
        "vs_unmanaged": Figure(against(UNMANAGED), at_least=0.7),
        "protected_lifetime": Figure((np.array(screened) / np.mean(bare)).tolist(), at_least=2),
        "unscreened_lifetime_s": Figure(bare),
    }
    angles = over_seeds(_flank_angle, situations.contents("flank")[0])
    figures["flanks_past_90"] = Figure(
        [it >= 90 for it in angles if not math.isnan(it)], at_least=0.8
    )
    for name, script, is_classic, least, most in (
        ("spank_vs_classic", parties.tank_and_spank, True, 0.9, 1),
        ("spank_vs_ours", parties.tank_and_spank, False, 0, 0.4),
        ("cover_vs_ours", parties.cover_each_other, False, 0.7, 1),
    ):
        wins = over_seeds(partial(_party_wins, script), _encounter(is_classic))
        figures[name] = Figure(wins, least, most)
    for play, (_, trial) in situations.SITUATIONS.items():
        having, lacking = (over_seeds(trial, it) for it in situations.contents(play))
        figures[f"{play}_without"] = Figure(lacking)
        figures[f"{play}_adds"] = Figure(np.subtract(having, lacking).tolist(), at_least=0.05)
    return figures


def _each(
    trial: Callable[[Content, int], float], content: Content, seeds: Sequence[int]
) -> list[float]:
    return [trial(content, int(seed)) for seed in seeds]


def _camp(spawn: Yaml, **more: Yaml) -> Content:
    return load_yaml(
        {
            "map": {"width": 160, "height": 120},
            "landmarks": {"camp": {"at": [95, 60]}, "road": {"at": [65, 60]}},
            "factions": {"orcs": {"hostile_to": "players"}},
            "players": {"respawn": "1h"},
            "spawns": [{"faction": "orcs", "at": "camp", "respawn": "never", **spawn}],
            **more,
        }
    )


def _hunt(lacking: str | None) -> Content:
    """The hunters cannot be killed, so the caster's life is all that the screen can lengthen."""
    tough = {"knight": {"health": 1e6}, "ranger": {"health": 1e6}}
    steady = {"soldier": {"values": {"retreat_chance": 0}}}
    tactics = without(lacking)
    tactics["plays"]["pull_back"] = None  # which such odds would call for
    squad = {"squad": {"captain": 1, "soldier": 4, "healer": 1}, "tactics": TESTED}
    return _camp(squad, tactics={TESTED: tactics}, archetypes=tough, brains=steady)


def _caster_lifetime(content: Content, seed: int) -> float:
    """From when the squad first sees them."""
    party = parties.Party(Simulation(content, seed), HUNTERS, "road")
    squad = party.simulation.tactics.squads[0]
    party.play(parties.go_for_the_caster, lambda: bool(squad.engaged), LONGEST_HUNT_S)
    caster = next(filter(party.heals, party.simulation.world.bodies))
    return party.play(
        parties.go_for_the_caster, lambda: caster.state != State.ALIVE, LONGEST_HUNT_S
    )


def _encounter(is_classic: bool) -> Content:
    brain = {"brain": CLASSIC} if is_classic else {}
    archetypes = dict.fromkeys(ENCOUNTER, VETERAN | brain)
    tactics = "mob" if is_classic else "warband"
    return _camp({"squad": ENCOUNTER, "tactics": tactics}, archetypes=archetypes)


def _party_wins(script: parties.Script, content: Content, seed: int) -> float:
    """It wins if it is left standing with every enemy dead, surrendered or out of sight."""
    party = parties.Party(Simulation(content, seed), PARTY, "road")

    def holds_the_field() -> bool:
        if party.simulation.world.tick < 200 or not party.living():
            return False
        near = (
            it
            for it in party.enemies()
            for me in party.living()
            if parties.apart(it, me) < parties.SEES_M
        )
        return next(near, None) is None

    party.play(script, lambda: not party.living() or holds_the_field(), LONGEST_ENCOUNTER_S)
    return float(holds_the_field())


def _flank_angle(content: Content, seed: int) -> float:
    """Degrees between the pinners and the flankers, at the enemy, as a flanker first strikes.

    A flanker who never arrives counts as 0. NaN if no flank is tried.
    """
    simulation = Simulation(content, seed)
    bodies, orders = simulation.world.bodies, simulation.agents.orders
    west = bodies["faction"] == content.world.names.index("faction", "west")
    wing = np.zeros(len(bodies), bool)
    for _ in range(60 * 20):
        simulation.step()
        wing |= west & (orders["kind"][: len(bodies)] == Ordered.FLANK.value)
        alive, spots = bodies["state"] == State.ALIVE.value, bodies["x"] + 1j * bodies["y"]
        struck = np.isin(np.arange(len(bodies)), simulation.world.strikes["source"])
        if (wing & struck).any() and (west & ~wing & alive).any():
            enemy = spots[~west & alive].mean()
            turn = (spots[wing & alive].mean() - enemy) / (
                spots[west & ~wing & alive].mean() - enemy
            )
            return abs(float(np.angle(turn, deg=True)))
    return 0 if wing.any() else math.nan
