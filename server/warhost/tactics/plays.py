"""Squads in battle: choosing a play, and turning it into orders."""

from warhost.agents.minds import Ordered, Orders
from warhost.core.kernels import kernel
from warhost.core.records import ByteTable, FloatTable, Ints
from warhost.rules.dice import Purpose
from warhost.rules.machine import bounded, evaluate
from warhost.rules.picking import NOTHING, pick_option, roll_for
from warhost.rules.program import Rulebook
from warhost.tactics.facts import squad_fact
from warhost.tactics.flanking import detach_flankers, steer_flankers
from warhost.tactics.ordering import give
from warhost.tactics.screening import find_threats, post_guards, shelter_ward
from warhost.tactics.squads import NO_PLAY, Drills, Leave, Plays, Squads, Troops
from warhost.world.bodies import NO_ROW, Bodies
from warhost.world.events import Happened, Log, note
from warhost.world.neighbours import Found, Grid


@kernel
def choose_plays(
    due: Ints,
    squads: Squads,
    drills: Drills,
    plays: Plays,
    book: Rulebook,
    sheet: FloatTable,
    bodies: Bodies,
    cost: ByteTable,
    log: Log,
    seed: int,
    tick: int,
) -> None:
    for index in due:
        squad = squads[index]
        if not squad.engaged:
            continue
        drill = drills[squad.drill]
        program = book.programs[drill.plays]
        for slot in range(program.fact_count):
            wanted = book.facts[program.facts_start + slot]
            value = squad_fact(
                squad, drill, plays, bodies, cost, wanted.fact, wanted.argument, tick
            )
            sheet[slot, 0] = bounded(value)
        evaluate(program, book.code, sheet, 1)
        roll = roll_for(program, seed, index, index, Purpose.PLAY, tick)
        option = pick_option(program, sheet, 0, roll)
        chosen = NO_PLAY if option == NOTHING else drill.first_play + option
        if chosen != squad.play:
            squad.play, squad.play_tick = chosen, tick
        if chosen != NO_PLAY and plays[chosen].leave == Leave.HOME:
            squad.routed, squad.engaged, squad.play = True, False, NO_PLAY
            note(log, Happened.ROUTED, index, squad.enemy_faction, squad.x, squad.y)


@kernel
def run_plays(
    due: Ints,
    squads: Squads,
    drills: Drills,
    plays: Plays,
    troops: Troops,
    bodies: Bodies,
    orders: Orders,
    stances: ByteTable,
    cost: ByteTable,
    grid: Grid,
    found: Found,
    tick: int,
) -> None:
    for index in due:
        squad = squads[index]
        if squad.play == NO_PLAY or plays[squad.play].leave != Leave.STAY:
            continue
        play, just_begun = plays[squad.play], squad.play_tick == tick
        for member in range(squad.headcount):
            order = orders[squad.members[member]]
            if just_begun or order.kind != Ordered.FLANK:
                give(order, Ordered.ENGAGE, squad.enemy_x, squad.enemy_y, 1.0)
        if play.flank_share > 0:
            if just_begun:
                detach_flankers(squad, play, bodies, troops, orders, cost)
            steer_flankers(squad, play, drills[squad.drill].spacing_m, bodies, orders, cost)
        if play.screen_share > 0 and squad.ward != NO_ROW:
            shelter_ward(squad, play, bodies, orders, cost)
            threats = find_threats(squad, play, bodies, stances, grid, found)
            post_guards(
                squad, drills[squad.drill], play, bodies, troops, orders, cost, found, threats
            )
