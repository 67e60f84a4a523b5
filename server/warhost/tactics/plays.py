"""Squads in battle: reading the enemy, choosing a play, and turning it into orders."""

from warhost.agents.minds import Ordered
from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import FloatTable, Ints
from warhost.core.schema import TICKS_PER_S
from warhost.rules.dice import Purpose
from warhost.rules.machine import bounded, evaluate
from warhost.rules.picking import NOTHING, pick_option, roll_for
from warhost.rules.program import NO_PROGRAM, Program, Rulebook
from warhost.tactics.ambushing import lie_in_wait
from warhost.tactics.covering import give_cover, leapfrog
from warhost.tactics.evading import keep_safe, relieve
from warhost.tactics.facts import squad_fact
from warhost.tactics.flanking import detach_flankers, look_for_ways, steer_flankers
from warhost.tactics.focusing import focus_fire, send_raiders, weigh_marks
from warhost.tactics.formations import form_up
from warhost.tactics.joining import ask_for_aid
from warhost.tactics.ordering import Field, is_steady, set_loose, spot_toward
from warhost.tactics.scouting import find_foes, size_up
from warhost.tactics.screening import post_guards
from warhost.tactics.squads import MOST_BARRED, NO_PLAY, Squad, Squads, Task
from warhost.tactics.staff import Staff
from warhost.tactics.tables import Drill, Leave, Play, Plays, Shape
from warhost.world.bodies import NO_ROW
from warhost.world.events import Happened, Log, note
from warhost.world.population import Population

ASKS_EVERY_TICKS = 4 * TICKS_PER_S
LEAD_TICKS = 10


@helper
def _judge(
    squad: Squad, plays: Plays, book: Rulebook, program: Program, sheet: FloatTable, tick: int
) -> None:
    for slot in range(program.fact_count):
        wanted = book.facts[program.facts_start + slot]
        sheet[slot, 0] = bounded(squad_fact(squad, plays, wanted.fact, wanted.argument, tick))
    evaluate(program, book.code, sheet, 1)


@inlined
def _drop_if_failed(staff: Staff, squad: Squad, drill: Drill, tick: int) -> None:
    """A play that has failed is barred for a while, in place of whichever has least left to run."""
    if squad.play == NO_PLAY or drill.failures == NO_PROGRAM:
        return
    program, soonest = staff.book.programs[drill.failures], 0
    _judge(squad, staff.plays, staff.book, program, staff.sheet, tick)
    if staff.sheet[program.weights_slot + squad.play - drill.first_play, 0] > 0:
        for index in range(MOST_BARRED):
            soonest = index if squad.barred_until[index] < squad.barred_until[soonest] else soonest
        squad.barred[soonest] = squad.play
        squad.barred_until[soonest] = tick + staff.plays[squad.play].retry_ticks


@inlined
def _choose(staff: Staff, squad: Squad, drill: Drill, index: int, tick: int) -> int:
    if tick < squad.forced_until:
        return int(squad.forced_play)
    program = staff.book.programs[drill.plays]
    _judge(squad, staff.plays, staff.book, program, staff.sheet, tick)
    for each in range(MOST_BARRED):
        if tick < squad.barred_until[each]:
            staff.sheet[program.weights_slot + squad.barred[each] - drill.first_play, 0] = 0
    roll = roll_for(program, staff.seed, index, index, Purpose.PLAY, tick)
    option = pick_option(program, staff.sheet, 0, roll)
    if option == NOTHING:
        return NO_PLAY
    # A favourite stands in only for another studied play, so no lesson keeps it from retreating.
    is_advised = squad.favourite != NO_PLAY and staff.plays[drill.first_play + option].studied
    if is_advised and staff.sheet[program.weights_slot + squad.favourite - drill.first_play, 0] > 0:
        return int(squad.favourite)
    return int(drill.first_play + option)


