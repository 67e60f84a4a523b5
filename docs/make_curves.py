"""Plot the standard soldier's chance of retreat: `python -m docs.make_curves`.

The curves are worked out by the rule machine, from the standard library's own values.
"""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from warhost.agents.facts import Fact
from warhost.content.definition import Definition, read_definition
from warhost.core.records import Floats
from warhost.lab.report import STYLE
from warhost.rules.compiler import RuleCompiler
from warhost.rules.weighing import weigh

PICTURE = Path(__file__).parent / "images" / "retreat.png"
RATIOS = np.linspace(0, 3, 151)
# Alone in the field, unhurt, and under attack. Any other fact is 0.
USUAL = {
    "allies": RATIOS,
    "ally_strength": RATIOS,
    "fighting_allies": RATIOS,
    "enemies": 1,
    "enemy_strength": 1,
    "fighting_enemies": 1,
    "health": 1,
    "base_distance": 1000,
}
PLACES = {
    "in the field": {},
    "20 m from base": {"base_distance": 20},
    "in base": {"base_distance": 0},
}
PANELS: dict[str, tuple[str, dict[str, dict[str, Any]]]] = {
    "The bare curve": ("bare_curve", PLACES),
    "A soldier, by place": ("soldier", PLACES),
    "By health": ("soldier", {f"{it:.0%} health": {"health": it} for it in (0.25, 0.6, 1)}),
    "By its leader": (
        "soldier",
        {
            "captain just fallen": {"in_squad": 1, "morale_shift": -0.65},
            "30 m away": {"in_squad": 1, "leader_distance": 30},
            "at hand": {"in_squad": 1},
        },
    ),
}


def chances(world: Definition, brain: str, facts: dict[str, Any]) -> Floats:
    rules = RuleCompiler(world.names)
    rules.add_value(Fact, world.brains[brain].values, "retreat_chance")
    book, known = rules.book(), USUAL | facts
    return weigh(book, book.programs[0], Fact, lambda it, _: known.get(it.word, 0), len(RATIOS))[0]


def main() -> None:
    world = read_definition("greenvale")
    with rc_context(STYLE):
        figure = Figure((11, 3), dpi=110, layout="constrained")
        panels = figure.subplots(1, len(PANELS), sharey=True)
        for axes, (title, (brain, lines)) in zip(panels, PANELS.items(), strict=True):
            axes.set_prop_cycle(color=["#d55e00", "#009e73", "#0072b2"])
            for label, facts in lines.items():
                axes.plot(RATIOS, chances(world, brain, facts), label=label)
            axes.axvline(1, color="0.8", linewidth=0.8, zorder=0)
            axes.set(title=title, xlabel="Allies to each enemy", xlim=(0, 3), ylim=(0, 1))
            axes.legend(frameon=False)
        panels[0].set_ylabel("Chance of retreat")
        panels[0].yaxis.set_major_formatter(PercentFormatter(1))
        figure.savefig(PICTURE)


if __name__ == "__main__":
    main()
