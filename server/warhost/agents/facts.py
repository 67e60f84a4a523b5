"""The facts that a brain's rules can name, and where each comes from."""

from typing import NamedTuple

from warhost.agents.minds import NO_ACTION, Minds, Orders, Senses
from warhost.agents.tables import Actions, Brain
from warhost.core.kernels import inlined, kernel
from warhost.core.records import Floats, FloatTable, Indexes, Ints
from warhost.core.schema import TICK_S
from warhost.rules.dice import Purpose, draw
from warhost.rules.facts import Facts
from warhost.rules.program import LARGEST
from warhost.terrain.cover import Hiding, nearest_cover
from warhost.terrain.ground import Terrain
from warhost.terrain.lines import is_clear, length
from warhost.terrain.zones import Zones
from warhost.world.bodies import NO_ROW, Bodies, living_row
from warhost.world.combat import Wounds
from warhost.world.factions import Base, Bases, base_distance
from warhost.world.kinds import Kinds, strength_of
from warhost.world.land import ZONE_FACTS, Land, zone_fact
from warhost.world.lives import Life, Lives
from warhost.world.motors import Motors


class Fact(Facts):
    INFLUENCE, ALLY_INFLUENCE, ENEMY_INFLUENCE, CHOKEPOINT_DISTANCE, IN_DEAD_END = ZONE_FACTS
    HEALTH = "0..1", "Own health, as a share of the full"
    STRENGTH = "strength", "Own health points times damage and healing a second"
    REACH = "m", "Range of its most damaging ability"
    DPS = "per s", "Damage of its most damaging ability"
    HAS_TRAIT = "true/false", "Its archetype or faction has this trait", "trait"
    STAT = "number", "One of its archetype's `stats`; 0 if it has none by that name", "stat"
    NERVE = "0..1", "Its draw for this engagement. It should retreat while the chance exceeds this"
    RETREATING = "true/false", "Its current action is marked `retreats`"
    DOING = "true/false", "This is its current action", "action"
    ACTION_TIME = "s", "Since it began its current action"
    CALM_TIME = "s", "Since it last saw an enemy"
    HURT_TIME = "s", "Since it was last hit"
    NO_WAY = "true/false", "It cannot get where it is going, or is cornered in flight"
    ALLIES = "count", "Allies in sight, itself included"
    ENEMIES = "count", "Enemies in sight"
    ALLY_STRENGTH = "strength", "Of the allies in sight, itself included"
    ENEMY_STRENGTH = "strength", "Of the enemies in sight"
    FLEEING_ALLY_STRENGTH = "strength", "The part of `ally_strength` that is retreating"
    FLEEING_ENEMY_STRENGTH = "strength", "The part of `enemy_strength` that is retreating"
    HOME_DISTANCE = "m", "From where it spawns"
    BASE_DISTANCE = "m", "From the edge of its faction's base; 0 inside, vast with no base"
    REFUGE_DISTANCE = "m", "From where `fall_back` leads: its base's middle, or else its home"
    CUT_OFF = "true/false", "The enemies last seen lie on the way to that refuge"
    IN_SQUAD = "true/false", "It belongs to a squad"
    LEADER_DISTANCE = "m", "From its squad's leader; 0 for the leader, vast with none"
    ORDERED = "true/false", "This is its squad's order to it", "order"
    ORDER_DISTANCE = "m", "From where it is ordered to be"
    HAS_PATIENT = "true/false", "Its `patients` rule chose someone to heal"
    PATIENT_HEALTH = "0..1", "That ally's health; 1 with none"
    # The target is the candidate under `targets` and `patients`, and the chosen enemy elsewhere.
    HAS_TARGET = "true/false", "Its `targets` rule chose an enemy"
    TARGET_DISTANCE = "m", "To the target; vast with none"
    TARGET_HEALTH = "0..1", "The target's health"
    TARGET_DPS = "per s", "The target's damage"
    TARGET_HEALING = "per s", "The target's healing"
    TARGET_STRENGTH = "strength", "The target's strength"
    TARGET_RETREATING = "true/false", "The target is retreating"
    TARGET_IS_CURRENT = "true/false", "It chose this target last time"
    TARGET_IS_ORDERED = "true/false", "Its squad assigned it this target"
    TARGET_HIT_ME = "true/false", "The target was the last to hit it"
    TARGET_IN_OPEN = "true/false", "It could walk straight to the target"
    TARGET_REACHABLE = "true/false", "Some way, however long, leads to the target"
    COVER_DISTANCE = "m", "To where the target could not see it; vast if not within 16 m"
    TARGET_HAS_TRAIT = "true/false", "The target has this trait", "trait"
    TARGET_STAT = "number", "One of the target's `stats`", "stat"


