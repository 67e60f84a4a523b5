"""How each squad stands: who leads, where it is, what it faces, and what has just changed."""

from warhost.agents.far_off import Watched, is_watched
from warhost.agents.minds import Minds, Senses
from warhost.core.kernels import helper, routine
from warhost.core.records import Ints
from warhost.core.schema import TICKS_PER_S
from warhost.tactics.joining import follow_charge, merge, send_guests_home
from warhost.tactics.ordering import Field
from warhost.tactics.squads import NO_PLAY, NO_SQUAD, Squad, Squads, Task
from warhost.tactics.staff import Staff
from warhost.tactics.tables import Drill, Role, Troops
from warhost.terrain.lines import length
from warhost.world.bodies import LONG_AGO, NO_ROW, Bodies, Body, State, living_row
from warhost.world.events import Happened, Log, note
from warhost.world.kinds import Kinds, strength_of
from warhost.world.population import Lives

MOST_RUNS = 256  # of squads that think on the same tick, since neighbours share what is in cache
SAME_CHASE_TICKS = 20 * TICKS_PER_S  # out of contact
HEADWAY_M = 10.0  # toward its goal, which also ends a chase


@helper
def _fitness(body: Body, kinds: Kinds) -> int:
    return 2 * (not body.retreating) + int(kinds[body.archetype].speed > 0)


@helper
def _choose_leader(
    squad: Squad, drill: Drill, bodies: Bodies, kinds: Kinds, troops: Troops
) -> None:
    """The steady and mobile outrank the rest. A sitting leader yields only to a senior at hand."""
    sitting = (
        squad.leader
        if squad.leader != NO_ROW and bodies[squad.leader].state == State.ALIVE
        else NO_ROW
    )
    best = sitting
    for index in range(squad.headcount):
        row = squad.members[index]
        body = bodies[row]
        if body.state != State.ALIVE:
            continue
        if best == NO_ROW or _fitness(body, kinds) > _fitness(bodies[best], kinds):
            best = row
        elif _fitness(body, kinds) == _fitness(bodies[best], kinds):
            at_hand = length(body.x - bodies[best].x, body.y - bodies[best].y) <= drill.earshot_m
            senior = troops[body.archetype].rank > troops[bodies[best].archetype].rank
            best = row if senior and at_hand else best
    squad.leader = best


@helper
def _take_roll(squad: Squad, drill: Drill, bodies: Bodies, kinds: Kinds, troops: Troops) -> None:
    leader = bodies[squad.leader]
    squad.alive = squad.company = squad.front = squad.support = squad.throwers = (
        squad.retreating
    ) = 0
    squad.strength = squad.straggling_m = 0
    squad.ward, squad.slowest = NO_ROW, kinds[leader.archetype].speed
    sum_x = sum_y = 0.0
    for index in range(squad.headcount):
        body = bodies[squad.members[index]]
        if body.state != State.ALIVE:
            continue
        squad.alive += 1
        squad.strength += strength_of(body, kinds)
        squad.retreating += body.retreating
        behind = length(body.x - leader.x, body.y - leader.y)
        speed = kinds[body.archetype].speed  # one who cannot move at all is left behind
        if speed > 0 and not body.retreating:
            squad.straggling_m = max(squad.straggling_m, behind)
        if behind > drill.earshot_m:
            continue
        squad.company += 1
        sum_x, sum_y = sum_x + body.x, sum_y + body.y
        squad.slowest = min(squad.slowest, speed) if speed > 0 else squad.slowest
        role = troops[body.archetype].role
        squad.front += role == Role.FRONT and not body.retreating
        squad.support += role == Role.SUPPORT and not body.retreating
        throws = troops[body.archetype].cover_m > 0
        squad.throwers += role == Role.FRONT and throws and not body.retreating
        if role == Role.WARD and squad.ward == NO_ROW and not body.retreating:
            squad.ward = squad.members[index]
    squad.x, squad.y = sum_x / squad.company, sum_y / squad.company
    unarmed = squad.full_strength == 0
    share = squad.alive / squad.own if unarmed else squad.strength / squad.full_strength
    squad.condition = min(share, 1.0)


@helper
def _pool_sightings(
    squad: Squad, drill: Drill, bodies: Bodies, minds: Minds, senses: Senses
) -> bool:
    """Gather what the company's members face, and return whether any has a target."""
    leader, sum_x, sum_y, witnesses = bodies[squad.leader], 0.0, 0.0, 0
    for index in range(squad.headcount):
        row = squad.members[index]
        body, sense, target = bodies[row], senses[row], living_row(bodies, minds[row].target)
        if body.state != State.ALIVE or target == NO_ROW:
            continue
        if length(body.x - leader.x, body.y - leader.y) > drill.earshot_m:
            continue
        if witnesses == 0 or sense.enemy_strength > squad.enemy_strength:
            squad.enemy_strength = sense.enemy_strength
            squad.enemy_faction = bodies[target].faction
        if witnesses == 0 or sense.ally_strength > squad.ally_strength:
            squad.ally_strength = sense.ally_strength
        sum_x, sum_y, witnesses = sum_x + sense.enemy_x, sum_y + sense.enemy_y, witnesses + 1
    if witnesses:
        squad.enemy_x, squad.enemy_y = sum_x / witnesses, sum_y / witnesses
    return witnesses > 0