@helper
def _give_orders(field: Field, squad: Squad, drill: Drill, play: Play, tick: int) -> None:
    """Special duties are given first. Each later part of a play works with whoever is left."""
    just_begun = squad.play_tick == tick
    for member in range(squad.headcount):
        order = field.orders[squad.members[member]]
        # One who has got behind the enemy stays there, and is not called back into line.
        raids = order.kind == Ordered.RAID and is_steady(field.bodies[squad.members[member]])
        if just_begun or order.kind != Ordered.FLANK:
            set_loose(order, squad)
            order.kind = Ordered.RAID.value if raids else order.kind
        if field.kinds[field.bodies[squad.members[member]].archetype].dps == 0:
            order.x, order.y = squad.x, squad.y  # it has no business with the enemy
    squad.flankers = squad.flank_s = 0
    if play.lies_in_wait and squad.task == Task.AMBUSH and squad.trap_set:
        lie_in_wait(field, squad, drill, play.trap_m, play.trap_slack_m)
    if play.flank_share > 0:
        if just_begun:
            detach_flankers(field, squad, play)
        steer_flankers(field, squad, play)
    if play.relief_hunters > 0:
        relieve(field, squad, play)
    if play.screen_share > 0 and squad.ward != NO_ROW:
        ward = field.bodies[squad.ward]
        motor = field.motors[squad.ward]  # by where it will be when the guards get there
        x, y = ward.x + motor.step_x * LEAD_TICKS, ward.y + motor.step_y * LEAD_TICKS
        x, y = spot_toward(field.room, ward.x, ward.y, x, y)
        post_guards(field, squad, drill, play, x, y)
        if ward.squad == field.bodies[squad.leader].squad:
            keep_safe(field, squad, squad.ward, Ordered.SHELTER, play.standoff_m)
    elif play.screen_share > 0 and squad.task == Task.PROTECT:
        post_guards(field, squad, drill, play, squad.goal_x, squad.goal_y)
    if play.raid_share > 0:
        send_raiders(field, squad, play)
    if play.bound_ticks > 0:
        leapfrog(field, squad, play, tick)
    if play.formation != Shape.LOOSE:
        form_up(field, squad, drill, play, just_begun)
    if play.cover_share > 0:
        give_cover(field, squad, play, tick)
    if play.detour_s > 0:
        focus_fire(field, squad, play)


@routine
def run_plays(
    field: Field,
    staff: Staff,
    people: Population,
    squads: Squads,
    due: Ints,
    count: int,
    log: Log,
    tick: int,
) -> None:
    for index in due[:count]:
        squad = squads[index]
        if not squad.engaged:
            continue
        drill = staff.drills[squad.drill]
        find_foes(field, squad, drill, staff.stances, staff.grid, staff.found)
        size_up(field, squad, staff.first_player, tick)
        look_for_ways(field, squad, drill, staff.flood, tick)
        _drop_if_failed(staff, squad, drill, tick)
        chosen = _choose(staff, squad, drill, index, tick)
        if chosen != squad.play:
            squad.play, squad.play_tick, squad.play_strength = chosen, tick, squad.strength
            squad.flankers = 0
        if chosen == NO_PLAY:
            continue
        play = staff.plays[chosen]
        if squad.play_tick == tick:
            field.orders[squad.leader].bark = play.bark
        if play.aid_m > 0 and tick - squad.asked_tick >= ASKS_EVERY_TICKS:
            squad.asked_tick, grid, found = tick, staff.grid, staff.found
            ask_for_aid(squads, staff.drills, field, staff.stances, grid, found, index, play.aid_m)
        if play.leave == Leave.HOME:
            squad.routed, squad.engaged, squad.play = True, False, NO_PLAY
            note(log, Happened.ROUTED, index, squad.enemy_faction, squad.x, squad.y)
        elif play.leave == Leave.STAY:
            if play.detour_s > 0 or play.raid_share > 0:
                marks = staff.book.programs[drill.marks]
                weigh_marks(people, field, squad, staff.book, marks, staff.sheet, tick)
            _give_orders(field, squad, drill, play, tick)
