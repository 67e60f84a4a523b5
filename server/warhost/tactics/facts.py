"""The facts that a squad's rules can name, and where each comes from."""

from warhost.core.kernels import helper
from warhost.core.records import ByteTable
from warhost.core.schema import TICK_S
from warhost.rules.facts import Facts
from warhost.tactics.flanking import open_side
from warhost.tactics.squads import NO_PLAY, Drill, Plays, Squad, Task
from warhost.terrain.lines import length
from warhost.world.bodies import NO_ROW, Bodies


class Fact(Facts):
    MEMBERS = "count", "Living members"
    FRONT = "count", "Front-liners at hand and not retreating"
    HAS_WARD = "true/false", "A member with `role: ward` is at hand and not retreating"
    CONDITION = "0..1", "Its strength, as a share of what it has when whole"
    RETREATING = "0..1", "The share of its living members who are retreating"
    ALLY_STRENGTH = "strength", "The most that a member sees on its own side"
    ENEMY_STRENGTH = "strength", "The most that a member sees against it"
    ENEMIES = "count", "The enemies that member sees"
    ENEMY_DISTANCE = "m", "From its middle to the enemy's"
    FLANK_ROOM = "true/false", "The ground is open round one side of the enemy"
    HAS_FLANKED = "true/false", "It has sent flankers in this engagement"
    RUNNING = "true/false", "This is its current play", "play"
    PLAY_TIME = "s", "Since its current play began"
    ENGAGED_TIME = "s", "Since the engagement began"
    CHASE_DISTANCE = "m", "From where the engagement began"
    HOME_DISTANCE = "m", "From where it spawns"
    GOAL_DISTANCE = "m", "From its goal, or its patrol's next stop"
    WITHDRAWING = "true/false", "Its goal is one marked `do: withdraw`"


@helper
def squad_fact(
    squad: Squad,
    drill: Drill,
    plays: Plays,
    bodies: Bodies,
    cost: ByteTable,
    fact: int,
    argument: int,
    tick: int,
) -> float:
    if fact == Fact.MEMBERS:
        return float(squad.alive)
    if fact == Fact.FRONT:
        return float(squad.front)
    if fact == Fact.HAS_WARD:
        return bool(squad.ward != NO_ROW)
    if fact == Fact.CONDITION:
        return float(squad.condition)
    if fact == Fact.RETREATING:
        return float(squad.retreating / squad.alive)
    if fact == Fact.ALLY_STRENGTH:
        return float(squad.ally_strength)
    if fact == Fact.ENEMY_STRENGTH:
        return float(squad.enemy_strength)
    if fact == Fact.ENEMIES:
        return float(squad.enemies)
    if fact == Fact.ENEMY_DISTANCE:
        return length(squad.enemy_x - squad.x, squad.enemy_y - squad.y)
    if fact == Fact.FLANK_ROOM:
        return bool(open_side(squad, bodies, cost, drill.flank_m, drill.depth_m) != 0)
    if fact == Fact.HAS_FLANKED:
        return bool(squad.has_flanked)
    if fact == Fact.RUNNING:
        return bool(squad.play != NO_PLAY and plays[squad.play].name == argument)
    if fact == Fact.PLAY_TIME:
        return 0.0 if squad.play == NO_PLAY else float(tick - squad.play_tick) * TICK_S
    if fact == Fact.ENGAGED_TIME:
        return float(tick - squad.engaged_tick) * TICK_S
    if fact == Fact.CHASE_DISTANCE:
        return length(squad.engaged_x - squad.x, squad.engaged_y - squad.y)
    if fact == Fact.HOME_DISTANCE:
        return length(squad.home_x - squad.x, squad.home_y - squad.y)
    if fact == Fact.GOAL_DISTANCE:
        return length(squad.goal_x - squad.x, squad.goal_y - squad.y)
    return bool(squad.task == Task.WITHDRAW)