@helper
def _engage(squad: Squad, tick: int) -> None:
    """Fights that follow closely are one chase, or a string of baits could lure it anywhere."""
    squad.engaged, squad.has_flanked, squad.flankers, squad.engaged_tick = True, False, 0, tick
    was_m = length(squad.goal_x - squad.engaged_x, squad.goal_y - squad.engaged_y)
    has_gone_on = length(squad.goal_x - squad.x, squad.goal_y - squad.y) < was_m - HEADWAY_M
    if has_gone_on or tick - squad.contact_tick > SAME_CHASE_TICKS:
        squad.chase_tick, squad.engaged_x, squad.engaged_y = tick, squad.x, squad.y


@helper
def _mourn(squad: Squad, lives: Lives, tick: int) -> bool:
    """Nobody is left. They all return together, counting from now. False if they were dismissed."""
    slain = True
    squad.alive = squad.company = squad.strength = squad.condition = 0
    squad.engaged = squad.routed = False
    squad.play, squad.route_at, squad.aiding, squad.contact_tick = NO_PLAY, -1, NO_SQUAD, LONG_AGO
    for index in range(squad.headcount):
        life = lives[squad.members[index]]
        slain &= life.died_tick != LONG_AGO
        life.held, life.died_tick = False, tick
    return slain


@routine
def survey(
    field: Field,
    staff: Staff,
    squads: Squads,
    lives: Lives,
    senses: Senses,
    log: Log,
    due: Ints,
    tick: int,
) -> int:
    """Bring up to date the squads whose turn it is. List in `due` those alive, and count them."""
    bodies, kinds, troops, count = field.bodies, field.kinds, field.troops, 0
    run = 1 + len(squads) // MOST_RUNS
    for index in range(len(squads)):
        squad = squads[index]
        drill = staff.drills[squad.drill]
        if (tick + index // run) % drill.think_ticks and tick > 1:
            continue
        away = length(squad.x - squad.home_x, squad.y - squad.home_y) > drill.earshot_m
        whole = squad.alive >= squad.headcount and not (away or squad.engaged)
        if merge(squads, drill, bodies, staff.grid, staff.found, index):
            _mourn(squad, lives, tick)
            continue
        send_guests_home(squads, bodies, index, whole)
        _choose_leader(squad, drill, bodies, kinds, troops)
        if squad.leader == NO_ROW:
            if squad.alive and _mourn(squad, lives, tick):
                note(log, Happened.WIPED_OUT, index, squad.enemy_faction, squad.x, squad.y)
            continue
        if squad.reserve and not squad.alive:  # its home is wherever it has been called up
            squad.home_x, squad.home_y = lives[squad.leader].home_x, lives[squad.leader].home_y
            if squad.route_count == 0:
                squad.goal_x, squad.goal_y = squad.home_x, squad.home_y
        _take_roll(squad, drill, bodies, kinds, troops)
        if squad.task == Task.ESCORT:
            follow_charge(squads, squad, bodies, staff.stances, staff.grid, staff.found)
        if squad.aiding != NO_SQUAD and (squad.engaged or not squads[squad.aiding].engaged):
            squad.aiding = NO_SQUAD
        if _pool_sightings(squad, drill, bodies, field.minds, senses):
            if not squad.engaged and not squad.routed:
                _engage(squad, tick)
                note(log, Happened.ENGAGED, index, squad.enemy_faction, squad.x, squad.y)
            squad.contact_tick = tick
        elif squad.engaged and tick - squad.contact_tick >= drill.calm_ticks:
            squad.engaged, squad.play = False, NO_PLAY
        # The fallen are best replaced at home and in peace, so that none trails across the map.
        for member in range(squad.headcount):
            life = lives[squad.members[member]]
            life.held = (away or squad.engaged) and tick - life.died_tick < drill.vacancy_ticks
        due[count] = index
        count += 1
    return count


@routine
def thin_out(
    squads: Squads, staff: Staff, due: Ints, count: int, watched: Watched, one_in: int, tick: int
) -> int:
    """Drop from `due` the far squads that let this turn go by. None does as a fight begins."""
    kept = 0
    for position in range(count):
        due[kept] = index = due[position]
        squad = squads[index]
        period = staff.drills[squad.drill].think_ticks
        is_its_turn = (tick // period + index // period) % one_in == 0 or squad.engaged_tick == tick
        kept += is_its_turn or is_watched(watched, squad.x, squad.y, tick)
    return kept