class Scene(NamedTuple):
    """Everything that facts are read from."""

    bodies: Bodies
    kinds: Kinds
    motors: Motors
    wounds: Wounds
    lives: Lives
    minds: Minds
    senses: Senses
    orders: Orders
    actions: Actions
    patient_of: Ints  # by row
    traits: FloatTable
    faction_traits: FloatTable
    stats: FloatTable
    bases: Bases
    land: Land
    zones: Zones
    terrain: Terrain
    hiding: Hiding
    seed: int


@inlined
def refuge(base: Base, life: Life) -> tuple[float, float, float]:
    """Where an NPC falls back to, and how near is near enough: its base, or else its home."""
    return (base.x, base.y, base.radius * 0.5) if base.exists else (life.home_x, life.home_y, 1.0)


@inlined
def _own_fact(scene: Scene, brain: Brain, fact: int, argument: int, row: int, tick: int) -> float:
    body, mind, sense, order = (
        scene.bodies[row],
        scene.minds[row],
        scene.senses[row],
        scene.orders[row],
    )
    if fact == Fact.HEALTH:
        return float(body.health / scene.kinds[body.archetype].max_health)
    if fact == Fact.STRENGTH:
        return strength_of(body, scene.kinds)
    if fact == Fact.REACH:
        return float(scene.kinds[body.archetype].reach)
    if fact == Fact.DPS:
        return float(scene.kinds[body.archetype].dps)
    if fact == Fact.HAS_TRAIT:
        return float(
            max(
                scene.traits[body.archetype, argument], scene.faction_traits[body.faction, argument]
            )
        )
    if fact == Fact.STAT:
        return float(scene.stats[body.archetype, argument])
    if fact == Fact.NERVE:
        counter = tick // brain.nerve_ticks if brain.nerve_ticks else mind.engagements
        return draw(scene.seed, body.id, Purpose.NERVE, counter)
    if fact == Fact.RETREATING:
        return bool(body.retreating)
    if fact == Fact.DOING:
        return bool(mind.action != NO_ACTION and scene.actions[mind.action].name == argument)
    if fact == Fact.ACTION_TIME:
        return 0.0 if mind.action == NO_ACTION else float(tick - mind.action_tick) * TICK_S
    if fact == Fact.CALM_TIME:
        return float(tick - mind.enemy_seen_tick) * TICK_S
    if fact == Fact.HURT_TIME:
        return float(tick - scene.wounds[row].tick) * TICK_S
    if fact == Fact.NO_WAY:
        return bool(scene.motors[row].no_way)
    if fact == Fact.ALLIES:
        return float(sense.allies)
    if fact == Fact.ENEMIES:
        return float(sense.enemies)
    if fact == Fact.ALLY_STRENGTH:
        return float(sense.ally_strength)
    if fact == Fact.ENEMY_STRENGTH:
        return float(sense.enemy_strength)
    if fact == Fact.FLEEING_ALLY_STRENGTH:
        return float(sense.fleeing_ally_strength)
    if fact == Fact.FLEEING_ENEMY_STRENGTH:
        return float(sense.fleeing_enemy_strength)
    if fact == Fact.HOME_DISTANCE:
        return length(scene.lives[row].home_x - body.x, scene.lives[row].home_y - body.y)
    if fact == Fact.BASE_DISTANCE:
        return base_distance(scene.bases[body.faction], body.x, body.y)
    if fact == Fact.REFUGE_DISTANCE:
        x, y, _ = refuge(scene.bases[body.faction], scene.lives[row])
        return length(x - body.x, y - body.y)
    if fact == Fact.CUT_OFF:
        x, y, _ = refuge(scene.bases[body.faction], scene.lives[row])
        ahead = (x - body.x) * (sense.enemy_x - body.x) + (y - body.y) * (sense.enemy_y - body.y)
        return bool(ahead > 0)
    if fact == Fact.IN_SQUAD:
        return bool(body.squad >= 0)
    if fact == Fact.LEADER_DISTANCE:
        leader = living_row(scene.bodies, order.leader)
        if leader == NO_ROW:
            return LARGEST
        return length(scene.bodies[leader].x - body.x, scene.bodies[leader].y - body.y)
    if fact == Fact.ORDERED:
        return bool(order.kind == argument)
    if fact == Fact.ORDER_DISTANCE:
        return length(order.x - body.x, order.y - body.y) if order.kind else 0.0
    if fact == Fact.HAS_PATIENT:
        return bool(scene.patient_of[row] != NO_ROW)
    if fact == Fact.PATIENT_HEALTH:
        if scene.patient_of[row] == NO_ROW:
            return 1.0
        patient = scene.bodies[scene.patient_of[row]]
        return float(patient.health / scene.kinds[patient.archetype].max_health)
    zone = scene.zones.zone_at[int(body.y), int(body.x)]
    return zone_fact(scene.land, fact, argument, body.faction, zone)


