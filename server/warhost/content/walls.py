"""Checks a world's walls against its map and sites, and sets rows aside for their sections."""

from collections.abc import Mapping

from warhost.content.document import Fields, origin_at
from warhost.content.geography import Geography
from warhost.content.mistakes import Mistakes
from warhost.content.schema import Archetype, Spawn
from warhost.core.errors import unknown_name
from warhost.core.schema import Names
from warhost.world.arms_schema import EffectSpec
from warhost.world.walls.layout import Layout, WallError, lay_out
from warhost.world.walls.schema import WallSpec
from warhost.world.walls.walls import WALL

SLOWEST_CLIMB = 0.01  # speeds are kept in whole percents


def check_walls(
    document: Fields,
    walls: Mapping[str, WallSpec],
    geography: Geography,
    archetypes: Mapping[str, Archetype],
    effects: Mapping[str, EffectSpec],
    names: Names,
    mistakes: Mistakes,
) -> Layout | None:
    faults = [
        WallError(name, key, complaint)
        for name, spec in walls.items()
        for key, complaint in _faults(name, spec, geography, document, archetypes, effects)
    ]
    # A place that is missing, or a site that has no ground, is reported where it is declared.
    known = geography.places
    is_placed = all(
        it in known for name, spec in walls.items() for it in (name, spec.site, *spec.gates)
    )
    is_placed = is_placed and all(
        len(known[it.site].footing(geography.terrain)[0]) for it in walls.values()
    )
    if walls and is_placed and not faults:
        try:
            return lay_out(walls, geography.places, geography.terrain, names)
        except WallError as error:
            faults.append(error)
    for it in faults:
        origin = origin_at(document, document.origin, ["walls", it.wall, *filter(None, [it.key])])
        mistakes.add(origin, f"{it.key or it.wall}: {it}")
    return None


def _faults(
    name: str,
    spec: WallSpec,
    geography: Geography,
    document: Fields,
    archetypes: Mapping[str, Archetype],
    effects: Mapping[str, EffectSpec],
) -> list[tuple[str | None, str]]:
    faults: list[tuple[str | None, str]] = []
    if name not in geography.places and name not in document["landmarks"]:
        faults.append((None, unknown_name("place", name, geography.places)))
    if spec.site not in document["sites"]:
        faults.append(("site", f"{spec.site!r} must be listed under `sites`"))
    for key, unit in (("section", spec.section), ("gate", spec.gate)):
        if unit in archetypes and archetypes[unit].speed > 0:
            faults.append((key, f"part of a wall needs `speed: 0`, which {unit!r} has not"))
    effect = effects.get(spec.climbing)
    if effect and (effect.stun or effect.speed < SLOWEST_CLIMB):
        faults.append(("climbing", f"nobody under {spec.climbing!r} would ever get over"))
    return faults


def wall_spawns(layout: Layout, faction: str) -> dict[str, Spawn]:
    """They lie empty, under any `faction`, until each site's owner is given its own."""
    spawns = {}
    for wall, (name, spec) in enumerate(layout.specs.items()):
        are_gates = layout.sections["is_gate"][layout.of_wall(wall)].tolist()
        units = {spec.gate: sum(are_gates)}
        units[spec.section] = units.get(spec.section, 0) + are_gates.count(False)
        spawns[name] = Spawn.model_construct(
            faction=faction,
            at=name,
            units={unit: count for unit, count in units.items() if count},
            spread=0,
            reserve=WALL,
            expendable=True,
            tactics="",
        )
    return spawns
