"""What sets one player's character apart from others of its class."""

from dataclasses import dataclass, field

from warhost.world.bodies import NEVER
from warhost.world.kinds import NO_SLOT
from warhost.world.qualities import UNSET
from warhost.world.tables import WorldTables
from warhost.world.world import World


@dataclass(frozen=True)
class Sheet:
    """It may name what the world no longer has, which then does nothing until that comes back."""

    player_class: str | None = None
    stats: dict[str, float] = field(default_factory=dict)
    abilities: list[str] | None = None  # those of its class that it may use; None for all
    flags: list[str] = field(default_factory=list)  # that it arrived with
    key: str = ""  # under which it is stored


def archetype_for(tables: WorldTables, sheet: Sheet) -> int:
    spec = tables.players
    return tables.names.index(
        "archetype", spec.classes.get(sheet.player_class or "", spec.archetype)
    )


def wear(world: World, row: int, sheet: Sheet) -> None:
    tables, people, body = world.tables, world.people, world.all_bodies[row]
    kind = tables.kinds[archetype := archetype_for(tables, sheet)]
    if archetype != body.archetype:
        body.health *= kind.max_health / tables.kinds[body.archetype].max_health
        fighter, people.cooldowns[:, row] = people.fighters[row], 0
        fighter.only_slot, fighter.once = NO_SLOT, False
    body.archetype, body.health = archetype, min(body.health, kind.max_health)
    stats = tables.names.of("stat")
    people.qualities.own_stats[row - world.first_player] = [
        sheet.stats.get(it, UNSET) for it in stats
    ]
    cooldowns = people.cooldowns[:, row]
    cooldowns[cooldowns >= NEVER] = 0
    for slot, ability in enumerate(kind.abilities[: kind.ability_count].tolist()):
        if (
            sheet.abilities is not None
            and tables.names.name("ability", ability) not in sheet.abilities
        ):
            cooldowns[slot] = NEVER
