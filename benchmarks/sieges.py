"""Whether a siege by lanes takes a fort more often than a rush at its gate."""

import math
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from joblib import Parallel, delayed

from benchmarks import theatres
from benchmarks.figures import Figure
from warhost.content.compiled import load_content
from warhost.core.schema import ticks
from warhost.simulation import Simulation, prepare

SIEGES_A_RUN = 40
LONGEST_S = 10 * 60
SIDE_M, CAMP_M = 200, 85
COMPANY = {"captain": 1, "soldier": 5, "archer": 2}
GARRISON = {"captain": 1, "soldier": 4, "archer": 3}

# Every squad forms up before the gate, goes in together and never gives it up. Inside, it fights
# as the lanes' do.
RUSH = {
    "lanes": 1,
    "tactics": {"storm": {"goes": True, "fails": False}, "breach": None, "climb": None},
}
ATTACKS: dict[str, dict[str, Any]] = {
    "lanes": {},
    "rush": {"tasks": {"assault": {"siege": RUSH}}},
    # What a faction does that knows nothing of sieges: it masses, and marches on the site.
    "march": {"tasks": {"lay_siege": {"methods": {"by_lanes": {"steps": "besiege"}}}}},
}


def fort(seed: int) -> dict[str, Any]:
    """A walled site of some size and shape, its garrison, and an army that has one try at it."""
    dice, middle = random.Random(seed), SIDE_M / 2

    def around(turn: float, metres: float) -> list[float]:
        x, y = math.cos(math.tau * turn), math.sin(math.tau * turn)
        return [round(middle + metres * x, 1), round(middle + metres * y, 1)]

    sides, radius, turned = dice.randint(4, 6), dice.uniform(24, 34), dice.random()
    to_gate, facing = radius * math.cos(math.pi / sides), turned + 0.5 / sides
    garrisons, towers = dice.randint(3, 4), dice.randint(0, 2)
    companies = 2 * garrisons + dice.randint(-1, 2)
    gate = dice.uniform(1500, 6000)  # the standard one has 3,600, and a wall 5/3 of that
    posts = {
        f"Tower {it}": {"at": around(facing + 0.04 * (2 * it - 1), to_gate - 4)}
        for it in range(towers)
    }
    goal = {"by": "war", "at": "enemy_sites", "allow": "is_theirs", "wants": 1e12}
    return {
        "map": {"width": SIDE_M, "height": SIDE_M},
        "landmarks": {
            "Keep": {"at": [middle, middle]},
            "Wall": {"area": [around(turned + it / sides, radius) for it in range(sides)]},
            "Gate": {"at": around(facing, to_gate)},
            "Camp": {"at": around(facing + dice.uniform(-0.25, 0.25), CAMP_M)},
            **posts,
        },
        "archetypes": {"gate": {"health": gate}, "wall": {"health": gate * 5 / 3}},
        "sites": {"Keep": {"owner": "holders"}},
        "walls": {"Wall": {"site": "Keep", "gates": "Gate"}},
        "factions": {
            "holders": {},
            "host": {"base": "Camp", "hostile_to": "holders", "strategy": "one_try"},
        },
        "strategies": {
            "one_try": {
                "crews": {"army": {"keeps": "condition >= 0.3 or engaged"}},
                "goals": {"conquer": goal | {"task": "lay_siege", "crew": "army"}},
            }
        },
        "defaults": {"spawns": {"respawn": "never"}},
        "players": {"limit": 1},
        "spawns": [
            {"faction": "host", "at": "Camp", "count": companies, "squad": COMPANY},
            {"faction": "holders", "at": "Keep", "count": garrisons, "squad": GARRISON}
            | {"garrison": True},
            *({"faction": "holders", "at": it, "units": {"tower": 1}} for it in posts),
        ],
    }


def begun(world: dict[str, Any], seed: int) -> Simulation:
    with tempfile.TemporaryDirectory() as folder:
        content = load_content(theatres.write(world, Path(folder)))
    prepare(content)
    return Simulation(content, seed)


def takes(attack: str, seed: int) -> bool:
    """Before its commander gives up."""
    simulation = begun(fort(seed) | ATTACKS[attack], seed)
    turns = simulation.strategy.annals.totals
    for _ in range(ticks(LONGEST_S)):
        simulation.step()
        if turns["host/captured"] or turns["host/failed"]:
            break
    return bool(turns["host/captured"])


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    played = range(seeds[0], seeds[0] + SIEGES_A_RUN * len(seeds))
    taken = {name: Parallel(-1)(delayed(takes)(name, it) for it in played) for name in ATTACKS}

    def gains(over: str) -> list[int]:
        return [one - other for one, other in zip(taken["lanes"], taken[over], strict=True)]

    return {
        **{f"taken.{name}": Figure(each) for name, each in taken.items()},
        "lanes_over_rush": Figure(gains("rush"), at_least=0),
        "lanes_over_march": Figure(gains("march"), at_least=0),
    }
