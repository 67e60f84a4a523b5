"""The facts that a squad's rules can name, and where each comes from."""

from warhost.core.kernels import kernel
from warhost.core.schema import TICK_S
from warhost.rules.facts import Facts
from warhost.rules.program import LARGEST
from warhost.tactics.squads import NO_PLAY, Squad, Task
from warhost.tactics.tables import Plays
from warhost.terrain.lines import length
from warhost.world.bodies import NO_ROW


class Fact(Facts):
    MEMBERS = "count", "Living members"
    FRONT = "count", "Front-liners at hand and not retreating"
    SUPPORT = "count", "The same, of those with `role: support`"
    THROWERS = "count", "The same, of front-liners who have a ranged ability"
    HAS_WARD = "true/false", "A steady member with `role: ward` is at hand, or whoever it escorts"
    CONDITION = "0..1", "Its strength, as a share of what it has when whole"
    RETREATING = "0..1", "The share of its living members who are retreating"
    IN_MELEE = "count", "Steady members with an enemy within 3 m"
    ALLY_STRENGTH = "strength", "The most that a member sees on its own side"
    ENEMY_STRENGTH = "strength", "The most that a member sees against it"
    POWER = "ratio", "Over the enemy's, by Lanchester's law or its network; above 1 it should win"
    ENEMIES = "count", "That its members see, up to the nearest 32"
    PLAYERS = "count", "Those of them who are players"
    FLEEING_ENEMIES = "count", "Those who are retreating. The counts below leave them out"
    ENEMY_SHOOTERS = "count", "Those who fight from beyond 4 m"
    ENEMY_HEALERS = "count", "Those who can heal"
    EXPOSED_ENEMIES = "count", "Shooters and healers with no fighter of their own within 4 m"
    AFTER_WARD = "count", "Those who are attacking its ward, or are beside it"
    ENEMY_DISTANCE = "m", "From its middle to the enemy's"
    ENEMY_SPREAD = "m", "From the enemy's middle to the furthest of them, up to 10"
    GAP = "m", "Between the two sides where they are closest; vast with no enemy in sight"
    ENEMY_APPROACH = "number", "The enemy's speed toward it, in m/s"
    FLANK_ROOM = "true/false", "Some way leads round one side of the enemy"
    PINCER_ROOM = "true/false", "The ground is open round both"
    HAS_FLANKED = "true/false", "It has sent flankers in this engagement"
    FLANKERS = "count", "Those who are still on their way round"
    TRAP_DISTANCE = "m", "From the enemy's middle to the chokepoint of its ambush; vast with none"
    TRAPPED = "count", "Enemies who are through that chokepoint, on its own side"
    RUNNING = "true/false", "This is its current play", "play"
    PLAY_TIME = "s", "Since its current play began"
    PLAY_LOSSES = "0..1", "The share of its strength lost since then"
    ENGAGED_TIME = "s", "Since the engagement began"
    CHASE_TIME = (
        "s",
        "Since the first of a string of engagements, with under 20 s and no headway between",
    )
    CHASE_DISTANCE = "m", "From where that began"
    HOME_DISTANCE = "m", "From where it spawns"
    GOAL_DISTANCE = "m", "From its goal, or its patrol's next stop"
    TASKED = "true/false", "This is the kind of its goal, such as `attack`", "duty"


@kernel
def squad_fact(squad: Squad, plays: Plays, fact: int, argument: int, tick: int) -> float:
    counts = (
        (Fact.MEMBERS, squad.alive),
        (Fact.FRONT, squad.front),
        (Fact.SUPPORT, squad.support),
        (Fact.THROWERS, squad.throwers),
        (Fact.IN_MELEE, squad.in_melee),
        (Fact.ENEMIES, squad.foe_count),
        (Fact.PLAYERS, squad.players),
        (Fact.FLEEING_ENEMIES, squad.fleeing),
        (Fact.ENEMY_SHOOTERS, squad.shooters),
        (Fact.ENEMY_HEALERS, squad.healers),
        (Fact.EXPOSED_ENEMIES, squad.exposed),
        (Fact.AFTER_WARD, squad.after_ward),
        (Fact.TRAPPED, squad.trapped),
        (Fact.FLANKERS, squad.flankers),
    )
    for counted, count in counts:
        if fact == counted:
            return float(count)
    if fact == Fact.HAS_WARD:
        return bool(squad.ward != NO_ROW)
    if fact == Fact.CONDITION:
        return float(squad.condition)
    if fact == Fact.RETREATING:
        return float(squad.retreating / max(squad.alive, 1))
    if fact == Fact.ALLY_STRENGTH:
        return float(squad.ally_strength)
    if fact == Fact.ENEMY_STRENGTH:
        return float(squad.enemy_strength)
    if fact == Fact.POWER:
        return float(squad.power)
    if fact == Fact.ENEMY_DISTANCE:
        return length(squad.enemy_x - squad.x, squad.enemy_y - squad.y)
    if fact == Fact.ENEMY_SPREAD:
        return float(squad.spread_m)
    if fact == Fact.GAP:
        return float(squad.gap_m)
    if fact == Fact.ENEMY_APPROACH:
        return float(squad.closing)
    if fact == Fact.FLANK_ROOM:
        return bool(squad.way_exists[0] or squad.way_exists[1])
    if fact == Fact.PINCER_ROOM:
        return bool(squad.way_exists[0] and squad.way_exists[1])
    if fact == Fact.HAS_FLANKED:
        return bool(squad.has_flanked)
    if fact == Fact.TRAP_DISTANCE:
        waiting = squad.task == Task.AMBUSH and squad.trap_set
        return (
            length(squad.trap_x - squad.enemy_x, squad.trap_y - squad.enemy_y)
            if waiting
            else LARGEST
        )
    if fact == Fact.RUNNING:
        return bool(squad.play != NO_PLAY and plays[squad.play].name == argument)
    if fact == Fact.PLAY_TIME:
        return 0.0 if squad.play == NO_PLAY else float(tick - squad.play_tick) * TICK_S
    if fact == Fact.PLAY_LOSSES:
        lost = 1 - squad.strength / max(squad.play_strength, 1e-9)
        return 0.0 if squad.play == NO_PLAY else max(float(lost), 0.0)
    if fact == Fact.ENGAGED_TIME:
        return float(tick - squad.engaged_tick) * TICK_S
    if fact == Fact.CHASE_TIME:
        return float(tick - squad.chase_tick) * TICK_S
    if fact == Fact.CHASE_DISTANCE:
        return length(squad.engaged_x - squad.x, squad.engaged_y - squad.y)
    if fact == Fact.HOME_DISTANCE:
        return length(squad.home_x - squad.x, squad.home_y - squad.y)
    if fact == Fact.GOAL_DISTANCE:
        return length(squad.goal_x - squad.x, squad.goal_y - squad.y)
    return bool(squad.task == argument)
