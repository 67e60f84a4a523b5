"""A war's history and each faction's goals, for a terminal."""

from typing import Any

from warhost.cli.output import clock


def print_war(war: dict[str, Any], history: list[dict[str, Any]]) -> None:
    print("\nHistory" if history else "\nIts history has taken no turn.")
    for entry in history:
        other = f" ({entry['other']})" if entry["other"] else ""
        turn = entry["turn"].replace("_", " ")
        print(f"{clock(entry['tick']):>6}  {entry['faction']} {turn}: {entry['what']}{other}")
    for name, faction in war["factions"].items():
        temperament = f", {faction['temperament']}" if faction["temperament"] else ""
        print(f"\n{name}{temperament}, with a power of {faction['power']:,}")
        economy = faction["economy"] or {}
        for label, items in (
            ("holds", faction["camps"]),
            ("estimates", faction["estimates"]),
            ("grudges", faction["grudges"]),
            ("stock", economy.get("stock")),
            ("knows", economy.get("knows")),
        ):
            if items:
                listed = (
                    [f"{key} {it:,}" for key, it in items.items()]
                    if isinstance(items, dict)
                    else items
                )
                print(f"  {label}: {', '.join(listed)}")
        if faction["forecast"]:
            print(f"  {faction['forecast']['says']}")
        for goal in faction["goals"]:
            print(f"  {goal_in_words(goal)}")


def goal_in_words(goal: dict[str, Any]) -> str:
    where = goal["site"] or f"({goal['x']:.0f}, {goal['y']:.0f})"
    because = f", because {goal['because']}" if goal["because"] else ""
    force = f"has {goal['has']:,} of the {goal['needs']:,} power that it needs"
    setback = f" Before, {goal['last_setback']}." if goal["last_setback"] else ""
    is_chained = goal["achieves"] is not None and goal["plan"]
    plan = f" To achieve {goal['achieves']}, it plans: {', '.join(goal['plan'])}." * bool(
        is_chained
    )
    return (
        f"{goal['name']} at {where}{because}. It weighs {goal['weight']:g}, "
        f"{force + ', ' if goal['needs'] else ''}and is {goal['doing']}.{plan}"
        f"{_siege_in_words(goal['siege']) if goal['siege'] else ''}{setback}"
    )


def _siege_in_words(siege: dict[str, Any]) -> str:
    lanes = [
        f"{it['tactic'] or 'gap'} at the {'gate' if it['is_gate'] else 'wall'} "
        f"({int(it['x'])}, {int(it['y'])}), {it['state']}"
        for it in siege["lanes"]
    ]
    return (
        f" Lanes: {'; '.join(lanes) or 'none'}."
        f" Squads: {len(siege['reserve'])} in reserve, {len(siege['inside'])} inside."
    )
