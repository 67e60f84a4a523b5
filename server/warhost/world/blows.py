"""Blows landing, and timed effects running their course."""

from typing import NamedTuple

from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import Bytes, ByteTable, FloatTable
from warhost.rules.program import NO_PROGRAM, Rulebook
from warhost.terrain.lines import is_clear, length
from warhost.world.abilities import NO_EFFECT, Ability, Aim
from warhost.world.afflictions import (
    MOST_HELD,
    PULSE_TICKS,
    absorb,
    factors,
    hold,
    release,
    restate,
)
from warhost.world.areas import is_sheltered, keeps_the_peace
from warhost.world.bodies import NO_ROW, Bodies, Stance, State, held_row, living_row, row_of
from warhost.world.combat import FALLEN, LANDING, Volley, interrupt, push_back, show_strike
from warhost.world.events import WHOLE_HEALTH, Happened, Log, note_body
from warhost.world.fighters import Blow
from warhost.world.formulas import work_out_amount
from warhost.world.guarding import interposer, is_from_behind
from warhost.world.neighbours import Found, Grid, gather
from warhost.world.noise import Noise, make_noise
from warhost.world.population import Population
from warhost.world.threat import Threat, add_threat, taunt, threat_of


class Field(NamedTuple):
    """What blows need to know of their surroundings, and scratch space."""

    stances: ByteTable
    sanctuary: ByteTable
    sight_room: ByteTable
    grid: Grid
    noise: Noise
    book: Rulebook
    sheet: FloatTable
    struck: Found
    onlookers: Found
    shielded: Bytes  # by faction: whether any of its friends may carry a shield
    from_behind: float
    behind_effect: int
    healing_threat: float
    threat_range_m: float


@helper
def afflict(
    people: Population, log: Log, row: int, effect: int, source: int, until: int, tick: int
) -> None:
    """Put a body under an effect from the id `source`, unless its archetype is immune to it."""
    afflictions = people.afflictions
    if afflictions.immunities[people.bodies[row].archetype, effect] == 0:
        hold(afflictions, row, effect, source, until, tick)
        restate(afflictions, row, people.motors[row], people.fighters[row])
        if afflictions.effects[effect].stuns:
            interrupt(people, log, row, held_row(people.bodies, source), tick)


@helper
def _resent_healing(
    threat: Threat,
    bodies: Bodies,
    grid: Grid,
    found: Found,
    healer: int,
    patient: int,
    amount: float,
    within_m: float,
) -> None:
    """Share a heal's threat among the NPCs that have the patient on their tables."""
    body, count = bodies[patient], 0
    for index in range(gather(grid, body.x, body.y, within_m, found)):
        found.rows[count] = found.rows[index]
        count += threat_of(threat, found.rows[index], body.id) > 0
    for index in range(count):
        add_threat(threat, found.rows[index], healer, amount / count)


@inlined
def _mend(people: Population, row: int, amount: float) -> float:
    """Heal a body, and return by how much."""
    body = people.bodies[row]
    gained = min(amount, people.kinds[body.archetype].max_health - body.health)
    body.health = min(body.health + amount, people.kinds[body.archetype].max_health)
    return float(gained)


@inlined
def _draw_ire(people: Population, field: Field, healer: int, patient: int, amount: float) -> None:
    if amount > 0 and len(people.threat.tables) and living_row(people.bodies, healer) != NO_ROW:
        _resent_healing(
            people.threat,
            people.bodies,
            field.grid,
            field.onlookers,
            healer,
            patient,
            amount * field.healing_threat,
            field.threat_range_m,
        )


@inlined
def _hurt(
    people: Population,
    stances: ByteTable,
    volley: Volley,
    log: Log,
    source: int,
    row: int,
    damage: float,
    threat: float,
    tick: int,
) -> bool:
    """Wound a body on behalf of the id `source`. False if it is immune, or already down."""
    body, wound, afflictions = people.bodies[row], people.wounds[row], people.afflictions
    if body.health <= 0:
        return False
    if afflictions.counts[row_of(source)]:
        damage *= factors(afflictions, row_of(source))[0]
    felt = damage
    if afflictions.counts[row]:
        _, taken, immune = factors(afflictions, row)
        if immune:
            return False
        felt = absorb(afflictions, row, damage * taken, tick)
    if log.kept[Happened.DEALT.value] and people.lives[row_of(source)].is_player:
        share = min(felt, body.health) / people.kinds[body.archetype].max_health
        if held_row(people.bodies, source) != NO_ROW:
            note_body(log, Happened.DEALT, body, row_of(source), int(share * WHOLE_HEALTH))
    body.health = max(body.health - felt, 0)
    if wound.tick != tick:
        note_body(log, Happened.HURT, body, held_row(people.bodies, source), 0)
    wound.attacker, wound.tick = source, tick
    if body.health <= 0:
        volley.fallen[volley.counts[FALLEN]] = row
        volley.counts[FALLEN] += 1
    elif row < len(people.threat.tables):
        hostile = stances[body.faction, people.bodies[row_of(source)].faction] == Stance.ENEMY
        if hostile:
            add_threat(people.threat, row, source, damage * threat)
    return True