@inlined
def _target_fact(scene: Scene, fact: int, argument: int, row: int, other: int) -> float:
    if other == NO_ROW:
        return LARGEST if fact == Fact.TARGET_DISTANCE else 0.0
    body, target = scene.bodies[row], scene.bodies[other]
    if fact == Fact.TARGET_DISTANCE:
        return length(target.x - body.x, target.y - body.y)
    if fact == Fact.TARGET_HEALTH:
        return float(target.health / scene.kinds[target.archetype].max_health)
    if fact == Fact.TARGET_DPS:
        return float(scene.kinds[target.archetype].dps)
    if fact == Fact.TARGET_HEALING:
        return float(scene.kinds[target.archetype].healing)
    if fact == Fact.TARGET_STRENGTH:
        return strength_of(target, scene.kinds)
    if fact == Fact.TARGET_RETREATING:
        return bool(target.retreating)
    if fact == Fact.TARGET_IS_CURRENT:
        return bool(scene.minds[row].target == target.id)
    if fact == Fact.TARGET_IS_ORDERED:
        return bool(scene.orders[row].target == target.id)
    if fact == Fact.TARGET_HIT_ME:
        return bool(scene.wounds[row].attacker == target.id)
    if fact == Fact.TARGET_IN_OPEN:
        return bool(
            is_clear(scene.terrain.cost, scene.terrain.room, body.x, body.y, target.x, target.y)
        )
    if fact == Fact.TARGET_REACHABLE:
        islands = scene.terrain.island
        return bool(islands[int(body.y), int(body.x)] == islands[int(target.y), int(target.x)])
    if fact == Fact.COVER_DISTANCE:
        scene.hiding.threat_xs[0], scene.hiding.threat_ys[0] = target.x, target.y
        found, x, y = nearest_cover(scene.terrain, body.x, body.y, scene.hiding, 1)
        return length(x - body.x, y - body.y) if found else LARGEST
    if fact == Fact.TARGET_HAS_TRAIT:
        return float(
            max(
                scene.traits[target.archetype, argument],
                scene.faction_traits[target.faction, argument],
            )
        )
    if fact == Fact.TARGET_STAT:
        return float(scene.stats[target.archetype, argument])
    return 1.0  # HAS_TARGET


@kernel
def fill_fact(
    scene: Scene,
    brain: Brain,
    fact: int,
    argument: int,
    rows: Indexes,
    others: Ints,
    line: Floats,
    tick: int,
) -> None:
    """Write one fact about each (row, other) pair along a line of the sheet."""
    if fact >= Fact.HAS_TARGET:
        for column in range(len(rows)):
            line[column] = min(
                _target_fact(scene, fact, argument, rows[column], others[column]), LARGEST
            )
    else:
        for column in range(len(rows)):
            line[column] = min(_own_fact(scene, brain, fact, argument, rows[column], tick), LARGEST)
