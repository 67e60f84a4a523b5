"""What any player may know of a world, and the names that snapshots refer to by number."""

from typing import Any

from warhost.content.compiled import Content
from warhost.core.schema import TICKS_PER_S
from warhost.world.bodies import Stance
from warhost_protocol import VERSION


def catalogue(content: Content) -> dict[str, Any]:
    defined = content.definition
    factions = list(defined.factions)
    stances = dict(
        zip(factions, content.world.stances[factions.index(defined.players.faction)], strict=True)
    )
    height, width = content.world.terrain.cost.shape
    return {
        "protocol": VERSION,
        "tick_rate": TICKS_PER_S,
        "world": {
            "id": defined.header.id,
            "name": defined.header.name,
            "width": width,
            "height": height,
        },
        "archetypes": list(defined.archetypes),
        "factions": factions,
        "intents": content.intents,
        "abilities": list(defined.abilities),
        "allies": [name for name, stance in stances.items() if stance == Stance.ALLY],
        "enemies": [name for name, stance in stances.items() if stance == Stance.ENEMY],
        "effects": list(defined.effects),
        "areas": {
            name: {"radius": it.area.radius, "arc": it.area.arc or 360}
            for name, it in defined.abilities.items()
            if it.area
        },
        "classes": defined.players.classes,
    }
