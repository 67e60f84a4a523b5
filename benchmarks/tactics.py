"""What squad tactics are worth in the live world, with equal stats on both sides."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from benchmarks import parties, situations
from benchmarks.figures import Figure
from benchmarks.seeds import over_seeds
from benchmarks.situations import MIXED, TESTED, without
from warhost.agents.minds import Ordered
from warhost.content.compiled import Content
from warhost.lab.battles import CLASSIC, UNMANAGED, duel_worlds, fight
from warhost.lab.grounds import Yaml, load_yaml
from warhost.simulation import Simulation
from warhost.world.bodies import State

SEEDS_A_RUN = 40
PARTY = ("tank", "healer", "ranged", "ranged")
ENCOUNTER = {"captain": 1, "soldier": 4, "archer": 1}
VETERAN = {"health": 450, "stats": {"courage": 0.5}}
HUNTERS = {"": ("tank", "ranged"), "_melee": ("tank", "tank"), "_ranged": ("ranged", "ranged")}
VETERANS = {"soldier": 4, "crossbowman": 4}  # whom the forward model can represent
LONGEST_HUNT_S, LONGEST_ENCOUNTER_S = 60, 180


def measure(runs: Sequence[int]) -> dict[str, Figure]:
    seeds = range(runs[0] * SEEDS_A_RUN, (runs[-1] + 1) * SEEDS_A_RUN)

    def each_seed(trial: Callable[[Content, int], float], content: Content) -> list[float]:
        return list(over_seeds(trial, content, seeds).tolist())

    def score(ours: str, rival: str, roster: dict[str, int] = MIXED) -> list[float]:
        first, swapped = (each_seed(fight, it) for it in duel_worlds(ours, rival, roster))
        return [(won + 1 - lost) / 2 for won, lost in zip(first, swapped, strict=True)]

    figures = {
        "vs_classic": Figure(score("warband", CLASSIC), at_least=0.85),
        "vs_unmanaged": Figure(score("warband", UNMANAGED), at_least=0.7),
        "searching_vs_plays": Figure(score("elite", "warband", VETERANS)),
        "unrepresented_elite_vs_classic": Figure(score("elite", CLASSIC)),
    }
    for suffix, hunters in HUNTERS.items():
        trial = partial(_caster_lifetime, hunters)
        screened, bare = (each_seed(trial, _hunt(it)) for it in (None, "screen"))
        ratios = (np.array(screened) / np.mean(bare)).tolist()
        figures[f"protected_lifetime{suffix}"] = Figure(ratios, at_least=2)
        figures[f"unscreened_s{suffix}"] = Figure(bare)
    tried = np.isfinite(each_seed(_flank_angle, situations.corridor()))
    figures["flanks_in_a_corridor"] = Figure(tried.astype(float).tolist(), at_most=0)
    angles = each_seed(_flank_angle, situations.contents("flank")[0])
    figures["flanks_past_90"] = Figure(
        [it >= 90 for it in angles if not math.isnan(it)], at_least=0.8
    )
    for name, script, is_classic, least, most in (
        ("spank_vs_classic", parties.tank_and_spank, True, 0.9, 1),
        ("spank_vs_ours", parties.tank_and_spank, False, 0, 0.4),
        ("cover_vs_ours", parties.cover_each_other, False, 0.7, 1),
    ):
        wins = each_seed(partial(_party_wins, script), _encounter(is_classic))
        figures[name] = Figure(wins, least, most)
    unraided = each_seed(partial(_party_wins, parties.tank_and_spank), _encounter(False, "raid"))
    figures["raid_without"] = Figure([1 - it for it in unraided])
    figures["raid_adds"] = Figure(
        np.subtract(unraided, figures["spank_vs_ours"].samples).tolist(), at_least=0.05
    )
    held, lured = (each_seed(_time_on_post, _shrine(it)) for it in (None, "hold_point"))
    figures["hold_point_without"] = Figure(lured)
    figures["hold_point_adds"] = Figure(np.subtract(held, lured).tolist(), at_least=0.05)
    for play in situations.SITUATIONS:
        having, lacking = (each_seed(fight, it) for it in situations.contents(play))
        figures[f"{play}_without"] = Figure(lacking)
        figures[f"{play}_adds"] = Figure(np.subtract(having, lacking).tolist(), at_least=0.05)
    return figures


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


def _caster_lifetime(hunters: Sequence[str], content: Content, seed: int) -> float:
    """From when the squad first sees them."""
    party = parties.Party(Simulation(content, seed), hunters, "road")
    squad = party.simulation.tactics.squads[0]
    party.play(parties.go_for_the_caster, lambda: bool(squad.engaged), LONGEST_HUNT_S)
    caster = next(filter(party.heals, party.simulation.world.bodies))
    return party.play(
        parties.go_for_the_caster, lambda: caster.state != State.ALIVE, LONGEST_HUNT_S
    )


def _shrine(lacking: str | None) -> Content:
    return _camp(
        {"squad": MIXED, "protect": "camp", "tactics": TESTED}, tactics={TESTED: without(lacking)}
    )


def _time_on_post(content: Content, seed: int) -> float:
    """The share of 20 s in which a squad is within 8 m of its place, while a ranger baits it."""
    party, kept = parties.Party(Simulation(content, seed), ["ranged"], "road"), 0
    squad = party.simulation.tactics.squads[0]
    for _ in range(40):
        party.play(parties.bait, lambda: False, 0.5)
        kept += math.hypot(squad.x - squad.goal_x, squad.y - squad.goal_y) <= 8
    return kept / 40


def _encounter(is_classic: bool, lacking: str | None = None) -> Content:
    brain = {"brain": CLASSIC} if is_classic else {}
    archetypes = dict.fromkeys(ENCOUNTER, VETERAN | brain)
    spawn = {"squad": ENCOUNTER, "tactics": "mob" if is_classic else TESTED}
    return _camp(spawn, archetypes=archetypes, tactics={TESTED: without(lacking)})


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