@inlined
def _find_struck(people: Population, field: Field, blow: Blow, ability: Ability) -> int:
    """Put in `field.struck` whoever a blow reaches, and return how many they are."""
    bodies, rows = people.bodies, field.struck.rows
    if ability.radius == 0:
        rows[0] = row = row_of(blow.target)
        is_there = living_row(bodies, blow.target) != NO_ROW
        covered = is_there and field.shielded[bodies[row].faction] and ability.blockable
        if covered and people.kinds[bodies[row].archetype].shield_m == 0:
            source = row_of(blow.source)
            rows[0] = interposer(
                bodies,
                people.kinds,
                people.fighters,
                field.stances,
                field.grid,
                field.onlookers,
                source,
                row,
            )
        return int(is_there)
    stances, count = field.stances[bodies[row_of(blow.source)].faction], 0
    facing_m = length(blow.facing_x, blow.facing_y)
    wanted = Stance.ENEMY if ability.aim == Aim.ENEMY else Stance.ALLY
    for index in range(gather(field.grid, blow.x, blow.y, ability.radius, field.struck)):
        other = bodies[rows[index]]
        dx, dy = other.x - blow.x, other.y - blow.y
        in_arc = dx * blow.facing_x + dy * blow.facing_y >= ability.cone * length(dx, dy) * facing_m
        if stances[other.faction] == wanted and in_arc and other.state == State.ALIVE:
            rows[count] = rows[index]
            count += is_clear(field.sight_room, blow.x, blow.y, other.x, other.y)
    return count


@inlined
def land(
    people: Population, field: Field, volley: Volley, log: Log, blow: Blow, row: int, tick: int
) -> None:
    ability, source, body = people.abilities[blow.ability], row_of(blow.source), people.bodies[row]
    if ability.aim == Aim.ENEMY and keeps_the_peace(field.sanctuary, people.bodies[source], body):
        return
    amount = ability.amount
    if ability.formula != NO_PROGRAM:
        amount = work_out_amount(
            people, field.book, ability.formula, field.sheet, source, row, tick
        )
    if ability.aim != Aim.ENEMY:
        gained = _mend(people, row, amount)
        show_strike(volley, blow, row, 0, gained)
        _draw_ire(people, field, blow.source, row, gained * ability.threat)
    else:
        make_noise(field.noise, body.x, body.y, tick)
        matters = (field.from_behind != 1 or field.behind_effect != NO_EFFECT) and ability.blockable
        behind = (
            matters
            and ability.radius == 0
            and is_from_behind(people.bodies, people.fighters, field.stances, source, row)
        )
        amount *= field.from_behind if behind else 1.0
        before = body.health
        felt = _hurt(
            people, field.stances, volley, log, blow.source, row, amount, ability.threat, tick
        )
        show_strike(volley, blow, row, 0, before - body.health)
        if not felt:
            return
        if behind and field.behind_effect != NO_EFFECT:
            until = tick + people.afflictions.effects[field.behind_effect].lasts_ticks
            afflict(people, log, row, field.behind_effect, blow.source, until, tick)
        if ability.taunt_ticks > 0:
            taunt(people.threat, row, blow.source, tick + ability.taunt_ticks)
        if ability.interrupts:
            interrupt(people, log, row, source, tick)
        if amount > 0 and people.fighters[row].casting:
            push_back(people, row, tick)
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        until = tick + people.afflictions.effects[effect].lasts_ticks
        afflict(people, log, row, effect, blow.source, until, tick)


@routine
def land_blows(people: Population, field: Field, volley: Volley, log: Log, tick: int) -> None:
    for harmful in range(2):  # help comes first, so that row order decides no death
        for index in range(volley.counts[LANDING]):
            blow = volley.landing[index]
            ability = people.abilities[blow.ability]
            if (ability.aim == Aim.ENEMY) == harmful:
                for each in range(_find_struck(people, field, blow, ability)):
                    land(people, field, volley, log, blow, field.struck.rows[each], tick)


@routine
def run_effects(
    people: Population, rows: int, field: Field, volley: Volley, log: Log, tick: int
) -> None:
    """Effects harm and heal once a second, and then end when their time is up."""
    afflictions = people.afflictions
    for row in range(rows):
        if afflictions.counts[row] == 0:
            continue
        first = row * MOST_HELD
        for index in range(first + afflictions.counts[row] - 1, first - 1, -1):
            held = afflictions.held[index]
            effect = afflictions.effects[held.effect]
            if tick >= held.pulse_tick:
                held.pulse_tick += PULSE_TICKS
                if effect.heal > 0 and people.bodies[row].health > 0:
                    gained = _mend(people, row, effect.heal)
                    _draw_ire(people, field, held.source, row, gained)
                if effect.damage > 0 and not is_sheltered(field.sanctuary, people.bodies[row]):
                    _hurt(
                        people,
                        field.stances,
                        volley,
                        log,
                        held.source,
                        row,
                        effect.damage,
                        1.0,
                        tick,
                    )
            if tick >= held.until:
                release(afflictions, row, index)
                restate(afflictions, row, people.motors[row], people.fighters[row])
