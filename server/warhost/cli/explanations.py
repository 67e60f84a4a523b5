"""An NPC's explanation, as text."""

import textwrap
from typing import Any

from warhost.cli.output import print_table
from warhost.cli.wars import goal_in_words

VAST = 1e9
FORESEEN = (
    "Its network ({network}) gives it a {chance:.0%} chance: a power of {power:.3g}, "
    "where Lanchester's law says {lanchester:.3g}."
)
DOUBTED = "It goes by Lanchester's law and not its network ({network}), since {because}."


def _shown(value: float | None) -> str:
    return "-" if value is None else "vast" if value >= VAST else f"{value:.4g}"


def print_explanation(why: dict[str, Any]) -> None:
    order = why["order"] and "ordered to {kind} at ({x}, {y})".format(**why["order"])
    draw = "" if why["draw"] is None else f" on a draw of {why['draw']:.3f}"
    about = [f"{key} {why[key]}" for key in ("brain", "personality", "phase") if why[key]]
    who = f"{why['archetype']} {why['id']} ({', '.join(about)}, {order or 'under no order'})"
    print(f"\nAt tick {why['tick']:,}, {who}")
    if why["held"]:
        print(f"kept on with {why['action']}, which only a heavier action can break into.\n")
    else:
        print(f"chose {why['action'] or 'nothing'}, by pick: {why['pick']}{draw}.\n")
    print(textwrap.fill(why["sentence"], 100), end="\n\n")
    _print_learning(why)
    if why["squad"]:
        _print_squad(why["squad"])
    if goal := why["faction_goal"]:
        foreseen = f" {goal['forecast']['says']}" if goal["forecast"] else ""
        said = f"Its faction's goal is {goal_in_words(goal)}{foreseen}"
        print(textwrap.fill(said, 100), end="\n\n")
    rows = []
    for option in (it for it in why["options"] if it["allowed"]):
        rows.append([option["name"], _shown(option["weight"])])
        for it in option["modifiers"]:
            parts = ", ".join(f"{key}: {it[key]}" for key in ("when", "add", "factor") if key in it)
            rows.append(
                [f"  {parts}", f"to {_shown(it['weight'])}" if it["holds"] else "does not hold"]
            )
    print_table(["Action", "Weight"], rows)
    if barred := [it["name"] for it in why["options"] if not it["allowed"]]:
        print(textwrap.fill(f"Not allowed: {', '.join(barred)}.", 100))
    for key in ("targets", "patients"):
        if why[key]:
            print()
            ranked = (
                [f"{it['archetype']} {it['id']}{' (chosen)' * it['chosen']}", _shown(it["weight"])]
                for it in why[key]
            )
            print_table([key.capitalize(), "Weight"], ranked)
    for key in ("values", "facts"):
        print()
        print_table([key.capitalize(), ""], ([name, _shown(it)] for name, it in why[key].items()))


def _print_learning(why: dict[str, Any]) -> None:
    for name, it in why["learnt"]["stats"].items() if why["learnt"] else ():
        print(f"Its {name} is now {it['value']:g}, having learnt a change of {it['change']:+g}.\n")
    if it := why["aim"]:
        shots = f"{it['shots']} shot{'s' * (it['shots'] != 1)}"
        print(f"After {shots} at this target, its {it['ability']} falls {it['miss_m']:g} m wide.\n")
    if it := why["expects"]:
        due = f"in {it['in_s']:g} s" if it["in_s"] >= 0 else "at any moment"
        print(f"It expects {it['ability']} {due}, with a chance of {it['chance']:.0%}.\n")


def _print_squad(squad: dict[str, Any]) -> None:
    play = f"runs the play {squad['play']}" if squad["play"] else "runs no play"
    failed = f", having dropped {', '.join(squad['failed'])}" if squad["failed"] else ""
    print(f"Its squad ({squad['tactics']}) is to {squad['task']}, and {play}{failed}.")
    if squad["advice"]:
        print(textwrap.fill(squad["advice"]["sentence"], 100))
    if control := squad["control"]:
        instead = (
            f", not {control['asked']}, since {control['because']}" if control["because"] else ""
        )
        print(f"In a fight it is controlled by {control['using']}{instead}.")
    if seen := squad["odds"]:
        print(textwrap.fill((DOUBTED if seen["because"] else FORESEEN).format(**seen), 100))
    print()
